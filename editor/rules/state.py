"""From a page's findings to its state, its expiry and its next step."""

from collections.abc import Iterator, Sequence
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from editor.findings import Finding, Severity, errors_in
from editor.rules import relations
from editor.rules.catalogue import RULES
from editor.rules.context import Context
from editor.rules.objections import Objection
from editor.rules.registry import Level
from editor.rules.signoffs import checks as signoffs
from editor.rules.signoffs.retractions import Retraction
from editor.rules.signoffs.stamps import Role
from editor.rules.standing import unanswered_objections
from editor.rules.steps import Command, Step
from editor.rules.summary import Summary

SOON_DAYS = 30
SIGNOFF_RULES = frozenset(rule.name for rule in signoffs.rule.checks)


class State(StrEnum):
    """A page is in the first of these that fits it."""

    INVALID = auto()
    DRAFT = auto()
    CHANGED = auto()
    UNBOUND = auto()
    RETRACTED = auto()
    CHANGES_REQUESTED = "changes-requested"
    AMENDED = auto()
    STALE = auto()
    RESEARCHED = auto()
    APPROVED = auto()


# In any other state, the next step is to give again the earliest sign-off that is at fault.
_REMEDIES = {
    State.INVALID: Command.CHECK,
    State.DRAFT: Command.RESEARCH,
    State.RETRACTED: Command.RESEARCH,
}


class Assessment(NamedTuple):
    """Where a page stands on one day."""

    summary: Summary
    state: State
    findings: list[Finding]
    expires: date | None  # the last day on which its sign-offs are fresh
    expires_soon: bool
    step: Step | None
    retraction: Retraction | None
    objections: Sequence[Objection] = ()  # that wait for the page to be signed again
    writers: Sequence[str] = ()  # whom only history names, if that was read

    @property
    def id(self) -> str:
        return self.summary.id

    @property
    def next_step(self) -> str:
        """Return the command line of the step that is due, which an approved page lacks."""
        return str(self.step) if self.step and self.step.is_due else ""

    def needs(self, command: Command) -> bool:
        """Tell whether this command is the step that is due."""
        return self.step == Step(command, self.id)


def assess(page: Summary, context: Context, *, warnings: bool = True) -> Assessment:
    """Run every rule on a page, and work out its state, its expiry and its next step.

    Without `warnings`, the state is the same but the rest of the wiki is not read.
    """
    findings = sorted(_findings(page, context, warnings))
    retraction, objections = context.retraction_barring(page), unanswered_objections(page, context)
    faults = [finding for finding in findings if finding.rule in SIGNOFF_RULES]
    errors = errors_in(faults)
    has_review = page.signoffs.review.is_present and all(map(_is_in_chain, errors))
    last_days = {
        role: context.last_fresh_day(role, stamp)
        for role, stamp in page.signoffs.present()
        if stamp.date and (role is Role.RESEARCH or has_review)
    }
    expires = min(last_days.values(), default=None)
    broken = {finding.rule for finding in faults}
    fits = {
        State.INVALID: any(error.rule not in SIGNOFF_RULES for error in errors_in(findings)),
        State.DRAFT: not page.signoffs.research.is_present,
        State.CHANGED: "changed" in broken,
        State.UNBOUND: "unbound" in broken,
        State.RETRACTED: retraction is not None,
        State.CHANGES_REQUESTED: bool(objections),
        State.AMENDED: has_review and bool(page.signoffs.pending or errors),
        State.STALE: expires is not None and expires < context.as_of,
        State.RESEARCHED: not has_review,
        State.APPROVED: True,
    }
    states = [state for state, fit in fits.items() if fit]
    state = states[0]
    is_fresh = state in (State.APPROVED, State.RESEARCHED, State.AMENDED)
    soon = is_fresh and expires is not None and 0 <= (expires - context.as_of).days <= SOON_DAYS
    if state is State.APPROVED:
        step = _renewal(page, last_days) if soon else None
    else:
        step = Step(_remedy(page, states, faults, context), page.id)
    ignored = context.settings.ignore
    shown = [f for f in findings if f.severity is Severity.ERROR or f.rule not in ignored]
    return Assessment(page, state, shown, expires, soon, step, retraction, objections)


def _is_in_chain(fault: Finding) -> bool:
    return fault.field.startswith("freshness.amendments")


def _remedy(page: Summary, states: list[State], faults: list[Finding], context: Context) -> Command:
    """Choose the command for a page that is not approved, from every state that fits it."""
    for state in states:
        if state in _REMEDIES:
            return _REMEDIES[state]

    def amend_if(is_enough: bool) -> Command:
        can_amend = is_enough and signoffs.is_amendable(page, context)
        return Command.AMEND if can_amend else Command.RESEARCH

    if State.CHANGES_REQUESTED in states:
        return amend_if(True)
    if states[0] is State.CHANGED and page.mismatched != [Role.REVIEW]:
        return amend_if(State.UNBOUND not in states)
    if in_chain := {fault.field for fault in faults if _is_in_chain(fault)}:
        settled = {f"freshness.amendments[{index}]" for index in range(len(page.signoffs.settled))}
        return amend_if(in_chain.isdisjoint(settled))
    if states[0] is State.AMENDED:
        return Command.REVIEW
    at_fault = {Role.owning(fault.field) for fault in faults}
    return Command.RESEARCH if Role.RESEARCH in at_fault else Command.REVIEW


def _renewal(page: Summary, last_days: dict[Role, date]) -> Step:
    """Return the step that renews whichever sign-off expires first."""
    return Step(Command(min(last_days, key=last_days.__getitem__)), page.id, is_due=False)


def _findings(page: Summary, context: Context, warnings: bool) -> Iterator[Finding]:
    is_signed = bool(page.signoffs.present())
    for finding in page.findings:
        is_due = is_signed and RULES[finding.rule].level is Level.ONCE_SIGNED
        yield finding._replace(severity=Severity.ERROR) if is_due else finding
    yield from context.records.damage(page) if context.records else ()
    for rule, check in (*relations.rule.checks.items(), *signoffs.rule.checks.items()):
        if warnings or rule.level is not Level.WARNING or rule.name in SIGNOFF_RULES:
            for problem in check(page, context):
                yield rule.finding(page.path, problem)
