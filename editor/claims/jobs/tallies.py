"""Counts how many statements of each page are backed and checked. No source is read."""

from collections.abc import Sequence

from editor.claims.jobs.ledger import backed_statements, read_ledger
from editor.claims.jobs.ledgers import Ledgers
from editor.claims.statement import statements_of
from editor.claims.tally import Tally
from editor.errors import Unreadable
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

    def count(page: Summary) -> Tally:
        try:
            read = view.page(page.id)
        except Unreadable:
            return Tally()
        if not ledgers.files(page):
            return Tally(len(statements_of(read.meaning)))
        return Tally.of(backed_statements(read_ledger(view, page)[0], read, page, context))

    counted = ledgers.cached("tallies", pages, count, keep=is_whole)
    return {page_id: Tally(*row) for page_id, row in counted.items()}
