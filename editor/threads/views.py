"""Formats threads, and the results of `comment` and `threads`, for a terminal and as JSON."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from editor.text import counted, listed, shorten
from editor.threads.jobs.comment import Commented
from editor.threads.jobs.threads import Applied, Discussion
from editor.threads.thread import Thread, ThreadState
from editor.ui.changes import change_json, change_lines
from editor.ui.errors import finding_lines
from editor.ui.json import json_form
from editor.ui.lines import Line, Span, Style, commit_span, wrap
from editor.ui.paging import extent_json

_COLOURS: dict[ThreadState, Style] = {
    ThreadState.OPEN: "yellow",
    ThreadState.RESOLVED: "green",
    ThreadState.OUTDATED: "dim",
}
_ACTIONS = {
    "request-changes": ", requested changes",
    "resolve": ", resolved it",
    "apply": ", resolved it",
    "reopen": ", reopened it",
}
_VALUE_WIDTH = 200


def thread_lines(thread: Thread, width: int, indent: str = "") -> Iterator[Line]:
    """Yield a thread's id, state and place, what it holds to, and its comments."""
    line = f", line {thread.line}" if thread.line else ""
    place = f"  {thread.path or 'the whole page'}{line}"
    state = Span(thread.state, _COLOURS[thread.state])
    yield [indent, Span(thread.id, "cyan"), "  ", state, place]
    if subject := thread.quote or _field_text(thread):
        yield from wrap(Span(subject, "italic"), width, f"{indent}  > ", f"{indent}  > ")
    for comment in thread.comments:
        details = f", {comment.date}{_ACTIONS.get(comment.action or '', '')}"
        yield [f"{indent}  ", Span(comment.by, "bold"), Span(details, "dim")]
        # Behind a bar, so that no line of a comment can pass for another comment.
        yield from wrap(comment.text, width, f"{indent}  | ", f"{indent}  | ")
        if comment.suggestion:
            yield from wrap(Span(comment.suggestion, "green"), width, f"{indent}  suggests: ")
        elif comment.suggestion is not None:
            yield Span(f"{indent}  suggests deleting it", "red")


def discussion_text(result: Discussion, width: int) -> Iterator[Line]:
    """Yield each page's threads, a count, and how to answer the first that waits."""
    for page in result.pages:
        if page.threads:
            yield Span(page.id, "bold")
        for thread in page.threads:
            yield from thread_lines(thread, width, "  ")
            yield ""
    yield from finding_lines(result.findings)
    states = Counter(thread.state for page in result.pages for thread in page.threads)
    parts = ", ".join(f"{states[state]:,} {state}" for state in ThreadState if states[state])
    if not states:
        yield "No threads. To start one: benchwiki comment PAGE TEXT"
        return
    yield f"{counted(states.total(), 'thread')}: {parts}."
    waiting = [(page.id, thread) for page in result.pages for thread in page.unresolved]
    for page_id, thread in waiting[:1]:
        yield f"To answer: benchwiki comment {page_id} TEXT --reply {thread.id} [--resolve]"
    for _, thread in [each for each in waiting if _can_be_applied(each[1])][:1]:
        yield _how_to_apply(thread)


def commented_text(result: Commented, width: int) -> Iterator[Line]:
    """Yield the thread as it now stands."""
    verb = "Replied" if len(result.thread.comments) > 1 else "Commented"
    if result.is_repeat:
        yield f"You have said that on {result.page} already, so nothing was written."
    else:
        yield [Span(f"{verb} on ", "green"), result.page, commit_span(result.commit)]
    yield from thread_lines(result.thread, width, "  ")
    if _can_be_applied(result.thread):
        yield _how_to_apply(result.thread)


def suggested_text(results: Sequence[Applied], width: int) -> Iterator[Line]:
    """Yield what each suggestion changes, in its context, and whether that bars a review."""
    for each in results:
        yield [Span(each.page, "bold"), f", thread {each.thread.id}"]
        yield from change_lines([each.change], width)
    if barred := list(dict.fromkeys(each.page for each in results if each.bars_review)):
        warning = (
            f"Applying makes you a writer of {listed(barred)}, who cannot review it alone. "
            "If its researcher applies the suggestion, the words are theirs."
        )
        yield from wrap(Span(warning, "yellow"), width)


def applied_text(results: Sequence[Applied]) -> Iterator[Line]:
    """Yield which suggestions were applied, and the next step for each page."""
    names = ", ".join(each.thread.id for each in results)
    yield [Span("Applied ", "green"), names, commit_span(results[0].commit)]
    yield from dict.fromkeys(f"Next: {each.next_step}" for each in results)


def _can_be_applied(thread: Thread) -> bool:
    return thread.state is ThreadState.OPEN and thread.suggestion is not None


def _how_to_apply(thread: Thread) -> str:
    return f"To apply the suggestion: benchwiki threads --apply {thread.id}"


def _field_text(thread: Thread) -> str:
    if not thread.first.field:
        return ""
    is_changed = thread.line is not None and thread.value != thread.first.value
    return _value_text(thread.first.value) + f" (now: {_value_text(thread.value)})" * is_changed


def _value_text(value: object) -> str:
    data = "(empty)" if value is None else value
    text = data if isinstance(data, str) else json.dumps(data, ensure_ascii=False)
    return shorten(text, _VALUE_WIDTH)


def thread_json(thread: Thread) -> dict[str, Any]:
    """Return a thread with its comments, oldest first."""
    return {
        "id": thread.id,
        "state": thread.state,
        "path": thread.path,
        "quote": thread.quote,
        "statement": thread.first.statement,
        "line": thread.line,
        "value": thread.value,
        "suggestion": thread.suggestion,
        "comments": [
            {
                "by": comment.by,
                "date": comment.date,
                "text": comment.text,
                "suggestion": comment.suggestion,
                "action": comment.action,
            }
            for comment in thread.comments
        ],
    }


@json_form.register
def discussion_json(result: Discussion) -> dict[str, Any]:
    """Return each page's threads, and the faults of files that could not be read."""
    pages = [{"id": p.id, "threads": list(map(thread_json, p.threads))} for p in result.pages]
    findings = [finding._asdict() for finding in result.findings]
    return {"pages": pages, "findings": findings} | extent_json(result.extent)


@json_form.register
def commented_json(result: Commented) -> dict[str, Any]:
    """Return the thread that was written to, with its page and the commit."""
    return result._asdict() | {"id": result.thread.id, "thread": thread_json(result.thread)}


@json_form.register
def applied_json(result: Applied) -> dict[str, Any]:
    """Return the thread whose suggestion was applied, with the change and the commit."""
    thread, change = thread_json(result.thread), change_json(result.change)
    plain = {key: value for key, value in result._asdict().items() if key != "text"}
    return plain | {"id": result.thread.id, "thread": thread, "change": change}
