"""Writes conflict markers in the size and style that Git asks for."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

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
