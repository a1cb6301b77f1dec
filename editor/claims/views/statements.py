"""Formats the results of `claims` and `cite` for a terminal, a statement at a time."""

from collections.abc import Iterator, Mapping, Sequence

from editor.claims.backing import fault_of, is_made_by, unquoted_numbers
from editor.claims.batch import Quote
from editor.claims.claim import Verdict
from editor.claims.jobs.cite import CitedClaim
from editor.claims.jobs.claims import Claims
from editor.claims.jobs.statements import ShownQuote, ShownStatement
from editor.claims.marks import Shared, marked
from editor.claims.quoting import QuoteStanding
from editor.claims.report import ClaimResult, PageClaims
from editor.claims.statement import Statement
from editor.claims.tally import Tally
from editor.claims.views.text import (
    BAR,
    BY_HAND,
    MARGIN,
    contradiction,
    no_copies,
    source_notes,
)
from editor.text import counted, listed
from editor.ui.lines import Line, Span, Style, commit_span, wrap

_STANDINGS = {
    QuoteStanding.CONFIRMED: Span("confirmed by your copy", "dim"),
    QuoteStanding.UNCONFIRMED: Span("unconfirmed, as you have no copy", "yellow"),
    QuoteStanding.NOT_IN_COPY: Span("NOT in your copy", "red"),
}
_MARKS: dict[Shared, Style] = {Shared.WORD: "bold", Shared.VALUE: "cyan"}
_DOUBTFUL, _UNBACKED, _UNCHECKED, _CHECKED = _GROUPS = (
    "Doubtful",
    "No backing yet",
    "Backed, and not checked",
    "Checked",
)
_MOST_IN_FULL = 5  # of the statements that were just backed


def claims_text(result: Claims, width: int, *, everything: bool) -> Iterator[Line]:
    """Yield each page's statements by their standing. Of many pages, only the doubtful ones."""
    is_alone, bare = len(result.pages) == 1, []
    groups = _GROUPS if everything or is_alone else _GROUPS[:1]
    for page in result.pages:
        shown = result.statements[page.id]
        if page.has_copies or everything or is_alone or any(s.backed.backing for s in shown):
            yield from (*_page(page, shown, groups, width, everything), "")
        else:
            bare.append(page.id)
    if len(result.pages) - len(bare) > 1:
        every = [each for shown in result.statements.values() for each in shown]
        yield from wrap([Span("In all, ", "bold"), _progress(every)], width)
    if bare:
        yield from wrap(Span("\n".join(no_copies(bare)), "dim"), width)
    if len(bare) < len(result.pages) and not everything:
        yield Span("--all shows every statement with its quotes or proposed passages.", "dim")
    if not result.pages:
        yield "There is no page to hold against its sources."


def cited_text(result: CitedClaim, width: int) -> Iterator[Line]:
    """Yield what was backed, as a reviewer will see it. Of many, only what deserves a look."""
    if not result.statements:
        yield f"Nothing was backed on {result.page}."
    else:
        done = f"{counted(len(result.statements), 'statement')} of {result.page}"
        yield [Span("Backed ", "green"), done, commit_span(result.commit)]
    for shown in result.statements:
        values = _values_of(shown, result.entries)
        if (
            len(result.statements) <= _MOST_IN_FULL
            or _differs(values)
            or unquoted_numbers(shown.backed)
        ):
            yield from _statement(shown, values, width, in_full=True)
    if result.replaced:
        yield from wrap(f"This replaces the earlier backing of {listed(result.replaced)}.", width)
    if result.unbacked:
        left = counted(result.unbacked, "statement")
        yield f"Next: benchwiki cite {result.page}, for {left} without a backing"
    else:
        yield f"Every statement is backed. Next: benchwiki status {result.page}"


def statement_lines(statement: Statement, width: int) -> Iterator[Line]:
    """Yield a statement after its id. A field has its name, and a row its columns' headings."""
    cells = zip(statement.columns, statement.parts, strict=False)
    words = " | ".join(f"{column}: {cell}" for column, cell in cells) or statement.text
    label = [] if statement.is_in_body else [Span(f"{statement.path}: ", "cyan")]
    yield from wrap([*label, words], width, Span(f"  {statement.id}  ", "dim"), MARGIN)


def passage_lines(
    statement: Statement, quote: Quote, width: int, lead: Line = BAR, notes: Sequence[Span] = ()
) -> Iterator[Line]:
    """Yield a source's words with what they share with a statement marked, and where they are."""
    pieces = marked(statement.text, quote.passage).passage
    yield from wrap([Span(text, _MARKS.get(mark, "")) for text, mark in pieces], width, lead, BAR)
    page = f" (page {quote.page})" if quote.page else ""
    under = f", under {quote.under[-1]}" if quote.under else ""
    line: list[str | Span] = [Span(f"{quote.source}{page}{under}", "dim")]
    for note in notes or [BY_HAND] * quote.by_hand:
        line += [Span("; ", "dim"), note]
    yield from wrap(line, width, MARGIN)


def _page(
    page: PageClaims,
    shown: Sequence[ShownStatement],
    groups: Sequence[str],
    width: int,
    in_full: bool,
) -> Iterator[Line]:
    yield Span(f"── {page.id} ".ljust(width, "─"), "bold")
    yield from wrap(_progress(shown), width)
    by_path: dict[str, list[ClaimResult]] = {}
    for entry in page.entries:
        by_path.setdefault(entry.claim.path, []).append(entry)
    values = {s.id: _values_of(s, by_path.get(s.backed.statement.path, ())) for s in shown}
    for group in groups:
        if members := [each for each in shown if _group(each, values[each.id]) == group]:
            yield from ("", Span(group, "bold"))
        for each in members:
            yield from _statement(each, values[each.id], width, in_full or group == _DOUBTFUL)
    yield from source_notes(page, width)
    if step := _next_step(page, shown):
        yield from ("", f"Next: {step}")


def _progress(shown: Sequence[ShownStatement]) -> str:
    return f"{Tally.of([each.backed for each in shown])}."


def _next_step(page: PageClaims, shown: Sequence[ShownStatement]) -> str:
    if any(not each.backed.backing or fault_of(each.backed) for each in shown):
        return f"benchwiki {'cite' if page.has_copies else 'sources fetch'} {page.id}"
    if not all(each.backed.checked_by for each in shown):
        return f"once it is signed, someone else runs benchwiki review {page.id}"
    return ""


def _group(shown: ShownStatement, values: Sequence[ClaimResult]) -> str:
    is_missing = any(each.standing is QuoteStanding.NOT_IN_COPY for each in shown.quotes)
    if shown.backed.checked_by and not is_missing:
        return _CHECKED
    if shown.is_doubtful or _differs(values):
        return _DOUBTFUL
    return _UNCHECKED if shown.backed.backing else _UNBACKED


def _statement(
    shown: ShownStatement, values: Sequence[ClaimResult], width: int, in_full: bool
) -> Iterator[Line]:
    statement, backing = shown.backed.statement, shown.backed.backing
    yield from statement_lines(statement, width)
    if backing:
        yield from wrap(_standing(shown, in_full), width, MARGIN)
    for each in shown.quotes if in_full else ():
        yield from passage_lines(statement, each.quote, width, notes=quote_notes([each]))
    if not shown.backed.checked_by:
        yield from _hints(shown, values, width)
    if in_full and not backing and shown.proposed and not _differs(values):
        yield Span(f"{MARGIN}Proposed:", "dim")
        for quote in shown.proposed:
            yield from passage_lines(statement, quote, width)


def _standing(shown: ShownStatement, in_full: bool) -> list[str | Span]:
    backed, backing = shown.backed, shown.backed.backing
    assert backing
    kinds = {"own": "The page's own", "quoted": "Quoted", "derived": f"Derived: {backing.derived}"}
    line: list[str | Span] = [kinds[backing.kind]]
    for note in () if in_full else quote_notes(shown.quotes):
        line += ["; ", note]
    if backed.checked_by:
        line += ["  ", Span(f"✓ checked by {', '.join(map(str, backed.checked_by))}", "green")]
    return line


def gap_lines(gaps: Mapping[str, str], width: int) -> Iterator[Line]:
    """Yield the sources that may say more than was read of them."""
    for url, why in gaps.items():
        yield from wrap(Span(f"Not read in full: {url} ({why})", "yellow"), width, "", "  ")


def quote_notes(quotes: Sequence[ShownQuote]) -> list[Span]:
    """Say whether the reader's copies confirm these quotes, and what was added by hand."""
    said = (
        Span(f"unconfirmed: {q.why}", "yellow") if q.why else _STANDINGS[q.standing] for q in quotes
    )
    notes = list(dict.fromkeys(said))
    if any(each.is_copy_by_hand for each in quotes):
        return [*notes, BY_HAND]
    was_by_hand = any(each.quote.by_hand for each in quotes)
    return notes + [Span("quoted from a copy that was added by hand", "yellow")] * was_by_hand


def fault_lines(shown: ShownStatement, width: int, margin: str = "") -> Iterator[Line]:
    """Yield what is wrong with a statement's backing, if anything is."""
    if fault := shown.fault:
        yield from wrap(Span(f"It has to be backed again: {fault}.", "red"), width, margin)


def _hints(shown: ShownStatement, values: Sequence[ClaimResult], width: int) -> Iterator[Line]:
    for entry in _differs(values):
        yield from contradiction(entry, width)
    yield from fault_lines(shown, width, MARGIN)
    lacking = [each.claim.value for each in values if each.verdict is Verdict.NOT_FOUND]
    if unquoted := unquoted_numbers(shown.backed):
        yield from wrap(Span(f"Not in its quotes: {listed(unquoted)}", "yellow"), width, MARGIN)
    elif lacking and not shown.backed.backing:
        yield from wrap(Span(f"Not found in a source: {listed(lacking)}", "yellow"), width, MARGIN)


def _values_of(shown: ShownStatement, entries: Sequence[ClaimResult]) -> list[ClaimResult]:
    return [each for each in entries if is_made_by(each.claim, shown.backed.statement)]


def _differs(values: Sequence[ClaimResult]) -> list[ClaimResult]:
    return [each for each in values if each.verdict is Verdict.DIFFERS]
