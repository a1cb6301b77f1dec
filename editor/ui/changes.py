"""Formats single changes, for a terminal, a browser and JSON. They read the same without colour."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from editor.page.changes.change import Change, ChangeKind
from editor.page.changes.location import BodyPart, ListItem
from editor.page.changes.words import Piece, Side, word_changes
from editor.text import shorten
from editor.ui.lines import Line, Span, wrap

_SHORT_WORDS = 4
_CONTEXT_WORDS = 6
_WIDEST_PATH = 26


def label(change: Change) -> str:
    """Name a change's location for people: a field's path, or `§` and a section's title."""
    if isinstance(change.location, BodyPart):
        return f"§ {change.location.title or '(opening)'}"
    return change.path


def value_text(value: Any) -> str:
    """Write a field's value as plain text, with commas between its parts."""
    if isinstance(value, dict):
        return ", ".join(f"{key}: {value_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(value_text, value))
    return value if isinstance(value, str) else json.dumps(value)


def texts(change: Change) -> tuple[str, str]:
    """Write the old and the new value as text. Two values that would read alike come as JSON."""
    if change.is_in_table:
        return change.old_row, change.new_row
    last_step = change.field_steps[-1:]

    def text(value: Any) -> str:
        if isinstance(value, dict):  # the path already names a source's URL
            value = {k: v for k, v in value.items() if ListItem(str(v)) not in last_step} or value
        return "" if value is None else value_text(value)

    old, new = text(change.old), text(change.new)
    if old == new and change.kind is ChangeKind.CHANGED and not change.is_in_body:
        return json.dumps(change.old, ensure_ascii=False), json.dumps(
            change.new, ensure_ascii=False
        )
    return old, new


def is_short(change: Change) -> bool:
    """Tell whether old → new shows the change better than a diff of words."""
    return not change.is_in_body and all(len(t.split()) <= _SHORT_WORDS for t in texts(change))


def pieces(change: Change) -> list[Piece]:
    """Split a change into the kept, removed and added text to show."""
    old, new = texts(change)
    if change.kind is ChangeKind.MOVED:
        return [Piece(Side.BOTH, shorten(new, 70))]
    if old == new or is_short(change):
        return [piece for piece in (Piece(Side.OLD, old), Piece(Side.NEW, new)) if piece.text]
    return word_changes(old, new)


def brief_pieces(change: Change) -> list[Piece]:
    """Return `pieces` with little of what was kept. A table row stays whole, for its names."""
    return pieces(change) if change.is_in_table else list(in_context(pieces(change)))


def in_context(all_pieces: Sequence[Piece]) -> Iterator[Piece]:
    """Yield the pieces, with long unchanged stretches cut to a few words beside each change."""
    for index, (side, text) in enumerate(all_pieces):
        words = text.split(" ")
        head = words[: _CONTEXT_WORDS + 1] if index > 0 else []
        tail = words[-_CONTEXT_WORDS - 1 :] if index < len(all_pieces) - 1 else []
        is_cut = side is Side.BOTH and (head or tail) and len(words) > len(head) + len(tail) + 2
        yield Piece(side, " ".join([*head, "…", *tail]) if is_cut else text)


def change_lines(changes: Sequence[Change], width: int) -> Iterator[Line]:
    """Yield the lines for these changes, each beside or below its label."""
    lengths = (len(change.path) for change in changes if not change.is_in_body)
    column = max((length for length in lengths if length <= _WIDEST_PATH), default=0) + 3
    for name, group in groupby(changes, label):
        first, *others = group
        is_apart = first.is_in_body or len(name) > _WIDEST_PATH
        if is_apart:
            yield ["  ", Span(name, "cyan")]
        for change in (first, *others):
            lead: list[str | Span] = ["  ", Span(name, "cyan"), " " * (column - len(name))]
            yield from lines_of_change(change, width, ["    "] if is_apart else lead)


def lines_of_change(change: Change, width: int, lead: list[str | Span]) -> Iterator[Line]:
    """Yield one change without its label, after `lead`."""
    old, new = texts(change)
    if change.kind is ChangeKind.ADDED:
        return wrap(Span(new, "green"), width, [*lead, Span("+ ", "green")])
    if change.kind is ChangeKind.REMOVED:
        return wrap(Span(old, "red"), width, [*lead, Span("- ", "red")])
    if change.kind is ChangeKind.MOVED:
        text = pieces(change)[0].text
        return wrap([Span(f"moved {change.note}: ", "yellow"), text], width, lead)
    if is_short(change):
        return wrap([Span(old, "red"), " → ", Span(new, "green")], width, lead)
    spans = list(map(_marked, brief_pieces(change)))
    return wrap(spans, width, [*lead, "~ "] if change.is_in_body else lead)


def _marked(piece: Piece) -> str | Span:
    if piece.side is Side.OLD:
        return Span(f"[-{piece.text}-]", "red")
    return Span(f"{{+{piece.text}+}}", "green") if piece.side is Side.NEW else piece.text


def change_json(change: Change) -> dict[str, Any]:
    """Return one change as JSON."""
    always = {"kind": change.kind, "path": change.path, "old": change.old, "new": change.new}
    return always | ({"note": change.note} if change.note else {})
