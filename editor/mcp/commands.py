"""Defines `mcp`."""

from importlib.util import find_spec
from typing import Annotated, Literal

import typer

from editor.errors import UsageError
from editor.ui import terminal
from editor.ui.options import AllowPrivate


def mcp(
    name: Annotated[
        str, typer.Option("--as", metavar="NAME", help="The name that the agent signs under.")
    ],
    role: Annotated[
        Literal["reader", "researcher", "reviewer"],
        typer.Option("--role", help="Which tools the agent gets."),
    ],
    allow_private: AllowPrivate = False,
) -> None:
    """Serve the wiki to an agent, by the Model Context Protocol. It uses standard I/O."""
    if not find_spec("mcp"):
        raise UsageError(
            "this needs the extra `mcp`: in a clone of benchwiki, run pip install '.[mcp]'"
        )

    from editor.mcp.server import Server
    from editor.ui.tools import Session
    from editor.wiki.signing import signer_name

    with terminal.open_wiki() as wiki:
        session = Session(wiki.root, signer_name(wiki, name), allow_private, wiki.branch)
    Server(session, role).run()
