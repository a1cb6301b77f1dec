"""Writes down what each page's sources say now."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.claims.batch import Recorded
from editor.claims.jobs.ledger import adding_edits, batch_folder, last_full_review, read_ledger
from editor.claims.ledger import Ledger
from editor.claims.quoting import SourceText
from editor.errors import Unreadable
from editor.findings import Finding
from editor.page.reader import Page, read_page
from editor.page.schema.schema import Schema
from editor.sources.jobs.library import Library, cited_urls
from editor.store.parallel import map_on_all_cores
from editor.watch.facts import Facts
from editor.watch.jobs.watch import WatchedPage, Watcher
from editor.watch.recording import Opened, Recorder
from editor.watch.standing import WatchedSource
from editor.wiki.arguments import job
from editor.wiki.commit_messages import named_in_subject
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


class RecordedPage(NamedTuple):
    """What one page's citations hold after recording."""

    before: WatchedPage  # how its sources stood against the earlier record
    path: str
    is_written: bool
    sources: int
    passages: int
    without_copy: list[str]
    by_hand: Sequence[str] = ()  # the copies added by hand, of which passages were written

    @property
    def id(self) -> str:
        return self.before.id


class Recording(NamedTuple):
    """The outcome of recording some pages."""

    pages: list[RecordedPage]
    findings: list[Finding]  # of the pages or citations that cannot be read, and were left alone
    commit: str | None


class _Task(NamedTuple):
    """What a worker is given of one page."""

    path: str
    content: bytes
    ledger: Ledger
    review: str


class _Made(NamedTuple):
    """A page's new records, and how many quotes its statements have."""

    records: list[Recorded]
    quotes: int


@job
def record_sources(wiki: Wiki, pages: Sequence[str] = (), *, commit: bool = True) -> Recording:
    """Record the copies that the clone has of these pages' sources, or of all. Nothing is fetched.

    No page is touched, so no sign-off is voided. Copies that were added by hand are quoted too.
    """
    with transaction(wiki, commit=commit) as tx:
        view = tx.working()
        ids = view.resolve(pages) if pages else list(view.paths)
        watcher = Watcher(tx, view)
        recorded, edits, findings = [], dict[str, list[Edit]](), []
        results = tx.progress(_record_all(view, ids, watcher.library), len(ids), "Recording")
        for result, page_id in zip(results, ids, strict=True):
            if isinstance(result, Finding):
                findings.append(result)
                continue
            before = watcher.watch(page_id)
            held = {each.url for each in before.sources if _would_hide_a_move(each)}
            kept = result._replace(records=[r for r in result.records if r.url not in held])
            new = adding_edits(view, page_id, watcher.ledger(page_id), sources=kept.records)
            recorded.append(_outcome(watcher, before, batch_folder(view, page_id), kept))
            edits |= {page_id: new} if new else {}
        every = [edit for each in edits.values() for edit in each]
        made = tx.write(every, f"Record the sources of {named_in_subject(edits)}\n")
    return Recording(recorded, findings, made)


def recording_edits(view: View, page_id: str, page: Page, library: Library) -> list[Edit]:
    """Return the edits that record a page's sources as it is signed. Damage raises `Unreadable`.

    No word is taken from a copy that was added by hand.
    """
    if isinstance(task := _task(view, page_id), Finding):
        raise Unreadable(task)
    made = _made(page, task, library, quotes_hand_copies=False)
    return adding_edits(view, page_id, task.ledger, sources=made.records)


def _record_all(view: View, ids: Sequence[str], library: Library) -> Iterator[_Made | Finding]:
    """Yield each page's new records, or why the page or its citations cannot be read."""
    calls = ((_task(view, page_id), view.schema, library) for page_id in ids)
    return map_on_all_cores(_record, calls, len(ids))


def _task(view: View, page_id: str) -> _Task | Finding:
    try:
        content, summary = view.content(page_id), view.summary(page_id)
    except Unreadable as error:
        return error.finding
    (ledger, findings), review = read_ledger(view, summary), last_full_review(view, summary)
    return findings[0] if findings else _Task(view.path_of(page_id), content, ledger, review.digest)


def _record(task: _Task | Finding, schema: Schema, library: Library) -> _Made | Finding:
    if isinstance(task, Finding):
        return task
    try:
        page = read_page(task.content, task.path, schema)
        return _made(page, task, library, quotes_hand_copies=True)
    except Unreadable as error:
        return error.finding


def _made(page: Page, task: _Task, library: Library, *, quotes_hand_copies: bool) -> _Made:
    facts = Facts(page, task.ledger, urls := cited_urls(page))
    recorder = Recorder(facts, task.review, quotes_hand_copies=quotes_hand_copies)
    copies = {url: copy for url in urls if (copy := _opened(url, library))}
    records = (recorder.record(copy, task.ledger.record(url)) for url, copy in copies.items())
    return _Made(list(filter(None, records)), sum(map(len, facts.quoted.values())))


def _opened(url: str, library: Library) -> Opened | None:
    copy, document = library.copy(url), library.document(url)
    if copy is None or document is None or document.unreadable:
        return None
    return Opened(copy.hash, str(copy.confirmed), SourceText(url, document, copy.by_hand))


def _would_hide_a_move(source: WatchedSource) -> bool:
    """Tell whether a new record would end the report of a move. A lost quote stays lost."""
    lost = [each.statement for each in source.lost]
    return any(move.is_beaten or move.statement not in lost for move in source.moved)


def _outcome(watcher: Watcher, before: WatchedPage, folder: str, made: _Made) -> RecordedPage:
    page_id = before.id
    urls, new = watcher.cited_by(page_id), {each.url: each for each in made.records}
    records = [
        each for url in urls if (each := new.get(url) or watcher.ledger(page_id).record(url))
    ]
    return RecordedPage(
        before=before,
        path=folder,
        is_written=bool(new),
        sources=len(records),
        passages=made.quotes + sum(len(each.found) for each in records),
        without_copy=[
            url for url in urls if not ((copy := watcher.library.copy(url)) and copy.hash)
        ],
        by_hand=[url for url, each in new.items() if any(f.quote.by_hand for f in each.found)],
    )
