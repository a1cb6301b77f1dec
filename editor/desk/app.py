"""Gathers the desk's routes behind its guard."""

import mimetypes

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Mount
from starlette.staticfiles import StaticFiles

from editor.backlog import screens as backlog
from editor.desk.guard import Guard
from editor.diff import screens as diff
from editor.errors import UsageError
from editor.evidence import screens as evidence
from editor.release import screens as release
from editor.review.screens import routes as review
from editor.sources import screens as sources
from editor.status import screens as status
from editor.team import screens as team
from editor.ui.desk import Desk, DeskRequest, get
from editor.ui.html import stylesheet


def _stylesheet(request: DeskRequest) -> Response:
    return Response(stylesheet(), media_type="text/css")


_OF_PAGES = [*diff.ROUTES, *release.ROUTES, *review.ROUTES, *sources.ROUTES]
ROUTES: list[BaseRoute] = [
    *_OF_PAGES,
    *backlog.ROUTES,
    *evidence.ROUTES,
    *status.ROUTES,
    *team.ROUTES,
    Mount("/on/{branch:path}/~", routes=_OF_PAGES),
    get("/static/benchwiki.css", _stylesheet),
    Mount(
        "/static", StaticFiles(packages=[("editor.desk", "static"), ("editor.review", "static")])
    ),
]


def _no_route(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    message = "the desk has no screen at this address" if error.status_code in (404, 405) else ""
    failure = UsageError(message or error.detail, "Start again from the queue.")
    return DeskRequest(request).failed(failure, error.status_code)


def create_app(desk: Desk, port: int, token: str) -> Guard:
    """Return the whole desk. The guard wraps it from outside, so that no route can miss it."""
    # Windows' registry may call a script plain text, which a browser then refuses to run.
    mimetypes.add_type("text/javascript", ".js")
    app = Starlette(routes=ROUTES, exception_handlers={HTTPException: _no_route})
    app.state.desk = desk
    return Guard(app, port, token)
