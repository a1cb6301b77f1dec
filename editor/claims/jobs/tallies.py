"""Counts how many statements of each page are backed and checked. No source is read."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Self

from editor.claims.jobs.ledger import read_ledger
from editor.claims.jobs.ledgers import Ledgers, divide_pages
from editor.rules.context import Context
from editor.rules.summary import Summary
from editor.wiki.view import View


class Tally(NamedTuple):
    """Says how far a page or a wiki has come."""

    statements: int = 0
    backed: int = 0
    checked: int = 0

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> Self:
        """Add up the tallies of pages."""
        return cls(*map(sum, zip(*tallies, strict=True)))


def tallies(
    view: View, pages: Sequence[Summary], context: Context, *, is_whole: bool
) -> dict[str, Tally]:
    """Count these pages. A whole wiki without any citations is spared the reading, and has none."""
    ledgers = Ledgers(view)
    if is_whole and not ledgers:
        return {}

    def count(ids: list[str]) -> Iterator[Tally]:
        for page_id, (statements, urls) in zip(ids, divide_pages(view, ids), strict=True):
            page, found = view.summary(page_id), []
            if ledgers.files(page):
                found = read_ledger(view, page)[0].backed(statements, page, urls, context)
            backed = [each for each in found if each.backing]
            yield Tally(len(statements), len(backed), sum(bool(e.checked_by) for e in backed))

    counted = ledgers.cached("tallies", {page.id: (page,) for page in pages}, count, keep=is_whole)
    return {page_id: Tally(*row) for page_id, row in counted.items()}
