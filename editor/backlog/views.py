"""Formats the backlog and its changes, as text and as JSON."""

from collections.abc import Iterator
from typing import Any

from editor.backlog.jobs.changes import Added, Assigned, Dropped
from editor.backlog.jobs.wanted import Wanted
from editor.backlog.records import Entry
from editor.text import counted, listed, shorten
from editor.ui.errors import finding_lines
from editor.ui.json import json_form
from editor.ui.lines import Line, Span, commit_span, table
from editor.ui.paging import extent_json

_MOST_NAMED = 5


def wanted_text(result: Wanted, person: str | None = None) -> Iterator[Line]:
    """Yield a row for each name, and the command that starts on the first."""
    if not result.wanted and person is not None:
        yield f"Nothing is assigned to {person}."
        yield "To hand out names: benchwiki backlog assign --next N --to NAME"
    elif not result.wanted:
        yield from ("No name is wanted.", "To add some: benchwiki backlog add --from FILE")
    else:
        headings = ("id", "name", "priority", "assignee", "leads")
        rows = [_row(each, result.models.get(each.key, 0)) for each in result.wanted]
        yield from table([[Span(heading, "bold") for heading in headings], *rows])
        free = (each for each in result.wanted if person is not None or not each.assignee)
        if first := next(free, None):
            yield from ("", f"To start one: benchwiki new-page {first.id}")


def _row(entry: Entry, models: int) -> list[str]:
    leads = [listed(entry.urls, 1), f"scores in {counted(models, 'model card')}" * bool(models)]
    priority = "" if entry.priority is None else str(entry.priority)
    name = shorten(entry.name, 30)
    return [entry.id, name, priority, assignees(entry), "; ".join(filter(None, leads))]


def assignees(entry: Entry) -> str:
    """Name who is to write it, and whoever else was given it on another branch."""
    others = f" (also given to {listed(entry.also_assigned)})" if entry.also_assigned else ""
    return entry.assignee + others


def entry_json(entry: Entry) -> dict[str, Any]:
    """Return a name with its leads, its priority and its assignee."""
    return {
        "id": entry.id,
        "name": entry.name or entry.id,
        "aliases": entry.aliases,
        "urls": entry.urls,
        "harness": entry.harness,
        "priority": entry.priority or 0,
        "assignee": entry.assignee or None,
        "also_assigned": entry.also_assigned,
    }


@json_form.register
def wanted_json(result: Wanted) -> dict[str, Any]:
    """Return the wanted names, each with its number of model cards, and the damaged lines."""
    wanted = [entry_json(e) | {"models": result.models.get(e.key, 0)} for e in result.wanted]
    findings = [finding._asdict() for finding in result.findings]
    return {"wanted": wanted, "findings": findings} | extent_json(result.extent)


def added_text(result: Added) -> Iterator[Line]:
    """Yield how many names were added, and what became of the others."""
    what = result.added[0] if len(result.added) == 1 else counted(len(result.added), "name")
    yield [Span("Added ", "green"), f"{what} to the backlog", commit_span(result.commit)]
    rows = {
        "Respelled": [f"{name} as {page_id}" for name, page_id in result.respelled.items()],
        "Given new leads or a new priority": result.updated,
        "There already": result.unchanged,
        "With a page": [n if n == p else f"{n} ({p})" for n, p in result.have_pages.items()],
        "Dropped earlier": [f"{name}: {why}" for name, why in result.dropped.items()],
        "Listed more than once, and joined": result.repeated,
        "Columns not read": result.ignored_columns,
    }
    for label, names in rows.items():
        if names:
            yield f"  {label} ({len(names):,}): {listed(names, _MOST_NAMED)}"
    if result.findings:
        yield f"  Left out ({len(result.findings):,}):"
        yield from finding_lines(result.findings, "    ")


@json_form.register
def added_json(result: Added) -> dict[str, Any]:
    """Return the ids by what became of them."""
    return result._asdict() | {"findings": [finding._asdict() for finding in result.findings]}


def assigned_text(result: Assigned) -> Iterator[Line]:
    """Yield who was given which names, and who had them before."""
    what = f"{listed([entry.id for entry in result.assigned], 20)} to {result.to}"
    yield [Span("Assigned ", "green"), what, commit_span(result.commit)]
    yield from (f"  {name} was assigned to {was}." for name, was in result.taken_from.items())


@json_form.register
def assigned_json(result: Assigned) -> dict[str, Any]:
    """Return the person and the entries that they were given."""
    return result._asdict() | {"assigned": list(map(entry_json, result.assigned))}


def dropped_text(result: Dropped) -> Iterator[Line]:
    """Yield the ids that were dropped."""
    yield [Span("Dropped ", "green"), listed(result.dropped, 20), commit_span(result.commit)]


@json_form.register
def dropped_json(result: Dropped) -> dict[str, Any]:
    """Return the ids that were dropped, and the commit."""
    return result._asdict()
