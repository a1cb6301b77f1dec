"""`sync` between real clones of a bare remote."""

import os
import shutil
import signal
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.support.team import away, checkout_of, hand_in
from tests.support.wiki import Wiki


def problem_of(wiki, command="sync"):
    result = wiki.run(f"{command} --format json")
    assert result.exit_code == 1, result.stdout + result.stderr
    (problem,) = result.json["problems"]
    return f"{problem['message']}\n{problem['fix']}"


def test_it_says_what_came_and_went(team, author, checker):
    quiz = {"branch": "add-quiz", "commits": 1, "pages": ["quiz"]}
    assert hand_in(author, "add-quiz", "quiz")["went"] == [quiz]
    assert checker.ok("sync --format json").json["came"] == [quiz]
    checker.ok("review quiz --request-changes Recount")
    assert "Went to origin\n  add-quiz  1 commit: quiz" in checker.ok("sync").stdout

    assert "Came from origin\n  add-quiz  1 commit: quiz" in author.ok("sync").stdout

    assert author.state("quiz") == "changes-requested"
    assert author.ok("sync").stdout == "Nothing came from origin, and nothing went.\n"


def test_only_signed_or_current_branches_leave_the_clone(team, author):
    for name, signs in (("signed", True), ("scratch", False)):
        author.git("switch", "--create", name, "origin/main")  # which makes it follow main
        author.draft(name)
        author.ok(["research", name]) if signs else author.commit()
    author.git("switch", "main")
    author.git("tag", "--message", "Mine", "private")
    author.git("config", "push.followTags", "true")
    author.git("config", "fetch.pruneTags", "true")

    assert "scratch has unsigned work on scratch" in author.ok("sync").stdout

    assert team.remote.git("for-each-ref", "--format=%(refname:short)").split() == [
        "main",
        "signed",
    ]
    assert team.tip("main") == author.head
    assert author.git("tag") == "private"
    author.ok("--branch scratch sync")
    assert team.tip("scratch")


@pytest.mark.long
@pytest.mark.parametrize(
    ("decision", "state"),
    [
        ("riddles --approve", "approved"),
        ("quiz --approve", "approved"),
        ("quiz --request-changes Recount", "changes-requested"),
    ],
)
def test_two_reviewers_on_one_branch(team, author, checker, decision, state):
    hand_in(author, "add-quiz", "quiz", "riddles")
    second = team.member("second")
    checker.ok("sync")
    checker.ok("review quiz --approve")
    second.ok(f"review {decision}")
    given = [each.git("rev-parse", "add-quiz") for each in (checker, second)]

    for each in (checker, second, author):
        each.ok("sync")

    assert author.state(decision.split()[0]) == state
    assert set(given) <= set(author.git("rev-list", "HEAD").split())
    assert author.git("status", "--porcelain") == second.git("status", "--porcelain") == ""


def test_a_conflict_leaves_both_sides_as_they_were(team, author, checker):
    for each, size in ((author, "1"), (checker, "2")):
        each.edit("sums", "1319", size)
        each.commit()
    author.ok("sync")
    before = checker.head, checker.files()

    assert "they disagree on pages/sums.md" in problem_of(checker)

    assert (checker.head, checker.files()) == before
    assert team.tip("main") == author.head
    assert not (checker.root / ".git/MERGE_HEAD").exists()


def test_a_push_that_loses_a_race_is_made_again(team, author, checker):
    author.researched("quiz")
    checker.researched("riddles")
    push = f"env -u GIT_DIR git -C {author.root} push --quiet origin main"
    checker.hook("pre-push", push)

    checker.ok("sync")

    assert team.tip("main") == checker.head
    assert checker.state("quiz") == checker.state("riddles") == "researched"


def test_a_protected_main_branch_keeps_the_commits_for_a_new_branch(team, author):
    script = "if grep -q refs/heads/main; then echo Use a pull request; exit 1; fi"
    team.remote.hook("pre-receive", script, "hooks")
    author.researched("quiz")
    signed, main = author.head, team.tip("main")

    said = problem_of(author)
    assert "Use a pull request" in said
    assert "benchwiki sync --new-branch NAME" in said
    author.ok("sync --new-branch add-quiz")

    assert (team.tip("add-quiz"), author.head) == (signed, signed)
    assert team.tip("main") == author.git("rev-parse", "main") == main


@pytest.mark.long
def test_uncommitted_edits_stay_and_do_not_stop_a_push(team, author, checker):
    author.edit("sums", "1319", "1320")
    author.commit()
    author.ok("sync")
    checker.git("config", "merge.autoStash", "true")
    checker.researched("quiz")
    checker.edit("sums", "MIT", "CC0")
    before = checker.files()

    assert "uncommitted edits to pages/sums.md" in problem_of(checker)
    assert checker.files() == before
    assert team.remote.git("show", "main:pages/quiz.md")

    checker.commit()
    checker.draft("words")
    assert "edits to words are not committed" in checker.ok("sync").stdout
    assert "size: 1320\n  license: CC0" in checker.text("sums")


def test_a_force_pushed_branch_is_followed_unless_that_drops_ones_own_commit(team, author, checker):
    hand_in(author, "add-quiz", "quiz")
    checker.ok("sync")
    checker.git("branch", "add-quiz", "origin/add-quiz")

    def rewrite(message):
        author.git("commit", "--amend", "--message", message)
        assert "you have rewritten commits" in problem_of(author)
        author.git("push", "--force", "origin", "add-quiz")

    rewrite("Once")
    assert "was rewritten on origin" in checker.ok("sync").stdout
    assert checker.git("rev-parse", "add-quiz") == author.head

    checker.ok("review quiz --approve")
    approval = checker.git("rev-parse", "add-quiz")
    rewrite("Twice")
    for _ in range(2):
        assert "was force-pushed" in problem_of(checker)
    assert (checker.git("rev-parse", "add-quiz"), team.tip("add-quiz")) == (approval, author.head)


def test_commits_that_were_taken_off_the_remote_are_not_pushed_back(team, author):
    hand_in(author, "add-quiz", "quiz")
    team.remote.git("update-ref", "refs/heads/add-quiz", "main")

    assert "was force-pushed" in problem_of(author)
    assert team.tip("add-quiz") == team.tip("main")


@pytest.mark.long
def test_a_deleted_branch_is_not_brought_back_and_nothing_of_it_is_lost(team, author, checker):
    hand_in(author, "add-quiz", "quiz")
    checker.ok("sync")
    checker.git("merge", "--squash", "origin/add-quiz")
    checker.commit()
    checker.ok("review quiz --approve")
    checker.ok("sync")
    hand_in(author, "add-riddles", "riddles")
    checker.ok("sync")
    checker.ok("review riddles --approve")
    team.remote.git("branch", "-D", "add-quiz", "add-riddles")
    author.git("switch", "add-quiz")
    author.git("branch", "-D", "add-riddles")

    assert "add-quiz is merged, and was deleted on origin" in author.ok("sync").stdout
    assert "add-riddles was deleted on origin, and has work" in problem_of(checker)
    assert not team.tip("add-quiz") + team.tip("add-riddles")

    checker.ok("--branch add-riddles sync")
    author.ok("sync")
    assert away(author) == [("riddles", "add-riddles", "approved")]


def test_two_branches_that_only_share_a_name_are_not_merged(team, author, checker):
    hand_in(author, "fix", "quiz")
    checker.git("switch", "--create", "fix")
    checker.researched("riddles")

    assert "origin/fix is other work" in problem_of(checker)
    assert team.tip("fix") == author.head


def test_a_branch_in_another_worktree_is_left_to_that(team, author, checker, tmp_path):
    hand_in(author, "add-quiz", "quiz")
    checker.ok("sync")
    other = Wiki(tmp_path / "other", checker.calendar)
    checker.git("worktree", "add", str(other.root), "add-quiz")
    author.researched("riddles")
    author.ok("sync")
    tip = other.head

    assert f"add-quiz is in use in {other.root}" in checker.ok("sync").stdout
    assert (other.head, other.git("status", "--porcelain")) == (tip, "")
    other.ok("sync")
    assert other.head == author.head


def test_the_first_sync_fills_an_empty_remote(upgraded, tmp_path):
    assert "git remote add origin URL" in upgraded.run("sync").stderr
    upgraded.git("init", "--quiet", "--bare", str(tmp_path / "empty.git"))
    upgraded.git("remote", "add", "team", str(tmp_path / "empty.git"))

    assert upgraded.ok("sync --format json").json["went"][0]["branch"] == "main"
    assert upgraded.git("rev-parse", "team/main") == upgraded.head


class _WantsPassword(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(401)
        self.send_header("WWW-Authenticate", 'Basic realm="wiki"')
        self.end_headers()

    def log_message(self, *details):
        pass


def test_a_remote_that_wants_a_password_or_is_down_gets_a_message(author):
    author.researched("quiz")
    with HTTPServer(("127.0.0.1", 0), _WantsPassword) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        author.git("remote", "set-url", "origin", f"http://127.0.0.1:{server.server_port}/wiki")
        before = checkout_of(author)
        asked = author.run("sync")
        server.shutdown()
    down = author.run("sync")

    for result in (asked, down):
        assert result.exit_code == 2
        assert "origin cannot be fetched" in result.stderr
        assert "your commits are safe" in result.stderr
    assert "terminal prompts disabled" in asked.stderr
    assert checkout_of(author) == before


_KILLING_GIT = """#!/bin/sh
[ -n "$KILL_AT" ] || exec {git} "$@"
echo >> {count}
at=$KILL_AT
unset KILL_AT
[ "$(wc -l < {count})" = "$at" ] || exec {git} "$@"
{git} "$@"
kill -KILL $PPID
"""


@pytest.mark.long
@pytest.mark.parametrize("command", ["sync", "review riddles --approve"])
def test_a_kill_after_any_git_command_loses_nothing(team, author, checker, tmp_path, command):
    hand_in(author, "add-quiz", "quiz", "riddles")
    checker.ok("sync")
    checker.ok("review quiz --approve")
    checker.researched("words")
    checker.edit("sums", "1319", "7")
    for branch, page_id in (("add-quiz", "maps"), ("main", "codes")):
        author.git("switch", branch)
        author.researched(page_id)
    author.ok("sync")
    shim, count = tmp_path / "bin/git", tmp_path / "count"
    shim.parent.mkdir()
    shim.write_text(_KILLING_GIT.format(git=shutil.which("git"), count=count))
    shim.chmod(0o755)
    folders = {each.root: each.root.with_suffix(".start") for each in (checker, team.remote)}
    for folder, start in folders.items():
        shutil.copytree(folder, start)

    for step in range(1, 200):
        for folder, start in folders.items():
            shutil.rmtree(folder)
            shutil.copytree(start, folder)
        count.write_text("")
        env = os.environ | {"PATH": f"{shim.parent}:{os.environ['PATH']}", "KILL_AT": str(step)}
        with checker.spawn(command, env=env) as process:
            process.communicate()

        assert checker.git("status", "--porcelain") == " M pages/sums.md"
        checker.ok(command)
        checker.ok("sync")
        assert team.tip("main") == checker.head
        assert {"codes.md", "words.md"} <= set(os.listdir(checker.root / "pages"))
        riddles = "researched" if command == "sync" else "approved"
        assert [row[2] for row in away(checker)] == ["researched", "approved", riddles]
        if process.returncode != -signal.SIGKILL and len(count.read_text()) < step:
            break
    assert 10 < step < 199
