"""How a change is put into words. Every format of the diff starts from here."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from editor.diff.change import Change, ChangeKind
from editor.diff.location import BodyPart, ListItem
from editor.diff.words import Piece, Side, word_changes
from editor.report.amendment_wording import amendment_changes, hand_edit
from editor.signoff.stamps import Role
from editor.text import counted, shorten
from editor.wiki.comparison import PageDiff, PageStatus
from editor.wiki.evidence_comparison import FileDiff

_SHORT_WORDS = 4
_CONTEXT_WORDS = 6
_SHARED_FROM = 3


class Shared(NamedTuple):
    """These changes are the same on each of these pages."""

    ids: list[str]
    changes: list[Change]


class Condensed(NamedTuple):
    """A condensed diff holds shared changes once, apart from each page's own."""

    shared: list[Shared]
    pages: list[PageDiff]  # with only the changes that are their own
    alike: list[tuple[list[str], PageDiff]]  # pages with nothing left to show but their sign-offs


def condense(pages: Sequence[PageDiff]) -> Condensed:
    """Group the changes that many pages share, so that each is shown once."""
    holders: dict[str, tuple[Change, list[str]]] = {}
    for page in pages:
        own = {change.identity(): change for change in page.changes}
        if page.status is PageStatus.MODIFIED and not (page.unparsed or isinstance(page, FileDiff)):
            for key, change in own.items():
                holders.setdefault(key, (change, []))[1].append(page.id)
    by_ids: dict[tuple[str, ...], list[Change]] = {}
    for change, ids in holders.values():
        if len(ids) >= _SHARED_FROM:
            by_ids.setdefault(tuple(ids), []).append(change)
    shown = {(i, c.identity()) for ids, changes in by_ids.items() for i in ids for c in changes}
    kept: list[PageDiff] = []
    bare: dict[tuple[str, str], list[PageDiff]] = {}
    for page in pages:
        rest = page._replace(
            changes=[c for c in page.changes if (page.id, c.identity()) not in shown]
        )
        if rest.changes or rest.derived or page.status is not PageStatus.MODIFIED:
            kept.append(rest)
        else:
            bare.setdefault((signoff_line(page), page.effect), []).append(rest)
    return Condensed(
        [Shared(list(ids), changes) for ids, changes in by_ids.items()],
        kept,
        [([page.id for page in group], group[0]) for group in bare.values()],
    )


def status_words(page: PageDiff) -> str:
    """Say that a page is new, deleted or renamed. For any other page the text is empty."""
    return {
        PageStatus.ADDED: "new file" if isinstance(page, FileDiff) else "new page",
        PageStatus.DELETED: "deleted",
        PageStatus.RENAMED: f"renamed from {page.old_id}",
    }.get(page.status, "")


def shown_changes(page: PageDiff) -> list[Change]:
    """Return the changes to show, with short facts first. A deleted page shows none."""
    if page.status is PageStatus.DELETED:
        return []
    if page.status is PageStatus.ADDED or page.unparsed:
        return list(page.changes)
    shown_last = {c.path for c in page.changes if not is_short(c) or c.is_in_source}
    return [*sorted(page.changes, key=lambda change: change.path in shown_last), *page.derived]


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
    """Give `pieces` with little of what was kept. A table's row stays whole, to keep its names."""
    return pieces(change) if change.is_in_table else list(in_context(pieces(change)))


def in_context(all_pieces: Sequence[Piece]) -> Iterator[Piece]:
    """Yield the pieces, with long unchanged stretches cut to a few words beside each change."""
    for index, (side, text) in enumerate(all_pieces):
        words = text.split(" ")
        head = words[: _CONTEXT_WORDS + 1] if index > 0 else []
        tail = words[-_CONTEXT_WORDS - 1 :] if index < len(all_pieces) - 1 else []
        is_cut = side is Side.BOTH and (head or tail) and len(words) > len(head) + len(tail) + 2
        yield Piece(side, " ".join([*head, "…", *tail]) if is_cut else text)


def signoff_line(page: PageDiff) -> str:
    """Say in one line what happened to a page's sign-offs, if anything did."""
    changed = {change.field_steps[-1]: change for change in page.signoff}
    parts = []
    for role in Role:
        stamp, keys = page.carries.stamp(role), [key for key in role.keys if key in changed]
        if keys and not stamp.is_present:
            parts.append(f"{role} cleared")
        elif keys and not stamp.digest:
            was = ", ".join(
                filter(None, (changed[key].old for key in keys if key in role.keys[:2]))
            )
            typed = f"{role} typed by hand as {stamp.name or '?'}, {stamp.date or 'undated'}"
            parts.append(f"{typed} (was {was})" if was else typed)
        elif keys == [role.keys[3]]:
            parts.append(f"signature of the {role} {changed[keys[0]].kind}")
        elif keys and role.keys[2] not in keys:  # a real sign-off comes with a new digest
            parts.append(hand_edit(role, {k: (changed[k].old, changed[k].new) for k in keys}))
        elif keys == [role.keys[2]] and changed[keys[0]].old is None:
            parts.append(f"{role} by {stamp.name} bound")
        elif keys:
            parts.append(f"{role}ed by {stamp.name} on {stamp.date}")
    parts += amendment_changes(page)
    if "changes_requested" in changed:
        by, _, note = page.carries.sent_back
        is_open = page.carries.is_sent_back
        parts.append(f"changes requested by {by}: {note}" if is_open else "change request cleared")
    return "" if page.status is PageStatus.DELETED else "; ".join(parts)


def tally(pages: Sequence[PageDiff]) -> str:
    """Count the changed pages in one sentence."""
    if not pages:
        return "No change of meaning."
    files = sum(isinstance(page, FileDiff) for page in pages)
    changed = sum(bool(page.changes or page.derived) for page in pages) - files
    parts = [f"{counted(changed, 'page')} changed"] if changed else []
    if only_signed := len(pages) - changed - files:
        parts.append(f"{counted(only_signed, 'page')} with other sign-offs only")
    if files:
        parts.append(f"{counted(files, 'file')} of evidence or scores changed")
    return ", ".join(parts) + "."
