"""`freshness` merges as one unit, drops no objection, and never makes up an approval."""

import pytest

from tests.support.wiki import page_text, typed_signoffs


@pytest.fixture
def merge(wiki):
    """Play each side from the page as it is now, and leave their merge in its place."""

    def run(ours, theirs):
        base = wiki.text("sums")
        wiki.write("base", base)
        for name, play in (("theirs", theirs), ("ours", ours)):
            wiki.write("pages/sums.md", base)
            play()
            wiki.write(name, wiki.text("sums"))
        wiki.ok("merge-driver base pages/sums.md theirs")
        return wiki.state()

    return run


def reformat(wiki):
    wiki.edit("sums", "size: 1319", "size:   1319")


def correct_and_sign(wiki, old, new, **names):
    wiki.edit("sums", old, new)
    wiki.sign("sums", **names)


def signoffs(text):
    return text[text.index("freshness:") : text.index("\n---\n")]


def test_two_approved_edits_merge_as_changed_under_our_signoffs(wiki, merge):
    wiki.approved("sums")
    state = merge(
        lambda: correct_and_sign(wiki, "1319", "1320"),
        lambda: correct_and_sign(wiki, "MIT", "CC0", researcher="other researcher"),
    )
    assert state == "changed"
    assert signoffs(wiki.text("sums")) == signoffs(wiki.read("ours"))


def test_their_approved_edit_stays_approved_if_we_only_reformatted(wiki, merge):
    wiki.approved("sums")
    assert merge(lambda: reformat(wiki), lambda: correct_and_sign(wiki, "MIT", "CC0")) == "approved"
    assert "size:   1319" in wiki.text("sums")


def test_their_approval_does_not_cover_our_edit(wiki, merge):
    wiki.researched("sums")
    state = merge(
        lambda: wiki.edit("sums", "1319", "1320"),
        lambda: wiki.ok("review sums --approve --as reviewer"),
    )
    assert state == "changed"
    assert signoffs(wiki.text("sums")) == signoffs(wiki.read("theirs"))


@pytest.mark.parametrize("order", [1, -1])
def test_a_change_request_in_the_page_wins_over_a_later_approval(wiki, merge, order):
    wiki.researched("sums")

    def approve_later():
        wiki.calendar.advance(2)
        wiki.ok("review sums --approve --as reviewer")
        wiki.calendar.advance(-2)

    def send_back():
        note = "  changes_requested: {by: doubter, date: 2026-09-09, note: Check the size}\n"
        wiki.edit("sums", "freshness:\n", f"freshness:\n{note}")

    assert merge(*[approve_later, send_back][::order]) == "changes-requested"


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_signoff_wins_whole(wiki, merge, order):
    wiki.draft()

    def research_later():
        wiki.calendar.advance(2)
        wiki.ok("research sums --as latecomer")
        wiki.calendar.advance(-2)

    merge(*[research_later, lambda: wiki.sign("sums")][::order])
    wiki.calendar.advance(2)
    assert wiki.state() == "researched"
    assert "researched_by: latecomer" in wiki.text("sums")


def test_a_change_request_that_was_answered_does_not_come_back(wiki, merge):
    wiki.researched("sums")
    wiki.ok("review sums --request-changes 'Check the size' --as reviewer")
    assert merge(lambda: reformat(wiki), lambda: wiki.ok("research sums")) == "researched"


def test_their_typed_signoff_is_kept_and_approves_nothing(wiki, merge):
    wiki.draft()
    typed = page_text(freshness=typed_signoffs())
    assert merge(lambda: reformat(wiki), lambda: wiki.write("pages/sums.md", typed)) == "unbound"
