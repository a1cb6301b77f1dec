"""The statements that bear on a question, each with how far its label matches."""

import heapq
from collections.abc import Iterator
from typing import NamedTuple

from editor.claims.agreement import Fit, are_comparable, looks_like, telling_digits
from editor.claims.claim import Kind, Sighting
from editor.claims.question import Question
from editor.claims.stated import StatedValue, StatedValues

# Support starts as the overlap of two labels: one word that stands next to both values gives 1.
_SAME_FIELD = 5.0
_NEWEST_DATE = 1.0  # of a source, when the question is the last update
_PER_COMPANION = 0.3  # for another value of the sentence that the passage has too
_MOST_COMPANIONS = 3
_CROWD = 8  # values in a passage, beyond which each counts for less as a companion
_MOST_RIVALS = 60  # of one source, by overlap


class Candidate(NamedTuple):
    """A statement, weighed as the answer to one question. One that does not fit is a rival."""

    source: str
    statement: StatedValue
    fit: Fit
    overlap: float
    support: float
    is_same_field: bool

    def sighting(self) -> Sighting:
        passage, value = self.statement.passage, self.statement.value
        return Sighting(self.source, passage, value.written, self.fit is not Fit.NONE)


def candidates(question: Question, source: str, statements: StatedValues) -> Iterator[Candidate]:
    """Yield the statements that agree with the value, or that could stand in its place."""
    claimed = question.value
    companions = {value.form for value, _ in question.neighbours} - {claimed.form}
    fits, overlaps = statements.agreeing(claimed), statements.overlaps(question.label)
    is_telling = claimed.kind is not Kind.NUMBER or telling_digits(claimed) > 2
    rivals = {
        *heapq.nlargest(_MOST_RIVALS, overlaps, key=overlaps.__getitem__),
        *statements.of_field(question.field),
        *(statements.where(looks_like, claimed) if is_telling else ()),
    }
    for index in sorted({*fits, *rivals}):
        each = statements.all[index]
        if index not in fits and not are_comparable(claimed, each.value):
            continue
        overlap = overlaps.get(index, 0.0)
        is_same_field = index in statements.of_field(question.field)
        is_newest = question.field == "last_updated" and each.value.form == statements.newest_date
        shared = min(len(companions & each.company - {each.value.form}), _MOST_COMPANIONS)
        support = overlap + _SAME_FIELD * is_same_field + _NEWEST_DATE * is_newest
        support += _PER_COMPANION * shared * min(_CROWD / len(each.company), 1)
        yield Candidate(source, each, fits.get(index, Fit.NONE), overlap, support, is_same_field)
