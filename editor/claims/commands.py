"""Defines `claims` and `cite`."""

from typing import Annotated

import typer

from editor.ui import terminal
from editor.ui.options import (
    AnyPages,
    Expect,
    Format,
    Limit,
    NoCommit,
    Offset,
    Page,
    Shard,
    window_of,
)
from editor.ui.paging import show_part


def claims(
    pages: AnyPages = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Show what was found too, and the other sentences.")
    ] = False,
    limit: Limit = None,
    offset: Offset = None,
    shard: Shard = None,
    output: Format = "text",
) -> None:
    """Show each checkable fact beside its passage in a source. It never uses the network."""
    from editor.claims.jobs import claims as job
    from editor.claims.views.json import claims_json
    from editor.claims.views.text import claims_text
    from editor.ui.errors import error_lines

    with terminal.open_wiki() as wiki:
        result = job.claims(wiki, pages or (), window=window_of(limit, offset, shard))
    lines = claims_text(result.pages, terminal.width(), everything=everything)
    show_part(output, lines, claims_json(result), result.extent)
    for error in result.refused.values():
        terminal.tell(error_lines(error))
    if result.refused:
        raise typer.Exit(1)


def cite(
    page: Page,
    on: Annotated[
        str | None, typer.Option(metavar="FIELD", help="Back a field, such as dataset.size.")
    ] = None,
    quote: Annotated[
        str | None,
        typer.Option(metavar="WORDS", help="Back the values in these words of the page."),
    ] = None,
    url: Annotated[
        str | None, typer.Option("--url", metavar="URL", help="One of the page's sources.")
    ] = None,
    passage: Annotated[
        str | None, typer.Option(metavar="WORDS", help="The words of that source that state it.")
    ] = None,
    derived: Annotated[
        str | None,
        typer.Option(metavar="SUM", help='The arithmetic that gives it, such as "7473 + 1319".'),
    ] = None,
    expect: Expect = None,
    no_commit: NoCommit = False,
    output: Format = "text",
) -> None:
    """Write down the passage or the arithmetic behind a value. It voids no sign-off."""
    from editor.claims.jobs import cite as job
    from editor.claims.views.json import cited_json
    from editor.claims.views.text import cited_text

    with terminal.open_wiki() as wiki:
        result = job.cite(
            wiki,
            page,
            on=on,
            quote=quote,
            url=url,
            passage=passage,
            derived=derived,
            expect=expect or (),
            commit=not no_commit,
        )
    terminal.show_as(output, cited_text(result, terminal.width()), cited_json(result))
