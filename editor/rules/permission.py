"""Decides whether a page may be signed. Each refusal names the way forward."""

from collections.abc import Iterable
from typing import Protocol

from editor.errors import Code, Refused
from editor.findings import Finding, Severity, errors_in
from editor.page.reader import Page
from editor.page.schema.freshness import Stamp
from editor.rules.content import once_for_each_section, placeholders
from editor.rules.context import Context
from editor.rules.publication import why_unpublished
from editor.rules.signoffs.retractions import Retraction
from editor.rules.signoffs.stamps import Signoffs, half_digest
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

    def is_named(self, name: str) -> bool:
        """Tell whether a name is this person's, however it is spelled."""


def require_no_errors(page: Summary, findings: list[Finding]) -> None:
    """Refuse to sign a page if any of these findings is an error."""
    if errors := errors_in(findings):
        message, fix = f"{page.id} is not ready to be signed", "Mend these, and sign it then."
        raise Refused(message, fix, once_for_each_section(errors), code=Code.NOT_READY)


def require_written(page: Page, summary: Summary) -> None:
    """Refuse to sign or approve a page with a required section that holds only a placeholder.

    `check` only warns of it, since what was approved and released earlier has to stay so.
    """
    errors = [
        each._replace(path=page.path, severity=Severity.ERROR, rule="empty-section")
        for each in placeholders(page)
    ]
    require_no_errors(summary, errors)


def require_complete(page: Summary, signed: Signoffs, context: Context) -> None:
    """Refuse research of a page that would have errors or be barred once it carries `signed`."""
    outcome = assess(page._replace(signoffs=signed), context.without_records, warnings=False)
    require_no_errors(page, outcome.findings)
    if retraction := outcome.retraction:
        raise retracted_words(page, retraction)


def retracted_words(page: Summary, retraction: Retraction) -> Refused:
    """Build the error for a sign-off that a retraction would bar."""
    if retraction.id:
        message = f"these very words of {page.id} were retracted on {retraction.date}"
        return Refused(message, f"Correct the page first. The reason was: {retraction.reason}")
    message = f"this very sign-off of {page.id} is barred by the retraction of {retraction.date}"
    return Refused(
        message, "Correct the page first. If it needs no change, sign it on a later day."
    )


def require_reviewable(page: Assessment, reviewer: Reviewer, *, jointly: bool = False) -> None:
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
    if is_own_work(page, reviewer) and not (jointly and partners(page, reviewer)):
        raise own_work(page, reviewer)


def own_work(page: Assessment, reviewer: Reviewer) -> Refused:
    """Build the error for a review by one of the page's writers."""
    signoffs, who = page.summary.signoffs, quoted(reviewer.name)
    fix = f"Someone else has to run: {Step(Command.REVIEW, page.id)}"
    if any(reviewer.is_named(each.stamp.name) for each in signoffs.pending):
        message = f"{who} amended {page.id}, and so cannot review the amendment"
    elif page.state is not State.AMENDED and (
        reviewer.is_named(signoffs.research.name) or not is_own_work(page, reviewer)
    ):
        message = f"{who} researched {page.id}"
        if signoffs.research.name != reviewer.name:
            message += f" as {quoted(signoffs.research.name)}"
            fix += "\nTwo people need names that differ in a word, and a user.email each."
        message += ", and so cannot review it"
    else:
        message = f"{who} wrote some of what waits for review in {page.id}, and so cannot review it"
    if others := partners(page, reviewer):
        fix += (
            f"\nIf there is nobody else, you and {' or '.join(map(quoted, others))} each vouch for "
            f"the other's words: {Step(Command.REVIEW, page.id)} --jointly"
        )
    return Refused(message, fix, code=Code.OWN_WORK)


def require_approved(page: Summary, signed: Signoffs, context: Context) -> None:
    """Refuse a review if the page could not be published once it carries `signed`."""
    outcome = assess(page._replace(signoffs=signed), context.without_records, warnings=False)
    # Approving an amendment renews nothing, so it is as good on a page that has expired.
    is_renewal = signed.amendments == page.signoffs.amendments
    if why_unpublished(outcome, True, None, context, "withhold" if is_renewal else "publish"):
        message = f"this review of {page.id} would not count"
        raise Refused(message, findings=errors_in(outcome.findings))


def under_review(page: Assessment) -> list[Stamp]:
    """List the sign-offs that a review would approve: the amendments, or else all of the page."""
    signoffs = page.summary.signoffs
    research = [] if page.state is State.AMENDED else [signoffs.research]
    return [*research, *(each.stamp for each in signoffs.pending)]


def barred(page: Assessment) -> list[str]:
    """List the people who wrote or signed what a review would approve."""
    return list(dict.fromkeys([*_names_in(under_review(page)), *page.writers]))


def _names_in(stamps: Iterable[Stamp]) -> list[str]:
    names = (name for stamp in stamps for name in (stamp.name, *stamp.writers))
    return list(dict.fromkeys(filter(None, names)))


def unreviewed(signoffs: Signoffs) -> list[Stamp]:
    """List the research and the amendments that have no review yet, even if edits followed."""
    return [each.stamp for each in signoffs.links("") if each.stamp.digest and not any(each.review)]


def edit_would_bar(signoffs: Signoffs, person: Reviewer) -> bool:
    """Tell whether an edit would make this person one more writer of someone else's signed page."""
    names = _names_in(unreviewed(signoffs) or [signoffs.research])
    return bool(names) and not any(map(person.is_named, names))


def is_own_work(page: Assessment, reviewer: Reviewer) -> bool:
    """Tell whether this person is barred from approving the page alone."""
    return any(map(reviewer.is_named, barred(page)))


def partners(page: Assessment, reviewer: Reviewer) -> list[str]:
    """List the people with whom this one could approve the page jointly. Only a writer has any."""
    others = [name for name in barred(page) if not reviewer.is_named(name)]
    return others if is_own_work(page, reviewer) else []


def waiting_halves(page: Assessment) -> list[Stamp]:
    """List the halves of a joint approval that wait for another writer's."""
    signoffs = page.summary.signoffs
    if not (signoffs.halves and page.needs(Command.REVIEW)):
        return []
    used = {review.jointly for review in signoffs.reviews}
    given = (half for half in signoffs.halves if half.digest not in used)
    return [half for half in given if half.digest == half_digest(half, signoffs.last_link)]


def can_complete(page: Assessment, reviewer: Reviewer) -> bool:
    """Tell whether another writer's half of a joint approval waits for this person's."""
    halves = waiting_halves(page)
    return any(not reviewer.is_named(half.name) for half in halves) and is_own_work(page, reviewer)
