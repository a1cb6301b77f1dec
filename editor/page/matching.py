"""Pairs blocks and list items across two revisions, for diff and merge."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import pairwise, takewhile
from typing import Any

from editor.page.align import common, gaps, in_order
from editor.page.meaning import normal_value
from editor.page.nodes import Heading, Node, is_table_part, opens_section, same_kind
from editor.page.prose import block_text
from editor.page.schema.spec import FieldSpec
from editor.text import canonical_json, tidy

_ALIKE_NEARBY, _ALIKE_ELSEWHERE = 0.4, 0.6
# Past this many comparisons, a block is compared only with those at about its own position.
_MAX_COMPARISONS = 40_000

Words = frozenset[str]
Indexes = Sequence[int]


def words_of(text: str) -> Words:
    """Return the distinct words of a text, in lower case."""
    return frozenset(re.findall(r"\w+", text.lower()))


def likeness(one: Words, other: Words) -> float:
    """Measure how far two sets of words overlap, from 0 (not at all) to 1 (wholly)."""
    return 2 * len(one & other) / (len(one) + len(other) or 1)


def _can_become(one: Node, other: Node) -> bool:
    """Tell whether one block can be an edit of the other.

    Part of a table cannot stand on its own, so it is never an edit of another kind of block.
    """
    return same_kind(one, other) or not (is_table_part(one) or is_table_part(other))


def item_keys(items: Iterable[Any], spec: FieldSpec | None) -> list[str]:
    """Return what identifies each item of an unordered list: a source's URL, a tag's text."""
    if not (spec and spec.identity):
        return [canonical_json(normal_value(item, spec)) for item in items]
    seen: Counter[str] = Counter()
    keys = []
    for item in items:
        key = tidy(item.get(spec.identity, ""))
        seen[key] += 1
        keys.append(key if seen[key] == 1 else f"{key} #{seen[key]}")
    return keys


class Matching:
    """Pairs the blocks of two revisions by index, and finds those that moved.

    Sections are matched first, then the blocks within each, then whatever is left.
    """

    def __init__(self, old: Sequence[Node], new: Sequence[Node]) -> None:
        self.old, self.new = old, new
        self.to_new: dict[int, int] = {}
        self.to_old: dict[int, int] = {}
        self._words = cache(lambda node: words_of(block_text(node)))
        self._pair_sections()
        headings = dict(self.to_new)
        sections = list(self._sections())
        everything = [(range(len(old)), range(len(new)))]
        for lefts, rights in sections:
            self._pair_in_order(lefts, rights)
        for lefts, rights in sections + everything:
            self._pair_equal(lefts, rights)
        for threshold, scopes in ((_ALIKE_NEARBY, sections), (_ALIKE_ELSEWHERE, everything)):
            for lefts, rights in scopes:
                self._pair_alike(lefts, rights, threshold, self._block_words)

        in_place = {i for i, _ in in_order(headings.items())}
        # Old indexes. A section's blocks travel with its heading, and are not listed themselves.
        self.moved_sections = {
            lefts.start - 1: lefts
            for lefts, _ in sections
            if lefts.start - 1 in headings and lefts.start - 1 not in in_place
        }
        stayed = set(headings)
        for lefts, rights in sections:
            stayed.update(self._pair_by_place(lefts, rights))
        self.moved_blocks = self.to_new.keys() - stayed

    def _pair(self, i: int, j: int) -> None:
        self.to_new[i], self.to_old[j] = j, i

    def _unpaired(self, lefts: Indexes, rights: Indexes) -> tuple[list[int], list[int]]:
        return [i for i in lefts if i not in self.to_new], [
            j for j in rights if j not in self.to_old
        ]

    def _block_words(self, nodes: Sequence[Node], index: int) -> Words:
        # A heading is never an edit of a paragraph far away, however many words they share.
        return frozenset() if isinstance(nodes[index], Heading) else self._words(nodes[index])

    def _section_words(self, nodes: Sequence[Node], index: int) -> Words:
        below = takewhile(lambda k: not opens_section(nodes[k]), range(index + 1, len(nodes)))
        return self._words(nodes[index]).union(*(self._words(nodes[k]) for k in below))

    def _pair_sections(self) -> None:
        lefts, rights = (
            [index for index, node in enumerate(nodes) if opens_section(node)]
            for nodes in (self.old, self.new)
        )
        self._pair_in_order(lefts, rights)
        self._pair_equal(lefts, rights)
        self._pair_alike(lefts, rights, _ALIKE_ELSEWHERE, self._section_words)

    def _sections(self) -> Iterable[tuple[range, range]]:
        """Yield the old and new blocks above the first paired heading, and those below each.

        A heading without a partner counts as an ordinary block.
        """
        old_ends = dict(pairwise([-1, *sorted(self.to_new), len(self.old)]))
        new_ends = dict(pairwise([-1, *sorted(self.to_old), len(self.new)]))
        for i, j in [(-1, -1), *self.to_new.items()]:
            yield range(i + 1, old_ends[i]), range(j + 1, new_ends[j])

    def _pair_in_order(self, lefts: Indexes, rights: Indexes) -> None:
        for i, j in common([self.old[i] for i in lefts], [self.new[j] for j in rights]):
            self._pair(lefts[i], rights[j])

    def _pair_equal(self, lefts: Indexes, rights: Indexes) -> None:
        lefts, rights = self._unpaired(lefts, rights)
        waiting: dict[Node, deque[int]] = {}
        for j in rights:
            waiting.setdefault(self.new[j], deque()).append(j)
        for i in lefts:
            if twins := waiting.get(self.old[i]):
                self._pair(i, twins.popleft())

    def _pair_alike(
        self,
        lefts: Indexes,
        rights: Indexes,
        threshold: float,
        words: Callable[[Sequence[Node], int], Words],
    ) -> None:
        lefts, rights = self._unpaired(lefts, rights)
        if not (lefts and rights):
            return
        new_words = {j: words(self.new, j) for j in rights}
        reach = max(_MAX_COMPARISONS // len(lefts), 2)
        candidates = []
        for rank, i in enumerate(lefts):
            own, middle = words(self.old, i), rank * len(rights) // len(lefts)
            for j in rights[max(middle - reach, 0) : middle + reach + 1]:
                if (score := likeness(own, new_words[j])) >= threshold:
                    candidates.append((-score, i, j))
        for _, i, j in sorted(candidates):
            is_free = i not in self.to_new and j not in self.to_old
            if is_free and _can_become(self.old[i], self.new[j]):
                self._pair(i, j)

    def _pair_by_place(self, lefts: range, rights: range) -> list[int]:
        """Pair each rewritten block with the one in its place, and return those that stayed."""
        within = ((i, self.to_new[i]) for i in lefts if self.to_new.get(i, -1) in rights)
        fixed = in_order((i - lefts.start, j - rights.start) for i, j in within)
        stayed = [lefts[i] for i, _ in fixed]
        for left, right in gaps(fixed, len(lefts), len(rights)):
            gone, come = self._unpaired([lefts[i] for i in left], [rights[j] for j in right])
            for i, j in zip(gone, come, strict=False):
                one, other = self.old[i], self.new[j]
                is_lone_heading = len(gone) == len(come) == 1 and same_kind(one, other)
                if (opens_section(one) or opens_section(other)) and not is_lone_heading:
                    break
                if not _can_become(one, other):
                    break
                self._pair(i, j)
                stayed.append(i)
        return stayed
