"""Prepares a list of pages for the desk's queue and for the dashboard, which share a template."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

from editor.rules.state import SOON_DAYS, State
from editor.status.jobs.status import Overview
from editor.status.listing import Expiry, Filters, Listing, Order, Row, Show, narrow
from editor.status.views.status import (
    STATE_MEANINGS,
    moved_remark,
    remarks,
    summary,
    tally_sentence,
)
from editor.text import counted
from editor.ui.html import render_page

_STATES = {state: state.replace("-", " ") for state in reversed(State)}
_EXPIRIES = {
    Expiry.EXPIRED: "expired",
    Expiry.WEEK: "within 7 days",
    Expiry.MONTH: f"in 8 to {SOON_DAYS} days",
    Expiry.QUARTER: f"in {SOON_DAYS + 1} to 90 days",
    Expiry.LATER: "later",
    Expiry.NONE: "nothing to expire",
}


class Choice(NamedTuple):
    """Holds one value of a facet, with the number of rows that choosing it leaves."""

    value: str
    label: str
    pages: int
    is_chosen: bool
    url: str  # chooses it, or lets go of it if it is chosen


class ListedPage(NamedTuple):
    """Holds one row of the list as it is shown."""

    row: Row
    url: str
    expires: str
    countdown: str
    moved: str
    remarks: list[str]
    disposition: str


def address(prefix: str, filters: Filters, **changes: Any) -> str:
    """Return the URL of these filters after some changes."""
    return prefix + urlencode({k: v for k, v in (filters._asdict() | changes).items() if v})


def listing_values(
    overview: Overview,
    listing: Listing,
    shown: list[Row],
    *,
    prefix: str,
    link: Callable[[Row], str],
    review_tab: str,
) -> dict[str, Any]:
    """Return what `listing.html` is filled with. Each filter's URL starts with `prefix`."""
    filters = listing.filters

    def choices(facet: str, labels: Mapping[Any, str] | None = None) -> list[Choice]:
        counts, chosen = listing.counts[facet], getattr(filters, facet)
        names = sorted({*counts, chosen} - {""}, key=_natural_key)
        found = []
        for value, label in (labels or {name: name for name in names}).items():
            is_chosen = value == chosen
            url = address(
                prefix, filters, **{facet: "" if is_chosen and facet != "show" else value}
            )
            found.append(Choice(value, label, counts[value], is_chosen, url))
        return found

    tabs = {
        Show.REVIEW: review_tab,
        Show.WAITING: "All that waits",
        Show.EXPIRING: "Expires soon",
        Show.ALL: "All pages",
    }
    return {
        "overview": overview,
        "listing": listing,
        "tabs": choices("show", tabs),
        "facets": {
            "state": choices("state", _STATES),
            "expiry": choices("expiry", _EXPIRIES),
            "category": choices("category"),
            "person": choices("person"),
        },
        "orders": {order: address(prefix, filters, sort=order) for order in Order},
        "unfiltered": address(prefix, Filters(filters.show)),
        "entries": [_entry(overview, row, link(row)) for row in shown],
        "meanings": STATE_MEANINGS,
        "progress": tally_sentence(overview),
        "soon_days": SOON_DAYS,
        "counted": counted,
    }


def _entry(overview: Overview, row: Row, url: str) -> ListedPage:
    page, days = row.page, row.days_left
    moved = moved_remark(overview, page)
    return ListedPage(
        row,
        url,
        expires="" if days is None else str(overview.first_expiry(page)),
        countdown="" if days is None else _countdown(days),
        moved=moved,
        remarks=[remark for remark in remarks(overview, page) if remark != moved],
        disposition=overview.dispositions.get(page.id, ""),
    )


def _countdown(days: int) -> str:
    if days < 0:
        return "expired"
    return f"in {counted(days, 'day')}" if days else "today"


def _natural_key(name: str) -> tuple[str, str]:
    """Sort `batch 7` before `batch 10`."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name.casefold()), name


def dashboard(overview: Overview) -> str:
    """Return one file that lists, counts and filters the pages, and links to their files."""
    rows = overview.rows()
    listing = narrow(rows, Filters())
    values = listing_values(
        overview,
        listing,
        listing.rows,
        prefix="#",
        link=lambda row: quote(row.page.summary.path, errors="surrogateescape"),
        review_tab="Waits for review",
    )
    place = {row.page.id: index for index, row in enumerate(listing.rows)}
    index = {
        "rows": [{"facets": row.facets, "words": row.words} for row in listing.rows],
        "orders": {
            order: [place[row.page.id] for row in narrow(rows, Filters(sort=order)).rows]
            for order in Order
        },
    }
    return render_page("status/dashboard.html", summary=summary(overview), index=index, **values)
