import inspect
import re
from typing import get_args

import pytest

from editor import api
from editor.cli.app import every_command
from editor.page.sections import STANDARD_SECTIONS
from tests.support.wiki import PROJECT


@pytest.fixture
def desk(wiki):
    with api.Wiki.open(wiki.root) as opened:
        yield opened


def test_a_batch_job_takes_a_page_from_nothing_to_a_verified_release(desk, capsys):
    values = {
        "name": "Sums",
        "category": "math",
        "summary": "Short.",
        "measures": "Sums.",
        "dataset": {"size": 1319, "public_test_set": False},
        "sources": [{"url": "https://example.org", "title": "Home"}],
    }
    body = "".join(f"## {title}\n\nWords.\n\n" for title in STANDARD_SECTIONS)
    assert api.new_page(desk, "sums", values, body=body).path == "pages/sums.md"
    assert api.check(desk).findings == []
    api.research(desk, ["sums"], name="batch")
    (page,) = api.status(desk).pages
    assert api.approve(desk, ["sums"], expect=[page.summary.digest]).pages == ["sums"]
    released = api.release(desk)
    assert list(released.edition.pages) == ["sums"]
    assert api.verify(desk, released.out).is_sound
    assert api.read_fields(desk, "sums")["dataset"]["public_test_set"] is False
    assert capsys.readouterr() == ("", "")


def test_an_update_changes_only_its_own_values(wiki, desk):
    wiki.approved("sums")
    before = wiki.text("sums")
    api.update_page(desk, "sums", {"dataset.size": 1320, "tags": ["a", "b"]})
    assert wiki.text("sums") == before.replace("1319", "1320", 1).replace("[arithmetic]", "[a, b]")
    change = api.diff_since_review(desk).pages[0].changes[0]
    assert (change.kind, change.path, change.old, change.new) == (
        "changed",
        "dataset.size",
        1319,
        1320,
    )


def test_an_update_can_empty_a_list(wiki, desk):
    wiki.draft()
    api.update_page(desk, "sums", {"sources": [], "tags": []})
    assert (api.read_fields(desk, "sums")["sources"], api.read_fields(desk, "sums")["tags"]) == (
        [],
        [],
    )


@pytest.mark.parametrize("values", [{"dataset.size": "many"}, {"freshness.reviewed": "2026-09-09"}])
def test_a_bad_update_raises_and_writes_nothing(wiki, desk, values):
    wiki.draft()
    before = wiki.files()
    with pytest.raises(api.UsageError):
        api.update_page(desk, "sums", values)
    assert wiki.files() == before


def test_signing_no_pages_does_nothing(desk):
    assert api.research(desk, []).commit is None


FUNCTIONS_OF = {
    "desk": [],  # a door of its own, as is mcp
    "mcp": [],
    "sources add": ["add_source"],
    "sources fetch": ["fetch_sources"],
    "sources record": ["record_sources"],
    "sources show": ["show_source"],
    "sources watch": ["watch_sources"],
    "check": ["check", "fix"],
    "diff": ["diff", "diff_since_review", "diff_files", "diff_markdown", "diff_html"],
    "import": ["import_records"],
    "merge-driver": ["merge_files"],
    "release": ["release", "notes_markdown", "save_notes"],
    "review": ["review_queue", "brief", "approve", "request_changes"],
    "schema": ["json_schema"],
    "status": ["status", "status_markdown", "dashboard"],
}


def test_every_command_has_its_functions():
    names = list(every_command())
    assert "check" in names
    for name in names:
        assert set(FUNCTIONS_OF.get(name, [re.sub("[- ]", "_", name)])) <= set(api.__all__)


def test_every_result_type_is_exported():
    for function in filter(inspect.isfunction, (getattr(api, name) for name in api.__all__)):
        result = inspect.signature(function).return_annotation
        for kind in (result, *get_args(result)):
            if getattr(kind, "__module__", "").startswith("editor."):
                assert kind.__name__ in api.__all__


def test_every_name_and_code_is_documented():
    documented = set(re.findall(r"`([\w-]+)", (PROJECT / "docs/reference/api.md").read_text()))
    assert {*api.__all__, *api.Code} <= documented


def test_the_json_of_a_result_is_what_the_command_prints(wiki, desk):
    wiki.approved("sums")
    wiki.edit("sums", "1319", "1320")
    results = {
        "status": api.status(desk),
        "check": api.check(desk),
        "diff": api.diff(desk),
        "log sums": api.log(desk, "sums"),
        "adopt --dry-run": api.adopt(desk, dry_run=True),
    }
    for command, result in results.items():
        assert api.to_json(result) == wiki.run(f"{command} --format json").json
    assert api.textconv("pages/sums.md", wiki.root).decode() == (
        wiki.ok("textconv pages/sums.md").stdout
    )


@pytest.mark.parametrize(
    ("job", "arguments"),
    [
        (api.research, []),
        (api.update_page, [{"dataset.size": 7}]),
        (api.retract, ["Wrong."]),
    ],
)
def test_a_page_is_written_only_as_it_was_read(wiki, desk, job, arguments):
    wiki.approved("sums")
    read = wiki.status()["digest"]
    signed = api.status(desk).pages[0].summary.signoffs.research.digest
    wiki.edit("sums", "1319", "1320")
    before = wiki.files()
    with pytest.raises(api.Refused) as caught:
        job(desk, "sums", *arguments, expect=[read, signed])
    assert (caught.value.code, wiki.files()) == ("changed-meanwhile", before)
    job(desk, "sums", *arguments, expect=wiki.status()["digest"])
    assert wiki.files() != before


def test_codes_tell_refusals_apart(wiki, desk):
    wiki.researched("sums")
    wiki.draft("other")
    refused = wiki.run("review sums other --approve --as researcher --keep-going --format json")
    assert [each["code"] for each in refused.json["refused"]] == ["own-work", "not-ready"]
    calls = {
        "no-such-page": lambda: api.read_fields(desk, "nothing"),
        "no-such-revision": lambda: api.diff(desk, "nothing"),
        "already-exists": lambda: api.new_page(desk, "sums"),
    }
    for code, call in calls.items():
        with pytest.raises(api.BenchwikiError) as caught:
            call()
        assert api.to_json(caught.value)["code"] == code
