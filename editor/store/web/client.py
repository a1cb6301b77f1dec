"""Gets one file, with every redirect checked, and with caps on time and size."""

import asyncio
import gzip
import io
import socket
import zlib
from collections.abc import Awaitable, Callable, Mapping
from contextlib import aclosing, suppress
from functools import partial
from typing import Any

import httpx

from editor import __version__
from editor.errors import UsageError
from editor.store.copies import MAX_SOURCE_BYTES, TOO_LARGE, Outcome
from editor.store.web import github_token
from editor.store.web.addresses import is_public, not_public, why_refused
from editor.store.web.failure import Failure, NoConnection, Transient, failure_of
from editor.store.web.hosts import Part, Request, site_of
from editor.store.web.pacing import Pacer
from editor.store.web.refresh import refresh_target

SILENCE_SECONDS = 15.0
REQUEST_SECONDS = 60.0
MAX_REDIRECTS = 10


def open_http() -> httpx.AsyncClient:
    """Return an HTTP client, which takes proxies and certificates from the environment."""
    agent = f"benchwiki/{__version__} (checks the sources that a wiki cites)"
    try:
        return httpx.AsyncClient(
            headers={"User-Agent": agent, "Accept-Encoding": "gzip"}, timeout=SILENCE_SECONDS
        )
    except (ValueError, ImportError, OSError, httpx.InvalidURL) as error:
        fix = "Check HTTPS_PROXY, HTTP_PROXY, ALL_PROXY and SSL_CERT_FILE."
        raise UsageError(f"the network settings cannot be used: {error}", fix) from None


class Client:
    """Makes the requests of one run."""

    def __init__(self, http: httpx.AsyncClient, *, allow_private: bool) -> None:
        self._http, self._allow_private = http, allow_private
        self._pacers: dict[tuple[str, int | None], Pacer] = {}
        self._blocks: dict[str, str] = {}
        self._is_public: dict[str, bool] = {}  # by repository

    def pacer(self, url: httpx.URL) -> Pacer:
        """Return what gives turns to the requests for this URL's host."""
        key = site_of(url.host), url.port
        if key not in self._pacers:
            self._pacers[key] = Pacer(url.host, self._blocks)
        return self._pacers[key]

    async def get(self, request: Request, held: Mapping[str, Part]) -> Part:
        """Return the file, or raise `Failure`. Those in `held` are fetched only if they changed."""
        return await self._follow(request, held, self._may_have_token)

    async def _may_have_token(self, url: str) -> bool:
        """Tell whether a stranger gets the same answer. A private repository counts as absent."""
        repository = github_token.token() and github_token.repository_of(url)
        if not repository:
            return False
        if repository not in self._is_public:
            request = github_token.visibility_request(repository)
            self._is_public[repository] = bool((await self._follow(request, {}, _is_probe)).data)
        if not self._is_public[repository]:
            raise Failure("it answered 404 Not Found", Outcome.DEAD)
        return True

    async def _follow(
        self,
        request: Request,
        held: Mapping[str, Part],
        may_have_token: Callable[[str], Awaitable[bool]],
    ) -> Part:
        start = url = httpx.URL(request.url)
        for _ in range(MAX_REDIRECTS + 1):
            if why := await self._why_refused(url):
                raise Failure(why if url is start else f"it redirects to {url}, and {why}")
            known = held.get(str(url))
            headers = _headers(request, known, await may_have_token(str(url)))
            ask = partial(self._ask, url, headers, request, known)
            found = await self.pacer(url).run(url.path, ask)
            if isinstance(found, Part):
                if url.host == start.host and _is_home(url) and not _is_home(start):
                    raise Failure("it redirects to its site's home page", Outcome.UNREADABLE)
                return found
            url = found
        raise Failure(f"it redirects more than {MAX_REDIRECTS} times")

    async def _why_refused(self, url: httpx.URL) -> str:
        why = why_refused(str(url), allow_private=self._allow_private)
        if why or self._allow_private:
            return why
        return "" if all(map(is_public, await addresses_of(url))) else not_public(url.host)

    async def _ask(
        self, url: httpx.URL, headers: dict[str, str], request: Request, known: Part | None
    ) -> Part | httpx.URL:
        """Make one request, and return the file or the URL that it redirects to."""
        extensions = {} if self._allow_private else {"trace": _peer_check(url)}
        asking = self._http.stream("GET", url, headers=headers, extensions=extensions)
        try:
            async with asyncio.timeout(REQUEST_SECONDS), asking as response:
                if response.next_request:
                    return response.next_request.url.copy_with(fragment=None)
                if response.status_code == 304 and known:
                    return refresh_target(known, "") or known
                if response.status_code == 401 and "Authorization" in headers:
                    raise Failure(f"its host does not accept {github_token.VARIABLE} for it")
                if response.status_code not in (200, 203):
                    raise failure_of(response, await _explanation(response))
                data = await _body(response)
        except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError) as error:
            raise NoConnection(
                f"no connection to {url.host} ({str(error) or 'no answer'})"
            ) from None
        except (TimeoutError, httpx.TimeoutException):
            raise Failure("it took too long to answer") from None
        except (httpx.HTTPError, OSError):  # not quoted, as the error may quote a token
            raise Transient("its answer broke off, or was not HTTP") from None
        kind, etag, modified = (
            response.headers.get(name, "") for name in ("content-type", "etag", "last-modified")
        )
        part = Part(request.url, kind, data, str(url), etag, modified)
        if target := refresh_target(part, response.headers.get("refresh", "")):
            return target
        try:
            return request.extract(part)
        except (ValueError, RecursionError):
            raise Failure(f"{url.host} did not answer as its documentation says") from None


async def addresses_of(url: httpx.URL) -> list[str]:
    """Return the addresses of a URL's host. There may be none where only a proxy knows names."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(
            url.raw_host, None, type=socket.SOCK_STREAM
        )
    except OSError:
        return []
    return [str(address[0]) for *_, address in found]


def _peer_check(url: httpx.URL) -> Callable[[str, dict[str, Any]], Awaitable[None]]:
    """Build a hook that drops a connection to a private address before anything is sent.

    A name can lead to a public address when it is checked, and to another a moment later.
    """
    is_direct = False  # the user's own proxy may well be private

    async def check(event: str, details: dict[str, Any]) -> None:
        nonlocal is_direct
        if event == "connection.connect_tcp.started":
            is_direct = details["host"] == url.raw_host.decode()
        elif event == "connection.connect_tcp.complete" and is_direct:
            stream = details["return_value"]
            if not is_public(stream.get_extra_info("server_addr")[0]):
                await stream.aclose()
                raise Failure(not_public(url.host))

    return check


async def _is_probe(url: str) -> bool:
    return github_token.is_repository(url)


def _headers(request: Request, known: Part | None, has_token: bool) -> dict[str, str]:
    token = github_token.token() if has_token else ""
    headers = {"Accept": request.accept, "Authorization": token and f"Bearer {token}"}
    if known:
        headers |= {"If-None-Match": known.etag, "If-Modified-Since": known.last_modified}
    return {name: value for name, value in headers.items() if value and value.isascii()}


def _is_home(url: httpx.URL) -> bool:
    return not url.query and url.path.lower().partition(".")[0] in ("/", "/index", "/home")


async def _explanation(response: httpx.Response) -> bytes:
    """Read the start of a refusal, since only its words tell a rate limit from a login wall."""
    if response.status_code in (403, 429):
        with suppress(Failure, httpx.HTTPError):
            return (await _body(response))[:2000]
    return b""


async def _body(response: httpx.Response) -> bytes:
    """Read and unpack a body. httpx would unpack a chunk whole, however large that makes it."""
    packed = io.BytesIO()
    async with aclosing(response.aiter_raw()) as chunks:  # type: ignore[type-var]
        async for chunk in chunks:
            packed.write(chunk)
            if packed.tell() > MAX_SOURCE_BYTES:
                raise Failure(TOO_LARGE, Outcome.UNREADABLE)
    try:
        data = _unpacked(packed.getvalue(), response.headers.get("content-encoding", "").lower())
    except (OSError, EOFError, zlib.error):
        raise Transient("its compressed answer is damaged") from None
    if len(data) > MAX_SOURCE_BYTES:
        raise Failure(TOO_LARGE, Outcome.UNREADABLE)
    return data


def _unpacked(data: bytes, encoding: str) -> bytes:
    """Unpack a body, up to one byte past the cap."""
    if encoding in ("gzip", "x-gzip"):
        return gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_SOURCE_BYTES + 1)
    if encoding == "deflate":
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(data, MAX_SOURCE_BYTES + 1)
        if not unpacker.eof and len(data) <= MAX_SOURCE_BYTES:
            raise EOFError
    elif encoding not in ("", "identity", "none", "utf-8"):  # some servers name a charset here
        raise Failure("it is packed in a way that was not asked for", Outcome.UNREADABLE)
    return data
