"""Formats the result of `eligibility`, for a terminal and as JSON."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from editor.evidence.gate import Disposition, Verdict
from editor.evidence.jobs.eligibility import Eligibility
from editor.evidence.model import Result, SourceKind
from editor.text import counted
from editor.ui.json import json_form
from editor.ui.lines import Line, Span, Style, wrap
from editor.ui.paging import extent_json

_STYLES: dict[Disposition, Style] = {Disposition.ACTIVE: "green", Disposition.UNVERIFIED: "yellow"}


def eligibility_text(result: Eligibility, width: int) -> Iterator[Line]:
    """Yield each benchmark's disposition, its evidence and what would change it."""
    counts = Counter(row.status for row in result.rows)
    parts = ", ".join(f"{counts[status]} {status}" for status in Disposition if counts[status])
    if not parts:
        yield "There is no evidence yet. For its form, see: benchwiki schema evidence"
        return
    yield Span(f"{counted(len(result.rows), 'benchmark')} on {result.as_of}: {parts}.", "bold")
    for row in result.rows:
        yield from ("", *_row(row, width))


def _row(row: Verdict, width: int) -> Iterator[Line]:
    until = f" until {row.eligible_until}, when {row.runs_out_first} runs out"
    status = Span(row.status, _STYLES.get(row.status, "cyan"))
    yield from wrap(
        [Span(row.id, "bold"), "  ", status, until if row.eligible_until else ""],
        width,
        rest="    ",
    )
    for result in row.results:
        yield from wrap(_result(result), width, "  ", "    ")
    for reason, remedy in row.unmet:
        yield from wrap(f"{reason[0].upper()}{reason[1:]}.", width, "  - ")
        yield from wrap(Span(remedy, "dim"), width, "    ")
    if row.is_behind:
        yield from wrap(f"An edit waits: benchwiki review --evidence {row.id}", width, "  ", "    ")
    if row.status is Disposition.UNASSESSED:
        yield "  It has no evidence file."


def _result(result: Result) -> Line:
    is_own = result.source_kind is SourceKind.MODEL_PROVIDER
    source = (
        Span("self-reported by its provider", "yellow")
        if is_own
        else result.source_kind.replace("_", " ")
    )
    score = f"{result.model_id}: {result.score} {result.unit}"
    return [f"{score}, {result.date_type} {result.evidence_date} (", source, ")"]


@json_form.register
def eligibility_json(result: Eligibility) -> dict[str, Any]:
    """Return each verdict as a release publishes it, with its expiry and its remedies."""
    rows = [
        {"id": row.id, **row.as_published()}
        | {
            "eligible_until": row.eligible_until and row.eligible_until.isoformat(),
            "runs_out_first": row.runs_out_first or None,
            "behind": row.is_behind,
            "remedies": [unmet.remedy for unmet in row.unmet],
        }
        for row in result.rows
    ]
    return {"as_of": result.as_of.isoformat(), "rows": rows} | extent_json(result.extent)
