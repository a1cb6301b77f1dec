"""Defines `comment` and `threads`."""

from typing import Annotated

import typer

from editor.errors import UsageError
from editor.ui import terminal
from editor.ui.options import (
    AnyPages,
    As,
    Expect,
    Format,
    Limit,
    NoCommit,
    Offset,
    Page,
    Shard,
    require_whole,
    window_of,
)
from editor.ui.paging import show_part


def comment(
    page: Page,
    text: Annotated[str, typer.Argument(metavar="TEXT", help="What you have to say.")],
    on: Annotated[
        str | None, typer.Option(metavar="FIELD", help="Comment on a field, such as dataset.size.")
    ] = None,
    quote: Annotated[
        str | None, typer.Option(metavar="WORDS", help="Comment on these words of a section.")
    ] = None,
    match: Annotated[
        int | None,
        typer.Option(metavar="NUMBER", help="Which place is meant, if the words stand in several."),
    ] = None,
    suggest: Annotated[
        str | None,
        typer.Option(metavar="WORDS", help='What should stand there instead. "" deletes.'),
    ] = None,
    reply: Annotated[
        str | None, typer.Option(metavar="ID", help="Answer this thread. The id's start will do.")
    ] = None,
    resolve: Annotated[bool, typer.Option("--resolve", help="Settle the thread.")] = False,
    reopen: Annotated[bool, typer.Option("--reopen", help="Open the thread again.")] = False,
    name: As = None,
    expect: Expect = None,
    no_commit: NoCommit = False,
    output: Format = "text",
) -> None:
    """Comment on a page, suggest a change, or reply. It voids no sign-off."""
    from editor.threads.jobs import comment as job
    from editor.threads.views import commented_json, commented_text

    with terminal.open_wiki() as wiki:
        result = job.comment(
            wiki,
            page,
            text,
            on=on,
            quote=quote,
            match=match,
            suggest=suggest,
            reply=reply,
            resolve=resolve,
            reopen=reopen,
            name=name,
            expect=expect or (),
            commit=not no_commit,
        )
    terminal.show_as(output, commented_text(result, terminal.width()), commented_json(result))


def threads(
    pages: AnyPages = None,
    apply: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Write this thread's suggestion into its page."),
    ] = None,
    name: As = None,
    expect: Expect = None,
    no_commit: NoCommit = False,
    limit: Limit = None,
    offset: Offset = None,
    shard: Shard = None,
    output: Format = "text",
) -> None:
    """List the comments on pages, or apply a suggestion."""
    from editor.threads.jobs import threads as job
    from editor.threads.views import applied_text, commented_json, discussion_json, discussion_text

    if apply is None and (name is not None or expect or no_commit):
        raise UsageError("--as, --expect and --no-commit go with --apply", "Add --apply ID.")
    window, extent = window_of(limit, offset, shard), None
    with terminal.open_wiki() as wiki:
        if apply is None:
            found = job.threads(wiki, pages or (), window=window)
            extent = found.extent
            lines, data = discussion_text(found, terminal.width()), discussion_json(found)
        else:
            require_whole(window, "--apply")
            applied = job.apply_suggestion(
                wiki, apply, pages or (), name=name, expect=expect or (), commit=not no_commit
            )
            lines, data = applied_text(applied, terminal.width()), commented_json(applied)
    show_part(output, lines, data, extent)
