"""Defines `status` and `search`."""

from typing import Annotated

import typer

from editor.ui import terminal
from editor.ui.options import (
    AnyFormat,
    AnyPages,
    AsOf,
    Limit,
    ListFormat,
    Offset,
    Shard,
    split_commas,
    window_of,
)
from editor.ui.paging import show_part, tell_extent


def status(
    pages: AnyPages = None,
    state: Annotated[
        list[str] | None,
        typer.Option(metavar="STATE", help="Only pages in this state. Repeatable."),
    ] = None,
    category: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only pages of this category. Repeatable."),
    ] = None,
    person: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only pages that NAME signed or owns. Repeatable."),
    ] = None,
    due: Annotated[
        int | None,
        typer.Option(metavar="DAYS", help="Only what has expired, or will in DAYS."),
    ] = None,
    as_of: AsOf = None,
    limit: Limit = None,
    offset: Offset = None,
    shard: Shard = None,
    output: AnyFormat = "text",
) -> None:
    """Show each page's state, expiry and next step."""
    from editor.status.jobs import status as job
    from editor.status.views.status import status_json, status_text

    window = window_of(limit, offset, shard)
    with terminal.open_wiki() as wiki:
        desk = job.status(
            wiki,
            pages or (),
            states=split_commas(state),
            categories=split_commas(category),
            people=person or (),
            due=due,
            as_of=as_of,
            window=window,
        )
    if output == "html":
        from editor.status.views.html import dashboard

        terminal.write(dashboard(desk))
    elif output == "markdown":
        from editor.status.views.status import status_markdown

        terminal.write(status_markdown(desk))
    elif output == "ids":
        terminal.show_ids(page.id for page in desk.pages)
    elif output == "json":
        terminal.show_json(status_json(desk))
    else:
        terminal.show(status_text(desk))
    if output != "json":
        tell_extent(desk.extent)


def search(
    words: Annotated[
        list[str], typer.Argument(metavar="WORDS...", help="Words, or their beginnings.")
    ],
    limit: Limit = None,
    offset: Offset = None,
    shard: Shard = None,
    output: ListFormat = "text",
) -> None:
    """Find pages by id, name, alias, signer, field or prose. The best come first."""
    from editor.status.jobs import search as job
    from editor.status.views.search import found_json, found_text

    with terminal.open_wiki() as wiki:
        found = job.search(wiki, " ".join(words), window=window_of(limit, offset, shard))
    show_part(output, found_text(found, terminal.width()), found_json(found), found.extent)
