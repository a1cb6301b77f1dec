"""Tells when pages have like changes, and lays those out so that one reading serves for all."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from editor.page.changes.change import Change, ChangeKind
from editor.page.changes.location import FieldPath
from editor.page.changes.words import Side, word_changes
from editor.text import canonical_json

# A value of no more words than this is a name or a number, and counts only as a whole.
_MOST_WORDS_OF_A_VALUE = 4


class Replacement(NamedTuple):
    """Holds old words and their replacement. One is empty for an insertion or a deletion."""

    old: str
    new: str


class Row(NamedTuple):
    """One change, and the pages that have it."""

    ids: list[str]
    change: Change


class Comparison(NamedTuple):
    """Every change of several pages, each of them once."""

    shared: list[Change]  # the very same on all of them
    tables: list[list[Row]]  # the others, by field or section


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
    """Return a key that two pages share only if they can be read in one `Comparison`.

    They have to change the same fields, to any values. Edits of the body have to replace the same
    words, as often and in the same section. A change that its text does not show gives None.
    """
    keys: list[object] = [sorted({place(each) for each in changes if each.field_steps})]
    for change in (each for each in changes if not each.field_steps):
        if change.kind is ChangeKind.CHANGED and change.is_in_body and change.old == change.new:
            return None
        replaced = replacements(change)
        keys.append([change.path, replaced] if replaced else change.identity())
    return canonical_json(keys)


def compare(pages: Mapping[str, Sequence[Change]]) -> Comparison:
    """Lay out the changes of these pages, given by id."""
    rows: dict[tuple[str, int], Row] = {}
    for page_id, changes in pages.items():
        twins = Counter[str]()
        for change in changes:
            twins[key := change.identity()] += 1
            rows.setdefault((key, twins[key]), Row([], change)).ids.append(page_id)
    shared: list[Change] = []
    tables: dict[str, list[Row]] = {}
    for row in rows.values():
        if len(row.ids) == len(pages):
            shared.append(row.change)
        else:
            tables.setdefault(place(row.change), []).append(row)
    return Comparison(shared, list(tables.values()))


def place(change: Change) -> str:
    """Return the path of a change's field or section, whichever item of a list it is in."""
    location = change.location
    return (location.without_items() if isinstance(location, FieldPath) else location).path


def _edits_prose(change: Change) -> bool:
    texts = change.old, change.new
    if change.kind is not ChangeKind.CHANGED or not all(isinstance(text, str) for text in texts):
        return False
    return change.is_in_body or all(len(text.split()) > _MOST_WORDS_OF_A_VALUE for text in texts)
