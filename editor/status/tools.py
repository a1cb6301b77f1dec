"""Defines the MCP tools that find pages. A docstring is what the model is told of its tool."""

from typing import Annotated

from pydantic import Field

from editor.claims.tally import tally_json
from editor.rules.state import State
from editor.status.jobs import search as searching
from editor.status.jobs.status import status
from editor.status.views.status import page_json
from editor.team.views import elsewhere_json
from editor.ui.tools import Answer, Limit, Offset, Session, Shard, paged
from editor.wiki.paging import Window

_IN_A_ROW = (
    "id",
    "name",
    "category",
    "state",
    "researched_by",
    "owner",
    "expires",
    "next_step",
    "statements",
)


def list_pages(
    session: Session,
    states: list[State] | None = None,
    category: str | None = None,
    person: Annotated[
        str | None,
        Field(description="Who signed, sent back or owns it. What is due is its owner's alone."),
    ] = None,
    due: Annotated[
        int | None, Field(ge=0, description="Only what has expired, or will in so many days.")
    ] = None,
    shard: Shard = None,
    offset: Offset = 0,
    limit: Limit = 50,
) -> Answer:
    """List the pages that pass every filter, with state, next step, threads and checks."""
    with session.open() as wiki:
        overview = status(
            wiki,
            states=states or (),
            categories=[category] if category else (),
            people=[person] if person else (),
            due=due,
            window=Window(shard=shard),
        )
    rows = (page_json(overview, page) for page in overview.pages)
    brief = [
        {key: row[key] for key in _IN_A_ROW} | {"open_threads": len(row["open_threads"])}
        for row in rows
    ]
    away = elsewhere_json(overview.elsewhere[:limit])
    return paged(brief, offset, limit) | {
        "statements": tally_json(overview.tally),
        "elsewhere": away,
    }


def search(session: Session, words: str, offset: Offset = 0, limit: Limit = 10) -> Answer:
    """Find the pages that have all of these words in their names, fields or body, best first."""
    with session.open() as wiki:
        found = searching.search(wiki, words)
    return paged([hit._asdict() for hit in found.hits], offset, limit)
