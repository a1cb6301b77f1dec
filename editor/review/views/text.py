"""Formats a review for a terminal, with the doubts and the diff before the rest."""

from collections.abc import Iterator
from enum import Enum, auto

from editor.claims.views.text import quotation
from editor.diff.grouping import Comparison
from editor.diff.views.wording import short_first
from editor.review.jobs.briefing import Briefing, ReviewKind, waiting_signoffs
from editor.review.jobs.groups import Group
from editor.review.jobs.queue import Queue
from editor.review.views.walk import doubts_text, tally_text
from editor.review.views.wording import (
    UNSOURCED,
    checklist,
    group_title,
    joint_terms,
    on_some,
    pages_by,
    pending_signoffs,
    row_title,
    table_title,
    unsourced_names,
)
from editor.rules.state import State
from editor.team.views import elsewhere_text
from editor.text import counted, listed
from editor.threads.views import thread_lines
from editor.ui.changes import change_lines, lines_of_change
from editor.ui.errors import finding_lines
from editor.ui.lines import Line, Span, table, wrap
from editor.ui.page_text import page_text, source_lines
from editor.watch.changes import SourceChange
from editor.watch.views import lost_and_added

_APPROVED = "It is approved already. A walk adds your checks, and leaves its sign-offs as they are."
_RECORDED_LATE = (
    "First recorded after the last approval. It may have changed before that: "
    "check the page against it."
)


class Detail(Enum):
    """Says how much of a page is shown."""

    LATEST = auto()  # what changed since it was sent back, or else since its approval
    SINCE_APPROVAL = auto()
    WHOLE = auto()


def group_text(group: Group, reviewer: str, width: int, showing: Detail) -> Iterator[Line]:
    """Yield what a reviewer reads before deciding on one page, or on several with one change."""
    first, *others = group.pages
    title = f"{first.id}: {first.assessment.summary.name}"
    yield from _title(group_title(group) if others else title, width)
    for signoff in pending_signoffs(group):
        yield from wrap(signoff, width, "", "  ")
    yield from wrap(Span(first.caveat, "yellow"), width) if first.caveat else ()
    yield ""
    yield from _statements_and_text(group, reviewer, width, showing)
    yield from threads_text(group, "Threads", width)
    for names, ids in pages_by(group, unsourced_names).items():
        warning = f"{UNSOURCED}: {names}.{on_some(ids, group)}"
        yield from ("", *wrap(Span(warning, "yellow"), width))
    yield from _members(group, width) if others else _sources_and_findings(first, width)
    if bare := [page.id for page in group.pages if not page.claims]:
        warning = f"No source of {listed(bare)} has a copy to check against. To fetch them, type f."
        yield from ("", *wrap(Span(warning, "yellow"), width))
    if group.partners:
        yield from ("", *wrap(Span(joint_terms(group.partners), "yellow"), width))
    if first.assessment.state is State.APPROVED:
        yield from ("", *wrap(Span(_APPROVED, "yellow"), width))
    yield from _heading("Approve only if", width)
    for item in checklist(group):
        yield from wrap(item, width, "  - ")
    yield ""


def contexts_text(group: Group, width: int) -> Iterator[Line]:
    """Yield each page of a group with its own sources and findings."""
    for page in group.pages:
        yield from _title(f"{page.id}: {page.assessment.summary.name}", width)
        yield from tally_text(Group([page]), width)
        yield from _sources_and_findings(page, width)
    yield ""


def threads_text(group: Group, heading: str, width: int) -> Iterator[Line]:
    """Yield the threads of a group's pages under a heading, if there are any."""
    for page in group.pages:
        if page.threads:
            yield from _heading(f"{heading} on {page.id}" if group.pages[1:] else heading, width)
        for thread in page.threads:
            yield from thread_lines(thread, width, "  ")


def _title(text: str, width: int) -> Iterator[Line]:
    yield from ("", *wrap(Span(f"── {text} ".ljust(width, "─"), "bold"), width))


def _heading(text: str, width: int) -> Iterator[Line]:
    yield from ("", *wrap(Span(text, "bold"), width))


def _statements_and_text(
    group: Group, reviewer: str, width: int, showing: Detail
) -> Iterator[Line]:
    """Yield the doubts and the words. A difference stays on the first screen, below the count."""
    first, words = group.pages[0], _difference(group, reviewer, width, showing)
    if doubts := list(doubts_text(group.pages, width)):
        doubts = [*_heading("Doubtful statements", width), *doubts]
    yield from tally_text(group, width)
    if showing is Detail.WHOLE or not (first.since_approval or first.last_round):
        yield from (*doubts, *_title("The page", width), *words)
    else:
        yield from ("", *words, *doubts)


def _difference(group: Group, reviewer: str, width: int, showing: Detail) -> Iterator[Line]:
    first = group.pages[0]
    if first.last_round and showing is Detail.LATEST:
        for by, date, note in first.last_round.requests:
            yield from wrap(Span(f"Sent back by {by} on {date}: {note}", "yellow"), width, "", "  ")
        yield from ("", *_changed("it was sent back", group.since_sent_back, width))
        if not first.last_round.was_read_by(reviewer):
            warning = f"{by} read the rest. Your approval covers that too, so read it as well."
            yield from ("", *wrap(Span(warning, "yellow"), width))
    elif showing is Detail.WHOLE or first.since_approval is None:
        yield from page_text(first.page, width)
    elif first.is_renewed:
        yield from renewal_text(group, width)
        return
    elif group.kind is ReviewKind.RENEWAL:
        yield from wrap("No word has changed since its last approval. Is it still true?", width)
    else:
        yield from _changed("its last approval", group.since_approval, width)
    for change in first.source_changes:
        yield from ("", *_source(change, width))


def _changed(moment: str, changes: Comparison, width: int) -> Iterator[Line]:
    """Yield every change of the group: once if all of its pages have it, and else in a table."""
    if not (changes.shared or changes.tables):
        yield from wrap(Span(f"No word has changed since {moment}.", "bold"), width)
        return
    yield Span(f"Changed since {moment}", "bold")
    if changes.shared:
        yield from change_lines(short_first(changes.shared), width)
    for rows in changes.tables:
        yield ["  ", Span(title := table_title(rows), "cyan")]
        names = [row_title(row, title) for row in rows]
        column = min(max(map(len, names)), width // 3) + 2
        for name, row in zip(names, rows, strict=True):
            if len(name) + 2 > column:
                yield from wrap(name, width, "    ")
                name = ""
            yield from lines_of_change(row.change, width, ["    ", name.ljust(column)])


def _sources_and_findings(page: Briefing, width: int) -> Iterator[Line]:
    yield from source_lines(page.page, width)
    if page.assessment.findings:
        yield from (*_heading("Findings", width), *finding_lines(page.assessment.findings, "  "))


def _members(group: Group, width: int) -> Iterator[Line]:
    yield from (*_heading("Pages", width), *wrap(", ".join(group.ids), width, "  "))
    if by_rule := pages_by(group, lambda page: (f.rule for f in page.assessment.findings)):
        yield from _heading("Findings", width)
    for rule, ids in by_rule.items():
        yield from wrap([Span(rule, "yellow"), f" on {listed(ids)}"], width, "  ", "    ")


def renewal_text(group: Group, width: int) -> Iterator[Line]:
    """Yield each source that changed, with the passages that are worded otherwise now."""
    yield from wrap(Span("Only access dates changed since the last approval.", "bold"), width)
    for page in group.pages:
        if page.source_changes:
            yield from ("", Span(f"Sources of {page.id}", "bold"))
        for change in page.source_changes:
            yield from _source(change, width)
    if same := [page.id for page in group.pages if not page.source_changes]:
        yield from ("", *wrap(f"No change to a source is recorded on {listed(same, 20)}.", width))


def _source(change: SourceChange, width: int) -> Iterator[Line]:
    yield Span(f"  {change.url}", "cyan")
    if change.recorded_late:
        yield from wrap(Span(_RECORDED_LATE, "yellow"), width, "    ")
    for path, value, now, passage in change.moved:
        yield from wrap(
            Span(f"{path}: {value}, but the source now has {now}", "red"), width, "    "
        )
        yield from quotation(passage, now, "now", width)
    yield from lost_and_added(change, width)
    if change.since:
        standing = counted(change.standing, "passage")
        yield from wrap(f"Word for word as on {change.since}: {standing}.", width, "    ")
    for path, value, was, now in change.reworded:
        gone = [] if now else [Span(" is no longer found in it", "red")]
        yield from wrap([Span(f"{path}: ", "cyan"), value, *gone], width, "    ")
        yield from quotation(was, value, "before", width)
        yield from quotation(now, value, "now", width) if now else ()


def queue_text(queue: Queue) -> Iterator[Line]:
    """Yield a row for each page, with the oldest sign-off that waits."""
    rows: list[list[str | Span]] = [
        [Span(each, "dim") for each in ("page", "state", "since", "by")]
    ]
    for page in queue.pages:
        oldest = waiting_signoffs(page)[0]
        rows.append([page.id, page.state, oldest.date, oldest.by])
    nothing = f"Nothing waits {'here ' * bool(queue.elsewhere)}for a review by {queue.name}."
    yield from table(rows) if queue.pages else [nothing]
    yield from elsewhere_text(queue.elsewhere)
