"""Gathers what watching has to know of a page: its values, its statements and their quotes."""

from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import chain

from editor.claims.batch import Quote
from editor.claims.claim import Claim
from editor.claims.extraction import claims_by_statement
from editor.claims.ledger import Ledger
from editor.claims.statement import Statement, statements_of
from editor.page.reader import Page
from editor.page.schema.standard import Direction
from editor.watch.citation import Citation
from editor.watch.top_scores import Contest
from editor.watch.words import likeness, stated_values, words


class Facts:
    """The facts of one page, each worked out when it is first asked for."""

    def __init__(self, page: Page, ledger: Ledger, urls: Collection[str]) -> None:
        self.page, self._ledger, self._urls = page, ledger, urls
        name, metric = page.fields.name.partition("(")[0], page.fields.metric
        is_lower = metric.direction == Direction.LOWER_IS_BETTER
        names = filter(words, [name, page.fields.id, *page.fields.aliases, metric.name])
        self.contest = Contest(tuple(names), is_lower)

    @cached_property
    def values(self) -> dict[Statement, list[Claim]]:
        """Return the claims of each statement that have a value."""
        every = claims_by_statement(self.page).items()
        return {statement: [each for each in its if each.value] for statement, its in every}

    @cached_property
    def claims(self) -> list[Claim]:
        """Return those of the whole page."""
        return list(dict.fromkeys(chain(*self.values.values())))

    @cached_property
    def quoted(self) -> dict[Statement, tuple[Quote, ...]]:
        """Return the quotes of each statement that has any."""
        backings = (
            (s, self._ledger.backing(s.id, self._urls)) for s in statements_of(self.page.meaning)
        )
        return {each: backing.quotes for each, backing in backings if backing and backing.quotes}

    def quotes_of(self, url: str) -> list[tuple[Statement, Quote]]:
        """List the quotes of one source, each with the statement that it backs."""
        return [(s, q) for s, quotes in self.quoted.items() for q in quotes if q.source == url]

    def statement_of(self, citation: Citation) -> Statement | None:
        """Return the statement most like a citation's passage, of those that have its value."""
        holders = (
            statement
            for statement, claims in self.values.items()
            if statement.path == citation.path and any(c.value == citation.value for c in claims)
        )
        passage = words(citation.passage.text)
        return max(holders, key=lambda each: likeness(words(each.text), passage), default=None)

    def values_in(self, statement: Statement, quote: Quote) -> Iterator[Citation]:
        """Yield those values of a statement that its quote states."""
        for claim in self.values[statement]:
            citation = Citation(claim.path, claim.value, claim.kind, quote.as_passage())
            stated = [each.written for each in stated_values(citation, quote.passage)]
            if stated or words(claim.value) <= words(quote.passage):
                yield citation._replace(stated=next(iter(stated), claim.value))
