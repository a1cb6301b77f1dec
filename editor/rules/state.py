"""From a page's findings to its state, its expiry and its next step."""

from collections.abc import Iterator
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from editor.findings import Finding, Severity, errors_in
from editor.rules import relations, signoffs
from editor.rules.catalogue import RULES
from editor.rules.context import Context
from editor.rules.registry import Level
from editor.rules.summary import Summary
from editor.signoff.retractions import Retraction
from editor.signoff.stamps import Role

SIGNOFF_RULES = frozenset(rule.name for rule in signoffs.rule.checks)


class State(StrEnum):
    """A page is in the first of these that fits it."""

    INVALID = auto()
    DRAFT = auto()
    CHANGED = auto()
    UNBOUND = auto()
    RETRACTED = auto()
    CHANGES_REQUESTED = "changes-requested"
    STALE = auto()
    RESEARCHED = auto()
    APPROVED = auto()


class Assessment(NamedTuple):
    summary: Summary
    state: State
    findings: list[Finding]
    expires: date | None  # the last day on which its sign-offs are fresh
    needs: Role | None  # the sign-off that has to come next
    retraction: Retraction | None

    @property
    def id(self) -> str:
        return self.summary.id

    @property
    def next_step(self) -> str:
        if self.state is State.INVALID:
            return f"benchwiki check {self.id}"
        return f"benchwiki {self.needs} {self.id}" if self.needs else ""


def assess(page: Summary, context: Context, *, warnings: bool = True) -> Assessment:
    """Without `warnings`, the state is the same but the rest of the wiki is not read."""
    findings = sorted(_findings(page, context, warnings))
    retraction = context.retractions.barring(page.id, page.signoffs)
    faults = [finding for finding in findings if finding.rule in SIGNOFF_RULES]
    has_review = page.signoffs.review.is_present and not errors_in(faults)
    ends = [
        context.last_fresh_day(role, stamp)
        for role, stamp in page.signoffs.present()
        if stamp.date and (role is Role.RESEARCH or has_review)
    ]
    expires = min(ends, default=None)
    broken = {finding.rule for finding in faults}
    fits = {
        State.INVALID: any(error.rule not in SIGNOFF_RULES for error in errors_in(findings)),
        State.DRAFT: not page.signoffs.research.is_present,
        State.CHANGED: "changed" in broken,
        State.UNBOUND: "unbound" in broken,
        State.RETRACTED: retraction is not None,
        State.CHANGES_REQUESTED: page.signoffs.is_sent_back,
        State.STALE: expires is not None and expires < context.as_of,
        State.RESEARCHED: not has_review,
        State.APPROVED: True,
    }
    state = next(state for state, fit in fits.items() if fit)
    if state is State.APPROVED:
        needs = None
    elif fits[State.DRAFT] or fits[State.RETRACTED] or fits[State.CHANGES_REQUESTED]:
        needs = Role.RESEARCH
    else:
        is_sound = not any(fault.field.startswith("freshness.researched") for fault in faults)
        needs = Role.REVIEW if is_sound else Role.RESEARCH
    ignored = context.settings.ignore
    shown = [f for f in findings if f.severity is Severity.ERROR or f.rule not in ignored]
    return Assessment(page, state, shown, expires, needs, retraction)


def _findings(page: Summary, context: Context, warnings: bool) -> Iterator[Finding]:
    is_signed = bool(page.signoffs.present())
    for finding in page.findings:
        is_due = is_signed and RULES[finding.rule].level is Level.ONCE_SIGNED
        yield finding._replace(severity=Severity.ERROR) if is_due else finding
    for rule, check in (*relations.rule.checks.items(), *signoffs.rule.checks.items()):
        if warnings or rule.level is not Level.WARNING or rule.name in SIGNOFF_RULES:
            for problem in check(page, context):
                yield rule.finding(page.path, problem)
