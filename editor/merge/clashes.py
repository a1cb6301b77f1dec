"""Finds edits of different blocks that cannot both stand, and makes each block a conflict."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from editor.merge.order import Key
from editor.merge.outline import Outline
from editor.page.matching import likeness, words_of
from editor.page.nodes import Heading, Item, Node, Paragraph, Runs, TableHeader, TableRow
from editor.page.prose import block_text
from editor.page.sentences import sentences

# Labels are read from the text as written: without a definition, a reference is only words.
_LABEL = re.compile(r"\[([^\[\]]+)\]")
DEFINED = re.compile(r"^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)*\[([^\[\]]+)\]:", re.MULTILINE)
# Below this likeness, an edit may as well be another block in the old one's place.
_SAME_BLOCK = 0.6
_PHRASES_CARRIED = 5  # this many, or half of what a block lost, did not turn up elsewhere by chance


def clashes(base: Outline, ours: Outline, theirs: Outline, merged: Outline) -> set[Key]:
    """Return the blocks that `merged` would make say what neither side said."""
    found = {*_labels(base, ours, theirs), *_doubled(base, ours, theirs, merged)}
    for side, rival in ((ours, theirs), (theirs, ours)):
        for check in (_columns, _carried_words, _uncertain_identity, _replaced_owner, _lead_ins):
            found.update(check(base, side, rival))
        found.update(_misplaced(base, side, rival, merged))
    return found


def _labels(base: Outline, ours: Outline, theirs: Outline) -> Iterator[Key]:
    """Find the labels that one side defined anew, and the other defined too or began to use."""
    sides = base, ours, theirs
    holders, users = ([_by_label(each, kind) for each in sides] for kind in (DEFINED, _LABEL))
    for label in {label for each in holders for label in each}:
        was, mine, other = (
            [each.node(key) for key in keys[label]]
            for each, keys in zip(sides, holders, strict=True)
        )
        defining = [key for each in holders for key in each[label]]
        if was not in (mine, other):
            yield from defining  # even if they agree, so that it is defined once
        for own, rivals, using in ((mine, other, users[1]), (other, mine, users[2])):
            if rivals not in (was, own) and (new := set(using[label]) - set(users[0][label])):
                yield from (*defining, *new)


def _by_label(outline: Outline, pattern: re.Pattern[str]) -> dict[str, list[Key]]:
    keys = defaultdict(list)
    for key in outline.keys:
        for label in pattern.findall(outline.source(key)):
            keys[normalize_label(label)].append(key)
    return keys


def normalize_label(label: str) -> str:
    """Return a label as Markdown compares it."""
    return " ".join(label.casefold().split())


def _columns(base: Outline, side: Outline, rival: Outline) -> Iterator[Key]:
    """Find the tables in which the side wrote a row for columns that the rival changed."""
    tables: set[Key | None] = set()
    for key in side.keys:
        own = side.header(key)
        if own is None or (side.node(key), own) == (base.node(key), base.header(key)):
            continue
        rivals = rival.header(key) if own == base.header(key) and key in rival.blocks else own
        if _headings(rival, rivals) not in (_headings(side, own), _headings(base, own), None):
            tables.update((own, rivals))
    for each in (base, side, rival):
        yield from (key for key in each.keys if each.header(key) in tables - {None})
    yield from (key for key in tables if key is not None)


def _headings(outline: Outline, header: Key | None) -> object:
    node = None if header is None else outline.node(header)
    return node.cells if isinstance(node, TableHeader) else None


def _carried_words(base: Outline, side: Outline, rival: Outline) -> Iterator[Key]:
    """Find words that the side took into other blocks, out of one that the rival touched."""
    gains = {
        key: _phrases(side.node(key)) - _phrases(base.node(key))
        for key in side.keys
        if side.node(key) not in (base.node(key), rival.node(key))
    }
    gained = {phrase for phrases in gains.values() for phrase in phrases}
    carried: set[str] = set()
    for key in base.keys:
        was = base.node(key)
        if side.node(key) != was and (rival.node(key) != was or key in rival.moved):
            lost = _phrases(was) - _phrases(side.node(key))
            found = gained.intersection(lost)
            if found and len(found) >= min(len(lost) / 2, _PHRASES_CARRIED):
                carried |= found
                yield key
    yield from (key for key, phrases in gains.items() if carried.intersection(phrases))


def _phrases(node: Node | None) -> Counter[str]:
    """Count a block's words, and its pairs of neighbouring words."""
    words = re.findall(r"\w+", block_text(node).lower()) if node else []
    return Counter([*words, *map(" ".join, pairwise(words))])


def _uncertain_identity(base: Outline, side: Outline, rival: Outline) -> Iterator[Key]:
    """Find the rival's changes to blocks that the side may have replaced, and not just moved."""
    in_base, in_side = (Counter(map(each.node, each.keys)) for each in (base, side))
    for key in base.keys:
        was, now = base.node(key), rival.node(key)
        if was is None or now in (was, side.node(key)):
            continue
        is_repeated = in_base[was] > 1 or in_side[was] > 1
        if key in side.moved:
            # What an item or a row says depends on the list or table that it stands in.
            has_left = side.group(key) != base.group(key) and not _keeps_a_sibling(key, base, side)
            if now is None or is_repeated or has_left or not _is_edit(was, now):
                yield key
        elif is_repeated and key in side.blocks and side.around(key) != base.around(key):
            yield from [key] if side.moved or in_base[was] != in_side[was] else []


def _keeps_a_sibling(key: Key, base: Outline, side: Outline) -> bool:
    """Tell whether the side left the block beside one of its old siblings."""
    return not set(side.siblings(key)).isdisjoint(base.siblings(key))


def _is_edit(old: Node, new: Node) -> bool:
    return likeness(words_of(block_text(old)), words_of(block_text(new))) >= _SAME_BLOCK


def _replaced_owner(base: Outline, side: Outline, rival: Outline) -> Iterator[Key]:
    """Find what the side added to a section or list that the rival replaced whole."""
    below: dict[Key | None, list[Key]] = defaultdict(list)
    for key in base.keys:
        for owner in {base.owners[key].heading, base.group(key)} - {None}:
            below[owner].append(key)
    replaced = {
        owner
        for owner, keys in below.items()
        if owner is not None
        and rival.node(owner) not in (base.node(owner), side.node(owner))
        and all(rival.node(key) != base.node(key) for key in keys)
    }
    for key in side.keys:
        if key not in base.blocks and key not in rival.blocks:
            for owner in replaced.intersection((side.owners[key].heading, side.group(key))):
                yield from (key, owner, *below.pop(owner, ()))


def _lead_ins(base: Outline, side: Outline, rival: Outline) -> Iterator[Key]:
    """Find what the side added to a list or table whose lead-in the rival reworded."""
    for key in (each for each in side.keys if each not in base.blocks and each not in rival.blocks):
        header = side.header(key)
        if (owner := side.group(key if header is None else header)) is not None:
            was, mine, other = (_lead_in(each.node(owner)) for each in (base, side, rival))
            yield from (key, owner) if was and other not in (was, mine) else ()


def _lead_in(node: Node | None) -> str:
    """Return a paragraph's last sentence, if it ends in a colon."""
    text = block_text(node) if isinstance(node, Paragraph) else ""
    return [*sentences(text)][-1] if text.endswith(":") else ""


def _misplaced(base: Outline, side: Outline, rival: Outline, merged: Outline) -> Iterator[Key]:
    """Find what the side placed below one heading, lead-in or header, and ends below another.

    It may go wherever the rival took the old blocks beside it. Repeated blocks are no guide.
    """
    repeated = _repeated(base, rival)
    guides = {key for key in base.keys if key not in side.moved and base.node(key) not in repeated}
    for place in (Outline.heading, Outline.group):
        for run in side.runs(place):
            own, old = place(side, run[0]), [key for key in run if key in guides]
            taken = {place(rival, key) for key in old if key in rival.blocks}
            is_rivals_choice = place is Outline.group and taken and own == place(base, old[0])
            allowed = taken if is_rivals_choice else {own, *taken}
            placed = (key for key in run if key not in base.blocks or key in side.moved)
            yield from (k for k in placed if k in merged.blocks and place(merged, k) not in allowed)


def _repeated(*outlines: Outline) -> set[Node | None]:
    counts = (Counter(map(each.node, each.keys)) for each in outlines)
    return {node for count in counts for node, times in count.items() if times > 1}


def _doubled(base: Outline, ours: Outline, theirs: Outline, merged: Outline) -> Iterator[Key]:
    """Find what both sides wrote, and would stand twice in one list, table or new passage.

    Rows are also known by a new first cell, which names what their values are about.
    """
    for run in (*merged.runs(Outline.group), *_new_passages(base, merged)):
        writers: dict[object, tuple[list[Key], list[Key]]] = defaultdict(lambda: ([], []))
        for key in run:
            node = merged.node(key)
            if node != base.node(key) and ours.node(key) != theirs.node(key):
                writers[node][node == theirs.node(key)].append(key)
                if (name := _first_cell(node)) and name != _first_cell(base.node(key)):
                    writers[name][node == theirs.node(key)].append(key)
        for mine, other in writers.values():
            yield from mine + other if mine and other else ()


def _first_cell(node: Node | None) -> Runs:
    return node.cells[0] if isinstance(node, TableRow) else ()


def _new_passages(base: Outline, merged: Outline) -> Iterator[Sequence[Key]]:
    passage: list[Key] = []
    for key in merged.keys:
        node = merged.node(key)
        if node == base.node(key) or isinstance(node, Heading):
            yield passage
            passage = []
        elif not isinstance(node, Item | TableRow | TableHeader):
            passage.append(key)
    yield passage
