"""`comment`: anyone starts a thread on a page, or answers one. The page itself is not touched."""

from collections.abc import Collection
from typing import NamedTuple

from editor.errors import Code, Refused, UsageError
from editor.text import MAX_BYTES
from editor.threads.comment import Comment
from editor.threads.fields import require_field, value_of
from editor.threads.jobs.files import find_thread, next_comment, read_threads, saving_edits
from editor.threads.suggestion import with_suggestion
from editor.threads.thread import Thread
from editor.threads.words import anchor_quote
from editor.wiki.arguments import job, one_line_of_text
from editor.wiki.expectation import require_unchanged
from editor.wiki.signing import signer_name
from editor.wiki.transaction import transaction
from editor.wiki.wiki import Wiki


class Commented(NamedTuple):
    """A thread with its newest comment, and the commit that holds that."""

    page: str
    thread: Thread
    commit: str | None


@job
def comment(
    wiki: Wiki,
    page: str,
    text: str,
    *,
    on: str | None = None,
    quote: str | None = None,
    match: int | None = None,
    suggest: str | None = None,
    reply: str | None = None,
    resolve: bool = False,
    reopen: bool = False,
    name: str | None = None,
    expect: Collection[str] = (),
    commit: bool = True,
) -> Commented:
    """Comment on a page, on its field `on`, or on the words `quote`; or answer the thread `reply`.

    `match` picks one of several places, counted from 1. An empty `suggest` proposes a deletion.
    """
    _require_coherent(on, quote, match, suggest, reply, resolve, reopen)
    one_line_of_text(text, "the comment", "Say what you think.")
    if suggest and suggest.strip():
        one_line_of_text(suggest, "--suggest", "")
    name = signer_name(wiki, name)
    with transaction(wiki, commit=commit) as tx:
        view = tx.working()
        (page_id,) = view.resolve([page])
        require_unchanged(view.summary(page_id), expect)
        known = read_threads(view, page_id)
        thread = None if reply is None else find_thread([known], reply)[1]
        parts: dict[str, object] = {"suggestion": suggest}
        if thread:
            action = "resolve" if resolve else "reopen" if reopen else None
            parts |= {"reply_to": thread.id, "action": action}
            if suggest is not None and thread.first.field:
                parts["value"] = thread.value
        elif on is not None:
            require_field(current := view.page(page_id), on)
            parts |= {"field": on, "value": value_of(current, on)}
        elif quote is not None:
            parts["quote"] = anchor_quote(view.page(page_id), quote, match)
        new = next_comment(known, name, _with_plain_lines(text), tx.now).model_copy(update=parts)
        _require_small(new)
        first = thread.first if thread else new
        if suggest is not None:  # tried now, so that its author hears of a fault
            with_suggestion(view.page(page_id), first, suggest, tx.today)
        thread_id = thread.id if thread else new.new_id(page_id)
        verb = "Resolve a thread" if resolve else "Reply" if thread else "Comment"
        message = f"{verb} on {page_id}\n\nThread: {thread_id}\nCommented-by: {name}\n"
        # The next `research` takes a note out of the page, and its replies still need it.
        note = [first] if first.action == "request-changes" else []
        made = tx.write(saving_edits(view, page_id, [*note, new]), message)
        _, saved = find_thread([read_threads(tx.working(), page_id)], thread_id)
    return Commented(page_id, saved, made)


def _require_coherent(
    on: str | None,
    quote: str | None,
    match: int | None,
    suggest: str | None,
    reply: str | None,
    resolve: bool,
    reopen: bool,
) -> None:
    targets = {"--on": on, "--quote": quote, "--reply": reply}
    given = [flag for flag, value in targets.items() if value is not None]
    if len(given) > 1:
        message, fix = f"{' and '.join(given)} do not go together", "Give one of them."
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
