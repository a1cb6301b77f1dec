"""Holds a page against its approved copy and its objections, to tell which approval stands."""

from collections.abc import Sequence
from datetime import date
from typing import TYPE_CHECKING, NamedTuple, Protocol

from editor.findings import Finding
from editor.rules.copies import ApprovedCopy, Withdrawal, list_digest
from editor.rules.objections import Objection, against_approval, unanswered
from editor.rules.signoffs.stamps import Role
from editor.rules.summary import Summary

if TYPE_CHECKING:
    from editor.rules.context import Context

# Before an upgrade, reverting an amendment's approval withdraws the one before it too.
_AMENDABLE = (None, Withdrawal.DISPUTED, Withdrawal.REVERTED)


class Approval(NamedTuple):
    """A page's approved copy, as the rules need it."""

    copy: ApprovedCopy  # which may lack its text
    page: Summary | None  # of that text, if it has one
    path: str = ""  # of its file; empty if none holds it yet


class Records(Protocol):
    """Gives what the tree holds about a page, beside the page itself."""

    def approval(self, page: Summary) -> Approval | None:
        """Return the page's approved copy, if it has one."""

    def objections(self, page: Summary) -> Sequence[Objection]:
        """List the page's objections, oldest first."""

    def is_rewritten(self, page: Summary, approval: Approval) -> bool:
        """Tell whether more than half of the page differs from its approved copy."""

    def damage(self, page: Summary) -> Sequence[Finding]:
        """List the faults of those files that cannot be read."""


class Standing(NamedTuple):
    """Says which approval of a page counts, or why none does."""

    approval: Approval | None = None
    withdrawal: Withdrawal | None = None
    is_current: bool = False  # the page is the approved one, whatever its layout
    is_outdated: bool = False  # it carries an approval that a later one has superseded

    @property
    def approved(self) -> Summary | None:
        """Return the approved revision, even if it is withdrawn."""
        return self.approval.page if self.approval else None

    @property
    def base(self) -> Summary | None:
        """Return the revision that an amendment can start from. One also settles a dispute."""
        return self.approved if self.withdrawal in _AMENDABLE else None

    @property
    def known(self) -> frozenset[str]:
        """Return the approvals that the copy accounts for."""
        return self.approval.copy.known if self.approval else frozenset()


def standing_of(page: Summary, approval: Approval | None, context: "Context") -> Standing:
    """Judge a page by its copy. An approved page that has none is its own."""
    assert context.records
    if context.records.damage(page):
        return Standing(approval, Withdrawal.DAMAGED)
    if approval is None:
        if not page.is_as_reviewed:
            return Standing()
        approval = Approval(own_copy(page), page)
    copy, approved, carried = approval.copy, approval.page, page.signoffs.approval
    if approved is None:
        return Standing(approval, Withdrawal(copy.withdrawn or Withdrawal.UNPROVEN))
    why = _contradiction(page, approval, approved, context)
    is_carried = carried in (copy.approval, *copy.rivals)
    is_current = not why and is_carried and page.is_as_reviewed and page.digest == approved.digest
    is_outdated = (
        not (why or is_current) and bool(carried) and (page.is_as_reviewed or not is_carried)
    )
    if not why and _is_sent_back(page, page if is_current else approved, context):
        why = Withdrawal.SENT_BACK
    return Standing(approval, why, is_current, is_outdated)


def own_copy(page: Summary) -> ApprovedCopy:
    """Return the copy that an approved page implies, without its text."""
    signoffs = page.signoffs
    earlier = {review.digest for review in signoffs.reviews} - {signoffs.approval}
    return ApprovedCopy(signoffs.approval, page.digest or "", tuple(sorted(earlier)))


def unanswered_objections(page: Summary, context: "Context") -> list[Objection]:
    """List the requests for changes that wait for the page to be signed again."""
    note = page.signoffs.sent_back
    in_page = [Objection("", *note)] if page.signoffs.is_sent_back else []
    if not context.records or not (filed := context.records.objections(page)):
        return in_page
    filed = [each for each in filed if each.request != note]  # an upgrade files the note too
    return in_page + unanswered(page.signoffs, page.signed_words, filed)


def _contradiction(
    page: Summary, approval: Approval, approved: Summary, context: "Context"
) -> Withdrawal | None:
    copy, ours, theirs = approval.copy, page.signoffs, approved.signoffs
    if approval.path and not copy.withdrawn and not _is_proven(page, copy, approved, context):
        return Withdrawal.UNPROVEN
    superseded = set(copy.supersedes)
    if context.signatures and theirs.latest_review.follows != list_digest(superseded):
        superseded = set() if approval.path else superseded  # nobody has signed for the list
    if ours.approval in copy.rivals and not copy.withdrawn:
        assert approved.digests
        if ours._replace(amendments=tuple(ours.settled)).mismatched(approved.digests):
            return Withdrawal.DISPUTED
    elif ours.approval not in ("", copy.approval, *copy.rivals, *superseded):
        return Withdrawal.CONTRADICTED
    if copy.withdrawn:
        return Withdrawal(copy.withdrawn)
    waiting = {link.stamp.digest for link in ours.links("") if not link.review.digest}
    # A copy that no file holds yet comes from history, which tells a revert from new research.
    if approval.path and any(link.stamp.digest in waiting for link in theirs.links("")):
        return Withdrawal.TAKEN_OFF
    return None


def _is_proven(page: Summary, copy: ApprovedCopy, approved: Summary, context: "Context") -> bool:
    """Tell whether a copy's own sign-offs cover its words, and are signed where they have to be."""
    signoffs = approved.signoffs
    is_whole = approved.is_as_reviewed and signoffs.approval == copy.approval
    if not is_whole or any(finding.rule == "id-mismatch" for finding in approved.findings):
        return False
    # What the page carries too is reported for the page.
    others = set(signoffs.stamps()).difference(page.signoffs.stamps())
    return not context.signatures or all(map(context.signatures.accepts, others))


def _is_sent_back(page: Summary, approved: Summary, context: "Context") -> bool:
    assert context.records
    signoffs, note = approved.signoffs, page.signoffs.sent_back
    if any(against_approval(signoffs, approved.digest or "", context.records.objections(page))):
        return True
    # Earlier versions wrote the request into the page. One made of an expired review spares it.
    if not page.signoffs.is_sent_back or page.signoffs.last_link != signoffs.last_link:
        return False
    has_expired = (
        signoffs.review.date
        and note.date
        and (context.last_fresh_day(Role.REVIEW, signoffs.review) < date.fromisoformat(note.date))
    )
    return not has_expired
