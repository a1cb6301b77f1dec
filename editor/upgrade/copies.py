"""Makes the approved copies that a wiki lacks until its upgrade, from its history."""

from contextlib import suppress
from functools import cached_property

from editor.errors import Code, Refused, UsageError
from editor.rules.copies import ApprovedCopy, Withdrawal, plain_text
from editor.rules.objections import Objection
from editor.rules.signoffs.digest import Digests, Version
from editor.rules.signoffs.reading import signoffs_in
from editor.rules.signoffs.writing import with_signoffs
from editor.rules.standing import Approval
from editor.rules.summary import Summary
from editor.store.history import History
from editor.upgrade.history.approvals import ApprovedRevision, ReviewLost, approval_among
from editor.upgrade.history.duplicates import approval_before_merge
from editor.upgrade.history.revisions import Revisions
from editor.wiki.view import View

Named = tuple[str, ApprovedCopy]  # with the id under which it was approved


class OlderWiki:
    """Reads a view without `format = 2` as the releases before that format did."""

    def __init__(self, view: View) -> None:
        self._view = view

    def copy_of(self, page: Summary, stored: Approval | None) -> Named | None:
        """Return the copy that history gives a page, or None if what is stored says it all."""
        found = self._last_copy(page, stored)
        if found and found[1].text and Version.of(found[1].approval) is Version.V1:
            return found[0], self._as_reviewed(page.id, found[1])
        return found

    def _as_reviewed(self, page_id: str, copy: ApprovedCopy) -> ApprovedCopy:
        """Go back to the revision that was reviewed, if an edit that v1 cannot see came after."""
        revisions, signoffs = self._revisions(page_id), signoffs_in(copy.text.encode())
        if not (revisions and signoffs):
            return copy
        for node in reversed(revisions.nodes):
            if revisions.signoffs(node).review.typed != signoffs.review.typed:
                continue
            if plain_text(self._view.snapshot.repo.blob(node.blob)) == copy.text:
                break  # which spares most pages any parsing
            read = revisions.page(node)
            if read and not read.flaws and copy.approval in revisions.bindings(node):
                if (words := Digests.of(read).v2) == copy.words:
                    break
                try:
                    text = plain_text(with_signoffs(read, signoffs))
                except Refused:
                    return copy._replace(withdrawn=Withdrawal.LOST)
                return copy._replace(words=words, commit=node.commit, text=text)
        return copy

    def _last_copy(self, page: Summary, stored: Approval | None) -> Named | None:
        known = stored.copy.known if stored else frozenset()
        if is_its_own_approval(page):
            return None if page.signoffs.approval in known else self._as_it_stands(page, known)
        revisions = self._revisions(page.id)
        carried = self.approvals_in_history(page) | {page.signoffs.approval} - {""}
        if stored and carried <= known:
            return None
        if page.is_as_reviewed and page.signoffs.approval not in self.approvals_in_history(page):
            return self._as_it_stands(page, carried | known)  # its approval is not committed yet
        try:
            found = approval_among(revisions) if revisions else None
        except ReviewLost as lost:
            is_on_copy = stored and page.signoffs.approval == stored.copy.approval
            if stored and is_on_copy and lost.why is Withdrawal.REVERTED:
                copy = self._view.approvals.with_text(stored)
                return page.id, copy._replace(withdrawn=lost.why)
            return self._withdrawn(page, carried | known, lost.why)
        except UsageError as error:
            if error.code is not Code.NEEDS_HISTORY:
                raise
            return None if stored else self._withdrawn(page, carried, Withdrawal.CUT_OFF)
        is_untouched = page.is_as_reviewed and not page.signoffs.is_sent_back
        if found and is_untouched and page.signoffs.approval == found.signoffs.approval:
            return self._as_it_stands(page, carried | known)
        if found and stored and found.signoffs.approval in known:
            return None
        return _copy(found, carried | known) if found else None

    def copy_of_duplicate(self, heir: Summary, duplicate: str) -> Named | None:
        """Return the copy of a page that was merged into this one, as it was last approved."""
        if not self._past or heir.id not in self._past[0].paths:
            return None
        found = approval_before_merge(*self._past, heir, duplicate)
        return _copy(found, frozenset()) if found else None

    def approvals_in_history(self, page: Summary) -> frozenset[str]:
        """Return every approval that a revision of the page has carried."""
        if not (revisions := self._revisions(page.id)):
            return frozenset()
        return frozenset(each for node in revisions.nodes for each in revisions.carried(node.blob))

    def has_lost_approval(self, page: Summary, approval: str) -> bool:
        """Tell whether a later approval than this one was given, to words that no commit holds."""
        if not (revisions := self._revisions(page.id)):
            return False
        tips = [node for node in revisions.nodes if revisions.approval_of(node) == approval]
        earlier = (node for node in revisions.nodes if any(t.descends_from(node) for t in tips))
        known = {approval, *(each for node in earlier for each in revisions.carried(node.blob))}
        return bool(tips) and not self.approvals_in_history(page) <= known

    def last_objection(self, page: Summary) -> Objection | None:
        """Find the request for changes that was last written into a page, unless it is answered."""
        if not (revisions := self._revisions(page.id)):
            return None
        # The request stays in the page while it is mended. What was read is where it first appears.
        requests = (
            node
            for node in revisions.nodes
            if (signoffs := revisions.signoffs(node)).is_sent_back
            and all(revisions.signoffs(old).sent_back != signoffs.sent_back for old in node.parents)
        )
        if (sent := next(requests, None)) is None:
            return None
        # A squash can join the request with later edits, which the reviewer has not read.
        read, signoffs = revisions.page(sent), revisions.signoffs(sent)
        if read is None or read.flaws or signoffs.mismatched(Digests.of(read)):
            return None
        for node in revisions.nodes:
            is_later = node.descends_from(sent) and not revisions.signoffs(node).is_sent_back
            if is_later and (not node.blob or revisions.approval_of(node)):
                return None
        words, text = Digests.of(read).v2, plain_text(read.document.text.encode())
        return Objection("", *signoffs.sent_back, words, signoffs.last_link, text=text)

    def _as_it_stands(self, page: Summary, earlier: frozenset[str]) -> Named:
        approval, text = page.signoffs.approval, plain_text(self._view.content(page.id))
        supersedes = tuple(sorted(earlier - {approval}))
        return page.id, ApprovedCopy(approval, page.digest or "", supersedes, text=text)

    def _withdrawn(self, page: Summary, carried: frozenset[str], why: Withdrawal) -> Named:
        revisions = self._revisions(page.id)
        if revisions and why is Withdrawal.DISPUTED:  # an amendment can start from one side
            with suppress(ReviewLost):
                if found := approval_among(revisions, page.signoffs.approval):
                    name, copy = _copy(found, carried)
                    return name, copy._replace(withdrawn=why)
        return page.id, ApprovedCopy("", "", tuple(sorted(carried)), withdrawn=why)

    def _revisions(self, page_id: str) -> Revisions | None:
        if page_id not in self._read and self._past and page_id in self._past[0].paths:
            self._read.clear()  # one page is asked about several times, and then the next
            self._read[page_id] = Revisions.of(*self._past, page_id)
        return self._read.get(page_id)

    @cached_property
    def _read(self) -> dict[str, Revisions]:
        return {}

    @cached_property
    def _past(self) -> tuple[View, History] | None:
        committed = self._view.committed()
        return (committed, committed.history()) if committed else None


def is_its_own_approval(page: Summary) -> bool:
    """Tell whether the page is its own last approved revision, whatever its history holds.

    Only history tells whether a request for changes was made of a renewal, or of the research,
    and whether the approvals that amendments rest on still stand.
    """
    return page.is_as_reviewed and not page.signoffs.is_sent_back and not page.signoffs.amendments


def _copy(found: ApprovedRevision, earlier: frozenset[str]) -> Named:
    page, approval = found.page, found.signoffs.approval
    name, supersedes = page.path.rpartition("/")[2].removesuffix(".md"), earlier - {approval}
    try:
        text = plain_text(with_signoffs(page, found.signoffs))
    except Refused:
        return name, ApprovedCopy("", "", tuple(sorted(earlier)), withdrawn=Withdrawal.LOST)
    words = Digests.of(page).v2
    return name, ApprovedCopy(
        approval, words, tuple(sorted(supersedes)), commit=found.commit, text=text
    )
