"""Splits a PDF's lines into cells, and tells figures from prose."""

import re
from itertools import pairwise

from editor.sources.readers.pdf_text import BREAK, Line, Word

CAPTION = re.compile(r"(?:Table|TABLE|Figure|Fig\.) [A-Z]?[\d.IVX]{1,6}(?:[:.|]| [A-Z|]|$)")
GUTTER = 0.8  # the least space between two cells, in heights of a line

_NUMBER = r"[-+~<>$\u2212\u2248]?\.?\d(?:[\d.,]{0,20}\d)?(?:e-?\d+)?(?: ?%|[a-zKMBT\xd7])?"
_MARKS = r"(?: ?(?:\^[\d,]{1,5}|[*\u2217†‡§¶↑↓]{1,3}))?"
_FIGURE = re.compile(rf"{_NUMBER}(?: ?/ ?{_NUMBER})?{_MARKS}(?: ?(?:[±(\[]|\+/?-).*)?")
_PLUS_MINUS = ("±", "+/-", "+-")
_MOST_WORDS = 6  # in a label, or in a line that heads a group of rows

Row = list[Word]


class JumbledTable(Exception):
    """A table's cells cannot be given their rows and columns with confidence."""


def is_figure(cell: Word) -> bool:
    """Tell whether a cell is a number, with any unit, footnote mark and margin of error."""
    return bool(_FIGURE.fullmatch(cell.text))


def is_prose(line: Line) -> bool:
    """Tell whether a line is too long for a label, and is not a row of cells."""
    return len(line.words) > _MOST_WORDS and len(cells_of(line)) == 1


def is_mostly_figures(lines: list[Line]) -> bool:
    """Tell whether lines are a heap of numbers, as a chart's labels or a table on its side are."""
    words = [word for line in lines for word in line.words]
    figures = [bool(_FIGURE.fullmatch(word.text.lstrip("^"))) for word in words]
    neighbours = sum(one and other for one, other in pairwise(figures))
    is_heap = sum(figures) > 2 and sum(figures) >= 0.4 * len(words) and words[-1].text[-1:] != "."
    return is_heap or (neighbours > 1 and sum(figures) >= 0.25 * len(words))


def cells_of(line: Line, gutter: float = GUTTER) -> list[Word]:
    """Join the words of a line that stand close together. Two figures are always two cells."""
    cells = line.words[:1]
    for word in line.words[1:]:
        last = cells[-1]
        is_error = last.text.endswith(_PLUS_MINUS) or word.text.startswith(_PLUS_MINUS)
        is_open = last.text.count("(") + last.text.count("[") > sum(map(last.text.count, ")]"))
        are_figures = is_figure(word) and is_figure(last) and not is_open
        is_apart = are_figures or word.left - last.right > gutter * line.height
        if is_apart and not (is_error and is_figure(last)):
            cells.append(word)
        else:
            text = f"{last.text} {word.text}".replace(BREAK, "-")
            cells[-1] = last._replace(text=text, right=word.right)
    return cells


def overlap(one: Word, other: Word) -> float:
    """Return the width that two cells share, which is negative if they stand apart."""
    return min(one.right, other.right) - max(one.left, other.left)


def strips(cells: list[Word]) -> list[list[Word]]:
    """Group cells that stand above one another, from left to right."""
    groups: list[list[Word]] = []
    edge = float("-inf")
    for cell in sorted(cells, key=lambda cell: cell.left):
        if cell.left >= edge:
            groups.append([])
        groups[-1].append(cell)
        edge = max(edge, cell.right)
    return groups


def extent(cells: list[Word]) -> Word:
    """Return the first cell, widened to cover the others."""
    left, right = min(cell.left for cell in cells), max(cell.right for cell in cells)
    return cells[0]._replace(left=left, right=right)


def nearest(word: Word, choices: Row) -> int:
    """Return which choice overlaps a word most, or else lies closest."""
    overlaps = [overlap(word, other) for other in choices]
    return overlaps.index(max(overlaps))
