"""Defines `init`, `adopt`, `import`, `keep-unsigned` and `schema`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from editor.ui import terminal
from editor.ui.options import DryRun, Format


def init(
    github: Annotated[
        bool, typer.Option("--github", help="Also write a workflow that checks pull requests.")
    ] = False,
    textconv: Annotated[
        bool | None,
        typer.Option(
            "--textconv/--no-textconv",
            help="Make git diff show pages by meaning in this clone. This misleads git blame "
            "and editors, so it is off until you choose it.",
        ),
    ] = None,
    output: Format = "text",
) -> None:
    """Set up a wiki here, or this clone of one. An older wiki is upgraded."""
    from editor.setup.jobs import init as job
    from editor.setup.views import init_json, init_text

    result = job.init(github=github, textconv=textconv)
    terminal.show_as(output, init_text(result), init_json(result))


def adopt(dry_run: DryRun = False, output: Format = "text") -> None:
    """Take over a wiki with typed sign-offs. Each covers the page as it stood when it was typed."""
    from editor.setup.jobs import adopt as job
    from editor.setup.views import adopt_json, adopt_text

    with terminal.open_wiki() as wiki:
        result = job.adopt(wiki, dry_run=dry_run)
    terminal.show_as(output, adopt_text(result), adopt_json(result))


def import_(
    records: Annotated[
        list[Path], typer.Argument(metavar="RECORD...", help="Files from a release's benchmarks/.")
    ],
    output: Format = "text",
) -> None:
    """Turn published records into pages. Their sign-offs are bound on your word."""
    from editor.setup.jobs.import_records import import_records
    from editor.setup.views import import_json, import_text

    with terminal.open_wiki() as wiki:
        pages = import_records(wiki, records)
    terminal.show_as(output, import_text(pages), import_json(pages))


def keep_unsigned(output: Format = "text") -> None:
    """Let unsigned sign-offs stand when signatures come in."""
    from editor.setup.jobs import keep_unsigned as job
    from editor.setup.views import keep_unsigned_json, keep_unsigned_text

    with terminal.open_wiki() as wiki:
        result = job.keep_unsigned(wiki)
    terminal.show_as(output, keep_unsigned_text(result), keep_unsigned_json(result))


def schema(
    name: Annotated[
        Literal["page", "evidence", "reference-models"],
        typer.Argument(metavar="[KIND]", help="page (the default), evidence or reference-models."),
    ] = "page",
) -> None:
    """Print a JSON Schema, for text editors."""
    from editor.setup.jobs.schema import json_schema

    terminal.show_json(json_schema(name))
