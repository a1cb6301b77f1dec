"""What the page's forms do. Each calls one job, with the digest that was on screen."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple

from starlette.responses import Response

from editor.errors import BenchwikiError, Code, UsageError
from editor.review.jobs import decisions
from editor.review.jobs.queue import review_queue
from editor.review.screens.page import address, draw
from editor.text import counted
from editor.threads.jobs.comment import comment as add_comment
from editor.threads.jobs.threads import apply_suggestion
from editor.ui.visit import Handler, Visit


class Done(NamedTuple):
    """Where the browser goes after an action, and what it is told there."""

    to: str
    notice: str = ""


def action(act: Callable[[Visit, str], Done]) -> Handler:
    """Make a handler that answers a refusal with the page, the reason and the typed text."""

    @wraps(act)
    def handler(visit: Visit) -> Response:
        try:
            done = act(visit, visit.path["id"])
        except BenchwikiError as error:
            return draw(visit, error)
        response = visit.redirect(*done)
        if "x-script" in visit.request.headers:
            response.status_code = 204  # a script may not read where a redirect leads
        return response

    return handler


@action
def comment(visit: Visit, page: str) -> Done:
    """Start a thread on the page, on a field or on some words."""
    match = visit.field("match").strip()
    if match and not (match.isdecimal() and len(match) < 9):
        message, fix = "the place is not a number", "Count the places of the words from 1."
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    made = add_comment(
        visit.wiki,
        page,
        visit.field("text"),
        on=visit.field("on") or None,
        quote=visit.field("quote").strip() or None,
        match=int(match) if match else None,
        suggest=visit.field("suggestion").strip() or ("" if visit.field("delete") else None),
        name=visit.name,
        expect=digest_if_any(visit),
    )
    return Done(f"{_same_view(visit, page)}#thread-{made.thread.id}")


@action
def reply(visit: Visit, page: str) -> Done:
    """Answer a thread, and resolve or reopen it if that button was pressed."""
    then = visit.field("then")
    unspoken = {"resolve": "Resolved.", "reopen": "Reopened."}.get(then, "")
    made = add_comment(
        visit.wiki,
        page,
        visit.field("text").strip() or unspoken,
        reply=visit.field("thread"),
        resolve=then == "resolve",
        reopen=then == "reopen",
        name=visit.name,
        expect=digest_if_any(visit),
    )
    anchor = "threads" if made.thread.is_resolved else f"thread-{made.thread.id}"
    return Done(f"{_same_view(visit, page)}#{anchor}")


@action
def apply(visit: Visit, page: str) -> Done:
    """Write a thread's suggestion into the page."""
    applied = apply_suggestion(
        visit.wiki,
        visit.field("thread"),
        [page],
        name=visit.name,
        expect=[visit.field("digest")],
        seen=visit.fields("read"),
    )
    return Done(_same_view(visit, page), f"Applied the suggestion. Next: {applied.next_step}")


@action
def approve(visit: Visit, page: str) -> Done:
    """Approve the page, unless that would clear a comment which was not on screen."""
    expect, seen = [visit.field("digest")], visit.fields("read")
    signed = decisions.approve(visit.wiki, [page], name=visit.name, expect=expect, seen=seen)
    cleared = sum(map(len, signed.cleared.values()))
    notice = f"Approved {page}" + (
        f", and cleared {counted(cleared, 'thread')}." if cleared else "."
    )
    if signed.side_branch:
        notice += f" Push {signed.side_branch}, and have it merged."
    return onward(visit, notice)


@action
def request_changes(visit: Visit, page: str) -> Done:
    """Send the page back with a note."""
    note, expect = visit.field("note"), [visit.field("digest")]
    decisions.request_changes(visit.wiki, [page], note, name=visit.name, expect=expect)
    return onward(visit, f"Sent {page} back.")


def digest_if_any(visit: Visit) -> list[str]:
    """List the digest that was on screen. A page that could not be read was shown without one."""
    return [digest] if (digest := visit.field("digest")) else []


def _same_view(visit: Visit, page: str) -> str:
    return address(page, visit.query.get("since"))


def onward(visit: Visit, notice: str) -> Done:
    """Go on to the next page that waits for this reviewer, or else to the queue."""
    if waiting := review_queue(visit.wiki, visit.name):
        return Done(
            address(waiting[0].id), f"{notice} This is the next of {len(waiting):,} to review."
        )
    return Done("/", f"{notice} No other page waits for you.")
