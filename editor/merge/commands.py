"""Defines `merge-driver`, which Git calls."""

from pathlib import Path
from typing import Annotated

import typer

from editor.errors import Refused
from editor.ui import terminal


def merge_driver(
    base: Annotated[Path, typer.Argument(metavar="BASE", help="The common ancestor.")],
    ours: Annotated[Path, typer.Argument(metavar="OURS", help="Our side, and the result.")],
    theirs: Annotated[Path, typer.Argument(metavar="THEIRS", help="Their side.")],
    path: Annotated[
        str | None, typer.Option(metavar="PATH", help="Where the file lies in the repository.")
    ] = None,
    marker_size: Annotated[
        int, typer.Option(metavar="N", min=1, help="The length of conflict markers.")
    ] = 7,
) -> None:
    """Merge a page for Git, by field, list item and paragraph. Retractions go by entry."""
    from editor.merge.jobs import merge_files
    from editor.rules.copies import SUFFIX
    from editor.ui.errors import warning_line

    name = path or ours.name
    outcome = merge_files(base, ours, theirs, shown_as=name, marker_size=marker_size)
    if outcome.by_lines:
        terminal.tell([warning_line(f"{name} was merged line by line: {outcome.by_lines}")])
    if not outcome.is_clean:
        fix = "Between each pair of markers, keep the right side. Then: benchwiki check"
        if name.endswith(SUFFIX):
            fix = "Settle it: benchwiki check --fix"
        raise Refused(f"the two sides of {name} disagree", fix)
