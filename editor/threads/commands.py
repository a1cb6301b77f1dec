"""Defines `comment` and `threads`."""

from functools import partial
from typing import Annotated

import typer

from editor.errors import UsageError
from editor.ui import terminal
from editor.ui.options import (
    AnyPages,
    As,
    DryRun,
    Evidence,
    Expect,
    Format,
    Limit,
    NoCommit,
    NoInput,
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
        str | None,
        typer.Option(metavar="WORDS", help="Comment on these words of a section, or of the field."),
    ] = None,
    match: Annotated[
        int | None,
        typer.Option(metavar="NUMBER", help="Which place is meant, if the words stand in several."),
    ] = None,
    statement: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Object to this statement. `claims` has the ids."),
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
    evidence: Evidence = False,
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
            statement=statement,
            suggest=suggest,
            reply=reply,
            resolve=resolve,
            reopen=reopen,
            evidence=evidence,
            name=name,
            expect=expect or (),
            commit=not no_commit,
        )
    terminal.show_as(output, commented_text(result, terminal.width()), commented_json(result))


def threads(
    pages: AnyPages = None,
    apply: Annotated[
        list[str] | None,
        typer.Option(metavar="ID", help="Apply this thread's suggestion. Can be repeated."),
    ] = None,
    evidence: Evidence = False,
    dry_run: DryRun = False,
    no_input: NoInput = False,
    name: As = None,
    expect: Expect = None,
    no_commit: NoCommit = False,
    limit: Limit = None,
    offset: Offset = None,
    shard: Shard = None,
    output: Format = "text",
) -> None:
    """List the comments on pages, or apply suggestions."""
    from editor.threads import views
    from editor.threads.jobs import threads as job

    if not apply and (name is not None or expect or no_commit or dry_run):
        message = "--as, --expect, --no-commit and --dry-run go with --apply"
        raise UsageError(message, "Add --apply ID.")
    if apply and evidence:
        raise UsageError("comments on evidence hold no suggestions", "Edit the file by hand.")
    window, width = window_of(limit, offset, shard), terminal.width()
    with terminal.open_wiki() as wiki:
        if not apply:
            found = job.threads(wiki, pages or (), evidence=evidence, window=window)
            data = views.discussion_json(found)
            show_part(output, views.discussion_text(found, width), data, found.extent)
            return
        require_whole(window, "--apply")
        run = partial(
            job.apply_suggestions, wiki, apply, pages or (), name=name, commit=not no_commit
        )
        asks = terminal.can_prompt() and output == "text" and not (no_input or dry_run)
        results = run(expect=expect or (), dry_run=dry_run or asks)
        lines = list(views.suggested_text(results, width))
        if asks:
            from editor.ui.asking import confirm

            terminal.show(lines)
            if not confirm("Apply?", default=False):
                terminal.show(["Nothing was changed."])
                return
            seen = [each.thread.version for each in results]
            lines, results = [], run(expect=[each.old_digest for each in results], seen=seen)
    lines += (
        ["This was a dry run: nothing was changed."] if dry_run else views.applied_text(results)
    )
    applied = list(map(views.applied_json, results))
    terminal.show_as(output, lines, applied[0] | {"applied": applied})
