"""Each value that a source states, with the label that it is bound to."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from editor.claims.agreement import Fit, fit
from editor.claims.claim import Kind
from editor.claims.labels import BACKGROUND, Label, label_of, labels_in, merged, thing_counted
from editor.claims.sense import Sense
from editor.claims.values import Value, values_in
from editor.sources.document import Document, Passage

_HEADING_WEIGHT = 0.35  # of the nearest heading or caption
_OUTER_KEY_WEIGHT = 0.6
_MOST_WORDS_OF_A_NAME = 8  # a longer cell is prose, and names no row
_ROW_NUMBERS = ("#", "no", "no.", "id", "index")
_TERM = re.compile(r"[^\W\d][\w -]{0,30}(?= \(\w+\): |: )")  # that the rest of its line defines
_SCORES = re.compile(r"%|\b(?:acc|accuracy|score|rate)\b", re.IGNORECASE)  # in a column's heading
_LONGEST_PASSAGE = 4000  # beyond this it is data, not a sentence


class StatedValue(NamedTuple):
    """A value in a source. One in a table also has the words that name its row and column."""

    passage: Passage
    value: Value
    label: Label
    company: frozenset[str]  # the forms of all values in the passage
    counts: frozenset[str] = frozenset()  # names for the things that it counts
    row: frozenset[str] = frozenset()
    column: frozenset[str] = frozenset()
    sense: Sense = Sense()


class StatedValues:
    """Holds all that one source states. Look-ups give positions in `all`."""

    def __init__(self, document: Document) -> None:
        self.all = [each for passage in document.passages for each in _statements_of(passage)]
        dates = (each.value.form for each in self.all if each.value.kind is Kind.DATE)
        self.newest_date = max(dates, default="")
        self._by_word: dict[str, list[tuple[int, float]]] = defaultdict(list)
        self._by_value: dict[Value, list[int]] = defaultdict(list)
        self._by_field: dict[str, list[int]] = defaultdict(list)
        self._fits: dict[Value, dict[int, Fit]] = {}
        for index, statement in enumerate(self.all):
            self._by_value[statement.value._replace(start=0, end=0)].append(index)
            if statement.passage.field:
                self._by_field[statement.passage.field].append(index)
            for word, weight in statement.label.items():
                self._by_word[word].append((index, weight))

    def agreeing(self, claimed: Value) -> dict[int, Fit]:
        """Find the statements that agree with a value, and say how well each does."""
        claimed = claimed._replace(start=0, end=0)
        if claimed not in self._fits:
            agreeing = self.where(fit, claimed)
            self._fits[claimed] = {at: fit(claimed, self.all[at].value) for at in agreeing}
        return self._fits[claimed]

    def where(self, test: Callable[[Value, Value], object], claimed: Value) -> list[int]:
        """Find the statements whose value passes a test against the claimed one."""
        return [at for value, ats in self._by_value.items() if test(claimed, value) for at in ats]

    def of_field(self, path: str) -> list[int]:
        """Find the statements that a harness file, a card or an API makes for a page's field."""
        return self._by_field.get(path, [])

    def overlaps(self, label: Label) -> dict[int, float]:
        """Find the statements that share a word with a label, and give the overlap of each."""
        scores: dict[int, float] = defaultdict(float)
        for word, weight in label.items():
            for index, theirs in self._by_word.get(word, ()):
                scores[index] += weight * theirs
        return scores


@lru_cache(maxsize=32)
def statements_in(document: Document) -> StatedValues:
    """Return what a source states. It is worked out once for all the claims held against it."""
    return StatedValues(document)


def _statements_of(passage: Passage) -> list[StatedValue]:
    """Return the values of one passage, each with its label."""
    if passage.cells:
        found = list(_in_row(passage))
    elif (passage.key or passage.field) and passage.value:
        found = list(_in_data(passage))
    else:
        term = _TERM.match(passage.text)
        found = list(
            _in_line(passage, passage.text, label_of(term[0], _OUTER_KEY_WEIGHT) if term else {})
        )
    if not found:
        return []
    company = frozenset(statement.value.form for statement in found)
    above = [label_of(heading, BACKGROUND) for heading in passage.headings[:-1]]
    above += [label_of(heading, _HEADING_WEIGHT) for heading in passage.headings[-1:]]
    return [each._replace(label=merged((each.label, *above)), company=company) for each in found]


def _in_line(passage: Passage, line: str, outer: Label) -> Iterator[StatedValue]:
    line = line[:_LONGEST_PASSAGE]
    values = values_in(line)
    for value, label in zip(values, labels_in(line, values) if values else (), strict=True):
        counts, sense = thing_counted(line, value), Sense.of(line, value)
        yield StatedValue(passage, value, merged((label, outer)), frozenset(), counts, sense=sense)


def _in_data(passage: Passage) -> Iterator[StatedValue]:
    outer = label_of(" ".join(passage.key[:-1]), _OUTER_KEY_WEIGHT)
    own = label_of(" ".join(passage.key[-1:]), 1.0 if _is_bare(passage.value) else BACKGROUND)
    yield from _in_line(passage, passage.value, merged((own, outer)))


def _in_row(passage: Passage) -> Iterator[StatedValue]:
    names = [cell.text for cell in passage.cells if _names_row(cell.text)]
    row = label_of(" ".join(names[:2]))
    rest = label_of(" ".join(names[2:]), _HEADING_WEIGHT)
    for cell in passage.cells:
        if cell.column.lower() in _ROW_NUMBERS:
            continue
        column = label_of(cell.column)
        if _is_bare(cell.text):
            for each in _in_line(passage, cell.text, merged((row, column, rest))):
                value = each.value
                if value.kind is Kind.NUMBER and value.step == 1 and _SCORES.search(cell.column):
                    value = value._replace(is_percent=True)
                yield each._replace(value=value, row=frozenset(row), column=frozenset(column))
        else:
            around = dict.fromkeys((*row, *column), _HEADING_WEIGHT)
            yield from _in_line(passage, cell.text, around)


def _names_row(text: str) -> bool:
    has_word = bool(re.search(r"[^\W\d]", text))
    return has_word and len(text.split()) <= _MOST_WORDS_OF_A_NAME and not _is_bare(text)


def _is_bare(text: str) -> bool:
    """Tell whether a cell or a data value is values, with at most a unit or a mark beside them."""
    values = values_in(text[:_LONGEST_PASSAGE])
    if not values or (values[0].kind is Kind.NUMBER and values[0].start > 2):
        return False
    return len(text) - sum(len(value.written) for value in values) <= 8
