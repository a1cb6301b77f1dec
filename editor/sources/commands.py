"""Defines `sources fetch`, `sources add` and `sources show`."""

from pathlib import Path
from typing import Annotated

import typer

from editor.ui import terminal
from editor.ui.options import AllowPrivate, AnyPages, Format, Limit, Offset, Shard, window_of
from editor.ui.paging import show_part


def sources_fetch(
    pages: AnyPages = None,
    allow_private: AllowPrivate = False,
    limit: Limit = None,
    offset: Offset = None,
    shard: Shard = None,
    output: Format = "text",
) -> None:
    """Get a copy of each cited URL. Copies stay in this clone, and are never committed."""
    from editor.sources.jobs.copies import fetch_sources
    from editor.sources.views import fetched_json, fetched_text

    try:
        with terminal.open_wiki() as wiki:
            result = fetch_sources(
                wiki,
                pages or (),
                allow_private=allow_private,
                window=window_of(limit, offset, shard),
            )
    except KeyboardInterrupt:
        terminal.tell(["Stopped. What was fetched is kept: run it again to go on."])
        raise
    show_part(output, fetched_text(result), fetched_json(result), result.extent)
    if result.has_failed:
        raise typer.Exit(1)


def sources_add(
    url: Annotated[str, typer.Argument(metavar="URL", help="The URL, as a page cites it.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="What you saved from it.")],
    output: Format = "text",
) -> None:
    """Keep a file that you saved as the copy of a URL, such as one behind a login."""
    from editor.sources.jobs.copies import add_source
    from editor.sources.views import added_source_json, added_source_text

    with terminal.open_wiki() as wiki:
        result = add_source(wiki, url, file)
    terminal.show_as(output, added_source_text(result), added_source_json(result))


def sources_show(
    url: Annotated[str, typer.Argument(metavar="URL", help="The URL, as a page cites it.")],
    output: Format = "text",
) -> None:
    """Print the copy of a source as benchwiki reads it, one passage to a line."""
    from editor.sources.jobs.copies import show_source
    from editor.sources.views import shown_source_json, shown_source_text

    with terminal.open_wiki() as wiki:
        result = show_source(wiki, url)
    terminal.show_as(output, shown_source_text(result), shown_source_json(result))
