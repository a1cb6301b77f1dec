"""A group shows every change that its approval covers, and each once."""

import sys

import pytest

from editor.store import parallel
from tests.support.statements import SOURCE, add_copy
from tests.support.terminal import Terminal

IDS = ["one", "two", "three", "four"]


def set_sizes(wiki):
    for page_id, size in zip(IDS, (11, 12, 13, 13), strict=True):
        wiki.edit(page_id, "size: 1319", f"size: {size}")
        wiki.edit(page_id, "license: MIT", "license: Apache-2.0")
    wiki.ok(["amend", *IDS, "--reason", "Recounted", "--as", "amender"])


@pytest.mark.long
def test_one_field_set_to_many_values_is_one_review_and_one_table(upgraded):
    upgraded.approved(*IDS)
    upgraded.ok("release --tag first --out ../first")
    set_sizes(upgraded)
    (group,) = upgraded.ok("review --as reviewer --format json").json["groups"]
    licence, size = group["changes"]
    assert (licence["path"], licence["new"]) == ("dataset.license", "Apache-2.0")
    rows = {row["new"]: sorted(row["ids"]) for row in size["rows"]}
    assert (size["path"], rows) == ("dataset.size", {11: ["one"], 12: ["two"], 13: IDS[:1:-1]})
    screen = Terminal(upgraded, "review --as reviewer")
    screen.answers("4 pages (1 of 1)", "a")
    assert screen.exit_code() == 0
    shown = " ".join(screen.screen.split())
    assert "dataset.size four, three 1319 → 13 one 1319 → 11 two 1319 → 12" in shown
    assert shown.count("MIT → Apache-2.0") == 1
    notes = upgraded.ok("release --dry-run --format json").json["notes"]
    assert notes.count("dataset.size") == 1
    assert "| `one` | <del>1319</del> → <ins>11</ins> |" in notes


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
def test_workers_amend_list_and_refuse_as_one_process_does(upgraded, monkeypatch):
    upgraded.approved(*IDS)
    upgraded.identify("reviewer")
    upgraded.edit("three", "several steps", "many steps")
    upgraded.commit()
    upgraded.identify("amender")
    for page_id in IDS:
        upgraded.edit(page_id, "size: 1319", "size: 11")
    alone = parallel._WORTH_A_FORK
    monkeypatch.setattr(parallel, "_cores", lambda: 2)
    monkeypatch.setattr(parallel, "_can_fork", lambda: True)
    monkeypatch.setattr(parallel, "_WORTH_A_FORK", 2)

    amended = upgraded.ok(["amend", *IDS, "--reason=Count", "--format=json"]).json
    assert amended["signed"] == IDS and "restored" not in amended
    review = ["review", *IDS, "--as=reviewer", "--keep-going", "--format=json"]
    listing = upgraded.run(review).json
    assert [(each["id"], each["code"]) for each in listing["refused"]] == [("three", "own-work")]
    with monkeypatch.context() as patch:
        patch.setattr(parallel, "_WORTH_A_FORK", alone)
        assert upgraded.run(review).json == listing
    assert upgraded.run([*review, "--approve"]).exit_code == 1
    assert list(map(upgraded.state, IDS)) == ["approved", "approved", "amended", "approved"]


@pytest.mark.long
def test_each_sentence_is_shown_where_the_same_word_is_replaced(upgraded):
    sentences = {"one": "The paper has 8 authors.", "two": "The best model scores 8 percent."}
    for page_id, sentence in sentences.items():
        upgraded.draft(page_id)
        upgraded.write(f"pages/{page_id}.md", f"{upgraded.text(page_id)}\n{sentence}\n")
    upgraded.sign(*sentences, reviewer=None)
    upgraded.ok("review one two --approve --as reviewer")
    for old, new in (" 8 ", " 80 "), (" 80 ", " 88 "):
        for page_id in sentences:
            upgraded.edit(page_id, old, new)
        upgraded.ok("amend one two --reason Typo --as amender")
        screen = Terminal(upgraded, "review --as reviewer")
        screen.answers("2 pages (1 of 1)", "q")
        change = f"[-{old.strip()}-]{{+{new.strip()}+}}"
        assert screen.exit_code() == 0
        assert f"has {change} authors" in screen.screen and f"scores {change}" in screen.screen
        upgraded.ok("review one two --request-changes 'Look again.' --as reviewer")


@pytest.mark.long
def test_renewals_are_one_decision_unless_a_source_added_something(upgraded):
    for page_id in IDS:
        # The source has always had another size, which the first review accepted.
        add_copy(upgraded, SOURCE.replace("1,319", "1,391"), f"https://example.org/{page_id}")
        upgraded.approved(page_id)
    upgraded.calendar.advance(5)
    for page_id in IDS:
        upgraded.edit(page_id, "2026-09-01", "2026-09-14")
    upgraded.sign(*IDS, reviewer=None)
    more = SOURCE.replace("1,319", "1,391") + "\nIt was withdrawn.\n"
    add_copy(upgraded, more, "https://example.org/four")
    groups = upgraded.ok("review --as reviewer --format json").json["groups"]
    assert [[page["id"] for page in group["pages"]] for group in groups] == [
        ["four"],
        ["one", "three", "two"],
    ]
