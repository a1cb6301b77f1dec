"""Shows a page's history at the desk: who changed what, and who signed."""

from starlette.responses import Response

from editor.diff.jobs.log import log
from editor.diff.views import wording
from editor.errors import UsageError
from editor.ui.article.facts import fields_called
from editor.ui.desk import DeskRequest, get, status_of


def show_history(request: DeskRequest) -> Response:
    """Show the commits that changed a page, or with `?field=` one of its fields or sections.

    A field may go by its label. If several have that label, they are offered.
    """
    page, typed = request.path["id"], request.query.get("field", "").strip()
    refusal, meant = None, []
    try:
        story = log(request.wiki, page, typed or None)
    except UsageError as error:
        meant = fields_called(typed, request.wiki.working().schema.names)
        story = log(request.wiki, page, meant[0] if len(meant) == 1 else None)
        refusal = None if meant else error
    return request.render(
        "diff/history.html",
        status_of(refusal) if refusal else 200,
        story=story,
        typed=typed,
        meant=meant,
        error=refusal,
        wording=wording,
    )


ROUTES = [get("/pages/{id}/history", show_history)]
