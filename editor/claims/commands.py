"""Defines `claims` and `cite`."""

from pathlib import Path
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
        bool, typer.Option("--all", help="Show each one's quotes, or its proposed passages.")
    ] = False,
    limit: Limit = None,
    offset: Offset = None,
    shard: Shard = None,
    output: Format = "text",
) -> None:
    """Show a page's statements, and what backs each. It never uses the network."""
    from editor.claims.jobs import claims as job
    from editor.claims.views.json import claims_json
    from editor.claims.views.statements import claims_text
    from editor.ui.errors import error_lines

    with terminal.open_wiki() as wiki:
        result = job.claims(wiki, pages or (), window=window_of(limit, offset, shard))
    lines = claims_text(result, terminal.width(), everything=everything)
    show_part(output, lines, claims_json(result), result.extent)
    for error in result.refused.values():
        terminal.tell(error_lines(error))
    if result.refused:
        raise typer.Exit(1)


def cite(
    page: Page,
    statement: Annotated[
        str | None, typer.Option(metavar="ID", help="Back this statement, as `claims` lists it.")
    ] = None,
    on: Annotated[
        str | None, typer.Option(metavar="FIELD", help="Name it by its field instead.")
    ] = None,
    quote: Annotated[
        str | None,
        typer.Option(metavar="WORDS", help="Name it by some of its words instead."),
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
    own: Annotated[
        bool, typer.Option("--own", help="It is the page's own judgement, and has no source.")
    ] = False,
    file: Annotated[
        str | None,
        typer.Option("--from", metavar="FILE", help="Back many, from a JSON list. - is stdin."),
    ] = None,
    expect: Expect = None,
    no_commit: NoCommit = False,
    output: Format = "text",
) -> None:
    """Back statements by a passage or a sum. Alone, it walks you through the unbacked ones."""
    from editor.claims.entries import invalid
    from editor.claims.jobs import cite as job
    from editor.claims.views.json import cited_json
    from editor.claims.views.statements import cited_text

    names_one = own or any(x is not None for x in (statement, on, quote, url, passage, derived))
    if file is not None and names_one:
        raise invalid("--from names its own statements", "Leave out the other options, or --from.")
    with terminal.open_wiki() as wiki:
        if file is not None:
            entries = _entries_in(file, wiki.start)
            result = job.cite_many(wiki, page, entries, expect=expect or (), commit=not no_commit)
        elif not names_one and output == "text" and terminal.can_prompt():
            from editor.claims.prompts import walk

            result = walk(wiki, page, expect or (), commit=not no_commit)
        elif not names_one:
            fix = f"Give --statement ID or --from FILE. For the ids: benchwiki claims {page} --all"
            raise invalid("without a terminal, there is no walk through the statements", fix)
        else:
            result = job.cite(
                wiki,
                page,
                statement=statement,
                on=on,
                quote=quote,
                url=url,
                passage=passage,
                derived=derived,
                own=own,
                expect=expect or (),
                commit=not no_commit,
            )
    terminal.show_as(output, cited_text(result, terminal.width()), cited_json(result))


def _entries_in(file: str, folder: Path) -> list[object]:
    from editor.claims.entries import parse_entries
    from editor.store.files import read_file
    from editor.text import MAX_BYTES, decode

    if file == "-":
        return parse_entries(terminal.read_input(), "stdin")
    return parse_entries(decode(read_file(folder / file, MAX_BYTES), file), file)
