"""Defines `check`."""

from typing import Annotated, Literal

import typer

from editor.errors import UsageError
from editor.ui import terminal
from editor.ui.options import (
    FORMAT,
    AnyPages,
    AsOf,
    DryRun,
    Expect,
    at_most_one,
)


def check(
    pages: AnyPages = None,
    since: Annotated[
        str | None,
        typer.Option(metavar="REV", help="Only what changed or broke since REV, by REV's rules."),
    ] = None,
    require: Annotated[
        Literal["researched", "approved"] | None,
        typer.Option(help="Fail on a page below this state; with --since, if its meaning changed."),
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    skip_others: Annotated[
        bool, typer.Option("--skip-others", help="Pass over files that are not pages, for hooks.")
    ] = False,
    fix: Annotated[
        bool, typer.Option("--fix", help="First repair what has just one right repair.")
    ] = False,
    dry_run: DryRun = False,
    expect: Expect = None,
    as_of: AsOf = None,
    output: Annotated[Literal["text", "json", "github"], FORMAT] = "text",
) -> None:
    """Show what is wrong or missing, with its place and its fix."""
    from editor.check.jobs import check as job
    from editor.check.jobs import fix as repairing
    from editor.check.views import check_github, check_json, check_text, fixed_json

    at_most_one(fix=fix, since=since)
    if (dry_run or expect) and not fix:
        raise UsageError("--dry-run and --expect belong to --fix", "Add --fix, or leave them out.")
    with terminal.open_wiki() as wiki:
        named = wiki.working().pages_among(pages) if pages and skip_others else pages
        result, fixed = job.Checked([], []), repairing.Fixed([], dry_run) if fix else None
        if named or not pages:
            if fix:
                fixed = repairing.fix(wiki, named or (), dry_run=dry_run, expect=expect or ())
            result = job.check(wiki, named or (), since=since, require=require, as_of=as_of)
    if output == "github":
        terminal.write(check_github(result, wiki.prefix))
    else:
        data = check_json(result) | (fixed_json(fixed) if fixed else {})
        terminal.show_as(output, check_text(result, fixed), data)
    if result.findings if strict else result.errors:
        raise typer.Exit(1)
