"""Describes what happened to whole pages and their sign-offs, for every format of the diff."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.diff.grouping import Row, compare
from editor.diff.jobs.comparison import PageDiff, PageStatus
from editor.diff.jobs.other_files import FileDiff
from editor.page.changes.change import Change
from editor.page.changes.location import ListItem
from editor.rules.signoffs.stamps import Role
from editor.text import counted
from editor.ui.changes import is_short
from editor.ui.signoffs import amendment_phrase

_SHARED_FROM = 3


class Shared(NamedTuple):
    """Holds changes that are the same on several pages, and those pages."""

    ids: list[str]
    changes: list[Change]


class Condensed(NamedTuple):
    """Holds a diff's shared changes once, apart from each page's own."""

    shared: list[Shared]
    pages: list[PageDiff]  # with only the changes that are their own
    alike: list[tuple[list[str], PageDiff]]  # pages with nothing left to show but their sign-offs


def condense(pages: Sequence[PageDiff]) -> Condensed:
    """Group the changes that many pages share, so that each is shown once."""
    holders: dict[str, tuple[Change, list[str]]] = {}
    for page in pages:
        own = {change.identity(): change for change in page.changes}
        if _is_edited_page(page):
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


def field_tables(pages: Sequence[PageDiff]) -> tuple[list[list[Row]], list[PageDiff]]:
    """Return a table for each field that many pages set to different values, and what is left."""
    by_field: dict[str, dict[str, list[Change]]] = {}
    for page in filter(_is_edited_page, pages):
        for change in (each for each in page.changes if each.field_steps):
            by_field.setdefault(change.path, {}).setdefault(page.id, []).append(change)
    tables = {
        path: found.tables[0]
        for path, changes in by_field.items()
        if len(changes) >= _SHARED_FROM and (found := compare(changes)).tables and not found.shared
    }
    rest = [
        page._replace(changes=[each for each in page.changes if each.path not in tables])
        if _is_edited_page(page)
        else page
        for page in pages
    ]
    return list(tables.values()), rest


def _is_edited_page(page: PageDiff) -> bool:
    return page.status is PageStatus.MODIFIED and not (page.unparsed or isinstance(page, FileDiff))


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
    return [*short_first(page.changes), *page.derived]


def short_first(changes: Sequence[Change]) -> list[Change]:
    """Put the changes of short facts before those of prose and sources."""
    shown_last = {c.path for c in changes if not is_short(c) or c.is_in_source}
    return sorted(changes, key=lambda change: change.path in shown_last)


def signoff_and_effect(page: PageDiff) -> str:
    """Say what happened to a page's sign-offs, and what the change does to its state."""
    return ". ".join(filter(None, [signoff_line(page), page.effect]))


def signoff_line(page: PageDiff) -> str:
    """Say in one line what happened to a page's sign-offs, if anything did."""
    changed = {str(change.field_steps[-1]): change for change in page.signoff}
    parts = []
    for role in Role:
        stamp, keys = (
            page.carries.stamp(role),
            [key for key in changed if Role.owning(f"freshness.{key}") is role],
        )
        if keys and not stamp.is_present:
            parts.append(f"{role} cleared")
        elif keys and not stamp.digest:
            was = ", ".join(
                filter(
                    None,
                    (
                        changed[key].old
                        for key in keys
                        if key in (role.key("date"), role.key("name"))
                    ),
                )
            )
            typed = f"{role} typed by hand as {stamp.name or '?'}, {stamp.date or 'undated'}"
            parts.append(f"{typed} (was {was})" if was else typed)
        elif keys == [role.key("signature")]:
            parts.append(f"signature of the {role} {changed[keys[0]].kind}")
        elif keys and role.key("digest") not in keys:  # a real sign-off comes with a new digest
            parts.append(hand_edit(role, {k: (changed[k].old, changed[k].new) for k in keys}))
        elif keys == [role.key("digest")] and changed[keys[0]].old is None:
            parts.append(f"{role} by {stamp.name} bound")
        elif keys:
            parts.append(f"{role}ed by {page.carries.reviewers(stamp)} on {stamp.date}")
    parts += amendment_changes(page)
    if "joint_reviews" in changed:
        used = {review.jointly for review in page.carries.reviews}
        halves = (half for half in page.carries.halves if half.digest not in used)
        parts += [f"half approved by {half.name} on {half.date}" for half in halves]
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


def hand_edit(what: str, edits: dict[str, tuple[str | None, str | None]]) -> str:
    """Say that keys of a sign-off went from old to new values while its digests stayed."""
    keys = (f"{key} {old or '(empty)'} → {new or '(empty)'}" for key, (old, new) in edits.items())
    return f"{what} edited by hand, not signed again: {', '.join(keys)}"


def _unsigned_edits(change: Change) -> dict[str, tuple[str | None, str | None]]:
    old, new = change.old or {}, change.new
    edits = {k: (old.get(k), new.get(k)) for k in old | new if old.get(k) != new.get(k)}
    is_signed = not old.get("digest") or any(k.endswith(("digest", "signature")) for k in edits)
    return {} if is_signed else edits


def amendment_changes(page: PageDiff) -> Iterator[str]:
    """Yield a phrase for each amendment that a change made, approved or removed."""
    for change in page.signoff:
        match change.field_steps:
            case ("freshness", "amendments", ListItem(number)) if change.new is None:
                yield f"amendment {number} removed"
            case ("freshness", "amendments", ListItem(number)) if edits := _unsigned_edits(change):
                yield hand_edit(f"amendment {number}", edits)
            case ("freshness", "amendments", ListItem(number)):
                now, old = page.carries.amendments[int(number) - 1], change.old or {}
                is_newly_approved = now.review.is_present and "reviewed" not in old
                if not is_newly_approved or old.get("digest") != now.stamp.digest:
                    yield amendment_phrase(now)
                if now.review.is_present:
                    by = page.carries.reviewers(now.review)
                    yield f"amendment {number} approved by {by} on {now.review.date}"
