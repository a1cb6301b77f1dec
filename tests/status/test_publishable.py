"""`status` agrees with `release` about the revision that would be published."""

import pytest


@pytest.fixture
def behind(upgraded):
    wiki = upgraded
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
    behind.sign("sums", reviewer=None)
    assert (listed(behind, "--due 9"), listed(behind, "--due 10")) == ([], ["sums"])
    page = behind.status()
    assert (page["expires"], page["first_expiry"]) == ("2027-08-25", "2027-03-08")
    assert page["published"] == {"expires": "2027-03-08", "stale": False, "commit": None}
    assert "1 will expire within 30 days" in behind.ok("status").stdout


def test_a_retracted_page_blocks_nothing_and_is_not_listed(behind):
    behind.calendar.advance(11)
    assert listed(behind, "--state stale") == ["sums"]
    behind.ok("retract sums --reason Wrong --no-commit")
    assert listed(behind, "--state stale") == []


def test_a_shallow_clone_tells_what_is_published(behind, tmp_path):
    clone = behind.clone(tmp_path / "shallow", "--depth=1")
    assert clone.status()["published"]["expires"] == "2027-03-08"
