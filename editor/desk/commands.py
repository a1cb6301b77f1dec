"""Defines `desk`."""

from contextlib import ExitStack, suppress
from typing import Annotated

import typer

from editor.ui import terminal
from editor.ui.options import AllowPrivate, As


def desk(
    port: Annotated[
        int,
        typer.Option(
            min=0, max=65535, metavar="N", show_default=False, help="By default, a free port."
        ),
    ] = 0,
    no_open: Annotated[
        bool, typer.Option("--no-open", help="Print the address, and open no browser.")
    ] = False,
    name: As = None,
    allow_private: AllowPrivate = False,
) -> None:
    """Review in the browser, on this machine only."""
    import threading
    import webbrowser

    from editor.desk.server import Server
    from editor.store.branches import Branches
    from editor.ui.desk import Desk
    from editor.wiki.signing import signer_name

    with terminal.open_wiki() as wiki:
        reviewer = signer_name(wiki, name)
        has_remote = bool(Branches(wiki.repo).remote)
    server = Server(Desk(wiki.root, reviewer, allow_private, wiki.branch, has_remote), port)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        terminal.tell([f"The desk is open for {reviewer}. Keep this address to yourself:"])
        terminal.show([server.url])
        terminal.tell(["Ctrl-C closes it."])
        if not no_open:
            # Not in the folder for temporary files, which a sandboxed browser cannot see.
            address = stack.enter_context(server.entrance(wiki.repo.git_dir))
            # In a thread, as some browsers return only when they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.run()
    terminal.tell(["The desk is closed."])
