"""Fetches, adds and shows the copies of cited sources."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from editor.errors import Code, Refused, Unreadable, UsageError
from editor.findings import Finding
from editor.page.reader import read_front_matter
from editor.sources.document import Document
from editor.sources.jobs.library import Copy, Library, Outcome, Refreshed, cited_urls
from editor.store.copies import MAX_SOURCE_BYTES
from editor.store.files import read_file
from editor.store.web.addresses import why_refused
from editor.text import quoted
from editor.wiki.arguments import job
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


class Fetched(NamedTuple):
    """Holds each URL's outcome, in the order in which the pages cite them."""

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


class AddedSource(NamedTuple):
    """Holds the copy that was kept, and the pages that cite it."""

    copy: Copy
    pages: list[str]


@job
def add_source(wiki: Wiki, url: str, file: Path) -> AddedSource:
    """Keep `file` as the copy of `url`, in place of any other. A file without text is refused."""
    _require_url(url)  # before the file is opened, as the two may be swapped
    return _keep_copy(wiki, url, read_file(wiki.start / file, MAX_SOURCE_BYTES), file.name)


def add_text(wiki: Wiki, url: str, text: str, kind: str) -> AddedSource:
    """Keep typed text as the copy of `url`, unless the source itself has given one."""
    if (copy := Library(wiki).copy(url)) and copy.hash and not copy.by_hand:
        message = f"{copy.url} has a fetched copy, which typed text cannot replace"
        fix = "Read that copy. A person can replace it: benchwiki sources add URL FILE"
        raise Refused(message, fix)
    return _keep_copy(wiki, url, text.encode(errors="replace"), f"text.{kind}")


def _keep_copy(wiki: Wiki, url: str, data: bytes, name: str) -> AddedSource:
    """Keep the content of a file of this name as the copy of `url`."""
    _require_url(url)
    view = wiki.working()
    copy = Library(wiki).add(url, data, name)
    return AddedSource(copy, [page_id for page_id in view.paths if _cites(view, page_id, copy.url)])


def _require_url(url: str) -> None:
    if why := why_refused(url.strip(), allow_private=True):
        fix = "Give the URL as the page cites it, and then the file."
        raise UsageError(
            f"{quoted(url)} cannot have a copy: {why}", fix, code=Code.INVALID_ARGUMENT
        )


def _cites(view: View, page_id: str, url: str) -> bool:
    with suppress(Unreadable):
        if url.encode(errors="replace") in (data := view.content(page_id)):  # spares most parsing
            return url in cited_urls(read_front_matter(data, view.path_of(page_id), view.schema))
    return False


class ShownSource(NamedTuple):
    """Holds the last good copy of a URL, and its text."""

    copy: Copy
    document: Document


@job
def show_source(wiki: Wiki, url: str) -> ShownSource:
    """Return the text of a URL's copy. It never uses the network."""
    library = Library(wiki)
    copy, document = library.copy(url), library.document(url)
    if copy and document:
        return ShownSource(copy, document)
    why = f": {copy.why}" if copy and copy.why else ""
    fix = "Get one: benchwiki sources fetch, or benchwiki sources add URL FILE"
    raise Refused(f"there is no copy of {url}{why}", fix, code=Code.NOT_READY)
