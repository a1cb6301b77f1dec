"""Proposes, for each statement, the passages of a page's sources that a reader should see."""

from collections.abc import Sequence

from editor.claims.batch import Quote
from editor.claims.quoting import SourceText
from editor.claims.ranking import Index
from editor.claims.statement import Statement

PROPOSED = 3


def propose(statements: Sequence[Statement], sources: Sequence[SourceText]) -> list[list[Quote]]:
    """Return the best passages for each statement, in order."""
    passages = [(source, each) for source in sources for each in source.document.passages]
    index = Index(passage.text for _, passage in passages)
    best = (index.best(" ".join([*each.label, each.text]), PROPOSED) for each in statements)
    return [
        [
            Quote.of(source.url, passage, source.by_hand)
            for source, passage in map(passages.__getitem__, places)
        ]
        for places in best
    ]
