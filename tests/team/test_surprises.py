"""Work on branches pushes, approves and recommends no more than a person would expect."""

import shlex

import pytest

from tests.support.team import away, hand_in


def test_a_sign_off_that_a_branch_only_started_from_or_that_is_merged_shares_nothing(
    team, author, checker
):
    hand_in(author, "add-quiz", "quiz")
    checker.ok("sync")
    checker.git("switch", "--create", "squashed")
    checker.researched("maps")
    checker.git("switch", "main")
    checker.git("merge", "--squash", "squashed")
    checker.commit()
    checker.git("switch", "--create", "signed")
    checker.researched("words")
    for name, start in (("notes", "origin/add-quiz"), ("on-signed", "signed")):
        checker.git("switch", "--no-track", "--create", name, start)
        checker.write("notes.txt", "Private")
        checker.commit()
    checker.git("switch", "main")

    result = checker.ok("sync --format json").json

    assert [each["branch"] for each in result["went"]] == ["main", "signed"]
    assert result["notes"] == []


def test_a_reviewer_is_told_that_a_branch_has_other_words_than_the_checkout(author, checker):
    author.git("switch", "--create", "size")
    author.edit("sums", "1319", "1320")
    author.ok("amend sums --reason Recount")
    author.ok("sync")
    checker.ok("sync")

    assert "benchwiki --branch size show sums" in checker.ok("show sums").stderr
    assert checker.run(f"review sums --approve --expect {checker.status()['digest']}").exit_code
    assert away(checker) == [("sums", "size", "amended")]

    checker.ok(f"review sums --approve --expect {author.status()['digest']}")
    assert away(checker) == [("sums", "size", "approved")]


@pytest.mark.parametrize("path", [".mailmap", "benchwiki.toml", "pages/sums.md"])
def test_a_branch_that_changes_rules_or_deletes_a_page_is_not_called_ready(author, checker, path):
    hand_in(author, "add-quiz", "quiz")
    author.git("rm", path) if (author.root / path).exists() else author.write(path, "a <a@b>\n")
    author.commit()
    author.ok("sync")
    checker.ok("sync")
    checker.ok("review quiz --approve")

    assert "ready to merge" not in checker.ok("").stdout
    (row,) = checker.ok("status --format json").json["elsewhere"]
    assert row["next_step"] == "benchwiki --branch add-quiz check --since main"


def test_a_submodule_or_an_odd_name_among_a_branchs_pages_does_no_harm(author, checker):
    author.git("switch", "--create", "odd")
    author.write("pages/a;b c.md", "Words")
    author.commit()
    author.git("update-index", "--cacheinfo", f"160000,{'1' * 40},pages/sums.md")
    author.git("commit", "--message", "Odd")
    author.git("push", "origin", "odd")
    checker.edit("sums", "1319", "1320")
    checker.commit()

    rows = checker.ok("sync --format json").json["elsewhere"]

    assert [shlex.split(row["next_step"])[4:] for row in rows] == [["a;b c"], ["sums"]]


def test_the_main_branch_and_its_remote_may_have_any_name(team, tmp_path):
    team.remote.git("branch", "--move", "main", "trunk")
    author, checker = team.member("author", "--origin", "team"), team.member("checker")
    author.git("remote", "add", "origin", str(tmp_path / "personal.git"))
    checker.git("remote", "set-head", "origin", "--delete")  # as after `git remote add`
    author.git("switch", "--create", "main")
    author.researched("quiz")

    assert author.ok("sync --format json").json["remote"] == "team"
    checker.ok("sync")

    assert away(checker) == [("quiz", "main", "researched")]


def test_broken_settings_do_not_keep_out_their_repair(author, checker):
    author.write("benchwiki.toml", "format = [")
    author.commit()
    author.git("push")
    checker.git("pull")
    author.git("revert", "HEAD")
    author.git("push")

    checker.ok("sync")

    assert checker.head == author.head


def test_an_edit_on_a_branch_names_its_commit(author, checker):
    hand_in(author, "add-quiz", "quiz")
    checker.ok("sync")

    said = checker.ok("--branch add-quiz edit quiz --set dataset.size=7").stdout

    assert f"Edited 1 page (commit {checker.git('rev-parse', 'add-quiz')[:10]})" in said


def test_it_says_that_commits_on_no_branch_did_not_go(author):
    author.git("switch", "--detach")
    assert "did not go" not in author.ok("sync").stdout
    author.researched("quiz")

    assert "did not go. To share them: benchwiki sync --new-branch" in author.ok("sync").stdout
