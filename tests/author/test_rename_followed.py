"""What goes by a page's id follows the page through a rename."""

import pytest

from tests.support.branches import diverge
from tests.support.statements import back, statements


def test_the_notes_list_a_renamed_page_with_its_changes(wiki):
    wiki.approved("sums", "copy")
    wiki.release("--tag v1")
    wiki.ok("rename sums adds --as amender")
    wiki.ok("rename copy --into adds --as amender")
    wiki.edit("adds", "1319", "5")
    wiki.ok("amend adds --reason Recount --as amender")
    wiki.ok("review adds --approve --as reviewer")
    wiki.release("--since v1")
    notes = wiki.out.with_name(f"{wiki.out.name}-notes.md").read_text()
    assert "### `adds` (renamed from sums)" in notes
    assert "<del>1319</del> → <ins>5</ins>" in notes
    assert "## Withdrawn (1)\n\n- `copy`: its id now leads to adds" in notes
    assert "## Added" not in notes


@pytest.fixture
def thread(wiki):
    """Merge a rename of sums to adds with a comment that was made on sums meanwhile."""
    wiki.approved("sums")
    wiki.git("checkout", "-b", "renaming")
    wiki.ok("rename sums adds --as amender")
    wiki.git("checkout", "main")
    wiki.ok("comment sums Wrong --on dataset.size --suggest 5 --as reader")
    wiki.git("merge", "renaming")
    (page,) = wiki.ok("threads --format json").json["pages"]
    assert page["id"] == "adds"
    return page["threads"][0]["id"]


def test_a_thread_under_an_earlier_id_is_answered_applied_and_cleared(wiki, thread):
    assert "thread" not in wiki.rules_broken()
    assert thread in wiki.ok("review adds --format json --as reviewer").stdout
    wiki.ok(f"comment adds Agreed --reply {thread} --as amender")
    wiki.ok(f"threads --apply {thread}")
    assert "size: 5" in wiki.text("adds")
    wiki.ok("amend adds --reason Recount --as amender")
    wiki.ok("review adds --approve --as reviewer")
    assert wiki.ok("threads --format json").json["pages"] == []


@pytest.mark.parametrize("new_id", ["sums", "plus"])
def test_such_a_thread_survives_the_next_rename(wiki, thread, new_id):
    wiki.ok(f"rename adds {new_id} --as amender")
    assert wiki.git("ls-files", "*.json").strip().endswith(f"/{new_id}/{thread}.json")


@pytest.mark.parametrize("name", ["sums", "pages/sums.md", "first"])
@pytest.mark.long
def test_retracting_a_waiting_duplicate_pulls_it_alone(wiki, name):
    wiki.approved("first", "adds")
    wiki.ok("rename first sums --as amender")
    wiki.ok("review sums --approve --as reviewer")
    wiki.ok("rename sums --into adds --as amender")
    assert set(wiki.release()) == {"adds", "sums"}
    wiki.ok(f"retract {name} --reason Wrong")
    assert set(wiki.release()) == {"adds"}


def test_after_the_merge_is_approved_the_id_means_the_page_that_stays(wiki):
    wiki.approved("sums", "adds", "other")
    wiki.ok("rename sums --into adds --as amender")
    wiki.ok("review adds --approve --as reviewer")
    wiki.ok("retract sums --reason Wrong")
    assert set(wiki.release()) == {"other"}


def test_a_batch_and_a_comment_merge_cleanly_across_a_rename(upgraded):
    upgraded.approved("sums")
    first, second, *_ = (each["id"] for each in statements(upgraded))
    back(upgraded, first)
    upgraded.ok("comment sums Early --as reader")

    def add():
        back(upgraded, second, turn=2)
        upgraded.ok("comment sums Late --as reader")

    diverge(upgraded, lambda: upgraded.ok("rename sums adds --as amender"), add)
    upgraded.git("merge", "main")
    assert [each["id"] for each in statements(upgraded, "adds") if each["backing"] == "own"] == [
        first,
        second,
    ]
    (page,) = upgraded.ok("threads --format json").json["pages"]
    assert (page["id"], len(page["threads"]), upgraded.rules_broken()) == ("adds", 2, [])
