"""Shows a page's history at the desk: who changed what, and who signed."""

from starlette.responses import Response

from editor.diff.jobs.log import log
from editor.diff.views import wording
from editor.ui.desk import DeskRequest, get


def show_history(request: DeskRequest) -> Response:
    """Show the commits that changed a page, or with `?field=` one of its fields or sections."""
    field = request.query.get("field", "").strip() or None
    story = log(request.wiki, request.path["id"], field)
    return request.render("diff/history.html", story=story, wording=wording)


ROUTES = [get("/pages/{id}/history", show_history)]
