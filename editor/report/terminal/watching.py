"""This module words the results of `sources record` and `sources watch` for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from editor.claims.citations import short_passage
from editor.claims.watching.standing import SourceStatus, WatchedSource
from editor.report.terminal.commit import commit_span
from editor.report.terminal.lines import Line, Span, Style, wrap
from editor.report.watch_wording import move_phrase, reason, summary
from editor.text import counted, listed

if TYPE_CHECKING:
    from editor.workflow.sources.record import Recording
    from editor.workflow.sources.watch import Watched

_STYLES: dict[SourceStatus, Style] = {SourceStatus.MOVED: "red", SourceStatus.DEAD: "red"}
_NEXT = {
    SourceStatus.MOVED: "Mend each page whose facts moved, and run: benchwiki research PAGE",
    SourceStatus.DEAD: "Replace each dead source, or cite an archived copy of it.",
    SourceStatus.CHANGED: "To check a page against a changed source: benchwiki claims PAGE",
    SourceStatus.UNRECORDED: "To watch what is unrecorded, run: benchwiki sources record",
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
    met = {source.status for page in result.pages for source in page.sources}
    yield from (advice for status, advice in _NEXT.items() if status in met)


def _source_lines(source: WatchedSource, width: int) -> Iterator[Line]:
    style = _STYLES.get(source.status, "green" if source.status.is_sound else "yellow")
    yield ["  ", Span(source.status.ljust(12), style), source.url]
    for move in source.moved:
        yield from wrap([Span(move.citation.path, "cyan"), f": {move_phrase(move)}"], width, "    ")
        now = short_passage(move.passage, move.now)
        for label, passage in (("was", move.citation.passage), ("now", now)):
            yield from wrap(passage.text, width, Span(f"      {label}: ", "dim"))
    if why := reason(source):
        yield from wrap(Span(why, "dim"), width, "    ")


def recording_text(result: Recording) -> Iterator[Line]:
    """Yield what was recorded, the moves that this wrote over, and the sources without a copy."""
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
            yield [Span("warning: ", "yellow"), f"{fact} Mend it now: no watch will say so again."]
    if lacking := {url for page in result.pages for url in page.without_copy}:
        yield f"There is no copy of {counted(len(lacking), 'source')}. Run: benchwiki sources fetch"
