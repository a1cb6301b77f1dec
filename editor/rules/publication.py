"""Decides whether a revision may be published, and words the reason if it may not."""

from enum import Enum, auto

from editor.findings import errors_in
from editor.rules.context import Context
from editor.rules.settings import StalePolicy
from editor.rules.state import Assessment, State
from editor.rules.summary import Summary

_NOT_YET = {
    State.DRAFT: "it is a draft",
    State.RESEARCHED: "it waits for its first review",
    State.UNBOUND: "its sign-offs were typed by hand or lack a valid signature",
    State.INVALID: "it has errors, and was never approved",
}


class LastReview(Enum):
    """What the search for a page's last reviewed revision came to."""

    FOUND = auto()
    NEVER = auto()
    LOST = auto()
    DELETED = auto()
    REVERTED = auto()
    SENT_BACK = auto()
    DISPUTED = auto()
    AMENDMENT_SENT_BACK = auto()
    BASE_WITHDRAWN = auto()


NONE_STANDS = {
    LastReview.LOST: "the revision that its newest review covers is not in its history",
    LastReview.DELETED: "it was deleted since its last approval, and came back changed",
    LastReview.REVERTED: "its last approval was reverted",
    LastReview.SENT_BACK: "a reviewer sent back the research that its last approval covers",
    LastReview.DISPUTED: "it was approved differently on two branches, and not since their merge",
    LastReview.AMENDMENT_SENT_BACK: "a reviewer sent back an amendment that its approval covers",
    LastReview.BASE_WITHDRAWN: "its amendments rest on an approval that was withdrawn",
}


def is_as_reviewed(page: Summary) -> bool:
    """Tell whether the page's words are the ones that its reviews cover, with nothing pending."""
    signoffs = page.signoffs
    is_bound = signoffs.research.digest and signoffs.review.digest
    return bool(page.digest and is_bound and not page.mismatched and not signoffs.pending)


def is_its_own_approval(page: Summary) -> bool:
    """Tell whether the page is its own last approved revision, whatever its history holds.

    Only history tells whether a request for changes was made of a renewal, or of the research,
    and whether the approvals that amendments rest on still stand.
    """
    return is_as_reviewed(page) and not page.signoffs.is_sent_back and not page.signoffs.amendments


def why_unpublished(
    page: Assessment, review: LastReview, context: Context, stale: StalePolicy
) -> str | None:
    """Return the reason for leaving a page out of a release, or None if it may be published.

    `page` is the last reviewed revision if that was found, and otherwise the newest one.
    The wording goes into the manifest, so changing it makes earlier releases fail to verify.
    """
    if review in NONE_STANDS:
        return NONE_STANDS[review]
    is_reviewed = review is LastReview.FOUND
    if retraction := page.retraction if is_reviewed else context.retractions.latest(page.id):
        return f"it was retracted on {retraction.date}: {retraction.reason}"
    if reason := _fault_of_reviewed(page) if is_reviewed else _fault_of_unreviewed(page, context):
        return reason
    if stale == "withhold" and page.state is State.STALE:
        return f"its sign-offs expired after {page.expires}"
    return None


def _fault_of_reviewed(page: Assessment) -> str | None:
    if errors := errors_in(page.findings):
        rules = ", ".join(sorted({error.rule for error in errors}))
        return f"its last reviewed revision fails today's checks ({rules})"
    return None if page.state in (State.APPROVED, State.STALE) else _NOT_YET[State.UNBOUND]


def _fault_of_unreviewed(page: Assessment, context: Context) -> str | None:
    is_sound = page.state in (State.RESEARCHED, State.STALE) and not errors_in(page.findings)
    if is_sound and context.settings.publish == "researched":
        return None
    return _NOT_YET.get(page.state, f"it was never approved, and its state is {page.state}")
