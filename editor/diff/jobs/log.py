"""Lists a page's history across renames, without the commits that only reformat it."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from editor.diff.jobs.comparison import PageDiff, PageFile, PageStatus, compare_files
from editor.errors import Code, UsageError
from editor.page.changes.change import Change
from editor.page.changes.location import BodyPart, FieldPath, title_key
from editor.page.schema.schema import STANDARD
from editor.page.sections import STANDARD_SECTIONS
from editor.rules.signoffs.retractions import Retraction
from editor.store.history import Commit, Revision, Version
from editor.text import did_you_mean, quoted
from editor.threads.jobs.files import past_threads, read_threads
from editor.threads.thread import Thread
from editor.wiki.arguments import job
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.view import View
from editor.wiki.wiki import Wiki

_FIELD_NAMES = list(STANDARD.by_name)


class LogEntry(NamedTuple):
    """Holds one commit, and what it changed on the page."""

    commit: Commit
    diff: PageDiff


class Story(NamedTuple):
    """Holds the log of one page, or of one of its fields or sections."""

    id: str
    field: str | None
    entries: list[LogEntry]  # newest first
    is_cut_off: bool  # by a shallow clone
    retractions: list[Retraction]
    threads: list[Thread]  # the requests for changes, and what an approval cleared away
    extent: Extent | None = None


@job
def log(wiki: Wiki, page: str, field: str | None = None, *, window: Window = WHOLE) -> Story:
    """List the commits that changed a page, newest first.

    `field` narrows them to a field, a group of fields, `body`, or a section's title.
    """
    view = wiki.working()
    committed = wiki.head_under(view.policy)
    (page_id,) = view.resolve([page], committed)
    if page_id not in committed.paths:
        raise UsageError(f"{page_id} has no history: it is not committed yet", "Commit it first.")
    history = committed.history().with_renames
    revisions = list(history.of(committed.version(page_id)))
    entries = [
        LogEntry(_in_utc(revision.commit), _own_changes(view, revision))
        for revision in wiki.progress(revisions, len(revisions), "Reading history")
    ]
    if field is not None:
        _require_known(field, view, entries)
        entries = [LogEntry(commit, _only(field, diff)) for commit, diff in entries]
        entries = [entry for entry in entries if entry.diff.changes or entry.diff.signoff]
    entries = [entry for entry in entries if not entry.diff.is_empty]
    retractions = [e for e in view.policy.retractions.entries if e.page == page_id and not field]
    ids = {PurePosixPath(revision.version.path).stem for revision in revisions}
    ids |= set(committed.summary(page_id).earlier_ids)
    threads = [] if field else _threads(committed, page_id, ids)
    is_cut_off = any(map(history.is_cut_off, revisions))
    entries, extent = window.cut(entries, lambda entry: entry.commit.id)
    return Story(page_id, field, entries, is_cut_off, retractions, threads, extent)


def _threads(committed: View, page_id: str, ids: set[str]) -> list[Thread]:
    """List the threads that are gone, and the requests for changes, which no entry tells of."""
    requests = (each for each in read_threads(committed, page_id).threads if each.first.objection)
    found = [*past_threads(committed, page_id, ids), *requests]
    return sorted(found, key=lambda thread: thread.first.time)


def _in_utc(commit: Commit) -> Commit:
    """Give a commit's time in UTC, which the dates of sign-offs are in."""
    try:
        return commit._replace(time=datetime.fromisoformat(commit.time).astimezone(UTC).isoformat())
    except (ValueError, OverflowError):  # Git takes any number for a time or its zone
        return commit


def _own_changes(view: View, revision: Revision) -> PageDiff:
    """Compare a revision with its parents.

    A merge keeps only what neither side had, as the sides' own commits tell the rest.
    """

    def file(version: Version) -> PageFile:
        data = view.snapshot.repo.blob(version.blob)
        return PageFile(PurePosixPath(version.path).stem, version.path, data)

    parents: list[PageFile | None] = [*map(file, revision.parents)] or [None]
    new = file(revision.version)
    diff, *others = (compare_files(parent, new, view.schema, None) for parent in parents)
    for other in others:
        shared = {_outcome(change) for change in (*other.changes, *other.signoff)}
        if other.status is not diff.status:
            diff = diff._replace(status=PageStatus.MODIFIED, old_id=None)
        diff = diff._replace(
            changes=[change for change in diff.changes if _outcome(change) in shared],
            signoff=[change for change in diff.signoff if _outcome(change) in shared],
        )
    return diff


def _outcome(change: Change) -> str:
    """Return a key that is equal for changes with one result, whatever they started from."""
    removed = change.old if change.new is None else None
    return Change.between(change.location, removed, change.new).identity()


def _title(field: str) -> str:
    """Return the key of a section's title, which may be written as a diff labels it."""
    return title_key(field.removeprefix("§").strip().removeprefix("(opening)"))


def _is_about(field: str, change: Change) -> bool:
    location = change.location
    if isinstance(location, BodyPart):
        # `lineage` is the field, and `Lineage` the section.
        is_section = field not in _FIELD_NAMES and title_key(location.title) == _title(field)
        return is_section or field == "body"
    if not isinstance(location, FieldPath):
        return False
    wanted = FieldPath.parse(field)
    if wanted == wanted.without_items():  # `sources.accessed` means that of every source
        location = location.without_items()
    *holder, key = wanted.steps
    groups = (value for value in (change.old, change.new) if isinstance(value, dict))
    is_in_group = location.steps == tuple(holder) and any(key in group for group in groups)
    return is_in_group or location.is_within(wanted)


def _only(field: str, diff: PageDiff) -> PageDiff:
    changes, signoff = (
        [change for change in group if _is_about(field, change)]
        for group in (diff.changes, diff.signoff)
    )
    return diff._replace(changes=changes, signoff=signoff)


def _require_known(field: str, view: View, entries: list[LogEntry]) -> None:
    names = [*view.schema.names, "body"]
    titles = set(map(title_key, _titles(entries)))
    if FieldPath.parse(field).without_items().path not in names and _title(field) not in titles:
        fix = "Give a field such as dataset.size, or a section's title."
        fix = did_you_mean(field, [*names, *sorted(titles)], fix)
        raise UsageError(
            f"there is no field or section {quoted(field)}", fix, code=Code.INVALID_ARGUMENT
        )


def _titles(entries: list[LogEntry]) -> Iterator[str]:
    yield from STANDARD_SECTIONS
    locations = (change.location for entry in entries for change in entry.diff.changes)
    yield from (part.title for part in locations if isinstance(part, BodyPart))
