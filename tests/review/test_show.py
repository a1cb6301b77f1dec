import pytest

from editor.errors import Code, UsageError
from editor.review.jobs.decisions import approve
from editor.review.jobs.show import show
from editor.wiki.wiki import Wiki


def shown(wiki, name="reviewer", page="sums"):
    with Wiki.open(wiki.root) as opened:
        return show(opened, page, name)


def test_a_draft_is_shown_with_why_it_cannot_be_reviewed(wiki):
    wiki.draft()
    page = shown(wiki)
    assert (page.assessment.state, page.refusal.code) == ("draft", Code.NOT_READY)
    assert page.text == wiki.text("sums")
    assert page.digest == wiki.status()["digest"]
    assert page.review_digest is page.approved is page.since_approval is None


def test_only_another_person_may_review_and_the_digest_is_the_one_to_expect(wiki):
    wiki.researched("sums")
    assert shown(wiki, "researcher").refusal.code is Code.OWN_WORK
    with Wiki.open(wiki.root) as opened:
        approve(opened, ["sums"], name="reviewer", expect=[shown(wiki).review_digest])
    assert wiki.state() == "approved"


def test_an_edited_page_comes_with_the_revision_that_was_approved(wiki):
    wiki.approved("sums")
    before = wiki.text("sums")
    wiki.edit("sums", "## Lineage\n", "## Lineage\n\nNew words.\n")
    page = shown(wiki)
    assert page.approved.document.text == before
    assert [change.path for change in page.since_approval.changes] == ["body[Lineage]"]


def test_a_page_that_was_sent_back_comes_with_that_revision_and_the_note(wiki):
    wiki.researched("sums")
    wiki.ok("review sums --as reviewer --request-changes 'Say more.'")
    before = wiki.text("sums")
    wiki.edit("sums", "## Lineage\n", "## Lineage\n\nNew words.\n")
    page = shown(wiki)
    assert page.last_round.page.document.text == before
    assert len(page.last_round.since.changes) == len(page.threads) == 1


@pytest.mark.parametrize(("damage", "is_read"), [("x: [\n", False), ("no_such_field: 1\n", True)])
def test_a_damaged_page_is_shown_and_compared_by_lines(wiki, damage, is_read):
    wiki.approved("sums")
    wiki.edit("sums", "id: sums\n", f"id: sums\n{damage}")
    page = shown(wiki)
    assert (page.assessment.state, page.digest, page.may_review) == ("invalid", None, False)
    assert damage in page.text
    assert bool(page.page) is is_read
    assert page.since_approval.unparsed


def test_it_takes_no_name_to_read_but_a_given_name_has_to_be_one(wiki):
    wiki.researched("sums")
    wiki.git("config", "user.name", "")
    assert not shown(wiki, None).may_review
    with pytest.raises(UsageError):
        shown(wiki, " ")


def test_it_finds_what_check_finds_unless_it_has_to_be_quick(wiki):
    wiki.draft("other", front="aliases: [Both]\n")
    wiki.ok("new-page sums --set name=Sums --set category=math --set aliases=Both")
    checked = wiki.ok("check sums --format json").json["findings"]
    assert wiki.ok("show sums --format json").json["findings"] == checked
    with Wiki.open(wiki.root) as opened:
        quickly = show(opened, "sums", quick=True).assessment.findings
    left_out = {each["rule"] for each in checked} - {each.rule for each in quickly}
    assert left_out == {"shared-name"}
