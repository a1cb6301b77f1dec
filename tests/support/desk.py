"""A real desk on the test's wiki, with an HTTP client or a browser that holds its token."""

import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from editor.desk.server import Server
from editor.ui.desk import Desk


class Client(httpx.Client):
    """Asks as the desk's own pages would, and follows redirects."""

    def __init__(self, server):
        headers = {"Origin": server.origin}
        super().__init__(
            base_url=server.origin, headers=headers, follow_redirects=True, timeout=60, verify=False
        )  # there is no TLS here, and loading the certificates is slow
        self.server = server
        self.auth = ("desk", server.token)


@contextmanager
def serving(root, name="reviewer", port=0, **options):
    server = Server(Desk(root, name, **options), port)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        with Client(server) as client:
            yield client
    finally:
        server.stop()
        thread.join()


@pytest.fixture
def open_desk(wiki):
    """`open_desk(name, allow_private=True)` starts a desk, and returns its client."""
    with ExitStack() as stack:
        yield lambda *name, **options: stack.enter_context(serving(wiki.root, *name, **options))


@pytest.fixture
def desk(open_desk):
    """The desk of `reviewer`: `desk.get("/")`, `desk.post(path, data={...})`."""
    return open_desk()


@pytest.fixture
def browse(chromium, desk):
    """`browse(path, **options)` opens a page. A script's error or a blocked resource fails."""
    problems = []

    def note(message):
        if message.type == "error" and "the server responded with a status" not in message.text:
            problems.append(message.text)

    def open_page(path="/", at=desk, **options):
        context = stack.enter_context(chromium.new_context(base_url=at.server.origin, **options))
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("console", note)
        page.on("pageerror", problems.append)
        page.goto(str(httpx.URL(path).copy_add_param("token", at.server.token)))
        return page

    with ExitStack() as stack:
        yield open_page
    assert problems == [], problems
