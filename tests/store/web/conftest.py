import httpx
import pytest

from editor.sources.jobs.library import Library
from editor.store.web import client, run
from editor.wiki.wiki import Wiki


@pytest.fixture(autouse=True)
def no_certificates(monkeypatch, tmp_path):
    """The local server needs none, and loading them takes longer than most of these tests."""
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path))


@pytest.fixture
def library(wiki):
    with Wiki.open(wiki.root) as opened:
        yield Library(opened)


@pytest.fixture
def fetch(library):
    """Fetch one URL, and return what is then known of it."""

    def one(url, allow_private=True):
        (refreshed,) = library.refresh([url], allow_private=allow_private)
        return refreshed.copy

    return one


@pytest.fixture
def waits(monkeypatch):
    """The pauses that pacing takes. They pass at once, on a clock that only they move."""
    taken = []

    async def sleep(seconds):
        taken.append(round(seconds, 3))

    monkeypatch.setattr("editor.store.web.pacing.sleep", sleep)
    monkeypatch.setattr("editor.store.web.pacing.monotonic", lambda: sum(taken) + len(taken) * 1e-9)
    return taken


@pytest.fixture
def internet(monkeypatch, server, waits):
    """The local server stands in for every host: https://HOST/PATH is its /HOST/PATH."""

    class ToTheServer(httpx.AsyncHTTPTransport):
        async def handle_async_request(self, request):
            url = server.url(f"/{request.url.host}{request.url.raw_path.decode()}")
            local = httpx.Request("GET", url, headers=request.headers)
            return await super().handle_async_request(local)

    async def no_addresses(url):
        return []

    monkeypatch.setattr(
        run, "open_http", lambda: httpx.AsyncClient(transport=ToTheServer(verify=False))
    )
    monkeypatch.setattr(client, "addresses_of", no_addresses)
    return server
