"""Gathers the desk's routes behind its guard."""

import mimetypes

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from editor.desk import evidence, fetching, groups, history, queue
from editor.desk.guard import Guard
from editor.desk.page import routes as page
from editor.desk.visit import Desk, Visit, get
from editor.errors import UsageError
from editor.report.html.renderer import stylesheet


def _stylesheet(visit: Visit) -> Response:
    return Response(stylesheet(), media_type="text/css")


ROUTES: list[BaseRoute] = [
    *queue.ROUTES,
    *groups.ROUTES,
    *evidence.ROUTES,
    *history.ROUTES,
    *fetching.ROUTES,
    *page.ROUTES,
    get("/static/benchwiki.css", _stylesheet),
    Mount("/static", StaticFiles(packages=[("editor.desk", "static")])),
]


def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = "the desk has no screen at this address" if error.status_code in (404, 405) else ""
    failure = UsageError(message or error.detail, "Start again from the queue.")
    return Visit(request).failed(failure, error.status_code)


def create_app(desk: Desk, port: int, token: str) -> Guard:
    """Return the whole desk. The guard wraps it from outside, so that no route can miss it."""
    # Windows' registry may call a script plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Starlette(routes=ROUTES, exception_handlers={HTTPException: _no_route})
    app.state.desk = desk
    return Guard(app, port, token)
