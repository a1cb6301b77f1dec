"""Defines the MCP tools for the backlog. A docstring is what the model is told of its tool."""

from typing import Annotated

from pydantic import Field

from editor.backlog.jobs import changes, wanted
from editor.backlog.views import dropped_json, entry_json, wanted_json
from editor.ui.tools import Answer, Limit, Offset, PageId, Session, Shard, bounded, paged
from editor.wiki.paging import Window


def backlog(
    session: Session,
    person: Annotated[str | None, Field(description="Only what is assigned to them.")] = None,
    shard: Shard = None,
    offset: Offset = 0,
    limit: Limit = 20,
) -> Answer:
    """List the names that need a page, best first. Their `urls` are leads, and not yet sources."""
    with session.open() as wiki:
        report = wanted_json(wanted.backlog(wiki, person=person, window=Window(shard=shard)))
    return paged(report["wanted"], offset, limit) | {"findings": bounded(report["findings"])}


def take_assignment(session: Session, page: PageId | None = None) -> Answer:
    """Get the name that you are to write next, and give its `id` to `new_page`.

    Without `page`, it is the best one that is assigned to you, or else the best that nobody has,
    which is then committed as yours. You get the same one until it has a page or is dropped.
    """
    with session.open() as wiki:
        result = changes.take_assignment(wiki, session.name, page)
    return entry_json(result.assigned[0]) | {"commit": result.commit}


def drop_assignment(
    session: Session,
    page: PageId,
    reason: Annotated[str, Field(description="Why it needs no page, in one line.")],
    same_as: Annotated[str | None, Field(description="The id of the page that it repeats.")] = None,
) -> Answer:
    """Take a name of yours out of the backlog for good, if it is no benchmark or a duplicate."""
    with session.open() as wiki:
        return dropped_json(
            changes.backlog_drop(wiki, [page], reason, same_as=same_as, assignee=session.name)
        )
