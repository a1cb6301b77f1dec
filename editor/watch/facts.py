"""What watching has to know of a page: its values, its statements and their quotes."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from editor.claims.backing import claim_texts
from editor.claims.batch import Quote
from editor.claims.claim import Claim
from editor.claims.extraction import claims_of
from editor.claims.ledger import Ledger
from editor.claims.statement import Statement, statements_of
from editor.page.reader import Page
from editor.page.schema.standard import Direction
from editor.watch.citation import Citation
from editor.watch.rivals import Contest
from editor.watch.words import likeness, stated_values, words

TOP_SCORE = "saturation.top_score"
Key = TypeVar("Key")
Item = TypeVar("Item")


class Facts:
    """The facts of one page, each worked out when it is first asked for."""

    def __init__(self, page: Page, ledger: Ledger, urls: Collection[str]) -> None:
        self.page, self._ledger, self._urls = page, ledger, urls
        name, metric = page.fields.name.partition("(")[0], page.fields.metric
        is_lower = metric.direction == Direction.LOWER_IS_BETTER
        self.contest = Contest.of(
            [name, page.fields.id, *page.fields.aliases, metric.name], is_lower
        )

    @cached_property
    def claims(self) -> list[Claim]:
        """Return the page's claims that have a value."""
        return [claim for claim in claims_of(self.page) if claim.value]

    @cached_property
    def quoted(self) -> dict[Statement, tuple[Quote, ...]]:
        """Return the quotes of each statement that has any."""
        backings = ((s, self._ledger.backing(s.id, self._urls)) for s in self._statements)
        return {each: backing.quotes for each, backing in backings if backing and backing.quotes}

    def quotes_of(self, url: str) -> list[tuple[Statement, Quote]]:
        """List the quotes of one source, each with the statement that it backs."""
        return [(s, q) for s, quotes in self.quoted.items() for q in quotes if q.source == url]

    def include(self, citation: Citation) -> bool:
        """Tell whether the page still has the value of a citation."""
        return (citation.path, citation.value) in self._by_value

    def statement_of(self, citation: Citation) -> Statement | None:
        """Return the statement that has a citation's value and is most like its passage."""
        claims = self._by_value.get((citation.path, citation.value), ())
        holders = (each for claim in claims if (each := self._holder(claim)))
        passage = words(citation.passage.text)
        return max(holders, key=lambda each: likeness(words(each.text), passage), default=None)

    def values_in(self, statement: Statement, quote: Quote) -> Iterator[Citation]:
        """Yield those values of a statement that its quote states."""
        for claim in self._by_statement.get(statement, ()):
            citation = Citation(claim.path, claim.value, claim.kind, quote.as_passage())
            stated = [each.written for each in stated_values(citation, quote.passage)]
            if stated or words(claim.value) <= words(quote.passage):
                yield citation._replace(stated=next(iter(stated), claim.value))

    def _holder(self, claim: Claim) -> Statement | None:
        return self._by_text.get((claim.path, claim.text))

    @cached_property
    def _statements(self) -> list[Statement]:
        return statements_of(self.page.meaning)

    @cached_property
    def _by_text(self) -> dict[tuple[str, str], Statement]:
        every = reversed(self._statements)
        return {(each.path, text): each for each in every for text in claim_texts(each)}

    @cached_property
    def _by_value(self) -> dict[tuple[str, str], list[Claim]]:
        return _grouped(((claim.path, claim.value), claim) for claim in self.claims)

    @cached_property
    def _by_statement(self) -> dict[Statement | None, list[Claim]]:
        return _grouped((self._holder(claim), claim) for claim in self.claims)


def _grouped(pairs: Iterable[tuple[Key, Item]]) -> dict[Key, list[Item]]:
    groups: dict[Key, list[Item]] = {}
    for key, item in pairs:
        groups.setdefault(key, []).append(item)
    return groups
