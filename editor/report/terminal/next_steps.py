"""This module words what one person should do next for a terminal."""

from collections.abc import Iterator

from editor.report.terminal.lines import Line, Span
from editor.rules.state import SOON_DAYS, Assessment
from editor.text import counted, listed, shorten
from editor.workflow.next_steps import NextSteps, Task

_MOST_PAGES = 5
# Each heading, and its commands. {page} is the first page listed, and {step} its next step.
_WORDING = {
    Task.SENT_BACK: ("Sent back to you", "benchwiki threads {page}", "{step}"),
    Task.COMMENTED: ("Comments for you to answer", "benchwiki threads {page}"),
    Task.BROKEN: ("Yours, with errors", "benchwiki check {page}"),
    Task.DRAFT: ("Your drafts", "benchwiki check {page}", "{step}"),
    Task.EDITED: ("Your unsigned edits", "benchwiki diff {page} --since-review", "{step}"),
    Task.REVIEW: ("Waiting for your review", "benchwiki review", "benchwiki desk"),
    Task.MOVED: ("A source now says something else", "benchwiki sources watch {page}"),
    Task.EXPIRED: ("Expired", "benchwiki status --state stale"),
    Task.EXPIRING: (f"Expiring within {SOON_DAYS} days", f"benchwiki status --due {SOON_DAYS}"),
    Task.UNBOUND: ("Sign-offs without a digest or signature", "benchwiki status --state unbound"),
    Task.WITHDRAW: ("Retracted since {release}", "benchwiki release --tag NAME"),
    Task.RELEASE: ("Ready to release{since}", "benchwiki release --tag NAME"),
}


def next_steps_text(steps: NextSteps) -> Iterator[Line]:
    """Yield each kind of work that waits, with its pages and the commands that start on it."""
    whom = f"for {steps.name or 'you'}, in this wiki of {counted(steps.total, 'page')}"
    if steps.tasks or steps.evidence:
        yield Span(f"Next {whom}.", "bold")
    elif steps.total:
        yield from (Span(f"Nothing waits {whom}.", "bold"), "Start a page: benchwiki new-page")
    else:
        yield from (Span("This wiki has no pages yet.", "bold"), "Start one: benchwiki new-page")
    for task, pages in steps.tasks.items():
        yield ""
        yield from _task_lines(task, pages, steps.last_release)
    if steps.evidence:
        ids = listed(steps.evidence, _MOST_PAGES)
        yield ""
        yield [Span("Evidence waiting for your review: ", "bold"), ids]
        yield Span("  benchwiki review --evidence", "cyan")
    if steps.name is None:
        yield from ("", 'To sign pages, give Git your name: git config user.name "Your Name"')
    yield from ("", Span("Every page: benchwiki status    Every command: benchwiki --help", "dim"))


def _task_lines(task: Task, pages: list[Assessment], release: str | None) -> Iterator[Line]:
    heading, *commands = _WORDING[task]
    heading = heading.format(release=release, since=f", new since {release}" if release else "")
    ids = listed([page.id for page in pages], _MOST_PAGES)
    yield [Span(f"{heading}: ", "bold"), ids]
    if task is Task.SENT_BACK:
        yield from (Span(f"  {page.id}: {_why(page)}", "italic") for page in pages[:_MOST_PAGES])
    for command in commands:
        yield Span(f"  {command.format(page=pages[0].id, step=pages[0].step)}", "cyan")


def _why(page: Assessment) -> str:
    if page.retraction:
        return f"{page.retraction.name} retracted it: {shorten(page.retraction.reason)}"
    request = page.summary.signoffs.sent_back
    return f"{request.by} asks: {shorten(request.note)}"
