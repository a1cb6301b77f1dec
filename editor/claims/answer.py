"""The verdict on one value, and the passages to show with it."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import takewhile

from editor.claims.agreement import Fit, looks_like, telling_digits
from editor.claims.binding import contradicts, is_bound, is_swapped, outweighs
from editor.claims.candidates import Candidate, candidates
from editor.claims.claim import Sighting, Verdict
from editor.claims.labels import BACKGROUND
from editor.claims.question import Question
from editor.claims.sense import says_otherwise
from editor.claims.stated import StatedValues
from editor.claims.subjects import SPLITS

_WORTH_SHOWING = 0.3  # the likelihood of a rival
_LEAD_TO_STAND_FIRST = 1.8  # times the support of a value that agrees, but is not bound


def answer(
    question: Question, stated: Mapping[str, StatedValues]
) -> tuple[Verdict, tuple[Sighting, ...]]:
    """Return the verdict of some sources on a value, and the passages that led to it."""
    weighed = [each for source in stated for each in candidates(question, source, stated[source])]
    weighed.sort(key=lambda each: -each.support)
    verdict, shown = _decide(question, weighed, stated)
    return verdict, tuple(each.sighting() for each in shown)


def _decide(
    question: Question, weighed: Sequence[Candidate], stated: Mapping[str, StatedValues]
) -> tuple[Verdict, list[Candidate]]:
    agreeing = [each for each in weighed if each.fit]
    rivals = [each for each in weighed if not each.fit]
    parts = _sizes_of_splits(question, stated)
    wholes = [rival for rival in rivals if rival.statement.value.form not in parts]
    contrary = next((rival for rival in wholes if contradicts(question, rival)), None)
    bound: dict[str, Candidate] = {}  # the best of each source
    for each in agreeing:
        if each.source not in bound and is_bound(question, each, rivals):
            bound[each.source] = each
    best = next(iter(bound.values()), None)
    if best and not is_swapped(question, best, stated[best.source]):
        if contrary and contrary.source not in bound:
            return Verdict.UNSURE, [best, contrary]
        return Verdict.FOUND, list(bound.values())
    if contrary and not any(outweighs(each, contrary) for each in agreeing):
        return Verdict.DIFFERS, [contrary]
    # A 5 that shares no word with the claim is not "there" in any sense.
    there = [each for each in agreeing if each.support or telling_digits(question.value) > 2]
    closest = min(there, key=lambda each: each.fit is Fit.VAGUE, default=None)
    return (Verdict.UNSURE if there else Verdict.NOT_FOUND), _leads(question, closest, wholes)


def _sizes_of_splits(question: Question, stated: Mapping[str, StatedValues]) -> set[str]:
    """Return the sizes that a table gives to splits. They do not contradict that of the whole."""
    if question.field != "dataset.size":
        return set()
    sizes = (it.value for source in stated.values() for it in source.all if it.row & SPLITS)
    return {size.form for size in sizes if not looks_like(question.value, size)}


def _leads(
    question: Question, closest: Candidate | None, rivals: Sequence[Candidate]
) -> list[Candidate]:
    """Choose what to show for a value that is not found.

    That is the closest passage with the value, and the rival that the page most likely meant.
    """
    leads = [closest] if closest else []
    likelihood_of = partial(_likelihood, question)
    likely = takewhile(
        lambda it: likelihood_of(it) >= _WORTH_SHOWING,
        sorted(rivals, key=likelihood_of, reverse=True),
    )
    meant = (it for it in likely if not says_otherwise(question.sense, it.statement.sense))
    if (rival := next(meant, None)) is None:
        return leads
    support = closest.support if closest and closest.fit is not Fit.VAGUE else 0
    stands_first = likelihood_of(rival) > _LEAD_TO_STAND_FIRST * support
    return [rival, *leads] if stands_first else [*leads, rival]


def _likelihood(question: Question, rival: Candidate) -> float:
    """Score another value as the one that the page meant. A near miss of many digits is likely."""
    stated, support = rival.statement.value, rival.support
    if any(stated.form == value.form for value, _ in question.neighbours):
        support /= 2
    if looks_like(question.value, stated):
        return (support + BACKGROUND) * (1 + min(telling_digits(stated), 4) ** 2 / 2)
    return support
