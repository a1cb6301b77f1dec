"""Writes conflict markers in the size and style that Git asks for."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from editor.merge.clashes import DEFINED, normalize_label
from editor.page.align import common, gaps


class Markers(NamedTuple):
    """Says how long a conflict's markers are, and whether it shows the common ancestor."""

    size: int = 7
    show_base: bool = False

    def around(self, base: Sequence[str], ours: Sequence[str], theirs: Sequence[str]) -> str:
        """Join our and their version of a text, with markers where they differ.

        Each version comes in pieces of whole lines.
        """
        kept = [(i, j) for i, j in common(ours, base) if base[j].strip()] if self.show_base else []
        kept = [(-1, -1), *kept, (len(ours), len(base))]
        merged: list[str] = []
        done = 0
        for left, right in gaps(common(ours, theirs), len(ours), len(theirs)):
            merged += [*ours[done : left.start], f"{'<' * self.size} ours\n"]
            merged += ours[left.start : left.stop]
            if self.show_base:
                _, above = kept[bisect_left(kept, (left.start,)) - 1]
                _, below = kept[bisect_left(kept, (left.stop,))]
                was = "".join(base[above + 1 : below]).strip("\n")
                merged += [f"{'|' * self.size} base\n", was and was + "\n"]
            merged += [f"{'=' * self.size}\n", *theirs[right.start : right.stop]]
            merged.append(f"{'>' * self.size} theirs\n")
            done = left.stop
        return "".join([*merged, *ours[done:]])


USUAL_MARKERS = Markers()


def with_label_conflicts(
    base: bytes, ours: bytes, theirs: bytes, merged: bytes, markers: Markers
) -> bytes:
    """Put markers around the definitions that each side, on its own, gave to one label."""
    was, mine, other, lines = map(_lines, (base, ours, theirs, merged))
    only_mine, only_other = set(mine) - {*was, *other}, set(other) - {*was, *mine}
    labels = (set(map(_label, only_mine)) & set(map(_label, only_other))) - {None}
    if not labels:
        return merged
    versions = (
        [line for line in lines if line not in rivals or _label(line) not in labels]
        for rivals in (only_other, only_mine)
    )
    return markers.around(was, *versions).encode(errors="surrogateescape")


def _lines(data: bytes) -> list[str]:
    text = data.decode(errors="surrogateescape")
    return re.findall(r".*\n", text.removesuffix("\n") + "\n")


def _label(line: str) -> str | None:
    return normalize_label(found[1]) if (found := DEFINED.match(line)) else None
