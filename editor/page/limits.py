"""Limits a body's size and depth, so that a small file cannot cost minutes or gigabytes.

Each lies far above what an honest page holds. They count, and never time, so that a page is over
a limit on every machine or on none.
"""

from typing import TYPE_CHECKING

from editor.page.yamltext.parser import MAX_DEPTH

if TYPE_CHECKING:
    from markdown_it.token import Token

MAX_TOKENS = 150_000  # the parser makes three for each paragraph and each table cell
MAX_MARKS = 100_000
MAX_BRACKETS = 10_000
MAX_MARKS_IN_A_BLOCK = 5_000
# Some marks make the parser search the rest of their block, so the two are limited together.
MAX_SEARCH = 50_000_000

_MARKS = (*"\\`*_[]<&~$@", "://", "www.")
_BULK = "Put it in a code block, or link to it instead."


class OverLimit(Exception):
    """The body passes a limit at this line."""

    def __init__(self, line_index: int, limit: str, fix: str = _BULK) -> None:
        super().__init__(f"the Markdown is over the {limit}")
        self.line_index, self.fix = line_index, fix


def require_shallow(depth: int, line_index: int) -> None:
    """Refuse a block that lies inside too many lists, quotes and footnotes."""
    if depth > MAX_DEPTH:
        raise OverLimit(line_index, f"nesting limit of {MAX_DEPTH} levels", "Flatten it.")


class LimitedTokens(list["Token"]):
    """Stops the parser at too many tokens, as short rows can expand into many cells."""

    def append(self, token: "Token") -> None:
        if len(self) >= MAX_TOKENS:
            line = next((each.map[0] for each in reversed(self) if each.map), 0)
            raise OverLimit(line, f"limit of about {MAX_TOKENS // 3:,} blocks and table cells")
        super().append(token)


def require_few_marks(body: str, tokens: list["Token"]) -> None:
    """Refuse blocks whose text would be slow to parse, before it is parsed."""
    in_all = _count_marks(body)
    if in_all <= MAX_MARKS_IN_A_BLOCK and in_all * len(body) <= MAX_SEARCH:
        return
    marks = brackets = search = line = 0
    for token in tokens:
        line = token.map[0] if token.map else line
        if token.type != "inline" or not (found := _count_marks(token.content)):
            continue
        marks += found
        brackets += token.content.count("[")
        search += found * len(token.content)
        if found > MAX_MARKS_IN_A_BLOCK or search > MAX_SEARCH:
            raise OverLimit(line, "limit on markup in long paragraphs", f"Split it up. {_BULK}")
        if brackets > MAX_BRACKETS:
            raise OverLimit(line, f"limit of {MAX_BRACKETS:,} opening brackets")
        if marks > MAX_MARKS:
            raise OverLimit(line, f"limit of {MAX_MARKS:,} markup characters")


def _count_marks(text: str) -> int:
    return sum(text.count(mark) for mark in _MARKS if mark[0] in text)  # `in` is far quicker
