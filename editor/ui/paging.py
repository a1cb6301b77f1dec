"""Says which part of a list a result holds, in a terminal and in JSON."""

from collections.abc import Iterable

from editor.ui import terminal
from editor.ui.lines import Line, Span
from editor.wiki.paging import Extent


def show_part(output: str, lines: Iterable[Line], data: object, extent: Extent | None) -> None:
    """Print a list, and below the text of a part of one, how to get the rest."""
    is_empty = extent and extent.offset >= extent.total
    # An empty part must not be worded as an empty wiki.
    terminal.show_as(output, () if is_empty else lines, data)
    if output != "json":
        tell_extent(extent)


def tell_extent(extent: Extent | None) -> None:
    """Say on standard error which part of a list was shown, unless all was asked for."""
    if extent is None:
        return
    total, offset, following = extent
    part = f"{offset + 1:,} to {following or total:,}" if offset < total else "none"
    more = f" For more: --offset {following}" if following else ""
    terminal.tell([Span(f"Shown: {part} of {total:,}.{more}", "dim")])


def extent_json(extent: Extent | None) -> dict[str, int | None]:
    """Return the total and the next offset, or nothing if the whole list was asked for."""
    return {"total": extent.total, "next_offset": extent.next_offset} if extent else {}
