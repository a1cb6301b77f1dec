"""Writes results to standard output, and progress and errors to standard error."""

import json
import math
import os
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TextIO

from editor.errors import UsageError
from editor.text import MAX_BYTES, decode, quoted
from editor.ui.lines import Line, render

if TYPE_CHECKING:
    from editor.wiki.wiki import Wiki

_WIDEST = 100
_ONE_WORD = re.compile(r"\w[\w.+-]*")
_SECONDS_BEFORE_A_BAR = 0.3
# True from the start of a run under `--format json` until its one document is printed.
owes_json = ContextVar("owes_json", default=False)
chosen_branch = ContextVar[str | None]("chosen_branch", default=None)  # by `--branch`


def open_wiki() -> "Wiki":
    """Open the wiki around the current folder, on any chosen branch, with a bar for slow work."""
    from editor.wiki.wiki import Wiki

    return Wiki.open(progress=_progress).on(chosen_branch.get())


def show(lines: Iterable[Line]) -> None:
    """Print lines to standard output."""
    write(rendered(lines))


def rendered(lines: Iterable[Line]) -> str:
    """Return the text that `show` prints."""
    return render(lines, colour=_has_colour(sys.stdout))


def show_paged(wiki: "Wiki", lines: Iterable[Line], rows_below: int) -> None:
    """Print lines, in the pager unless they fit on the screen with some rows left below them."""
    from rich.cells import cell_len

    from editor.store.pager import show_in_pager

    lines = list(lines)
    columns, rows = os.get_terminal_size(sys.stdout.fileno())
    plain = render(lines, colour=False).splitlines()
    needed = sum(math.ceil(cell_len(line) / (columns or _WIDEST)) or 1 for line in plain)
    # The blank rows keep `less -F` from leaving at once, after which the top would scroll away.
    padded = rendered(lines) + "\n" * (rows - needed)
    if not rows or needed + rows_below <= rows or not show_in_pager(wiki.repo, padded):
        show(lines)


def show_as(output: str, lines: Iterable[Line], data: Any) -> None:
    """Print the data for `json`, the ids of its `pages` for `ids`, and otherwise the lines."""
    if output == "json":
        show_json(data)
    elif output == "ids":
        show_ids(page["id"] for page in data["pages"])
    else:
        show(lines)


def show_ids(ids: Iterable[str]) -> None:
    """Print one id a line, but none that a shell would split, expand or pass on as a flag."""
    for each in ids:
        if _ONE_WORD.fullmatch(each):
            write(f"{each}\n")
        else:
            tell([f"{quoted(each)} is left out, as it is no id. Rename its file."])


def read_input() -> str:
    """Read standard input to its end."""
    if sys.stdin is None:
        raise UsageError("standard input is closed", "Pipe something in, or leave out the -.")
    return decode(sys.stdin.buffer.read(MAX_BYTES + 1), "standard input")


def show_json(data: object) -> None:
    """Print data as indented JSON."""
    write(json.dumps(data, indent=2) + "\n")


def write(text: str) -> None:
    """Print text to standard output exactly as it is."""
    owes_json.set(False)
    sys.stdout.write(text)
    sys.stdout.flush()


def tell(lines: Iterable[Line]) -> None:
    """Print lines to standard error."""
    sys.stderr.write(render(lines, colour=_has_colour(sys.stderr)))
    sys.stderr.flush()


@contextmanager
def showing_git_commands() -> Iterator[None]:
    """Print each Git command that runs during the block to standard error."""
    import logging

    class Teller(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            tell([record.getMessage()])

    logger, handler = logging.getLogger("editor.store.git"), Teller()
    logger.setLevel(logging.DEBUG)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(logging.NOTSET)


def width() -> int:
    """Return the number of columns to wrap at."""
    columns = os.get_terminal_size(sys.stdout.fileno()).columns if sys.stdout.isatty() else 0
    return min(columns or _WIDEST, _WIDEST)


def can_prompt() -> bool:
    """Say whether both input and output are a terminal, so that a question can be asked."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def _has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _progress(items: Iterable[Any], total: int, label: str) -> Iterable[Any]:
    return _with_bar(iter(items), total, label) if sys.stderr.isatty() else items


def _with_bar(items: Iterator[Any], total: int, label: str) -> Iterator[Any]:
    """Yield the items, and show a progress bar once they prove slow."""
    due, done = time.monotonic() + _SECONDS_BEFORE_A_BAR, 0
    for item in items:
        yield item
        done += 1
        if time.monotonic() > due and done < total:
            break
    else:
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield from bar.track(items, total, completed=done, description=label)
