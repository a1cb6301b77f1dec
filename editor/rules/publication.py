"""Decides whether a revision may be published, and words the reason if it may not."""

from editor.findings import errors_in
from editor.rules.context import Context
from editor.rules.copies import NONE_STANDS, Withdrawal
from editor.rules.settings import StalePolicy
from editor.rules.state import Assessment, State

_NOT_YET = {
    State.DRAFT: "it is a draft",
    State.RESEARCHED: "it waits for its first review",
    State.UNBOUND: "its sign-offs were typed by hand or lack a valid signature",
    State.INVALID: "it has errors, and was never approved",
}


def why_unpublished(
    page: Assessment,
    is_reviewed: bool,
    withdrawal: Withdrawal | None,
    context: Context,
    stale: StalePolicy,
) -> str | None:
    """Return the reason for leaving a page out of a release, or None if it may be published.

    `page` is the approved revision if `is_reviewed`, and otherwise the newest one.
    The wording goes into the manifest, so changing it makes earlier releases fail to verify.
    """
    if withdrawal:
        return NONE_STANDS[withdrawal]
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
