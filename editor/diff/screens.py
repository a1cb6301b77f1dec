"""A page's history: who changed what, and who signed."""

from starlette.responses import Response

from editor.diff.jobs.log import log
from editor.diff.views import wording
from editor.ui.visit import Visit, get


def show_history(visit: Visit) -> Response:
    """Show the commits that changed a page, or with `?field=` one of its fields or sections."""
    field = visit.query.get("field", "").strip() or None
    story = log(visit.wiki, visit.path["id"], field)
    return visit.render("diff/history.html", story=story, wording=wording)


ROUTES = [get("/pages/{id}/history", show_history)]
