"""Holds evidence against its approved copy, objections and retractions, to tell what counts."""

from collections.abc import Sequence
from typing import NamedTuple

from editor.evidence.binding import content_digest, is_approved, stamp_of, undated_digest
from editor.evidence.model import Evidence
from editor.evidence.reading import evidence_in
from editor.findings import Finding
from editor.rules.copies import NONE_STANDS, ApprovedCopy, Withdrawal, list_digest
from editor.rules.objections import Objection
from editor.rules.signoffs.retractions import Retraction, bars


class EvidenceRecords(NamedTuple):
    """An evidence file, with what the tree holds about it."""

    evidence: Evidence
    copy: ApprovedCopy | None = None
    approved: Evidence | None = None  # the text of the copy
    objections: Sequence[Objection] = ()
    retractions: Sequence[Retraction] = ()
    damage: Sequence[Finding] = ()

    @property
    def carried(self) -> str:
        """Return the digest of the review in the file, whether or not it still fits."""
        return self.evidence.review.digest if self.evidence.review else ""

    @property
    def known(self) -> tuple[str, ...]:
        """List every approval that the next one supersedes."""
        return tuple(sorted({*(self.copy.known if self.copy else ()), self.carried} - {""}))

    @property
    def waiting(self) -> list[Objection]:
        """List the objections to the file's present words that its review does not list."""
        listed = self.evidence.review.objections if self.evidence.review else []
        words = content_digest(self.evidence) if self.objections else ""
        return [each for each in self.objections if each.words == words and each.id not in listed]


class EvidenceStanding(NamedTuple):
    """Says which revision of the evidence is judged, and what bars it, if anything does."""

    counted: Evidence
    bar: str = ""
    withdrawal: Withdrawal | None = None
    is_behind: bool = False  # the file says something else, which waits for a review


def standing_of(records: EvidenceRecords, needs_signatures: bool) -> EvidenceStanding:
    """Judge evidence by its copy. A file that has none is its own."""
    evidence = records.evidence
    if why := _contradiction(records, needs_signatures):
        return EvidenceStanding(evidence, f"no approval stands: {NONE_STANDS[why]}", why)
    counted = records.approved or evidence
    words = content_digest(counted)
    found = EvidenceStanding(counted, is_behind=words != content_digest(evidence))
    if not (counted.review and is_approved(counted)):
        if records.waiting:
            return found._replace(bar="a reviewer sent the evidence back")
        return found
    stamp = stamp_of(counted.review)
    for entry in reversed(records.retractions):
        if bars(entry, stamp, undated_digest(counted)):
            return found._replace(bar=f"the evidence was retracted on {entry.date}: {entry.reason}")
    sent = [each for each in records.objections if each.id not in stamp.objections]
    if any(_as_against(each, counted).blocks(stamp, words) for each in sent):
        bar = "a reviewer sent the evidence back, and its approval does not answer that"
        return found._replace(bar=bar, withdrawal=Withdrawal.SENT_BACK)
    return found


def covering_approvals(records: EvidenceRecords, withdrawal: Withdrawal | None) -> set[str]:
    """List the approvals that release earlier writers. One that was undone or put back does not."""
    copy = records.copy
    if copy is None:
        return set() if withdrawal else {records.carried}
    earlier = set(copy.supersedes) - {records.carried}
    stands = withdrawal in (None, Withdrawal.CONTRADICTED)
    return earlier | {copy.approval, *copy.rivals} if stands else earlier


def _as_against(objection: Objection, evidence: Evidence) -> Objection:
    """Extend an objection to this revision, if only its researcher or its visits differ."""
    read = evidence_in(objection.text.encode(errors="replace"))
    is_alike = read and undated_digest(read) == undated_digest(evidence)
    return objection._replace(alike=content_digest(evidence)) if is_alike else objection


def _contradiction(records: EvidenceRecords, needs_signatures: bool) -> Withdrawal | None:
    evidence, copy, approved = records.evidence, records.copy, records.approved
    if records.damage:
        return Withdrawal.DAMAGED
    if copy is None:
        return None
    if copy.withdrawn:
        return Withdrawal(copy.withdrawn)
    if not (
        approved
        and approved.review
        and is_approved(approved)
        and (approved.review.digest, approved.candidate_id)
        == (copy.approval, evidence.candidate_id)
    ):
        return Withdrawal.UNPROVEN
    is_listed = not needs_signatures or approved.review.follows == list_digest(copy.supersedes)
    superseded = copy.supersedes if is_listed else ()
    if records.carried not in ("", copy.approval, *copy.rivals, *superseded):
        return Withdrawal.CONTRADICTED
    if not records.carried and content_digest(evidence) == content_digest(approved):
        return Withdrawal.TAKEN_OFF
    return None
