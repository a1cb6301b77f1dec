"""Lets a page be retracted from its screen at the desk."""

from editor.release.jobs.retract import retract
from editor.review.screens.actions import Done, action, digest_if_any, onward
from editor.ui.visit import Visit, post


@action
def retract_page(visit: Visit, page: str) -> Done:
    """Pull the page from publication."""
    reason, expect = visit.field("reason"), digest_if_any(visit)
    retract(visit.wiki, page, reason, name=visit.name, expect=expect)
    return onward(visit, f"Retracted {page}.")


ROUTES = [post("/pages/{id}/retract", retract_page)]
