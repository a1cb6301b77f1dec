"""Finds a recorded cell again by its row and column, and tells when a top score is beaten."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from editor.claims.values import Value, values_in
from editor.sources.document import Cell, Passage
from editor.watch.citation import Citation
from editor.watch.standing import Anchor
from editor.watch.words import (
    could_replace,
    heading_likeness,
    is_claimed,
    likeness,
    mark,
    stated_values,
    tells_the_past,
    words,
)

_RANKS = words("rank position no")
NO_CONTESTANT = words("human oracle")
_ALIKE = 0.5


class Score(NamedTuple):
    """A number in a table."""

    number: Decimal
    written: str
    row: Passage


def cells_stating(citation: Citation) -> list[Cell]:
    """List the cells of a recorded row that hold its value, unless that is part of its label."""
    cells = [cell for cell in citation.passage.cells if not _is_label(cell)]
    return [cell for cell in cells if stated_values(citation, cell.text)]


def label(row: Passage, besides: Cell) -> frozenset[str]:
    """Return the words that name a row: those of its first cell that is no figure or rank."""
    others = [c for c in row.cells if c != besides and words(c.text) and not _is_rank(c)]
    named = [cell for cell in others if _is_label(cell)] or others[:1] * (row.cells[0] != besides)
    return words(named[0].text) if named else frozenset()


def _is_rank(cell: Cell) -> bool:
    return words(cell.column) <= _RANKS and cell.text.strip("#. ").isdigit() and len(cell.text) < 4


def _is_label(cell: Cell) -> bool:
    """Tell whether a cell is mostly a name, and not a value with at most its unit."""
    values = values_in(cell.text)
    return not values or any(map(str.isalpha, cell.text[: values[0].start]))


def _all_labels(row: Passage) -> frozenset[str]:
    return words(*(cell.text for cell in row.cells if _is_label(cell)))


def _figures(cells: Iterable[Cell]) -> set[str]:
    stating = (cell for cell in cells if not _is_label(cell) and not _is_rank(cell))
    return {value.form for cell in stating for value in values_in(cell.text)}


def _heading_fit(old: frozenset[str], new: frozenset[str]) -> float:
    """Tell how surely two columns are one. A heading may be lengthened or cut."""
    is_part = bool(old and new) and (old <= new or new <= old)
    return max(likeness(old, new), _ALIKE * is_part)


def in_table(citation: Citation, old: Cell, rows: Sequence[Passage]) -> Anchor | None:
    """Find the cell that has the recorded row and column, even if the table was transposed."""
    name, column = label(citation.passage, old), words(old.column)
    stated, places = stated_values(citation, old.text)[0], []
    position = values_in(old.text).index(stated)  # as in a cell with a score and its margin
    figures = _figures(cell for cell in citation.passage.cells if cell != old)
    for row in rows:
        if name and not name & words(row.text):
            continue
        section = heading_likeness(citation.passage, row)
        others = likeness(_all_labels(citation.passage), _all_labels(row))
        has_figures = 2 * len(figures & _figures(row.cells)) >= len(figures)
        for cell in row.cells:
            values = [each for each in values_in(cell.text) if could_replace(stated, each)]
            if not values or _is_label(cell):
                continue
            across, down = label(row, cell), words(cell.column)
            row_fit, column_fit = max(
                (likeness(name, across), _heading_fit(column, down)),
                (likeness(name, down), _heading_fit(column, across)),
                key=min,
            )
            value = _value_in(citation, values, position)
            anchor = Anchor(row, value.written, is_claimed(citation, value))
            # Under another name, it is the same row only if its other figures are.
            if anchor.agrees:
                is_same = row_fit == 1 or (min(row_fit, column_fit) >= _ALIKE and has_figures)
            else:
                is_column = column_fit == 1 or (column_fit >= _ALIKE and has_figures)
                is_same = row_fit == 1 and is_column and _is_same_row(others, section)
            if is_same:
                places.append(
                    (row_fit + column_fit + (section + others) / 4, anchor.agrees, anchor)
                )
    return max(places)[-1] if places else None


def _is_same_row(other_labels: float, section: float) -> bool:
    return (other_labels == 1 and section >= _ALIKE) or min(other_labels, section) > 0.8


def _value_in(citation: Citation, values: Sequence[Value], position: int) -> Value:
    claimed = (value for value in values if is_claimed(citation, value))
    return next(claimed, values[min(position, len(values) - 1)])


def scores(rows: Sequence[Passage], column: str) -> Iterator[Score]:
    """Yield the scores in one column of these rows, except those of humans or an oracle."""
    for row in rows:
        cell = next((cell for cell in row.cells if cell.column == column), None)
        if cell and not _is_label(cell) and not NO_CONTESTANT & label(row, cell):
            value = values_in(cell.text)[0]
            if value.number is not None:
                yield Score(value.number, value.written, row)


def column_now(
    citation: Citation, old: Cell, rows: Sequence[Passage], anchor: Anchor | None
) -> tuple[list[Passage], str] | None:
    """Find the table and the column that a recorded score was in, even if its row is gone."""
    candidates = (
        (fit + heading_likeness(citation.passage, row), row.block, cell.column)
        for row in ([anchor.passage] if anchor else rows)
        if anchor or heading_likeness(citation.passage, row) >= _ALIKE
        for cell in row.cells
        if (fit := _heading_fit(words(old.column), words(cell.column))) >= _ALIKE
    )
    found = max(candidates, key=lambda each: each[0], default=None)
    if found is None and anchor:  # the column was renamed, and the score tells which it is
        row = anchor.passage
        holding = (c for c in row.cells if not _is_label(c) and stated_values(citation, c.text))
        found = next(((0, row.block, cell.column) for cell in holding), None)
    if found is None:
        return None
    return [row for row in rows if row.block == found[1]], found[2]


def tables_of(rows: Iterable[Passage]) -> list[list[Passage]]:
    """Gather rows into their tables."""
    return [list(table) for _, table in groupby(rows, lambda row: row.block)]


def table_mark(row: Passage) -> str:
    """Return the mark of a row's table, which outlasts a change to its scores."""
    return mark(*row.headings, *sorted(_columns(row)))


def siblings(
    citation: Citation, own: Passage, rows: Sequence[Passage], is_grouped: bool
) -> Iterator[list[Passage]]:
    """Yield the other tables that have the columns of the row `own`, under a like heading.

    If `is_grouped`, a table with other rows may be another group of them, such as a maker's.
    """
    headings = [words(*each.headings[-1:]) for each in (citation.passage, own)]
    names = {_all_labels(row) for row in rows if row.block == own.block}
    for table in tables_of(row for row in rows if row.block != own.block):
        first = table[0]
        fit = max(_heading_fit(each, words(*first.headings[-1:])) for each in headings)
        is_group = is_grouped and first.headings[:-1] == own.headings[:-1]
        is_alike = fit >= _ALIKE or (is_group and names.isdisjoint(map(_all_labels, table)))
        is_apart = table_mark(first) in citation.lookalikes or tells_the_past(first.headings)
        if is_alike and _columns(first) == _columns(own) and not is_apart:
            yield table


def _columns(row: Passage) -> set[str]:
    return {cell.column for cell in row.cells}
