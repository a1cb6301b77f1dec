"""Lets one person pull a page until it is researched and reviewed anew."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import NamedTuple

from editor.errors import Refused, Unreadable
from editor.evidence.jobs.subject import evidence_to_sign
from editor.rules.copies import Withdrawal
from editor.rules.signoffs.digest import undated_digest
from editor.rules.signoffs.retractions import Retraction, new_retraction, retraction_file
from editor.rules.standing import Approval
from editor.rules.summary import Summary
from editor.store.git import needs_history
from editor.wiki.arguments import job, one_line_of_text
from editor.wiki.evidence import is_evidence_name
from editor.wiki.expectation import require_unchanged
from editor.wiki.signing import signer_name
from editor.wiki.transaction import Edit, Transaction, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


class Retracted(NamedTuple):
    """A retraction, with the file and the commit that hold it."""

    entry: Retraction
    path: str
    commit: str | None


@job
def retract(
    wiki: Wiki,
    page: str,
    reason: str,
    *,
    evidence: bool = False,
    name: str | None = None,
    expect: Collection[str] = (),
    commit: bool = True,
) -> Retracted:
    """Bar the page's published words, and every sign-off that does not name this retraction.

    `expect` holds the digest of the page as the caller read it. With `evidence`, it is the
    evidence of that id that is retracted.
    """
    reason = one_line_of_text(reason, "--reason", "Say what is wrong with the page.")
    name = signer_name(wiki, name)
    with transaction(wiki, commit=commit) as tx:
        if evidence or is_evidence_name(page):
            return _retract_evidence(tx, page, reason, name, expect)
        view, committed = tx.working(), tx.head_under(tx.working().policy)
        (page_id,) = view.resolve([page], committed)
        holder = view if page_id in view.paths else committed
        summary, approval = _meant(holder, page_id, PurePath(page).name.removesuffix(".md"))
        require_unchanged(summary, expect)
        if approval and approval.copy.withdrawn is Withdrawal.CUT_OFF:
            raise needs_history(f"the last approved revision of {summary.id}")
        if not (approval or summary.signoffs.present()):
            fix = "A page without sign-offs is not published. Correct it, or delete it."
            raise Refused(
                f"{summary.id} has never been signed, so there is nothing to retract", fix
            )
        folder = view.settings.retractions_folder
        barring = view.context(tx.today).retraction_barring(summary)
        if barring and barring.id and (barring.name, barring.reason) == (name, reason):
            return Retracted(barring, retraction_file(folder, barring)[0], None)
        words = _words(holder, summary, approval)
        entry = new_retraction(summary.id, tx.now.isoformat(), name, reason, words)
        # A release holds the page under an earlier id for as long as its rename waits for review.
        ids = [summary.id, *(each for each in summary.earlier_ids if each not in view.paths)]
        files = dict(retraction_file(folder, entry._replace(page=each)) for each in ids)
        edits = [Edit(path, view.snapshot.read(path), data) for path, data in files.items()]
        made = tx.write(edits, f"Retract {summary.id}\n\nReason: {reason}\nRetracted-by: {name}\n")
    return Retracted(entry, edits[0].path, made)


def _retract_evidence(
    tx: Transaction, typed: str, reason: str, name: str, expect: Collection[str]
) -> Retracted:
    view = tx.working()
    folder = view.settings.retractions_folder
    subject = evidence_to_sign(view, typed)
    subject.require_as_read(expect)
    if not (words := subject.approved_words):
        message = f"the evidence for {subject.id} has no review, so there is nothing to retract"
        raise Refused(message, "Evidence without a review is not published.")
    for entry in subject.records.retractions:
        if (entry.name, entry.reason, entry.digests) == (name, reason, (words,)):
            return Retracted(entry, retraction_file(folder, entry)[0], None)
    entry = new_retraction(subject.name, tx.now.isoformat(), name, reason, [words])
    path, data = retraction_file(folder, entry)
    message = f"Retract the evidence for {subject.id}\n\nReason: {reason}\nRetracted-by: {name}\n"
    return Retracted(entry, path, tx.write([Edit(path, None, data)], message))


def _meant(view: View, page_id: str, typed: str) -> tuple[Summary, Approval | None]:
    """Return the page with its approval, or the duplicate of it that is published as `typed`."""
    page = view.summary(page_id)
    approval = view.approvals.last(page)
    is_merged = approval and approval.page and typed in approval.page.merged_ids
    for each in page.merged_ids if typed in page.merged_ids and not is_merged else ():
        duplicate = view.approvals.of_duplicate(page, each)
        if duplicate and duplicate.page and typed in (each, *duplicate.page.former_ids):
            return duplicate.page, duplicate
    return page, approval


def _words(view: View, page: Summary, approval: Approval | None) -> Iterator[str]:
    """Yield the digests of the approved words, or else of the signed ones."""
    with suppress(Unreadable):
        if approval and approval.page:
            yield approval.page.digest or ""
            yield undated_digest(view.approvals.page(approval))
        elif page.signed_words:
            yield from (page.signed_words, undated_digest(view.page(page.id)))
