"""Judges a page's claims against the copies of its sources."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

from editor.claims.answer import answer
from editor.claims.arithmetic import with_totals
from editor.claims.claim import Claim, Judged, Kind, Sighting, Verdict
from editor.claims.extraction import claims_by_statement
from editor.claims.names import answer_name, mentions
from editor.claims.query import Query, query_of
from editor.claims.ranking import Index
from editor.claims.stated import StatedValues, stated_in
from editor.page.reader import Page
from editor.sources.document import Document

_CLOSEST = 3  # passages for a sentence without a value


def judge(
    page: Page, claims: Sequence[Claim], sources: Mapping[str, Document | None]
) -> list[Judged]:
    """Judge each claim, in order. A source that is None or unreadable has no copy.

    Nothing is `not-found` while a source has no copy, or was cut.
    """
    copies = _Copies(page.meaning.fields, sources)
    judged = with_totals(list(map(copies.judge, claims)))
    if sum(not each.truncated for each in copies.documents.values()) == len(sources):
        return judged
    return [
        each._replace(verdict=Verdict.NO_SOURCE) if each.verdict is Verdict.NOT_FOUND else each
        for each in judged
    ]


def hints(
    page: Page,
    sources: Mapping[str, Document | None],
    verdicts: Mapping[Claim, Verdict | None] | None = None,
) -> dict[str, Verdict]:
    """Return the worst verdict on the values of each statement that has any, by its id.

    A caller who has judged the page already gives its `verdicts`.
    """
    by_statement = claims_by_statement(page)
    if verdicts is None:
        claims = dict.fromkeys(each for its in by_statement.values() for each in its if each.value)
        verdicts = {each.claim: each.verdict for each in judge(page, list(claims), sources)}
    return {
        statement.id: min(given, key=list(Verdict).index)
        for statement, its in by_statement.items()
        if (given := [verdict for each in its if (verdict := verdicts.get(each))])
    }


class ValueFinder:
    """Looks for the values of one page in one source at a time, whatever the others say."""

    def __init__(self, page: Page, claims: Iterable[Claim]) -> None:
        self._fields = page.meaning.fields
        self._queries = {each: query_of(each, self._fields) for each in claims if each.value}

    def found_in(self, url: str, copy: Document) -> Iterator[tuple[Claim, Sighting | None]]:
        """Yield each claim that has a value, with its passage if the verdict would be `found`."""
        alone = _Copies(self._fields, {url: copy})
        for claim, query in self._queries.items():
            judged = alone.judge_value(claim, query)
            yield claim, judged.sightings[0] if judged.verdict is Verdict.FOUND else None


def unrelated_sources(
    page: Page, judged: Iterable[Judged], sources: Mapping[str, Document | None]
) -> list[str]:
    """List the URLs of the copies that neither name the benchmark nor back a claim."""
    found = (each for each in judged if each.verdict is Verdict.FOUND)
    backing = {sighting.source for each in found for sighting in each.sightings}
    unrelated = _Copies(page.meaning.fields, sources).unrelated - backing
    return [url for url in sources if url in unrelated]


class _Copies:
    """Holds the readable copies of one page's sources, and judges its claims by them."""

    def __init__(self, fields: Mapping[str, Any], sources: Mapping[str, Document | None]) -> None:
        self._fields = fields
        self.documents = {url: it for url, it in sources.items() if it and not it.unreadable}

    def judge(self, claim: Claim) -> Judged:
        if claim.kind is Kind.SENTENCE:
            closest = self._index.best(claim.text, _CLOSEST)
            return Judged(claim, None, tuple(self._passages[at] for at in closest))
        return self.judge_value(claim, query_of(claim, self._fields))

    def judge_value(self, claim: Claim, query: Query | None) -> Judged:
        """Judge a value by its query. A name has none."""
        if query:
            return Judged(claim, *answer(query._replace(unrelated=self.unrelated), self._stated))
        return Judged(claim, *answer_name(self._in_full(claim), self.documents))

    @cached_property
    def unrelated(self) -> frozenset[str]:
        """Return the sources that name neither the benchmark nor its family."""
        fields = self._fields
        names = [*re.split(r"[():]", fields.get("name", "")), *fields.get("aliases", [])]
        names += [fields.get("id", ""), fields.get("lineage", {}).get("family", "")]
        return frozenset(
            url
            for url, document in self.documents.items()
            if not any(mentions(url, document, name) for name in names)
        )

    @cached_property
    def _stated(self) -> dict[str, StatedValues]:
        return {url: stated_in(document) for url, document in self.documents.items()}

    @cached_property
    def _passages(self) -> list[Sighting]:
        return [Sighting(url, each) for url, it in self.documents.items() for each in it.passages]

    @cached_property
    def _index(self) -> Index:
        return Index(sighting.passage.text for sighting in self._passages)

    def _in_full(self, claim: Claim) -> Claim:
        """Put the whole name of one of the page's authors for a family name."""
        authors = self._fields.get("publisher", {}).get("authors", [])
        full = (name for name in authors if name.endswith(f" {claim.value}"))
        return claim._replace(value=next(full, claim.value)) if claim.kind is Kind.AUTHOR else claim
