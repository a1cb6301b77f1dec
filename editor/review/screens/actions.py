"""Handles the page's forms. Each calls one job, with the digest that was on screen."""

from collections.abc import Callable
from functools import wraps

from starlette.responses import Response

from editor.errors import BenchwikiError, Code, UsageError
from editor.review.jobs import decisions
from editor.review.jobs.queue import list_queue
from editor.review.jobs.signing import Signed
from editor.review.screens.meanwhile import present_key, text_key
from editor.review.screens.page import address, draw
from editor.review.views.wording import what_remains
from editor.text import counted
from editor.threads.jobs.comment import comment as add_comment
from editor.threads.jobs.threads import apply_suggestion
from editor.ui.controls import in_desk_words
from editor.ui.desk import DeskRequest, Done, Handler, once


def action(act: Callable[[DeskRequest, str], Done]) -> Handler:
    """Make a handler that answers a refusal with the page, the reason and the typed text."""

    @wraps(act)
    def handler(request: DeskRequest) -> Response:
        try:
            done = once(request, lambda: act(request, request.path["id"]))
        except BenchwikiError as error:
            return draw(request, error)
        response = request.redirect(*done)
        if "x-script" in request.http.headers:
            response.status_code = 204  # a script may not read where a redirect leads
        return response

    return handler


@action
def comment(request: DeskRequest, page: str) -> Done:
    """Start a thread on the page, on a field or on some words."""
    match = request.field("match").strip()
    if match and not (match.isdecimal() and len(match) < 9):
        message, fix = "the place is not a number", "Count the places of the words from 1."
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    made = add_comment(
        request.wiki,
        page,
        request.field("text"),
        on=request.field("on") or None,
        quote=request.field("quote").strip() or None,
        match=int(match) if match else None,
        suggest=request.field("suggestion").strip() or ("" if request.field("delete") else None),
        name=request.name,
        expect=digest_if_any(request),
    )
    return Done(f"{same_view(request, page)}#thread-{made.thread.id}")


@action
def reply(request: DeskRequest, page: str) -> Done:
    """Answer a thread, and resolve or reopen it if that button was pressed."""
    then = request.field("then")
    unspoken = {"resolve": "Resolved.", "reopen": "Reopened."}.get(then, "")
    made = add_comment(
        request.wiki,
        page,
        request.field("text").strip() or unspoken,
        reply=request.field("thread"),
        resolve=then == "resolve",
        reopen=then == "reopen",
        name=request.name,
        expect=digest_if_any(request),
    )
    anchor = "threads" if made.thread.is_resolved else f"thread-{made.thread.id}"
    return Done(f"{same_view(request, page)}#{anchor}")


@action
def apply(request: DeskRequest, page: str) -> Done:
    """Write a thread's suggestion into the page."""
    is_as_seen = request.field("seen") == present_key(request.wiki, page)
    applied = apply_suggestion(
        request.wiki,
        request.field("thread"),
        [page],
        name=request.name,
        expect=[request.field("digest")],
        seen=request.fields("read"),
    )
    # The change was shown before the button, so only what else has changed is still unread.
    seen = text_key(applied.text) if is_as_seen else request.field("seen")
    to = address(request, page, request.query.get("since"), seen)
    return Done(to, f"Applied the suggestion. Next: {in_desk_words(applied.next_step)}")


@action
def approve(request: DeskRequest, page: str) -> Done:
    """Approve the page, unless it has an open comment that was not on screen."""
    expect, seen = [request.field("digest")], request.fields("read")
    jointly = bool(request.field("jointly"))
    signed = decisions.approve(
        request.wiki, [page], name=request.name, expect=expect, seen=seen, jointly=jointly
    )
    cleared = sum(map(len, signed.cleared.values()))
    notice = f"{'Half approved' if signed.half_approved else 'Approved'} {page}" + (
        f", and cleared {counted(cleared, 'thread')}." if cleared else "."
    )
    return onward(request, " ".join([notice, *checks_made(signed), *what_remains(signed)]))


@action
def request_changes(request: DeskRequest, page: str) -> Done:
    """Send the page back with a note."""
    note, expect = request.field("note"), [request.field("digest")]
    jointly = bool(request.field("jointly"))
    signed = decisions.request_changes(
        request.wiki, [page], note, name=request.name, expect=expect, jointly=jointly
    )
    return onward(request, " ".join([f"Sent {page} back.", *checks_made(signed)]))


def checks_made(signed: Signed) -> list[str]:
    """Say how many checks were committed, if any were."""
    return [f"Committed {counted(len(ids), 'check')}." for ids in signed.checked.values()]


def digest_if_any(request: DeskRequest) -> list[str]:
    """List the digest that was on screen. A page that could not be read was shown without one."""
    return [digest] if (digest := request.field("digest")) else []


def same_view(request: DeskRequest, page: str) -> str:
    """Return the address of the page as the form's screen showed it."""
    return address(request, page, request.query.get("since"), request.field("seen"))


def onward(request: DeskRequest, notice: str) -> Done:
    """Go on to the next page for this reviewer, on this branch first, or else to the queue."""
    queue = list_queue(request.home, request.name)
    waiting = [(page.id, "") for page in queue.pages] + [each[:2] for each in queue.elsewhere]
    if not waiting:
        return Done("/", f"{notice} No other page waits for you.")
    to = request.page_url(*min(waiting, key=lambda each: each[1] != request.branch))
    return Done(to, f"{notice} This is the next of {len(waiting):,} to review.")
