"""Reads a table's rows, and binds each cell to the headings of its column."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from editor.sources.document import Cell
from editor.sources.readers.outline import (
    MAX_PASSAGE,
    MAX_PASSAGES,
    Outline,
    TextLimitReached,
    label,
)

MAX_COLUMNS = 200
_MAX_HEADER_ROWS = 4
_FIGURE = re.compile(r"\W{0,2}\d[\d.,]{0,20} ?[%kKMB]?(?![\w.,-])")


class Box(NamedTuple):
    """Holds a cell as it is written, which may span several columns and rows."""

    text: str
    is_header: bool = False
    columns: int = 1
    rows: int = 1


_EMPTY = Box("")


def add_table(outline: Outline, written: Iterable[Sequence[Box]], caption: str = "") -> None:
    """Add a table's rows. A row that is one wide cell heads the rows below it."""
    rows = _grid(written)
    top = list(islice(rows, _MAX_HEADER_ROWS + 1))
    depth = _header_depth(top)
    width = max(map(len, top), default=0)
    columns = [_column(top[:depth], index) for index in range(width)] + [""] * MAX_COLUMNS
    under, group = label(caption), ""
    outline.new_block()
    for row in chain(top[depth:], rows):
        if _is_banner(row):
            group = label(row[0].text)
            outline.row([Cell("", row[0].text)], tuple(filter(None, [under])))
        else:
            cells = [Cell(columns[at], box.text[:MAX_PASSAGE]) for at, box in enumerate(row)]
            outline.row(cells, tuple(filter(None, [under, group])))


def _grid(written: Iterable[Sequence[Box]]) -> Iterator[list[Box]]:
    """Yield each row that has text, with a spanning cell repeated in every place it covers."""
    hanging: dict[int, tuple[Box, int]] = {}
    for number, boxes in enumerate(written):
        if number > MAX_PASSAGES:
            raise TextLimitReached
        if not boxes:
            continue
        hanging = {at: (box, end) for at, (box, end) in hanging.items() if end > number}
        column = 0
        for box in boxes[:MAX_COLUMNS]:
            while column in hanging:
                column += 1
            covered = range(column, min(column + box.columns, MAX_COLUMNS))
            hanging.update(dict.fromkeys(covered, (box, number + box.rows)))
        if any(box.text for box in boxes):
            yield [hanging.get(at, (_EMPTY, 0))[0] for at in range(max(hanging) + 1)]


def _is_banner(row: list[Box]) -> bool:
    return len(row) > 1 and row[0] is row[-1]


def _has_figures(row: list[Box]) -> bool:
    return any(_FIGURE.match(box.text) for box in row)


def _header_depth(top: list[list[Box]]) -> int:
    """Count the header rows: those marked so, or else rows of words above rows of figures."""
    depth = 0
    for row in top[:-1]:
        if depth and _is_banner(row):
            break
        is_marked = all(box.is_header or not box.text for box in row)
        is_expected = not depth or any(box.columns > 1 for box in top[depth - 1])
        is_labelled_value = len(row) == 2 and row[0].is_header
        looks_so = not _has_figures(row) and any(map(_has_figures, top[depth + 1 :]))
        if not (is_marked or (is_expected and looks_so and not is_labelled_value)):
            break
        depth += 1
    return depth


def _column(header: list[list[Box]], index: int) -> str:
    names = (row[index].text for row in header if index < len(row))
    return label(" / ".join(dict.fromkeys(filter(None, names))))
