"""Indexes each value that a source states, with its label."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from editor.claims.agreement import lookup_keys
from editor.claims.claim import Kind
from editor.claims.labels import BACKGROUND, Label, label_of, labels_in, merged, thing_counted
from editor.claims.ranking import WeightedIndex
from editor.claims.values import Value, values_in
from editor.sources.document import Document, Passage

_HEADING_WEIGHT = 0.35  # of the nearest heading or caption
_OUTER_KEY_WEIGHT = 0.6
_MOST_WORDS_OF_A_NAME = 8  # a longer cell is prose, and names no row
_ROW_NUMBERS = ("#", "no", "no.", "id", "index")
_NAME = re.compile(r"[^\W\d]{2}")  # before a value, as in `Owl (2031)`
_LONGEST_ENTRY = 8  # passages
_MOST_RIVALS = 40  # of one source, for each way to look them up
_LONGEST_PASSAGE = 4000  # beyond this it is data, not a sentence


class StatedValue(NamedTuple):
    """A value in a source. One in a table also has the words that name its row and column."""

    passage: Passage
    value: Value
    label: Label
    counts: frozenset[str] = frozenset()  # names for the things that it counts
    company: tuple[Value, ...] = ()  # all values of the passage, and of the heading above it
    row: frozenset[str] = frozenset()
    column: frozenset[str] = frozenset()


class StatedValues:
    """Holds all that one source states. A look-up costs the same however much that is."""

    def __init__(self, document: Document) -> None:
        passages = document.passages
        self.all = [each for at in range(len(passages)) for each in _stated_at(at, passages)]
        dates = (each.value.form for each in self.all if each.value.kind is Kind.DATE)
        self.newest_date = max(dates, default="")
        self._index = WeightedIndex(each.label for each in self.all)
        self._by_key: dict[str, list[int]] = defaultdict(list)
        for at, each in enumerate(self.all):
            for key in (*lookup_keys(each.value), each.passage.field):
                self._by_key[key].append(at)

    def bearing_on(self, claimed: Value, label: Label, field: str) -> list[StatedValue]:
        """List the values that are like a claimed one, or have its label or its field."""
        places = set(self._index.matches(label, _MOST_RIVALS))
        for key in filter(None, (*lookup_keys(claimed), field)):
            places.update(self._by_key.get(key, [])[:_MOST_RIVALS])
        return [self.all[at] for at in sorted(places)]


@lru_cache(maxsize=32)
def stated_in(document: Document) -> StatedValues:
    """Return what a source states. It is worked out once for all the claims held against it."""
    return StatedValues(document)


def _stated_at(at: int, passages: Sequence[Passage]) -> list[StatedValue]:
    """Return the values of one passage, each with its label."""
    passage = passages[at]
    if passage.cells:
        found = list(_in_row(passage))
    elif (passage.key or passage.field) and passage.value:
        found = list(_in_data(passage))
    else:
        found = list(_in_line(passage, passage.text, {}))
    if not found:
        return []
    heading = " ".join(passage.headings[-1:])
    company = (*(each.value for each in found), *values_in(heading))
    around = [label_of(heading, _HEADING_WEIGHT), label_of(" ".join(passage.headings), BACKGROUND)]
    if any(each.value.kind is not Kind.NUMBER for each in found):
        around += [label_of(text, _OUTER_KEY_WEIGHT) for text in _rest_of_entry(at, passages)]
    return [each._replace(label=merged((each.label, *around)), company=company) for each in found]


def _rest_of_entry(at: int, passages: Sequence[Passage]) -> list[str]:
    """Return what a date, version or id is of: the text under its heading, or its BibTeX title."""
    own = passages[at]
    if own.kind == "heading":
        under = passages[at + 1 : at + 1 + _LONGEST_ENTRY]
        return [each.text for each in under if each.headings[-1:] == (own.text,)]
    above = reversed(passages[max(at - _LONGEST_ENTRY, 0) : at]) if own.kind == "code" else ()
    return [each.text for each in above if each.text.lower().startswith("title")][:1]


def _in_line(passage: Passage, line: str, outer: Label) -> Iterator[StatedValue]:
    values = values_in(line := line[:_LONGEST_PASSAGE])
    for value, label in zip(values, labels_in(line, values) if values else (), strict=True):
        yield StatedValue(passage, value, merged((label, outer)), thing_counted(line, value))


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
                yield each._replace(row=frozenset(row), column=frozenset(column))
        else:
            around = dict.fromkeys((*row, *column), _HEADING_WEIGHT)
            yield from _in_line(passage, cell.text, around)


def _names_row(text: str) -> bool:
    has_word = bool(re.search(r"[^\W\d]", text))
    return has_word and len(text.split()) <= _MOST_WORDS_OF_A_NAME and not _is_bare(text)


def _is_bare(text: str) -> bool:
    """Tell whether a cell or a data value is values, with at most a unit or a mark beside them."""
    values = values_in(text[:_LONGEST_PASSAGE])
    if not values or _NAME.search(text, 0, values[0].start):
        return False
    return len(text) - sum(len(value.written) for value in values) <= 8
