"""Serves the desk on the loopback address."""

import errno
import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile

import uvicorn

from editor.desk.app import create_app
from editor.errors import UsageError
from editor.store.ssh import without_terminal_prompts
from editor.ui.desk import Desk

_LOOPBACK = "127.0.0.1"


class Server:
    """Reserves its port as soon as it is made, so `url` can be opened before `run` is called."""

    def __init__(self, desk: Desk, port: int = 0) -> None:
        self._socket = _listen(port)
        self.port: int = self._socket.getsockname()[1]
        self.token = secrets.token_urlsafe(32)
        self.origin = f"http://{_LOOPBACK}:{self.port}"
        self.url = f"{self.origin}/?token={self.token}"
        config = uvicorn.Config(
            create_app(desk, self.port, self.token),
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )
        self._server = uvicorn.Server(config)

    @contextmanager
    def entrance(self, folder: Path) -> Iterator[str]:
        """Give the address of a file that leads to `url`, and that only its owner can read.

        A browser is started with this one, since every user can list its command line.
        """
        with NamedTemporaryFile("w", dir=folder, prefix="desk-", suffix=".html") as file:
            file.write(f'<!doctype html><meta http-equiv="refresh" content="0; url={self.url}">')
            file.flush()
            yield Path(file.name).as_uri()

    def run(self) -> None:
        """Serve until Ctrl-C or `stop`. A request that has begun is finished first."""
        with self._socket, without_terminal_prompts():
            self._server.run([self._socket])

    def stop(self) -> None:
        """Make `run` return, from another thread."""
        self._server.should_exit = True


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        why = "it is in use" if error.errno == errno.EADDRINUSE else os.strerror(error.errno or 0)
        fix = "Give another --port, or leave it out to get a free one."
        raise UsageError(f"the desk cannot listen on port {port}: {why}", fix) from None
    # Otherwise each answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
