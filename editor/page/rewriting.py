"""Measures how much of a page an edit has changed, without parsing it."""

import re

from editor.page.sections import STANDARD_SECTIONS

# What every page has: its sign-offs, its keys with their comments, and the standard headings.
# Each pattern starts with a literal, so that the search can skip ahead to it.
_FRAME = re.compile(
    r"\n(?:freshness:.*(?:\n[ \t].*)*|[ -]*+[\w.]++:(?!\S)|## +(?:"
    + "|".join(STANDARD_SECTIONS)
    + r")[ \r]*$)",
    re.MULTILINE,
)
_COMMENT = re.compile(r"# (?<=[ \t]# ).*")
_WORD = re.compile(r"\w+")


def is_rewritten(old: str, new: str) -> bool:
    """Tell whether more than half of the words were replaced, added or removed."""
    from rapidfuzz.distance import LCSseq

    before, after = _words(old), _words(new)
    return 2 * LCSseq.similarity(before, after) < max(len(before), len(after))


def _words(text: str) -> list[str]:
    return _WORD.findall(_COMMENT.sub("", _FRAME.sub("\n", "\n" + text)))
