"""Defines `sources record` and `sources watch`."""

from typing import Annotated, Literal

import typer

from editor.ui import terminal
from editor.ui.options import (
    FORMAT,
    AllowPrivate,
    AnyPages,
    Format,
    Limit,
    NoCommit,
    Offline,
    Offset,
    Shard,
    window_of,
)
from editor.ui.paging import show_part, tell_extent


def sources_record(
    pages: AnyPages = None, no_commit: NoCommit = False, output: Format = "text"
) -> None:
    """Write down what the sources say now, and commit it."""
    from editor.ui.errors import finding_lines
    from editor.watch.jobs.record import record_sources
    from editor.watch.views import recording_json, recording_text

    with terminal.open_wiki() as wiki:
        result = record_sources(wiki, pages or (), commit=not no_commit)
    terminal.show_as(output, recording_text(result), recording_json(result))
    if result.findings:
        terminal.tell(finding_lines(result.findings))
        raise typer.Exit(1)


def sources_watch(
    pages: AnyPages = None,
    offline: Offline = False,
    allow_private: AllowPrivate = False,
    limit: Limit = None,
    offset: Offset = None,
    shard: Shard = None,
    output: Annotated[Literal["text", "json", "markdown", "ids"], FORMAT] = "text",
) -> None:
    """Fetch the sources again, and say which facts moved."""
    from editor.ui.errors import finding_lines
    from editor.watch.jobs.watch import watch_sources
    from editor.watch.views import watch_markdown, watched_json, watched_text

    window = window_of(limit, offset, shard)
    with terminal.open_wiki() as wiki:
        result = watch_sources(
            wiki, pages or (), offline=offline, allow_private=allow_private, window=window
        )
    if output == "markdown":
        terminal.write(watch_markdown(result))
        tell_extent(result.extent)
    elif output == "ids":
        terminal.show_ids(page.id for page in result.pages if page.needs_attention)
        tell_extent(result.extent)
    else:
        show_part(
            output, watched_text(result, terminal.width()), watched_json(result), result.extent
        )
    terminal.tell(finding_lines([each for page in result.pages for each in page.findings]))
    if result.needs_attention or result.is_incomplete:
        raise typer.Exit(1)
