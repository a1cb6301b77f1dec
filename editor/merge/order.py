"""Merges three orders of the sections, or of the blocks within one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from editor.page.align import common, gaps, in_order

# A base block is known by its index, and a new one by its side's name and its index there.
Key = int | tuple[str, int]
# Puts in order what we and they each put at one place.
Interleave = Callable[[Sequence[Key], Sequence[Key]], Iterable[Key]]


def out_of_place(base: Sequence[Key], side: Sequence[Key]) -> set[Key]:
    """Return the keys that the side added or moved."""
    rank = {key: index for index, key in enumerate(base)}
    stayed = in_order((j, rank[key]) for j, key in enumerate(side) if key in rank)
    return set(side) - {side[j] for j, _ in stayed}


def merge_order(
    base: Sequence[Key],
    ours: Sequence[Key],
    theirs: Sequence[Key],
    interleave: Interleave,
    *,
    theirs_win: bool,
) -> list[Key]:
    """Order every key of the three, deleted ones too. Moves that clash go to the winning side."""
    mine, other = out_of_place(base, ours), out_of_place(base, theirs)
    merged = _interleaved(base, (ours, mine), (theirs, other), interleave, theirs_win)
    if _keeps_moves(merged, base, ours) and _keeps_moves(merged, base, theirs):
        return merged
    if theirs_win:
        mine.difference_update(base)
    else:
        other.difference_update(base)
    return _interleaved(base, (ours, mine), (theirs, other), interleave, theirs_win)


def _interleaved(
    base: Sequence[Key],
    ours: tuple[Sequence[Key], set[Key]],
    theirs: tuple[Sequence[Key], set[Key]],
    interleave: Interleave,
    theirs_win: bool,
) -> list[Key]:
    """List the keys that neither side moved, each followed by what either side put after it."""
    placed = ours[1] | theirs[1]
    mine, other = (_after_each(*side, placed) for side in (ours, theirs))
    slots: dict[Key | None, tuple[list[Key], list[Key]]] = defaultdict(lambda: ([], []))
    for number, side in enumerate((mine, other)):
        for key, after in side.items():
            # The same new block at two places is no disagreement: it goes where we put it.
            decider = other if theirs_win and isinstance(key, int) else mine
            if after == decider.get(key, after):
                slots[after][number].append(key)
    merged: list[Key] = []
    for after in (None, *(key for key in base if key not in placed)):
        merged += [] if after is None else [after]
        if after in slots:
            merged += _joined(*slots[after], interleave, theirs_win)
    return merged


def _after_each(side: Sequence[Key], own: set[Key], placed: set[Key]) -> dict[Key, Key | None]:
    places: dict[Key, Key | None] = {}
    after = None
    for key in side:
        if key in own:
            places[key] = after
        elif key not in placed:
            after = key
    return places


def _joined(
    ours: list[Key], theirs: list[Key], interleave: Interleave, theirs_win: bool
) -> Iterator[Key]:
    pairs = common(ours, theirs)
    twice = set(ours).intersection(theirs) - {ours[i] for i, _ in pairs}
    as_theirs = {key for key in twice if theirs_win and isinstance(key, int)}
    as_ours = twice - as_theirs
    done = 0
    for left, right in gaps(pairs, len(ours), len(theirs)):
        yield from ours[done : left.start]
        yield from interleave(
            [ours[i] for i in left if ours[i] not in as_theirs],
            [theirs[j] for j in right if theirs[j] not in as_ours],
        )
        done = left.stop
    yield from ours[done:]


def _keeps_moves(merged: Sequence[Key], base: Sequence[Key], side: Sequence[Key]) -> bool:
    """Tell whether the neighbours that the side swapped are still swapped after the merge."""
    was, now = ({key: index for index, key in enumerate(keys)} for keys in (base, merged))
    old = (key for key in side if key in was)
    return all(now[a] < now[b] for a, b in pairwise(old) if was[a] > was[b])
