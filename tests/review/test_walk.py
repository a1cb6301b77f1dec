"""A reviewer walks through a page's statements at a real terminal."""

import pytest

from editor import api
from tests.support.statements import SIZE, URL, add_copy, back, statement, statements
from tests.support.terminal import Terminal

pytestmark = pytest.mark.long  # each waits on a terminal


def checked(wiki):
    return {each["path"]: each["backing"] for each in statements(wiki) if each["checked_by"]}


def leave_unchecked(wiki, *paths):
    """Check all statements but those at these paths, whose ids are returned."""
    left = [statement(wiki, path)["id"] for path in paths]
    rest = [each["id"] for each in statements(wiki) if each["id"] not in left]
    back(wiki, *rest)
    wiki.ok(f"review sums --checked {','.join(rest)} --as third")
    return left


def walking(wiki, command="review sums --as reviewer"):
    screen = Terminal(wiki, command, rows=400)
    screen.sees("sums (1 of 1)")
    screen.types("w")
    return screen


def press(screen, question, key):
    screen.sees(f"? {question}")
    screen.types(key)


def steps(wiki):
    with api.Wiki.open(wiki.root) as opened:
        return [each.backed.statement.path for each in api.walk(opened, "sums", "reviewer").left]


@pytest.fixture
def sums(upgraded):
    upgraded.researched("sums")
    add_copy(upgraded)
    return upgraded


def test_one_key_agrees_objects_or_undoes_and_the_decision_commits(sums):
    summary, _, size = leave_unchecked(sums, "summary", "measures", "dataset.size")
    back(sums, summary, size, passage=SIZE)
    assert steps(sums) == ["summary", "dataset.size", "measures"]
    screen = walking(sums)
    press(screen, "Statement 1 of 3", "l")
    screen.sees(f"{URL}#:~:text=The%20sums")
    press(screen, "Statement 1 of 3", "a")
    screen.sees("? Statement 2 of 3")
    assert screen.screen.count(f"│ {SIZE}") == 1 and "the same as above" in screen.screen
    assert "confirmed by your copy" in screen.screen and "┊ It is released under" in screen.screen
    screen.types("u")
    press(screen, "Statement 1 of 3", "o")
    screen.answers("? objection:", "Not for schools.")
    press(screen, "Statement 2 of 3", "a")
    screen.sees("Unbacked: nobody has said")
    press(screen, "Statement 3 of 3", "1")
    press(screen, "That was the last", "q")
    screen.answers("sums (1 of 1)", "r")
    screen.answers("? note:", "See the thread.")
    assert screen.exit_code() == 0
    assert (checked(sums)["dataset.size"], checked(sums)["measures"]) == ("quoted", "quoted")
    sums.edit("sums", "for schools", "for pupils")
    sums.sign("sums", reviewer=None)
    assert steps(sums) == ["summary"]


def test_an_approved_page_is_walked_and_its_checks_are_committed_alone(sums):
    leave_unchecked(sums, "measures")
    sums.ok("review sums --approve --as third")
    text = sums.text("sums")
    screen = walking(sums)
    press(screen, "Statement 1 of 1", "0")
    press(screen, "That was the last", "q")
    screen.answers("sums (1 of 1)", "q")
    screen.answers("Commit 1 check now?")
    assert (screen.exit_code(), checked(sums)["measures"], sums.text("sums")) == (0, "own", text)


def test_undoing_an_objection_resolves_its_thread_and_progress_survives_a_kill(sums):
    back(sums, *leave_unchecked(sums, "summary", "measures"))
    screen = walking(sums)
    screen.sees("Own: no source is offered.")
    press(screen, "Statement 1 of 2", "o")
    screen.answers("? objection:", "Is it?")
    press(screen, "Statement 2 of 2", "u")
    press(screen, "Statement 1 of 2", "a")
    press(screen, "Statement 2 of 2", "\x03")
    screen.exit_code()
    (thread,) = sums.ok("threads sums --format json").json["pages"][0]["threads"]
    assert (thread["state"], steps(sums)) == ("resolved", ["measures"])


def test_a_quote_that_the_copy_lacks_comes_first_and_cannot_be_agreed_with(sums):
    _, size = leave_unchecked(sums, "summary", "dataset.size")
    back(sums, size, passage="The sums test holds 1,319 riddles.")
    screen = walking(sums)
    screen.sees("? Statement 1 of 2")
    walked = screen.screen.partition("statement 1 of 2")[2]
    assert "NOT in your copy" in walked and "a agree" not in walked
    assert "dataset.size" in sums.ok("show sums").stdout.partition("Doubtful statements")[2][:40]


def test_an_amendments_words_come_first_and_its_page_says_how_far_it_is_checked(sums):
    leave_unchecked(sums, "summary")
    sums.ok("review sums --approve --as third")
    sums.edit("sums", "license: MIT", "license: MIT-0")
    sums.ok("amend sums --reason Licence --as amender")
    assert steps(sums) == ["dataset.license", "summary"]
    done = (total := len(statements(sums))) - 2
    (group,) = sums.ok("review --as reviewer --format json").json["groups"]
    counts = {"total": total, "backed": done, "checked": done}
    assert group["pages"][0]["statements"] == counts
    assert sums.ok("show sums --format json").json["statements"] == counts
