"""Records what the clone's copies of a page's sources say, in the page's citations."""

import posixpath
from typing import NamedTuple

from editor.claims.citations import Citations, parse_citations
from editor.claims.watching.recording import Opened, record
from editor.page.reader import Page
from editor.store.edits import Edit
from editor.wiki.citations import citations_path, replacing_edit
from editor.wiki.library import Library, cited_urls
from editor.wiki.view import View


class NewRecord(NamedTuple):
    """A page's citations as its sources give them now, and the edit that saves them."""

    citations: Citations
    edit: Edit


def recording_edit(view: View, page: Page, library: Library) -> Edit:
    """Return the edit that records what a page's sources say now. Damage raises `Unreadable`."""
    path = citations_path(view, posixpath.basename(page.path).removesuffix(".md"))
    return new_record(page, path, view.snapshot.read(path), library).edit


def new_record(page: Page, path: str, old: bytes | None, library: Library) -> NewRecord:
    """Record a page's sources over `old`, which is the content of its file of citations."""
    copies = {url: _opened(url, library) for url in cited_urls(page)}
    citations = record(page, parse_citations(old or b"", path), copies)
    return NewRecord(citations, replacing_edit(path, old, citations))


def _opened(url: str, library: Library) -> Opened | None:
    copy, document = library.copy(url), library.document(url)
    if copy is None or document is None or document.unreadable:
        return None
    return Opened(copy.hash, str(copy.confirmed), document)
