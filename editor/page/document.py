"""Splits a page's text into front matter and body, without losing a byte."""

import re
from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.page.yamltext.emit import block_yaml

_OPENING = re.compile(r"\ufeff*\s*---[ \t]*\r?\n")
# The literal comes before the lookbehind so that the search can skip ahead to it.
_CLOSING = re.compile(r"---(?<=\n---)[ \t]*(?:\r?\n|\r?\Z)")
_DOTS = re.compile(r"\n\.\.\.[ \t]*(?=\r?\n|\Z)")
_NOT_A_COMMENT = re.compile(r"\n[ \t]*[^\s#]")


class Document(NamedTuple):
    """Holds the four parts of a page's text, which joined give that text again."""

    opening: str
    front: str
    closing: str
    body: str

    @property
    def text(self) -> str:
        return "".join(self)

    @property
    def newline(self) -> str:
        return "\r\n" if self.opening.endswith("\r\n") else "\n"

    @property
    def clean_body(self) -> str:
        """Return the body as it is published, in which a line feed ends every line."""
        body = self.body.replace("\r\n", "\n").replace("\r", "\n")
        return body + "\n" if body and not body.endswith("\n") else body

    @property
    def lines_above_front(self) -> int:
        return self.opening.count("\n")

    def place_in_front(self, offset: int) -> Place:
        """Return the place in the file of an offset in the front matter."""
        starts = _line_starts(self.front)
        line = bisect_right(starts, offset)
        return Place(line + self.lines_above_front, offset - starts[line - 1] + 1)

    def place_in_body(self, line_index: int, column: int = 1) -> Place:
        """Return the place in the file of a line of the body, counted from 0."""
        closing_line = self.lines_above_front + len(_line_starts(self.front))
        return Place(closing_line + 1 + line_index, column)


@lru_cache(maxsize=1)  # a page with thousands of sources asks for the place of each
def _line_starts(text: str) -> list[int]:
    return [0, *accumulate(len(line) + 1 for line in text.split("\n")[:-1])]


def has_front_matter(text: str) -> bool:
    """Tell whether the text opens with a `---` line."""
    return _OPENING.match(text) is not None


def closing_dots(text: str) -> int | None:
    """Return the offset of a line `...` that ends the front matter in place of `---`."""
    if not (opening := _OPENING.match(text)) or "\n..." not in text:
        return None
    closing = _CLOSING.search(text, opening.end())
    end = closing.start() if closing else len(text)
    dots = _DOTS.search(text, opening.end(), end)
    # YAML allows the dots just before the `---`, with nothing but comments between the two.
    if dots and (not closing or _NOT_A_COMMENT.search(text, dots.end(), end)):
        return dots.start() + 1
    return None


def split(text: str, path: str) -> Document:
    """Cut a text into front matter and body, or raise `Unreadable`."""
    if not (opening := _OPENING.match(text)):
        message = "the file does not start with front matter"
        fix = "Start it with a line `---`, then its fields, then another `---`."
        if not text.strip("\ufeff \t\r\n"):
            message = "the file is empty"
        elif has_front_matter(text.replace("\r", "\n")):
            message = "the file's lines end in CR alone"
            fix = "Save it again with LF or CRLF line ends."
        raise Unreadable(Finding.error(path, Place(), "front-matter", message, fix))
    closing = _CLOSING.search(text, opening.end())
    if (dots := closing_dots(text)) is not None:
        message = "the front matter is closed with `...`"
        place, fix = Place.at(text, dots), "Replace the dots with `---`."
        raise Unreadable(Finding.error(path, place, "front-matter", message, fix))
    if not closing:
        place = Place(opening[0].count("\n"), 1)
        message = "the front matter is never closed"
        fix = "Add a line `---` after the last field."
        raise Unreadable(Finding.error(path, place, "front-matter", message, fix))
    front = text[opening.end() : closing.start()]
    return Document(opening[0], front, closing[0], text[closing.end() :])


def page_text(data: dict[str, Any], body: str) -> str:
    """Write fields and a body as the text of a new page."""
    return f"---\n{block_yaml(data)}---\n{body}"
