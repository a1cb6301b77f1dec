"""`threads`: lists what was said about pages, and writes a suggestion into its page."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from editor.errors import Refused
from editor.findings import Finding
from editor.rules.steps import Command, Step
from editor.rules.summary import summarize
from editor.threads.jobs.files import (
    PageThreads,
    find_thread,
    next_comment,
    pages_with_threads,
    read_threads,
    require_seen,
    saving_edits,
)
from editor.threads.suggestion import with_suggestion
from editor.threads.thread import Thread, ThreadState
from editor.wiki.arguments import job
from editor.wiki.expectation import require_unchanged
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.signing import signer_name
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


class Discussion(NamedTuple):
    """The threads of some pages."""

    pages: list[PageThreads]
    extent: Extent | None = None

    @property
    def findings(self) -> list[Finding]:
        """List the faults of the files that could not be read."""
        return [finding for page in self.pages for finding in page.findings]


class Applied(NamedTuple):
    """A thread whose suggestion is now in its page."""

    page: str
    thread: Thread
    digest: str  # of the page with the suggestion in it
    next_step: str
    commit: str | None


@job
def threads(wiki: Wiki, pages: Sequence[str] = (), *, window: Window = WHOLE) -> Discussion:
    """List the threads of these pages, or of all pages that have any."""
    view = wiki.working()
    ids = view.resolve(pages)
    if not ids:
        sent_back = (page.id for page in view.summaries.values() if page.signoffs.sent_back.note)
        ids = sorted({*pages_with_threads(view), *sent_back})
    ids, extent = window.cut(ids)
    return Discussion([read_threads(view, page_id) for page_id in ids], extent)


@job
def apply_suggestion(
    wiki: Wiki,
    thread: str,
    pages: Sequence[str] = (),
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    seen: Collection[str] | None = None,
    commit: bool = True,
) -> Applied:
    """Write a thread's latest suggestion into its page, and resolve the thread.

    `thread` is its id or the start of that. `expect` holds the page's digest as the caller read it.
    If `seen` is given, it has to hold the thread's `version`, as a reply may suggest other words.
    """
    name = signer_name(wiki, name)
    with transaction(wiki, commit=commit) as tx:
        view = tx.working()
        ids = view.resolve(pages) or pages_with_threads(view)
        known = {page_id: read_threads(view, page_id) for page_id in ids}
        page_id, found = find_thread(known.values(), thread)
        suggestion = _pending_suggestion(view, page_id, found)
        require_seen(page_id, [found], seen)
        old = view.page(page_id)
        require_unchanged(summary := summarize(old), expect)
        new = with_suggestion(old, found.first, suggestion, tx.today)
        edit = Edit(old.path, old.document.text.encode(), new.document.text.encode())
        closing = next_comment(known[page_id], name, "Applied the suggestion.", tx.now)
        closing = closing.model_copy(update={"reply_to": found.id, "action": "apply"})
        message = f"Apply a suggestion to {page_id}\n\nThread: {found.id}\nApplied-by: {name}\n"
        made = tx.write([edit, *saving_edits(view, page_id, [closing])], message)
    resolved = found._replace(state=ThreadState.RESOLVED, comments=(*found.comments, closing))
    was_approved = summary.signoffs.review.is_present
    step = Step(Command.AMEND if was_approved else Command.RESEARCH, page_id)
    return Applied(page_id, resolved, summarize(new).digest or "", str(step), made)


def _pending_suggestion(view: View, page_id: str, thread: Thread) -> str:
    answer = f"benchwiki comment {page_id} TEXT --reply {thread.id}"
    by_hand = f"Edit the page by hand, then: {answer} --resolve"
    if page_id not in view.paths:
        raise Refused(f"thread {thread.id} is on {page_id}, which is gone", "See: benchwiki check")
    if thread.suggestion is None:
        raise Refused(f"thread {thread.id} suggests nothing", by_hand)
    if thread.is_resolved:
        raise Refused(f"thread {thread.id} is resolved", f"To take it up again: {answer} --reopen")
    if thread.state is ThreadState.OUTDATED:
        raise Refused(f"thread {thread.id} is outdated: what it would replace has changed", by_hand)
    return thread.suggestion
