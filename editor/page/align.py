"""Aligns two sequences of words, lines or blocks."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import pairwise

Pair = tuple[int, int]

# The exact method keeps one bit for each pair of items. This many take 50 MB.
_MAX_CELLS = 400_000_000


def common(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Pair]:
    """Pair the indexes of equal items that keep their order.

    It finds as many pairs as possible, except in huge sequences, where it may miss some.
    """
    if old == new:
        return [(index, index) for index in range(len(old))]
    codes: dict[Hashable, int] = {}
    ours, theirs = ([codes.setdefault(item, len(codes)) for item in side] for side in (old, new))
    if len(ours) * len(theirs) <= _MAX_CELLS:
        return _exact(ours, theirs)
    anchors = _unique_in_order(ours, theirs)
    pairs = list(anchors)
    for left, right in gaps(anchors, len(ours), len(theirs)):
        inner = _exact(ours[left.start : left.stop], theirs[right.start : right.stop])
        pairs += [(left[i], right[j]) for i, j in inner]
    return sorted(pairs)


def gaps(pairs: Iterable[Pair], old_length: int, new_length: int) -> Iterator[tuple[range, range]]:
    """Yield the stretches between ordered pairs in which either side has something."""
    for (i, j), (next_i, next_j) in pairwise([(-1, -1), *pairs, (old_length, new_length)]):
        if next_i > i + 1 or next_j > j + 1:
            yield range(i + 1, next_i), range(j + 1, next_j)


def in_order(pairs: Iterable[Pair]) -> list[Pair]:
    """Return the most pairs that do not cross. The others are what moved."""
    ends: list[int] = []
    last_of_length: list[Pair] = []
    before: dict[Pair, Pair | None] = {}
    for pair in sorted(pairs):
        length = bisect_left(ends, pair[1])
        before[pair] = last_of_length[length - 1] if length else None
        ends[length : length + 1], last_of_length[length : length + 1] = [pair[1]], [pair]
    chain = last_of_length[-1:]
    while chain and (earlier := before[chain[-1]]):
        chain.append(earlier)
    return chain[::-1]


def _exact(old: list[int], new: list[int]) -> list[Pair]:
    """Pair the longest common subsequence.

    Over the size limit, only the common start and end are paired.
    """
    from rapidfuzz.distance import LCSseq, Postfix, Prefix

    head = Prefix.similarity(old, new)
    tail = Postfix.similarity(old[head:], new[head:])
    if (len(old) - head - tail) * (len(new) - head - tail) > _MAX_CELLS:
        ending = ((len(old) - back, len(new) - back) for back in range(tail, 0, -1))
        return [*((index, index) for index in range(head)), *ending]
    runs = LCSseq.editops(old, new).as_matching_blocks()
    return [(run.a + step, run.b + step) for run in runs for step in range(run.size)]


def _unique_in_order(old: list[int], new: list[int]) -> list[Pair]:
    in_old, in_new = Counter(old), Counter(new)
    where = {item: j for j, item in enumerate(new) if in_old[item] == in_new[item] == 1}
    return in_order((i, where[item]) for i, item in enumerate(old) if item in where)
