"""Tells whether a source gives a value for the same thing as the page does.

Thresholds are in units of overlap, where one word that stands next to both values gives 1.
"""

from collections.abc import Sequence
from typing import NamedTuple

from editor.claims.agreement import Fit, are_comparable, fit, may_be_share, telling_digits
from editor.claims.claim import Kind, Sighting
from editor.claims.labels import Label, overlap, words_in
from editor.claims.names import is_reference
from editor.claims.query import Query
from editor.claims.stated import StatedValue

_NEEDED = {1: 1.35, 2: 0.8, 3: 0.3, 4: 0.2}  # by telling digits: a 5 is in any text by chance
_NEEDED_IN_DOUBT = 1.5  # if its source never names the benchmark
_LEAD = 1.2  # times the support, at which a value elsewhere takes the label for itself
_LEAD_IF_SHORT = 0.7  # likewise for one of two digits, in code or counting the same things
_LEAD_OF_NEIGHBOUR = 1.3  # times the overlap, likewise for another value of the page's sentence
_LEAD_IF_STATED = 0.8  # at which the page's own mention of a rival accounts for it
_LEAD_IF_SWAPPED = 0.1
_NEAR = 0.45  # the weight of a word that is plainly said of the value
_SIDE_SPLITS = words_in("train validation")


class Candidate(NamedTuple):
    """A stated value, weighed as the answer to one query. One that does not fit is a rival."""

    source: str
    stated: StatedValue
    fit: Fit
    overlap: float
    support: float  # the overlap, and more for the same field or the same neighbours
    is_same_field: bool

    def sighting(self) -> Sighting:
        passage, value = self.stated.passage, self.stated.value
        return Sighting(self.source, passage, value.written, self.fit is not Fit.NONE)


def is_bound(query: Query, candidate: Candidate, rivals: Sequence[Candidate]) -> bool:
    """Tell whether an agreeing value matches the claim's label well, and no other one as well."""
    return (
        candidate.fit is not Fit.VAGUE
        and candidate.support >= _needed(query, candidate)
        and not is_of_something_else(query, candidate.stated)
        and not _is_taken(query, candidate, _LEAD_OF_NEIGHBOUR)
        and not any(_fits_better(query, rival, candidate) for rival in rivals)
    )


def is_of_something_else(query: Query, stated: StatedValue) -> bool:
    """Tell whether a value is of another work, model, split or version, or may be."""
    return (
        stated.passage.is_jumbled
        or is_reference(stated.passage)
        or _is_of_another_model(query, stated)
        or _is_of_a_split(query, stated)
        or _is_of_another_version(query, stated)
    )


def is_neighbour(query: Query, stated: StatedValue) -> bool:
    """Tell whether the page gives a value a place of its own in the same sentence."""
    return any(fit(value, stated.value) for value, _ in query.neighbours)


def is_swapped(query: Query, best: StatedValue, rivals: Sequence[Candidate]) -> bool:
    """Tell whether this value and a neighbour would fit better in each other's place."""
    for value, label in query.neighbours:
        stated = [it.stated for it in rivals if fit(value, it.stated.value) > Fit.VAGUE]
        beside = [each for each in stated if each.passage is best.passage]
        if not stated or value.kind is not query.value.kind:
            continue
        if _gain_of_swap(query.label, label, best, beside or stated) > _LEAD_IF_SWAPPED:
            return True
    return False


def _needed(query: Query, candidate: Candidate) -> float:
    """Return the support that an agreeing value needs: more, the likelier it is there by chance."""
    digits, counts = min(telling_digits(query.value), max(_NEEDED)), candidate.stated.counts
    is_of_same_things = counts if query.field == "dataset.size" else query.counts & counts
    if digits == max(_NEEDED) and is_of_same_things:
        return 0
    if candidate.source in query.unrelated and query.value.kind is not Kind.LICENCE:
        return _NEEDED_IN_DOUBT
    is_rounded = candidate.fit is Fit.ROUNDED and query.value.number is not None
    return _NEEDED[min(digits, 2) if is_rounded or query.value.kind is Kind.DATE else digits]


def _fits_better(query: Query, rival: Candidate, candidate: Candidate) -> bool:
    """Tell whether another value has a better claim to the page's words."""
    ours, theirs = candidate.stated, rival.stated
    is_in_source, is_short = rival.source == candidate.source, telling_digits(query.value) < 3
    if candidate.is_same_field:
        return False
    is_in_table = is_in_source and ours.column and theirs.passage.block == ours.passage.block
    if is_in_table and (theirs.row == ours.row or theirs.column == ours.column):
        own, other = _cell_rank(query, candidate), _cell_rank(query, rival)
        is_better = other > own or (other == own and (is_short or theirs.row != ours.row))
    elif theirs.passage is ours.passage:
        is_better = rival.overlap > candidate.overlap
    else:
        is_alike = query.counts & theirs.counts or ours.passage.kind == "code"
        lead = _LEAD_IF_SHORT if is_short and is_alike else _LEAD
        is_better = (
            rival.support > candidate.support * lead
            and (is_short or is_in_source)
            and not is_of_something_else(query, theirs)
        )
    lead = _LEAD_IF_STATED if is_neighbour(query, theirs) else 1
    return is_better and not _is_taken(query, rival, lead)


def _is_taken(query: Query, candidate: Candidate, lead: float) -> bool:
    """Tell whether a source's words fit another value of the page's sentence better.

    A twin of the claimed value needs no lead, as one stated value cannot back both.
    """
    return any(
        overlap(label, candidate.stated.label)
        > candidate.overlap * (1 if value.form == query.value.form else lead)
        for value, label in query.neighbours
        if are_comparable(query.value, value)
    )


def _cell_rank(query: Query, cell: Candidate) -> tuple[float, int]:
    """Rank the cells of a table. A page that says "Owl" means `Owl`, and not `Owl-Chat`."""
    words = cell.stated.row | cell.stated.column
    unsaid = [word for word in words - query.label.keys() if not word.isdigit()]
    return round(cell.overlap, 2), -len(unsaid) if may_be_share(query.value) else 0


def _is_of_another_model(query: Query, stated: StatedValue) -> bool:
    """Tell whether a score may be someone else's: its row is not named, or GPT-4 is not GPT-5."""
    if not may_be_share(query.value):
        return False
    said = {*query.label, *(value.form for value, _ in query.neighbours)}
    numbered = {word for word in stated.row if word[0].isdigit() and len(word) < 4}
    if "best" not in said and any(it and said.isdisjoint(it) for it in (stated.row, numbered)):
        return True
    numerals = {word: weight for word, weight in query.label.items() if word[0].isdigit()}
    nearest = max(numerals.values(), default=0)
    shared = (word for word in numerals if numerals[word] == nearest and word in stated.label)
    return nearest >= _NEAR and not any(shared)


def _is_of_a_split(query: Query, stated: StatedValue) -> bool:
    """Tell whether the size of a dataset is taken from its training or validation split."""
    side = max(stated.label.get(word, 0) for word in _SIDE_SPLITS)
    is_side = side >= _NEAR and side > stated.label.get("test", 0)
    return query.field == "dataset.size" and is_side and stated.passage.field != query.field


def _is_of_another_version(query: Query, stated: StatedValue) -> bool:
    """Tell whether the page's sentence and the passage each name versions, and none in common."""
    ours = {value.form for value, _ in query.neighbours if value.kind is Kind.VERSION}
    theirs = {value.form for value in stated.company if value.kind is Kind.VERSION}
    is_version = query.value.kind is Kind.VERSION
    return bool(ours and theirs) and not is_version and ours.isdisjoint(theirs)


def _gain_of_swap(
    ours: Label, theirs: Label, stated: StatedValue, others: list[StatedValue]
) -> float:
    """Return how much more two labels overlap with each other's values than with their own."""
    straight = overlap(ours, stated.label) + max(overlap(theirs, each.label) for each in others)
    return overlap(theirs, stated.label) + max(overlap(ours, it.label) for it in others) - straight
