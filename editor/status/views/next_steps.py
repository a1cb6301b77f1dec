"""Formats what one person should do next, for a terminal and as JSON."""

from collections.abc import Iterator
from typing import Any

from editor.rules.state import SOON_DAYS, Assessment
from editor.status.jobs.next_steps import NextSteps, Task
from editor.team.views import elsewhere_json, next_on_branches
from editor.text import counted, listed, shorten
from editor.ui.json import json_form
from editor.ui.lines import NOT_UPGRADED, Line, Span, table

_MOST_PAGES = 5
_CHECK = ("benchwiki check {page}", "what is wrong or missing")
_DIFF = ("benchwiki diff {page} --since-review", "what you changed")
_THREADS = ("benchwiki threads {page}", "read the comments")
_RELEASE = ("benchwiki release --tag NAME", "")
# Each heading, with its commands and their purposes. {page} is the first page that is listed,
# and {step} its next step.
_WORDING: dict[Task, tuple[str, list[tuple[str, str]]]] = {
    Task.SENT_BACK: ("Sent back to you", [_THREADS, ("{step}", "sign it, once it is mended")]),
    Task.COMMENTED: ("Comments for you to answer", [_THREADS]),
    Task.BROKEN: ("Yours, with errors", [_CHECK]),
    Task.DRAFT: ("Your drafts", [_CHECK, ("{step}", "check it against its sources, and sign it")]),
    Task.EDITED: ("Your unsigned edits", [_DIFF, ("{step}", "sign it")]),
    Task.REVIEW: (
        "Waiting for your review",
        [("benchwiki review", "in the terminal"), ("benchwiki desk", "or in the browser")],
    ),
    Task.HALF_APPROVED: (
        "Half approved by you",
        [("benchwiki review {page} --approve --jointly", "another of its writers runs this")],
    ),
    Task.OPEN_THREADS: ("Open threads", [_THREADS]),
    Task.MOVED: ("A source now says something else", [("benchwiki sources watch {page}", "")]),
    Task.EXPIRED: ("Expired", [("benchwiki status --state stale", "")]),
    Task.EXPIRING: (
        f"Expiring within {SOON_DAYS} days",
        [(f"benchwiki status --due {SOON_DAYS}", "")],
    ),
    Task.UNBOUND: (
        "Sign-offs without a digest or signature",
        [("benchwiki status --state unbound", "")],
    ),
    Task.WITHDRAW: ("Retracted since {release}", [_RELEASE]),
    Task.RELEASE: ("Ready to release{since}", [_RELEASE]),
}


def next_steps_text(steps: NextSteps) -> Iterator[Line]:
    """Yield each kind of work that waits, with its pages and the commands that start on it."""
    whom = f"for {steps.name or 'you'}, in this wiki of {counted(steps.total, 'page')}"
    away = list(next_on_branches(steps.elsewhere))
    if steps.tasks or steps.evidence or steps.assigned or away:
        yield Span(f"Next {whom}.", "bold")
    elif steps.total:
        yield from (Span(f"Nothing waits {whom}.", "bold"), "Start a page: benchwiki new-page")
    else:
        yield from (Span("This wiki has no pages yet.", "bold"), "Start one: benchwiki new-page")
    for task, pages in steps.tasks.items():
        yield ""
        yield from _task_lines(task, pages, steps.last_release)
    yield from away
    if steps.evidence:
        ids = listed(steps.evidence, _MOST_PAGES)
        yield ""
        yield [Span("Evidence waiting for your review: ", "bold"), ids]
        yield Span("  benchwiki review --evidence", "cyan")
    if steps.assigned:
        yield ""
        yield [Span("Assigned to you to write: ", "bold"), listed(steps.assigned, _MOST_PAGES)]
        yield Span(f"  benchwiki new-page {steps.assigned[0]}", "cyan")
    if steps.name is None:
        yield from ("", 'To sign pages, give Git your name: git config user.name "Your Name"')
    if steps.total and not steps.is_upgraded:
        yield from ("", NOT_UPGRADED)
    yield from ("", Span("Every page: benchwiki status    Every command: benchwiki --help", "dim"))


def _task_lines(task: Task, pages: list[Assessment], release: str | None) -> Iterator[Line]:
    heading, commands = _WORDING[task]
    heading = heading.format(release=release, since=f", new since {release}" if release else "")
    ids = listed([page.id for page in pages], _MOST_PAGES)
    yield [Span(f"{heading}: ", "bold"), ids]
    if task is Task.SENT_BACK:
        yield from (Span(f"  {page.id}: {_why(page)}", "italic") for page in pages[:_MOST_PAGES])
    if not pages[0].summary.signoffs.review.is_present:
        commands = [command for command in commands if command is not _DIFF]
    rows = [
        [
            Span(command.format(page=pages[0].id, step=pages[0].step), "cyan"),
            Span(purpose and f"# {purpose}", "dim"),
        ]
        for command, purpose in commands
    ]
    yield from table(rows, "  ")


def _why(page: Assessment) -> str:
    if page.retraction:
        return f"{page.retraction.name} retracted it: {shorten(page.retraction.reason)}"
    return "; ".join(f"{each.by} asks: {shorten(each.note)}" for each in page.objections)


@json_form.register
def next_steps_json(steps: NextSteps) -> dict[str, Any]:
    """Return the person, the last release, the pages under each task, and the evidence."""
    return {
        "name": steps.name,
        "as_of": steps.as_of.isoformat(),
        "total": steps.total,
        "last_release": steps.last_release,
        "tasks": {task: [page.id for page in pages] for task, pages in steps.tasks.items()},
        "evidence": steps.evidence,
        "assigned": steps.assigned,
        "elsewhere": elsewhere_json(steps.elsewhere),
    }
