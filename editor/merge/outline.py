"""One revision of a body, with each block known by the base block that it stems from."""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from editor.merge.order import Key
from editor.page.markdown import Node
from editor.page.matching import Matching
from editor.page.reader import Page


class Chosen(NamedTuple):
    """A block of the merged body, and the page whose text it takes."""

    page: Page
    position: int

    @property
    def node(self) -> Node:
        return self.page.blocks[self.position].node


class Owners(NamedTuple):
    """What a block makes no sense without."""

    heading: Key | None
    header: Key | None  # of a row's table


class Outline:
    def __init__(self, page: Page, keys: list[Key]) -> None:
        self.keys = keys
        self.blocks = {key: Chosen(page, position) for position, key in enumerate(keys)}
        self.owners: dict[Key, Owners] = {}
        heading = header = None
        for key, block in self.blocks.items():
            kind = block.node[0]
            self.owners[key] = Owners(
                None if kind == "heading" else heading, header if kind == "row" else None
            )
            heading = key if kind == "heading" else heading
            header = key if kind == "header" else header

    def node(self, key: Key) -> Node | None:
        return self.blocks[key].node if key in self.blocks else None

    def header(self, key: Key) -> Key | None:
        return self.owners[key].header if key in self.owners else None

    def homes(self, sections: Collection[Key]) -> dict[Key, Key | None]:
        """For each other block, the one of these headings that it lies below."""
        homes: dict[Key, Key | None] = {}
        home = None
        for key in self.keys:
            if key in sections:
                home = key
            else:
                homes[key] = home
        return homes

    def lists(self) -> Iterator[list[Key]]:
        runs = groupby(self.keys, lambda key: self.blocks[key].node[0])
        return (list(run) for kind, run in runs if kind == "item")


def outlines(base: Page, ours: Page, theirs: Page) -> tuple[Outline, Outline, Outline]:
    """A block that both sides added at one place has one key."""
    mine, other = _keys("ours", base, ours), _keys("theirs", base, theirs)
    waiting: dict[object, list[Key]] = {}
    for position, addition in reversed(list(_additions(ours, mine))):
        waiting.setdefault(addition, []).append(mine[position])
    for position, addition in _additions(theirs, other):
        if twins := waiting.get(addition):
            other[position] = twins.pop()
    return Outline(base, [*range(len(base.blocks))]), Outline(ours, mine), Outline(theirs, other)


def _keys(name: str, base: Page, page: Page) -> list[Key]:
    to_old = Matching(*([block.node for block in each.blocks] for each in (base, page))).to_old
    return [to_old.get(position, (name, position)) for position in range(len(page.blocks))]


def _additions(page: Page, keys: list[Key]) -> Iterator[tuple[int, object]]:
    """Each new block's position, and what and where it is. Its key is read again afterwards."""
    heading = header = last_old = None
    for position, (node, _, _) in enumerate(page.blocks):
        if isinstance(keys[position], int):
            last_old = keys[position]
        elif node[0] in ("heading", "header"):
            yield position, (node, last_old, heading if node[0] == "header" else None)
        else:
            yield position, (node, header if node[0] == "row" else heading)
        heading = keys[position] if node[0] == "heading" else heading
        header = keys[position] if node[0] == "header" else header
