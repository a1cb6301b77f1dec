"""Recovers a PDF's tables of figures from how their words line up."""

import re
from collections.abc import Iterator
from statistics import mode

from editor.sources.readers.pdf_text import BREAK, Line, Word
from editor.sources.readers.tables import MAX_COLUMNS, Box

CAPTION = re.compile(r"(?:Table|TABLE|Figure|Fig\.) [A-Z]?[\d.IVX]{1,6}(?:[:.|]| [A-Z|]|$)")

_FIGURE = re.compile(r"[-+~<>$\u2212]?\d(?:[\d.,]{0,20}\d)?[%kKMB]?(?:\^\d+)?[*†‡]?(?: ?[±(].*)?")
_GUTTER = 0.8  # the least space between two cells, in heights of a line
_MOST_WORDS = 6  # in a line that heads a group of rows


def find_tables(lines: list[Line]) -> Iterator[tuple[range, list[list[Box]]]]:
    """Yield each table of a page: which lines it takes up, and its rows."""
    rows = [_cells(line) for line in lines]
    start = 0
    while start < len(lines):
        end = start + 1
        if len(rows[start]) > 1 and not CAPTION.match(lines[start].text):
            end = _end(lines, rows, start)
            if _is_table(rows[start:end]):
                yield range(start, end), _boxes(rows[start:end])
        start = end


def _cells(line: Line) -> list[Word]:
    cells = line.words[:1]
    for word in line.words[1:]:
        last = cells[-1]
        are_figures = _FIGURE.fullmatch(word.text) and _FIGURE.fullmatch(last.text)
        if are_figures or word.left - last.right > _GUTTER * line.height:
            cells.append(word)
        else:
            text = f"{last.text} {word.text}".replace(BREAK, "-")
            cells[-1] = last._replace(text=text, right=word.right)
    return cells


def _end(lines: list[Line], rows: list[list[Word]], start: int) -> int:
    """Return where a run of rows ends. One or two short lines may stand between its rows."""
    end = start + 1
    for at in range(start + 1, len(lines)):
        line = lines[at]
        is_near = abs(lines[at - 1].middle - line.middle) < 3.5 * line.height
        if not is_near or at - end > 2 or CAPTION.match(line.text):
            break
        if len(rows[at]) > 1:
            end = at + 1
        elif len(line.words) > _MOST_WORDS:
            break
    return end


def _has_figures(row: list[Word]) -> bool:
    return any(_FIGURE.fullmatch(cell.text) for cell in row[1:])


def _is_table(rows: list[list[Word]]) -> bool:
    has_words = any(len(cell.text) > 3 and cell.text[0].isalpha() for row in rows for cell in row)
    is_narrow = max(map(len, rows)) <= MAX_COLUMNS // 4
    return has_words and is_narrow and sum(map(_has_figures, rows)) > 1


def _boxes(rows: list[list[Word]]) -> list[list[Box]]:
    body = list(filter(_has_figures, rows))
    width = mode(sorted(map(len, body), reverse=True))
    columns = [
        cells[0]._replace(left=min(c.left for c in cells), right=max(c.right for c in cells))
        for cells in zip(*(row for row in body if len(row) == width), strict=True)
    ]
    first = rows.index(body[0])
    boxes = []
    for at, row in enumerate(rows):
        if len(row) == 1 and (at >= first - 1 or at > 2):
            boxes.append([Box(row[0].text, columns=width)])
        elif at < first:
            boxes.append([Box(text, is_header=True) for text in _headings(row, columns)])
        else:
            boxes.append([Box(text) for text in _placed(row, columns)])
    return boxes


def _centre(first: Word, last: Word) -> float:
    return (first.left + last.right) / 2


def _nearest(word: Word, choices: list[Word]) -> int:
    """Return which choice overlaps a word most, or else lies closest."""
    overlaps = [min(word.right, other.right) - max(word.left, other.left) for other in choices]
    return overlaps.index(max(overlaps))


def _placed(row: list[Word], columns: list[Word]) -> list[str]:
    texts = [""] * len(columns)
    for at, cell in enumerate(row):
        column = at if len(row) == len(columns) else _nearest(cell, columns)
        texts[column] = f"{texts[column]} {cell.text}".strip()
    return texts


def _headings(row: list[Word], columns: list[Word]) -> list[str]:
    """Give each heading to its column, and to the free ones over which it is centred."""
    texts = _placed(row, columns)
    for cell in row if len(row) < len(columns) else ():
        own = _nearest(cell, columns)
        free = [
            at
            for at in range(1, len(columns))
            if at == own or (not texts[at] and row[_nearest(columns[at], row)] is cell)
        ]
        spans = [
            range(first, last + 1)
            for first in free
            for last in free
            if first <= own <= last
            and abs(_centre(columns[first], columns[last]) - _centre(cell, cell)) < cell.height
        ]
        for at in max(spans, key=len, default=()):
            texts[at] = texts[at] or cell.text
    return texts
