"""A reviewer at a real terminal."""

import shutil

import pytest

from tests.support.terminal import CLEAR, DOWN, Terminal

pytestmark = pytest.mark.long  # each waits on a terminal


def amended(wiki, *ids):
    wiki.approved(*ids)
    for page_id in ids:
        wiki.edit(page_id, "lineage, the sources", "lineage, the papers")
    wiki.ok(["amend", *ids, "--reason", "A better word", "--as", "amender"])


def threads(wiki):
    pages = wiki.ok("threads sums --format json").json["pages"]
    return [thread for page in pages for thread in page["threads"]]


def test_a_group_is_read_once_and_a_page_left_out_comes_up_alone(wiki):
    amended(wiki, "one", "two", "three")
    before = wiki.head
    screen = Terminal(wiki, "review", columns=50)
    screen.sees("3 pages (1 of 1)")
    assert "Amended by amender on 2026-09-09: A better word" in screen.screen
    assert screen.screen.count("[-sources-]{+papers+}") == 3  # each in its own sentence
    screen.types("x")
    screen.sees("── two: The two test")
    screen.answers("3 pages (1 of 1)", "l")
    screen.answers("? leave out:", "two")
    screen.answers("2 pages (1 of 2)", "a")
    screen.answers("two (2 of 2)")
    assert screen.exit_code() == 0
    assert [wiki.state(each) for each in ("one", "three", "two")] == [*["approved"] * 2, "amended"]
    assert wiki.git("rev-parse", "HEAD~1") == before


def test_no_page_of_a_group_is_approved_if_one_changes_on_screen(wiki):
    amended(wiki, "one", "two")
    screen = Terminal(wiki, "review one two")
    screen.sees("2 pages (1 of 1)")
    wiki.edit("two", "1319", "1320")
    wiki.ok("amend two --reason Recounted --as amender")
    screen.answers("2 pages (1 of 1)", "a")
    assert (screen.exit_code(), wiki.state("one"), wiki.state("two")) == (1, "amended", "amended")
    assert "two has changed since you read it" in screen.screen


@pytest.mark.skipif(not shutil.which("less"), reason="less is not installed")
def test_what_does_not_fit_opens_at_its_top_in_the_pager(wiki):
    wiki.researched("sums")
    screen = Terminal(wiki, "review sums", rows=20, columns=80, PAGER="less")
    screen.sees("q goes on")
    assert "Researched by researcher" in screen.screen and "Approve only if" not in screen.screen
    screen.types("q")
    screen.answers("sums (1 of 1)", "a")
    assert (screen.exit_code(), wiki.state()) == (0, "approved")


def test_a_pager_that_cannot_run_hides_nothing(wiki):
    wiki.researched("sums")
    screen = Terminal(wiki, "review sums", rows=20, PAGER="no-such-pager")
    screen.answers("sums (1 of 1)")
    assert screen.exit_code() == 0 and "Word problems for schools." in screen.raw


def test_a_suggestion_survives_an_error_finds_its_place_and_holds_up_the_approval(wiki):
    wiki.researched("sums")
    screen = Terminal(wiki, "review sums")
    screen.answers("sums (1 of 1)", "g")
    screen.answers("On what?", "w")
    screen.answers("? words:", "say litle")
    screen.answers("? instead:", "say nothing")
    screen.answers("? comment:", "I found none")
    screen.sees("These are nearest")
    screen.answers("As they stand in the text.", f"{CLEAR}say little")
    screen.answers("An empty line deletes.", f"{CLEAR}say less")
    screen.answers("Why?")
    screen.answers("The words stand in 8 places.", DOWN * 4)
    screen.sees("Saved in thread")
    (thread,) = threads(wiki)
    said = thread["quote"], thread["suggestion"], thread["comments"][0]["text"]
    assert said == ("say little", "say less", "I found none")
    assert thread["path"] == "body[Lineage]"
    screen.answers("sums (1 of 1)", "approve")
    screen.sees("Type one of the letters above")
    screen.answers("sums (1 of 1)", "a")
    screen.answers("Approve all the same?")
    screen.answers("sums (1 of 1)", "q")
    assert (screen.exit_code(), wiki.state()) == (0, "researched")


def test_a_second_review_opens_with_the_mending_and_the_threads(wiki):
    wiki.researched("sums")
    wiki.ok("comment sums 'Is that the test split?' --on dataset.size")
    wiki.ok("review sums --request-changes 'See my question'")
    wiki.edit("sums", "1319", "1320")
    wiki.sign("sums", reviewer=None)
    screen = Terminal(wiki, "review")
    screen.sees("sums (1 of 1)")
    for shown in ("See my question", "since it was sent back", "1319 → 1320", "the test split?"):
        assert shown in screen.screen
    assert "How it is scored" not in screen.screen
    screen.types("p")
    screen.sees("How it is scored")
    screen.answers("sums (1 of 1)", "t")
    screen.answers("? thread:")
    screen.answers("? reply:", "It is now")
    screen.answers("Resolve it?", "y")
    screen.sees("which is resolved")
    screen.answers("sums (1 of 1)", "a")
    screen.answers("Approve all the same?", "y")
    assert (screen.exit_code(), wiki.state(), threads(wiki)) == (0, "approved", [])


def sharing_a_source(wiki, server):
    text = "The first test has 1,391 problems.\n\nThe second test has 1,391 problems."
    source = server.serve("/both.txt", text)
    for page_id in ("first", "second"):
        wiki.draft(page_id)
        wiki.edit(page_id, f"https://example.org/{page_id}", source)
    wiki.sign("first", "second", reviewer=None)
    return Terminal(wiki, "review --allow-private", rows=400)


def test_a_later_page_is_judged_by_a_source_that_was_fetched_for_an_earlier_one(wiki, server):
    screen = sharing_a_source(wiki, server)
    screen.answers("first (1 of 2)", "f")
    screen.sees("│ The first test has 1,391 problems.")
    screen.answers("first (1 of 2)", "s")
    screen.answers("second (2 of 2)", "q")
    assert screen.exit_code() == 0
    later = screen.screen.partition("── second:")[2]
    assert "│ The second test has 1,391 problems." in later and "No source of" not in later


def test_fetching_shows_the_claims_though_another_command_has_just_fetched(wiki, server):
    screen = sharing_a_source(wiki, server)
    screen.sees("first (1 of 2)")
    wiki.ok("sources fetch first --allow-private")
    screen.answers("first (1 of 2)", "f")
    screen.sees("Fetched 1 of 1 source.")
    screen.sees("│ The first test has 1,391 problems.")
    screen.answers("first (1 of 2)", "q")
    assert screen.exit_code() == 0


def test_fetching_shows_every_claim_but_never_other_words_than_were_read(wiki, server):
    source = server.serve("/sums.txt", "The sums test has 1,391 problems.", "It has moved.")
    wiki.draft()
    wiki.edit("sums", "https://example.org/sums", source)
    wiki.sign("sums", reviewer=None)
    wiki.ok("review sums --request-changes 'Say more'")
    wiki.edit("sums", "for schools", "for all schools")
    wiki.sign("sums", reviewer=None)
    screen = Terminal(wiki, "review --allow-private")
    screen.answers("To fetch them, type f.", "f")
    screen.sees("│ The sums test has 1,391 problems.")
    wiki.edit("sums", "1319", "1320")
    wiki.sign("sums", reviewer=None)
    screen.answers("sums (1 of 1)", "f")
    assert screen.exit_code() == 1 and "has changed since you read it" in screen.screen
