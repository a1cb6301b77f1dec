"""Whether a source gives a value for the same thing as the page does.

Thresholds are in units of overlap, where one word that stands next to both values gives 1.
"""

from collections.abc import Sequence

from editor.claims.agreement import Fit, fit, looks_like, may_be_share, telling_digits
from editor.claims.candidates import Candidate
from editor.claims.claim import Kind
from editor.claims.labels import Label, overlap, thing_counted, words_in
from editor.claims.names import is_reference
from editor.claims.question import Question
from editor.claims.sense import says_otherwise
from editor.claims.stated import StatedValue, StatedValues
from editor.claims.subjects import is_of_another_subject, is_of_another_task
from editor.claims.values import Value

_NEEDED = {1: 0.8, 2: 0.5, 3: 0.15, 4: 0.0}  # by telling digits: a 5 is in any text by chance
_NEEDED_IF_ROUNDED = 0.7
_NEEDED_IN_DOUBT = 1.5  # if it counts other things, or its source never names the benchmark
_LEAD_IN_TABLE = 0.1  # at which another cell of the row or column takes the label for itself
_LEAD_IN_PASSAGE = 1.3  # times the overlap, likewise for another value of the sentence
_LEAD_ELSEWHERE = 1.8  # times the support, and then `_NEAR` more
_LEAD_IF_SWAPPED = 0.1
_NEAR = 0.45  # the weight of a word that is plainly said of the value
_SAME_LABEL = 2.5  # at which another value contradicts the page


def is_bound(question: Question, candidate: Candidate, rivals: Sequence[Candidate]) -> bool:
    """Tell whether an agreeing value matches the claim's label well, and no other one better."""
    if candidate.fit is Fit.VAGUE or candidate.support < _needed(question, candidate):
        return False
    if candidate.is_same_field:
        return not is_of_another_task(question, candidate, rivals)
    return not (
        is_reference(candidate.statement.passage)
        or _is_of_another_model(question, candidate.statement)
        or says_otherwise(question.sense, candidate.statement.sense)
        or is_of_another_subject(question, candidate, rivals)
        or any(_outbids(question, rival, candidate) for rival in rivals)
    )


def is_swapped(question: Question, best: Candidate, statements: StatedValues) -> bool:
    """Tell whether this value and a neighbour would fit better in each other's place."""
    for value, label in question.neighbours:
        if value.kind is not question.value.kind or fit(question.value, value):
            continue
        fits = statements.agreeing(value)
        stated = [statements.all[index] for index in fits if fits[index] > Fit.VAGUE]
        beside = [each for each in stated if each.passage is best.statement.passage]
        if not stated:
            continue
        gain = _gain_of_swap(question.label, label, best.statement, beside or stated)
        is_turned = bool(beside) and all(_is_turned(question, value, best, it) for it in beside)
        if gain > (-_LEAD_IF_SWAPPED if is_turned else _LEAD_IF_SWAPPED):
            return True
    return False


def contradicts(question: Question, rival: Candidate) -> bool:
    """Tell whether another value has the very label of the claim."""
    statement = rival.statement
    if rival.source in question.strangers or statement.value.form in question.explained:
        return False
    if rival.is_same_field:
        return True
    if question.field or rival.overlap < _SAME_LABEL or _is_neighbour(question, rival):
        return False
    if _is_of_another_model(question, statement) or is_reference(statement.passage):
        return False
    if says_otherwise(question.sense, statement.sense):
        return False
    if statement.row and statement.column:
        return statement.row | statement.column <= question.label.keys()
    return looks_like(question.value, statement.value)


def outweighs(candidate: Candidate, contrary: Candidate) -> bool:
    """Tell whether an agreeing value has enough support to keep the verdict from `differs`."""
    if candidate.source != contrary.source and not contrary.statement.column:
        return candidate.overlap >= _NEAR or candidate.is_same_field
    return candidate.overlap * _LEAD_IN_PASSAGE > contrary.support


def _needed(question: Question, candidate: Candidate) -> float:
    """Return the support that an agreeing value needs: more, the likelier it is there by chance."""
    claimed, digits = question.value, min(telling_digits(question.value), max(_NEEDED))
    ours, theirs = thing_counted(question.line, claimed), candidate.statement.counts
    is_stranger = candidate.source in question.strangers and claimed.kind is not Kind.LICENCE
    if is_stranger or (ours and theirs and not ours & theirs and digits < max(_NEEDED)):
        return _NEEDED_IN_DOUBT
    is_rounded = candidate.fit is Fit.ROUNDED and claimed.number is not None
    return max(_NEEDED[digits], _NEEDED_IF_ROUNDED * is_rounded)


def _is_of_another_model(question: Question, statement: StatedValue) -> bool:
    """Tell whether a score may be someone else's: its row is not named, or GPT-4 is not GPT-5."""
    if not may_be_share(question.value):
        return False
    if statement.row and question.label.keys().isdisjoint({*statement.row, "best"}):
        return True
    numerals = {word: weight for word, weight in question.label.items() if word[0].isdigit()}
    nearest = max(numerals.values(), default=0)
    shared = (word for word in numerals if numerals[word] == nearest and word in statement.label)
    return nearest >= _NEAR and not any(shared)


def _outbids(question: Question, rival: Candidate, candidate: Candidate) -> bool:
    if rival.overlap <= candidate.overlap or says_otherwise(question.sense, rival.statement.sense):
        return False
    ours, theirs = candidate.statement, rival.statement
    is_beside = theirs.passage is ours.passage
    if is_beside and _is_neighbour(question, rival):
        return False  # the test for a swap decides
    is_near = rival.source == candidate.source and theirs.passage.block == ours.passage.block
    if is_near and ours.column and (is_beside or theirs.column == ours.column):
        return rival.overlap > candidate.overlap + _LEAD_IN_TABLE
    if is_beside:
        return rival.overlap > candidate.overlap * _LEAD_IN_PASSAGE
    if rival.overlap <= candidate.support * _LEAD_ELSEWHERE + _NEAR:
        return False
    may_be_chance = telling_digits(question.value) < 3 or looks_like(question.value, theirs.value)
    return may_be_chance and not _is_neighbour(question, rival)


def _is_neighbour(question: Question, rival: Candidate) -> bool:
    """Tell whether the page gives the rival's value a place of its own in the same sentence."""
    return any(fit(value, rival.statement.value) for value, _ in question.neighbours)


def _gain_of_swap(
    ours: Label, theirs: Label, stated: StatedValue, others: list[StatedValue]
) -> float:
    """Return how much more two labels overlap with each other's statements than with their own."""
    straight = overlap(ours, stated.label) + max(overlap(theirs, each.label) for each in others)
    return overlap(theirs, stated.label) + max(overlap(ours, it.label) for it in others) - straight


def _is_turned(question: Question, value: Value, best: Candidate, other: StatedValue) -> bool:
    """Tell whether two values with no word between, as in "5 to 8", stand the other way round."""
    claimed = question.value
    between = question.line[min(value.end, claimed.end) : max(value.start, claimed.start)]
    is_first = best.statement.value.start < other.value.start
    return not (other.column or words_in(between)) and is_first != (claimed.start < value.start)
