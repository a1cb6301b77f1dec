import shlex

import pytest

from editor import api
from tests.support.wiki import page_text

BLOCK = "dataset:\n  size: 1319\n  license: MIT\n"


@pytest.mark.parametrize(
    "layout",
    [
        "\ufeff" + page_text().replace("\n", "\r\n"),
        page_text().replace(BLOCK, "# Counted.\ndataset:\n    size:   1319  # twice\n\n"),
        page_text().replace(BLOCK, "dataset: { license: 'MIT',size: 1319 }\n"),
        page_text(front="subcategory: *terms\n").replace("MIT", "&terms MIT"),
    ],
    ids=["BOM and CRLF", "comments", "flow", "anchor"],
)
def test_only_the_value_changes(wiki, layout):
    wiki.write("pages/sums.md", layout)
    wiki.ok("edit sums --set dataset.size=1320")
    assert wiki.text("sums") == layout.replace("1319", "1320")


def test_a_field_that_shares_the_value_keeps_the_old_one(wiki):
    wiki.write("pages/sums.md", page_text(front="subcategory: *t\n").replace("MIT", "&t MIT"))
    wiki.ok("edit sums --set dataset.license=CC0")
    with api.Wiki.open(wiki.root) as opened:
        fields = api.read_fields(opened, "sums")
    assert (fields["dataset"]["license"], fields["subcategory"]) == ("CC0", "MIT")


def test_it_says_what_each_page_needs_next_and_commits_nothing(wiki):
    wiki.approved("sums", "quiz")
    wiki.researched("waiting")
    wiki.draft("new")
    wiki.write("pages/same.md", same := page_text("same").replace("MIT", "'CC0'"))
    before, head = wiki.files(), wiki.head
    command = "edit sums quiz waiting new same --set dataset.license=CC0"
    planned = wiki.ok(f"{command} --dry-run --format json").json
    assert wiki.files() == before
    lines = wiki.ok(command).stdout.splitlines()
    assert lines[0] == "sums, quiz, waiting, new"
    assert lines[2:] == [
        "Edited 4 pages (not committed)",
        "Already so: same",
        "warning: This edit makes you a writer of sums, quiz, waiting, who cannot review it alone.",
        "Approved pages then need an amendment: benchwiki amend sums quiz --reason TEXT",
        "These then need research again: benchwiki research waiting",
    ]
    assert (wiki.head, wiki.text("same"), planned["unchanged"]) == (head, same, ["same"])
    for page in planned["pages"]:
        now = wiki.status(page["id"])
        assert all(page[key] == now[key] for key in ("digest", "state", "next_step"))
    wiki.ok(shlex.split(lines[-2].partition("benchwiki ")[2]))
    assert wiki.state() == "amended"


def test_one_failing_page_stops_all_and_each_is_named_with_its_place(wiki):
    wiki.draft("sums")
    wiki.draft("flawed", front="released: soon\n")
    wiki.write("pages/torn.md", "---\nid: [\n---\n")
    wiki.write("pages/two.md", page_text("two").replace("[arithmetic]", "[a, b]"))
    before = wiki.files()
    result = wiki.run("edit sums flawed torn two --set tags[0]=c --set status=active")
    assert (result.exit_code, wiki.files()) == (1, before)
    assert "3 of 4 pages cannot be edited" in result.stderr
    for place in ("pages/flawed.md:11:", "pages/torn.md:", "pages/two.md:10"):
        assert place in result.stderr
    wiki.ok("edit sums flawed --set released=2021-10")
    assert "released" not in str(wiki.run("check --format json").json["findings"])


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--set size=3", 'Did you mean "dataset.size"?'),
        ("--set dataset.size=many", "dataset.size"),
        ("--set freshness.reviewed=2026-09-09", "cannot be set"),
        ("--set id=other", "benchwiki rename sums NEW"),
        ("--set tags", "FIELD=VALUE"),
        ("gone --set tags=a", 'no page "gone"'),
    ],
)
def test_a_wrong_call_writes_nothing(wiki, flags, message):
    wiki.draft()
    result = wiki.run(f"edit sums {flags}")
    assert (result.exit_code, wiki.text("sums")) == (2, page_text())
    assert message in result.stderr


def test_the_api_reads_values_as_flags_do_and_needs_no_name(wiki):
    wiki.draft()
    wiki.git("config", "--unset", "user.name")
    read = wiki.status()["digest"]
    values = [("tags", "a,b"), ("tags", "c"), ("dataset.license", "")]
    with api.Wiki.open(wiki.root) as opened:
        result = api.edit(opened, "sums", values, expect=[read])
        fields = api.read_fields(opened, "sums")
        with pytest.raises(api.Refused, match="has changed since you read it"):
            api.edit(opened, ["sums"], {"tags": ["d"]}, expect=[read])
    assert (fields["tags"], fields["dataset"]["license"]) == (["a", "b", "c"], "")
    assert api.to_json(result)["pages"][0]["digest"] == wiki.status()["digest"]
