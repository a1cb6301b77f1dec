"""The three-way merge of a body, block by block. A block keeps its identity when it moves."""

from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from editor.page.markdown import Node
from editor.page.matching import Matching, opens_section
from editor.page.reader import Page

# A base block is known by its index, and a new one by its side's name and its index there.
Key = int | tuple[str, int]


class Chosen(NamedTuple):
    """A block of the merged body, and the page whose text it takes."""

    page: Page
    position: int

    @property
    def node(self) -> Node:
        return self.page.blocks[self.position].node


class _Side:
    def __init__(self, name: str, base: Page, page: Page) -> None:
        self.page = page
        self.matching = Matching(*([block.node for block in p.blocks] for p in (base, page)))
        to_old = self.matching.to_old
        self.keys: list[Key] = [to_old.get(j, (name, j)) for j in range(len(page.blocks))]

    @cached_property
    def blocks(self) -> dict[Key, Chosen]:
        return {key: Chosen(self.page, j) for j, key in enumerate(self.keys)}

    @property
    def moved(self) -> set[int]:
        sections = self.matching.moved_sections
        carried = {i for blocks in sections.values() for i in blocks}
        return self.matching.moved_blocks | sections.keys() | carried

    def additions(self) -> Iterator[tuple[int, int | None]]:
        """The index of each new block, and the base heading of the section that it joined."""
        heading = None
        for j, key in enumerate(self.keys):
            if opens_section(self.page.blocks[j].node):
                heading = key if isinstance(key, int) else None
            if not isinstance(key, int):
                yield j, heading


class BodyMerge:
    def __init__(self, base: Page, ours: Page, theirs: Page) -> None:
        self._base = [block.node for block in base.blocks]
        self._ours, self._theirs = _Side("ours", base, ours), _Side("theirs", base, theirs)
        self._unite_equal_additions()

    def blocks(self, *, theirs_win: bool) -> list[Chosen]:
        """The merged body. It is the same whichever side wins, unless there is a conflict."""
        winner, loser = (self._theirs, self._ours) if theirs_win else (self._ours, self._theirs)
        chosen = {
            key: block
            for key in {*winner.keys, *loser.keys}
            if (block := self._choose(key, winner, loser))
        }
        for j, heading in winner.additions():
            if heading is not None and heading not in loser.blocks and winner.keys[j] in chosen:
                chosen[heading] = winner.blocks[heading]  # we wrote in a section that they deleted
        for j, heading in loser.additions():
            if heading is not None and heading not in winner.blocks:
                chosen.pop(loser.keys[j], None)
        return [chosen[key] for key in self._order(chosen, theirs_win) if key in chosen]

    def _unite_equal_additions(self) -> None:
        ours: dict[tuple[int | None, Node], list[Key]] = {}
        for j, heading in self._ours.additions():
            ours.setdefault((heading, self._ours.page.blocks[j].node), []).append(
                self._ours.keys[j]
            )
        for j, heading in list(self._theirs.additions()):
            if twins := ours.get((heading, self._theirs.page.blocks[j].node)):
                self._theirs.keys[j] = twins.pop(0)

    def _choose(self, key: Key, winner: _Side, loser: _Side) -> Chosen | None:
        was = self._base[key] if isinstance(key, int) else None
        first, second = winner.blocks.get(key), loser.blocks.get(key)
        if (first and first.node) == (second and second.node):
            return self._ours.blocks.get(key)
        return second if (first and first.node) == was else first

    def _order(self, chosen: dict[Key, Chosen], theirs_win: bool) -> list[Key]:
        """One side's order, with the other side's additions and moves worked in."""
        ours, theirs = self._ours, self._theirs
        both_moved = ours.moved & theirs.moved
        if theirs.moved and (not ours.moved or (both_moved and theirs_win)):
            frame, guest = theirs, ours
        else:
            frame, guest = ours, theirs
        travelling = guest.moved - frame.moved
        order = list(frame.keys)
        after: Key | None = None
        for key in guest.keys:
            if key in chosen and (key not in frame.blocks or key in travelling):
                self._place(order, key, after, frame, guest)
                after = key
            elif key in frame.blocks and key not in frame.matching.moved_blocks:
                after = key
        return order

    def _place(
        self, order: list[Key], key: Key, after: Key | None, frame: _Side, guest: _Side
    ) -> None:
        def is_new(other: Key) -> bool:
            return not isinstance(other, int) and other not in guest.blocks

        def frames_own(start: int) -> list[Key]:
            return list(takewhile(is_new, (order[at] for at in range(start, len(order)))))

        group = [key]
        if key in frame.blocks:
            start = order.index(key)
            if key not in guest.matching.moved_blocks:  # its whole section moves
                group += frames_own(start + 1)
            del order[start : start + len(group)]
        position = 0 if after is None else order.index(after) + 1
        node = guest.blocks[key].node
        for neighbour in frames_own(position):
            if not _goes_after(node, frame.blocks[neighbour].node):
                break
            position += 1
        order[position:position] = group


def _goes_after(node: Node, other: Node) -> bool:
    """Of two additions at one place: a row stays with its table, a paragraph with its section."""
    if node[0] in ("row", "item"):
        return other[:1] == node[:1]
    return opens_section(node) or not opens_section(other)
