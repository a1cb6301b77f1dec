"""Whether an agreeing value is of another subject: a model, a benchmark, a split or a version."""

import re
from collections.abc import Sequence

from editor.claims.candidates import Candidate
from editor.claims.claim import Kind
from editor.claims.labels import words_in
from editor.claims.question import Question
from editor.claims.stated import StatedValue

SPLITS = frozenset(words_in("train validation test"))
_NUMBERED_NAME = re.compile(r"\b([A-Z][A-Za-z]{1,30})[ -](\d{1,2}(?:\.\d)?)(?![\d%]|[.,]\d)")
# A name with a capital inside, as benchmarks have, that is said to hold the value.
_OWNER = re.compile(r"\b([A-Z][a-z]{0,20}[A-Z][\w-]{0,30}) (?:has|contains|consists of) $")
_HISTORY = re.compile(r"change ?log|history|release notes", re.IGNORECASE)


def is_of_another_subject(
    question: Question, candidate: Candidate, rivals: Sequence[Candidate]
) -> bool:
    """Tell whether the source, with the other values that it gives, speaks of something else."""
    stated = candidate.statement
    others = [rival.statement for rival in rivals if rival.source == candidate.source]
    return (
        _has_another_number(question, stated)
        or _has_another_owner(question, stated)
        or _is_a_split(question, stated)
        or any(
            _is_a_variant(question, stated, other)
            or _is_under_another_heading(question, stated, other)
            or _is_beside_the_benchmarks_row(question, stated, other)
            or _is_outdated(question, stated, other)
            for other in others
        )
    )


def is_of_another_task(
    question: Question, candidate: Candidate, rivals: Sequence[Candidate]
) -> bool:
    """Tell whether a file gives the field for several tasks, and names the benchmark in another."""
    others = (it for it in rivals if it.is_same_field and it.source == candidate.source)
    is_elsewhere = any(_is_named(question, other.statement) for other in others)
    return is_elsewhere and not _is_named(question, candidate.statement)


def _has_another_number(question: Question, stated: StatedValue) -> bool:
    """Tell whether the page says "Owl 3" where the row says "Owl 2"."""
    ours = set(_NUMBERED_NAME.findall(question.line))
    names = (cell.text for cell in stated.passage.cells) if stated.row else ()
    theirs = {pair for name in names for pair in _NUMBERED_NAME.findall(name)}
    return ours.isdisjoint(theirs) and not dict(ours).keys().isdisjoint(dict(theirs))


def _has_another_owner(question: Question, stated: StatedValue) -> bool:
    owner = _OWNER.search(stated.sense.before)
    if not owner or not question.name:
        return False
    return not {*words_in(owner[1])} <= {*question.name, *question.label}


def _is_a_split(question: Question, stated: StatedValue) -> bool:
    """Tell whether a size comes from the row of a split that the page does not speak of."""
    splits = stated.row & SPLITS
    return question.field == "dataset.size" and bool(splits) and splits.isdisjoint(question.label)


def _is_a_variant(question: Question, stated: StatedValue, other: StatedValue) -> bool:
    """Tell whether the page says "Owl", the row is "Owl-Chat", and "Owl" has a row of its own."""
    is_in_column = other.passage.block == stated.passage.block and other.column == stated.column
    is_named = bool(other.row) and stated.row & question.label.keys() == other.row
    return is_in_column and is_named and other.row < stated.row


def _is_under_another_heading(question: Question, stated: StatedValue, other: StatedValue) -> bool:
    """Tell whether a like table stands under the benchmark's name, and this one under another."""
    if not (question.name and stated.column and stated.column == other.column):
        return False
    ours, theirs = ({*words_in(" ".join(it.passage.headings[-1:]))} for it in (stated, other))
    is_unnamed = not question.name <= ours and (ours - question.name).isdisjoint(question.label)
    return question.name <= theirs and is_unnamed


def _is_beside_the_benchmarks_row(
    question: Question, stated: StatedValue, other: StatedValue
) -> bool:
    """Tell whether a field's value is from one row, while another row names the benchmark."""
    is_in_column = bool(stated.column) and other.column == stated.column
    is_elsewhere = _is_named(question, other) and not _is_named(question, stated)
    return bool(question.field) and is_in_column and is_elsewhere


def _is_named(question: Question, statement: StatedValue) -> bool:
    return all(word in statement.passage.text.lower() for word in question.name)


def _is_outdated(question: Question, stated: StatedValue, other: StatedValue) -> bool:
    """Tell whether a count is from a changelog, while the text above it counts otherwise."""
    if not (stated.counts & other.counts and _is_history(stated)) or _is_history(other):
        return False
    is_dated = any(value.kind in (Kind.DATE, Kind.VERSION) for value, _ in question.neighbours)
    shared = {
        word for word in question.label if stated.label.get(word, 0) > other.label.get(word, 0)
    }
    return not (is_dated or question.sense.is_past or shared - question.name - stated.counts)


def _is_history(statement: StatedValue) -> bool:
    return any(map(_HISTORY.search, statement.passage.headings[-2:]))
