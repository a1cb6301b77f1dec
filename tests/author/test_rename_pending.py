"""A rename voids nobody's pending work, and takes no approved page out of a release."""

import pytest


def linking(wiki, page_id="sums"):
    wiki.draft(page_id, front="lineage:\n  predecessor: old\n")
    wiki.edit(page_id, "say little.", "say little. See [Old](old.md).")


@pytest.mark.parametrize("move", ["old newer", "old --into newer"])
def test_a_page_that_waits_for_review_is_left_alone(upgraded, move):
    upgraded.approved("old", *["newer"] * ("--into" in move))
    linking(upgraded)
    upgraded.sign("sums", reviewer=None)
    before = upgraded.text("sums")
    said = upgraded.ok(f"rename {move}").stdout
    assert "Left alone, to keep their place in review: sums" in said
    assert (upgraded.text("sums"), upgraded.state()) == (before, "researched")
    upgraded.ok("check --since HEAD~1")
    upgraded.ok("review sums newer --approve --as reviewer")
    assert set(upgraded.release()) == {"sums", "newer"}
    assert '"old": "newer"' in (upgraded.out / "redirects.json").read_text()


def test_a_page_with_someone_elses_amendment_is_left_alone(upgraded):
    upgraded.approved("old")
    linking(upgraded)
    upgraded.sign("sums")
    upgraded.edit("sums", "size: 1319", "size: 1320")
    upgraded.ok("amend sums --reason Size --as amender")
    assert upgraded.ok("rename old newer --format json").json["left_alone"] == ["sums"]
    upgraded.ok("review sums --approve")


@pytest.mark.parametrize("move", ["sums newer", "old --into sums"])
def test_only_its_researcher_may_void_pending_research(upgraded, move):
    upgraded.approved("old")
    upgraded.researched("sums")
    before = upgraded.files()
    result = upgraded.run(f"rename {move}")
    assert (result.exit_code, upgraded.files()) == (1, before)
    assert "would void the research of researcher" in result.stderr
    upgraded.ok(f"rename {move} --as researcher")


def test_a_duplicate_stays_published_if_its_heir_has_lost_its_approval(upgraded):
    upgraded.approved("twin")
    upgraded.approved("sums")
    upgraded.git("revert", "--no-edit", "HEAD")
    upgraded.ok("rename twin --into sums --as researcher")
    assert set(upgraded.release()) == {"twin"}
