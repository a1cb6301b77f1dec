"""The commands, in the order in which a page meets them.

Each command imports its workflow when it runs: all of them together would double the start-up time.
"""

import os
from pathlib import Path
from typing import Annotated

import typer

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


app.command("init")(setup.init)
app.command("new-page")(new_page.new_page)
app.command("check")(check.check)
app.command("research")(sign.research)
app.command("review")(sign.review)
app.command("retract")(sign.retract)
app.command("status")(status.status)
app.command("diff")(diff.diff)
app.command("log")(diff.log)
app.command("eligibility")(status.eligibility)
app.command("release")(release.release)
app.command("verify")(release.verify)
app.command("import")(setup.import_)
app.command("adopt")(setup.adopt)
app.command("keep-unsigned")(setup.keep_unsigned)
app.command("schema")(setup.schema)
app.command("merge-driver")(drivers.merge_driver)
app.command("textconv")(drivers.textconv)
