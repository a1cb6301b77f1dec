"""Defines `sync`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from editor.errors import UsageError
from editor.ui import terminal
from editor.ui.errors import error_lines, note_lines
from editor.ui.options import Format, NoInput, at_most_one


@contextmanager
def on_branch(name: str, command: str | None) -> Iterator[None]:
    """Run the block's commands on a branch, and say so if they commit to it."""
    from editor.store.branches import Branches

    if command == "init":
        raise UsageError("init works on the checkout", "Switch to the branch, or omit --branch.")
    with terminal.open_wiki() as wiki:
        before = Branches(wiki.repo).find(name)
    token = terminal.chosen_branch.set(name)
    try:
        yield
    finally:
        terminal.chosen_branch.reset(token)
        now = Branches(wiki.repo)
        has_moved = now.by_name.get(before.name, before).local != before.local
        if has_moved and command != "sync" and before.name != now.current:
            done = f"Committed on {before.name}. Your checkout is as it was."
            terminal.tell(note_lines([f"{done} To go on there, give --branch again."]))


def sync(
    new_branch: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="First move your unshared commits to a new branch."),
    ] = None,
    no_input: NoInput = False,
    output: Format = "text",
) -> None:
    """Fetch the team's work, and push yours.

    It never forces, and leaves uncommitted edits alone.
    """
    from editor.team.jobs import sync as job
    from editor.team.views import synced_json, synced_text

    with terminal.open_wiki() as wiki:
        at_most_one(branch=wiki.branch, new_branch=new_branch)
        may_ask = terminal.can_prompt() and not no_input
        result = job.sync(wiki, new_branch=new_branch, may_ask=may_ask)
    terminal.show_as(output, synced_text(result), synced_json(result))
    for error in result.problems.values():
        terminal.tell(error_lines(error))
    raise typer.Exit(1 if result.problems else 0)
