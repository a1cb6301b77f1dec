"""Defines `backlog`, and its `add`, `assign` and `drop`."""

from pathlib import Path
from typing import Annotated

import typer

from editor.errors import UsageError
from editor.ui import terminal
from editor.ui.options import Format, Limit, NoCommit, Offset, Shard, window_of

_ROWS = 50  # of the text, unless a part is asked for
_Ids = typer.Argument(metavar="ID...", help="A name of the backlog.", show_default=False)


def backlog(
    ctx: typer.Context,
    person: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only what is assigned to NAME.")
    ] = None,
    limit: Limit = None,
    offset: Offset = None,
    shard: Shard = None,
    output: Format = "text",
) -> None:
    """List the names that need a page, best first. The text stops at 50, and JSON has all."""
    from editor.backlog.jobs import wanted as job
    from editor.backlog.views import wanted_json, wanted_text
    from editor.ui.errors import finding_lines
    from editor.ui.paging import show_part

    is_plain = output == "text" and window_of(limit, offset, shard).is_whole
    if ctx.invoked_subcommand:
        if person is not None or not is_plain:
            raise UsageError("a flag stands too early", f"Put it after {ctx.invoked_subcommand}.")
        return
    window = window_of(_ROWS if output == "text" and limit is None else limit, offset, shard)
    with terminal.open_wiki() as wiki:
        result = job.backlog(wiki, person=person, window=window)
    terminal.tell(finding_lines(result.findings[:_ROWS]))
    is_all = is_plain and result.extent and not result.extent.next_offset
    extent = None if is_all else result.extent
    show_part(output, wanted_text(result, person), wanted_json(result), extent)
    if result.findings:
        raise typer.Exit(1)


def backlog_add(
    wanted: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="An id, or a name to respell as one.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="CSV, JSON or JSON Lines.")
    ] = None,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="What its authors call it.")
    ] = None,
    alias: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name. Repeatable.")
    ] = None,
    url: Annotated[
        list[str] | None, typer.Option("--url", metavar="URL", help="A lead. Repeatable.")
    ] = None,
    priority: Annotated[
        str | None, typer.Option(metavar="NUMBER", help="The highest comes first.")
    ] = None,
    encoding: Annotated[
        str, typer.Option(metavar="NAME", help="Of FILE, such as windows-1252.")
    ] = "utf-8",
    keep_going: Annotated[
        bool, typer.Option("--keep-going", help="Add what can be read, and report the rest.")
    ] = False,
    no_commit: NoCommit = False,
    output: Format = "text",
) -> None:
    """Add a name, or a file of names. One that is there already gains the new leads."""
    from editor.backlog.jobs import changes
    from editor.backlog.views import added_json, added_text

    leads = {"name": name, "aliases": alias, "urls": url, "priority": priority}
    if (wanted is None) == (file is None) or (file and any(leads.values())):
        raise UsageError("give one name, or a file", "Give an ID with its leads, or --from FILE.")
    entries = [] if file else [{"id": wanted, **leads}]
    with terminal.open_wiki() as wiki:
        result = changes.backlog_add(
            wiki, entries, file=file, encoding=encoding, keep_going=keep_going, commit=not no_commit
        )
    terminal.show_as(output, added_text(result), added_json(result))
    if result.findings:
        raise typer.Exit(1)


def backlog_assign(
    to: Annotated[str, typer.Option(metavar="NAME", help="Who is to write them.")],
    ids: Annotated[list[str] | None, _Ids] = None,
    count: Annotated[
        int | None, typer.Option("--next", metavar="N", help="The N best that nobody has.")
    ] = None,
    no_commit: NoCommit = False,
    output: Format = "text",
) -> None:
    """Hand out names, by id or with --next."""
    from editor.backlog.jobs import changes
    from editor.backlog.views import assigned_json, assigned_text

    with terminal.open_wiki() as wiki:
        result = changes.backlog_assign(wiki, ids or (), to=to, next=count, commit=not no_commit)
    terminal.show_as(output, assigned_text(result), assigned_json(result))


def backlog_drop(
    ids: Annotated[list[str], _Ids],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why it needs no page.")],
    same_as: Annotated[
        str | None, typer.Option(metavar="PAGE", help="The page or wanted name that it repeats.")
    ] = None,
    no_commit: NoCommit = False,
    output: Format = "text",
) -> None:
    """Take names out of the backlog for good."""
    from editor.backlog.jobs import changes
    from editor.backlog.views import dropped_json, dropped_text

    with terminal.open_wiki() as wiki:
        result = changes.backlog_drop(wiki, ids, reason, same_as=same_as, commit=not no_commit)
    terminal.show_as(output, dropped_text(result), dropped_json(result))
