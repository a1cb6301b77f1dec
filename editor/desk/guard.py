"""Checks every request before any route sees it.

A browser sends a cookie to every port of a host, so it holds the token as HTTP Basic credentials,
which it sends to one origin only. Redirects hand them over, and nobody types them:

    /PATH?token=T  ->  /login?token=T  ->  //desk:T@HOST/login (401, then again)  ->  /PATH

A script's cookie jar leaves at the second step, with a cookie that browsers refuse to store.
"""

from base64 import b64encode
from secrets import compare_digest
from urllib.parse import quote, urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from editor.ui.html import render_page

_LOGIN = "/login"  # at the root, as a browser reuses credentials only below the same folder
_USER = "desk"
_FOREIGN = "This request did not come from one of the desk's own pages."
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
        self.app, self._port, self._token = app, port, token
        suffix = "" if port == 80 else f":{port}"
        self._hosts = {f"127.0.0.1{suffix}", f"localhost{suffix}"}
        self._cookie = f"__Host-benchwiki-{port}"
        self._credentials = "Basic " + b64encode(f"{_USER}:{token}".encode()).decode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        if scope["type"] == "http":
            answer = self._intercept(Request(scope)) or self.app
            await answer(scope, receive, send_with_headers)

    def _intercept(self, request: Request) -> Response | None:
        """Return a refusal or a step of the login, or None to let the request pass."""
        host, origin = request.headers.get("host"), request.headers.get("origin")
        only_reads = request.method in ("GET", "HEAD")
        if host not in self._hosts:
            return _refusal("The desk does not answer under this host name.")
        # A browser adds the credentials to any page's form, so only the origin tells ours apart.
        if origin != f"http://{host}" and not (only_reads and origin is None):
            return _refusal(_FOREIGN)
        if only_reads and request.scope["path"] == _LOGIN:
            return self._finish_login(request)
        if only_reads and self._has_token(request):
            return self._start_login(request)
        if request.headers.get("sec-fetch-site") == "cross-site":
            return _refusal(_FOREIGN)
        if not self._is_logged_in(request):
            return _refusal("This browser lacks the desk's token, which is new at every start.")
        return None

    def _has_token(self, request: Request) -> bool:
        return _matches(request.query_params.get("token", ""), self._token)

    def _is_logged_in(self, request: Request) -> bool:
        credentials = request.headers.get("authorization", "")
        cookie = request.cookies.get(self._cookie, "")
        return _matches(credentials, self._credentials) or _matches(cookie, self._token)

    def _start_login(self, request: Request) -> Response:
        path = quote(request.scope["path"])
        rest = urlencode(
            [pair for pair in request.query_params.multi_items() if pair[0] != "token"]
        )
        query = urlencode({"token": self._token, "next": f"{path}?{rest}" if rest else path})
        # Browsers drop a `__Host-` cookie that is not `Secure`. Python's jar keeps it to its port.
        cookie = f"{self._cookie}={self._token}; Path=/; Port={self._port}"
        if request.headers.get("sec-fetch-site") == "cross-site":
            # Redirects would stay cross-site to the end, and a refresh is the desk's own request.
            return HTMLResponse("", headers={"Refresh": f"0; url={_LOGIN}?{query}"})
        return RedirectResponse(f"{_LOGIN}?{query}", 303, {"Set-Cookie": cookie})

    def _finish_login(self, request: Request) -> Response:
        host, path = request.headers["host"], request.query_params.get("next", "").lstrip("/")
        if self._is_logged_in(request):
            # A relative address would keep the credentials in the page's own.
            return RedirectResponse(f"http://{host}/{path}", 303)
        if self._has_token(request):
            query = urlencode({"next": path})
            return RedirectResponse(f"http://{_USER}:{self._token}@{host}{_LOGIN}?{query}", 303)
        # A browser sends the credentials in an address only once it is asked for them.
        challenge = _refusal(f"The user name is {_USER}, and the password is the token.", 401)
        challenge.headers["WWW-Authenticate"] = 'Basic realm="benchwiki desk"'
        return challenge


def _matches(given: str, secret: str) -> bool:
    return compare_digest(given.encode(errors="replace"), secret.encode())


def _refusal(reason: str, status: int = 403) -> Response:
    return HTMLResponse(render_page("desk/refused.html", reason=reason), status)
