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
    assert "a reviewer sent back" in left_out(page)


def test_rival_amendments_merge_and_the_dropped_amender_cannot_approve(page):
    page.git("switch", "--quiet", "--create", "topic")
    reword(page, "dropped")
    page.git("switch", "--quiet", "main")
    amend(page, name="kept")
    page.git("merge", "topic")
    assert page.state() == "changed" and "As to lineage," in page.text("sums")
    page.ok("amend sums --reason Merge --as kept")
    assert "wrote some of" in page.run("review sums --approve --as dropped").stderr
    approve(page)
    amend(page, "1319", "1320", "kept")
    approve(page, "dropped")
