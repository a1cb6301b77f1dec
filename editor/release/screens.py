"""Lets a page be retracted from its screen at the desk."""

from editor.release.jobs.retract import retract
from editor.review.screens.actions import action, digest_if_any, onward
from editor.ui.desk import DeskRequest, Done, post


@action
def retract_page(request: DeskRequest, page: str) -> Done:
    """Pull the page from publication."""
    reason, expect = request.field("reason"), digest_if_any(request)
    retract(request.wiki, page, reason, name=request.name, expect=expect)
    return onward(request, f"Retracted {page}.")


ROUTES = [post("/pages/{id}/retract", retract_page)]
