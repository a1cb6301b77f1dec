"""What a release publishes of backings and checks."""

import json
import zlib

import pytest

from editor import api
from editor.claims.batch import Backing, Quote
from editor.claims.ledger import Backed, Checker
from editor.claims.statement import Statement
from editor.page.record import json_bytes
from editor.release.citations import packed_statements
from editor.store import parallel
from tests.support.statements import SIZE, URL, add_copy, back, check_by_hand, statement
from tests.support.wiki import files_below

OTHER = "The sums test has about a thousand problems."


@pytest.fixture
def size(upgraded):
    """The id of an approved page's size, which is checked. Its licence is only backed."""
    upgraded.approved("sums", "other")
    back(upgraded, name := statement(upgraded, "dataset.size")["id"], passage=SIZE)
    back(upgraded, statement(upgraded, "dataset.license")["id"], passage="Nobody checked this.")
    upgraded.ok(f"review sums --checked {name} --as reviewer")
    return name


def published(wiki, page="sums", options=""):
    wiki.release(options)
    file = wiki.out / f"citations/{page}.json"
    return json.loads(file.read_text())["statements"] if file.exists() else None


def test_only_what_was_checked_is_published(upgraded, size):
    assert published(upgraded) == [
        {
            "id": size,
            "path": "dataset.size",
            "text": "1319",
            "backing": "quoted",
            "quotes": [{"source": URL, "passage": SIZE}],
            "checked_by": ["reviewer"],
        }
    ]
    assert [name for name in upgraded.manifest["files"] if "citations" in name] == [
        "citations/sums.json"
    ]
    assert not any(b"Nobody checked" in data for data in files_below(upgraded.out).values())


def test_the_checks_of_the_approved_words_are_published_while_an_edit_waits(upgraded, size):
    upgraded.edit("sums", "size: 1319", "size: 1320")
    upgraded.ok("research sums --as reviewer")
    back(upgraded, new := statement(upgraded, "dataset.size")["id"], passage=OTHER)
    upgraded.ok(f"review sums --checked {new} --as third")
    assert [(s["text"], s["checked_by"]) for s in published(upgraded)] == [("1319", ["reviewer"])]
    upgraded.ok("review sums --approve --as third")
    assert [(s["text"], s["checked_by"]) for s in published(upgraded)] == [("1320", ["third"])]


def test_a_replaced_backing_is_not_published_as_checked(upgraded, size):
    assert published(upgraded)
    upgraded.edit("sums", "license: MIT", "license: Apache-2.0")
    back(upgraded, size, passage=OTHER, turn=9)
    assert published(upgraded) is None


def test_the_approved_words_are_judged_by_their_own_writers(upgraded, size):
    upgraded.edit("sums", "size: 1319", "size: 1320")
    upgraded.ok("research sums --as second")
    check_by_hand(upgraded, "dataset.license", "researcher")
    upgraded.commit()
    assert [each["path"] for each in published(upgraded)] == ["dataset.size"]


def test_checks_are_published_while_a_rename_waits_and_after_it(upgraded, size):
    upgraded.ok("rename sums totals --as amender")
    assert [each["id"] for each in published(upgraded)] == [size]
    upgraded.ok("review totals --approve --as reviewer")
    assert [each["id"] for each in published(upgraded, "totals")] == [size]


def test_an_agent_and_a_copy_added_by_hand_are_named(upgraded):
    upgraded.approved("sums")
    add_copy(upgraded)
    name = statement(upgraded, "dataset.size")["id"]
    upgraded.ok(["cite", "sums", "--statement", name, "--url", URL, "--passage", SIZE])
    with api.Wiki.open(upgraded.root) as opened:
        api.check_statements(opened, "sums", [name], name="reviewer", agent=True)
    (found,) = published(upgraded)
    assert (found["checked_by"], found["quotes"][0]["by_hand"]) == (["reviewer (agent)"], True)


def test_citations_are_verified_and_rebuilt(upgraded, size):
    published(upgraded, options="--tag one")
    first = files_below(upgraded.out)
    upgraded.ok(["verify", str(upgraded.out)])
    file = upgraded.out / "citations/sums.json"
    file.write_text(file.read_text().replace("reviewer", "third"))
    verified = upgraded.run(["verify", str(upgraded.out)])
    assert (verified.exit_code, "citations/sums.json" in verified.stdout) == (1, True)
    back(upgraded, size, turn=9)
    upgraded.release("--rebuild one")
    assert files_below(upgraded.out) == first


def test_workers_that_read_the_commit_publish_the_same_bytes(upgraded, size, monkeypatch):
    upgraded.edit("sums", "license: MIT", "license: Apache-2.0")
    upgraded.commit()
    assert published(upgraded)
    first = files_below(upgraded.out)
    monkeypatch.setattr(parallel, "_cores", lambda: 2)
    monkeypatch.setattr(parallel, "_WORTH_A_FORK", 0)
    published(upgraded)
    assert files_below(upgraded.out) == first


def test_a_release_follows_who_is_who(upgraded, size):
    first = published(upgraded)
    upgraded.write(".mailmap", "reviewer <a@example.org> third <b@example.org>\n")
    check_by_hand(upgraded, "dataset.license", "fourth")
    upgraded.commit()
    assert len(published(upgraded)) == 2
    upgraded.write(".mailmap", "researcher <a@example.org> fourth <b@example.org>\n")
    upgraded.commit()
    assert published(upgraded) == first


def test_the_file_is_written_as_every_file_of_a_release_is():
    text = "".join(map(chr, range(0x100))) + "\u2028\U0001f600"
    quote = Quote(source=URL, passage=text, under=("a",), row=(("b", ""),), page=2, by_hand=True)
    backing = Backing(statement="id", kind="derived", quotes=(quote,), derived="1 + 2")
    checker = Checker("checker", "2026-01-01", agent=False, jointly=True)
    quoted = Backed(Statement("id", "body", text, ("b",)), backing, (checker,))
    own = quoted._replace(backing=Backing(statement="id", kind="own"))
    data = zlib.decompress(packed_statements([quoted, own]))
    assert data == json_bytes(json.loads(data))
