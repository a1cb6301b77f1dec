"""Reads a table's rows, and binds each cell to the headings of its column."""

import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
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
STEP = " / "  # between the headings of one column
_MAX_HEADER_ROWS = 4
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?%?")
_EXPONENT = re.compile(r"[-+]?(?:\d{1,3}\.\d{1,18}[eE][-+]?|\d{1,4}[eE][-+])[01]?\d")
_MEASURE = re.compile(
    r"(?<![a-z])(?:acc|accuracy|score|f1|em|exact|pass|bleu|rouge|elo|rating|rate|precision|recall"
    r"|mean|avg|average|overall|total|std|stderr|error|loss|rank|size|param|parameter|cost|count"
    r"|num|number|year|date|version|time|latency|token|item|question|problem|example|sample|result"
    r"|metric|value|sota|best|baseline)s?(?![a-z])",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"\W{0,2}\d[\d.,]{0,20} ?[%kKMB]?(?![\w.,-])")


class Box(NamedTuple):
    """Holds a cell as it is written, which may span several columns and rows."""

    text: str
    is_header: bool = False
    columns: int = 1
    rows: int = 1


_EMPTY = Box("")


def is_number(value: object) -> bool:
    """Tell whether a value of a data file is a number. Those are kept as text."""
    return isinstance(value, str) and _NUMBER.fullmatch(value) is not None


def names_a_measure(name: str) -> bool:
    """Tell whether a key or a heading says what is measured, and so is no model's name."""
    return _MEASURE.search(name) is not None


def without_exponent(cell: str) -> str:
    """Write out a cell such as 7.15E+01."""
    return f"{Decimal(cell):f}" if _EXPONENT.fullmatch(cell) else cell


def add_table(
    outline: Outline, written: Iterable[Sequence[Box]], caption: str = "", header_rows: int = 0
) -> None:
    """Add a table's rows. A row that is one wide cell heads the rows below it."""
    rows = _grid(outline, written)
    top = list(islice(rows, _MAX_HEADER_ROWS + 1))
    depth = header_rows or _header_depth(top)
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


def _grid(outline: Outline, written: Iterable[Sequence[Box]]) -> Iterator[list[Box]]:
    """Yield each row that has text, with a spanning cell repeated in every place it covers."""
    hanging: dict[int, tuple[Box, int]] = {}
    for number, boxes in enumerate(written):
        if number > MAX_PASSAGES:
            raise TextLimitReached
        if not boxes:
            continue
        hanging = {at: (box, end) for at, (box, end) in hanging.items() if end > number}
        outline.truncated |= any(box.text for box in boxes[MAX_COLUMNS:])
        outline.truncated |= any(len(box.text) > MAX_PASSAGE for box in boxes)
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
    return label(STEP.join(dict.fromkeys(filter(None, names))))
