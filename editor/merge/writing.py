"""Writes a merged body as text, with each block as its author wrote it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, pairwise

from editor.merge.outline import Chosen
from editor.page.nodes import Definition, Item, TableRow
from editor.page.reader import Page

_MARKER = re.compile(r"( {0,3})([-*+]|\d+[.)]) {1,4}(?=\S)")


class BodyWriter:
    """Turns merged blocks into text, and keeps our side's layout around them."""

    def __init__(self, ours: Page) -> None:
        self._ours = ours
        self._lines_of = cache(lambda page: page.document.clean_body.split("\n")[:-1])

    def pieces(self, blocks: Sequence[Chosen]) -> list[str]:
        """Return the texts of the blocks, with the blank lines around them."""
        ours = self._ours
        pieces = [self._lines(ours, 0, ours.blocks[0].start) if ours.blocks else "\n"]
        above = None
        for _, group in groupby(blocks, _kind):
            run = list(group)
            if above:
                pieces.append(self._between(above, run[0]))
            if isinstance(run[0].node, Item) and not _is_as_written(run):
                pieces += self._list(run)
            else:
                pieces.append(self._text(run[0]))
                for one, other in pairwise(run):
                    pieces += [self._between(one, other), self._text(other)]
            above = run[-1]
        if ours.blocks:
            _, end = self._extent(Chosen(ours, len(ours.blocks) - 1))
            pieces.append(self._lines(ours, end, None))
        return [piece for piece in pieces if piece]

    def _list(self, items: list[Chosen]) -> Iterator[str]:
        """Write items from both sides in one style, as another bullet would start another list."""
        own = [item for item in items if item.page is self._ours] or items
        model = _with_neighbours(own[0])
        gap = self._between(*model[:2]) if len(model) > 1 else ""
        styles = [_MARKER.match(self._text(item)) for item in model[:2]]
        repeats_one_number = len(styles) > 1 and len({style and style[2] for style in styles}) == 1
        for index, item in enumerate(items):
            if index:
                is_kept = item.page is self._ours and _are_adjacent(items[index - 1], item)
                yield self._between(items[index - 1], item) if is_kept else gap
            text = self._text(item)
            if (style := styles[0]) and (written := _MARKER.match(text)):
                marker = style[2]
                if (number := _number(item)) is not None:
                    counts = number == _number(items[0]) and not repeats_one_number
                    marker = f"{number + index * counts}{marker[-1]}"
                padding = " " * (style.end() - style.end(2))
                text = _with_prefix(text, written.end(), style[1] + marker + padding)
            yield text

    def _between(self, above: Chosen, below: Chosen) -> str:
        if _are_adjacent(above, below):
            return self._lines(above.page, self._extent(above)[1], self._extent(below)[0])
        are_definitions = isinstance(above.node, Definition) and isinstance(below.node, Definition)
        return "" if are_definitions or isinstance(below.node, TableRow) else "\n"

    def _text(self, block: Chosen) -> str:
        return self._lines(block.page, *self._extent(block))

    def _extent(self, block: Chosen) -> tuple[int, int]:
        _, start, end = block.page.blocks[block.position]
        lines = self._lines_of(block.page)
        end = min(end, len(lines))
        while end > start + 1 and not lines[end - 1].strip(" \t"):
            end -= 1
        return start, end

    def _lines(self, page: Page, start: int, end: int | None) -> str:
        return "".join(line + "\n" for line in self._lines_of(page)[start:end])


def _kind(block: Chosen) -> tuple[type, bool]:
    """Return a key that is equal for blocks of one type. Numbered items differ from bullets."""
    return type(block.node), _number(block) is not None


def _number(block: Chosen) -> int | None:
    return block.node.number if isinstance(block.node, Item) else None


def _are_adjacent(above: Chosen, below: Chosen) -> bool:
    return above.page is below.page and above.position + 1 == below.position


def _is_as_written(items: list[Chosen]) -> bool:
    """Tell whether these are one side's list from its start, so that no number needs mending."""
    page, start = items[0]
    starts_midway = start > 0 and _kind(Chosen(page, start - 1)) == _kind(items[0])
    return not starts_midway and all(map(_are_adjacent, items, items[1:]))


def _with_neighbours(item: Chosen) -> list[Chosen]:
    positions = range(max(item.position - 1, 0), min(item.position + 2, len(item.page.blocks)))
    nearby = (Chosen(item.page, position) for position in positions)
    return [each for each in nearby if _kind(each) == _kind(item)]


def _with_prefix(item: str, width: int, prefix: str) -> str:
    """Give the item another marker, and indent its further lines to match."""
    return prefix + re.sub(rf"\n {{{width}}}", "\n" + " " * len(prefix), item[width:])
