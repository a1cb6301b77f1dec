"""Runs a command, and turns every error into a message and an exit code."""

import atexit
import contextlib
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NoReturn

from editor.errors import BenchwikiError, Code, Refused, UsageError

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> NoReturn:
    """Run the command in `argv`, or in the process's arguments, and exit with its code."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # So that a polite kill puts files back, as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Nearly all that a run builds lives to its end, and searching it for garbage cost a fifth.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    arguments = sys.argv[1:] if argv is None else argv
    try:
        sys.exit(_run(arguments))
    except KeyboardInterrupt:
        _stop()
    except BenchwikiError as error:
        if error.code is Code.NO_SUCH_PAGE:
            _look_on_branches(error, arguments)
        _fail(error)
    except OSError as error:
        subject = os.fsdecode(error.filename) if error.filename else "the output"
        fix = "Check the path, its permissions and the free space, and try again."
        _fail(UsageError(f"{subject}: {error.strerror or error}", fix))
    except Exception as error:
        from editor.store.crash_log import unexpected

        _fail(unexpected(error, arguments))


def _run(arguments: Sequence[str]) -> int:
    """Run a command, and return its exit code."""
    from typer import Abort, TyperException

    from editor.cli.app import app
    from editor.ui import terminal

    terminal.owes_json.set(_asks_for_json(arguments))
    try:
        code = app(args=arguments, prog_name="benchwiki", standalone_mode=False)
    except TyperException as error:
        error.show()  # type: ignore[attr-defined]  # each kind that the parser raises has it
        _print_json(UsageError(error.format_message(), "Add --help to see what it takes."))
        return error.exit_code
    except Abort:
        raise Refused("the input ended before the last answer", "Run it again.") from None
    if code == _INTERRUPTED:
        _stop()
    return int(code or 0)


def _look_on_branches(error: BenchwikiError, arguments: Sequence[str]) -> None:
    from editor.team.jobs.elsewhere import explain_absence
    from editor.ui import terminal

    with contextlib.suppress(BenchwikiError), terminal.open_wiki() as wiki:
        explain_absence(wiki, error, arguments)


def _asks_for_json(arguments: Sequence[str]) -> bool:
    """Read `--format` without the parser, whose own errors have to come in that format too."""
    words = list(takewhile("--".__ne__, arguments))
    joined = (f"{word}={value}" for word, value in pairwise([*words, ""]))
    formats = [each.split("=")[1] for each in joined if each.startswith("--format=")]
    return bool(formats) and formats[-1].lower() == "json"


def _print_json(error: BenchwikiError) -> None:
    """Print an error as the JSON document of this run, unless it has printed one or needs none."""
    from editor.ui import terminal
    from editor.ui.errors import error_json

    if terminal.owes_json.get():
        with contextlib.suppress(OSError):
            terminal.show_json({"error": error_json(error)})


def _stop() -> NoReturn:
    _print_json(BenchwikiError("benchwiki was interrupted", "Run it again.", code=Code.INTERRUPTED))
    sys.exit(_INTERRUPTED)


def _fail(error: BenchwikiError) -> NoReturn:
    from editor.ui.errors import error_lines
    from editor.ui.terminal import tell

    with contextlib.suppress(OSError):
        tell(error_lines(error))
    _print_json(error)
    sys.exit(error.exit_code)
