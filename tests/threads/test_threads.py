import pytest

from editor.threads.jobs.files import clearing_edits, moving_edits, past_threads, thread_findings
from editor.wiki.transaction import transaction
from editor.wiki.wiki import Wiki
from tests.support.terminal import Terminal


def say(wiki, *arguments, page="sums"):
    return wiki.ok(["comment", page, *arguments, "--format", "json"]).json["id"]


def threads(wiki, page="sums"):
    return wiki.ok(["threads", page, "--format", "json"]).json["pages"][0]["threads"]


def states(wiki):
    return [thread["state"] for thread in threads(wiki)]


@pytest.fixture
def desk(wiki):
    wiki.draft()
    wiki.commit()
    return wiki


def test_a_comment_is_committed_and_voids_nothing(wiki):
    wiki.approved("sums")
    name = say(wiki, "Which split?\r\n\x1b[2JTest?", "--on", "dataset.size", "--as", "reader")
    (thread,) = threads(wiki)
    assert (thread["id"], thread["path"], thread["quote"]) == (name, "dataset.size", None)
    (comment,) = thread["comments"]
    assert (comment["by"], comment["date"]) == ("reader", "2026-09-09")
    assert comment["text"] == "Which split?\n\x1b[2JTest?"
    assert "| \\x1b[2JTest?" in wiki.ok("threads").stdout
    assert (wiki.state(), wiki.git("status", "--short")) == ("approved", "")


def test_branches_that_comment_reply_and_resolve_merge_with_plain_git(desk):
    name = say(desk, "Why?")
    desk.git("switch", "--create", "side")
    say(desk, "Done.", "--reply", name[:3], "--resolve")
    say(desk, "From the side.")
    desk.git("switch", "main")
    say(desk, "Because.", "--reply", name)
    say(desk, "From main.")
    desk.git("merge", "side")
    assert states(desk) == ["resolved", "open", "open"]
    assert len(threads(desk)[0]["comments"]) == 3
    say(desk, "Not yet.", "--reply", name, "--reopen")
    assert states(desk)[0] == "open"


def test_applying_resolves_the_thread_once(wiki):
    wiki.approved("sums")
    before = wiki.text("sums")
    name = say(wiki, "Typo.", "--quote", "About lineage", "--suggest", "On lineage")
    wrong = wiki.run(f"threads --apply {name} --expect sha256-v2:{'0' * 64}")
    assert (wrong.exit_code, wiki.text("sums")) == (1, before)
    assert "Next: benchwiki amend sums" in wiki.ok(f"threads --apply {name[:4]}").stdout
    assert wiki.text("sums") == before.replace("About lineage", "On lineage")
    assert (states(wiki), wiki.git("status", "--short")) == (["resolved"], "")
    assert "is resolved" in wiki.run(f"threads --apply {name}").stderr


def suggest(wiki, words, instead, *more):
    return say(wiki, "Rather.", "--quote", words, "--suggest", instead, *more)


def test_a_dry_run_shows_the_change_and_writes_nothing(desk):
    name = suggest(desk, "schools", "colleges", "--on", "summary")
    before = desk.files()
    shown = desk.ok(f"threads --apply {name} --dry-run").stdout
    assert ("Word problems for schools. → Word problems for colleges." in shown, desk.files()) == (
        True,
        before,
    )
    change = desk.ok(f"threads --apply {name} --format json").json["change"]
    assert (change["path"], change["new"]) == ("summary", "Word problems for colleges.")


@pytest.mark.long
def test_a_terminal_shows_the_change_and_applies_only_that(desk):
    name = suggest(desk, "About lineage", "On lineage")
    for answer, is_edited, code in ("n", False, 0), ("y", True, 1), ("y", False, 0):
        assert states(desk) == ["open"]
        screen = Terminal(desk, f"threads --apply {name}")
        screen.sees("[-About-]{+On+} lineage, the sources")
        if is_edited:
            desk.edit("sums", "1319", "1320")
        screen.answers("Apply?", answer)
        assert screen.exit_code() == code
    assert states(desk) == ["resolved"]


def test_neighbouring_suggestions_apply_together_or_one_after_another(desk):
    desk.edit("sums", "say little.", "say little. One two three four.")
    one, two, four = (suggest(desk, old, old * 2) for old in ("One", "two", "four"))
    before = desk.head
    desk.ok(f"threads --apply {two} --apply {one}")
    assert (desk.git("rev-parse", "HEAD~"), states(desk)) == (
        before,
        ["resolved", "resolved", "open"],
    )
    desk.ok(f"threads --apply {four}")
    assert "OneOne twotwo three fourfour." in desk.text("sums")


def test_suggestions_that_overlap_are_both_left(desk):
    one, other = (suggest(desk, "schools", f"{kind} schools", "--on", "summary") for kind in "AB")
    before = desk.files()
    assert "Leave one of them out" in desk.run(f"threads --apply {one} --apply {other}").stderr
    assert desk.files() == before


def test_a_reply_suggests_for_the_words_as_they_now_stand(desk):
    name = say(desk, "Which?", "--on", "summary", "--quote", "schools")
    desk.edit("sums", "Word problems", "Hard problems")
    say(desk, "These.", "--reply", name, "--suggest", "colleges")
    desk.ok(f"threads --apply {name}")
    assert "summary: Hard problems for colleges." in desk.text("sums")


def test_a_comment_that_is_sent_twice_is_written_once(desk):
    (name,) = {say(desk, "Why?") for _ in range(2)}
    for text in ("So.", "So.", "No.", "So."):
        say(desk, text, "--reply", name)
    (thread,) = threads(desk)
    assert [each["text"] for each in thread["comments"]] == ["Why?", "So.", "No.", "So."]


def test_a_changed_value_outdates_a_suggestion_but_not_a_remark(desk):
    say(desk, "Source?", "--on", "dataset.size")
    name = say(desk, "Fewer.", "--on", "dataset.size", "--suggest", "12")
    desk.edit("sums", "1319", "1400")
    assert states(desk) == ["open", "outdated"]
    assert "is outdated" in desk.run(f"threads --apply {name}").stderr
    say(desk, "Still fewer.", "--reply", name, "--suggest", "13")
    desk.ok(f"threads --apply {name}")
    assert "size: 13\n" in desk.text("sums")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("' '", "is empty"),
        ("x --on size", "dataset.size"),
        ("x --on 'tags[none]'", "has no"),
        ("x --on dataset.size --suggest many", "dataset.size"),
        ("x --on dataset --suggest many", "group of fields"),
        ("x --on freshness.reviewed --suggest ''", "cannot be changed"),
        ("x --on sources[https://example.org/sums].accessed --suggest soon", "soon"),
        ("x --quote 'Word problems'", "--on summary"),
        ("x --quote ''", "is not in the text"),
        ("x --quote a --on name", "is not in any one value of name"),
        ("x --quote MIT", "--on dataset.license"),
        ("x --quote a --reply b", "do not go together"),
        ("x --suggest y", "needs something to replace"),
        ("x --resolve", "needs a thread"),
        ("x --reply ''", "no thread"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(desk, arguments, told):
    before = desk.files()
    result = desk.run(f"comment sums {arguments}")
    assert result.exit_code in (1, 2)
    assert told in result.stderr
    assert desk.files() == before


def test_a_note_is_a_thread_that_outlives_research_once_answered(wiki):
    wiki.researched("sums")
    wiki.ok("review sums --request-changes 'Wrong size.' --as reviewer")
    (note,) = wiki.ok("threads --format json").json["pages"][0]["threads"]
    say(wiki, "It is right.", "--reply", note["id"])
    wiki.ok("research sums --as researcher")
    (thread,) = threads(wiki)
    assert [each["text"] for each in thread["comments"]] == ["Wrong size.", "It is right."]


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ('{\n"by": "a",\noops', 3),
        ('{"by": "a", "time": "2026-09-09",\n"text": 5}', 2),
        (b"\xff", 1),
    ],
)
def test_a_damaged_file_is_located_and_hides_nothing(desk, content, line):
    say(desk, "Why?")
    desk.write("threads/sums/bad.json", content)
    result = desk.ok("threads --format json").json
    assert len(result["pages"][0]["threads"]) == 1
    assert [(f["rule"], f["line"]) for f in result["findings"]] == [("thread", line)]
    (desk.root / "pages/sums.md").unlink()
    with Wiki.open(desk.root) as opened:
        assert [f.severity for f in thread_findings(opened.working())] == ["error", "warning"]


def test_threads_move_and_are_cleared_and_history_still_tells_them(desk):
    desk.draft("other")
    name = say(desk, "Why?")
    say(desk, "Because.", "--reply", name, "--resolve")
    with Wiki.open(desk.root) as opened:
        with transaction(opened, commit=True) as tx:
            tx.write(moving_edits(opened.working(), "sums", "other"), "Move")
        assert (threads(desk), threads(desk, "other")[0]["id"]) == ([], name)
        assert past_threads(opened.at(desk.head), "other", ["sums"]) == []
        unsaved = say(desk, "Later.", "--no-commit", page="other")
        with transaction(opened, commit=True) as tx:
            tx.write(clearing_edits(opened.working(), "other", [name, unsaved]), "Clear")
        (past,) = past_threads(opened.at(desk.head), "other")
    assert (past.id, past.state, len(past.comments)) == (name, "resolved", 2)
    assert [thread["id"] for thread in threads(desk, "other")] == [unsaved]
