"""Lays out and colours lines for a terminal.

Colour is added last and markup is never parsed, so no page text can pass for markup or an escape.
rich is imported only to wrap or to align, which `check` never does.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias, cast

Style = Literal["", "bold", "dim", "italic", "red", "green", "yellow", "cyan"]
_CODES = {"bold": 1, "dim": 2, "italic": 3, "red": 31, "green": 32, "yellow": 33, "cyan": 36}
_COLUMN_GAP = 2
# Controls, and the characters that reorder text or hide in it. Joiners are part of some scripts.
_UNSEEN = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff\U000e0000-\U000e007f]"
)


class Span(NamedTuple):
    """Holds a piece of text in one style."""

    text: str
    style: Style = ""


Line: TypeAlias = str | Span | list[str | Span]
NOT_UPGRADED = Span("This wiki is not upgraded yet. On its main branch: benchwiki init", "dim")


def render(lines: Iterable[Line], *, colour: bool) -> str:
    """Join the lines into text that is safe to print, with or without colour."""

    def paint(span: Span) -> str:
        text = _on_one_line(span.text)
        return f"\x1b[{_CODES[span.style]}m{text}\x1b[0m" if colour and span.style else text

    return "".join("".join(map(paint, _spans(line))).rstrip(" ") + "\n" for line in lines)


def wrap(line: Line, width: int, first: Line = "", rest: str | None = None) -> Iterator[Line]:
    """Break a line at spaces and at its own line ends. A long word, such as a URL, stays whole.

    `first` leads the first line and `rest` the others, which by default align with the first.
    """
    from rich.cells import cell_len
    from rich.text import Text

    lead = _spans(first)
    indent = sum(cell_len(_on_one_line(span.text)) for span in lead)
    rest = " " * indent if rest is None else rest
    room = width - max(indent, len(rest))
    # rich keeps no span for an empty style, so plain text goes by the name "none".
    text = Text.assemble(*((visible(span.text), span.style or "none") for span in _spans(line)))
    for paragraph in text.split(allow_blank=True):
        for part in paragraph.divide(_breaks(paragraph.plain, room)):
            part.rstrip_end(room)  # or a full line's last space would start an empty one
            spans = (
                Span(part.plain[start:end], "" if style == "none" else cast(Style, style))
                for start, end, style in part.spans
            )
            yield [*lead, *spans]
            lead = [Span(rest)]


def _breaks(text: str, width: int) -> Iterator[int]:
    """Yield where each further line starts. rich's `Text.wrap` would fold or crop a long word."""
    from rich.cells import cell_len

    used = 0
    for word in re.finditer(r"\s*\S+\s*", text):
        if word.start() and used + cell_len(word[0].rstrip()) > width:
            yield word.start()
            used = 0
        used += cell_len(word[0])


def table(rows: Sequence[Sequence[str | Span]], indent: str = "") -> Iterator[Line]:
    """Yield one line for each row, with the columns aligned. No cell is cut or wrapped."""
    # `rich.table.Table` takes 0.4 seconds for a thousand rows, so this uses only rich's cells.
    from rich.cells import cell_len, set_cell_size

    cells = [[Span(_on_one_line(text), style) for text, style in _spans([*row])] for row in rows]
    widths = [max(cell_len(cell.text) for cell in column) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            Span(set_cell_size(cell.text, width + _COLUMN_GAP), cell.style)
            for cell, width in zip(row[:-1], widths[:-1], strict=True)
        )
        yield [indent, *padded, *row[-1:]]


def _spans(line: Line) -> list[Span]:
    parts = line if isinstance(line, list) else [line]
    return [Span(part) if isinstance(part, str) else part for part in parts]


def _on_one_line(text: str) -> str:
    return visible(text).replace("\n", "\\n")


def visible(text: str) -> str:
    """Replace each such character with its Python escape. Tabs and line feeds stay."""
    return _UNSEEN.sub(lambda found: ascii(found[0])[1:-1], text)


def commit_span(commit: str | None) -> Span:
    """Return the end of a line that names the commit, or says that none was made."""
    return Span(f" (commit {commit[:10]})" if commit else " (no commit was made)", "dim")
