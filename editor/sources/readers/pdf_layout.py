"""Puts the lines of a PDF's page in reading order, whatever order they were drawn in."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from statistics import median_low

from editor.sources.readers.pdf_cells import (
    CAPTION,
    cells_of,
    extent,
    is_figure,
    is_prose,
    overlap,
    strips,
)
from editor.sources.readers.pdf_text import Line, Word, line_of

_LINE_NUMBER = re.compile(r"\^?\d{1,4}")
_STEPS = (1, 5, 10)  # between two line numbers
_MOST_LINES = 1_000  # a page with more is a drawing


def in_reading_order(lines: list[Line], numbers: set[Word]) -> list[Line]:
    """Drop a page's line numbers, part its two columns, and gather its tables' cells in rows."""
    if numbers:
        kept = ([word for word in line.words if word not in numbers] for line in lines)
        lines = [line_of(words) for words in kept if words]
    if not 0 < len(lines) <= _MOST_LINES:
        return lines
    return [line for run in _runs_of_cells(_by_column(lines)) for line in _by_row(run)]


def line_numbers(lines: list[Line]) -> set[Word]:
    """Return the numbers that count a page's lines in its margins, or between its columns."""
    if not 0 < len(lines) <= _MOST_LINES:
        return set()
    height = median_low(line.height for line in lines)
    found = {
        word: line
        for line in lines
        for at, word in enumerate(line.words)
        if _LINE_NUMBER.fullmatch(word.text) and _stands_apart(line, at)
    }
    numbers: set[Word] = set()
    for strip in strips(list(found)):
        run = _counting(strip, height)
        if len(run) > 2 and _is_margin(run, lines):
            rests = ([word for word in found[each].words if word != each] for each in run)
            # A table's ranks count up too, but each has a row of figures beside it.
            if sum(not rest or not _is_row(line_of(rest)) for rest in rests) > 1:
                numbers.update(run)
    return numbers


def _stands_apart(line: Line, at: int) -> bool:
    gaps = (b.left - a.right for a, b in pairwise(line.words[max(at - 1, 0) : at + 2]))
    return all(gap > 0.4 * line.height for gap in gaps)


def _counting(strip: list[Word], height: float) -> list[Word]:
    """Return the numbers of a strip that count up evenly down the page, a line at a time."""
    pairs = list(pairwise(sorted(strip, key=lambda word: -word.middle)))
    steps = [int(below.text.lstrip("^")) - int(above.text.lstrip("^")) for above, below in pairs]
    usual = max(_STEPS, key=steps.count)
    even = [pair for pair, step in zip(pairs, steps, strict=True) if step == usual]
    if not even or median_low(a.middle - b.middle for a, b in even) > 3 * usual * height:
        return []
    return list(dict.fromkeys(word for pair in even for word in pair))


def _is_margin(numbers: list[Word], lines: list[Line]) -> bool:
    """Tell whether next to no text stands above, below or between these numbers."""
    strip, reach = extent(numbers), 3 * numbers[0].height
    crossing = sum(
        any(overlap(word, strip) > 0 and not _LINE_NUMBER.fullmatch(word.text) for word in words)
        for words, _, middle, _ in lines
        if numbers[-1].middle - reach < middle < numbers[0].middle + reach
    )
    return crossing * 8 <= len(numbers)


def _is_row(line: Line) -> bool:
    return any(map(is_figure, cells_of(line)))


def _by_column(lines: list[Line]) -> list[Line]:
    """Put the left column before the right one where the two were drawn line by line."""
    cells = [cells_of(line) for line in lines]
    page = extent([cell for row in cells for cell in row])
    width = page.right - page.left
    starts = Counter(
        round(cell.left) - 1
        for row in cells
        for cell in row
        if 0.3 * width < cell.left - page.left < 0.7 * width
    )
    for gutter in sorted(start for start, _ in starts.most_common(4)):
        ordered: list[Line] = []
        crosses = [any(cell.left < gutter < cell.right for cell in row) for row in cells]
        for is_wide, pairs in groupby(zip(crosses, lines, strict=True), lambda pair: pair[0]):
            run = [line for _, line in pairs]
            ordered += run if is_wide else _parted(run, gutter)
        if ordered != lines:
            return ordered
    return lines


def _parted(run: list[Line], gutter: float) -> list[Line]:
    halves = [
        [[word for word in line.words if (word.left > gutter) == is_right] for line in run]
        for is_right in (False, True)
    ]
    left, right = ([line_of(words) for words in half if words] for half in halves)
    returns = sum(bool(a and b) for a, b in zip(halves[1], halves[0][1:], strict=False))
    is_beside_prose = returns > 1 and (_is_text_column(left, right) or _is_text_column(right, left))
    return left + right if is_beside_prose else run


def _is_text_column(lines: list[Line], others: list[Line]) -> bool:
    """Tell a column of prose from a table's column of long cells, which has a short heading."""
    rows = (other for other in others if len(cells_of(other)) > 1)
    top = next(rows, others[0])
    first = min(lines, key=lambda line: abs(line.middle - top.middle))
    is_heading = len(first.words) < 4 and first.text[:1].isupper() and first.text[-1] != "."
    return not is_heading and _is_wordy(lines) and (_has_rows(others) or _is_wordy(others))


def _is_wordy(lines: list[Line]) -> bool:
    wordy = sum(len(line.words) > 4 and len(cells_of(line)) == 1 for line in lines)
    figures = sum(is_figure(cell) for line in lines for cell in cells_of(line))
    return wordy > max(2, 0.6 * len(lines), 3 * figures)


def _runs_of_cells(lines: list[Line]) -> Iterator[list[Line]]:
    """Cut a page at its prose and captions, and where a second table starts beside the first."""
    run: list[Line] = []
    for line in lines:
        if is_prose(line) or CAPTION.match(line.text):
            yield from (run, [line])
            run = []
        elif run and line.middle > run[-1].middle + 2 * line.height and _has_rows(run):
            yield run
            run = [line]
        else:
            run.append(line)
    yield run


def _has_rows(lines: list[Line]) -> bool:
    rows = (cells_of(line) for line in lines)
    return sum(not is_figure(row[0]) and any(map(is_figure, row[1:])) for row in rows) > 1


def _by_row(run: list[Line]) -> list[Line]:
    """Join the pieces of each row of a table that was drawn by columns, or whose cells wrap."""
    levels: list[list[Line]] = []
    for line in sorted(run, key=lambda line: -line.middle):
        if levels and levels[-1][0].middle - line.middle < 0.3 * line.height:
            levels[-1].append(line)
        else:
            levels.append([line])
    rows = [
        line_of(sorted((word for line in level for word in line.words), key=lambda w: w.left))
        for level in levels
    ]
    is_one_piece = all(a.middle - b.middle < 3.5 * b.height for a, b in pairwise(rows))
    return rows if _has_rows(rows) and (is_one_piece or not _has_rows(run)) else run
