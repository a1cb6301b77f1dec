"""`--branch` runs a command on a branch, which has no power over the machine or the rules."""

import os
import shlex

import pytest

from editor import api
from tests.support.team import away, checkout_of, hand_in


@pytest.fixture
def waiting(author, checker):
    hand_in(author, "add-quiz", "quiz")
    checker.ok("sync")


def push_to_branch(author, checker):
    author.commit()
    author.git("push", "origin", "add-quiz")
    checker.ok("sync")


@pytest.mark.long
def test_commands_read_and_write_the_branch_and_leave_a_dirty_checkout_alone(waiting, checker):
    checker.edit("sums", "1319", "7")
    checker.write("staged.txt", "Mine")
    checker.git("add", "staged.txt")
    before = checkout_of(checker)

    for command in (
        "",
        "show quiz",
        "check --since main",
        "diff main...HEAD",
        "log quiz",
        "search quiz",
        "claims quiz",
        "comment quiz Why? --on dataset.size",
        "review quiz --request-changes Recount",
        "edit quiz --set dataset.size=1320",
        "research quiz --as author",
        "new-page words --no-input --set name=Words --set category=math",
        "retract sums --reason Wrong",
    ):
        checker.ok(f"--branch origin/add-quiz {command}")

    assert checkout_of(checker) == before
    assert "size: 1320" in checker.git("show", "add-quiz:pages/quiz.md")
    assert away(checker) == [
        ("quiz", "add-quiz", "researched"),
        ("sums", "add-quiz", "retracted"),
        ("words", "add-quiz", "draft"),
    ]
    # The edit was committed under their name, so they cannot approve it.
    assert checker.run("review quiz --approve").exit_code == 1


def test_an_approval_on_a_branch_is_published_once_it_is_merged(waiting, checker):
    with api.Wiki.open(checker.root) as wiki:
        api.approve(wiki.on(api.branch_to_review(wiki, ["quiz"])), ["quiz"])
    assert list(checker.release()) == ["sums"]

    checker.git("merge", "--squash", "add-quiz")
    checker.commit()

    assert checker.release()["quiz"]["page"]["freshness"]["reviewed_by"] == "checker"
    checker.git("fsck", "--strict")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("--branch add-quis status", "Did you mean"),
        ("--branch add-quiz init", "works on the checkout"),
        ("--branch add-quiz review quiz --approve --no-commit", "needs a commit"),
        ("--branch=--all status", "there is no branch"),
    ],
)
def test_a_wrong_call_changes_nothing(waiting, checker, command, said):
    result = checker.run(command)

    assert (result.exit_code, said in result.stderr) == (2, True), result.stderr
    assert checker.git("branch", "--format=%(refname:short)") == "main"


def test_a_branch_in_another_worktree_is_read_and_not_written(waiting, checker, tmp_path):
    checker.git("worktree", "add", str(tmp_path / "other"), "add-quiz")
    tip = checker.git("rev-parse", "add-quiz")

    checker.ok("--branch add-quiz show quiz")
    result = checker.run("review quiz --approve")

    assert f"benchwiki -C {tmp_path / 'other'}" in result.stderr
    assert checker.git("rev-parse", "add-quiz") == tip


@pytest.mark.parametrize("name", ["-x", "a/b/$(touch${IFS}made);'ü#%2F", "sums"])
def test_odd_names_stay_names(team, author, checker, name):
    hand_in(author, name, "quiz")
    checker.ok("sync")
    (row,) = checker.ok("status --format json").json["elsewhere"]

    checker.ok([*shlex.split(row["next_step"])[1:], "--approve"])
    checker.ok("sync")

    assert row["branch"] == name
    assert "reviewed_by: checker" in team.remote.git("show", f"{team.tip(name)}:pages/quiz.md")
    assert not (checker.root / "made").exists()


def test_a_branch_named_like_the_remotes_main_is_passed_over(author, checker):
    hand_in(author, "add-quiz", "quiz")
    author.git("push", "origin", "add-quiz:refs/heads/origin/main", ":add-quiz")
    checker.ok("sync")

    assert away(checker) == []


def test_the_rules_are_those_of_the_main_branch(waiting, author, checker):
    checker.write("benchwiki.toml", 'format = 2\nreview_depth = "statements"\n')
    checker.write(".mailmap", "author <author@example.org> pen name <pen@example.org>\n")
    checker.commit()
    author.write("benchwiki.toml", 'format = 2\nthreads = "nowhere"\npages = "docs"\n')
    push_to_branch(author, checker)

    assert "statement" in checker.run("review quiz --approve").stderr
    own = checker.run("review quiz --approve --as 'pen name' --format json")
    assert own.json["error"]["code"] == "own-work"
    assert "rules-changed" in checker.run("--branch add-quiz check --since main").stdout
    assert "other rules" in checker.run("--branch add-quiz release --dry-run").stderr


def test_a_branch_cannot_lift_the_need_for_signatures(waiting, checker):
    checker.write("benchwiki.toml", 'format = 2\nsigners = "signers"\n')
    checker.write("signers", "")
    checker.commit()

    assert away(checker) == [("quiz", "add-quiz", "unbound")]
    assert checker.run("review quiz --approve").exit_code == 1


def test_a_retraction_on_main_bars_an_older_branch(author, checker):
    author.git("switch", "--create", "size")
    author.edit("sums", "1319", "1320")
    author.ok("amend sums --reason Recount")
    author.ok("sync")
    checker.ok("retract sums --reason Wrong")
    checker.ok("sync")

    assert away(checker) == [("sums", "size", "retracted")]


@pytest.mark.long
def test_no_hook_filter_or_driver_that_a_branch_names_is_run(waiting, author, checker, tmp_path):
    ran = tmp_path / "ran"
    checker.git("config", "core.hooksPath", ".hooks")
    for key in ("filter.x.clean", "filter.x.smudge", "merge.x.driver", "diff.x.textconv"):
        checker.git("config", key, f"touch {ran}; cat")
    for hook in ("pre-commit", "post-commit", "post-merge", "pre-push", "reference-transaction"):
        author.hook(hook, f"touch {ran}", ".hooks")
    author.write(".gitattributes", "* filter=x merge=x diff=x\n")
    push_to_branch(author, checker)

    checker.ok("--branch add-quiz diff main...HEAD")
    checker.ok("review quiz --approve")
    author.edit("quiz", "say little", "say much")
    author.commit()
    author.git("push", "origin", "add-quiz")
    checker.ok("sync")

    assert away(checker) == [("quiz", "add-quiz", "changed")]
    assert not ran.exists()


@pytest.mark.parametrize("link", ["threads", ".approved/quiz.jsonl", "pages/quiz.md"])
def test_a_link_on_a_branch_is_never_followed(waiting, author, checker, tmp_path, link):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "secret").write_text("---\nname: hidden words\n---\n")
    (author.root / link).unlink(missing_ok=True)
    os.symlink(outside if link == "threads" else outside / "secret", author.root / link)
    push_to_branch(author, checker)

    decision = "--request-changes No" if link == "threads" else "--approve"
    result = checker.run(f"--branch add-quiz review quiz {decision}")

    assert result.exit_code == 1
    assert "link" in result.stderr
    assert "hidden" not in checker.run("--branch add-quiz show quiz").stdout
    assert [each.name for each in outside.iterdir()] == ["secret"]
