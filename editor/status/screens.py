"""The queue: what waits for the person at the desk."""

from collections.abc import Sequence

from starlette.responses import Response

from editor.evidence.jobs.review import evidence_queue
from editor.status.jobs.status import worklist
from editor.status.listing import Filters, Show
from editor.status.views.html import address, listing_values
from editor.team.jobs.elsewhere import Elsewhere
from editor.ui.desk import DeskRequest, get

ROWS_AT_ONCE = 50


def show_queue(request: DeskRequest) -> Response:
    """List the pages that pass the URL's filters, or without any, those that wait for review."""
    asked = {key: value for key in Filters._fields if (value := request.query.get(key))}
    found = worklist(
        request.wiki, request.name, Filters(**asked) if asked else Filters(Show.REVIEW)
    )
    filters, rows = found.listing.filters, found.listing.rows
    starts = range(0, len(rows) or 1, ROWS_AT_ONCE)
    # A list shrinks as it is worked through, so a part that is gone leads to the last one.
    wanted = request.query.get("part", "")[:9]
    part = min(max(int(wanted), 1), len(starts)) if wanted.isdecimal() else 1
    start = starts[part - 1]
    values = listing_values(
        found.overview,
        found.listing,
        rows[start : start + ROWS_AT_ONCE],
        prefix="/?",
        link=lambda row: request.page_url(row.page.id),
        review_tab="Waits for me",
    )
    away = {} if filters.is_narrowed else _on_branches(found.overview.elsewhere)
    values["tabs"] = [
        tab._replace(pages=tab.pages + len(away.get(tab.value, ()))) for tab in values["tabs"]
    ]
    return request.render(
        "status/queue.html",
        amended_alike=found.amended_alike,
        asked=asked,
        away=away.get(filters.show or Show.ALL),
        evidence=found.overview.evidence_is_sound and evidence_queue(request.wiki, request.name),
        start=start,
        earlier=part > 1 and address("/?", filters, part=part - 1),
        later=part < len(starts) and address("/?", filters, part=part + 1),
        **values,
    )


def _on_branches(pages: Sequence[Elsewhere]) -> dict[str, Sequence[Elsewhere]]:
    """Sort the pages on other branches into the lists that show them."""
    return {Show.REVIEW: [each for each in pages if each.is_for_reviewer], Show.WAITING: pages}


ROUTES = [get("/", show_queue)]
