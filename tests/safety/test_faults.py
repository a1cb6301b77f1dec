"""Hooks that fail, locks that are held, and people who work at the same moment."""

import os
import shlex
import signal

import pytest

from tests.safety.saboteur import AMID_THE_CARDS
from tests.support.variants import mostly_long
from tests.support.wiki import Wiki, files_below

# A hook's parent is Git, and Git's is benchwiki.
BENCHWIKI = "$(cut -d' ' -f4 /proc/$PPID/stat)"


def state(wiki):
    return wiki.files(), wiki.head, wiki.git("ls-files", "--stage"), wiki.git("status", "--short")


@pytest.fixture
def busy(wiki):
    """One page is edited, one is new, and other work is staged."""
    wiki.approved("sums")
    wiki.edit("sums", "1319", "1320")
    wiki.git("add", "pages")
    wiki.edit("sums", "1320", "1321")
    wiki.draft("quiz")
    wiki.write("notes.txt", "Staged.\n")
    wiki.git("add", "notes.txt")
    return wiki


def fail_signing(wiki, setting):
    wiki.git("config", setting, "true")
    wiki.git("config", "gpg.program", "false")


@pytest.mark.parametrize(
    "hook", mostly_long(["pre-commit", "prepare-commit-msg", "commit-msg"], every=2)
)
@pytest.mark.parametrize("command", ["research sums quiz", "retract sums --reason Wrong"])
def test_a_hook_that_says_no_leaves_files_and_index_as_they_were(busy, hook, command):
    busy.hook(hook, "echo Not on a Friday >&2; exit 1")
    before = state(busy)
    result = busy.run(command)
    assert result.exit_code == 2
    assert "put back" in result.stderr and "Not on a Friday" in result.stderr
    assert state(busy) == before
    busy.hook(hook, "exit 0")
    busy.ok(command)
    assert "A  notes.txt" in busy.git("status", "--short")


def test_a_page_that_was_taken_out_of_the_index_stays_out_after_a_failure(busy):
    busy.git("rm", "-qf", "--cached", "pages/sums.md")
    busy.hook("pre-commit", "exit 1")
    before = state(busy)
    assert busy.run("research sums").exit_code == 2
    assert state(busy) == before


def test_a_failed_first_commit_leaves_an_empty_index(wiki):
    wiki.draft("sums")
    wiki.hook("pre-commit", "exit 1")
    assert wiki.run("research sums").exit_code == 2
    assert wiki.git("ls-files") == ""
    assert wiki.state() == "draft"


def test_what_a_failing_hook_wrote_into_a_page_is_kept_aside(busy):
    busy.hook("pre-commit", "echo Added meanwhile. >> pages/sums.md; exit 1")
    before = state(busy)
    result = busy.run("research sums")
    assert state(busy) == before
    assert "rescued/pages/sums.md" in result.stderr
    assert busy.read(".git/benchwiki/rescued/pages/sums.md").endswith("Added meanwhile.\n")


def test_a_commit_that_cannot_be_signed_is_not_made(busy):
    fail_signing(busy, "commit.gpgSign")
    before = state(busy)
    result = busy.run("research sums quiz")
    assert result.exit_code == 2 and "failed to sign" in result.stderr
    assert state(busy) == before


def test_a_held_index_lock_is_named_and_left_alone(busy):
    before = state(busy)
    busy.write(".git/index.lock", "")
    result = busy.run("research sums quiz")
    assert result.exit_code == 2 and "index.lock" in result.stderr
    assert state(busy) == before
    for command in ("status", "diff", "check quiz --since HEAD", "research quiz --no-commit"):
        busy.ok(command)
    assert set(busy.release()) == {"sums"}
    assert (busy.root / ".git/index.lock").exists()


def test_someone_elses_commit_at_the_same_moment_is_not_taken_for_ours(busy):
    theirs = busy.git("commit-tree", "HEAD^{tree}", "-p", "HEAD", "-m", "Theirs")
    busy.hook("pre-commit", f"git update-ref HEAD {theirs}")
    files = busy.files()
    assert "put back" in busy.run("research sums").stderr
    assert (busy.files(), busy.head) == (files, theirs)


def test_a_commit_stands_when_git_dies_right_after_making_it(busy):
    busy.hook("reference-transaction", '[ "$1" = committed ] && kill $PPID; exit 0')
    result = busy.run("research sums quiz")
    assert result.exit_code == 2 and "the commit, which stands" in result.stderr
    assert busy.state("sums") == busy.state("quiz") == "researched"
    assert busy.git("status", "--short") == "A  notes.txt"


@pytest.mark.long
@pytest.mark.parametrize("name", ["INT", "TERM"])
def test_an_interrupt_ends_git_while_its_hook_hangs(busy, saboteur, name):
    busy.hook(
        "pre-commit", f"kill -{name} {BENCHWIKI}; while kill -0 $PPID; do sleep 0.05; done 2>&-"
    )
    before = state(busy)
    assert saboteur.run(busy, ["research", "sums", "quiz"]).exit_code == 130
    assert state(busy) == before
    assert not (busy.root / ".git/index.lock").exists()


def test_git_finishes_its_commit_when_benchwiki_is_killed_during_a_hook(busy, saboteur):
    busy.hook("pre-commit", f"kill -KILL {BENCHWIKI}")
    assert saboteur.run(busy, ["research", "sums", "quiz"]).exit_code == -signal.SIGKILL
    assert busy.git("log", "-1", "--format=%s") == "Research sums, quiz"
    assert busy.git("status", "--short") == "A  notes.txt"


def test_a_hook_can_release_what_was_just_approved(wiki, installed):
    wiki.researched("sums")
    wiki.hook("post-commit", "benchwiki release")
    wiki.ok("review sums --approve --as reviewer")
    assert wiki.head in wiki.read("release/benchmarks/sums.json")


def test_a_hook_that_signs_inside_a_sign_off_is_refused(busy, installed):
    busy.hook("pre-commit", "benchwiki research quiz --no-commit")
    before = state(busy)
    assert "another benchwiki is writing" in busy.run("research sums").stderr
    assert state(busy) == before


@pytest.mark.long
def test_eight_sign_offs_at_once_make_eight_commits(wiki):
    ids = [f"page_{number}" for number in range(8)]
    for page_id in ids:
        wiki.draft(page_id)
    processes = [wiki.spawn(f"research {page_id} --as job-{page_id}") for page_id in ids]
    complaints = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0] * 8, complaints
    for page_id in ids:
        told = wiki.git("log", "--format=%B", "--", f"pages/{page_id}.md")
        assert told == f"Research {page_id}\n\nResearched-by: job-{page_id}"
        assert wiki.state(page_id) == "researched"
    assert wiki.git("status", "--short") == ""


def test_two_releases_at_once_under_one_tag_leave_one_that_verifies(wiki):
    wiki.approved("sums")
    processes = [wiki.spawn(f"release --tag v1 --as-of 2026-09-{day}") for day in (10, 11)]
    for process in processes:
        process.communicate()
    assert sorted(process.returncode for process in processes) == [0, 1]
    wiki.ok("verify release --tag v1")


def test_a_tag_that_cannot_be_signed_leaves_the_earlier_release(wiki):
    wiki.approved("sums")
    fail_signing(wiki, "tag.gpgSign")
    assert wiki.run("release --tag v1").exit_code == 2
    assert not (wiki.root / "release").exists()
    wiki.ok("release")
    wiki.approved("quiz")
    before = wiki.files()
    assert wiki.run("release --tag v1").exit_code == 2
    assert (wiki.files(), wiki.git("tag")) == (before, "")
    wiki.git("config", "tag.gpgSign", "false")
    wiki.ok("release --tag v1")
    wiki.ok("verify release")
    assert wiki.files().keys() - before.keys() == {"release/benchmarks/quiz.json"}


def test_a_release_that_a_kill_left_aside_comes_back_if_the_next_one_fails(wiki):
    wiki.approved("sums")
    wiki.ok("release")
    earlier = files_below(wiki.root / "release")
    (wiki.root / "release").rename(wiki.root / ".release.earlier")
    fail_signing(wiki, "tag.gpgSign")
    assert wiki.run("release --tag v1").exit_code == 2
    assert files_below(wiki.root / "release") == earlier


def test_a_line_merge_that_is_killed_does_not_empty_the_page(wiki, tmp_path, monkeypatch):
    for side in ("base", "ours", "theirs"):
        wiki.write(side, f"Not a page: {side}\n")
    wiki.ok("status")
    real = f'PATH={shlex.quote(os.environ["PATH"])} exec git "$@"'
    wiki.hook("git", f'case "$*" in *merge-file*) kill -KILL $$; esac; {real}', "../bin")
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    assert wiki.run("merge-driver base ours theirs").exit_code == 2
    assert wiki.read("ours") == "Not a page: ours\n"


def test_init_in_an_empty_folder_works_after_a_full_disk(wiki, saboteur):
    fresh = Wiki(wiki.root.with_name("fresh"), wiki.calendar)
    fresh.root.mkdir()
    assert saboteur.run(fresh, ["init"], "full disk", 0).exit_code == 2
    fresh.ok("init")
    fresh.identify()
    fresh.approved("sums")
    assert set(fresh.release()) == {"sums"}


@pytest.mark.parametrize("fault", ["SIGKILL", "SIGTERM", "SIGINT to all"])
def test_no_worker_outlives_a_large_release(wiki, saboteur, fault):
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("one core needs no workers")
    wiki.approved("sums")
    for number in range(400):
        wiki.write(f"models/lab/{number}.md", f"---\nmodel_id: lab/{number}\n---\n")
    wiki.commit()
    run = saboteur.run(wiki, ["release"], fault, AMID_THE_CARDS)
    assert run.exit_code == (-signal.SIGKILL if fault == "SIGKILL" else 130), run.output
    assert "Traceback" not in run.output
    assert run.left_running == (fault == "SIGKILL")  # those end by themselves, or `run` would not
    assert not (wiki.root / "release").exists()
