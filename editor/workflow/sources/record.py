"""Writes down what each page's sources say now."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.errors import Unreadable
from editor.findings import Finding
from editor.page.reader import read_page
from editor.schema.schema import Schema
from editor.store.edits import apply_edits, require_can_commit
from editor.store.files import exclusively
from editor.store.parallel import map_on_all_cores
from editor.wiki.arguments import job
from editor.wiki.citations import citations_path, is_only_reformatted
from editor.wiki.commit_messages import named_in_subject
from editor.wiki.library import Library
from editor.wiki.recording import NewRecord, new_record
from editor.wiki.view import View
from editor.wiki.watching import WatchedPage, Watcher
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
    with exclusively(wiki.repo):
        view = wiki.working()
        ids = view.resolve(pages) if pages else list(view.paths)
        if commit:
            require_can_commit(wiki.repo)
        watcher = Watcher(wiki, view)
        recorded, edits, findings = [], {}, []
        results = wiki.progress(_record_all(view, ids, watcher.library), len(ids), "Recording")
        for result, page_id in zip(results, ids, strict=True):
            if isinstance(result, Finding):
                findings.append(result)
                continue
            recorded.append(_outcome(watcher, page_id, result))
            if recorded[-1].is_written:
                edits[page_id] = result.edit
        message = f"Record the sources of {named_in_subject(edits)}\n" if commit and edits else None
        written = list(edits.values())
        made = apply_edits(wiki.tree, written, message, is_only_reformatted(written))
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
