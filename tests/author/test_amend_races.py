"""Amendments that meet a withdrawal, or each other, on merged branches."""

import pytest

from tests.author.test_amend import amend, approve


@pytest.fixture
def page(wiki):
    wiki.approved("other", "sums")
    wiki.ok("init")
    wiki.commit()
    wiki.calendar.advance(1)
    return wiki


def reword(wiki, name="amender"):
    amend(wiki, "About lineage,", "As to lineage,", name)


def left_out(wiki):
    assert list(wiki.release()) == ["other"]
    return str(wiki.manifest["left_out"])


@pytest.mark.parametrize("approved_after_merge", [False, True])
@pytest.mark.parametrize("base", ["research", "amendment"])
def test_an_amendment_falls_with_the_approval_that_it_rests_on(page, base, approved_after_merge):
    if base == "research":
        page.edit("sums", "1319", "9999")
        page.commit()
        page.sign("sums")
    else:
        amend(page, "1319", "9999")
        approve(page)
    page.git("branch", "topic")
    page.git("revert", "--no-edit", "HEAD")
    page.git("switch", "--quiet", "topic")
    reword(page)
    if not approved_after_merge:
        approve(page)
    page.git("merge", "--strategy=ours", "--no-edit", "main")
    if approved_after_merge:
        approve(page)
    assert "rest on an approval that was withdrawn" in left_out(page)
    page.calendar.advance(1)
    page.sign("sums")
    assert "sums" in page.release()


def test_an_approval_that_was_given_again_carries_amendments(page):
    amend(page)
    approve(page)
    page.git("revert", "--no-edit", "HEAD")
    approve(page)
    reword(page)
    approve(page)
    assert len(page.release()["sums"]["amendments"]) == 2


def test_an_amendment_sent_back_beside_its_approval_is_left_out(page):
    amend(page, "1319", "9999")
    page.git("switch", "--quiet", "--create", "topic")
    page.ok("review sums --request-changes Wrong --as critic")
    page.git("switch", "--quiet", "main")
    approve(page)
    page.git("merge", "--no-edit", "topic")
    assert page.state() == "changes-requested"
    assert "sent back an amendment" in left_out(page)


def test_rival_amendments_conflict_and_the_dropped_amender_cannot_approve(page):
    page.git("switch", "--quiet", "--create", "topic")
    reword(page, "dropped")
    page.git("switch", "--quiet", "main")
    amend(page, name="kept")
    ours = page.text("sums")
    assert "CONFLICT" in page.git("merge", "topic", check=False)
    page.write("pages/sums.md", ours.replace("About lineage,", "As to lineage,"))
    page.commit()
    page.ok("amend sums --reason Merge --as kept")
    assert "was dropped" in page.run("review sums --approve --as dropped").stderr
    approve(page)
    amend(page, "1319", "1320", "kept")
    approve(page, "dropped")
