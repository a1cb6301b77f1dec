"""Gives the verdict on one value, and picks the passages to show with it."""

from collections.abc import Iterator, Mapping

from editor.claims.agreement import Fit, are_comparable, fit, looks_like, telling_digits
from editor.claims.binding import (
    Candidate,
    is_bound,
    is_neighbour,
    is_of_something_else,
    is_swapped,
)
from editor.claims.claim import Kind, Sighting, Verdict
from editor.claims.labels import overlap, words_in
from editor.claims.query import Query
from editor.claims.stated import StatedValues

# Support starts as the overlap of two labels: one word that stands next to both values gives 1.
_SAME_FIELD = 5.0
_NEWEST_DATE = 1.0  # of a source, when the query is the last update
_PER_COMPANION = 0.3  # for another value of the sentence that the passage has too
_MOST_COMPANIONS = 3
_CROWD = 8  # values in a passage, beyond which each counts for less as a companion
_SAME_CONTEXT = {1: 1.5, 2: 1.0, 3: 0.6, 4: 0.3}  # the support of a near miss, by telling digits
_SPLITS = frozenset(words_in("train validation test"))
_LEAD = 1.3  # times the support of a value that agrees


def answer(
    query: Query, stated: Mapping[str, StatedValues]
) -> tuple[Verdict, tuple[Sighting, ...]]:
    """Return the verdict of some sources on a value, and the passages that led to it."""
    if query.field == "dataset.size":  # the size of a split does not contradict the whole's
        parts = (each.value for it in stated.values() for each in it.all if each.row & _SPLITS)
        forms = {part.form for part in parts if not looks_like(query.value, part)}
        query = query._replace(explained=query.explained | forms)
    weighed = [each for source in stated for each in _candidates(query, source, stated[source])]
    verdict, shown = _decide(query, sorted(weighed, key=lambda each: -each.support))
    return verdict, tuple(each.sighting() for each in shown)


def _candidates(query: Query, source: str, values: StatedValues) -> Iterator[Candidate]:
    """Yield the values of a source that agree with the page's, or that could stand in its place."""
    claimed = query.value
    companions = {value.form for value, _ in query.neighbours} - {claimed.form}
    for each in values.bearing_on(claimed, query.label, query.field):
        if not (how := fit(claimed, each.value)) and not are_comparable(claimed, each.value):
            continue
        words = overlap(query.label, each.label)
        is_same_field = bool(query.field) and each.passage.field == query.field
        is_newest = query.field == "last_updated" and each.value.form == values.newest_date
        shared = companions.intersection(it.form for it in each.company) - {each.value.form}
        company = min(len(shared), _MOST_COMPANIONS) * min(_CROWD / len(each.company), 1)
        support = words + _SAME_FIELD * is_same_field + _NEWEST_DATE * is_newest
        support += _PER_COMPANION * company
        yield Candidate(source, each, how, words, support, is_same_field)


def _decide(query: Query, weighed: list[Candidate]) -> tuple[Verdict, list[Candidate]]:
    agreeing = [each for each in weighed if each.fit]
    rivals = [each for each in weighed if not each.fit]
    contrary = next((rival for rival in rivals if _contradicts(query, rival)), None)
    bound: dict[str, Candidate] = {}  # the best of each source
    for each in agreeing:
        if each.source not in bound and is_bound(query, each, rivals):
            bound[each.source] = each
    best = next(iter(bound.values()), None)
    if best and not is_swapped(query, best.stated, rivals):
        is_rivalled = contrary and (contrary.is_same_field or contrary.support > 2 * best.support)
        if contrary and is_rivalled and contrary.source not in bound:
            return Verdict.UNSURE, [best, contrary]
        return Verdict.FOUND, list(bound.values())
    if contrary and all(
        each.support * _LEAD <= contrary.support for each in agreeing if each.fit is not Fit.VAGUE
    ):
        return Verdict.DIFFERS, [contrary]
    # A 5 that shares no word with the claim is not "there" in any sense.
    is_telling = telling_digits(query.value) > 2
    if there := [each for each in agreeing if each.support or is_telling]:
        return Verdict.UNSURE, there[:1]
    near = (it for it in rivals if is_telling and looks_like(query.value, it.stated.value))
    return Verdict.NOT_FOUND, list(near)[:1]


def _contradicts(query: Query, rival: Candidate) -> bool:
    """Tell whether another value has the claim's very label, or is a near miss in its context."""
    stated = rival.stated
    is_unrelated = rival.source in query.unrelated and rival.overlap < _SAME_CONTEXT[1]
    if is_unrelated or stated.value.form in query.explained:
        return False
    if rival.is_same_field:
        return rival.source not in query.unrelated
    if looks_like(query.value, stated.value):
        is_year = query.value.kind is Kind.DATE and query.value.number is not None
        digits = 1 if is_year else min(telling_digits(stated.value), max(_SAME_CONTEXT))
        is_close = rival.support >= _SAME_CONTEXT[digits]
    else:
        is_cell = bool(stated.row and stated.column) and not query.field
        is_close = is_cell and stated.row | stated.column <= query.label.keys()
    return is_close and not (is_neighbour(query, stated) or is_of_something_else(query, stated))
