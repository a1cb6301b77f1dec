"""Tells who may decide on one evidence file, and makes the edits of their approval."""

from collections.abc import Collection
from functools import cached_property

from editor.errors import Code, Refused, UsageError
from editor.evidence.binding import (
    PREFIX,
    Binding,
    binding_of,
    content_digest,
    is_approved,
    review_digest,
    shown_digest,
    stamp_of,
    undated_digest,
)
from editor.evidence.gate import ask_for_review
from editor.evidence.jobs.files import read_evidence, records_of, standing_in
from editor.evidence.jobs.history import Edits, EvidenceHistory
from editor.evidence.jobs.scores import doubtful_results
from editor.evidence.jobs.signing import bound, copying_edits, with_review
from editor.evidence.model import Evidence, EvidenceReview, ReviewVerdict
from editor.evidence.reading import EvidenceSet
from editor.evidence.standing import covering_approvals
from editor.findings import Severity
from editor.rules.copies import list_digest
from editor.store.git import needs_history
from editor.text import listed, quoted
from editor.threads.jobs.files import PageThreads, clearing_edits, read_threads
from editor.threads.thread import Thread
from editor.wiki.evidence import evidence_name, resolve_evidence
from editor.wiki.expectation import approved_already
from editor.wiki.signing import Signer
from editor.wiki.transaction import Edit
from editor.wiki.view import View


class EvidenceToSign:
    """An evidence file as its reviewer finds it. History is read only to tell its writers."""

    def __init__(
        self, view: View, evidence_set: EvidenceSet, evidence_id: str, history: EvidenceHistory
    ) -> None:
        self._view, self._history, self._people = view, history, view.policy.people
        self.id, self.name = evidence_id, evidence_name(evidence_id)
        self.evidence, self.file = evidence_set.evidence[self.id], evidence_set.files[self.id]
        self.researcher = self.evidence.researcher
        self.records = records_of(view, self.evidence)
        self.standing = standing_in(view, self.records)

    @cached_property
    def threads(self) -> PageThreads:
        """Read what was said about it."""
        return read_threads(self._view, self.name)

    @property
    def shown_threads(self) -> list[Thread]:
        """List the open threads, and the requests for changes that its review does not list."""
        answered = self.evidence.review.objections if self.evidence.review else []
        waiting = {each.id for each in self.records.objections}.difference(answered)
        return [each for each in self.threads.threads if not each.is_resolved or each.id in waiting]

    @property
    def is_approved(self) -> bool:
        """Tell whether the file, as it stands, carries a bound review that nothing bars."""
        is_bound = binding_of(self.evidence, self._view.policy.signatures) is Binding.BOUND
        return is_bound and not self.standing.bar and not self.standing.is_behind

    @property
    def is_waiting(self) -> bool:
        """Tell whether it is a reviewer's turn. What was sent back needs an edit or an answer."""
        if self.is_approved or self._is_retracted:
            return False
        sent_back = {each.id for each in self.records.waiting}
        return not sent_back or sent_back.isdisjoint(each.id for each in self.threads.unresolved)

    @property
    def approved_words(self) -> str:
        """Return the digest for a retraction to bar, or nothing if there was never a review."""
        if binding_of(self.evidence) is Binding.TYPED and not self.records.approved:
            return undated_digest(self.evidence)
        own = self.evidence if is_approved(self.evidence) else None
        counted = self.standing.counted if self.standing.is_behind else own
        approved = counted or self.records.approved or self.edits.approved
        return undated_digest(approved) if approved else ""

    @property
    def digest(self) -> str:
        """Compute the digest of what its reviewer is shown."""
        said = [thread.version for thread in self.shown_threads]
        return shown_digest(self.evidence, [*said, *(each.id for each in self.records.retractions)])

    @cached_property
    def edits(self) -> Edits:
        """Find who has edited it since its last approval."""
        covering = covering_approvals(self.records, self.standing.withdrawal)
        return self._history.edits(self.file.path, self.evidence, lambda each: each in covering)

    @cached_property
    def half(self) -> EvidenceReview | None:
        """Return the first half of a joint approval of the present words, if one waits."""
        half, signatures = self.evidence.joint_review, self._view.policy.signatures
        if not half or half.digest != review_digest(self.evidence, half, is_half=True):
            return None
        if any(each.id not in half.objections for each in self.records.objections):
            return None
        is_signed = not signatures or signatures.accepts(stamp_of(half))
        return half if is_signed and half.follows == list_digest(self.records.known) else None

    def other_half(self, name: str) -> EvidenceReview | None:
        """Return the half that another writer has given, and that this person would complete."""
        half = self.half
        is_other = half and not self._people.alike(half.reviewer, name)
        return half if half and is_other and self.own_part(half.reviewer) else None

    def own_part(self, name: str) -> str:
        """Return `researched` or `edited` if the evidence is this person's work, else nothing."""
        if self._people.alike(self.researcher, name):
            return "researched"
        return "edited" if any(self._people.alike(a, name) for a in self.edits.authors) else ""

    def require_reviewer(self, name: str, jointly: bool) -> list[str]:
        """Refuse a writer, unless they review jointly: then return the other writers."""
        did = self.own_part(name)
        if self.edits.is_cut_off and (jointly or not did):
            raise needs_history(f"who has edited the evidence for {self.id} since its approval")
        if not did:
            return []
        writers = {self._people.key(each): each for each in (*self.edits.authors, self.researcher)}
        others = sorted(each for each in writers.values() if not self._people.alike(each, name))
        if jointly and others:
            return others
        fix = ask_for_review(self.evidence)
        if others:
            fix += f"\nIf there is nobody else, you and {listed(others)} each add --jointly."
        message = f"{quoted(name)} {did} the evidence for {self.id}, and so cannot review it"
        raise Refused(message, fix, code=Code.OWN_WORK)

    def require_ready(self) -> None:
        """Refuse retracted words, impossible scores, and records that cannot be read."""
        message = f"the evidence for {self.id} is not ready to be signed"
        if self._is_retracted:
            fix = f"It was retracted as it stands. Correct {self.file.path} first."
            raise Refused(message, fix, code=Code.NOT_READY)
        doubts = doubtful_results(self._view, self.evidence, self.file)
        ignored = self._view.settings.ignore
        errors = [f._replace(severity=Severity.ERROR) for f in doubts if f.rule not in ignored]
        if errors := [*self.records.damage, *errors]:
            fix = "Its researcher has to mend these first."
            raise Refused(message, fix, errors, code=Code.NOT_READY)

    def require_as_read(self, expect: Collection[str]) -> None:
        """Refuse evidence whose digest is not among those expected, if any are."""
        again, review = f"benchwiki review --evidence {self.id}", self.evidence.review
        for given in expect:
            if not given.startswith(PREFIX):
                message = f"--expect {quoted(given)} is not a digest of evidence"
                raise UsageError(message, f"Give the one from: {again}", code=Code.INVALID_ARGUMENT)
        if expect and self.digest not in expect:
            if review and self.is_approved and content_digest(self.evidence) in expect:
                raise approved_already(f"the evidence for {self.id}", stamp_of(review), again)
            what = "has changed, or has a new comment," if self.shown_threads else "has changed"
            message = f"{self.id} {what} since you read it: its digest is {self.digest}"
            raise Refused(message, f"Read it again: {again}", code=Code.CHANGED_MEANWHILE)

    def as_if_approved(self, signer: Signer) -> Evidence:
        """Return the evidence with the approval of someone who did not write it."""
        review = self._review(signer).model_copy(update={"reviewer": ""})
        return self.evidence.model_copy(update={"review": bound(self.evidence, review)})

    def half_edits(self, signer: Signer) -> list[Edit]:
        """Return the edit that writes the first half of a joint approval."""
        half = _signed(bound(self.evidence, self._review(signer), is_half=True), signer)
        return [with_review(self.file, half, "joint_review")]

    def approving_edits(self, signer: Signer, jointly: bool) -> list[Edit]:
        """Return the edits that write the review and the copy, and clear the settled threads."""
        review, last = self._review(signer), self.evidence.review
        is_of_today = last and last.reviewed_at == signer.day and signer.is_named(last.reviewer)
        if is_of_today and self.is_approved and self.records.copy:
            return []
        if jointly and self.half:
            review = review.model_copy(update={"jointly": self.half.digest})
        edit = with_review(self.file, _signed(bound(self.evidence, review), signer))
        done = [t.id for t in self.threads.threads if t.is_resolved or signer.is_named(t.first.by)]
        copy = copying_edits(self._view, edit.new, self.records.known)
        return [edit, *copy, *clearing_edits(self._view, self.name, done)]

    def _review(self, signer: Signer) -> EvidenceReview:
        approval = {
            "reviewer": signer.name,
            "reviewed_at": str(signer.day),
            "verdict": "approved",
            "objections": sorted(each.id for each in self.records.objections),
            "retractions": sorted(each.id for each in self.records.retractions),
            "follows": list_digest(self.records.known),
        }
        # The rationale of this person's own approval stays, unless the file has changed since.
        if (last := self.evidence.review) and last.verdict is ReviewVerdict.APPROVED:
            is_own = self._people.same(last.reviewer, signer.name)
            if is_own and binding_of(self.evidence) is not Binding.BROKEN:
                approval["rationale"] = last.rationale
        return EvidenceReview.model_validate(approval)

    @property
    def _is_retracted(self) -> bool:
        """Tell whether these words were retracted, under any id that their page has had."""
        retractions = self._view.policy.retractions
        page = self._view.page_for(self.id) if retractions.entries else None
        ids = (page, *self._view.summary(page).earlier_ids) if page else ()
        entries = retractions.of(*map(evidence_name, (self.id, *ids)))
        return any(undated_digest(self.evidence) in each.digests for each in entries)


def evidence_to_sign(view: View, typed: str) -> EvidenceToSign:
    """Find the evidence that is named by its id, its page or its path."""
    evidence_set = read_evidence(view) or EvidenceSet({}, None, {})
    (evidence_id,) = resolve_evidence(view, [typed])
    return EvidenceToSign(view, evidence_set, evidence_id, EvidenceHistory(view))


def _signed(review: EvidenceReview, signer: Signer) -> EvidenceReview:
    return review.model_copy(update={"signature": signer.signed(stamp_of(review)).signature})
