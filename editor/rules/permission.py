"""Decides whether a page may be signed. Each refusal names the way forward."""

from typing import Protocol

from editor.errors import Code, Refused
from editor.findings import Finding, errors_in
from editor.page.schema.freshness import Stamp
from editor.rules.content import once_for_each_section
from editor.rules.context import Context
from editor.rules.publication import LastReview, why_unpublished
from editor.rules.signoffs.stamps import Signoffs
from editor.rules.state import SIGNOFF_RULES, Assessment, State, assess
from editor.rules.steps import Command, Step
from editor.rules.summary import Summary
from editor.text import quoted

_RESEARCH_IS = {
    State.DRAFT: "has not been researched",
    State.CHANGED: "has changed since its research",
    State.UNBOUND: "has a research sign-off that was typed by hand or is not validly signed",
    State.RETRACTED: "was retracted",
    State.CHANGES_REQUESTED: "was sent back for changes",
    State.STALE: "has research that has expired",
}
_AMENDMENT_IS = {
    State.CHANGED: "has changed since it was signed",
    State.UNBOUND: "has an amendment that is not validly signed",
    State.CHANGES_REQUESTED: "was sent back for changes",
}


class Reviewer(Protocol):
    """Someone who is about to check another's work."""

    name: str

    def has_signed(self, stamp: Stamp, path: str) -> bool:
        """Tell whether a stamp in the file at `path` is this person's, under any name."""


def require_no_errors(page: Summary, findings: list[Finding]) -> None:
    """Refuse to sign a page if any of these findings is an error."""
    if errors := errors_in(findings):
        message, fix = f"{page.id} is not ready to be signed", "Mend these, and sign it then."
        raise Refused(message, fix, once_for_each_section(errors), code=Code.NOT_READY)


def require_complete(page: Summary, signed: Signoffs, context: Context) -> None:
    """Refuse research of a page that would have errors or be barred once it carries `signed`."""
    outcome = assess(page._replace(signoffs=signed), context, warnings=False)
    require_no_errors(page, outcome.findings)
    if retraction := outcome.retraction:
        raise Refused(
            f"this very sign-off of {page.id} is barred by the retraction of {retraction.date}",
            "Correct the page first. If it needs no change, sign it on a later day.",
        )


def require_reviewable(page: Assessment, reviewer: Reviewer) -> None:
    """Refuse a review of a page that has errors, needs signing first, or is the reviewer's own."""
    if page.state is State.INVALID:
        errors = [error for error in errors_in(page.findings) if error.rule not in SIGNOFF_RULES]
        raise Refused(
            f"{page.id} has errors",
            "Its researcher has to mend them first.",
            once_for_each_section(errors),
            code=Code.NOT_READY,
        )
    if page.needs(Command.RESEARCH):
        problem = _RESEARCH_IS.get(page.state, "has a research sign-off that breaks a rule")
        fix = f"Whoever stands by its present words signs it first: {page.step}"
        raise Refused(f"{page.id} {problem}", fix, code=Code.NOT_READY)
    if page.needs(Command.AMEND):
        problem = _AMENDMENT_IS.get(page.state, "has an amendment that breaks a rule")
        fix = f"Whoever stands by its present words signs them first: {page.step}"
        raise Refused(f"{page.id} {problem}", fix, code=Code.NOT_READY)
    if _has_amended(page, reviewer):
        fix = f"Someone else has to run: {Step(Command.REVIEW, page.id)}"
        if len(names := {each.stamp.name for each in page.summary.signoffs.pending}) > 1:
            fix += (
                f"\nIf there is nobody but {' and '.join(map(quoted, sorted(names)))}, one signs "
                f"the whole page, and the other reviews it: {Step(Command.RESEARCH, page.id)}"
            )
        message = f"{quoted(reviewer.name)} amended {page.id}, and so cannot review the amendment"
        raise Refused(message, fix, code=Code.OWN_WORK)
    if is_own_work(page, reviewer):
        researcher = page.summary.signoffs.research.name
        did = f"{quoted(reviewer.name)} researched {page.id}"
        fix = f"Someone else has to run: {Step(Command.REVIEW, page.id)}"
        if researcher != reviewer.name:
            did += f" as {quoted(researcher)}"
            fix += "\nTwo people need names that differ in a word, and a user.email each."
        raise Refused(f"{did}, and so cannot review it", fix, code=Code.OWN_WORK)


def require_no_part(page: Summary, amendments: list[Stamp], reviewer: Reviewer) -> None:
    """Refuse whoever made one of these amendments, whose words may outlast its entry."""
    if any(reviewer.has_signed(stamp, page.path) for stamp in amendments):
        raise Refused(
            f"{quoted(reviewer.name)} made an amendment to {page.id} that was dropped before "
            "anyone reviewed it, and so cannot review the amendment that took its place",
            f"Someone else has to run: {Step(Command.REVIEW, page.id)}\n"
            "If there is nobody else, one signs the whole page, and the other reviews it: "
            f"{Step(Command.RESEARCH, page.id)}",
            code=Code.OWN_WORK,
        )


def require_approved(page: Summary, signed: Signoffs, context: Context) -> None:
    """Refuse a review if the page could not be published once it carries `signed`."""
    outcome = assess(page._replace(signoffs=signed), context, warnings=False)
    # Approving an amendment renews nothing, so it is as good on a page that has expired.
    is_renewal = signed.amendments == page.signoffs.amendments
    if why_unpublished(outcome, LastReview.FOUND, context, "withhold" if is_renewal else "publish"):
        message = f"this review of {page.id} would not count"
        raise Refused(message, findings=errors_in(outcome.findings))


def is_own_work(page: Assessment, reviewer: Reviewer) -> bool:
    """Tell whether this person wrote what waits for review: the amendments, or else the page."""
    if _has_amended(page, reviewer):
        return True
    research = page.summary.signoffs.research
    return page.state is not State.AMENDED and reviewer.has_signed(research, page.summary.path)


def _has_amended(page: Assessment, reviewer: Reviewer) -> bool:
    pending = page.summary.signoffs.pending
    return any(reviewer.has_signed(each.stamp, page.summary.path) for each in pending)
