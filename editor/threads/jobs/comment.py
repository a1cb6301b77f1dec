"""Starts a thread on a page, or answers one. The page itself is not touched."""

from collections.abc import Collection
from typing import NamedTuple

from editor.claims.jobs.ledger import withdrawing_edits
from editor.claims.jobs.progress import Progress
from editor.errors import Code, Refused, UsageError
from editor.page.field_text import require_field, value_of
from editor.page.reader import Page
from editor.text import MAX_BYTES
from editor.threads.comment import Comment
from editor.threads.jobs.files import (
    PageThreads,
    find_thread,
    next_comment,
    read_threads,
    saving_edits,
)
from editor.threads.statements import anchor_statement
from editor.threads.suggestion import with_suggestion
from editor.threads.thread import Thread, threads_of
from editor.threads.words import anchor_passage, anchor_quote, read_text
from editor.wiki.arguments import job, one_line_of_text
from editor.wiki.evidence import evidence_name, is_evidence_name, resolve_evidence
from editor.wiki.expectation import require_unchanged
from editor.wiki.signing import signer_name
from editor.wiki.transaction import transaction
from editor.wiki.wiki import Wiki


class Commented(NamedTuple):
    """A thread with its newest comment, and the commit that holds that."""

    page: str
    thread: Thread
    commit: str | None
    is_repeat: bool = False  # the same was said already, so nothing was written


@job
def comment(
    wiki: Wiki,
    page: str,
    text: str,
    *,
    on: str | None = None,
    quote: str | None = None,
    match: int | None = None,
    statement: str | None = None,
    suggest: str | None = None,
    reply: str | None = None,
    resolve: bool = False,
    reopen: bool = False,
    evidence: bool = False,
    name: str | None = None,
    expect: Collection[str] = (),
    commit: bool = True,
) -> Commented:
    """Comment on a page, on its field `on`, or on the words `quote`; or answer the thread `reply`.

    With `on`, the words are those of that field. `match` picks one of several places, counted
    from 1. An empty `suggest` proposes a deletion. A comment that is sent twice is written once.
    With `evidence`, the comment is on the evidence of that id, as a whole. A comment on a
    `statement`, given by its id or version, objects to it. That takes back this person's saved
    agreement and their checks of it, and so does reopening such a thread.
    """
    _require_coherent(on, quote, match, statement, suggest, reply, resolve, reopen)
    one_line_of_text(text, "the comment", "Say what you think.")
    if suggest and suggest.strip():
        one_line_of_text(suggest, "--suggest", "")
    name = signer_name(wiki, name)
    with transaction(wiki, commit=commit) as tx:
        view = tx.working()
        if evidence or is_evidence_name(page):
            if expect or any(each is not None for each in (on, quote, statement, suggest)):
                message = "a comment on evidence takes no --on, --quote, --suggest or --expect"
                raise UsageError(message, "Say in it what you mean.", code=Code.INVALID_ARGUMENT)
            page_id = evidence_name(*resolve_evidence(view, [page]))
        else:
            (page_id,) = view.resolve([page])
            require_unchanged(view.summary(page_id), expect)
        known = read_threads(view, page_id)
        thread = None if reply is None else find_thread([known], reply)[1]
        parts: dict[str, object] = {"suggestion": suggest}
        if thread:
            action = "resolve" if resolve else "reopen" if reopen else None
            parts |= {"reply_to": thread.id, "action": action}
            if suggest is not None:
                parts |= _replaced(view.page(page_id), thread)
        if on is not None:
            require_field(current := view.page(page_id), on)
            parts |= {"field": on, "value": value_of(current, on) if quote is None else None}
        if quote is not None:
            parts["quote"] = anchor_quote(view.page(page_id), quote, match, on)
        if statement is not None:
            parts |= anchor_statement(view.page(page_id), page_id, statement)
        new = next_comment(known, name, _with_plain_lines(text), tx.now).model_copy(update=parts)
        if said := _said_already(known, thread, new):
            return Commented(page_id, said, None, is_repeat=True)
        _require_small(new)
        first = thread.first if thread else new
        thread_id = thread.id if thread else new.new_id(page_id)
        if suggest is not None:  # tried now, so that its author hears of a fault
            current = view.page(page_id)
            remark = new.model_copy(update={"suggestion": None})
            placed = thread or threads_of({thread_id: remark}, current)[0]
            with_suggestion(current, placed, suggest, tx.today)
        verb = "Resolve a thread" if resolve else "Reply" if thread else "Comment"
        message = f"{verb} on {page_id}\n\nThread: {thread_id}\nCommented-by: {name}\n"
        # The next `research` takes a note out of the page, and its replies still need it.
        note = [first] if first.action == "request-changes" and not first.objection else []
        edits = saving_edits(view, page_id, [*note, new])
        if objected := first.statement if reopen else new.statement:
            context = view.context_without_neighbours(tx.today)
            edits += withdrawing_edits(view, page_id, objected, name, context)
        made = tx.write(edits, message)
        if objected:
            Progress(view, page_id, name).remove(objected)
        _, saved = find_thread([read_threads(tx.working(), page_id)], thread_id)
    return Commented(page_id, saved, made)


def _replaced(page: Page, thread: Thread) -> dict[str, object]:
    """Record what the suggestion in a reply would replace, as the page has it now."""
    if not (thread.words and thread.passage):
        return {"value": thread.value}
    text = read_text(page, thread.first.field, thread.words.as_written)
    return {"quote": anchor_passage(text, thread.passage)}


def _said_already(known: PageThreads, answered: Thread | None, new: Comment) -> Thread | None:
    """Find the thread that this reply already ends, or the open one that this comment starts."""
    earlier = [(thread, thread.first) for thread in known.unresolved]
    for thread, old in [(answered, answered.comments[-1])] if answered else earlier:
        if old.model_copy(update={"time": new.time, "turn": new.turn}).content == new.content:
            return thread
    return None


def _require_coherent(
    on: str | None,
    quote: str | None,
    match: int | None,
    statement: str | None,
    suggest: str | None,
    reply: str | None,
    resolve: bool,
    reopen: bool,
) -> None:
    targets = {"--on": on, "--quote": quote, "--statement": statement, "--reply": reply}
    given = [flag for flag, value in targets.items() if value is not None]
    if len(given) > 1 and reply is not None:
        message, fix = (
            f"{' and '.join(given)} do not go together",
            "A reply has its thread's place.",
        )
    elif len(given) > 1 and statement is not None:
        message, fix = f"{' and '.join(given)} do not go together", "A statement has its place."
    elif resolve and reopen:
        message, fix = "--resolve and --reopen do not go together", "Give one of them."
    elif (resolve or reopen) and reply is None:
        message, fix = f"--{'resolve' if resolve else 'reopen'} needs a thread", "Add --reply ID."
    elif match is not None and quote is None:
        message, fix = "--match picks a place of quoted words", "Add --quote WORDS."
    elif suggest is not None and not given:
        message, fix = "--suggest needs something to replace", "Add --on FIELD or --quote WORDS."
    else:
        return
    raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)


def _with_plain_lines(text: str) -> str:
    return "\n".join(line.rstrip() for line in text.strip().splitlines())


def _require_small(new: Comment) -> None:
    if len(new.content) > MAX_BYTES:
        fix = "Shorten it, or quote words that stand in fewer places."
        raise Refused("the comment is over the size limit of 1 MiB", fix)
