"""Measures how much of a page an edit has changed, without parsing it."""

import re

from editor.page.sections import STANDARD_SECTIONS

# What every page has: its sign-offs, its keys with their comments, and the standard headings.
_FRAME = re.compile(
    r"^freshness:.*(?:\n[ \t].*)*|^[ -]*[\w.]+:(?!\S)|[ \t]# .*|^## +(?:"
    + "|".join(STANDARD_SECTIONS)
    + r")[ \r]*$",
    re.MULTILINE,
)
_WORD = re.compile(r"\w+")


def is_rewritten(old: str, new: str) -> bool:
    """Tell whether more than half of the words were replaced, added or removed."""
    from rapidfuzz.distance import LCSseq

    before, after = (_WORD.findall(_FRAME.sub("", text)) for text in (old, new))
    return 2 * LCSseq.similarity(before, after) < max(len(before), len(after))
