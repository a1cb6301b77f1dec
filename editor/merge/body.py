"""Merges three revisions of a body by block. A block keeps its identity when it moves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain

from editor.merge.clashes import clashes
from editor.merge.order import Key, merge_order, out_of_place
from editor.merge.outline import Chosen, Outline, outlines
from editor.page.nodes import Heading, Item, TableRow, opens_section
from editor.page.reader import Page

_Homes = dict[Key, Key | None]


class BodyMerge:
    """Decides which blocks of the two sides are kept, and in what order."""

    def __init__(self, base: Page, ours: Page, theirs: Page) -> None:
        self._all = self._base, self._ours, self._theirs = outlines(base, ours, theirs)
        # Any other heading came or went, and is merged like a paragraph.
        self._sections = {
            key
            for key in self._base.keys
            if all((node := each.node(key)) and opens_section(node) for each in self._all)
        }
        self._homes = [each.homes(self._sections) for each in self._all]
        was, mine, other = map(_by_home, self._homes)
        # New blocks that go just after, or just before, a block that the other side moved.
        self._followers: dict[Key, list[Key]] = defaultdict(list)
        self._forerunners: dict[Key, list[Key]] = defaultdict(list)
        for side, rival in ((self._ours, other), (self._theirs, mine)):
            displaced = (out_of_place(was[home], keys) for home, keys in rival.items())
            self._find_followers(side, {k for k in chain(*displaced) if isinstance(k, int)})
        self._clashes: set[Key] = set()
        self._clashes = clashes(*self._all, merged=Outline(self._merge(theirs_win=False)))

    def blocks(self, *, theirs_win: bool) -> list[Chosen]:
        """Return the merged body. Which side wins matters only where there is a conflict."""
        return list(self._merge(theirs_win=theirs_win).values())

    def _merge(self, *, theirs_win: bool) -> dict[Key, Chosen]:
        winner, loser = (self._theirs, self._ours) if theirs_win else (self._ours, self._theirs)
        chosen = {key: self._choose(key, winner, loser) for key in {*winner.keys, *loser.keys}}
        # Writing in a section or table that the other side deleted is a conflict.
        for key, owner in self._orphans(winner, loser):
            if chosen[key]:
                chosen[owner] = winner.blocks[owner]
        for key, _ in self._orphans(loser, winner):
            if key not in winner.blocks:
                chosen[key] = None
        ordered = {key: block for key in self._order(theirs_win) if (block := chosen.get(key))}
        return dict(self._with_tables_whole(ordered, winner, loser))

    def _with_tables_whole(
        self, ordered: dict[Key, Chosen], winner: Outline, loser: Outline
    ) -> Iterator[tuple[Key, Chosen]]:
        """Yield the blocks with each row below its own header.

        A row whose header lost a conflict is dropped with it.
        """
        rows: dict[Key | None, list[tuple[Key, Chosen]]] = defaultdict(list)
        for key, block in ordered.items():
            if isinstance(block.node, TableRow):
                was, first, second = (each.header(key) for each in (self._base, winner, loser))
                is_losers = first is None or (first == was and second in ordered)
                rows[second if is_losers else first].append((key, block))
        for key, block in ordered.items():
            if not isinstance(block.node, TableRow):
                yield from ((key, block), *rows[key])

    def _choose(self, key: Key, winner: Outline, loser: Outline) -> Chosen | None:
        if winner.node(key) == loser.node(key):
            return self._ours.blocks.get(key)
        if key in self._clashes:
            return winner.blocks.get(key)
        return (loser if winner.node(key) == self._base.node(key) else winner).blocks.get(key)

    def _orphans(self, side: Outline, rival: Outline) -> Iterator[tuple[Key, Key]]:
        """Yield each block that the side wrote below a heading or header which the rival deleted.

        Each comes with that heading or header.
        """
        emptied = {
            o for k, pair in self._base.owners.items() if k not in rival.blocks for o in pair
        }
        filled = {pair.heading for pair in self._base.owners.values()}
        for key, owners in side.owners.items():
            is_written = side.node(key) != self._base.node(key)
            for owner in owners:
                if not isinstance(owner, int) or owner in rival.blocks:
                    continue
                if owner == owners.heading and owner in filled and owner not in emptied:
                    continue  # only the heading went, and its blocks joined those above
                has_arrived = owner not in self._base.owners.get(key, ())
                if has_arrived or (is_written and key not in rival.blocks):
                    yield key, owner

    def _find_followers(self, side: Outline, displaced: set[Key]) -> None:
        """Tie each block added to a list, table or subsection that the rival moved to that move."""
        in_moved_list: set[Key] = set()
        for items in side.lists():
            old = [key for key in items if isinstance(key, int)]
            if old and displaced.issuperset(old):
                first = items.index(old[0])
                self._forerunners[old[0]] += items[:first]
                in_moved_list.update(items[first:])
        ahead = set(chain(*self._forerunners.values()))
        leader = None
        for key in side.keys:
            if isinstance(key, int):
                leader = key if key in displaced else None
            goes_along = key in in_moved_list or displaced.intersection(side.owners[key])
            if goes_along and leader is not None and not isinstance(key, int) and key not in ahead:
                self._followers[leader].append(key)

    def _order(self, theirs_win: bool) -> Iterator[Key]:
        sections = ([key for key in each.keys if key in self._sections] for each in self._all)
        was, mine, other = self._blocks_by_section(theirs_win)
        for home in (None, *self._merged(*sections, theirs_win=theirs_win)):
            yield from () if home is None else (home,)
            for key in self._merged(was[home], mine[home], other[home], theirs_win=theirs_win):
                yield from (*self._forerunners.get(key, ()), key, *self._followers.get(key, ()))

    def _blocks_by_section(self, theirs_win: bool) -> list[dict[Key | None, list[Key]]]:
        """Return, for each revision, the blocks of each section that also end up in it."""
        was, mine, other = self._homes
        final = dict(was)
        for side in (mine, other) if theirs_win else (other, mine):
            final.update((key, home) for key, home in side.items() if was.get(key, key) != home)
        following = set(chain(*self._forerunners.values(), *self._followers.values()))
        return [
            _by_home(
                {k: home for k, home in each.items() if final[k] == home and k not in following}
            )
            for each in self._homes
        ]

    def _merged(self, *orders: list[Key], theirs_win: bool) -> list[Key]:
        base, ours, theirs = orders
        if base == ours == theirs:
            return base
        return merge_order(base, ours, theirs, self._interleave, theirs_win=theirs_win)

    def _interleave(self, ours: Sequence[Key], theirs: Sequence[Key]) -> list[Key]:
        """Order what both sides put at one place.

        Ours come first, but rows stay with their table and paragraphs with their heading.
        """
        ranked = [
            pair
            for side, keys in ((self._ours, ours), (self._theirs, theirs))
            for pair in zip(accumulate(_break_strengths(side, keys), max), keys, strict=True)
        ]
        return [key for _, key in sorted(ranked, key=lambda pair: pair[0])]


def _by_home(homes: _Homes) -> dict[Key | None, list[Key]]:
    grouped = defaultdict(list)
    for key, home in homes.items():
        grouped[home].append(key)
    return grouped


def _break_strengths(side: Outline, keys: Sequence[Key]) -> Iterator[int]:
    """Rank how much each block ends of what lies above it: a row nothing, a `##` a section."""
    for index, key in enumerate(keys):
        match side.node(key):
            case TableRow():
                yield 0
            case Item():
                opens_list = side.around(key)[0] in (side.group(key), key)
                yield 3 if opens_list and not index else 1
            case Heading(level):
                yield 10 - level
            case _:
                yield 2
