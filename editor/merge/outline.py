"""Outlines each revision of a body, and identifies each block by the base block it came from."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from editor.merge.order import Key
from editor.page.matching import Matching
from editor.page.nodes import Code, Heading, Item, Node, TableHeader, TableRow, opens_section
from editor.page.reader import Page

_TOP: Key = -1  # leads in to a list or table that opens the body


class Chosen(NamedTuple):
    """Points to the block of one side that the merged body takes its text from."""

    page: Page
    position: int

    @property
    def node(self) -> Node:
        """Return the block's node."""
        return self.page.blocks[self.position].node


class Owners(NamedTuple):
    """Names the heading and the table header that a block stands under."""

    heading: Key | None
    header: Key | None  # of a row's table


class Outline:
    """Holds one revision's blocks in order, each under its key."""

    def __init__(self, blocks: dict[Key, Chosen], moved: Collection[Key] = ()) -> None:
        self.keys, self.blocks = list(blocks), blocks
        self.moved = moved  # on their own, and not just along with their section
        self.owners: dict[Key, Owners] = {}
        self._groups: dict[Key, Key] = {}
        self._positions = {key: position for position, key in enumerate(blocks)}
        heading = header = None
        lead_in = _TOP
        for key, block in blocks.items():
            node = block.node
            self.owners[key] = Owners(
                None if isinstance(node, Heading) else heading,
                header if isinstance(node, TableRow) else None,
            )
            heading = key if isinstance(node, Heading) else heading
            header = key if isinstance(node, TableHeader) else header
            if isinstance(node, Item | TableHeader | TableRow):
                self._groups[key] = lead_in
            if not isinstance(node, Item | TableRow):
                lead_in = key

    def node(self, key: Key) -> Node | None:
        """Return the node of this key, or None if the revision lacks it."""
        return self.blocks[key].node if key in self.blocks else None

    def header(self, key: Key) -> Key | None:
        """Return the key of a row's table header, and None for any other block."""
        return self.owners[key].header if key in self.owners else None

    def heading(self, key: Key) -> Key | None:
        """Return the key of the heading above a block. A heading has none."""
        return self.owners[key].heading

    def group(self, key: Key) -> Key | None:
        """Return the key of a row's header, or of the block that leads in to a list or table."""
        return self._groups.get(key)

    def runs(self, owner: "Callable[[Outline, Key], Key | None]") -> Iterator[list[Key]]:
        """Yield the keys below each heading, or those of each group."""
        runs = groupby(self.keys, lambda key: owner(self, key))
        return (list(run) for above, run in runs if above is not None)

    def around(self, key: Key) -> list[Key]:
        """Return the key with those just before and after it."""
        position = self._positions[key]
        return self.keys[max(position - 1, 0) : position + 2]

    def siblings(self, key: Key) -> list[Key]:
        """Return the neighbours of an item or row within its list or table."""
        return [k for k in self.around(key) if k != key and self.group(k) == self.group(key)]

    def source(self, key: Key) -> str:
        """Return a block as it is written. Code has no markup, and gives nothing."""
        page, position = self.blocks[key]
        node, start, end = page.blocks[position]
        return "" if isinstance(node, Code) else "\n".join(_lines(page)[start:end])

    def homes(self, sections: Collection[Key]) -> dict[Key, Key | None]:
        """Map every block but these headings to the one of them that it lies below."""
        homes: dict[Key, Key | None] = {}
        home = None
        for key in self.keys:
            if key in sections:
                home = key
            else:
                homes[key] = home
        return homes

    def lists(self) -> Iterator[list[Key]]:
        """Yield the keys of each unbroken run of list items."""
        runs = groupby(self.keys, lambda key: isinstance(self.node(key), Item))
        return (list(run) for is_list, run in runs if is_list)


@lru_cache(maxsize=3)
def _lines(page: Page) -> list[str]:
    return page.document.clean_body.split("\n")


def outlines(base: Page, ours: Page, theirs: Page) -> tuple[Outline, Outline, Outline]:
    """Outline the three revisions. A block that both sides added at one place has one key."""
    (mine, our_moves), (other, their_moves) = (
        _keys("ours", base, ours),
        _keys("theirs", base, theirs),
    )
    waiting: dict[object, list[Key]] = {}
    for position, addition in reversed(list(_additions(ours, mine))):
        waiting.setdefault(addition, []).append(mine[position])
    for position, addition in _additions(theirs, other):
        if twins := waiting.get(addition):
            other[position] = twins.pop()
    return (
        _outline(base, range(len(base.blocks)), ()),
        _outline(ours, mine, our_moves),
        _outline(theirs, other, their_moves),
    )


def _outline(page: Page, keys: Iterable[Key], moved: Collection[Key]) -> Outline:
    return Outline({key: Chosen(page, position) for position, key in enumerate(keys)}, moved)


def _keys(name: str, base: Page, page: Page) -> tuple[list[Key], Collection[Key]]:
    """Return the key of each of a side's blocks, and the keys of those that moved."""
    matching = Matching(*([block.node for block in each.blocks] for each in (base, page)))
    keys: list[Key] = [matching.to_old.get(n, (name, n)) for n in range(len(page.blocks))]
    return keys, matching.moved_blocks


def _additions(page: Page, keys: list[Key]) -> Iterator[tuple[int, object]]:
    """Yield each new block's position, and a value that says what it is and what it follows.

    The caller may replace the block's key, and the blocks below it then use the new key.
    """
    last_old = above = None
    for position, (node, _, _) in enumerate(page.blocks):
        is_old = isinstance(keys[position], int)
        if is_old:
            last_old = keys[position]
        else:
            yield position, (node, last_old if opens_section(node) else above)
        # New items and rows are passed over: they do not change what the next one belongs to.
        if is_old or not isinstance(node, Item | TableRow):
            above = keys[position]
