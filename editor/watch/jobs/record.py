"""Writes down what each page's sources say now."""

import posixpath
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.claims.citations import Citations, parse_citations
from editor.claims.jobs.citations import citations_path, replacing_edit
from editor.errors import Unreadable
from editor.findings import Finding
from editor.page.reader import Page, read_page
from editor.page.schema.schema import Schema
from editor.sources.jobs.library import Library, cited_urls
from editor.store.parallel import map_on_all_cores
from editor.watch.jobs.watch import WatchedPage, Watcher
from editor.watch.recording import Opened, record
from editor.wiki.arguments import job
from editor.wiki.commit_messages import named_in_subject
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


class RecordedPage(NamedTuple):
    """What one page's citations hold after recording."""

    before: WatchedPage  # how its sources stood against the record that was replaced
    path: str
    is_written: bool
    sources: int
    passages: int
    without_copy: list[str]

    @property
    def id(self) -> str:
        return self.before.id


class Recording(NamedTuple):
    """The outcome of recording some pages."""

    pages: list[RecordedPage]
    findings: list[Finding]  # of the pages or citations that cannot be read, and were left alone
    commit: str | None


class NewRecord(NamedTuple):
    """A page's citations as its sources give them now, and the edit that saves them."""

    citations: Citations
    edit: Edit


class _Files(NamedTuple):
    """What a worker is given of one page."""

    page_path: str
    page: bytes
    citations_path: str
    citations: bytes | None


@job
def record_sources(wiki: Wiki, pages: Sequence[str] = (), *, commit: bool = True) -> Recording:
    """Record the copies that the clone has of these pages' sources, or of all. Nothing is fetched.

    No page is touched, so no sign-off is voided.
    """
    with transaction(wiki, commit=commit) as tx:
        view = tx.working()
        ids = view.resolve(pages) if pages else list(view.paths)
        watcher = Watcher(tx, view)
        recorded, edits, findings = [], {}, []
        results = tx.progress(_record_all(view, ids, watcher.library), len(ids), "Recording")
        for result, page_id in zip(results, ids, strict=True):
            if isinstance(result, Finding):
                findings.append(result)
                continue
            recorded.append(_outcome(watcher, page_id, result))
            if recorded[-1].is_written:
                edits[page_id] = result.edit
        made = tx.write(edits.values(), f"Record the sources of {named_in_subject(edits)}\n")
    return Recording(recorded, findings, made)


def _record_all(view: View, ids: Sequence[str], library: Library) -> Iterator[NewRecord | Finding]:
    """Yield each page's new record, or why the page or its citations cannot be read."""
    calls = ((_files_of(view, page_id), view.schema, library) for page_id in ids)
    return map_on_all_cores(_record, calls, len(ids))


def _files_of(view: View, page_id: str) -> _Files | Finding:
    path = citations_path(view, page_id)
    try:
        return _Files(view.path_of(page_id), view.content(page_id), path, view.snapshot.read(path))
    except Unreadable as error:
        return error.finding


def _record(files: _Files | Finding, schema: Schema, library: Library) -> NewRecord | Finding:
    if isinstance(files, Finding):
        return files
    try:
        page = read_page(files.page, files.page_path, schema)
        return new_record(page, files.citations_path, files.citations, library)
    except Unreadable as error:
        return error.finding


def _outcome(watcher: Watcher, page_id: str, record: NewRecord) -> RecordedPage:
    before, (citations, edit) = watcher.watch(page_id), record
    passages = sum(len(set(citations.resting_on(source.url))) for source in citations.sources)
    copies = {source.url: watcher.library.copy(source.url) for source in before.sources}
    lacking = [url for url, copy in copies.items() if not (copy and copy.hash)]
    sources = len(citations.sources)
    return RecordedPage(before, edit.path, edit.new != edit.old, sources, passages, lacking)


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
