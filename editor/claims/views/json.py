"""Formats the results of `claims` and `cite` as JSON."""

from typing import Any

from editor.claims.batch import Quote
from editor.claims.claim import Sighting
from editor.claims.jobs.cite import CitedClaim
from editor.claims.jobs.claims import Claims
from editor.claims.jobs.statements import ShownStatement
from editor.claims.report import ClaimResult, PageClaims, tally
from editor.ui.errors import refused_json
from editor.ui.json import json_form
from editor.ui.paging import extent_json


@json_form.register
def claims_json(result: Claims) -> dict[str, Any]:
    """Return each page's claims, and why each other page could not be read."""
    pages = [
        page_claims_json(page)
        | {"statements": list(map(statement_json, result.statements[page.id]))}
        for page in result.pages
    ]
    return {"pages": pages, "refused": refused_json(result.refused)} | extent_json(result.extent)


@json_form.register
def statement_json(shown: ShownStatement) -> dict[str, Any]:
    """Return a statement with its backing, the passages proposed for it, and who checked it."""
    backed, backing = shown.backed, shown.backed.backing
    quotes = [
        _quote(each.quote) | {"standing": each.standing, "copy_by_hand": each.is_copy_by_hand}
        for each in shown.quotes
    ]
    return {
        "id": shown.id,
        "version": backed.version,
        "path": backed.statement.path,
        "text": backed.statement.text,
        "backing": backing.kind if backing else None,
        "derived": (backing.derived or None) if backing else None,
        "quotes": quotes,
        "proposed": list(map(_quote, shown.proposed)),
        "checked_by": list(map(str, backed.checked_by)),
        "doubtful": shown.is_doubtful,
    }


def _quote(quote: Quote) -> dict[str, Any]:
    return {"source": quote.source, "passage": quote.passage, "by_hand": quote.by_hand}


@json_form.register
def cited_json(result: CitedClaim) -> dict[str, Any]:
    """Return the statements that were backed, the values in them, and the commit."""
    return {
        "id": result.page,
        "statements": list(map(statement_json, result.statements)),
        "claims": list(map(_entry, result.entries)),
        "unbacked": result.unbacked,
        "commit": result.commit,
    }


@json_form.register
def page_claims_json(page: PageClaims) -> dict[str, Any]:
    """Return one page's claims, their counts, and the sources that were of no help."""
    return {
        "id": page.id,
        "digest": page.digest,
        "only_changed": page.only_changed,
        "counts": tally([page]),
        "claims": list(map(_entry, page.entries)),
        "without_copy": [{"url": url, "why": why} for url, why in page.without_copy.items()],
        "read_in_part": [{"url": url, "why": why} for url, why in page.read_in_part.items()],
        "idle_sources": list(page.idle),
        "copies_by_hand": list(page.by_hand),
        "caveat": page.caveat,
    }


def _entry(entry: ClaimResult) -> dict[str, Any]:
    claim, other = entry.claim, entry.other_side
    parts = [{"value": part.value} | _sighting(part.sighting) for part in entry.parts]
    return {
        "path": claim.path,
        "text": claim.text,
        "value": claim.value or None,
        "verdict": entry.verdict,
        **_sighting(next(iter(entry.sightings), None)),
        "copy_by_hand": any(each.source in entry.by_hand for each in entry.sightings),
        "kind": claim.kind,
        "line": entry.line,
        "other_side": _sighting(other) if other else None,
        "passages": list(map(_sighting, entry.sightings)),
        "cited": entry.cited._asdict() if entry.cited else None,
        "derived": {"from": entry.derivation, "parts": parts} if entry.derivation else None,
    }


def _sighting(sighting: Sighting | None) -> dict[str, str | None]:
    return {
        "source": sighting.source if sighting else None,
        "passage": sighting.passage.text if sighting else None,
        "source_value": (sighting.value or None) if sighting else None,
    }
