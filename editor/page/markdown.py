"""Parses a body into nodes, which keep every published word and no layout.

The nodes are hashed, so a change to what this module makes of a text is a new digest version. Lists
and tables are flattened into their items and rows: those are the units that people edit, and
formatters regroup them freely.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from editor.page.inline import normal_html, read_runs
from editor.page.limits import require_shallow
from editor.page.nodes import (
    Code,
    Definition,
    Footnote,
    Heading,
    Html,
    Item,
    Keyed,
    Node,
    Paragraph,
    Quote,
    Runs,
    TableHeader,
    TableRow,
    Text,
    ThematicBreak,
)
from editor.page.sections import STANDARD_SECTIONS, clean_title
from editor.page.syntax import Syntax
from editor.text import tidy

_BOX = re.compile(r"\[([ xX])\][ \t]+")
_ALERT = re.compile(r"\[!(note|tip|important|warning|caution)\][ \t]*(?:\n\s*|\Z)", re.IGNORECASE)


class Block(NamedTuple):
    """Holds a node and the lines of the body that it was read from."""

    node: Node
    start: int  # line indexes in the body, `end` excluded
    end: int


def parse_body(body: str) -> tuple[Block, ...]:
    """Read a body into its top-level blocks, or raise `OverLimit`."""
    return blocks_of(Syntax(body))


def blocks_of(syntax: Syntax) -> tuple[Block, ...]:
    """Read the top-level blocks from a body that is parsed already, or raise `OverLimit`."""
    return tuple(_Reader(syntax.as_github_reads_it or syntax).blocks(depth=0))


class _Reader:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax = syntax
        self._tokens = enumerate(syntax.tokens)
        self._defined: set[tuple[str, str]] = set()
        self._marks: dict[int, int] = {}  # the length of a box or an alert, by its text's token

    def blocks(self, depth: int) -> Iterator[Block]:
        """Yield the blocks up to the token that closes the current container."""
        after_numbers = False
        for index, token in self._tokens:
            if token.nesting < 0:
                return
            start, end = token.map or (0, 0)
            require_shallow(depth, start)
            match token.type:
                case "bullet_list_open" | "ordered_list_open":
                    yield from self._list(depth, after_numbers)
                case "table_open":
                    yield from self._table()
                case _:
                    yield Block(node := self._node(index, depth), start, end)
                    if isinstance(node, Keyed):
                        continue  # it does not show here, so it parts no lists
            after_numbers = token.type == "ordered_list_open"

    def _children(self, depth: int) -> tuple[Node, ...]:
        return tuple(block.node for block in self.blocks(depth + 1) if block.node != Paragraph(()))

    def _node(self, index: int, depth: int) -> Node:
        token = self._syntax.tokens[index]
        match token.type:
            case "paragraph_open":
                return Paragraph(self._runs())
            case "heading_open":
                return _heading(int(token.tag[1]), self._runs())
            case "blockquote_open":
                alert = self._take_mark(index, _ALERT)
                return Quote(self._children(depth), (alert or "").upper())
            case "fence" | "code_block":
                return Code(tidy(token.info), token.content)
            case "html_block":
                return Html(normal_html(token.content))
            case "definition":
                label, title = token.meta["id"].casefold(), tidy(token.meta["title"])
                return Definition(label, token.meta["url"], title, self._is_shadowed("link", label))
            case "footnote_reference_open":
                label = token.meta["label"].casefold()
                is_shadowed = self._is_shadowed("footnote", label)
                return Footnote(label, self._children(depth), is_shadowed)
        return ThematicBreak()

    def _is_shadowed(self, kind: str, label: str) -> bool:
        is_known = (kind, label) in self._defined
        self._defined.add((kind, label))
        return is_known

    def _take_mark(self, container: int, mark: re.Pattern[str]) -> str | None:
        """Return the mark that starts a container's first line, which is then read without."""
        tokens = self._syntax.tokens
        outer, first = tokens[container : container + 2]
        if first.type != "paragraph_open" or (first.map or [])[:1] != (outer.map or [])[:1]:
            return None
        if found := mark.match(tokens[container + 2].content):
            self._marks[container + 2] = found.end()
        return found[1] if found else None

    def _runs(self) -> Runs:
        """Read the text of the block that has just been opened, and close it."""
        index, token = next(self._tokens)
        next(self._tokens)
        return read_runs(token.content[self._marks.get(index, 0) :], self._syntax)

    def _list(self, depth: int, after_numbers: bool) -> Iterator[Block]:
        """Yield the items of the list that has just been opened."""
        items = []
        for index, token in self._tokens:
            if token.nesting < 0:
                break
            box = self._take_mark(index, _BOX)
            items.append((token, None if box is None else box != " ", self._children(depth)))
        written = [int(token.info) for token, _, _ in items if token.info]
        numbers = _without_counting(written) if written else [None] * len(items)
        restarts = after_numbers and bool(written)
        for (token, is_done, children), number in zip(items, numbers, strict=True):
            yield Block(Item(number, children, is_done, restarts), *(token.map or (0, 0)))
            restarts = False

    def _table(self) -> Iterator[Block]:
        alignments: list[str] = []
        cells: list[Runs] = []
        line, in_header = 0, True
        for _, token in self._tokens:
            if token.type == "table_close":
                return
            if token.type == "tr_open" and token.map:
                line, cells = token.map[0], []
            elif token.type == "th_open":
                alignments.append(str(token.attrs.get("style", "")).removeprefix("text-align:"))
            elif token.type == "inline":
                cells.append(read_runs(token.content, self._syntax))
            elif token.type == "tr_close" and in_header:
                yield Block(TableHeader(tuple(alignments), tuple(cells)), line, line + 2)
                in_header = False
            elif token.type == "tr_close":
                while cells and not cells[-1]:
                    cells.pop()
                yield Block(TableRow(tuple(cells)), line, line + 1)


def _heading(level: int, runs: Runs) -> Heading:
    if level == 2 and len(runs) == 1 and isinstance(only := runs[0], Text):
        title = clean_title(tidy(only.text))
        return Heading(level, (Text(title, only.style),) if title in STANDARD_SECTIONS else runs)
    return Heading(level, runs)


def _without_counting(numbers: list[int]) -> list[int]:
    """Replace each number that only counts with the list's first: 3, 4, 5 becomes 3, 3, 3.

    Formatters renumber lists, so counting is layout, and so is a small slip such as 1, 2, 4. But a
    wrapped line that starts with "1319." is an item too, and that number is a fact, so it stays.
    """
    first = numbers[0]
    return [
        first if number == first + index or number <= len(numbers) + 1 else number
        for index, number in enumerate(numbers)
    ]
