"""Before an upgrade, `status` finds the published revision in the history."""

import pytest


@pytest.fixture
def behind(wiki):
    wiki.approved("sums")
    wiki.calendar.advance(170)
    wiki.edit("sums", "1319", "1320")
    wiki.commit()
    return wiki


def listed(wiki, options):
    return [page["id"] for page in wiki.ok(f"status {options} --format json").json["pages"]]


def test_new_research_does_not_hide_that_the_published_revision_is_due(behind):
    approval = behind.git("rev-parse", "HEAD~")
    behind.sign("sums", reviewer=None)
    assert (listed(behind, "--due 9"), listed(behind, "--due 10")) == ([], ["sums"])
    page = behind.status()
    assert (page["expires"], page["first_expiry"]) == ("2027-08-25", "2027-03-08")
    assert page["published"] == {"expires": "2027-03-08", "stale": False, "commit": approval}
    assert "1 will expire within 30 days" in behind.ok("status").stdout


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


def test_the_published_commit_follows_the_history(behind, tmp_path):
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
