"""Defines `diff`, `log` and `textconv`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from editor.errors import UsageError
from editor.ui import terminal
from editor.ui.options import (
    AnyFormat,
    Format,
    Limit,
    Offset,
    Page,
    Shard,
    at_most_one,
    pages_argument,
    window_of,
)
from editor.ui.paging import show_part

if TYPE_CHECKING:
    from editor.diff.jobs.diff import Diff


def diff(
    arguments: Annotated[
        list[str] | None,
        pages_argument(
            "[REV | A..B | A...B] [PAGE]...",
            "By default, HEAD against the working tree.",
            leading=1,
        ),
    ] = None,
    since_review: Annotated[
        bool, typer.Option("--since-review", help="Compare with the last approved revision.")
    ] = False,
    files: Annotated[
        bool,
        typer.Option("--files", help="Compare two files, OLD NEW: pages or published records."),
    ] = False,
    exit_code: Annotated[
        bool, typer.Option("--exit-code", help="Exit with 1 if any meaning differs.")
    ] = False,
    max_bytes: Annotated[
        int | None,
        typer.Option(
            min=1000, metavar="N", help="Cut Markdown off here. By default it fits a comment."
        ),
    ] = None,
    output: AnyFormat = "text",
) -> None:
    """Show what changed in meaning. Each page says what that does to its sign-offs."""
    at_most_one(since_review=since_review, files=files)
    result = _of_files(arguments or []) if files else _of_revisions(arguments or [], since_review)
    if output == "json":
        from editor.diff.views.json import diff_json

        terminal.show_json(diff_json(result))
    elif output == "ids":
        terminal.show_ids(result.edited_ids)
    elif output == "markdown":
        from editor.diff.views.markdown import diff_markdown

        terminal.write(diff_markdown(result, max_bytes))
    elif output == "html":
        from editor.diff.views.html import diff_html

        terminal.write(diff_html(result))
    else:
        from editor.diff.views.text import diff_text

        terminal.show(diff_text(result, terminal.width()))
    if exit_code and any(page.changes for page in result.everything):
        raise typer.Exit(1)


def _of_files(paths: list[str]) -> "Diff":
    from editor.diff.jobs.diff import diff_files

    if len(paths) != 2:
        raise UsageError("--files compares two files", "Give: benchwiki diff --files OLD NEW")
    return diff_files(Path(paths[0]), Path(paths[1]))


def _of_revisions(arguments: list[str], since_review: bool) -> "Diff":
    from editor.diff.jobs import diff as job

    with terminal.open_wiki() as wiki:
        revisions, pages = job.split_arguments(wiki, arguments)
        if not since_review:
            return job.diff(wiki, revisions, pages)
        if revisions:
            raise UsageError("--since-review takes no revision", "Give pages only.")
        return job.diff_since_review(wiki, pages)


def log(
    page: Page,
    field: Annotated[
        str | None,
        typer.Argument(
            metavar="[FIELD]", help="Only this field, such as dataset.size, or section."
        ),
    ] = None,
    limit: Limit = None,
    offset: Offset = None,
    shard: Shard = None,
    output: Format = "text",
) -> None:
    """Tell a page's story: who changed what, and who signed."""
    from editor.diff.jobs import log as job
    from editor.diff.views.json import log_json
    from editor.diff.views.text import log_text

    with terminal.open_wiki() as wiki:
        story = job.log(wiki, page, field, window=window_of(limit, offset, shard))
    show_part(output, log_text(story, terminal.width()), log_json(story), story.extent)


def textconv(file: Annotated[Path, typer.Argument(metavar="FILE", help="A page.")]) -> None:
    """Print a page's meaning, for `git diff`. Git calls this."""
    from editor.diff.jobs.diff import page_or_bytes
    from editor.ui.page_text import semantic_form

    page = page_or_bytes(file)
    sys.stdout.buffer.write(page if isinstance(page, bytes) else semantic_form(page).encode())
    sys.stdout.flush()
