"""Fetches a page's sources in the background, and shows the progress at the desk."""

from collections.abc import Iterable, Iterator
from threading import Lock, Thread
from typing import Any

from starlette.responses import Response

from editor.errors import BenchwikiError
from editor.sources.jobs.copies import Fetched, fetch_sources
from editor.sources.jobs.library import Refreshed
from editor.store.crash_log import unexpected
from editor.ui.desk import DeskRequest, get, post
from editor.wiki.wiki import Wiki

_STARTING = Lock()  # so that a double click starts one fetch


class _Fetch(Thread):
    """Tracks one run of `sources fetch`. Closing the desk ends it, and keeps what it stored."""

    def __init__(self, request: DeskRequest, page_id: str) -> None:
        super().__init__(daemon=True)
        self._desk, self._branch, self._page_id = request.desk, request.wiki.branch, page_id
        self.total = 0
        self.done: list[Refreshed] = []
        self.result: Fetched | None = None
        self.error: BenchwikiError | None = None

    @property
    def is_running(self) -> bool:
        return self.result is None and self.error is None

    def run(self) -> None:
        desk = self._desk
        try:
            with Wiki.open(desk.folder, self._follow).on(self._branch) as wiki:
                self.result = fetch_sources(wiki, [self._page_id], allow_private=desk.allow_private)
        except BenchwikiError as error:
            self.error = error
        except Exception as error:
            self.error = unexpected(error, ["desk", "fetch", self._page_id])

    def _follow(self, items: Iterable[Any], total: int, label: str) -> Iterator[Any]:
        self.total = total if label == "Fetching" else 0
        for item in items:
            if isinstance(item, Refreshed):
                self.done.append(item)
            yield item


class _Fetches(dict[str, _Fetch]):
    """Holds the latest fetch of each page."""


def start_fetch(request: DeskRequest) -> Response:
    """Start to fetch a page's sources, unless that is under way, and go to its progress."""
    (page_id,) = request.wiki.working().resolve([request.path["id"]])
    with _STARTING:
        fetches = request.desk.kept(_Fetches)
        if page_id not in fetches or not fetches[page_id].is_running:
            fetches[page_id] = _Fetch(request, page_id)
            fetches[page_id].start()
    return request.redirect(f"{request.page_url(page_id)}/fetch")


def show_fetch(request: DeskRequest) -> Response:
    """Show how each source has fared. The browser asks again each second, with no script."""
    page_id = request.path["id"]
    if not (fetch := request.desk.kept(_Fetches).get(page_id)):
        return request.redirect(request.page_url(page_id))
    is_running = fetch.is_running  # read once, as it may end while the screen is filled
    response = request.render("sources/fetch.html", id=page_id, fetch=fetch, is_running=is_running)
    if is_running:
        response.headers["Refresh"] = "1"
    return response


ROUTES = [post("/pages/{id}/fetch", start_fetch), get("/pages/{id}/fetch", show_fetch)]
