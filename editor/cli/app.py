"""Builds the `benchwiki` command from the functions in each feature's `commands.py`.

A function's docstring is its command's help. It imports its job and its views only when it runs:
importing those of every command would double the start-up time.
"""

import os
import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from importlib import import_module
from keyword import iskeyword
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from editor import __version__
from editor.errors import UsageError
from editor.ui import terminal

_HELP = {"help_option_names": ["-h", "--help"], "max_content_width": 100}
# Each command with its feature. The help lists them under these headings, in this order.
_BY_USER = {
    "For researchers, the five to learn first": {
        "new-page": "author",
        "check": "check",
        "claims": "claims",
        "research": "author",
        "amend": "author",
    },
    "For researchers, later": {
        "sources": "",
        "cite": "claims",
        "edit": "author",
        "renew": "author",
        "rename": "author",
    },
    "For reviewers": {"review": "review", "desk": "desk"},
    "For everyone": {
        "sync": "team",
        "status": "status",
        "backlog": "backlog",
        "search": "status",
        "show": "review",
        "diff": "diff",
        "log": "diff",
        "comment": "threads",
        "threads": "threads",
    },
    "For maintainers": {
        "init": "setup",
        "release": "release",
        "site": "site",
        "verify": "release",
        "retract": "release",
        "eligibility": "evidence",
        "adopt": "setup",
        "import": "setup",
        "keep-unsigned": "setup",
    },
    "For programs": {"mcp": "mcp", "schema": "setup"},
}
_FOR_GIT = {"merge-driver": "merge", "textconv": "diff"}  # nobody types these
_SOURCES = {
    "fetch": "sources",
    "add": "sources",
    "show": "sources",
    "record": "watch",
    "watch": "watch",
}
_SUBCOMMANDS = {"sources": _SOURCES, "backlog": dict.fromkeys(("add", "assign", "drop"), "backlog")}
_FEATURES = {
    name: feature for group in (*_BY_USER.values(), _FOR_GIT) for name, feature in group.items()
}
_HOW_TO_START = (
    "There is no wiki in this folder.",
    "  To start one here:      benchwiki init",
    "  To use one elsewhere:   benchwiki -C DIR",
)


class _Command(TyperCommand):
    """Shows each argument in the help by its metavar, without Typer's additions."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["[OPTIONS]", *(name for name, _ in self._arguments())]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        options = [
            p.get_help_record(ctx) for p in self.get_params(ctx) if isinstance(p, TyperOption)
        ]
        for title, rows in (("Arguments", self._arguments()), ("Options", options)):
            if rows:
                with formatter.section(title):
                    formatter.write_dl(rows)

    def _arguments(self) -> list[tuple[str, str]]:
        return [
            (p.metavar or "", p.help or "") for p in self.params if isinstance(p, TyperArgument)
        ]


@cache
def _load(*words: str) -> Any:
    """Build a command, such as `sources fetch`, from its feature's function of that name."""
    if words == ("sources",):
        commands: Any = _Commands(_SOURCES, "sources")
        about = "Get copies of cited sources, and notice when they move."
        return _Parent(
            name="sources",
            commands=commands,
            help=about,
            no_args_is_help=True,
            rich_markup_mode=None,
        )
    feature = (_SUBCOMMANDS[words[0]] if words[1:] else _FEATURES)[words[-1]]
    name = "_".join(words).replace("-", "_") + ("_" if iskeyword(words[0]) else "")
    function = getattr(import_module(f"editor.{feature}.commands"), name)
    single = typer.Typer(add_completion=False, rich_markup_mode=None)
    single.command(words[-1], cls=_Command, context_settings=_HELP)(function)
    command: Any = typer.main.get_command(single)
    if words[1:] or name not in _SUBCOMMANDS:
        return command
    commands = _Commands(_SUBCOMMANDS[name], name)
    return _Parent(
        name=name,
        commands=commands,
        **{
            part: getattr(command, part)
            for part in ("help", "params", "callback", "context_settings")
        },
        invoke_without_command=True,
        subcommand_metavar="[COMMAND]",
        rich_markup_mode=None,
    )


class _Commands(Mapping[str, Any]):
    """Holds the commands by name, and builds each when it is needed, as a run needs only one."""

    def __init__(self, names: Collection[str], *group: str) -> None:
        self._names, self._group = names, group

    def __getitem__(self, name: str) -> Any:
        if name not in self._names:
            raise KeyError(name)
        return _load(*self._group, name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def _list_commands(formatter: Any, groups: Mapping[str, Collection[str]], *parent: str) -> None:
    """List commands under headings, each with the whole first sentence of its help."""
    width = max(len(name) for names in groups.values() for name in names)
    for heading, names in groups.items():
        helps = {name: " ".join(_load(*parent, name).help.split()) for name in names}
        with formatter.section(heading):
            formatter.write_dl(
                [
                    (name.ljust(width), re.split(r"(?<=\.) ", text)[0])
                    for name, text in helps.items()
                ]
            )


class _Parent(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        _list_commands(formatter, {"Commands": self.commands}, self.name or "")


class _Group(TyperGroup):
    def __init__(self, **options: Any) -> None:
        options["commands"] = _Commands(_FEATURES)
        super().__init__(**options)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        _list_commands(formatter, _BY_USER)


app = typer.Typer(
    cls=_Group,
    help="The editorial desk of a Git repository of AI-benchmark pages.\n\n"
    "Without a command, it says what to do next. Each command takes --help.",
    epilog="Exit codes: 0 done; 1 the content failed or was refused; "
    "2 wrong call or surroundings; 3 a fault in benchwiki; 130 interrupted.",
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings=_HELP,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"benchwiki {__version__}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    ctx: typer.Context,
    folders: Annotated[
        list[Path] | None, typer.Option("-C", metavar="DIR", help="Run as if started in DIR.")
    ] = None,
    branch: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Run on this branch, and leave the checkout alone."),
    ] = None,
    verbose: Annotated[
        bool, typer.Option("--verbose", help="Show Git's commands on standard error.")
    ] = False,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    if verbose:
        ctx.with_resource(terminal.showing_git_commands())
    for folder in folders or ():
        if not folder.is_dir():
            raise UsageError(f"there is no folder {folder}", "Check the path after -C.")
        os.chdir(folder)
    if branch is not None:
        from editor.team.commands import on_branch

        ctx.with_resource(on_branch(branch, ctx.invoked_subcommand))
    if ctx.invoked_subcommand is None:
        _say_what_is_next(ctx)


def _say_what_is_next(ctx: typer.Context) -> None:
    from editor.status.jobs.next_steps import next_steps
    from editor.status.views.next_steps import next_steps_text
    from editor.wiki.wiki import is_in_wiki

    if is_in_wiki(Path()):
        with terminal.open_wiki() as wiki:
            terminal.show(next_steps_text(next_steps(wiki)))
    else:
        terminal.show([*ctx.get_help().splitlines(), "", *_HOW_TO_START])


def every_command() -> dict[str, Any]:
    """Map the words that name each command, such as `sources fetch`, to the command."""
    found: dict[str, Any] = {}
    for name, command in _Commands(_FEATURES).items():
        if command.callback:
            found[name] = command
        if isinstance(command, TyperGroup):
            found |= {f"{name} {word}": each for word, each in command.commands.items()}
    return found
