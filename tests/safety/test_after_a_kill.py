"""What the next command makes of a killed one, whatever people have done in between."""

import shlex

import pytest

from tests.safety.test_every_step import gits_locks

RENAME = "rename sums totals"
RESEARCH = "research quiz sums"
APPROVE = "review sums --approve"


def kill_in_hook(wiki, saboteur, command, hook="pre-commit"):
    """Kill benchwiki, Git and the hook, which are a process group of their own."""
    wiki.hook(hook, "kill -KILL 0")
    assert saboteur.run(wiki, shlex.split(command)).exit_code == -9
    (wiki.root / ".git/hooks" / hook).unlink()


def kill_at(wiki, saboteur, command, is_reached):
    """Kill benchwiki at the first step at which the wiki is in that state."""
    for step in range(200):
        assert saboteur.run(wiki, shlex.split(command), "SIGKILL", step).exit_code == -9
        if is_reached():
            return
        wiki.ok("status")
    raise AssertionError("that state is never reached")


@pytest.fixture
def drafts(wiki):
    wiki.draft("sums")
    wiki.draft("quiz")
    wiki.commit()
    return wiki


@pytest.mark.parametrize("hook", ["pre-commit", "reference-transaction"])
def test_a_reader_frees_the_locks_of_a_commit_that_died(drafts, saboteur, hook):
    before = drafts.files()
    kill_in_hook(drafts, saboteur, RESEARCH, hook)
    assert gits_locks(drafts)
    drafts.ok("status")
    assert (drafts.files(), gits_locks(drafts)) == (before, [])
    drafts.ok(RESEARCH)


def test_the_lock_of_a_later_git_is_left_alone(drafts, saboteur):
    kill_in_hook(drafts, saboteur, RESEARCH)
    (lock := drafts.root / ".git/index.lock").unlink()
    lock.touch()
    assert "index is locked" in drafts.run(RESEARCH).stderr
    assert lock.exists()


@pytest.mark.parametrize("command", ["comment sums Why?", RENAME])
def test_a_command_that_was_killed_after_its_commit_is_not_done_twice(drafts, saboteur, command):
    kill_in_hook(drafts, saboteur, command, "post-commit")
    done = drafts.head, drafts.files()
    drafts.ok(command)
    assert (drafts.head, drafts.files()) == done


def test_what_is_staged_after_the_kill_stays_staged(drafts, saboteur):
    kill_in_hook(drafts, saboteur, RESEARCH, "post-commit")
    drafts.edit("sums", "1319", "1320")
    drafts.git("add", "pages")
    drafts.edit("sums", "1320", "1321")
    drafts.ok("status")
    assert "1320" in drafts.git("show", ":pages/sums.md")


@pytest.mark.long
def test_files_that_were_committed_by_hand_are_not_put_back(drafts, saboteur):
    command = f"{RESEARCH} --no-commit"
    kill_at(drafts, saboteur, command, lambda: "researched" in drafts.text("quiz"))
    drafts.commit()
    drafts.ok("status")
    assert drafts.git("status", "--short") == ""


def test_a_moved_draft_outlives_a_new_page_under_its_old_name(wiki, saboteur):
    wiki.commit()
    wiki.draft("sums")
    kill_in_hook(wiki, saboteur, RENAME)
    wiki.write("pages/sums.md", "Another page.\n")
    wiki.run("status")
    assert wiki.text("sums") == "Another page.\n"
    assert "Word problems" in wiki.text("totals")


@pytest.mark.long
def test_a_kill_while_clearing_up_loses_nothing(wiki, saboteur):
    wiki.commit()
    wiki.draft("sums")
    before = wiki.files()
    kill_in_hook(wiki, saboteur, RENAME)
    draft = wiki.root / "pages/.sums.md.benchwiki"
    for step in range(200):
        if saboteur.run(wiki, ["status"], "SIGKILL", step).exit_code == 0 or draft.exists():
            break
    assert draft.exists()
    wiki.ok("status")
    assert wiki.files() == before


def test_a_commit_that_was_reset_after_the_kill_is_made_again(drafts, saboteur):
    kill_in_hook(drafts, saboteur, RESEARCH, "post-commit")
    drafts.ok("status")
    drafts.git("reset", "HEAD^")
    drafts.ok(RESEARCH)
    assert drafts.git("status", "--short") == ""


def test_the_same_command_of_another_person_replaces_no_sign_off(wiki, saboteur):
    wiki.researched("sums")
    kill_in_hook(wiki, saboteur, APPROVE, "post-commit")
    done = wiki.head, wiki.files()
    wiki.identify("auditor")
    assert "already written" in wiki.run(APPROVE).stderr
    assert (wiki.head, wiki.files()) == done


def test_the_same_command_months_later_is_a_new_request(drafts, saboteur):
    kill_in_hook(drafts, saboteur, RESEARCH, "post-commit")
    drafts.calendar.advance(100)
    drafts.ok(RESEARCH)
    assert str(drafts.calendar.today) in drafts.text("sums")
