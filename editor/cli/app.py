"""The commands, in the order in which a page meets them.

Each command imports its workflow when it runs: all of them together would double the start-up time.
"""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperOption

from editor import __version__
from editor.cli.commands import check, diff, drivers, new_page, release, setup, sign, status
from editor.errors import UsageError

app = typer.Typer(
    help="The editorial desk of a Git repository of AI-benchmark pages.",
    epilog="Exit codes: 0 done; 1 the content failed or was refused; "
    "2 wrong call or surroundings; 130 interrupted.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


class _Command(TyperCommand):
    """Shows each argument as its metavar spells it. Typer would add brackets and Python's types."""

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


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"benchwiki {__version__}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    folders: Annotated[
        list[Path] | None, typer.Option("-C", metavar="DIR", help="Run as if started in DIR.")
    ] = None,
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    for folder in folders or ():
        if not folder.is_dir():
            raise UsageError(f"there is no folder {folder}", "Check the path after -C.")
        os.chdir(folder)


_COMMANDS: dict[str, Callable[..., None]] = {
    "init": setup.init,
    "new-page": new_page.new_page,
    "check": check.check,
    "research": sign.research,
    "review": sign.review,
    "retract": sign.retract,
    "status": status.status,
    "diff": diff.diff,
    "log": diff.log,
    "eligibility": status.eligibility,
    "release": release.release,
    "verify": release.verify,
    "import": setup.import_,
    "adopt": setup.adopt,
    "keep-unsigned": setup.keep_unsigned,
    "schema": setup.schema,
    "merge-driver": drivers.merge_driver,
    "textconv": drivers.textconv,
}
for _name, _function in _COMMANDS.items():
    app.command(_name, cls=_Command)(_function)
