"""Finds a recorded cell again by its row and column."""

from collections.abc import Iterable, Sequence

from editor.claims.values import Value, values_in
from editor.sources.document import Cell, Passage
from editor.watch.citation import Anchor, Citation
from editor.watch.words import (
    could_replace,
    heading_likeness,
    is_claimed,
    likeness,
    stated_values,
    words,
)

_RANKS = words("rank position no")
ALIKE = 0.5


def cells_stating(citation: Citation) -> list[Cell]:
    """List the cells of a recorded row that hold its value, unless that is part of its label."""
    cells = [cell for cell in citation.passage.cells if not is_label(cell)]
    return [cell for cell in cells if stated_values(citation, cell.text)]


def label(row: Passage, besides: Cell) -> frozenset[str]:
    """Return the words that name a row: those of its first cell that is no figure or rank."""
    others = [c for c in row.cells if c != besides and words(c.text) and not _is_rank(c)]
    named = [cell for cell in others if is_label(cell)] or others[:1] * (row.cells[0] != besides)
    return words(named[0].text) if named else frozenset()


def _is_rank(cell: Cell) -> bool:
    return words(cell.column) <= _RANKS and cell.text.strip("#. ").isdigit() and len(cell.text) < 4


def is_label(cell: Cell) -> bool:
    """Tell whether a cell is mostly a name, and not a value with at most its unit."""
    values = values_in(cell.text)
    return not values or any(map(str.isalpha, cell.text[: values[0].start]))


def all_labels(row: Passage) -> frozenset[str]:
    return words(*(cell.text for cell in row.cells if is_label(cell)))


def _figures(cells: Iterable[Cell]) -> set[str]:
    stating = (cell for cell in cells if not is_label(cell) and not _is_rank(cell))
    return {value.form for cell in stating for value in values_in(cell.text)}


def heading_fit(old: frozenset[str], new: frozenset[str]) -> float:
    """Tell how surely two columns are one. A heading may be lengthened or cut."""
    is_part = bool(old and new) and (old <= new or new <= old)
    return max(likeness(old, new), ALIKE * is_part)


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
        others = likeness(all_labels(citation.passage), all_labels(row))
        has_figures = 2 * len(figures & _figures(row.cells)) >= len(figures)
        for cell in row.cells:
            values = [each for each in values_in(cell.text) if could_replace(stated, each)]
            if not values or is_label(cell):
                continue
            across, down = label(row, cell), words(cell.column)
            row_fit, column_fit = max(
                (likeness(name, across), heading_fit(column, down)),
                (likeness(name, down), heading_fit(column, across)),
                key=min,
            )
            value = _value_in(citation, values, position)
            anchor = Anchor(row, value.written, is_claimed(citation, value))
            # Under another name, it is the same row only if its other figures are.
            if anchor.agrees:
                is_same = row_fit == 1 or (min(row_fit, column_fit) >= ALIKE and has_figures)
            else:
                is_column = column_fit == 1 or (column_fit >= ALIKE and has_figures)
                is_same = row_fit == 1 and is_column and _is_same_row(others, section)
            if is_same:
                places.append(
                    (row_fit + column_fit + (section + others) / 4, anchor.agrees, anchor)
                )
    return max(places)[-1] if places else None


def _is_same_row(other_labels: float, section: float) -> bool:
    return (other_labels == 1 and section >= ALIKE) or min(other_labels, section) > 0.8


def _value_in(citation: Citation, values: Sequence[Value], position: int) -> Value:
    claimed = (value for value in values if is_claimed(citation, value))
    return next(claimed, values[min(position, len(values) - 1)])
