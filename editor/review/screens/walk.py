"""Handles the walk's forms: agree, undo, object, withdraw, and commit the checks alone."""

from collections.abc import Callable
from functools import wraps
from time import monotonic
from urllib.parse import quote

from pydantic import ValidationError
from starlette.responses import JSONResponse, Response

from editor.claims.batch import Backing
from editor.errors import BenchwikiError, Code, UsageError
from editor.review.jobs import walk
from editor.review.jobs.decisions import check_statements
from editor.review.screens.actions import action, checks_made, digest_if_any, same_view
from editor.review.screens.page import draw
from editor.threads.jobs.comment import comment
from editor.ui.desk import DeskRequest, Done, Handler, post, status_of


def _step(save: Callable[[DeskRequest, str], str]) -> Handler:
    """Make the handler of a step, which returns the card to go to. A script gets no screen."""

    @wraps(save)
    def handler(request: DeskRequest) -> Response:
        page, is_script = request.path["id"], "x-script" in request.http.headers
        try:
            card = save(request, page)
        except BenchwikiError as error:
            if is_script:
                return JSONResponse({"error": error.message}, status_of(error))
            return draw(request, error)
        if is_script:
            return JSONResponse({"saved": monotonic()})
        return request.redirect(_card_address(request, page, card))

    return handler


@_step
def agree(request: DeskRequest, page: str) -> str:
    """Save an agreement, with the proposal that was taken for it."""
    version = request.field("statement")
    walk.save_agreement(request.wiki, page, version, backing=_taken(request), name=request.name)
    return request.field("next")


@_step
def undo(request: DeskRequest, page: str) -> str:
    """Take back an agreement."""
    walk.disagree(request.wiki, page, request.field("statement"), name=request.name)
    return request.field("statement")


@action
def object_to(request: DeskRequest, page: str) -> Done:
    """Open a thread on a statement."""
    statement, text = request.field("statement"), request.field("text")
    expect = digest_if_any(request)
    comment(request.wiki, page, text, statement=statement, name=request.name, expect=expect)
    return _staying(request, page)


@action
def withdraw(request: DeskRequest, page: str) -> Done:
    """Resolve the reader's own objections to a statement."""
    walk.withdraw(request.wiki, page, request.field("statement"), name=request.name)
    return _staying(request, page)


@action
def check(request: DeskRequest, page: str) -> Done:
    """Commit the saved agreements as checks, and touch no sign-off."""
    expect, jointly = [request.field("digest")], bool(request.field("jointly"))
    signed = check_statements(request.wiki, page, name=request.name, expect=expect, jointly=jointly)
    return Done(same_view(request, page), *checks_made(signed) or ["There was nothing to commit."])


def _taken(request: DeskRequest) -> Backing | None:
    try:
        return Backing.model_validate_json(sent) if (sent := request.field("backing")) else None
    except ValidationError:
        message, fix = "the proposal cannot be read", "Load the page again."
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT) from None


def _staying(request: DeskRequest, page: str) -> Done:
    """Lead back to the statement. The script knows where the reader has got to meanwhile."""
    if "x-script" in request.http.headers:
        return Done(same_view(request, page))
    return Done(_card_address(request, page, request.field("statement")))


def _card_address(request: DeskRequest, page: str, statement: str) -> str:
    return f"{same_view(request, page)}#statement-{quote(statement.partition(':')[0])}"


ROUTES = [
    post("/pages/{id}/agree", agree),
    post("/pages/{id}/undo", undo),
    post("/pages/{id}/object", object_to),
    post("/pages/{id}/withdraw", withdraw),
    post("/pages/{id}/check", check),
]
