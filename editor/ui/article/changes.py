"""Overlays two revisions, by pairing their blocks and interleaving their words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.page.changes.words import Side, word_changes
from editor.page.matching import Matching
from editor.page.nodes import Node, same_kind
from editor.ui.article.tree import Line, Span, between, text_of


class Pair(NamedTuple):
    """Holds a block before and after. Without an older revision, both are the same block."""

    old: Node | None
    new: Node | None
    is_moved: bool = False

    @property
    def node(self) -> Node:
        node = self.new or self.old
        assert node
        return node

    @property
    def change(self) -> str:
        """Say what happened to the block as a whole, if anything did."""
        if not (self.old and self.new):
            return "added" if self.new else "removed"
        return "moved" if self.is_moved else ""


def paired(old: Sequence[Node], new: Sequence[Node]) -> Iterator[Pair]:
    """Yield the new blocks in order, with each removed one where it used to stand."""
    if old == new:
        yield from (Pair(node, node) for node in new)
        return
    matching = Matching(old, new)
    removed_after: dict[int, list[Pair]] = {}
    place = -1
    for i, node in enumerate(old):
        if i not in matching.to_new:
            removed_after.setdefault(place, []).append(Pair(node, None))
        elif i not in matching.moved_blocks:
            place = matching.to_new[i]
    yield from removed_after.get(-1, [])
    for j, node in enumerate(new):
        if (was := matching.to_old.get(j)) is None:
            yield Pair(None, node)
        elif same_kind(old[was], node):
            is_moved = was in matching.moved_blocks or was in matching.moved_sections
            yield Pair(old[was], node, is_moved)
        else:
            yield from (Pair(old[was], None), Pair(None, node))
        yield from removed_after.get(j, [])


def overlaid(old: Sequence[Span], new: Sequence[Span]) -> Line:
    """Return one line of the kept, removed and added words. A new style or link is a change."""
    if old == new:
        return Line(new)
    spans: list[Span] = []
    old_at = new_at = 0
    for side, text in word_changes(text_of(old), text_of(new)):
        old_end = old_at + len(text) * (side is not Side.NEW)
        new_end = new_at + len(text) * (side is not Side.OLD)
        was, now = list(between(old, old_at, old_end)), list(between(new, new_at, new_end))
        spans += _restyled(was, now) if side is Side.BOTH else _on(side, was or now)
        old_at, new_at = old_end, new_end
    return Line(spans)


def _restyled(old: list[Span], new: list[Span]) -> Iterator[Span]:
    """Yield text that both sides share, as removed and added wherever it is set differently."""
    while old:
        length = min(len(old[0].text), len(new[0].text))
        was, now = (side[0]._replace(text=side[0].text[:length]) for side in (old, new))
        yield from [now] if was == now else [*_on(Side.OLD, [was]), *_on(Side.NEW, [now])]
        old, new = list(between(old, length)), list(between(new, length))


def _on(side: Side, spans: Sequence[Span]) -> list[Span]:
    return [span._replace(side=side) for span in spans]
