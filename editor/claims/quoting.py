"""Finds a quote in the copy of a source, so that only a real passage can back a statement."""

from bisect import bisect_right
from enum import StrEnum, auto
from functools import cached_property
from itertools import accumulate

from editor.claims.batch import Quote
from editor.claims.ranking import Index
from editor.page.quotes import as_typed, places_of
from editor.sources.document import Document
from editor.text import tidy

_NEAREST = 3


class QuoteStanding(StrEnum):
    """Says what the reader's own copy of its source says of a quote."""

    CONFIRMED = auto()
    UNCONFIRMED = auto()  # the reader has no copy
    NOT_IN_COPY = "not-in-copy"


class SourceText:
    """The copy of one source as one text, in which words may run over several passages."""

    def __init__(self, url: str, document: Document, by_hand: bool = False) -> None:
        self.url, self.document, self.by_hand = url, document, by_hand

    def quote(self, words: str) -> Quote | None:
        """Return the whole sentences or rows in which these words stand, or None if they do not."""
        for start, end in places_of(tidy(words), self._searched):
            low, high = (bisect_right(self._starts, edge) - 1 for edge in (start, end - 1))
            whole = " ".join(self._texts[low : high + 1])
            return Quote.of(
                self.url, self.document.passages[low]._replace(text=whole), self.by_hand
            )
        return None

    def standing(self, quote: Quote) -> QuoteStanding:
        """Tell whether this copy has a quote's words."""
        return QuoteStanding.CONFIRMED if self.quote(quote.passage) else QuoteStanding.NOT_IN_COPY

    def nearest(self, words: str) -> list[Quote]:
        """List the passages that are most like these words."""
        passages = self.document.passages
        best = Index(self._texts).best(words, _NEAREST)
        return [Quote.of(self.url, passages[at], self.by_hand) for at in best]

    @cached_property
    def _texts(self) -> list[str]:
        return [tidy(passage.text) for passage in self.document.passages]

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(text) + 1 for text in self._texts), initial=0))

    @cached_property
    def _searched(self) -> str:
        return as_typed(" ".join(self._texts))
