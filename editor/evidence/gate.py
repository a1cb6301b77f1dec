"""Judges eligibility from evidence, the reference set, the settings and a date.

The reasons are published in records, so their wording is part of the release format.
"""

from collections.abc import Container, Iterator, Sequence
from datetime import date, timedelta
from enum import StrEnum, auto
from typing import Any, NamedTuple

from editor.evidence.binding import Binding, binding_of, reviews_of
from editor.evidence.model import (
    Cohort,
    Evidence,
    Openness,
    ReferenceModel,
    ReferenceSet,
    Result,
    ReviewVerdict,
    UsefulnessVerdict,
)
from editor.rules.settings import Settings
from editor.rules.signoffs.people import People
from editor.rules.signoffs.signatures import SignaturePolicy
from editor.text import tidy

_GET_REVIEW = "Someone who did not write it runs: benchwiki review --evidence"
UNBOUND = {
    Binding.TYPED: "the review was typed by hand, and has no digest",
    Binding.BROKEN: "the evidence has changed since its review",
    Binding.UNSIGNED: "the review is not signed with a key listed for its reviewer",
}


class Disposition(StrEnum):
    """Says whether a benchmark is known to tell today's models apart."""

    ACTIVE = auto()
    HISTORICAL = auto()
    ALIAS = auto()
    UNVERIFIED = auto()
    UNASSESSED = auto()


class Unmet(NamedTuple):
    """Names a condition that the evidence fails, and how to meet it."""

    reason: str
    remedy: str


class Verdict(NamedTuple):
    """Holds one benchmark's disposition, with the reasons or results behind it."""

    id: str
    status: Disposition
    canonical_id: str
    unmet: Sequence[Unmet] = ()
    results: Sequence[Result] = ()
    eligible_until: date | None = None
    runs_out_first: str = ""
    is_behind: bool = False  # it is on the approved copy, while an edit waits for review

    @classmethod
    def unassessed(cls, page_id: str) -> "Verdict":
        """Return the verdict on a page that has no evidence."""
        return cls(page_id, Disposition.UNASSESSED, page_id)

    def as_reviewed(self, published: Container[str]) -> "Verdict":
        """Return it without the words of evidence whose review does not count."""
        if not (waits := [each for each in self.unmet if each.remedy.startswith(_GET_REVIEW)]):
            return self
        canonical = self.canonical_id if self.canonical_id in published else self.id
        return self._replace(canonical_id=canonical, unmet=waits)

    def as_published(self) -> dict[str, Any]:
        """Return the `disposition` of a record."""
        return {
            "status": str(self.status),
            "canonical_id": self.canonical_id,
            "reasons": [unmet.reason for unmet in self.unmet],
            "verified_results": [
                {key: value if key == "score" else str(value) for key, value in result}
                for result in self.results
            ],
        }


class _Counted(NamedTuple):
    result: Result
    model: ReferenceModel
    current_until: date


def judge(
    evidence: Evidence,
    reference: ReferenceSet | None,
    settings: Settings,
    as_of: date,
    people: People,
    signatures: SignaturePolicy | None = None,
    counts_typed: bool = False,
) -> Verdict:
    """Decide a benchmark's disposition on the day `as_of`. Old releases count a typed review."""
    verdict = Verdict(evidence.candidate_id, Disposition.UNVERIFIED, evidence.canonical_id)
    unvouched = [
        *_unvouched(evidence, as_of, people),
        *_unbound(evidence, counts_typed, signatures),
        *reference_problems(reference, settings, as_of),
    ]
    if evidence.is_alias:
        if unvouched:
            return verdict._replace(unmet=unvouched)
        alias = Unmet(f"it is another name for {evidence.canonical_id}", "See that benchmark.")
        return verdict._replace(status=Disposition.ALIAS, unmet=[alias])

    counted, uncounted = _count(evidence, reference, settings, as_of)
    current = _covering([each for each in counted if each.current_until >= as_of])
    any_age = _covering(counted)
    undescribed = list(_undescribed(evidence))
    unmet = [*unvouched, *undescribed, *_not_useful(evidence)]
    if not current:
        unmet += [*uncounted, *(_aged(any_age, settings, as_of) if any_age else _gaps(counted))]
    if not unmet and reference:
        until, limit = _end(counted, reference, settings)
        results = [each.result for each in current]
        return Verdict(verdict.id, Disposition.ACTIVE, verdict.id, (), results, until, limit)
    is_known = evidence.usefulness.verdict is not UsefulnessVerdict.UNKNOWN
    if any_age and is_known and not unvouched and not undescribed:
        results = [each.result for each in current or any_age]
        return verdict._replace(status=Disposition.HISTORICAL, unmet=unmet, results=results)
    return verdict._replace(unmet=unmet)


def reference_problems(
    reference: ReferenceSet | None, settings: Settings, as_of: date
) -> Iterator[Unmet]:
    """Yield what keeps the reference set from vouching for anything on that day."""
    if reference is None:
        yield Unmet("there is no reference set", f"Write {settings.reference_models}.")
    elif reference.as_of > as_of:
        reason = f"the reference set is dated {reference.as_of}, after the as-of date"
        yield Unmet(reason, "Correct its as_of, or use a later --as-of.")
    elif (last := _after(reference.as_of, settings.reference_max_age_days)) < as_of:
        remedy = f"Revisit the models in {settings.reference_models}, and update its as_of."
        yield Unmet(f"the reference set is out of date: it was fresh through {last}", remedy)


def ask_for_review(evidence: Evidence) -> str:
    """Say how the evidence gets a review that counts."""
    return f"{_GET_REVIEW} {evidence.candidate_id}"


def _after(day: date, days: int) -> date:
    return day + min(timedelta(days), date.max - day)


def _unvouched(evidence: Evidence, as_of: date, people: People) -> Iterator[Unmet]:
    get_review = ask_for_review(evidence)
    if (review := evidence.review) is None:
        yield Unmet("the evidence has no review", get_review)
    else:
        if review.verdict is not ReviewVerdict.APPROVED:
            yield Unmet("the review says that the evidence needs work", get_review)
        if all(people.same(each.reviewer, evidence.researcher) for each in reviews_of(evidence)):
            yield Unmet("the evidence was reviewed by its own researcher", get_review)
        if review.reviewed_at > as_of:
            reason = f"the review is dated {review.reviewed_at}, after the as-of date"
            yield Unmet(reason, "Correct review.reviewed_at, or use a later --as-of.")
    if not evidence.identity.rationale.strip():
        remedy = "Say in identity.rationale why this is a benchmark of its own, or an alias."
        yield Unmet("no rationale is given for its identity", remedy)


def _unbound(
    evidence: Evidence, counts_typed: bool, signatures: SignaturePolicy | None
) -> Iterator[Unmet]:
    binding = binding_of(evidence, signatures)
    if binding in UNBOUND and (binding is not Binding.TYPED or not counts_typed):
        yield Unmet(UNBOUND[binding], ask_for_review(evidence))


def _undescribed(evidence: Evidence) -> Iterator[Unmet]:
    for key in ("task", "metric", "protocol"):
        if not getattr(evidence, key).strip():
            yield Unmet(f"the {key} is not given", f"Describe it under {key}.")


def _not_useful(evidence: Evidence) -> Iterator[Unmet]:
    if (verdict := evidence.usefulness.verdict) is not UsefulnessVerdict.USEFUL:
        remedy = "If results show that it tells models apart, set usefulness.verdict to useful."
        yield Unmet(f"its usefulness is judged {verdict}", remedy)


def _count(
    evidence: Evidence, reference: ReferenceSet | None, settings: Settings, as_of: date
) -> tuple[list[_Counted], list[Unmet]]:
    domain = tidy(evidence.domain)
    listed = reference.models if reference else []
    models = {tidy(model.model_id): model for model in listed if tidy(model.domain) == domain}
    reviewed_at = evidence.review.reviewed_at if evidence.review else as_of
    counted, uncounted = [], []
    for result in evidence.results:
        model = models.get(tidy(result.model_id))
        objections = [
            Unmet(f"the result for {tidy(result.model_id)} does not count: {reason}", remedy)
            for reason, remedy in _objections(result, model, domain, reviewed_at)
        ]
        if model and not objections:
            until = _after(result.evidence_date, settings.result_max_age_days)
            counted.append(_Counted(result, model, until))
        uncounted += objections
    return counted, uncounted


def _objections(
    result: Result, model: ReferenceModel | None, domain: str, reviewed_at: date
) -> Iterator[tuple[str, str]]:
    if model is None:
        remedy = "Spell model_id as the reference set does, or add a result for a listed model."
        yield f"the model is not in the reference set for {domain}", remedy
    elif model.cohort is Cohort.OPEN and model.openness is Openness.CLOSED:
        yield "the model is closed but in the open cohort", "Correct the reference set."
    if result.verified_at < result.evidence_date:
        yield "it was verified before its own date", "Correct evidence_date or verified_at."
    if result.verified_at > reviewed_at:
        yield "it was verified after the review or the as-of date", "Review the evidence again."


def _groups(counted: Sequence[_Counted]) -> list[list[_Counted]]:
    groups: dict[tuple[str, ...], list[_Counted]] = {}
    for each in counted:
        terms = each.result.benchmark_version, each.result.configuration, each.result.unit
        groups.setdefault(tuple(map(tidy, terms)), []).append(each)
    return list(groups.values())


def _lacks(counted: Sequence[_Counted]) -> Iterator[Unmet]:
    for cohort in Cohort:
        if all(each.model.cohort is not cohort for each in counted):
            remedy = f"Add a result for one of the reference set's {cohort} models."
            yield Unmet(f"no result counts for a model of the {cohort} cohort", remedy)
    if len({tidy(each.model.organization).casefold() for each in counted}) < 2:
        remedy = "Add results until the models come from two organizations."
        yield Unmet("the results that count come from fewer than two organizations", remedy)


def _covering(counted: Sequence[_Counted]) -> list[_Counted]:
    return next((group for group in _groups(counted) if not any(_lacks(group))), [])


def _gaps(counted: Sequence[_Counted]) -> list[Unmet]:
    mixed = Unmet(
        "no results that share version, configuration and unit cover both cohorts "
        "and two organizations",
        "Add results that were measured alike, with those three keys spelled the same.",
    )
    return list(_lacks(counted)) or [mixed]


def _aged(group: Sequence[_Counted], settings: Settings, as_of: date) -> Iterator[Unmet]:
    for result, _, until in group:
        if until < as_of:
            reason = f"the result for {tidy(result.model_id)} was current only through {until}"
            yield Unmet(reason, f"Add a result from the last {settings.result_max_age_days} days.")


def _end(
    counted: Sequence[_Counted], reference: ReferenceSet, settings: Settings
) -> tuple[date, str]:
    """Return the last active day, and what runs out then. Any group may keep the row active."""
    last = next(
        candidate
        for candidate in sorted(counted, key=lambda each: each.current_until, reverse=True)
        if _covering([each for each in counted if each.current_until >= candidate.current_until])
    )
    day = last.current_until
    still_current = _covering([each for each in counted if each.current_until >= day])
    model = next(each.result.model_id for each in still_current if each.current_until == day)
    reference_end = _after(reference.as_of, settings.reference_max_age_days)
    if reference_end <= day:
        return reference_end, "the reference set"
    return day, f"the result for {tidy(model)}"
