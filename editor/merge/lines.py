"""Adds one rule to Git's line merge: a link or footnote label is not defined twice."""

import re

from editor.merge.clashes import DEFINED, normalize_label
from editor.merge.markers import Markers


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
