"""This module fetches sources in the course of `research` and `review`."""

from collections.abc import Sequence
from contextlib import suppress

from editor.cli import terminal
from editor.errors import Unreadable
from editor.page.reader import read_front_matter
from editor.report.terminal.findings import warning_line
from editor.report.terminal.lines import wrap
from editor.text import counted
from editor.wiki.library import Library, cited_urls
from editor.wiki.wiki import Wiki
from editor.workflow.sources.fetch import fetch_sources


def never_fetched(wiki: Wiki, pages: Sequence[str]) -> list[str]:
    """List the pages that cite a URL which this clone has not even tried to fetch."""
    view, library, found = wiki.working(), Library(wiki), []
    for page_id in view.resolve(pages):
        with suppress(Unreadable):  # signing reports it
            page = read_front_matter(view.content(page_id), view.path_of(page_id), view.schema)
            if not all(map(library.copy, cited_urls(page))):
                found.append(page_id)
    return found


def fetch(wiki: Wiki, pages: Sequence[str], *, allow_private: bool) -> bool:
    """Fetch the pages' sources and say how that went. Return True if any copy is new."""
    sources = fetch_sources(wiki, pages, allow_private=allow_private).sources
    failed = [each.copy for each in sources if each.copy.why]
    for copy in failed:
        terminal.show(wrap(warning_line(f"{copy.url}: {copy.why}."), terminal.width(), "", "  "))
    terminal.show([f"Fetched {len(sources) - len(failed):,} of {counted(len(sources), 'source')}."])
    return any(each.is_new for each in sources)
