"""Reports the checks of statements that do not count, and approvals that come without theirs."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from editor.claims.batch import SUFFIX, Batch, Checks
from editor.claims.jobs.ledger import backed_statements, read_ledger
from editor.claims.jobs.ledgers import Ledgers
from editor.claims.ledger import Ledger
from editor.errors import Unreadable
from editor.findings import Finding, Place, Severity
from editor.rules.catalogue import UNCHECKED_APPROVAL, VOID_CHECK
from editor.rules.context import Context
from editor.rules.summary import Summary
from editor.store.history import changed_files
from editor.text import counted, listed, quoted
from editor.wiki.view import View


def void_checks(view: View, ids: list[str], context: Context, *, is_whole: bool) -> list[Finding]:
    """Warn of each check of these pages that was edited, or lacks its signature."""
    if VOID_CHECK.name in view.settings.ignore or not (ledgers := Ledgers(view)):
        return []

    def find(page: Summary) -> list[tuple[str, str, str]]:
        return list(_faults(read_ledger(view, page)[0], page, context))

    pages = filter(ledgers.files, map(view.summary, ids))
    found = ledgers.cached("void-checks", pages, find, keep=is_whole).values()
    return [_void(*fault) for faults in found for fault in faults]


def in_changed_checks(
    view: View, base: View, ids: list[str], context: Context, *, is_required: bool
) -> Iterator[Finding]:
    """Judge the checks that a branch brings, by today's keys, and its approvals by their checks."""
    snapshot, ledgers = view.snapshot, Ledgers(view)
    folder = snapshot.in_repo(view.settings.citations)
    pairs = changed_files(snapshot.repo, base.commit, None, {folder}) if ledgers else ()
    changed = {path.removeprefix(snapshot.prefix) for pair in pairs for path in pair if path}
    is_deep = view.settings.review_depth == "statements"
    for page in map(view.summary, ids):
        is_touched = not changed.isdisjoint(ledgers.files(page))
        needs_all = is_deep and _is_newly_approved(page, base)
        if not (is_touched or needs_all):
            continue
        ledger = read_ledger(view, page)[0]
        known = [signed.stamp for signed in read_ledger(base, page)[0].signed]
        today = replace(context, signatures=view.policy.signatures_after(known, context.as_of))
        for fault in _faults(ledger, page, today):
            if fault[0] in changed and is_required:
                yield _void(*fault)._replace(severity=Severity.ERROR)
            elif fault[0] in changed and VOID_CHECK.name not in view.settings.ignore:
                yield _void(*fault)
        if needs_all:
            with suppress(Unreadable):  # which has its own finding
                yield from _unchecked(view, page, ledger, today)


def _is_newly_approved(page: Summary, base: View) -> bool:
    """Tell whether the page carries an approval that the base has neither on it nor in its copy."""
    if not page.is_as_reviewed:
        return False
    copies = (base.approvals.header(each) for each in base.approvals.names_of(page))
    if any(page.signoffs.approval in c[0].known for c in copies if not isinstance(c, Finding)):
        return False
    return not (
        page.id in base.paths and base.summary(page.id).signoffs.approval == page.signoffs.approval
    )


def _unchecked(view: View, page: Summary, ledger: Ledger, context: Context) -> Iterator[Finding]:
    backed = backed_statements(ledger, view.page(page.id), page, context)
    if ids := [each.statement.id for each in backed if not each.checked_by]:
        message = (
            f"this wiki needs every statement checked, and {page.id} is approved with "
            f"{counted(len(ids), 'unchecked one')}: {listed(ids)}"
        )
        fix = f"Commit the files of its checks, or make them: benchwiki review {page.id}"
        found = Finding.at(page.place_of_signoff(""), message, fix, "freshness")
        yield UNCHECKED_APPROVAL.finding(page.path, found)


def _faults(ledger: Ledger, page: Summary, context: Context) -> Iterator[tuple[str, str, str]]:
    """Yield the path, the message and the fix of each."""
    again = f"benchwiki review {page.id}"
    checked = {check.statement for signed in ledger.signed for check in signed.checks}
    for path, batch in ledger.batches.items():
        if any(each.statement in checked for each in batch.backings) and _is_edited(path, batch):
            message = "this file was edited, and no check counts for a backing that it changed"
            yield path, message, f"Restore it from Git's history, and use: benchwiki cite {page.id}"
        for signed in batch.checks:
            if why := _why_void(signed, page, context):
                count = counted(len(signed.checks), "check")
                message = f"{count} by {quoted(signed.by)} cannot count: {why}"
                fix = f"Restore the file from Git's history, or delete it and check again: {again}"
                yield path, message, fix


def _is_edited(path: str, batch: Batch) -> bool:
    return path.endswith(SUFFIX) and posixpath.basename(path) != batch.name


def _why_void(signed: Checks, page: Summary, context: Context) -> str:
    if signed.digest != signed.expected_digest:
        return "the file was edited afterwards"
    if signed.page not in (page.id, *page.earlier_ids):
        return f"the file is of another page, {quoted(signed.page)}"
    if context.signatures and not context.signatures.accepts(signed.stamp):
        is_signed = bool(signed.signature)
        return "no valid key of theirs made the signature" if is_signed else "there is no signature"
    return ""


def _void(path: str, message: str, fix: str) -> Finding:
    return VOID_CHECK.finding(path, Finding.at(Place(), message, fix))
