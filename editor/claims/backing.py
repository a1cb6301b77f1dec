"""Relates a statement's backing to its values: which quote states one, and which sum gives it."""

from collections.abc import Iterable, Mapping, Sequence

from editor.claims.agreement import Fit, fit
from editor.claims.arithmetic import read_derivation
from editor.claims.batch import Backing, Quote
from editor.claims.claim import Claim, Judged, Kind, Sighting, Verdict
from editor.claims.ledger import Backed
from editor.claims.quoting import QuoteStanding
from editor.claims.report import CitationStanding, Cited, ClaimResult, Part
from editor.claims.statement import Statement
from editor.claims.values import values_in
from editor.errors import UsageError
from editor.text import listed


def is_made_by(claim: Claim, statement: Statement) -> bool:
    """Tell whether a claim is one of those that a statement makes."""
    return claim.path == statement.path and claim.text in claim_texts(statement)


def claim_texts(statement: Statement) -> list[str]:
    """List the texts that a statement's claims can have. A cell's names its row and its column."""
    if not statement.columns:
        return [statement.text, *statement.parts]
    cells, name = zip(statement.columns, statement.parts, strict=False), statement.parts[0]
    return [
        text for head, cell in cells for text in (f"{name} ({head}): {cell}", f"{head}: {cell}")
    ]


def states(text: str, value: str, least: Fit = Fit.ROUNDED) -> bool:
    """Tell whether a text has a value, in whatever form."""
    return any(fit(ours, its) >= least for ours in values_in(value) for its in values_in(text))


def unquoted_numbers(backed: Backed) -> list[str]:
    """List the numbers of a statement that none of its quotes has."""
    if not backed.backing or backed.backing.kind != "quoted":
        return []
    numbers = (v.written for v in values_in(backed.statement.text) if v.kind is Kind.NUMBER)
    numbers = (each for each in numbers if each.lower() not in ("zero", "one"))  # mostly no count
    quotes = backed.backing.quotes
    return [n for n in dict.fromkeys(numbers) if not _stating(quotes, n, Fit.ROUNDED)]


def fault_of(backed: Backed) -> str:
    """Say why a stored backing is not what its kind claims, or nothing if it is.

    `cite` writes no such backing, but a file can be edited, and an old sum came without quotes.
    """
    if not (backing := backed.backing):
        return ""
    if backing.kind != "derived":
        has_more = backing.derived or (backing.kind == "own" and backing.quotes)
        return f"its backing is {backing.kind}, and holds parts of another kind" if has_more else ""
    try:
        derivation = read_derivation(backing.derived)
    except UsageError as error:
        return error.message
    numbers = (v.written for v in values_in(backed.statement.text) if v.number is not None)
    if not any(map(derivation.gives, numbers)):
        return "its sum gives none of its numbers"
    lacking = [each for each in derivation.parts if not _stating(backing.quotes, each, Fit.EXACT)]
    return f"its sum has no quote for {listed(lacking)}" if lacking else ""


def result_of(
    judged: Judged, backing: Backing | None, standings: Mapping[Quote, QuoteStanding]
) -> ClaimResult:
    """Return a claim beside its statement's backing. No backing makes a value `found`."""
    entry = ClaimResult(judged.claim, judged.verdict, judged.sightings)
    if judged.derivation:
        parts = tuple(map(Part, judged.derivation.split(" + "), judged.sightings))
        entry = entry._replace(derivation=judged.derivation, parts=parts)
    if not backing:
        return entry
    confirmed = [each for each in backing.quotes if standings[each] is QuoteStanding.CONFIRMED]
    if derived := _derived(entry, backing.derived, confirmed):
        return derived
    if not backing.quotes:
        return entry
    stating = _stating(backing.quotes, entry.claim.value, Fit.ROUNDED)
    quote = stating or backing.quotes[0]
    standing = CitationStanding(standings[quote])
    if standing is CitationStanding.CONFIRMED and entry.claim.kind is Kind.NUMBER and not stating:
        standing = CitationStanding.WITHOUT_VALUE
    if entry.verdict is None and standing is CitationStanding.CONFIRMED:
        entry = entry._replace(sightings=(Sighting(quote.source, quote.as_passage()),))
    return entry._replace(cited=Cited(quote.source, quote.passage, standing, is_picked=True))


def _derived(entry: ClaimResult, text: str, quotes: Sequence[Quote]) -> ClaimResult | None:
    """Return a claim as its sum leaves it, or None if the sum does not give it."""
    try:
        derivation = read_derivation(text)
    except UsageError:
        return None
    if not derivation.gives(entry.claim.value):
        return None
    found = ((part, _stating(quotes, part, Fit.EXACT)) for part in derivation.parts)
    parts = tuple(
        Part(part, Sighting(quote.source, quote.as_passage(), part, True) if quote else None)
        for part, quote in found
    )
    entry = entry._replace(derivation=text, parts=parts)
    sightings = tuple(part.sighting for part in parts if part.sighting)
    if len(sightings) < len(parts) or entry.verdict in (Verdict.FOUND, Verdict.DIFFERS):
        return entry
    return entry._replace(verdict=Verdict.DERIVED, sightings=sightings)


def _stating(quotes: Iterable[Quote], value: str, least: Fit) -> Quote | None:
    return next((quote for quote in quotes if states(quote.passage, value, least)), None)
