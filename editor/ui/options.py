"""Defines the arguments and options that several commands share."""

from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from editor.errors import BenchwikiError, UsageError
from editor.ui import terminal

if TYPE_CHECKING:
    from editor.wiki.paging import Window

Limit = Annotated[int | None, typer.Option(metavar="N", help="List at most N.")]
Offset = Annotated[int | None, typer.Option(metavar="N", help="Skip the first N.")]
Shard = Annotated[
    str | None, typer.Option(metavar="K/N", help="Only the Kth of N shares, for parallel jobs.")
]


def _page_ids(ctx: typer.Context, incomplete: str) -> list[str]:
    from editor.wiki.wiki import Wiki

    folder = Path(*(ctx.find_root().params.get("folders") or ()))
    with suppress(BenchwikiError), Wiki.open(folder) as wiki:
        return [name for name in wiki.working().paths if name.startswith(incomplete)]
    return []


def _day(typed: str) -> date:
    from editor.wiki.arguments import read_argument

    day: date = read_argument("--as-of", typed, date)
    return day


def split_commas(typed: list[str] | None) -> list[str]:
    """Return the values of an option that may be repeated or hold several, parted by commas."""
    return [word for each in typed or () for word in each.split(",")]


def at_most_one(**given: object) -> None:
    """Raise a usage error if more than one of these flags was given."""
    flags = [f"--{name.replace('_', '-')}" for name, value in given.items() if value]
    if len(flags) > 1:
        raise UsageError(f"{' and '.join(flags)} do not go together", "Give one of them.")


def pages_argument(metavar: str, help: str, *, leading: int = 0) -> object:
    """Return an argument for which the shell completes page ids. A list of them also takes `-`.

    `leading` counts the values that may come before the pages, such as a revision.
    """

    def with_input(ctx: typer.Context, typed: list[str] | None) -> list[str] | None:
        if not typed or "-" not in typed or ctx.resilient_parsing:
            return typed
        piped = filter(None, map(str.strip, terminal.read_input().splitlines()))
        named = [each for each in typed if each != "-"]
        if not (ids := list(piped)) and len(named) <= leading:  # a job would take that for all
            terminal.tell(["Standard input names no pages, so nothing was done."])
            terminal.show_as("json" if terminal.owes_json.get() else "text", (), {"pages": []})
            raise typer.Exit
        return [*named, *ids]

    argument = partial(
        typer.Argument, metavar=metavar, autocompletion=_page_ids, show_default=False
    )
    if metavar.endswith("..."):
        return argument(help=f"{help} - reads ids from standard input.", callback=with_input)
    return argument(help=help)


_NAMED = "An id, an alias or a path."
Page = Annotated[str, pages_argument("PAGE", _NAMED)]
Pages = Annotated[list[str], pages_argument("PAGE...", _NAMED)]
AnyPages = Annotated[list[str] | None, pages_argument("[PAGE]...", f"{_NAMED} By default, all.")]
AsOf = Annotated[
    date | None,
    typer.Option(
        "--as-of", metavar="DATE", parser=_day, help="Judge as on this day, not today (UTC)."
    ),
]
As = Annotated[
    str | None, typer.Option("--as", metavar="NAME", help="Sign as NAME, not as Git's user.name.")
]
Evidence = Annotated[
    bool, typer.Option("--evidence", help="Take the id as that of evidence, not of a page.")
]
Expect = Annotated[
    list[str] | None,
    typer.Option(metavar="DIGEST", help="Refuse a page with another digest. Repeatable."),
]
KeepGoing = Annotated[
    bool, typer.Option("--keep-going", help="Sign the pages that pass, and report the others.")
]
NoCommit = Annotated[
    bool, typer.Option("--no-commit", help="Write the change, but do not commit it.")
]
AllowPrivate = Annotated[
    bool, typer.Option("--allow-private", help="Fetch from private addresses too.")
]
NoInput = Annotated[bool, typer.Option("--no-input", help="Ask nothing.")]
Offline = Annotated[
    bool, typer.Option("--offline", help="Fetch nothing, and use the copies that are here.")
]
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Show what would happen, and write nothing.")
]
FORMAT = typer.Option("--format", help="The form of the output.", case_sensitive=False)
Format = Annotated[Literal["text", "json"], FORMAT]
ListFormat = Annotated[Literal["text", "json", "ids"], FORMAT]
AnyFormat = Annotated[Literal["text", "json", "markdown", "html", "ids"], FORMAT]


def window_of(limit: int | None, offset: int | None, shard: str | None) -> "Window":
    """Return the part of a list that the flags ask for."""
    from editor.wiki.paging import Window

    return Window(limit, offset, shard)


def require_whole(window: "Window", flag: str) -> None:
    """Refuse the flags of a list beside one with which the command lists nothing."""
    if not window.is_whole:
        message = f"--limit, --offset and --shard do not go with {flag}"
        raise UsageError(message, "Leave them out: they are for lists.")
