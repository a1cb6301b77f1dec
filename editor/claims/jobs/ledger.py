"""Reads, adds to and moves a page's batches, which lie in `CITATIONS/PAGE/`."""

import posixpath
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from editor.claims.batch import (
    OLD_SUFFIX,
    SUFFIX,
    Backing,
    Batch,
    Checks,
    Recorded,
    Withdrawal,
    read_batch,
)
from editor.claims.ledger import Backed, Ledger
from editor.claims.statement import Statement, statements_of
from editor.errors import Unreadable
from editor.findings import Finding
from editor.page.reader import Page
from editor.page.schema.freshness import Stamp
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
    batches, findings = dict[str, Batch](), []
    for path in _files(view, page):
        try:
            if (data := view.snapshot.read(path)) is None:
                continue
            batch = read_either(data, path, partial(_statements, view, page.id))
            # A branch may bring an old file late, and that displaces no backing.
            is_old = path.endswith(OLD_SUFFIX)
            batches[path] = _without_rivals(batch, Ledger(batches)) if is_old else batch
        except Unreadable as error:
            findings.append(error.finding)
    return Ledger(batches, approved_ids(view, page) if batches else None), findings


def read_either(data: bytes, path: str, statements: Callable[[], Sequence[Statement]]) -> Batch:
    """Read a batch, or a file of an earlier release that was made for these statements."""
    if path.endswith(SUFFIX):
        return read_batch(data, path)
    from editor.upgrade.citations import read_old_file

    return read_old_file(data, path, statements)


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


def last_full_review(view: View, page: Summary) -> Stamp:
    """Return the review in a page's approved copy. An amendment's approval opens no source."""
    approval = view.approvals.last(page)
    return approval.page.signoffs.review if approval and approval.page else Stamp()


def adding_edits(
    view: View,
    page_id: str,
    ledger: Ledger,
    backings: Sequence[Backing] = (),
    checks: Sequence[Checks] = (),
    sources: Sequence[Recorded] = (),
) -> list[Edit]:
    """Return the edits that add these after all that the page has, and migrate its old file."""
    turn = ledger.next_turn
    starts = range(0, len(backings), _IN_A_FILE)
    batches = [Batch(turn=turn, backings=tuple(backings[at : at + _IN_A_FILE])) for at in starts]
    batches += [Batch(turn=turn, checks=tuple(checks))] if checks else []
    batches += [Batch(turn=turn, sources=tuple(sources))] if sources else []
    edits = [edit for batch in batches for edit in _filing(view, page_id, batch)]
    return edits and [*edits, *migrating_edits(view, page_id, ledger)]


def withdrawing_edits(
    view: View, page_id: str, statement: str, name: str, context: Context
) -> list[Edit]:
    """Return the edits that take back someone's checks of a statement, if they have any."""
    ledger = read_ledger(view, view.summary(page_id))[0]
    if not ledger.has_check_by(name, statement, context):
        return []
    withdrawn = (Withdrawal(statement=statement, by=name),)
    return _filing(view, page_id, Batch(turn=ledger.next_turn, withdrawn=withdrawn))


def migrating_edits(view: View, page_id: str, ledger: Ledger) -> Iterator[Edit]:
    """Yield the edits that put a batch in place of a page's file of the old format."""
    for path, batch in ledger.batches.items():
        if not path.endswith(SUFFIX):
            yield Edit(path, view.snapshot.read(path), None, is_moved=True)
            yield from _filing(view, page_id, batch)


def moving_edits(view: View, old_id: str, new_id: str) -> list[Edit]:
    """Return the edits that move a page's batches to a new id, or join them to another page's."""
    page, folder = view.summary(old_id), batch_folder(view, new_id)
    batches = read_ledger(view, page)[0].batches
    if new_id in view.paths:
        heir = view.summary(new_id)
        own, review = read_ledger(view, heir)[0], last_full_review(view, heir).digest
        batches = {path: _joined(batch, own, review) for path, batch in batches.items()}
    edits = []
    for path in _files(view, page):
        is_there = posixpath.dirname(path) == folder
        if is_there or (data := view.snapshot.read(path)) is None:
            continue
        if path in batches and (new_id in view.paths or not path.endswith(SUFFIX)):
            edits += _filing(view, new_id, batches[path])
        else:  # as it is, since it may be damaged or have keys of a later version
            name = posixpath.basename(path)
            target = f"{folder}/{name}" if name.endswith(SUFFIX) else folder + OLD_SUFFIX
            if (there := view.snapshot.read(target)) not in (None, data) or target == path:
                continue
            edits.append(Edit(target, there, data))
        edits.append(Edit(path, data, None, is_moved=True))
    return list({edit.path: edit for edit in edits}.values())


def _files(view: View, page: Summary) -> list[str]:
    """List a page's batches, and then the paths at which it may have an old file."""
    former = (each for each in page.former_ids if each not in view.paths)
    folders = [batch_folder(view, name) for name in dict.fromkeys((page.id, *former))]
    batches = [path for folder in folders for path in view.snapshot.files(folder, SUFFIX)]
    return [*batches, *(folder + OLD_SUFFIX for folder in folders)]


def _statements(view: View, page_id: str) -> list[Statement]:
    found = view.page_for(page_id)
    return statements_of(view.page(found).meaning) if found else []


def _filing(view: View, page_id: str, batch: Batch) -> list[Edit]:
    path = f"{batch_folder(view, page_id)}/{batch.name}"
    is_empty = not (batch.backings or batch.checks or batch.sources or batch.withdrawn)
    if is_empty:
        return []
    if (old := view.snapshot.read(path)) is not None:
        read_batch(old, path)  # what someone has typed into it is not overwritten
    return [Edit(path, old, batch.content)]


def _without_rivals(batch: Batch, ledger: Ledger) -> Batch:
    taken = {each.statement for other in ledger.batches.values() for each in other.backings}
    kept = tuple(each for each in batch.backings if each.statement not in taken)
    return batch.model_copy(update={"backings": kept})


def _joined(batch: Batch, heir: Ledger, review: str) -> Batch:
    """Keep of a duplicate's batch what its heir lacks. The heir's reviewer saw none of it."""
    new = (each for each in batch.sources if not heir.record(each.url))
    sources = tuple(each.model_copy(update={"after": review}) for each in new)
    return _without_rivals(batch, heir).model_copy(update={"sources": sources})
