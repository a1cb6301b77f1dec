"""Work that waits on branches is seen from the checkout."""

import pytest

from tests.support.team import away, hand_in


def test_a_fetched_branch_shows_in_status_the_queue_and_the_next_steps(author, checker):
    hand_in(author, "add-quiz", "quiz", "riddles")
    checker.ok("sync")

    step = "benchwiki --branch add-quiz review quiz"
    first = {"id": "quiz", "branch": "add-quiz", "state": "researched", "next_step": step}
    assert checker.ok("status --format json").json["elsewhere"][0] == first
    assert [row[0] for row in away(checker, "review --queue")] == ["quiz", "riddles"]
    assert step in checker.ok("status").stdout
    assert "quiz (on add-quiz), riddles (on add-quiz)" in checker.ok("").stdout
    assert away(checker, "status quiz") == [("quiz", "add-quiz", "researched")]
    assert away(checker, "status sums") == away(checker, "status --state approved") == []
    # The researcher sees the branch, and is not asked to review it.
    assert away(checker, "review --queue --as author") == []
    assert away(author) == []
    author.git("switch", "main")
    assert len(away(author)) == 2


def test_review_finds_the_branch_and_other_commands_name_it(author, checker):
    hand_in(author, "add-quiz", "quiz")
    checker.ok("sync")

    assert "benchwiki --branch add-quiz" in checker.run("threads quiz").stderr
    result = checker.ok("review quiz --approve")

    assert "On the branch add-quiz" in result.stderr
    assert "benchwiki sync, and then have add-quiz merged" in result.stdout
    assert away(checker) == [("quiz", "add-quiz", "approved")]
    assert "ready to merge: add-quiz" in checker.ok("").stdout


@pytest.mark.long
def test_review_does_not_choose_between_branches(author, checker):
    hand_in(author, "one", "quiz")
    hand_in(author, "two", "quiz", "riddles")
    hand_in(author, "three", "words")
    checker.ok("sync")

    assert "quiz is on several branches: one, two" in checker.run("review quiz --approve").stderr
    apart = checker.run("review riddles words --approve")
    assert "benchwiki --branch three review words" in apart.stderr
    assert checker.git("branch", "--format=%(refname:short)") == "main"


def test_a_page_that_waits_here_is_reviewed_here(author, checker):
    hand_in(author, "add-quiz", "quiz")
    checker.ok("sync")
    checker.draft("quiz", front="aliases: [Q]\n")
    checker.ok("research quiz --as another")

    checker.ok("review quiz --approve")

    assert checker.state("quiz") == "approved"
    assert away(checker) == [("quiz", "add-quiz", "researched")]


@pytest.mark.long
@pytest.mark.parametrize("how", ["merge", "squash", "cherry-pick"])
def test_merged_work_is_not_listed_even_after_main_has_changed_it(author, checker, how):
    hand_in(author, "add-quiz", "quiz")
    checker.ok("sync")
    checker.approved("words")
    checker.git(*{"squash": ["merge", "--squash"]}.get(how, [how]), "origin/add-quiz")
    checker.commit("Take the branch")
    assert away(checker) == []

    checker.edit("quiz", "1319", "1320")
    checker.sign("quiz")
    assert away(checker) == []

    author.draft("riddles")
    author.ok("research riddles")
    author.ok("sync")
    checker.ok("sync")
    assert away(checker) == [("riddles", "add-quiz", "researched")]


def test_a_squash_that_met_another_edit_of_the_page_counts_as_merged(author, checker):
    author.git("switch", "--create", "size")
    author.edit("sums", "1319", "1320")
    author.commit()
    author.ok("sync")
    checker.edit("sums", "say little", "say much")
    checker.commit()
    checker.ok("sync")
    assert away(checker) == [("sums", "size", "changed")]

    checker.git("merge", "--squash", "origin/size")
    checker.commit()

    assert away(checker) == []


def test_a_commit_on_main_has_a_branch_read_again_only_if_it_bears_on_it(
    author, checker, monkeypatch
):
    hand_in(author, "add-quiz", "quiz")
    checker.ok("sync")
    checker.approved("words")
    assert away(checker, "review --queue") == [("quiz", "add-quiz", "researched")]

    checker.edit("words", "1319", "1320")
    checker.commit()
    with monkeypatch.context() as patch:
        patch.delattr("editor.team.jobs.elsewhere._read")
        assert away(checker, "review --queue") == [("quiz", "add-quiz", "researched")]

    checker.write(".mailmap", "checker <desk@example.org> author <desk@example.org>\n")
    checker.commit()
    assert away(checker, "review --queue") == []


def test_new_page_and_amend_tell_of_work_that_a_branch_has(author, checker):
    hand_in(author, "add-quiz", "quiz")
    author.edit("sums", "1319", "1320")
    author.ok("amend sums --reason Recount")
    author.ok("sync")
    checker.ok("sync")

    started = checker.ok("new-page quiz --no-input --set name=Quiz --set category=math")
    checker.edit("sums", "MIT", "CC0")
    amended = checker.ok("amend sums --reason Relicensed")

    assert "add-quiz already has work on quiz" in started.stdout + started.stderr
    assert "add-quiz already has work on sums (amended, signed by author)" in amended.stdout


def test_a_branch_that_is_no_wiki_or_is_broken_does_not_stop_status(author, checker):
    author.git("switch", "--orphan", "website")
    author.write("index.html", "Hello")
    author.commit()
    author.ok("sync")
    hand_in(author, "broken", "quiz")
    author.write("pages/quiz.md", "---\nid: [\n")
    author.write("benchwiki.toml", "not toml")
    author.commit()
    author.git("push", "origin", "broken")

    checker.ok("sync")

    assert away(checker) == [("quiz", "broken", "invalid")]


def test_a_stacked_branch_does_not_list_what_its_parent_has_had_approved(author, checker):
    hand_in(author, "first", "quiz")
    author.git("switch", "--create", "second")
    author.researched("riddles")
    author.ok("sync")
    checker.ok("sync")
    checker.ok("--branch first review quiz --approve")
    checker.git("merge", "--squash", "first")
    checker.commit()

    assert away(checker) == [("riddles", "second", "researched")]
