"""Formats the statements of a walk with their passages, for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from editor.claims.batch import Quote
from editor.claims.claim import Verdict
from editor.claims.jobs.statements import ShownStatement
from editor.claims.marks import Piece, Shared, marked
from editor.claims.quoting import QuoteContext
from editor.claims.views.statements import fault_lines, gap_lines, quote_notes
from editor.claims.views.text import BY_HAND
from editor.review.jobs.briefing import Briefing
from editor.review.jobs.groups import Group
from editor.review.jobs.walk import Walk
from editor.text import counted, listed, shorten
from editor.threads.views import thread_lines
from editor.ui.lines import Line, Span, Style, wrap

_STYLES: dict[Shared, Style] = {
    Shared.WORD: "bold",
    Shared.VALUE: "cyan",
    Shared.LONE_VALUE: "yellow",
    Shared.NOTHING: "",
}
_OWN = "Own: no source is offered. It passes only as the page's judgement, or as not established."
_COMMITS = Span("taking a passage commits its words", "yellow")
_AROUND = 200  # characters on each side of a passage


def tally_text(group: Group, width: int) -> Iterator[Line]:
    """Yield how far the pages are backed and checked, and what this reader has saved."""
    saved = sum(len(page.agreed) for page in group.pages)
    more = f" You agreed with {saved:,} more, which your decision commits." if saved else ""
    yield from wrap([Span(f"{group.tally}.", "bold"), more], width)


def doubts_text(pages: Sequence[Briefing], width: int) -> Iterator[Line]:
    """Yield each statement under review that a source speaks against, with that passage."""
    for page in pages:
        for shown in page.doubtful:
            yield from ("", *_statement(shown, f"{page.id}, " * (len(pages) > 1), width))
            for each in shown.quotes:
                yield from _passage(each.quote, quote_notes([each]), shown, width)
            yield from _rivals(shown, width)


def step_text(
    walk: Walk, shown: ShownStatement, position: str, width: int, *, with_passages: bool
) -> Iterator[Line]:
    """Yield a statement, what it rests on or might, and the threads on it."""
    yield from ("", Span(f"── {position} ".ljust(width, "─"), "dim"))
    yield from _statement(shown, "", width)
    backing, quotes = shown.backed.backing, walk.passages(shown)
    if backing is None:
        offer = "These passages are only proposed:" if quotes else "No passage is proposed."
        yield from wrap(Span(f"Unbacked: nobody has said what it rests on. {offer}", "red"), width)
    elif backing.kind == "own":
        yield from wrap(Span(_OWN, "yellow"), width)
    else:
        yield f"Derived as {backing.derived}, from:" if backing.derived else "Quoted:"
    if quotes and not with_passages:
        yield Span("  the same as above", "dim")
    elif backing:
        for each in shown.quotes:
            around = walk.context(each.quote)
            yield from _passage(each.quote, quote_notes([each]), shown, width, around)
    else:
        yield from _proposals(quotes, shown, width)
    pieces = marked(shown.backed.statement.text, " ".join(q.passage for q in quotes)).statement
    if backing and quotes and (lone := [p.text for p in pieces if p.shared is Shared.LONE_VALUE]):
        yield from wrap(Span(f"Not written so in the passage: {listed(lone)}", "yellow"), width)
    yield from fault_lines(shown, width)
    yield from _rivals(shown, width) if backing else gap_lines(walk.gaps, width)
    for thread in walk.objected.get(shown.id, ()):
        yield from thread_lines(thread, width, "  ")


def walked_text(agreed: int, objected: int, left: int) -> Line:
    """Say how a walk has ended."""
    return f"Agreed with {counted(agreed, 'statement')}, objected to {objected:,}, left {left:,}."


def _statement(shown: ShownStatement, page: str, width: int) -> Iterator[Line]:
    statement = shown.backed.statement
    quotes = [each.quote for each in shown.quotes] or shown.proposed[:1]
    doubt = "  doubtful: a source has another value" * (shown.hint is Verdict.DIFFERS)
    head: Line = [page, Span(statement.path, "cyan"), Span(f"  {shown.id}", "dim")]
    yield from wrap([*head, Span(doubt, "red")], width, "", "  ")
    if statement.columns:
        yield from wrap(Span(" | ".join(statement.columns), "dim"), width, "  ")
    pieces = marked(statement.text, " ".join(each.passage for each in quotes)).statement
    yield from wrap(_spans(pieces) if quotes else statement.text, width, "  ")


def _rivals(shown: ShownStatement, width: int) -> Iterator[Line]:
    if rivals := Walk.rivals(shown):
        yield "The nearest passages that it does not quote:"
        yield from _proposals(rivals, shown, width, is_offered=False)


def _proposals(
    quotes: Sequence[Quote], shown: ShownStatement, width: int, *, is_offered: bool = True
) -> Iterator[Line]:
    """Yield passages, with each source named once above a run of them."""
    for source, run in groupby(enumerate(quotes, 1), lambda each: each[1].source):
        numbered = list(run)
        by_hand = [BY_HAND, *[_COMMITS] * is_offered] if numbered[0][1].by_hand else []
        yield from _noted(source, by_hand, width)
        for number, quote in numbered:
            pieces = _spans(marked(shown.backed.statement.text, quote.passage).passage)
            under = [Span(f" (under {each})", "dim") for each in quote.under[-1:]]
            lead: Line = ["  ", Span(str(number) if is_offered else " ", "cyan"), " │ "]
            yield from wrap([*pieces, *under], width, lead, "    │ ")


def _noted(place: str, notes: Sequence[Span], width: int) -> Iterator[Line]:
    said = [part for note in notes for part in ("; ", note)]
    return wrap([Span(place, "dim"), *said], width, "  ")


def _passage(
    quote: Quote,
    notes: Sequence[Span],
    shown: ShownStatement,
    width: int,
    around: QuoteContext | None = None,
) -> Iterator[Line]:
    around = around or QuoteContext(under=quote.under)
    where = [quote.source, *around.under, *([f"page {quote.page}"] if quote.page else [])]
    yield from _noted(" > ".join(where), notes, width)
    if before := " ".join(around.before):
        text = "…" * (len(before) > _AROUND) + before[-_AROUND:]
        yield from wrap(Span(text, "dim"), width, "  ┊ ", "  ┊ ")
    pieces = marked(shown.backed.statement.text, quote.passage).passage
    yield from wrap(_spans(pieces), width, "  │ ", "  │ ")
    if after := " ".join(around.after):
        yield from wrap(Span(shorten(after, _AROUND), "dim"), width, "  ┊ ", "  ┊ ")


def _spans(pieces: Sequence[Piece]) -> list[str | Span]:
    return [Span(text, _STYLES[shared]) for text, shared in pieces]
