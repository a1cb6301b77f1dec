import pytest

from editor.page.reader import read_sound_page
from editor.sources.prompts import never_fetched
from editor.wiki.wiki import Wiki
from tests.support.terminal import CLEAR, CTRL_C, CTRL_D, DOWN, Terminal

pytestmark = pytest.mark.long  # each waits on a terminal


def fields_of(wiki, page_id):
    return read_sound_page(wiki.text(page_id).encode(), "page.md").data


def test_a_researcher_is_walked_through_a_new_page(wiki):
    screen = Terminal(wiki, "new-page")
    screen.sees("as its authors write it")
    screen.answers("? name:", "Grade Sums")
    screen.answers("? id: grade_sums")
    screen.answers("? aliases:")
    screen.answers("? template:")
    screen.answers("? category:", DOWN * 2)
    screen.answers("? summary:", "Sums: for schools")
    screen.answers("? measures:")
    screen.sees("? source 1:")
    screen.types("example.org")
    screen.sees("is not a web address")
    screen.answers("? source 1:", CLEAR + "https://example.org")
    screen.answers("title:", "Home")
    screen.answers("accessed: 2026-09-09")
    screen.answers("? source 2:")
    screen.answers("Fill in more now?", DOWN + " ")
    screen.answers("? leaderboard_url:")
    screen.answers("? repo_url:", "https://example.org/code")
    screen.sees("Ready?")
    assert "Home (accessed 2026-09-09)" in screen.screen
    assert wiki.files() == {}
    screen.answers("Ready?")
    assert screen.exit_code() == 0
    assert screen.screen.endswith("benchwiki research grade_sums")
    fields = fields_of(wiki, "grade_sums")
    assert (fields["category"], fields["summary"], fields["measures"]) == (
        "math",
        "Sums: for schools",
        "",
    )
    assert fields["repo_url"] == "https://example.org/code"
    assert fields["sources"] == [
        {"url": "https://example.org", "title": "Home", "accessed": "2026-09-09"}
    ]


def test_a_subset_completes_its_family_and_is_offered_its_facts(wiki):
    wiki.draft("mmlu", front="publisher: {org: A lab}\n")
    known = "--set name=Part --set aliases= --set summary=S --set measures=M"
    screen = Terminal(wiki, f"new-page part --template subset {known}")
    screen.sees("? lineage.family:")
    screen.types("ml")
    screen.sees("mmlu")
    screen.types("\t")
    screen.answers("? lineage.family: mmlu")
    screen.answers("Take these from mmlu: category, publisher?")
    for question in ("? source 1:", "Fill in more now?", "Ready?"):
        screen.answers(question)
    assert screen.exit_code() == 0
    fields = fields_of(wiki, "part")
    assert (fields["lineage"]["family"], fields["publisher"]["org"]) == ("mmlu", "A lab")


def test_a_name_that_is_taken_is_pointed_out_first(wiki):
    wiki.draft("anima", front="aliases: [AHB]\n")
    screen = Terminal(wiki, "new-page")
    screen.answers("? name:", "ahb")
    screen.answers("different benchmark?")
    assert screen.exit_code() == 1
    assert '"ahb" already names the page anima' in screen.screen
    assert "Edit pages/anima.md instead." in screen.screen


@pytest.mark.parametrize("key", [CTRL_C, CTRL_D])
def test_an_interruption_exits_130_and_writes_nothing(wiki, key):
    screen = Terminal(wiki, "new-page sums --set name=Sums")
    screen.sees("? aliases:")
    screen.types(key)
    assert (screen.exit_code(), wiki.files()) == (130, {})
    assert "Traceback" not in screen.raw


def test_the_queue_goes_oldest_first_without_the_reviewers_own_work(wiki, calendar):
    for page_id in ("zebra", "middle", "apple"):
        wiki.researched(page_id)
        calendar.advance(1)
    wiki.draft("mine")
    wiki.ok("research mine")
    screen = Terminal(wiki, "review")
    screen.sees("zebra (1 of 3)")
    for shown in ("## Reading the numbers", "https://example.org/zebra", "Approve only if"):
        assert shown in screen.screen
    screen.answers("zebra (1 of 3)", "a")
    screen.answers("middle (2 of 3)", "r")
    screen.answers("? note:", "Check the size")
    screen.answers("apple (3 of 3)")
    assert screen.exit_code() == 0
    states = [wiki.state(page_id) for page_id in ("zebra", "middle", "apple")]
    assert states == ["approved", "changes-requested", "researched"]


def test_a_review_opens_with_the_diff_and_approves_no_page_that_changes_on_screen(wiki):
    wiki.approved("sums")
    wiki.edit("sums", "1319", "1320")
    wiki.edit("sums", "## Lineage\n", "## Lineage\n\n<!-- unseen \x1b[2J -->\n")
    wiki.ok("research sums --as researcher")
    screen = Terminal(wiki, "review sums")
    screen.sees("sums (1 of 1)")
    assert "1319 → 1320" in screen.screen
    assert "<!-- unseen \\x1b[2J -->" in screen.screen
    assert "no source was added or accessed again: dataset.size" in screen.screen
    assert "How it is scored" not in screen.screen
    screen.types("p")
    screen.sees("How it is scored")
    wiki.edit("sums", "1320", "1321")
    wiki.ok("research sums --as researcher")
    screen.answers("sums (1 of 1)", "a")
    assert (screen.exit_code(), wiki.state()) == (1, "researched")
    assert "has changed since you read it" in screen.screen


def test_research_asks_before_it_fetches_and_before_it_clears_an_approval(wiki, server):
    wiki.approved("sums", front=f"repo_url: {server.serve('/code.txt', 'The code.')}\n")
    screen = Terminal(wiki, "research sums --allow-private")
    screen.answers("Fetch the sources of sums", "n")
    screen.answers("This clears the approval of sums.")
    assert (screen.exit_code(), wiki.state(), server.requests) == (1, "approved", [])


def test_research_fetches_what_was_never_tried_and_shows_what_differs(wiki, server):
    wiki.draft(front=f"repo_url: {server.url('/gone')}\n")
    source = server.serve("/sums.txt", "Sums is a set of 4,271 word problems.")
    wiki.edit("sums", "Word problems for schools.", "A set of 4217 word problems.")
    wiki.edit("sums", "https://example.org/sums", source)
    screen = Terminal(wiki, "research sums --allow-private")
    screen.answers("Fetch the sources of sums")
    screen.answers("Sign all the same?")
    assert (screen.exit_code(), wiki.state()) == (1, "draft")
    for shown in (f"warning: {server.url('/gone')}", "Fetched 1 of 2 sources.", "4,271 word"):
        assert shown in screen.screen
    with Wiki.open(wiki.root) as opened:
        assert never_fetched(opened, ["sums"]) == []


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal_unless_told_otherwise(wiki, no_color, is_coloured):
    wiki.draft()
    screen = Terminal(wiki, "status", NO_COLOR=no_color)
    assert screen.exit_code() == 0
    assert ("\x1b[" in screen.raw) == is_coloured
