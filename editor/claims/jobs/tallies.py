"""Counts how many statements of each page are backed and checked. No source is read."""

from collections.abc import Iterator, Sequence

from editor.claims.jobs.ledger import read_ledger
from editor.claims.jobs.ledgers import Ledgers, divide_pages
from editor.claims.tally import Tally
from editor.rules.context import Context
from editor.rules.summary import Summary
from editor.wiki.view import View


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
            yield Tally.of(found)._replace(statements=len(statements))

    counted = ledgers.cached("tallies", {page.id: (page,) for page in pages}, count, keep=is_whole)
    return {page_id: Tally(*row) for page_id, row in counted.items()}
