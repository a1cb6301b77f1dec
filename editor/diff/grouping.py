"""Tells when two pages have the same changes, so that one reading serves for both."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from editor.page.changes.change import Change, ChangeKind
from editor.page.changes.words import Side, word_changes
from editor.text import canonical_json

# A value of no more words than this is a name or a number, and counts only as a whole.
_MOST_WORDS_OF_A_VALUE = 4


class Replacement(NamedTuple):
    """Holds old words and their replacement. One is empty for an insertion or a deletion."""

    old: str
    new: str


def replacements(change: Change) -> list[Replacement]:
    """List the words that an edit of prose replaces, in order. Any other change has none."""
    if not _edits_prose(change):
        return []
    found = []
    pieces = word_changes(change.old, change.new)
    for is_kept, run in groupby(pieces, lambda piece: piece.side is Side.BOTH):
        if not is_kept:
            text = {piece.side: piece.text for piece in run}
            found.append(Replacement(text.get(Side.OLD, ""), text.get(Side.NEW, "")))
    return found


def likeness(changes: Sequence[Change]) -> str | None:
    """Return a key that two pages share only if their changes are the same.

    Values have to agree whole. Edits of prose have to replace the same words, as often and in the
    same field or section; only the words that stay may differ. A change that its text does not
    show is like no other, and gives None.
    """
    keys: list[object] = []
    for change in changes:
        if change.kind is ChangeKind.CHANGED and change.is_in_body and change.old == change.new:
            return None
        replaced = replacements(change)
        keys.append([change.path, replaced] if replaced else change.identity())
    return canonical_json(keys)


def _edits_prose(change: Change) -> bool:
    texts = change.old, change.new
    if change.kind is not ChangeKind.CHANGED or not all(isinstance(text, str) for text in texts):
        return False
    return change.is_in_body or all(len(text.split()) > _MOST_WORDS_OF_A_VALUE for text in texts)
