from datetime import date

import pytest

from editor.rules.context import Context
from editor.rules.copies import Withdrawal
from editor.rules.publication import why_unpublished
from editor.rules.settings import Settings
from tests.rules.samples import REVIEW, judged, page, signed

RESEARCHED = signed(page())
APPROVED = signed(page(), review=REVIEW)
FOUND, NEVER, LOST = (True, None), (False, None), (False, Withdrawal.LOST)


def reason(text, review, on="2026-09-09", stale="publish", **settings):
    context = Context(date.fromisoformat(on), Settings(**settings))
    return why_unpublished(judged(text, on, settings=settings), *review, context, stale)


@pytest.mark.parametrize(
    ("text", "review", "expected"),
    [
        (APPROVED, FOUND, None),
        (page(), NEVER, "it is a draft"),
        (RESEARCHED, NEVER, "it waits for its first review"),
        (RESEARCHED, LOST, "the revision that its newest review covers is not in its history"),
    ],
    ids=["approved", "draft", "researched", "lost"],
)
def test_only_a_reviewed_revision_is_published(text, review, expected):
    assert reason(text, review) == expected


def test_a_wiki_may_publish_research_but_not_in_place_of_a_lost_review():
    assert reason(RESEARCHED, NEVER, publish="researched") is None
    assert reason(RESEARCHED, LOST, publish="researched")


def test_a_stale_page_is_left_out_only_when_it_is_to_be_withheld():
    assert reason(APPROVED, FOUND, "2027-03-01") is None
    assert reason(APPROVED, FOUND, "2027-02-28", "withhold") is None
    withheld = reason(APPROVED, FOUND, "2027-03-01", "withhold")
    assert withheld == "its sign-offs expired after 2027-02-28"
