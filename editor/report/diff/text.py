"""The diff and the log for a terminal. They read the same without colour."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from editor.diff.change import Change, ChangeKind
from editor.diff.words import Piece, Side
from editor.report.diff import wording
from editor.report.terminal.lines import Line, Span, wrap
from editor.report.terminal.threads import thread_lines
from editor.text import counted, listed
from editor.wiki.comparison import PageDiff, PageStatus

if TYPE_CHECKING:
    from editor.workflow.diff.revisions import Diff
    from editor.workflow.log import Story

_WIDEST_PATH = 26


def diff_text(diff: "Diff", width: int) -> Iterator[Line]:
    """Yield the lines of a whole diff. A change that many pages share is shown once."""
    shared, pages, alike = wording.condense(diff.everything)
    for ids, changes in shared:
        yield from wrap(
            [Span(f"On {len(ids):,} pages: ", "bold"), ", ".join(ids)], width, rest="    "
        )
        yield from (*change_lines(changes, width), "")
    for page in pages:
        yield [Span(page.id, "bold"), "  ", Span(wording.status_words(page), "yellow")]
        yield from (*page_lines(page, width), "")
    for ids, page in alike:
        yield from wrap(Span(", ".join(ids), "bold"), width)
        yield from (*page_lines(page, width), "")
    if diff.never_approved:
        yield f"No approved revision to compare with: {listed(diff.never_approved)}."
    if diff.everything or not diff.never_approved:
        yield wording.tally(diff.everything)


def page_lines(page: PageDiff, width: int) -> Iterator[Line]:
    """Yield the lines for one page's changes and sign-offs, without its id."""
    if page.unparsed:
        yield from wrap(Span(f"Compared line by line: {page.unparsed}.", "yellow"), width, "  ")
    yield from change_lines(wording.shown_changes(page), width)
    signoffs = ". ".join(filter(None, [wording.signoff_line(page), page.effect]))
    if signoffs:
        yield from wrap(Span(signoffs, "dim"), width, Span("  sign-off: ", "dim"), "    ")


def change_lines(changes: Sequence[Change], width: int) -> Iterator[Line]:
    """Yield the lines for these changes, each beside or below its label."""
    lengths = (len(change.path) for change in changes if not change.is_in_body)
    column = max((length for length in lengths if length <= _WIDEST_PATH), default=0) + 3
    for label, group in groupby(changes, wording.label):
        first, *others = group
        is_apart = first.is_in_body or len(label) > _WIDEST_PATH
        if is_apart:
            yield ["  ", Span(label, "cyan")]
        for change in (first, *others):
            lead: list[str | Span] = ["  ", Span(label, "cyan"), " " * (column - len(label))]
            yield from _change(change, width, ["    "] if is_apart else lead)


def _change(change: Change, width: int, lead: list[str | Span]) -> Iterator[Line]:
    old, new = wording.texts(change)
    if change.kind is ChangeKind.ADDED:
        return wrap(Span(new, "green"), width, [*lead, Span("+ ", "green")])
    if change.kind is ChangeKind.REMOVED:
        return wrap(Span(old, "red"), width, [*lead, Span("- ", "red")])
    if change.kind is ChangeKind.MOVED:
        text = wording.pieces(change)[0].text
        return wrap([Span(f"moved {change.note}: ", "yellow"), text], width, lead)
    if wording.is_short(change):
        return wrap([Span(old, "red"), " → ", Span(new, "green")], width, lead)
    spans = list(map(_marked, wording.brief_pieces(change)))
    return wrap(spans, width, [*lead, "~ "] if change.is_in_body else lead)


def _marked(piece: Piece) -> str | Span:
    if piece.side is Side.OLD:
        return Span(f"[-{piece.text}-]", "red")
    return Span(f"{{+{piece.text}+}}", "green") if piece.side is Side.NEW else piece.text


def log_text(story: "Story", width: int) -> Iterator[Line]:
    """Yield the lines of a page's log, newest commit first."""
    for commit, page in story.entries:
        yield [
            Span(commit.id[:10], "yellow"),
            f"  {commit.time[:10]}  ",
            Span(commit.author, "bold"),
            f"  {commit.subject}",
        ]
        if page.status is PageStatus.ADDED and story.field is None:
            yield f"  created as {page.id}"
            page = page._replace(changes=[], unparsed="")
        elif page.status is PageStatus.RENAMED:
            yield f"  {wording.status_words(page)}"
        yield from (*page_lines(page, width), "")
    for thread in story.threads:
        yield from (*thread_lines(thread, width), "")
    about = f"{story.field} of {story.id}" if story.field else story.id
    yield f"{counted(len(story.entries), 'commit')} changed {about}."
    for entry in story.retractions:
        yield Span(f"Retracted by {entry.name} on {entry.date}: {entry.reason}", "yellow")
    if story.is_cut_off:
        yield "This shallow clone lacks the earlier history. Fetch it: git fetch --unshallow"
