"""Lists what was said about pages, and writes a suggestion into its page."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from editor.errors import Code, Refused, UsageError
from editor.findings import Finding
from editor.page.changes.change import Change
from editor.page.reader import Page
from editor.rules.permission import edit_would_bar
from editor.rules.steps import Command, Step
from editor.rules.summary import summarize
from editor.text import counted, listed
from editor.threads.comment import Words
from editor.threads.jobs.files import (
    PageThreads,
    evidence_with_threads,
    find_thread,
    next_comment,
    pages_with_threads,
    read_threads,
    require_seen,
    saving_edits,
)
from editor.threads.suggestion import moved_words, with_suggestion
from editor.threads.thread import Thread, ThreadState, place_threads
from editor.wiki.arguments import job
from editor.wiki.evidence import evidence_name, is_evidence_name, resolve_evidence
from editor.wiki.expectation import require_unchanged
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.signing import Signer, signer_name
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today


class Discussion(NamedTuple):
    """The threads of some pages."""

    pages: list[PageThreads]
    extent: Extent | None = None

    @property
    def findings(self) -> list[Finding]:
        """List the faults of the files that could not be read."""
        return [finding for page in self.pages for finding in page.findings]


class Applied(NamedTuple):
    """A thread whose suggestion is now in its page, or would be after a dry run."""

    page: str
    thread: Thread
    digest: str  # of the page with the suggestion in it
    next_step: str
    commit: str | None
    change: Change  # with the rest of its value or paragraph
    old_digest: str  # for `expect`, after a dry run
    text: str  # the page's file with the suggestion in it
    bars_review: bool  # it makes whoever applies it one more writer of someone else's page


class _Replacement(NamedTuple):
    """One suggestion, worked out but not yet written."""

    page_id: str
    thread: Thread
    page: Page
    change: Change
    moved: dict[str, Words]


@job
def threads(
    wiki: Wiki, pages: Sequence[str] = (), *, evidence: bool = False, window: Window = WHOLE
) -> Discussion:
    """List the threads of these pages, or all threads. With `evidence`, only those of evidence."""
    view = wiki.working()
    named = [each for each in pages if evidence or is_evidence_name(each)]
    ids = view.resolve(each for each in pages if each not in named)
    if not (pages or evidence):
        sent_back = (page.id for page in view.summaries.values() if page.signoffs.sent_back.note)
        ids = sorted({*pages_with_threads(view), *sent_back})
    if named:
        ids += map(evidence_name, resolve_evidence(view, named))
    ids, extent = window.cut(ids if pages else [*ids, *evidence_with_threads(view)])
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
    dry_run: bool = False,
) -> Applied:
    """Write a thread's latest suggestion into its page, and resolve the thread.

    `thread` is its id or the start of that. `expect` holds the page's digest as the caller read it.
    If `seen` is given, it has to hold the thread's `version`, as a reply may suggest other words.
    """
    return apply_suggestions(
        wiki, [thread], pages, name=name, expect=expect, seen=seen, commit=commit, dry_run=dry_run
    )[0]


@job
def apply_suggestions(
    wiki: Wiki,
    threads: Sequence[str],
    pages: Sequence[str] = (),
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    seen: Collection[str] | None = None,
    commit: bool = True,
    dry_run: bool = False,
) -> list[Applied]:
    """Apply the suggestions of several threads in one commit, or none of them."""
    if dry_run:
        view = wiki.working()
        with suppress(UsageError):  # it takes no name just to look
            name = signer_name(wiki, name)
        return _results(view, _plan(view, threads, pages, expect, seen, today()), name or "")
    name = signer_name(wiki, name)
    with transaction(wiki, commit=commit) as tx:
        view, edits, done = tx.working(), [], []
        plan = _plan(view, threads, pages, expect, seen, tx.today)
        for number, each in enumerate(plan):
            known = read_threads(view, each.page_id)
            closing = next_comment(known, name, "Applied the suggestion.", tx.now)
            parts = {"reply_to": each.thread.id, "action": "apply", "moved": each.moved}
            closing = closing.model_copy(update=parts | {"turn": closing.turn + number})
            edits += saving_edits(view, each.page_id, [closing])
            comments = (*each.thread.comments, closing)
            resolved = each.thread._replace(state=ThreadState.RESOLVED, comments=comments)
            done.append(each._replace(thread=resolved))
        final = {each.page_id: each.page for each in plan}
        for page_id, new in final.items():
            old = view.page(page_id)
            edits.append(Edit(old.path, old.document.text.encode(), new.document.text.encode()))
        what = counted(len(plan), "suggestion") if plan[1:] else "a suggestion"
        trailers = "".join(f"Thread: {each.thread.id}\n" for each in plan)
        message = f"Apply {what} to {listed(list(final))}\n\n{trailers}Applied-by: {name}\n"
        results = _results(view, done, name)
        made = tx.write(edits, message)
    return [each._replace(commit=made) for each in results]


def _plan(
    view: View,
    threads: Sequence[str],
    pages: Sequence[str],
    expect: Collection[str],
    seen: Collection[str] | None,
    day: date,
) -> list[_Replacement]:
    """Work out each suggestion in turn, in the page as those before it have left it."""
    if not threads:
        raise UsageError("no thread is named", "Give a thread's id.", code=Code.INVALID_ARGUMENT)
    known = [read_threads(view, each) for each in view.resolve(pages) or pages_with_threads(view)]
    named = [find_thread(known, typed) for typed in threads]
    for page_id, thread in named:
        _require_pending(view, page_id, thread)
        require_seen(page_id, [thread], seen)
        require_unchanged(summarize(view.page(page_id)), expect)
    waiting = {page.id: page.unresolved for page in known}
    edited: dict[str, Page] = {}
    plan = []
    for page_id, thread_id in dict.fromkeys((page_id, thread.id) for page_id, thread in named):
        others = {each.id: each for each in waiting[page_id]}
        thread, old = others.pop(thread_id), edited.get(page_id) or view.page(page_id)
        if thread.state is ThreadState.OUTDATED:
            message = f"thread {thread.id} would replace what another of these suggestions changes"
            raise Refused(message, "Nothing was changed. Leave one of them out.")
        new, change = with_suggestion(old, thread, thread.suggestion or "", day)
        moved = moved_words(thread, others.values(), old, new)
        rest = (each._replace(words=moved.get(each.id, each.words)) for each in others.values())
        edited[page_id], waiting[page_id] = new, place_threads(rest, new)
        plan.append(_Replacement(page_id, thread, new, change, moved))
    return plan


def _results(view: View, plan: Sequence[_Replacement], name: str) -> list[Applied]:
    final, results = {each.page_id: each.page for each in plan}, []
    for page_id, thread, _, change, _ in plan:
        old, new = summarize(view.page(page_id)), final[page_id]
        step = Step(Command.AMEND if old.signoffs.review.is_present else Command.RESEARCH, page_id)
        results.append(
            Applied(
                page=page_id,
                thread=thread,
                digest=summarize(new).digest or "",
                next_step=str(step),
                commit=None,
                change=change,
                old_digest=old.digest or "",
                text=new.document.text,
                bars_review=edit_would_bar(old.signoffs, Signer(view, name, today())),
            )
        )
    return results


def _require_pending(view: View, page_id: str, thread: Thread) -> None:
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
