"""Gives the desk's handlers their requests and routes, and turns their errors into pages.

A handler is a plain function from a `DeskRequest` to a response. It runs in a thread of its own:

    ROUTES = [get("/pages/{id}", show), post("/pages/{id}/approve", approve)]
"""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from editor.errors import BenchwikiError, Code, UsageError
from editor.store.crash_log import unexpected
from editor.ui.html import render_page
from editor.wiki.wiki import Wiki

_T = TypeVar("_T")
_MOST_SHOWN = 2000  # files, as a group may hold every page of a wiki
_STATUS = {
    Code.NO_SUCH_PAGE: 404,
    Code.NO_SUCH_REVISION: 404,
    Code.USAGE: 400,
    Code.INVALID_ARGUMENT: 400,
    Code.GIT_FAILED: 500,
    Code.INTERNAL: 500,
}
# The form fields that hold a person's own words, which an error page hands back.
_TYPED = ("note", "text", "reason", "suggestion")


class Notice(NamedTuple):
    """Holds a sentence that the next screen shows once."""

    text: str
    tone: str


@dataclass
class Desk:
    """Holds the settings and state of one running desk."""

    folder: Path
    name: str
    allow_private: bool = False
    branch: str = ""  # that it was started on, if that is not checked out
    has_remote: bool = False
    notices: dict[Notice, object] = field(default_factory=dict)  # with the request that left each
    _kept: dict[type, Any] = field(default_factory=dict)

    def kept(self, kind: type[_T]) -> _T:
        """Return this desk's one instance of a class, for what a screen has to remember."""
        instance: _T = self._kept.setdefault(kind, kind())
        return instance


class Remembered(Generic[_T]):
    """Remembers what was last put on screen, so that a refusal can say what has changed since."""

    def __init__(self) -> None:
        self._kept, self._lock = dict[str, _T](), Lock()

    def keep(self, key: str, value: _T) -> None:
        """Remember a value, and forget the oldest one if there are too many."""
        with self._lock:
            self._kept.pop(key, None)
            self._kept[key] = value
            if len(self._kept) > _MOST_SHOWN:
                del self._kept[next(iter(self._kept))]

    def get(self, key: str) -> _T | None:
        """Return the value that was kept under a key, unless it is forgotten."""
        return self._kept.get(key)


class DeskRequest(ExitStack):
    """Holds one request: who asks, what they sent, and the wiki as it is now."""

    def __init__(self, request: Request, form: FormData | None = None) -> None:
        super().__init__()
        self.http = request
        self.desk: Desk = request.app.state.desk
        self.name = self.desk.name
        self.path = request.path_params
        self.branch: str = self.path.get("branch", "")  # if the address names one
        self.base = self.at(self.branch)
        self.query = request.query_params
        self.form = form or FormData()
        self._notices = self.desk.notices.copy()

    @cached_property
    def home(self) -> Wiki:
        """Return the wiki that the desk was started in, open until the request is answered."""
        return self.enter_context(Wiki.open(self.desk.folder)).on(self.desk.branch)

    @cached_property
    def wiki(self) -> Wiki:
        """Return the wiki on the branch that the address names, or else the desk's own."""
        return self.home.on(self.branch)

    @staticmethod
    def at(branch: str) -> str:
        """Return what the addresses on a branch start with. No branch has a `~` in its name."""
        return branch and f"/on/{quote(branch, safe='', errors='surrogateescape')}/~"

    def page_url(self, page_id: str, branch: str | None = None) -> str:
        """Return the address of a page, by default on the branch of this request."""
        base = self.base if branch is None else self.at(branch)
        return f"{base}/pages/{quote(page_id, errors='surrogateescape')}"

    def field(self, name: str) -> str:
        """Return a form field's text, which is empty if it was not sent."""
        return next(iter(self.fields(name)), "")

    def fields(self, name: str) -> list[str]:
        """Return every value of a form field, with the line ends that were typed."""
        return [str(value).replace("\r\n", "\n") for value in self.form.getlist(name)]

    def require_no_note(self) -> None:
        """Refuse an approval whose form has a note, which would be lost."""
        if self.field("note").strip():
            fix = "Request changes with it, or empty it and approve."
            raise UsageError("You typed a note, and an approval keeps none.", fix)

    def render(self, template: str, /, status: int = 200, **values: Any) -> Response:
        """Answer with a template, in which this request is `request`."""
        return HTMLResponse(render_page(template, request=self, **values), status)

    def redirect(self, to: str, notice: str = "", tone: str = "good") -> Response:
        """Send the browser to another screen of the desk, which shows the notice once."""
        if notice:
            self.tell(notice, tone)
        return RedirectResponse(to, 303)

    def tell(self, notice: str, tone: str = "good") -> None:
        """Leave a notice for the next screen."""
        self.desk.notices[Notice(notice, tone)] = self

    def take_notices(self) -> list[Notice]:
        """Return the notices that waited when this request came, and forget them.

        One that was left again since stays: after a double click, nobody sees this answer.
        """
        for notice, left_by in self._notices.items():
            if self.desk.notices.get(notice) is left_by:
                self.desk.notices.pop(notice, None)
        return list(self._notices)

    def failed(self, error: BenchwikiError, status: int | None = None) -> Response:
        """Answer with an error, its fix, and whatever was typed into the form."""
        typed = [text for name in _TYPED for text in self.fields(name) if text.strip()]
        return self.render(
            "ui/desk/error.html", status or status_of(error), error=error, typed=typed
        )


Handler = Callable[[DeskRequest], Response]


def status_of(error: BenchwikiError) -> int:
    """Return the HTTP status of an error. What the rules refuse is a conflict."""
    return _STATUS.get(error.code, 409)


def get(path: str, handler: Handler) -> Route:
    """Make the route of a screen, which must change nothing."""
    return _route("GET", path, handler)


def post(path: str, handler: Handler) -> Route:
    """Make the route that a form is sent to."""
    return _route("POST", path, handler)


def _route(method: str, path: str, handler: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        # A group has fields for each of its pages, and Starlette stops at 1,000.
        async with request.form(max_files=0, max_fields=100_000) as form:
            return await run_in_threadpool(_answer, handler, DeskRequest(request, form))

    return Route(path, endpoint, methods=[method], name=handler.__name__)


def _answer(handler: Handler, request: DeskRequest) -> Response:
    with request:
        try:
            return handler(request)
        except BenchwikiError as error:
            return request.failed(error)
        except Exception as error:
            return request.failed(unexpected(error, ["desk", request.http.url.path]))


class Done(NamedTuple):
    """Says where the browser goes after an action, and what it is told there."""

    to: str
    notice: str = ""


class _LastAction:
    """Holds the form that was last acted on, with the commit that it left, and its outcome."""

    def __init__(self) -> None:
        self.lock = Lock()
        self.key: object = None
        self.done = Done("/")


def once(request: DeskRequest, act: Callable[[], Done]) -> Done:
    """Act, unless the same form was the last to be acted on and nothing was committed since."""
    last, repo = request.desk.kept(_LastAction), request.wiki.repo
    form = request.http.url.path, request.form.multi_items()
    with last.lock:
        if last.key != (form, repo.find_commit("HEAD")):
            last.done = act()
            last.key = form, repo.find_commit("HEAD")
        return last.done
