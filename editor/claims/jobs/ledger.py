"""Reads and adds to a page's batches of backings and checks, which lie in `CITATIONS/PAGE/`."""

import posixpath
from collections.abc import Sequence

from editor.claims.batch import SUFFIX, Backing, Batch, Checks, read_batch
from editor.claims.ledger import Backed, Ledger
from editor.claims.statement import statements_of
from editor.errors import Unreadable
from editor.findings import Finding
from editor.page.reader import Page
from editor.rules.context import Context
from editor.rules.summary import Summary
from editor.sources.jobs.library import cited_urls
from editor.wiki.transaction import Edit
from editor.wiki.view import View

_IN_A_FILE = 200  # backings, so that no file passes the size limit


def batch_folder(view: View, page_id: str) -> str:
    """Return the folder of the batches that are filed under an id."""
    return posixpath.normpath(f"{view.settings.citations}/{page_id}")


def read_ledger(view: View, page: Summary) -> tuple[Ledger, list[Finding]]:
    """Read a page's batches, under its id or a former one, and the faults of damaged ones."""
    batches, findings = {}, []
    former = (each for each in page.former_ids if each not in view.paths)
    for name in dict.fromkeys((page.id, *former)):
        for path in view.snapshot.files(batch_folder(view, name), SUFFIX):
            try:
                batches[path] = read_batch(view.snapshot.read_listed(path), path)
            except Unreadable as error:
                findings.append(error.finding)
    return Ledger(batches, approved_ids(view, page) if batches else None), findings


def approved_ids(view: View, page: Summary) -> set[str] | None:
    """Return the ids of the statements that a page's pending amendments started from."""
    approval = view.approvals.last(page) if page.signoffs.pending else None
    if not (
        approval and approval.page and approval.page.signoffs.approval == page.signoffs.approval
    ):
        return None
    return {each.id for each in statements_of(view.approvals.page(approval).meaning)}


def backed_statements(
    ledger: Ledger, page: Page, summary: Summary, context: Context
) -> list[Backed]:
    """Return each statement of a revision with its backing and its checks. No source is read."""
    return ledger.backed(statements_of(page.meaning), summary, cited_urls(page), context)


def adding_edits(
    view: View,
    page_id: str,
    ledger: Ledger,
    backings: Sequence[Backing] = (),
    checks: Sequence[Checks] = (),
) -> list[Edit]:
    """Return the edits that add these backings and checks after all that the page has."""
    turn = ledger.next_turn
    starts = range(0, len(backings), _IN_A_FILE)
    batches = [Batch(turn=turn, backings=tuple(backings[at : at + _IN_A_FILE])) for at in starts]
    batches += [Batch(turn=turn, checks=tuple(checks))] if checks else []
    folder = batch_folder(view, page_id)
    return [Edit(f"{folder}/{batch.name}", None, batch.content) for batch in batches]
