"""Reads plain text, such as a licence, and source code with its comments."""

import re
from itertools import groupby

from editor.sources.readers.outline import Outline

_BREAK = re.compile(r"\n[ \t]*\n|\n(?=[ \t]*(?:[-*•]|\d{1,2}[.)]) )")
_LONG_STRING = re.compile(r"(\"\"\"|''')(.*?)\1", re.DOTALL)
_COMMENT = re.compile(r"\s*(?:#+|//+)(?: |$)")
_ENTRY = re.compile(r"\s*@\w+\s*\{")


def read_text(outline: Outline, text: str) -> None:
    """Read paragraphs, whose lines may be wrapped."""
    for paragraph in _BREAK.split(text):
        if _ENTRY.match(paragraph):
            outline.code(paragraph.splitlines())
        else:
            outline.paragraph(paragraph)


def read_code(outline: Outline, text: str) -> None:
    """Read code line by line, and its comments and triple-quoted strings as sentences."""
    start = 0
    for string in _LONG_STRING.finditer(text):
        _add_lines(outline, text[start : string.start()])
        read_text(outline, string[2].replace("\\\n", ""))
        start = string.end()
    _add_lines(outline, text[start:])


def _add_lines(outline: Outline, code: str) -> None:
    lines = filter(str.strip, code.splitlines())
    for is_comment, run in groupby(lines, key=lambda line: bool(_COMMENT.match(line))):
        if is_comment:
            read_text(outline, "\n".join(line.lstrip().lstrip("#/") for line in run))
        else:
            outline.code(run)
