"""The one check that every request passes before any route sees it."""

from secrets import compare_digest
from urllib.parse import quote, urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from editor.ui.html import render_page

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    # Under `no-referrer`, browsers would send our own forms with `Origin: null`.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    # Not `no-store`, under which the Back button would empty a form.
    "Cache-Control": "private, no-cache",
}


class Guard:
    """Lets through only the browser that was given the token, and only from the desk's pages."""

    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self.app, self._token = app, token
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}
        self._cookie = f"benchwiki-{port}"  # all ports of a host share their cookies

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "http":
            answer = self._own_answer(Request(scope)) or self.app
            await answer(scope, receive, send_with_headers)

    def _own_answer(self, request: Request) -> Response | None:
        """Return a refusal, or the exchange of the token for a cookie. None lets a request pass."""
        host, origin = request.headers.get("host"), request.headers.get("origin")
        only_reads = request.method in ("GET", "HEAD")
        if host not in self._hosts:
            return _refusal("The desk does not answer under this host name.")
        # SameSite takes another port for the same site, so only the origin tells its forms apart.
        if origin != f"http://{host}" and not (only_reads and origin is None):
            return _refusal("This request did not come from one of the desk's own pages.")
        if only_reads and self._is_token(request.query_params.get("token", "")):
            return self._admit(request)
        if not self._is_token(request.cookies.get(self._cookie, "")):
            return _refusal("This browser lacks the desk's token, which is new at every start.")
        return None

    def _is_token(self, given: str) -> bool:
        return compare_digest(given.encode(errors="replace"), self._token.encode())

    def _admit(self, request: Request) -> Response:
        path = "/" + quote(request.scope["path"].lstrip("/"))  # `//name` would be another host
        rest = urlencode(
            [pair for pair in request.query_params.multi_items() if pair[0] != "token"]
        )
        response = RedirectResponse(f"{path}?{rest}" if rest else path, 303)
        response.set_cookie(self._cookie, self._token, httponly=True, samesite="strict")
        return response


def _refusal(reason: str) -> Response:
    return HTMLResponse(render_page("desk/refused.html", reason=reason), 403)
