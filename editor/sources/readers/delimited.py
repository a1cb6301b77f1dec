"""Reads CSV and TSV as people and spreadsheets save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, islice
from typing import TypeAlias

from editor.sources.document import UnreadableSource
from editor.sources.readers.outline import MAX_PASSAGES, Outline, clean
from editor.sources.readers.tables import Box, add_table, without_exponent

Row: TypeAlias = list[str]

_SEPARATOR = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_SAMPLE = 50  # rows
_DECIMAL_COMMA = re.compile(r"[-+]?(?:[\d. ]*\d,(?:\d\d?|\d{4,}|\d+[eE][-+]?\d+)|0,\d+) ?%?")
_DECIMAL_POINT = re.compile(r"[-+]?(?:[\d,]*\.(?:\d\d?|\d{4,})|0\.\d+) ?%?")
_EITHER = re.compile(r"[-+]?[1-9]\d{0,2},\d{3} ?%?")
_CONTINENTAL = re.compile(r"[-+]?(?:[1-9]\d{0,2}(?:[. ]\d{3})+|\d+)(?:,\d+)?(?:[eE][-+]?\d+)? ?%?")
_MEASURED = re.compile(r"\W{0,2}\d[\d.,]*(?:[eE][-+]?\d+)?(?:\W.*|[kKMB])?")
_YEAR = re.compile(r"(?:19|20)\d\d")


def read_csv(outline: Outline, text: str) -> None:
    """Read a file's tables, and the titles and notes around them."""
    if outline.is_literal:
        delimiter = max(",\t;", key=text.partition("\n")[0].count)
        rows = enumerate(_rows(text, delimiter))
        add_table(outline, ([Box(cell, not at) for cell in row] for at, row in rows))
        return
    outline.is_interpreted = True
    if named := _SEPARATOR.match(text):
        delimiter, text = named[1], text[named.end() :]
    else:
        delimiter = max("\t;,|", key=lambda each: _regularity(text, each))
    written = list(islice(_rows(text, delimiter), MAX_PASSAGES + 1))
    outline.truncated |= len(written) > MAX_PASSAGES
    caption = ""
    for part in _parts(written):
        if (start := _first_of_table(part)) is None:
            start = len(part)
        notes = [" ".join(filter(None, row)) for row in part[:start]]
        for note in notes:
            outline.paragraph(note)
        caption = " ".join(filter(None, [caption, *notes]))
        if part[start:]:
            _add_rows(outline, part[start:], delimiter, caption)
            caption = ""


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    try:
        for row in csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True):
            yield list(map(clean, row))
    except (csv.Error, ValueError):
        raise UnreadableSource("it is broken CSV") from None


def _regularity(text: str, delimiter: str) -> int:
    """Count the first rows that a delimiter cuts into the same number of cells."""
    lines = "\n".join(line[:10_000] for line in text.split("\n", _SAMPLE)[:_SAMPLE])
    widths = Counter(len(row) for row in _rows(lines[:100_000], delimiter) if len(row) > 1)
    return max(widths.values(), default=0)


def _filled(row: Row) -> int:
    return sum(map(bool, row))


def _has_figures(row: Row) -> bool:
    return any(_MEASURED.fullmatch(cell) and not _YEAR.fullmatch(cell) for cell in row)


def _parts(rows: list[Row]) -> list[list[Row]]:
    """Divide a file at its empty rows, unless the table goes on below them."""
    parts: list[list[Row]] = []
    for run in (list(run) for is_filled, run in groupby(rows, any) if is_filled):
        above = parts[-1][-1] if parts else []
        below = next((row for row in run if _filled(row) > 1), [])
        is_alike = len(above) == len(below) and _filled(above) > 1
        is_table = is_alike and (len(parts[-1]) > 1 or not _has_figures(above))
        if is_table and (_has_figures(below) or not any(map(_has_figures, run))):
            parts[-1] += run
        else:
            parts.append(run)
    return parts


def _first_of_table(rows: list[Row]) -> int | None:
    """Find the header: the first full row, or the row of groups above it."""
    widths = Counter(_filled(row) for row in rows[:_SAMPLE] if _filled(row) > 1)
    if len(rows) < 2 or not widths:
        return 0 if len(rows) > 2 and all(len(row) == 1 for row in rows) else None
    usual = max(widths, key=lambda width: (widths[width], width))
    full = (at for at, row in enumerate(rows) if _filled(row) >= usual and row[0][:1] != "#")
    start = next(full, 0)
    for at in range(start, min(start + _SAMPLE, len(rows) - 1)):
        if not _has_figures(rows[at]) and _has_figures(rows[at + 1]):
            start = at if at - start < 4 else start
            break
    while start and _is_heading(rows[start - 1], rows[start]):
        start -= 1
    return start


def _is_heading(row: Row, below: Row) -> bool:
    """Tell whether a row is part of the header, and no title or note such as `Updated,May`."""
    if not any(row[1:]) or row[0].endswith(":") or row[0].startswith("# "):
        return False
    if _has_figures(below):
        return not _has_figures(row) or len(row) == len(below)
    is_grouping = not row[0] or not all(below) or any(row[2:]) or len(set(below)) < len(below)
    is_note = len(row) != len(below) or any(_MEASURED.fullmatch(cell) for cell in row)
    return is_grouping and not is_note


def _add_rows(outline: Outline, rows: list[Row], delimiter: str, caption: str) -> None:
    head = [rows[0]]
    for row in rows[1:3] if any(map(_has_figures, rows)) else ():
        is_spanned = not all(head[-1][1:]) or len(set(head[-1])) < len(head[-1])
        if _has_figures(row) or not any(row[1:]) or (row[0] and not is_spanned):
            break
        head.append(row)
    body, width = rows[len(head) :], max(map(len, head))
    if doubt := _doubt(body, width, delimiter):
        outline.doubt = doubt
        for row in rows:
            outline.paragraph(f"{delimiter} ".join(row).rstrip(f"{delimiter} "), is_jumbled=True)
        return
    header = [_spanned(row) for row in head[:-1]] + [[Box(cell, True) for cell in head[-1]]]
    boxes = ([Box(without_exponent(cell)) for cell in row] for row in _with_points(body))
    add_table(outline, [*header, *boxes], caption, header_rows=len(head))


def _doubt(body: list[Row], width: int, delimiter: str) -> str:
    """Say why a table's values cannot be relied on, if that is so."""
    if long := next((row for row in body if any(row[width:]) and any(row[1:width])), None):
        return f"its row that starts with {long[0][:40]!r} has more cells than its header"
    cells = [cell for row in body for cell in row]
    is_settled = any(_DECIMAL_COMMA.fullmatch(c) or _DECIMAL_POINT.fullmatch(c) for c in cells)
    if delimiter == ";" and not is_settled and (both := next(filter(_EITHER.fullmatch, cells), "")):
        return f"the comma of {both} in its table may mark decimals or thousands"
    return ""


def _spanned(row: Row) -> list[Box]:
    """Let a group's name cover the empty cells to its right, as the merged cell did."""
    names = row[:1]
    for at, cell in enumerate(row[1:]):
        names.append(cell or (names[-1] if at else ""))
    return [Box(name, True) for name in names]


def _with_points(rows: list[Row]) -> list[Row]:
    """Rewrite 1.234,5 as 1234.5, if the table shows that its commas mark decimals."""
    cells = [cell for row in rows for cell in row]
    if not any(map(_DECIMAL_COMMA.fullmatch, cells)):
        return rows
    is_mixed = any(map(_DECIMAL_POINT.fullmatch, cells))
    pattern = _DECIMAL_COMMA if is_mixed else _CONTINENTAL
    table = str.maketrans(",", ".", ". ")
    return [[c.translate(table) if pattern.fullmatch(c) else c for c in row] for row in rows]
