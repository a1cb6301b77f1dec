"""Compares each source's present copy with its record, and with a page's quotes of it."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from editor.claims.batch import Recorded
from editor.claims.jobs.ledger import read_ledger
from editor.claims.ledger import Ledger
from editor.errors import Unreadable
from editor.findings import Finding
from editor.sources.document import CUT
from editor.sources.jobs.library import Copy, Library, Outcome, Refreshed, cited_urls
from editor.store.files import exclusively
from editor.watch.compare import compare
from editor.watch.facts import Facts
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

    @property
    def needs_attention(self) -> bool:
        """Tell whether a fact has moved, a quote or a source is gone, or it is unreadable."""
        is_alarming = self.status in (SourceStatus.MOVED, SourceStatus.DEAD)
        return is_alarming or bool(self.findings) or any(each.lost for each in self.sources)


class Watcher:
    """Watches the pages of one view. Only a copy whose hash is not the recorded one is read."""

    def __init__(self, wiki: Wiki, view: View) -> None:
        self.library, self._view = Library(wiki), view
        self.cited_by = cache(lambda page_id: cited_urls(view.front_matter(page_id)))
        self.ledger, self.facts = lru_cache(1)(self._ledger), lru_cache(1)(self._facts)
        # What `fetch` saw of each page's records. Their passages would fill the memory.
        self._bare_records: dict[str, dict[str, Recorded | None]] = {}

    def fetch(self, ids: Collection[str], allow_private: bool) -> list[Refreshed]:
        """Bring the copies of all that these pages cite up to date."""
        urls: dict[str, None] = {}
        recorded: set[str] = set()
        for page_id in self._view.progress(ids, len(ids), "Reading pages"):
            with suppress(Unreadable):  # `watch` reports it
                urls |= dict.fromkeys(self.cited_by(page_id))
                ledger = self.ledger(page_id)
                bare = {url: _bare(ledger.record(url)) for url in self.cited_by(page_id)}
                recorded |= {each.hash for each in bare.values() if each}
                self._bare_records[page_id] = bare
        outcomes = self.library.refresh(urls, allow_private=allow_private, recorded=recorded)
        return list(self._view.progress(outcomes, len(urls), "Fetching"))

    def watch(
        self, page_id: str, records: Mapping[str, Recorded | None] | None = None
    ) -> WatchedPage:
        """Tell how a page's sources stand by the clone's copies, against its records or these."""
        try:
            urls, records = self.cited_by(page_id), records or self._records(page_id)
            return WatchedPage(page_id, [self._standing(page_id, u, records[u]) for u in urls])
        except Unreadable as error:
            return WatchedPage(page_id, findings=[error.finding])

    def _records(self, page_id: str) -> Mapping[str, Recorded | None]:
        """Return a page's records, and read their passages only if a copy has to be compared."""
        bare = self._bare_records.get(page_id)
        if bare is not None and all(map(self._is_intact, filter(None, bare.values()))):
            return bare
        ledger = self.ledger(page_id)
        return {url: ledger.record(url) for url in self.cited_by(page_id)}

    def _is_intact(self, record: Recorded) -> bool:
        copy = self.library.copy(record.url)
        return bool(copy and copy.hash == record.hash and not record.lost)

    def _ledger(self, page_id: str) -> Ledger:
        ledger, findings = read_ledger(self._view, self._view.summary(page_id))
        for finding in findings:
            raise Unreadable(finding)
        return ledger

    def _facts(self, page_id: str) -> Facts:
        return Facts(self._view.page(page_id), self.ledger(page_id), self.cited_by(page_id))

    def _standing(self, page_id: str, url: str, record: Recorded | None) -> WatchedSource:
        copy = self.library.copy(url)
        last_good = self._by_last_good_copy(page_id, url, copy, record)
        # A failed attempt does not take back a move that the copy before it showed.
        if copy is None or copy.outcome is Outcome.OK or last_good.moved:
            return last_good
        if copy.outcome is Outcome.DEAD:
            return WatchedSource(url, SourceStatus.DEAD, why=copy.why)
        return WatchedSource(url, SourceStatus.UNREACHABLE, why=copy.why)

    def _by_last_good_copy(
        self, page_id: str, url: str, copy: Copy | None, record: Recorded | None
    ) -> WatchedSource:
        if record is None and not self._is_quoted(page_id, url):
            return WatchedSource(url, SourceStatus.UNRECORDED)
        is_same = bool(copy and record and copy.hash == record.hash)
        if is_same and record and not record.lost:
            return WatchedSource(url, SourceStatus.UNCHANGED, why=CUT if record.is_cut else "")
        if copy and copy.hash and record and not is_same and str(copy.confirmed) < record.date:
            why = f"this clone's copy is older than the record of {record.date}"
            return WatchedSource(url, SourceStatus.UNREACHABLE, why=why)
        document = self.library.document(url)
        if document is None:
            return WatchedSource(url, SourceStatus.UNREACHABLE, why="this clone has no copy of it")
        standing = compare(url, record, document, self.facts(page_id))
        is_unchanged = is_same and not standing.lost
        return WatchedSource(url, SourceStatus.UNCHANGED) if is_unchanged else standing

    def _is_quoted(self, page_id: str, url: str) -> bool:
        has_backings = any(each.backings for each in self.ledger(page_id).batches.values())
        return has_backings and bool(self.facts(page_id).quotes_of(url))


def _bare(record: Recorded | None) -> Recorded | None:
    return record and record.model_copy(update={"found": (), "checksums": ""})


class Watched(NamedTuple):
    """How the sources of some pages stand."""

    pages: list[WatchedPage]
    extent: Extent | None = None
    fetched: Sequence[Refreshed] = ()

    @property
    def is_incomplete(self) -> bool:
        """Tell whether a host was left alone, or no source answered or has a copy to go by."""
        if self.fetched:
            is_cut_off = all(each.copy.outcome is Outcome.UNREACHABLE for each in self.fetched)
            return is_cut_off or any(each.is_limited for each in self.fetched)
        met = {source.status for page in self.pages for source in page.sources}
        return met - {SourceStatus.UNRECORDED} == {SourceStatus.UNREACHABLE}

    @property
    def needs_attention(self) -> bool:
        """Tell whether any of the pages needs a person."""
        return any(page.needs_attention for page in self.pages)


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
    fetched = [] if offline else watcher.fetch(ids, allow_private)
    watched = [watcher.watch(page_id) for page_id in wiki.progress(ids, len(ids), "Comparing")]
    with exclusively(wiki.repo, "watch"):
        remember_watch(view, {page.id: _moved_facts(page) for page in watched})
    return Watched(watched, extent, fetched)


def _moved_facts(page: WatchedPage) -> list[MovedFact]:
    facts = []
    for source in page.sources:
        for citation, now, _, _, statement in source.moved:
            place = (statement.id, statement.text) if statement else ()
            facts.append(MovedFact(source.url, citation.path, citation.value, now, *place))
        named = {move.statement for move in source.moved}
        facts += [
            MovedFact(source.url, each.path, "", "", each.id, each.text)
            for each in dict.fromkeys(lost.statement for lost in source.lost)
            if each not in named
        ]
    return facts
