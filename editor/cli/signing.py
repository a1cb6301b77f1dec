"""This module holds the ending that all commands which sign pages share."""

from typing import TYPE_CHECKING

import typer

from editor.cli import terminal

if TYPE_CHECKING:
    from editor.wiki.signing import Signed


def show_signed(result: "Signed", output: str, *, with_claims: bool = True) -> None:
    """Show the result, and exit with 1 if any page was refused."""
    tell_signed(result, output, with_claims=with_claims)
    if result.refused:
        raise typer.Exit(1)


def tell_signed(result: "Signed", output: str, *, with_claims: bool = True) -> None:
    """Show what was signed and what was refused."""
    from editor.report.json.signing import signed_json
    from editor.report.terminal.findings import error_lines
    from editor.report.terminal.signing import signed_text

    lines = signed_text(result, terminal.width(), with_claims=with_claims)
    terminal.show_as(output, lines, signed_json(result))
    for error in result.refused.values():
        terminal.tell(error_lines(error))
