"""Adds names to the backlog, hands them out and drops them."""

import os
import posixpath
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from editor.backlog.census import LIMIT, Census, entry_from, read_census
from editor.backlog.jobs.wanted import Backlog
from editor.backlog.records import Entry, batch_file, entries_of, folded, key_of
from editor.errors import Code, Refused, Unreadable, UsageError
from editor.findings import Finding
from editor.rules.signoffs.people import publishable_name
from editor.store.files import read_file
from editor.team.jobs.elsewhere import elsewhere
from editor.text import counted, listed, lookup_key, quoted, size_limit
from editor.wiki.arguments import job, one_line_of_text
from editor.wiki.transaction import Edit, Transaction, transaction
from editor.wiki.wiki import Wiki

_IN_A_FILE = 2000  # lines, so that no file passes the size limit
_MOST_FINDINGS = 20


class Added(NamedTuple):
    """What became of each name that was given to the backlog."""

    added: list[str]
    updated: list[str]  # they were there, and gained a lead or a priority
    unchanged: list[str]
    have_pages: dict[str, str]  # each with its page
    dropped: dict[str, str]  # earlier, each with the reason
    respelled: dict[str, str]  # each new name that is no id, with its id
    repeated: list[str]  # the ids that were given more than once, and joined
    ignored_columns: list[str]
    findings: list[Finding]  # of entries that were left out, only with `keep_going`
    commit: str | None


class Assigned(NamedTuple):
    """The names that one person was given."""

    to: str
    assigned: list[Entry]
    taken_from: dict[str, str]  # who had one before, by id
    commit: str | None


class Dropped(NamedTuple):
    """The ids that are no longer wanted."""

    dropped: list[str]
    commit: str | None


@job
def backlog_add(
    wiki: Wiki,
    entries: Sequence[Mapping[str, object] | str] = (),
    *,
    file: str | os.PathLike[str] | None = None,
    encoding: str = "utf-8",
    keep_going: bool = False,
    commit: bool = True,
) -> Added:
    """Add names, or dicts with a `name`, and the entries of a CSV, JSON or JSON Lines file."""
    census = Census([], [], [])
    if file is not None:
        census = read_census(read_file(wiki.start / file, LIMIT), str(Path(file)), encoding)
    if census.findings and not keep_going:
        message = f"nothing was added: {counted(len(census.findings), 'name')} cannot be read"
        fix = "Mend them, or add the others with --keep-going."
        raise Refused(message, fix, census.findings[:_MOST_FINDINGS], code=Code.UNREADABLE)
    given = entries_of(every := [*map(_entry, entries), *census.entries])
    repeated = [given[key].id for key, n in Counter(e.key for e in every).items() if n > 1]
    with transaction(wiki, commit=commit) as tx:
        backlog, lines = _sound_backlog(tx), []
        result = Added([], [], [], {}, {}, {}, repeated, census.ignored, census.findings, None)
        drops = {lookup_key(e.name or e.id): e for e in backlog.entries.values() if e.dropped}
        for key, new in given.items():
            old = backlog.entries.get(key) or drops.get(lookup_key(new.name or new.id))
            if page := backlog.page_of(new):
                result.have_pages[new.id] = page
            elif not old:
                lines.append(new)
                result.added.append(new.id)
                result.respelled.update({new.name: new.id} if new.name else {})
            elif old.dropped:
                result.dropped[old.id] = old.why_dropped
            elif _adds_to(old, line := replace(new, id=old.id, turn=old.turn + 1)):
                lines.append(line)
                result.updated.append(old.id)
            else:
                result.unchanged.append(old.id)
        return result._replace(commit=_write(tx, lines, "Add {} to the backlog"))


@job
def backlog_assign(
    wiki: Wiki, ids: Sequence[str] = (), *, to: str, next: int | None = None, commit: bool = True
) -> Assigned:
    """Give a person these names, or the `next` best ones that nobody has."""
    if bool(ids) == bool(next) or (next or 0) % 1:
        fix = "Give ids, or --next with a whole number from 1."
        raise UsageError("say which names to assign", fix, code=Code.INVALID_ARGUMENT)
    with transaction(wiki, commit=commit) as tx:
        backlog = _sound_backlog(tx)
        chosen = _free(tx, backlog)[: int(next)] if next else [backlog.named(each) for each in ids]
        return _assign(tx, backlog, chosen, to)


@job
def take_assignment(wiki: Wiki, name: str, wanted: str | None = None) -> Assigned:
    """Give a person one name that nobody else has. By default it is their next, or the best."""
    with transaction(wiki, commit=True) as tx:
        backlog = _sound_backlog(tx)
        theirs = backlog.assigned_to(name)
        entry = (
            backlog.named(wanted) if wanted else (_unstarted(tx, theirs) or _free(tx, backlog))[0]
        )
        if entry.assignee and not entry.dropped and entry not in theirs:
            message = f"{entry.id} is assigned to {entry.assignee}"
            raise Refused(message, "Take another, or have a maintainer assign it to you.")
        return _assign(tx, backlog, [entry], name)


@job
def backlog_drop(
    wiki: Wiki,
    ids: Sequence[str],
    reason: str,
    *,
    same_as: str | None = None,
    assignee: str | None = None,
    commit: bool = True,
) -> Dropped:
    """Take names out for good. With `assignee`, one that is not that person's is refused."""
    reason = one_line_of_text(reason, "--reason", "Say why it needs no page.")
    with transaction(wiki, commit=commit) as tx:
        backlog = _sound_backlog(tx)
        chosen = {entry.id: entry for entry in map(backlog.named, ids)}
        left = [entry for entry in chosen.values() if not entry.dropped]
        for entry in left if assignee else ():
            if entry not in backlog.assigned_to(assignee or ""):
                raise Refused(f"{entry.id} is not assigned to {assignee}", "Take it first.")
        twin = _twin(backlog, same_as) if same_as else ""
        if twin in chosen:
            message = f"{twin} cannot be the same as itself"
            raise UsageError(message, "Name the one that stays.", code=Code.INVALID_ARGUMENT)
        lines = [Entry(e.id, dropped=reason, same_as=twin, turn=e.turn + 1) for e in left]
        return Dropped(list(chosen), _write(tx, lines, "Drop {} from the backlog", reason))


def _entry(given: Mapping[str, object] | str) -> Entry:
    try:
        return entry_from([("name", given)] if isinstance(given, str) else given.items())
    except Unreadable as error:
        raise UsageError(error.message, error.fix, code=Code.INVALID_ARGUMENT) from None


def _adds_to(old: Entry, line: Entry) -> bool:
    return folded([old, line]) != replace(old, turn=line.turn, also_assigned=())


def _twin(backlog: Backlog, name: str) -> str:
    """Return the id of a page, or of a name that is still wanted."""
    entry = backlog.find(name)
    if entry and not entry.dropped and not backlog.page_of(entry):
        return entry.id
    return backlog.view.resolve([name])[0]


def _unstarted(wiki: Wiki, entries: list[Entry]) -> list[Entry]:
    """Leave out the names that have a page on another branch."""
    started = {key_of(name) for page in elsewhere(wiki) for name in (page.id, *page.names)}
    return [entry for entry in entries if entry.key not in started]


def _free(wiki: Wiki, backlog: Backlog) -> list[Entry]:
    if free := _unstarted(wiki, [entry for entry in backlog.wanted() if not entry.assignee]):
        return free
    fix = "Add some: benchwiki backlog add --from FILE"
    raise Refused("the backlog has no name left to assign", fix, code=Code.NOT_READY)


def _assign(tx: Transaction, backlog: Backlog, chosen: list[Entry], to: str) -> Assigned:
    to = one_line_of_text(to, "--to", "Name a person.")
    try:
        to = publishable_name(to)
    except UsageError as error:
        raise UsageError(error.message, "Give a name, as Git's user.name has it.") from None
    lines, entries, taken_from = [], [], {}
    for entry in {each.id: each for each in chosen}.values():
        if entry.dropped:
            message = f"{entry.id} was dropped: {quoted(entry.why_dropped)}"
            raise Refused(message, "Leave it out. A dropped name stays dropped.")
        is_theirs = backlog.view.policy.people.alike(entry.assignee, to)
        if entry.assignee and not is_theirs:
            taken_from[entry.id] = entry.assignee
        if not is_theirs or entry.also_assigned:
            name = "" if entry.key in backlog.entries else entry.name  # as a model card has it
            lines.append(Entry(entry.id, name, assignee=to, turn=entry.turn + 1))
        entries.append(replace(entry, assignee=to, also_assigned=()))
    return Assigned(to, entries, taken_from, _write(tx, lines, f"Assign {{}} to {to}"))


def _sound_backlog(tx: Transaction) -> Backlog:
    """Read the backlog, and refuse a damaged one, which may hide a drop or an assignment."""
    if (backlog := Backlog(tx.working())).findings:
        findings = backlog.findings[:_MOST_FINDINGS]
        raise Refused("the backlog is damaged", "Mend it first.", findings, code=Code.UNREADABLE)
    return backlog


def _write(tx: Transaction, lines: list[Entry], subject: str, body: str = "") -> str | None:
    if not lines:
        return None
    folder, edits = tx.working().own_settings.backlog, []
    for start in range(0, len(lines), _IN_A_FILE):
        name, content = batch_file(lines[start : start + _IN_A_FILE])
        path = posixpath.normpath(f"{folder}/{name}")
        edits.append(Edit(path, None, content, limit=size_limit(path)))
    named = counted(len(lines), "name") if lines[3:] else listed([line.id for line in lines])
    return tx.write(edits, f"{subject.replace('{}', named, 1)}\n\n{body}".strip() + "\n")
