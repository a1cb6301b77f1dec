"""How far `status` says that pages have come."""

import pytest

from tests.support.statements import back, statements


@pytest.fixture
def ids(upgraded):
    """The 13 statements of a page, of which three are backed and one is checked."""
    upgraded.researched("sums", "other")
    ids = [each["id"] for each in statements(upgraded)]
    back(upgraded, *ids[:3])
    upgraded.ok(f"review sums --checked {ids[0]} --as reviewer")
    return ids


def counts(wiki):
    found = wiki.ok("status --format json").json
    return {page["id"]: page["statements"] for page in found["pages"]} | {"": found["statements"]}


def test_each_page_and_the_wiki_are_counted(upgraded, ids):
    assert counts(upgraded) == {
        "sums": {"total": 13, "backed": 3, "checked": 1},
        "other": {"total": 13, "backed": 0, "checked": 0},
        "": {"total": 26, "backed": 3, "checked": 1},
    }


@pytest.mark.parametrize(
    ("form", "row"),
    [("text", "3/13 1/13"), ("markdown", "3/13 | 1/13"), ("html", "3 of 13 backed, 1 checked")],
)
def test_every_format_says_it(upgraded, ids, form, row):
    said = " ".join(upgraded.ok(f"status --format {form}").stdout.split())
    assert ("26 statements: 3 backed, 1 checked." in said, row in said) == (True, True)


def test_a_wiki_without_citations_counts_only_the_pages_that_are_named(upgraded):
    upgraded.draft("sums")
    assert counts(upgraded) == {"sums": None, "": None}
    assert upgraded.status()["statements"] == {"total": 13, "backed": 0, "checked": 0}


def test_counts_are_cached_until_the_page_or_its_batches_change(upgraded, ids, monkeypatch):
    first = counts(upgraded)
    with monkeypatch.context() as patched:
        patched.delattr("editor.claims.jobs.tallies.read_ledger")
        assert counts(upgraded) == first
    back(upgraded, ids[3])
    assert counts(upgraded)["sums"] == {"total": 13, "backed": 4, "checked": 1}
    upgraded.edit("sums", "name: The sums test", "name: Sums")
    assert counts(upgraded)["sums"] == {"total": 13, "backed": 3, "checked": 0}
