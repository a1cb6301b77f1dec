"""Names the columns of a PDF's table by the headings that stand above them."""

from editor.sources.readers.pdf_cells import JumbledTable, Row, extent, nearest
from editor.sources.readers.pdf_text import BREAK, Word


def column_names(header: list[Row], columns: Row) -> list[str]:
    """Name each column by the headings above it, from the top down."""
    names, columns = [""] * len(columns), list(columns)
    for at, row in reversed(list(enumerate(header))):
        is_lowest = at == len(header) - 1
        for cell, span in zip(row, _spans(row, columns, names, is_lowest), strict=True):
            for column in span:
                if is_lowest:  # a heading above is centred over this one too
                    columns[column] = extent([columns[column], cell])
                is_wrapped = len(span) == 1 and not names[column][:1].isupper()
                parts = filter(None, [cell.text.replace(BREAK, "-"), names[column]])
                names[column] = (" " if is_wrapped else " / ").join(parts)
    return names


def _spans(row: Row, columns: Row, below: list[str], is_lowest: bool) -> list[range]:
    """Give each heading to its column, and to the free ones over which it is centred."""
    if len(row) == len(columns):
        return [range(at, at + 1) for at in range(len(row))]
    owns = [nearest(cell, columns) for cell in row]
    if len(set(owns)) < len(owns):
        raise JumbledTable
    spans = [range(own, own + 1) for own in owns]
    if is_lowest:
        return spans
    # Headings that repeat below, as in "Easy Hard Easy Hard", show where each group begins.
    groups = [at for at, own in enumerate(owns) if own and below[own]]
    size = next((n for n in range(2, len(below)) if below[-n:] == below[-2 * n : -n]), 0)
    start = len(below) - size * len(groups)
    repeats = [range(at, at + size) for at in range(start, len(below), size or 1)]
    is_even = start > 0 and size and below[start:] == below[-size:] * len(groups)
    if is_even and all(owns[at] in span for at, span in zip(groups, repeats, strict=True)):
        for at, span in zip(groups, repeats, strict=True):
            spans[at] = span
        return spans
    for at in groups:
        cell, own = row[at], owns[at]
        low = spans[at - 1].stop if at else 1
        high = owns[at + 1] if at + 1 < len(row) else len(columns)
        centred = [
            range(first, last + 1)
            for first in range(low, own + 1)
            for last in range(own, high)
            if all(below[first : last + 1])
            and abs(_centre(columns[first], columns[last]) - _centre(cell, cell)) < cell.height
        ]
        spans[at] = max(centred, key=len, default=spans[at])
    return spans


def _centre(first: Word, last: Word) -> float:
    return (first.left + last.right) / 2
