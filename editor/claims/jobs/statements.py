"""Puts each statement of a page beside its backing, or beside the passages proposed for it."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from editor.claims.backing import fault_of
from editor.claims.batch import Quote, checksum
from editor.claims.claim import Claim, Verdict
from editor.claims.jobs.ledger import backed_statements, read_ledger
from editor.claims.ledger import Backed
from editor.claims.proposals import propose
from editor.claims.quoting import QuoteStanding, SourceText
from editor.claims.verdicts import hints
from editor.errors import Code, UsageError
from editor.page.reader import Page
from editor.sources.jobs.library import Library, cited_urls
from editor.text import did_you_mean, quoted
from editor.wiki.view import View
from editor.wiki.wiki import today


class ShownQuote(NamedTuple):
    """A quote with what the reader's own copy of its source says of it."""

    quote: Quote
    standing: QuoteStanding
    is_copy_by_hand: bool = False  # the reader's copy was added by hand
    lost_on: str = ""  # the day of a record that lacks it, if the reader has no copy as recent
    why: str = ""  # it is unconfirmed, if the copy is cut or unreadable, or has it elsewhere


class ShownStatement(NamedTuple):
    """A statement as a researcher or a reviewer is shown it."""

    backed: Backed
    quotes: Sequence[ShownQuote] = ()
    proposed: Sequence[Quote] = ()
    hint: Verdict | None = None  # the worst verdict on its values, which only orders the walk

    @property
    def id(self) -> str:
        return self.backed.statement.id

    @property
    def is_doubtful(self) -> bool:
        """Tell whether a source speaks against it, or lacks one of its quotes."""
        is_missing = any(each.standing is QuoteStanding.NOT_IN_COPY for each in self.quotes)
        return is_missing or any(q.lost_on for q in self.quotes) or self.hint is Verdict.DIFFERS

    @property
    def fault(self) -> str:
        """Say why its backing cannot be checked, apart from what the reader's copy lacks."""
        if lost := next((each for each in self.quotes if each.lost_on), None):
            return f"{lost.quote.source} no longer had its quote on {lost.lost_on}"
        return fault_of(self.backed)


class PageStatements:
    """The statements of one page. Its sources are read only when their passages are asked for."""

    def __init__(self, view: View, library: Library, page: Page) -> None:
        self.page, self.summary, self._library = page, view.summary_of(page), library
        self.ledger, self.findings = read_ledger(view, self.summary)
        self._context = view.context_without_neighbours(today())
        self._sources: dict[str, SourceText | None] = {}

    @cached_property
    def backed(self) -> dict[str, Backed]:
        """Map each statement's id to the statement with its backing and checks."""
        found = backed_statements(self.ledger, self.page, self.summary, self._context)
        return {each.statement.id: each for each in found}

    def named(self, name: str) -> Backed:
        """Return the statement that has this id, or refuse it."""
        if found := self.backed.get(name.strip().lower()):
            return found
        fix = did_you_mean(
            name, self.backed, f"List them: benchwiki claims {self.summary.id} --all"
        )
        message = f"{self.summary.id} has no statement {quoted(name)}; an edit gives one a new id"
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)

    def source(self, url: str) -> SourceText | None:
        """Return this clone's readable copy of a source that the page cites."""
        if url not in self._sources:
            copy, document = self._library.copy(url), self._library.document(url)
            self._sources[url] = None
            if copy and document and not document.unreadable:
                self._sources[url] = SourceText(url, document, copy.by_hand)
        return self._sources[url]

    def gap(self, url: str) -> str:
        """Say why a source, or its end, could not be read, if that is known."""
        if source := self.source(url):
            return source.document.gap if source.document.truncated else ""
        copy, document = self._library.copy(url), self._library.document(url)
        return document.gap if document else copy.why if copy else ""

    @cached_property
    def gaps(self) -> dict[str, str]:
        """Return that reason for each cited source that has one."""
        return {url: why for url in cited_urls(self.page) if (why := self.gap(url))}

    def quotes(self, backed: Backed) -> list[ShownQuote]:
        """Hold a statement's quotes against this clone's copies."""
        shown = []
        for quote in backed.backing.quotes if backed.backing else ():
            source = self.source(quote.source)
            standing = source.standing(quote) if source else QuoteStanding.UNCONFIRMED
            by_hand = bool(source and source.by_hand)
            why = ""
            if standing is QuoteStanding.UNCONFIRMED:
                why = _elsewhere(quote) if source and source.has(quote) else self.gap(quote.source)
            shown.append(ShownQuote(quote, standing, by_hand, self._lost_on(quote), why))
        return shown

    def _lost_on(self, quote: Quote) -> str:
        record = self.ledger.record(quote.source)
        if not (record and checksum(quote.passage) in record.lost):
            return ""
        day = copy.confirmed if (copy := self._library.copy(quote.source)) else None
        return "" if day and str(day) >= record.date else record.date

    @cached_property
    def shown(self) -> list[ShownStatement]:
        """Return every statement with its quotes and proposals, in reading order."""
        return self.shown_with(None)

    def shown_with(self, verdicts: Mapping[Claim, Verdict | None] | None) -> list[ShownStatement]:
        """Return the same, without judging the page again if its `verdicts` are at hand."""
        sources = {url: self.source(url) for url in cited_urls(self.page)}
        every = list(self.backed.values())
        proposals = propose([each.statement for each in every], [*filter(None, sources.values())])
        documents = {url: it.document if it else None for url, it in sources.items()}
        hinted = hints(self.page, documents, verdicts)
        return [
            ShownStatement(backed, self.quotes(backed), proposed, hinted.get(backed.statement.id))
            for backed, proposed in zip(every, proposals, strict=True)
        ]


def _elsewhere(quote: Quote) -> str:
    place = [*quote.under, *quote.key, *([f"page {quote.page}"] if quote.page else [])]
    return f"your copy has these words elsewhere, not at {' > '.join(place)}"
