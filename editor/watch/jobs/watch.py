"""Compares each source's present copy with what a page's citations recorded of it."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from editor.claims.citations import Citations
from editor.claims.jobs.citations import read_citations
from editor.errors import Unreadable
from editor.findings import Finding
from editor.sources.jobs.library import Copy, Library, Outcome, cited_urls
from editor.store.files import exclusively
from editor.watch.compare import Facts, compare
from editor.watch.jobs.last_watch import MovedFact, remember_watch
from editor.watch.standing import SourceStatus, WatchedSource, worst
from editor.wiki.arguments import job
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


class WatchedPage(NamedTuple):
    """How each source of one page stands."""

    id: str
    sources: Sequence[WatchedSource] = ()
    findings: Sequence[Finding] = ()  # if the page or its citations cannot be read

    @property
    def status(self) -> SourceStatus:
        """Return the worst status of its sources."""
        return worst(source.status for source in self.sources)


class Watcher:
    """Watches the pages of one view. Only a copy whose hash is not the recorded one is read."""

    def __init__(self, wiki: Wiki, view: View) -> None:
        self.library, self._view = Library(wiki), view
        self._urls: dict[str, list[str]] = {}
        self._citations = cache(partial(read_citations, view))

    def fetch(self, ids: Collection[str], allow_private: bool) -> None:
        """Bring the copies of all that these pages cite up to date."""
        urls: dict[str, None] = {}
        recorded: set[str] = set()
        for page_id in self._view.progress(ids, len(ids), "Reading pages"):
            with suppress(Unreadable):  # `watch` reports it
                urls |= dict.fromkeys(self._cited_by(page_id))
                recorded |= {each.hash for each in self._citations(page_id).sources}
        outcomes = self.library.refresh(urls, allow_private=allow_private, recorded=recorded)
        for _ in self._view.progress(outcomes, len(urls), "Fetching"):
            pass

    def watch(self, page_id: str, record: Citations | None = None) -> WatchedPage:
        """Tell how a page's sources stand by the clone's copies, against its record or this."""
        facts = cache(lambda: Facts.of(self._view.page(page_id)))
        try:
            citations, urls = record or self._citations(page_id), self._cited_by(page_id)
            return WatchedPage(page_id, [self._standing(url, citations, facts) for url in urls])
        except Unreadable as error:
            return WatchedPage(page_id, findings=[error.finding])

    def _cited_by(self, page_id: str) -> list[str]:
        if page_id not in self._urls:
            self._urls[page_id] = cited_urls(self._view.front_matter(page_id))
        return self._urls[page_id]

    def _standing(
        self, url: str, citations: Citations, facts: Callable[[], Facts]
    ) -> WatchedSource:
        copy = self.library.copy(url)
        last_good = self._by_last_good_copy(url, copy, citations, facts)
        # A failed attempt does not take back a move that the copy before it showed.
        if copy is None or copy.outcome is Outcome.OK or last_good.moved:
            return last_good
        if copy.outcome is Outcome.DEAD:
            return WatchedSource(url, SourceStatus.DEAD, why=copy.why)
        return WatchedSource(url, SourceStatus.UNREACHABLE, why=copy.why)

    def _by_last_good_copy(
        self, url: str, copy: Copy | None, citations: Citations, facts: Callable[[], Facts]
    ) -> WatchedSource:
        if (recorded := citations.recorded(url)) is None:
            return WatchedSource(url, SourceStatus.UNRECORDED)
        if copy and copy.hash == recorded.hash:
            return WatchedSource(url, SourceStatus.UNCHANGED)
        if copy and copy.hash and str(copy.confirmed) < recorded.date:
            why = f"this clone's copy is older than the record of {recorded.date}"
            return WatchedSource(url, SourceStatus.UNREACHABLE, why=why)
        document = self.library.document(url)
        if document is None:
            return WatchedSource(url, SourceStatus.UNREACHABLE, why="this clone has no copy of it")
        return compare(url, citations.resting_on(url), document, facts())


class Watched(NamedTuple):
    """How the sources of some pages stand."""

    pages: list[WatchedPage]
    extent: Extent | None = None

    @property
    def needs_attention(self) -> bool:
        """Tell whether a fact has moved, a source is dead, or a page could not be watched."""
        alarming = (SourceStatus.MOVED, SourceStatus.DEAD)
        return any(page.status in alarming or page.findings for page in self.pages)


@job
def watch_sources(
    wiki: Wiki,
    pages: Sequence[str] = (),
    *,
    offline: bool = False,
    allow_private: bool = False,
    window: Window = WHOLE,
) -> Watched:
    """Fetch the sources of these pages, or of all, and hold each against its record.

    With `offline`, the copies that the clone has are used. No tracked file is written.
    """
    view = wiki.working()
    ids, extent = window.cut(view.resolve(pages) or view.paths)
    watcher = Watcher(wiki, view)
    if not offline:
        watcher.fetch(ids, allow_private)
    watched = [watcher.watch(page_id) for page_id in wiki.progress(ids, len(ids), "Comparing")]
    with exclusively(wiki.repo, "watch"):
        remember_watch(view, {page.id: _moved_facts(page) for page in watched})
    return Watched(watched, extent)


def _moved_facts(page: WatchedPage) -> list[MovedFact]:
    return [
        MovedFact(source.url, move.citation.path, move.citation.value, move.now)
        for source in page.sources
        for move in source.moved
    ]
