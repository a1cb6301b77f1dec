"""Lists the addresses of the screens for reviewing."""

from starlette.responses import JSONResponse, PlainTextResponse, Response

from editor.review.screens import actions, groups, walk
from editor.review.screens.meanwhile import revision
from editor.review.screens.page import show_page
from editor.threads.screens import locate
from editor.ui.desk import DeskRequest, get, post


def _revision(request: DeskRequest) -> Response:
    return PlainTextResponse(revision(request.wiki, request.path["id"]))


def _locate(request: DeskRequest) -> Response:
    view = request.wiki.working()
    (page_id,) = view.resolve([request.path["id"]])
    selected = map(request.field, ("path", "before", "words", "after"))
    found = locate(view.page(page_id), *selected, is_field=bool(request.field("on")))
    return JSONResponse(found._asdict())


ROUTES = [
    get("/pages/{id}", show_page),
    get("/pages/{id}/revision", _revision),
    post("/pages/{id}/locate", _locate),
    post("/pages/{id}/comment", actions.comment),
    post("/pages/{id}/reply", actions.reply),
    post("/pages/{id}/apply", actions.apply),
    post("/pages/{id}/approve", actions.approve),
    post("/pages/{id}/request-changes", actions.request_changes),
    *groups.ROUTES,
    *walk.ROUTES,
]
