"""Compares two texts word by word. Numbers, dates and URLs stay whole."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from editor.page.align import common

_TOKEN = re.compile(
    r"""https?://\S*[^\s.,;:!?)\]"'>*]"""
    r"|[\u2e80-\u9fff\uac00-\ud7af]"  # scripts that put no spaces between words
    r"|[-+\u2212$]?[^\W\u2e80-\u9fff]+(?:[-.,:/'\u2019][^\W\u2e80-\u9fff]+)*%?"
    r"|\S"
)
# With less in common than this, the shared words are chance and would only chop up both texts.
_LEAST_SHARED = 0.25


class Side(Enum):
    """Says which of the two texts a piece belongs to."""

    BOTH = auto()
    OLD = auto()
    NEW = auto()


class Piece(NamedTuple):
    """Holds a stretch of text that was kept, removed or added."""

    side: Side
    text: str


def word_changes(old: str, new: str) -> list[Piece]:
    """Split two texts into kept, removed and added pieces.

    Without the NEW pieces they spell `old`, and without the OLD ones `new`.
    """
    lefts, rights = list(_TOKEN.finditer(old)), list(_TOKEN.finditer(new))
    pairs = common([token[0] for token in lefts], [token[0] for token in rights])
    if len(pairs) < _LEAST_SHARED * min(len(lefts), len(rights)):
        pairs = []
    pieces: list[Piece] = []
    shared_from = old_at = new_at = 0
    ends = [(*lefts[i].span(), *rights[j].span()) for i, j in pairs]
    for old_start, old_end, new_start, new_end in [*ends, (len(old),) * 2 + (len(new),) * 2]:
        gone, come = old[old_at:old_start], new[new_at:new_start]
        if gone != come:
            before, after = _shared_space(gone, come)
            pieces.append(Piece(Side.BOTH, old[shared_from : old_at + before]))
            pieces.append(Piece(Side.OLD, gone[before : len(gone) - after]))
            pieces.append(Piece(Side.NEW, come[before : len(come) - after]))
            shared_from = old_start - after
        old_at, new_at = old_end, new_end
    pieces.append(Piece(Side.BOTH, old[shared_from:]))
    return [piece for piece in pieces if piece.text]


def numbers_in(text: str) -> Iterator[str]:
    """Yield the words of a text that hold a digit."""
    return (token for token in _TOKEN.findall(text) if any(map(str.isdigit, token)))


def _shared_space(gone: str, come: str) -> tuple[int, int]:
    """Return the length, 0 or 1, of the white space that both start with and both end with."""
    before = int(gone[:1].isspace() and gone[:1] == come[:1])
    gone, come = gone[before:], come[before:]
    return before, int(gone[-1:].isspace() and gone[-1:] == come[-1:])
