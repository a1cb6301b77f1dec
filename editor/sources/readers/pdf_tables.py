"""Recovers a PDF's tables from how their words line up."""

import re
from collections.abc import Iterator
from itertools import pairwise

from editor.sources.readers.pdf_cells import (
    CAPTION,
    JumbledTable,
    Row,
    cells_of,
    extent,
    is_figure,
    is_prose,
    nearest,
    overlap,
    strips,
)
from editor.sources.readers.pdf_headings import column_names
from editor.sources.readers.pdf_text import BREAK, Line, Word
from editor.sources.readers.tables import MAX_COLUMNS, Box

_TIGHT_GUTTER = 0.65  # once lines are known to be a table
_WRAPPED = 0.87  # the most space between two lines of a cell, in spaces between rows
_MOST_ROWS = 500
_WHOLE_NUMBER = re.compile(r"\d+[kKMB]?")
_NO_VALUE = re.compile(r"[-\u2013\u2014\u2212]+|(?i:n/?a)")
_STUB_HEADING = re.compile(r"(?i:model|method|system|task|dataset|benchmark|name|split)s?")


def find_tables(lines: list[Line]) -> Iterator[tuple[range, list[list[Box]]]]:
    """Yield each table of a page: which lines it takes up, and its rows, or none if in doubt."""
    rows = [cells_of(line) for line in lines]
    start = done = 0
    while start < len(lines):
        end = start + 1
        if len(rows[start]) > 1 and not CAPTION.match(lines[start].text):
            end = _end(lines, rows, start)
            if _is_table(rows[start:end]) or _is_table_of_words(lines, rows, start, end):
                while start > done and _is_top_heading(lines[start - 1], lines[start]):
                    start -= 1
                try:
                    boxes = _boxes([cells_of(line, _TIGHT_GUTTER) for line in lines[start:end]])
                except JumbledTable:
                    boxes = []
                yield range(start, done := end), boxes
        start = end


def _end(lines: list[Line], rows: list[Row], start: int) -> int:
    """Return where a run of rows ends. One or two short lines may stand between its rows."""
    end = start + 1
    for at in range(start + 1, min(len(lines), start + _MOST_ROWS)):
        line = lines[at]
        step = abs(lines[at - 1].middle - line.middle)
        if step > 3.5 * line.height or at - end > 2 or CAPTION.match(line.text) or is_prose(line):
            break
        may_wrap = at == end > start + 1 and step < 1.5 * line.height
        if len(rows[at]) > 1 or (may_wrap and _grouped(rows[start : at + 1])[-1][1:]):
            end = at + 1
    return end


def _is_top_heading(line: Line, below: Line) -> bool:
    """Tell whether a lone cell stands close above a table's columns of values."""
    is_close = 0 < line.middle - below.middle < 2 * line.height
    is_text = len(line.words) > 4 or line.text.endswith((".", ":")) or CAPTION.match(line.text)
    first = cells_of(below)[0]
    return is_close and not is_text and line.words[0].left > first.right and not is_figure(first)


def _has_figures(row: Row) -> bool:
    return any(map(is_figure, row[1:]))


def _has_values(row: Row) -> bool:
    return any(is_figure(cell) or _NO_VALUE.fullmatch(cell.text) for cell in row[1:])


def _is_table(rows: list[Row]) -> bool:
    has_words = any(len(cell.text) > 3 and cell.text[0].isalpha() for row in rows for cell in row)
    is_narrow = max(map(len, rows)) <= MAX_COLUMNS // 4
    is_one_row = len(rows) == 2 and len(rows[0]) == len(rows[1]) > 2 and _has_figures(rows[1])
    return has_words and is_narrow and (is_one_row or sum(map(_has_figures, rows)) > 1)


def _is_table_of_words(lines: list[Line], rows: list[Row], start: int, end: int) -> bool:
    """Tell whether lines with no figures are a full grid that a caption calls a table."""
    nearby = lines[max(start - 3, 0) : start] + lines[end : end + 1]
    has_caption = any(line.text[:1] == "T" and CAPTION.match(line.text) for line in nearby)
    edges = [lines[at - 1 : at + 1] for at in (start, end) if 0 < at < len(lines)]
    is_whole = all(
        abs(above.middle - below.middle) > 1.6 * above.height
        or above.text.endswith(".")
        or CAPTION.match(above.text)
        or CAPTION.match(below.text)
        for above, below in edges
    )
    has_headings = all(cell.text.count(" ") < 3 for cell in rows[start])
    is_grid = end - start > 2 and len(set(map(len, rows[start:end]))) == 1
    return has_caption and is_whole and has_headings and is_grid


def _boxes(rows: list[Row]) -> list[list[Box]]:
    depth = _header_depth(rows)
    header, body = rows[:depth], rows[depth:]
    full = [row for row in body if len(row) > 1]
    if not full:
        raise JumbledTable
    columns = [extent(strip) for strip in strips([cell for row in full for cell in row])]
    if len(columns) < len(full[0]) and len(set(map(len, rows))) == 1 and depth == 1:
        # Nothing lines up, but every row has a cell for every heading.
        return [[Box(cell.text, row is header[0]) for cell in row] for row in rows]
    for row in header[::-1]:
        if len(row) > len(columns):  # some columns are empty
            empty = [cell for cell in row if all(overlap(cell, each) <= 0 for each in columns)]
            columns = sorted(columns + empty, key=lambda column: column.left)
    names = column_names(header, columns)
    figures = {nearest(cell, columns) for row in full for cell in row[1:] if is_figure(cell)}
    if len(figures) > 1 and len({names[at] for at in figures} - {""}) < len(figures):
        raise JumbledTable
    heading = [[Box(name, is_header=True) for name in names]] if header else []
    return heading + _body(body, columns)


def _header_depth(rows: list[Row]) -> int:
    """Count the rows above the first with values. Whole numbers, such as years, may be headings."""
    depth = next((at for at, row in enumerate(rows) if _has_values(row)), 0)
    if sum(map(_has_values, rows)) * 3 < len(rows) and len(set(map(len, rows))) == 1:
        return 1
    first, below = rows[depth], rows[depth + 1 :]
    figures = [cell.text for row in below for cell in row[1:] if is_figure(cell)]
    is_whole = all(_WHOLE_NUMBER.fullmatch(cell.text) for cell in first[1:] if is_figure(cell))
    stands_out = len(first) > 2 and not any(map(_WHOLE_NUMBER.fullmatch, figures))
    lacks_headings = all(len(row) < len(first) - 1 for row in rows[:depth])
    if is_whole and (_STUB_HEADING.fullmatch(first[0].text) or (stands_out and lacks_headings)):
        depth += 1
    while depth > 1 and len(rows[depth - 1]) == 1 and not _is_wrapped_heading(rows, depth - 1):
        depth -= 1
    return depth


def _is_wrapped_heading(rows: list[Row], at: int) -> bool:
    (cell,), above = rows[at], rows[at - 1]
    if _step(above, rows[at]) < _WRAPPED * _pitch(rows):
        return True
    is_close = _step(above, rows[at]) < 1.35 * cell.height
    is_below_one = sum(overlap(cell, each) > 0 for each in above) == 1
    is_inside = cell.left > rows[-1][0].right and len(cell.text.split()) == 1
    return is_close and is_below_one and is_inside


def _body(rows: list[Row], columns: Row) -> list[list[Box]]:
    """Place each cell, and join to its row what wrapped onto a line of its own."""
    placed: list[list[Row]] = []
    for group in _grouped(rows):
        if len(group) == len(group[0]) == 1 and not _is_value(group[0][0], columns):
            placed.append([group[0]])
        else:
            placed.append([[] for _ in columns])
            _place([cell for row in group for cell in row], placed[-1], columns)
    _label_groups([row for row in placed if len(row) > 1])
    return [
        [Box(_text(cell), columns=len(columns) if len(row) == 1 else 1) for cell in row]
        for row in placed
    ]


def _is_value(cell: Word, columns: Row) -> bool:
    return is_figure(cell) and cell.left > columns[0].right


def _step(above: Row, below: Row) -> float:
    return above[0].middle - below[0].middle


def _pitch(rows: list[Row]) -> float:
    """Return the least distance between two rows. The lines of one cell stand closer."""
    mains = [_step(*pair) for pair in pairwise(filter(_has_values, rows))]
    widest = max((_step(*pair) for pair in pairwise(rows)), default=0)
    return min([*mains, max(widest, 1.2 * rows[0][0].height)])


def _grouped(rows: list[Row]) -> list[list[Row]]:
    """Group the lines that make up each row."""
    pitch = _pitch(rows)
    groups = [rows[:1]]
    for above, row in pairwise(rows):
        is_close = _step(above, row) < _WRAPPED * pitch
        is_rest = row[0].text.startswith(("(", "±")) and _step(above, row) < 1.1 * pitch
        is_second = _has_values(row) and any(map(_has_values, groups[-1]))
        if (is_close or is_rest) and not is_second:
            groups[-1].append(row)
        else:
            groups.append([row])
    return [part for group in groups for part in _without_banner(group)]


def _without_banner(group: list[Row]) -> list[list[Row]]:
    """Part a row from a line that heads its group. A wrapped label would run on below it."""
    first, last = group[0], group[-1]
    is_above = (
        len(group) == 2 and len(first) == 1 and _step(first, last[-1:]) > 0.9 * first[0].height
    )
    return [[first], [last]] if is_above and _has_values(last) else [group]


def _place(cells: Row, row: list[Row], columns: Row) -> None:
    for cell in cells:
        others = row[min(nearest(cell, columns), len(row) - 1)]
        if any(is_figure(cell) and is_figure(other) for other in others):
            raise JumbledTable
        if any(abs(other.middle - cell.middle) < 1 and is_figure(cell) for other in others):
            raise JumbledTable
        others.append(cell)


def _label_groups(rows: list[list[Row]]) -> None:
    """Repeat a label that spans several rows, whether it stands at their top or in their middle."""
    labelled = [at for at, row in enumerate(rows) if row[0]]
    if any(not row[0] and (not row[1] or is_figure(row[1][0])) for row in rows):
        raise JumbledTable  # a row has no name
    if len(labelled) == len(rows):
        return
    levels = [next(cell for cell in row[::-1] if cell)[0].middle for row in rows]
    labels = [(at, rows[at][0]) for at in labelled]
    is_on_top = labelled[:1] == [0] and abs(rows[0][0][0].middle - levels[0]) < 2
    start = 0
    for (at, label), following in zip(labels, [*labelled[1:], len(rows)], strict=False):
        mirrored = label[0].middle + label[-1].middle - levels[start]
        ends = (
            n + 1 for n in range(at, following) if abs(levels[n] - mirrored) < label[0].height / 2
        )
        if not (stop := following if is_on_top else next(ends, 0)):
            raise JumbledTable
        for row in rows[start:stop]:
            row[0] = label
        start = stop
    if labelled and start < len(rows):
        raise JumbledTable


def _text(cell: Row) -> str:
    return " ".join(word.text for word in cell).replace(f"{BREAK} ", "-").replace(BREAK, "-")
