"""Judges a page's claims by the copies of its sources, and puts each beside its backing."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from types import MappingProxyType
from typing import NamedTuple

from editor.claims.backing import is_made_by, result_of
from editor.claims.batch import Quote
from editor.claims.claim import Claim, Judged, Kind, Verdict
from editor.claims.extraction import claims_of
from editor.claims.jobs.statements import PageStatements, ShownStatement
from editor.claims.report import CitationStanding, Cited, ClaimResult, PageClaims, is_in_body
from editor.claims.verdicts import judge, unrelated_sources
from editor.errors import BenchwikiError, Refused
from editor.page.quotes import Reading
from editor.page.reader import FrontMatter, Page
from editor.sources.document import Document
from editor.sources.jobs.library import Library, cited_urls
from editor.wiki.arguments import job
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.view import View
from editor.wiki.wiki import Wiki

_DOCUMENTS_KEPT = 32  # pages that follow each other often cite the same sources


class ClaimChecker:
    """Checks the claims of pages against this clone's copies. It never uses the network."""

    def __init__(self, wiki: Wiki, view: View | None = None) -> None:
        self._view, self.library = view or wiki.working(), Library(wiki)
        self._document = lru_cache(_DOCUMENTS_KEPT)(self.library.document)
        self.statements = lru_cache(1)(partial(PageStatements, self._view, self.library))

    def has_copies(self, page: FrontMatter) -> bool:
        """Tell whether any source of the page has a copy, without reading one."""
        return any(copy and copy.hash for copy in map(self.library.copy, cited_urls(page)))

    def with_copies(self, ids: Collection[str]) -> Iterator[tuple[str, Page]]:
        """Yield each of these pages that can be read and has a copy of a source."""
        view = self._view
        for page_id in view.progress(ids, len(ids), "Checking claims"):
            with suppress(Refused):
                if self.has_copies(view.front_matter(page_id)):
                    yield page_id, view.page(page_id)

    def claims(
        self, page_id: str, page: Page, *, since: Page | None = None, sentences: bool = True
    ) -> PageClaims:
        """Judge a page's claims, or only those that its earlier revision `since` does not make.

        Without `sentences`, one that has no value is left out, unless it has a quote.
        """
        statements = self.statements(page)
        backings = _Backings(statements if statements.ledger.batches else None)
        every, known = claims_of(page), set(claims_of(since) if since else ())
        wanted = [
            claim
            for claim in every
            if claim not in known and (sentences or claim.value or backings.of(claim))
        ]
        caveat = " ".join(f"{each.path}: {each.message}." for each in statements.findings)
        result = PageClaims(page_id, statements.summary.digest or "", caveat=caveat)
        if since and not wanted:
            return result._replace(only_changed=True, has_copies=self.has_copies(page))
        sources = {url: self._document(url) for url in cited_urls(page)}
        judged = _judged(page, wanted, every, sources)
        lines = _Lines(page)
        by_hand = [url for url in sources if (copy := self.library.copy(url)) and copy.by_hand]
        entries = [
            backings.entry(each)._replace(line=lines.of(each.claim), by_hand=by_hand)
            for each in judged
        ]
        lacking = {
            url: self._why(url) for url, copy in sources.items() if not copy or copy.unreadable
        }
        in_part = {url: it.gap for url, it in sources.items() if it and it.passages and it.gap}
        cited = {e.cited.source for e in entries if e.cited and not e.cited.is_exposed}
        idle = [] if since else unrelated_sources(page, judged, sources)
        return result._replace(
            entries=entries,
            has_copies=len(lacking) < len(sources),
            without_copy=lacking,
            read_in_part=in_part,
            by_hand=by_hand,
            idle=[url for url in idle if url not in cited and url not in in_part],
            only_changed=since is not None,
        )

    def _why(self, url: str) -> str:
        document, copy = self._document(url), self.library.copy(url)
        return document.unreadable if document else copy.why if copy else ""


def _judged(
    page: Page, wanted: Sequence[Claim], every: Sequence[Claim], sources: dict[str, Document | None]
) -> list[Judged]:
    """Judge the wanted claims. The others are judged only if a number may be their total."""
    judged, chosen = judge(page, wanted, sources), set(wanted)
    others = [claim for claim in every if claim.kind is Kind.NUMBER and claim not in chosen]
    lacking = (each for each in judged if each.verdict not in (Verdict.FOUND, Verdict.DERIVED))
    if others and any(each.claim.kind is Kind.NUMBER for each in lacking):
        return judge(page, [*wanted, *others], sources)[: len(wanted)]
    return judged


class _Backings:
    """Finds the quotes of the statement that makes a claim."""

    def __init__(self, statements: PageStatements | None) -> None:
        self._statements, self._found = statements, dict[tuple[str, str], Quote]()
        self._by_path: dict[str, list[ShownStatement]] = {}
        if statements is None:
            return
        for backed in statements.backed.values():
            if backed.backing and backed.backing.kind != "own":
                shown = ShownStatement(backed, statements.quotes(backed))
                self._by_path.setdefault(backed.statement.path, []).append(shown)
        for record in filter(None, map(statements.ledger.record, cited_urls(statements.page))):
            self._found = {
                (f.path, f.value): f.quote for f in record.found if f.quote.passage
            } | self._found

    def of(self, claim: Claim) -> ShownStatement | None:
        near = self._by_path.get(claim.path, ())
        return next((each for each in near if is_made_by(claim, each.backed.statement)), None)

    def entry(self, judged: Judged) -> ClaimResult:
        if (shown := self.of(judged.claim)) is None:
            return result_of(judged, None, {})._replace(cited=self._recorded(judged.claim))
        standings = {each.quote: each.standing for each in shown.quotes}
        return result_of(judged, shown.backed.backing, standings)

    def _recorded(self, claim: Claim) -> Cited | None:
        """Return the passage in which a value was found when its source was recorded."""
        if not (self._statements and (quote := self._found.get((claim.path, claim.value)))):
            return None
        standing = CitationStanding.UNCONFIRMED
        if source := self._statements.source(quote.source):
            if any(each and each.quote(quote.passage) for each in (source, source.as_written)):
                standing = CitationStanding.CONFIRMED
            elif not source.document.truncated:
                standing = CitationStanding.NOT_IN_COPY
        return Cited(quote.source, quote.passage, standing)


class _Lines:
    """Finds the line of a page's file on which a claim stands."""

    def __init__(self, page: Page) -> None:
        self._page = page

    def of(self, claim: Claim) -> int:
        if not is_in_body(claim):
            return self._page.place_of(tuple(claim.path.split("."))).line
        reading, title = self._reading, claim.path.removeprefix("body")[1:-1]
        # A table's cell is not written as its claim words it, so only its value can be found.
        for words, offset in ((claim.text, claim.start), (claim.text[claim.start :], 0)):
            for place in reading.find_in(title, words):
                return reading.line(place._replace(start=place.start + offset))
        return self._page.document.place_in_body(0).line

    @cached_property
    def _reading(self) -> Reading:
        return Reading(self._page)


class ClaimsToRead:
    """The claims of one page that has copies. `since` is the revision that was read before."""

    def __init__(self, checker: ClaimChecker, page_id: str, page: Page, since: Page | None) -> None:
        self._checker, self._id, self._page, self._since = checker, page_id, page, since

    @cached_property
    def latest(self) -> PageClaims:
        """Return the claims that are new to the reviewer."""
        if self._since is None:
            return self.whole
        return self._checker.claims(self._id, self._page, since=self._since, sentences=False)

    @cached_property
    def whole(self) -> PageClaims:
        """Return all of the page's claims."""
        return self._checker.claims(self._id, self._page, sentences=False)


class Claims(NamedTuple):
    """The claims of each page that could be read, and why the others could not."""

    pages: list[PageClaims]
    refused: dict[str, BenchwikiError]
    extent: Extent | None = None
    statements: Mapping[str, Sequence[ShownStatement]] = MappingProxyType({})  # by page


@job
def claims(wiki: Wiki, pages: Sequence[str] = (), *, window: Window = WHOLE) -> Claims:
    """Hold these pages, or else all, against the copies of their sources. No network is used."""
    view = wiki.working()
    ids, extent = window.cut(view.resolve(pages) or view.paths)
    statements: dict[str, Sequence[ShownStatement]] = {}
    checker, result = ClaimChecker(wiki, view), Claims([], {}, extent, statements)
    for page_id in wiki.progress(ids, len(ids), "Checking claims"):
        try:
            page = view.page(page_id)
            result.pages.append(checker.claims(page_id, page))
            verdicts = {each.claim: each.verdict for each in result.pages[-1].entries}
            statements[page_id] = checker.statements(page).shown_with(verdicts)
        except Refused as error:
            result.refused[page_id] = error
    return result
