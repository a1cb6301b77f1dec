"""Tells which facts have moved since the sources were recorded."""

from collections.abc import Sequence
from typing import NamedTuple

from editor.claims.watching.standing import SourceStatus
from editor.store.files import exclusively
from editor.wiki.arguments import job
from editor.wiki.last_watch import MovedFact, remember_watch
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.watching import WatchedPage, Watcher
from editor.wiki.wiki import Wiki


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
