"""Syncs from the desk."""

from starlette.responses import Response

from editor.team.jobs.sync import sync
from editor.team.views import directions, transfer_phrase
from editor.ui.desk import DeskRequest, post


def sync_now(request: DeskRequest) -> Response:
    """Sync, and go to the queue, which says what came and went."""
    result = sync(request.wiki, name=request.name)
    for heading, transfers in directions(result).items():
        request.tell(
            "\n".join([heading, *(f"{e.branch}, {transfer_phrase(e)}" for e in transfers)])
        )
    if not (result.came or result.went or result.problems):
        request.tell(f"Nothing came from {result.remote}, and nothing went.", "quiet")
    for note in result.notes:
        request.tell(note, "quiet")
    for error in result.problems.values():
        request.tell(f"{error.message}\n{error.fix}", "bad")
    return request.redirect("/")


ROUTES = [post("/sync", sync_now)]
