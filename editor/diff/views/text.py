"""Formats the results of `diff` and `log` for a terminal. They read the same without colour."""

from collections.abc import Iterator

from editor.diff.jobs.comparison import PageDiff, PageStatus
from editor.diff.jobs.diff import Diff
from editor.diff.jobs.log import Story
from editor.diff.views import wording
from editor.text import counted, listed
from editor.threads.views import thread_lines
from editor.ui.changes import change_lines
from editor.ui.lines import Line, Span, wrap


def diff_text(diff: Diff, width: int) -> Iterator[Line]:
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
    if signoffs := wording.signoff_and_effect(page):
        yield from wrap(Span(signoffs, "dim"), width, Span("  sign-off: ", "dim"), "    ")


def log_text(story: Story, width: int) -> Iterator[Line]:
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
