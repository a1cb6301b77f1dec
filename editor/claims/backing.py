"""Checks a page's citations against the reader's own copies, which alone are trusted."""

import difflib
from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate

from editor.claims.agreement import Fit, fit
from editor.claims.arithmetic import read_derivation
from editor.claims.citations import Citation, Citations
from editor.claims.claim import Claim, Judged, Kind, Sighting, Verdict
from editor.claims.ranking import Index
from editor.claims.report import Cited, ClaimResult, Part, Standing
from editor.claims.values import Value, values_in
from editor.errors import UsageError
from editor.page.quotes import as_typed, places_of
from editor.sources.document import Document
from editor.text import tidy

_NEAREST = 3


class CopyText:
    """The copy of one source as one text, in which words may run over several passages."""

    def __init__(self, url: str, document: Document) -> None:
        self.url, self.passages = url, document.passages

    def find(self, words: str, claim: Claim) -> Sighting | None:
        """Return the whole passage around these words. It agrees if they hold the claim's value."""
        first = None
        for start, end in places_of(words, self._searched):
            low, high = (bisect_right(self._starts, edge) - 1 for edge in (start, end - 1))
            passage = self.passages[low]._replace(text=" ".join(self._texts[low : high + 1]))
            offset = self._starts[low]
            stated = _stated(claim, passage.text, start - offset, end - offset)
            if stated is not None:
                return Sighting(self.url, passage, stated, agrees=True)
            first = first or Sighting(self.url, passage)
        return first

    def nearest(self, words: str) -> list[str]:
        """List the passages that are most like these words."""
        best = [self._texts[at] for at in Index(self._texts).best(words, _NEAREST)]
        return best or difflib.get_close_matches(words[:200], self._texts, _NEAREST)

    @cached_property
    def _texts(self) -> list[str]:
        return [tidy(passage.text) for passage in self.passages]

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(text) + 1 for text in self._texts), initial=0))

    @cached_property
    def _searched(self) -> str:
        return as_typed(" ".join(self._texts))


def _stated(claim: Claim, text: str, start: int, end: int) -> str | None:
    """Return the claim's value as a stretch of the text writes it, or None if it does not."""
    if claim.kind is Kind.SENTENCE:
        return ""
    if claimed := _value_of(claim):
        within = (each for each in values_in(text) if start <= each.start < end)
        return next((each.written for each in within if fit(claimed, each) >= Fit.ROUNDED), None)
    is_named = places_of(claim.value.casefold(), as_typed(text[start:end].casefold()))
    return claim.value if is_named else None


def _value_of(claim: Claim) -> Value | None:
    """Return the claim's value as its sentence gives it. A name has none."""
    place = claim.start, claim.value
    return next(
        (each for each in values_in(claim.text) if (each.start, each.written) == place), None
    )


class Backing:
    """Adds to a page's verdicts what its citations say. A source that is None has no copy."""

    def __init__(self, citations: Citations, sources: Mapping[str, Document | None]) -> None:
        self._citations = citations
        self._recorded = [each for source in citations.sources for each in source.found]
        self._copies = {
            url: CopyText(url, copy) if copy and not copy.unreadable else None
            for url, copy in sources.items()
        }

    def entry(self, judged: Judged) -> ClaimResult:
        """Return a claim with its citation, and with the verdict that this leaves it."""
        claim, verdict, sightings, derivation = judged
        picked = self._citations.cited_for(claim)
        entry = ClaimResult(claim, verdict, sightings)
        if picked and picked.derivation:
            entry = self._derived(entry, picked.derivation)
        elif derivation:
            parts = tuple(map(Part, derivation.split(" + "), sightings))
            entry = entry._replace(derivation=derivation, parts=parts)
        recorded = [each for each in self._recorded if each.applies_to(claim)]
        for citation in [*filter(None, [picked]), *recorded]:
            if citation.source in self._copies:
                entry = self._with_citation(entry, citation, is_picked=citation is picked)
        return entry

    def _with_citation(
        self, entry: ClaimResult, citation: Citation, *, is_picked: bool
    ) -> ClaimResult:
        copy, words = self._copies[citation.source], citation.passage.text
        sighting = copy.find(words, entry.claim) if copy else None
        if sighting is None:
            standing = Standing.NOT_IN_COPY if copy else Standing.UNCONFIRMED
        elif is_picked and not sighting.agrees:
            standing = Standing.WITHOUT_VALUE
        else:
            standing, words = Standing.CONFIRMED, sighting.passage.text
        cited = Cited(citation.source, words, standing, is_picked)
        if cited.is_exposed:
            verdict = Verdict.UNSURE if entry.verdict is Verdict.FOUND else entry.verdict
            return entry._replace(cited=cited, verdict=verdict)
        if is_picked and sighting and entry.verdict is Verdict.DIFFERS:
            entry = entry._replace(sightings=(*entry.sightings, sighting))
        elif is_picked and sighting:
            contrary = [each for each in entry.sightings if each.value and not each.agrees]
            kept = contrary if entry.other_side else []
            entry = ClaimResult(entry.claim, entry.verdict and Verdict.FOUND, (sighting, *kept))
        return entry._replace(cited=entry.cited or cited)

    def _derived(self, entry: ClaimResult, text: str) -> ClaimResult:
        entry = entry._replace(derivation=text)
        try:
            derivation = read_derivation(text)
        except UsageError:
            return entry
        if not derivation.gives(entry.claim.value):
            return entry
        parts = tuple(Part(part, self._stating(part, entry.claim)) for part in derivation.parts)
        is_grounded = all(part.sighting for part in parts)
        if entry.verdict is Verdict.FOUND or (entry.verdict is Verdict.DIFFERS and not is_grounded):
            return entry._replace(parts=parts)
        if entry.verdict is not Verdict.DIFFERS:
            entry = entry._replace(sightings=tuple(filter(None, (p.sighting for p in parts))))
        has_footing = any(part.sighting for part in parts)
        return entry._replace(
            verdict=Verdict.DERIVED if has_footing else Verdict.UNSURE, parts=parts
        )

    def _stating(self, part: str, claim: Claim) -> Sighting | None:
        """Return the passage with this number that is closest to the claim in its words."""
        digits = part.replace(",", "").rstrip("%")
        found = [
            Sighting(url, passage, stated.written, agrees=True)
            for url, copy in self._copies.items()
            for passage in (copy.passages if copy else ())
            if digits in passage.text.replace(",", "")
            for stated in values_in(passage.text)
            if any(fit(claimed, stated) is Fit.EXACT for claimed in values_in(part))
        ]
        best = Index(each.passage.text for each in found).best(f"{claim.path} {claim.text}", 1)
        return found[best[0] if best else 0] if found else None
