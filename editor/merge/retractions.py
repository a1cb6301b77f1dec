"""Merges three revisions of the retractions file, entry by entry."""

import re

from editor.errors import Refused
from editor.rules.signoffs.retractions_v1 import read_retractions, with_entry

_COMMENT = re.compile(rb"^#.*\n", re.MULTILINE)


def merge_retractions(base: bytes, ours: bytes, theirs: bytes, path: str) -> bytes:
    """Return one side's file, with the entries and comment lines that the other side added.

    Raise `Refused` if a side does not parse, or if each took out an entry that the other kept.
    """
    was, mine, other = (read_retractions(data, path) for data in (base, ours, theirs))
    for merged, kept, rest, added in ((ours, mine, theirs, other), (theirs, other, ours, mine)):
        if set(was) & set(kept) <= set(added):
            known = {*_COMMENT.findall(base), *_COMMENT.findall(merged)}
            if comments := [line for line in _COMMENT.findall(rest) if line not in known]:
                merged += b"\n" * (merged[-1:] not in b"\n") + b"".join(comments)
            for entry in added:
                if entry not in was and entry not in kept:
                    merged = with_entry(merged, entry)
            return merged
    raise Refused("both sides changed or deleted entries")
