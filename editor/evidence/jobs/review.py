"""Lists and shows the evidence that waits for a review, and approves it or sends it back."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from editor.errors import BenchwikiError, Refused
from editor.evidence.binding import binding_of, content_digest, content_of, is_approved
from editor.evidence.gate import UNBOUND, Verdict, judge
from editor.evidence.jobs.files import read_evidence
from editor.evidence.jobs.history import EvidenceHistory
from editor.evidence.jobs.subject import EvidenceToSign
from editor.evidence.model import Evidence
from editor.evidence.reading import EvidenceSet
from editor.page.changes.change import Change
from editor.page.changes.data import leaf_changes
from editor.rules.copies import plain_text
from editor.threads.comment import ObjectedTo
from editor.threads.jobs.files import next_comment, saving_edits
from editor.threads.thread import Thread
from editor.wiki.arguments import job, one_line_of_text
from editor.wiki.commit_messages import Act
from editor.wiki.evidence import resolve_evidence
from editor.wiki.signing import Signer, sign_each, signer_name
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today


class EvidenceBriefing(NamedTuple):
    """An evidence file to review, with what approving it would do."""

    path: str
    evidence: Evidence
    standing: str  # of its present review
    if_approved: Verdict
    since_signed: list[Change] | None  # None if no revision was ever signed
    digest: str  # of what is on screen, for `expect`
    threads: Sequence[Thread] = ()  # the open ones, and the requests that an approval would answer
    jointly_with: Sequence[str] = ()  # the other writers, if the reader is one too


class SignedEvidence(NamedTuple):
    """The outcome of a decision on some evidence."""

    name: str
    ids: list[str]
    refused: dict[str, BenchwikiError]  # only with `keep_going`
    commit: str | None
    half_approved: Sequence[str] = ()  # jointly, and waiting for another writer
    is_sent_back: bool = False


class _Reviewer:
    """A person who reviews the evidence in the working tree on one day."""

    def __init__(self, wiki: Wiki, name: str | None) -> None:
        self.view = wiki.working()
        self.signer = Signer(self.view, signer_name(wiki, name), today())
        self.evidence_set = read_evidence(self.view) or EvidenceSet({}, None, {})
        self._history = EvidenceHistory(self.view)

    def subject(self, evidence_id: str) -> EvidenceToSign:
        return EvidenceToSign(self.view, self.evidence_set, evidence_id, self._history)


@job
def evidence_queue(wiki: Wiki, name: str | None = None) -> list[str]:
    """List the evidence that waits for a review which this person may give."""
    return waiting_evidence(wiki.working(), signer_name(wiki, name))


def waiting_evidence(view: View, name: str) -> list[str]:
    """List the evidence that waits, but for what this person wrote and cannot complete jointly."""
    if not (evidence_set := read_evidence(view)):
        return []
    history = EvidenceHistory(view)
    subjects = (EvidenceToSign(view, evidence_set, each, history) for each in evidence_set.evidence)
    return sorted(
        each.id
        for each in subjects
        if each.is_waiting and (not each.own_part(name) or each.other_half(name))
    )


@job
def brief_evidence(
    wiki: Wiki, evidence_id: str, name: str | None = None, *, jointly: bool = False
) -> EvidenceBriefing:
    """Gather what a reviewer is shown of one evidence file.

    Raises `Refused` if this person could not sign it, so that nobody reads in vain.
    """
    reviewer = _Reviewer(wiki, name)
    view, signer = reviewer.view, reviewer.signer
    subject = reviewer.subject(*resolve_evidence(view, [evidence_id]))
    partners = subject.require_reviewer(
        signer.name, jointly or bool(subject.other_half(signer.name))
    )
    subject.require_ready()
    evidence, signed = subject.evidence, subject.records.approved or subject.edits.approved
    standing = ["the evidence has no review"]
    if review := evidence.review:
        given = f"{review.verdict} by {review.reviewer} on {review.reviewed_at}"
        problem = UNBOUND.get(binding_of(evidence, view.policy.signatures))
        standing = [f"{given}, but {problem}" if problem else given]
    standing += [subject.standing.bar] if subject.standing.bar else []
    standing += [f"{subject.half.reviewer} has approved it jointly"] if subject.half else []
    reference, people = reviewer.evidence_set.reference, view.policy.people
    approved = subject.as_if_approved(signer)
    return EvidenceBriefing(
        subject.file.path,
        evidence,
        "; ".join(standing),
        judge(approved, reference, view.settings, signer.day, people),
        evidence_changes(signed, evidence) if signed else None,
        subject.digest,
        subject.shown_threads,
        partners,
    )


@job
def approve_evidence(
    wiki: Wiki,
    ids: Sequence[str],
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    jointly: bool = False,
    keep_going: bool = False,
    commit: bool = True,
) -> SignedEvidence:
    """Sign evidence as its reviewer. `expect` holds the digests of what the reviewer read.

    With `jointly`, a writer vouches for the words of another, and it is approved once both have.
    """
    halves = set[str]()

    def sign(evidence_id: str, signer: Signer) -> list[Edit]:
        subject = reviewer.subject(evidence_id)
        subject.require_as_read(expect)
        partners = subject.require_reviewer(signer.name, jointly)
        subject.require_ready()
        if partners and not subject.other_half(signer.name):
            halves.add(evidence_id)
            return subject.half_edits(signer)
        return subject.approving_edits(signer, jointly=bool(partners))

    with transaction(wiki, commit=commit) as tx:
        reviewer = _Reviewer(tx, name)
        signer, ids = reviewer.signer, resolve_evidence(reviewer.view, ids)
        done = sign_each(tx, signer, Act.APPROVE_EVIDENCE, ids, sign, keep_going=keep_going)
    return SignedEvidence(signer.name, *done, [each for each in done.signed if each in halves])


@job
def request_evidence_changes(
    wiki: Wiki,
    ids: Sequence[str],
    note: str,
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    keep_going: bool = False,
    commit: bool = True,
) -> SignedEvidence:
    """Send evidence back with a note. Its last approval stands meanwhile."""
    note = one_line_of_text(note, "--request-changes", "Say what has to change.")

    def sign(evidence_id: str, signer: Signer) -> list[Edit]:
        subject = reviewer.subject(evidence_id)
        subject.require_as_read(expect)
        if subject.is_approved and is_approved(subject.evidence):
            fix = f"To pull it: benchwiki retract --evidence {evidence_id} --reason TEXT"
            raise Refused(f"the evidence for {evidence_id} is approved, and waits for nobody", fix)
        subject.require_reviewer(signer.name, jointly=True)
        if any((each.by, each.note) == (signer.name, note) for each in subject.records.waiting):
            return []
        words, text = content_digest(subject.evidence), plain_text(subject.file.content)
        about = ObjectedTo(words=words, spares=subject.records.known, text=text)
        comment = next_comment(subject.threads, signer.name, note, tx.now)
        request = comment.model_copy(update={"action": "request-changes", "objection": about})
        return saving_edits(reviewer.view, subject.name, [request])

    with transaction(wiki, commit=commit) as tx:
        reviewer = _Reviewer(tx, name)
        signer, ids = reviewer.signer, resolve_evidence(reviewer.view, ids)
        done = sign_each(tx, signer, Act.SEND_BACK_EVIDENCE, ids, sign, keep_going=keep_going)
    return SignedEvidence(signer.name, *done, is_sent_back=True)


def evidence_changes(old: Evidence, new: Evidence) -> list[Change]:
    """List what differs between two revisions of evidence, their reviews aside."""
    return leaf_changes(content_of(old), content_of(new))
