"""`status` agrees with `release` about the revision that would be published."""

import pytest

from editor.store.git import Git


@pytest.fixture
def behind(wiki):
    wiki.approved("sums")
    wiki.calendar.advance(170)
    wiki.edit("sums", "1319", "1320")
    wiki.commit()
    return wiki


def listed(wiki, options):
    return [page["id"] for page in wiki.ok(f"status {options} --format json").json["pages"]]


def test_a_changed_page_whose_approval_expired_is_listed_as_stale(behind):
    assert listed(behind, "--state stale") == []
    behind.calendar.advance(11)
    assert "sums: expired after 2027-03-08" in behind.run("release --dry-run").stderr
    assert listed(behind, "--state stale") == ["sums"]
    shown = behind.ok("status").stdout
    assert "1 changed. A release would find 1 stale page." in shown
    assert "its last approved revision expired after 2027-03-08" in shown


def test_new_research_does_not_hide_that_the_published_revision_is_due(behind):
    approval = behind.git("rev-parse", "HEAD~")
    behind.sign("sums", reviewer=None)
    assert (listed(behind, "--due 9"), listed(behind, "--due 10")) == ([], ["sums"])
    page = behind.status()
    assert (page["expires"], page["first_expiry"]) == ("2027-08-25", "2027-03-08")
    assert page["published"] == {"expires": "2027-03-08", "stale": False, "commit": approval}
    assert "1 will expire within 30 days" in behind.ok("status").stdout


def test_a_retracted_page_blocks_nothing_and_is_not_listed(behind):
    behind.calendar.advance(11)
    assert listed(behind, "--state stale") == ["sums"]
    behind.ok("retract sums --reason Wrong --no-commit")
    assert listed(behind, "--state stale") == []


def test_research_is_the_next_step_where_amend_would_be_refused(behind):
    assert "benchwiki amend sums" in behind.ok("status").stdout
    text = behind.text("sums")
    behind.git("rm", "pages/sums.md")
    behind.commit()
    behind.write("pages/sums.md", text.replace("1320", "1321"))
    behind.commit()
    assert "cannot be amended" in behind.run("amend sums --reason Recount").stderr
    for shown in (behind.ok("status").stdout, behind.ok("").stdout):
        assert "benchwiki research sums" in shown and "benchwiki amend" not in shown


def test_history_is_read_once_for_each_commit(behind):
    first, second = (behind.ok("--verbose status --format json") for _ in range(2))
    assert first.stdout == second.stdout
    assert " log " in first.stderr and " log " not in second.stderr
    behind.commit()
    assert " log " in behind.ok("--verbose status").stderr


def test_a_page_is_searched_again_only_after_a_commit_that_touches_it(behind):
    def reads_revisions():
        return "cat-file" in behind.ok("--verbose status").stderr

    approval = behind.git("rev-parse", "HEAD~")
    assert reads_revisions()
    behind.write("notes.txt", "Not a page.")
    behind.commit()
    assert not reads_revisions()
    assert behind.status()["published"]["commit"] == approval
    behind.git("revert", "--no-edit", "--strategy-option=theirs", approval)
    assert reads_revisions()
    assert behind.status()["published"] is None


def test_only_new_commits_are_compared_with_their_parents(behind, monkeypatch):
    compared, attempt = [], Git.attempt

    def watched(git, *args, stdin=b""):
        if "diff-tree" in args:
            compared.extend(line.split()[0] for line in stdin.decode().splitlines())
        return attempt(git, *args, stdin=stdin)

    behind.status()
    behind.edit("sums", "1320", "1321")
    behind.commit()
    monkeypatch.setattr(Git, "attempt", watched)
    behind.status()
    assert compared == [behind.head]


def test_remembered_commits_give_the_same_answers_as_history_changes(behind, tmp_path):
    def published(step):
        fresh = behind.clone(tmp_path / step).status()["published"]
        assert behind.status()["published"] == fresh
        return fresh and fresh["commit"]

    approval = behind.git("rev-parse", "HEAD~")
    assert published("start") == approval
    behind.git("revert", "--no-edit", "--strategy-option=theirs", approval)
    assert published("reverted") is None
    behind.git("reset", "--hard", "HEAD~")
    assert published("reset") == approval
    behind.git("rm", "pages/sums.md")
    behind.commit()
    behind.git("revert", "--no-edit", "HEAD")
    assert published("restored") == approval


def test_a_shallow_clone_says_what_it_cannot_tell_until_it_is_deepened(behind, tmp_path):
    clone = behind.clone(tmp_path / "shallow", "--depth=1")
    assert "cannot show the last approval of 1 page" in clone.ok("status").stdout
    clone.git("fetch", "--quiet", "--unshallow")
    assert clone.status()["published"]["expires"] == "2027-03-08"
