"""Gets a copy of each URL that pages cite."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from editor.errors import Unreadable
from editor.findings import Finding
from editor.wiki.arguments import job
from editor.wiki.library import Library, Outcome, Refreshed, cited_urls
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.wiki import Wiki


class Fetched(NamedTuple):
    """How each URL fared, in the order in which the pages cite them."""

    sources: list[Refreshed]
    cited_by: dict[str, list[str]]  # the ids of pages, by URL
    unread_pages: list[Finding]
    extent: Extent | None = None  # among the pages

    @property
    def has_failed(self) -> bool:
        """Tell whether there was something to fetch, and nothing came of it."""
        is_any_ok = any(source.copy.outcome is Outcome.OK for source in self.sources)
        return bool(self.sources or self.unread_pages) and not is_any_ok


@job
def fetch_sources(
    wiki: Wiki, pages: Sequence[str] = (), *, allow_private: bool = False, window: Window = WHOLE
) -> Fetched:
    """Fetch what these pages cite, or all pages. A source that fails is reported, not raised."""
    view = wiki.working()
    ids, extent = window.cut(view.resolve(pages) or view.paths)
    cited_by: dict[str, list[str]] = defaultdict(list)
    unread = []
    for page_id in wiki.progress(ids, len(ids), "Reading pages"):
        try:
            page = view.front_matter(page_id)
        except Unreadable as error:
            unread.append(error.finding)
            continue
        for url in cited_urls(page):
            cited_by[url].append(page_id)
    outcomes = Library(wiki).refresh(cited_by, allow_private=allow_private)
    by_url = {each.copy.url: each for each in wiki.progress(outcomes, len(cited_by), "Fetching")}
    return Fetched([by_url[url] for url in cited_by], dict(cited_by), unread, extent)
