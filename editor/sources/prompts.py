"""Fetches sources in the course of `research` and `review`."""

from collections.abc import Sequence
from contextlib import suppress

from editor.errors import Unreadable
from editor.sources.jobs.copies import fetch_sources
from editor.sources.jobs.library import Library, cited_urls
from editor.text import counted
from editor.ui import terminal
from editor.ui.errors import warning_line
from editor.ui.lines import wrap
from editor.wiki.wiki import Wiki


def urls_by_page(wiki: Wiki, pages: Sequence[str]) -> dict[str, list[str]]:
    """Map each of the pages that can be read to the URLs that it cites."""
    view, found = wiki.working(), {}
    for page_id in view.resolve(pages):
        with suppress(Unreadable):  # signing reports it
            found[page_id] = cited_urls(view.front_matter(page_id))
    return found


def never_fetched(wiki: Wiki, pages: Sequence[str]) -> list[str]:
    """List the pages that cite a URL which this clone has not even tried to fetch."""
    library, cited = Library(wiki), urls_by_page(wiki, pages)
    return [page_id for page_id, urls in cited.items() if not all(map(library.copy, urls))]


def fetch(wiki: Wiki, pages: Sequence[str], *, allow_private: bool) -> set[str]:
    """Fetch the pages' sources and say how that went. Return the URLs that were fetched."""
    sources = fetch_sources(wiki, pages, allow_private=allow_private).sources
    failed = [each.copy for each in sources if each.copy.why]
    for copy in failed:
        terminal.show(wrap(warning_line(f"{copy.url}: {copy.why}."), terminal.width(), "", "  "))
    terminal.show([f"Fetched {len(sources) - len(failed):,} of {counted(len(sources), 'source')}."])
    return {each.copy.url for each in sources if not each.copy.why}
