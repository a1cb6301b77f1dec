"""Formats the results of `sources record` and `sources watch`: as text, Markdown and JSON."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from editor.claims.statement import Statement
from editor.sources.views import limit_notes
from editor.text import counted, listed
from editor.ui.json import json_form
from editor.ui.lines import Line, Span, Style, commit_span, wrap
from editor.ui.markdown import code, escape, heading_row, row
from editor.ui.paging import extent_json
from editor.watch.changes import SourceChange
from editor.watch.citation import short_passage
from editor.watch.jobs.record import Recording
from editor.watch.jobs.watch import Watched
from editor.watch.standing import Lost, Move, SourceStatus, WatchedSource

_STYLES: dict[SourceStatus, Style] = {SourceStatus.MOVED: "red", SourceStatus.DEAD: "red"}
_NEXT = {
    SourceStatus.MOVED: "Mend each page whose facts moved, and run: benchwiki research PAGE",
    SourceStatus.DEAD: "Replace each dead source, or cite an archived copy of it.",
    SourceStatus.CHANGED: "To check a page against a changed source: benchwiki claims PAGE",
    SourceStatus.UNRECORDED: "To watch what is unrecorded, run: benchwiki sources record",
}
_BACK_AGAIN = (
    "Mend each statement that lost its quote, or back it again:"
    " benchwiki cite PAGE --statement ID --url URL --passage WORDS"
)
_MOST_ROWS = 100
_TITLES = {
    SourceStatus.DEAD: "Dead sources",
    SourceStatus.CHANGED: "Sources that changed",
    SourceStatus.UNREACHABLE: "Sources that could not be read",
}


def watched_text(result: Watched, width: int) -> Iterator[Line]:
    """Yield the sources that need a look, the worst pages first, and then the summary."""
    quiet = (SourceStatus.UNRECORDED, SourceStatus.HOLDS, SourceStatus.UNCHANGED)
    for status in SourceStatus:
        if status in quiet and len(result.pages) > 1:
            continue
        for page in (page for page in result.pages if page.status is status):
            yield Span(page.id, "bold")
            for source in page.sources:
                if source.status not in quiet or len(result.pages) == 1:
                    yield from _source_lines(source, width)
            yield ""
    yield Span(summary(result), "bold")
    yield from (Span(note, "yellow") for note in _gaps(result))
    met = {source.status for page in result.pages for source in page.sources}
    if any(source.lost for page in result.pages for source in page.sources):
        yield _BACK_AGAIN
    yield from (advice for status, advice in _NEXT.items() if status in met)


def _source_lines(source: WatchedSource, width: int) -> Iterator[Line]:
    style = _STYLES.get(source.status, "green" if source.status.is_sound else "yellow")
    yield ["  ", Span(source.status.ljust(12), style), source.url]
    for move in source.moved:
        yield from wrap([Span(move.citation.path, "cyan"), f": {move_phrase(move)}"], width, "    ")
        if (statement := move.statement) and statement.text != move.citation.value:
            yield from wrap(statement.text, width, Span(f"      {statement.id}: ", "dim"))
        now = short_passage(move.passage, move.now)
        for label, passage in (("was", move.citation.passage), ("now", now)):
            yield from wrap(passage.text, width, Span(f"      {label}: ", "dim"))
    told = {(move.statement, move.citation.passage.text) for move in source.moved}
    for lost in source.lost:
        if (lost.statement, lost.quote.passage) not in told:
            yield from _lost_lines(lost, width)
    if why := reason(source):
        yield from wrap(Span(why, "dim"), width, "    ")


def _lost_lines(lost: Lost, width: int) -> Iterator[Line]:
    statement = lost.statement
    yield from wrap([Span(statement.path, "cyan"), ": a statement lost its quote"], width, "    ")
    said = {statement.id: statement.text, "was": lost.quote.passage, "nearest": lost.nearest}
    for label, words in said.items():
        yield from wrap(words, width, Span(f"      {label}: ", "dim")) if words else ()


def lost_and_added(change: SourceChange, width: int) -> Iterator[Line]:
    """Yield the quotes that a source has lost since the approval, and the passages it has added."""
    for lost in change.lost:
        yield from _lost_lines(lost, width)
    if change.added:
        yield Span("    Added since the approval:", "yellow")
    for passage in change.added:
        yield from wrap(passage, width, Span("      + ", "green"), "        ")
    if change.unseen_note:
        yield from wrap(Span(change.unseen_note, "yellow"), width, "    ")


def recording_text(result: Recording) -> Iterator[Line]:
    """Yield what was recorded, the moves that wait to be mended, and the sources without a copy."""
    if written := [page for page in result.pages if page.is_written]:
        sources = counted(sum(page.sources for page in written), "source")
        passages = counted(sum(page.passages for page in written), "passage")
        what = f"{sources} and {passages} for {listed([page.id for page in written])}"
        yield [Span("Recorded ", "green"), what, commit_span(result.commit)]
    else:
        yield "There is nothing new to record."
    for page in result.pages:
        for move in (move for source in page.before.sources for move in source.moved):
            fact = f"{page.id} {move.citation.path}: {move_phrase(move)}."
            yield [Span("warning: ", "yellow"), f"{fact} Mend the page, and sign it."]
    if by_hand := list(dict.fromkeys(url for page in result.pages for url in page.by_hand)):
        note = f"The record quotes copies that were added by hand: {listed(by_hand)}"
        yield [Span("note: ", "yellow"), note]
    if lacking := {url for page in result.pages for url in page.without_copy}:
        yield f"There is no copy of {counted(len(lacking), 'source')}. Run: benchwiki sources fetch"


def summary(result: Watched) -> str:
    """Return the sentence that counts the pages by status, the worst first."""
    counts = Counter(page.status for page in result.pages)
    statuses = ", ".join(f"{counts[each]:,} {each}" for each in SourceStatus if counts[each])
    return f"{counted(len(result.pages), 'page')}{': ' if statuses else ''}{statuses}."


def _gaps(result: Watched) -> list[str]:
    """Say what kept the watch from doing its job, if anything did."""
    notes = list(limit_notes(result.fetched)) or ["No source could be read."]
    return ["The watch is incomplete.", *notes] if result.is_incomplete else []


def move_phrase(move: Move) -> str:
    """Say what became of a page's value."""
    verb = "is beaten by" if move.is_beaten else "is now"
    return f"{move.citation.value} {verb} {move.now}"


def reason(source: WatchedSource) -> str:
    """Say why a source is not known to hold, apart from any facts that moved."""
    if source.gone:
        values = list(dict.fromkeys(each.value for each in source.gone))
        return f"no passage is left for {listed(values, 5)}"
    return source.why


def watch_markdown(result: Watched) -> str:
    """Return the facts that moved, with their passages, and then the sources that need a look."""
    moves = list(_move_rows(result))
    parts = ["## Source watch", summary(result) + ("" if moves else " No fact was seen to move.")]
    parts += map(escape, _gaps(result))
    parts += _section("Facts that moved", ("Page", "Fact", "Was", "Now", "Source"), moves)
    columns = ("Page", "Statement", "Quote", "Nearest now", "Source")
    parts += _section("Statements that lost their quote", columns, list(_lost_rows(result)))
    for status, title in _TITLES.items():
        rows = [
            row(code(page.id), code(source.url), escape(reason(source)))
            for page in result.pages
            for source in page.sources
            if source.status is status and (reason(source) or not source.lost)
        ]
        parts += _section(title, ("Page", "Source", "Why"), rows)
    findings = [finding for page in result.pages for finding in page.findings]
    faults = [row(code(finding.path), escape(finding.message)) for finding in findings]
    parts += _section("Files that cannot be read", ("File", "Why"), faults)
    return "\n\n".join(parts) + "\n"


def _move_rows(result: Watched) -> Iterator[str]:
    for page in result.pages:
        for source in page.sources:
            for move in source.moved:
                fact = f"{code(move.citation.path)}: {escape(move_phrase(move))}"
                was, now = move.citation.passage.text, short_passage(move.passage, move.now).text
                yield row(code(page.id), fact, escape(was), escape(now), code(source.url))


def _lost_rows(result: Watched) -> Iterator[str]:
    for page in result.pages:
        for source in page.sources:
            for statement, quote, nearest, _ in source.lost:
                said = f"{code(statement.id)} {code(statement.path)}: {escape(statement.text)}"
                passages = map(escape, (quote.passage, nearest))
                yield row(code(page.id), said, *passages, code(source.url))


def _section(title: str, columns: tuple[str, ...], rows: list[str]) -> list[str]:
    if not rows:
        return []
    table = "\n".join([heading_row(*columns), *rows[:_MOST_ROWS]])
    more = len(rows) - _MOST_ROWS
    rest = [f"And {more:,} more: `benchwiki sources watch`"] if more > 0 else []
    return [f"### {title} ({len(rows):,})", table, *rest]


@json_form.register
def watched_json(result: Watched) -> dict[str, Any]:
    """Return each page's status, each source's, and the facts that moved."""
    return {
        "pages": [
            {"id": page.id, "status": page.status, "sources": list(map(_source, page.sources))}
            for page in result.pages
        ],
        "incomplete": result.is_incomplete,
        "not_tried": sum(not each.is_tried for each in result.fetched),
        **extent_json(result.extent),
    }


@json_form.register
def recording_json(result: Recording) -> dict[str, Any]:
    """Return what each page's record holds, and the moved facts that wait to be mended."""
    pages = [
        {
            "id": page.id,
            "path": page.path,
            "written": page.is_written,
            "sources": page.sources,
            "passages": page.passages,
            "without_copy": page.without_copy,
            "moved": [_move(move) for source in page.before.sources for move in source.moved],
        }
        for page in result.pages
    ]
    findings = [finding._asdict() for finding in result.findings]
    return {"pages": pages, "findings": findings, "commit": result.commit}


def source_change_json(change: SourceChange) -> dict[str, Any]:
    """Return what a source has reworded, moved, lost or added since the approval."""
    return change._asdict() | {
        "reworded": [each._asdict() for each in change.reworded],
        "moved": [each._asdict() for each in change.moved],
        "lost": list(map(_lost, change.lost)),
        "added": list(change.added),
    }


def _source(source: WatchedSource) -> dict[str, Any]:
    moved, lost = list(map(_move, source.moved)), list(map(_lost, source.lost))
    return {"url": source.url, "status": source.status, "moved": moved, "lost": lost}


def _move(move: Move) -> dict[str, str | None]:
    fact = move.citation
    values = {"path": fact.path, "value": fact.value, "was": move.was, "now": move.now}
    return values | _named(move.statement)


def _lost(lost: Lost) -> dict[str, str | None]:
    passages = {"passage": lost.quote.passage, "nearest": lost.nearest or None}
    return _named(lost.statement) | {"path": lost.statement.path} | passages


def _named(statement: Statement | None) -> dict[str, str | None]:
    name, text = (statement.id, statement.text) if statement else (None, None)
    return {"statement": name, "text": text}
