"""Lists, shows and signs the evidence that waits for a review."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from editor.errors import BenchwikiError, Code, Refused, UsageError
from editor.evidence.binding import (
    PREFIX,
    Binding,
    binding_of,
    content_digest,
    shown_digest,
    stamp_of,
)
from editor.evidence.gate import UNBOUND, Verdict, ask_for_review, judge
from editor.evidence.jobs.files import read_evidence
from editor.evidence.jobs.history import EvidenceHistory
from editor.evidence.jobs.scores import doubtful_results
from editor.evidence.jobs.signing import bound, with_review
from editor.evidence.model import Evidence, EvidenceReview, ReviewVerdict
from editor.evidence.reading import EvidenceSet
from editor.findings import Severity
from editor.page.changes.change import Change
from editor.page.changes.data import leaf_changes
from editor.page.schema.freshness import Stamp
from editor.text import did_you_mean, quoted
from editor.wiki.arguments import job
from editor.wiki.commit_messages import Act
from editor.wiki.expectation import approved_already
from editor.wiki.signing import Signer, sign_each, signer_name
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today

if TYPE_CHECKING:
    from editor.evidence.model import Evidence


class EvidenceBriefing(NamedTuple):
    """An evidence file to review, with what approving it would do."""

    path: str
    evidence: Evidence
    standing: str  # of its present review
    if_approved: Verdict
    since_signed: list[Change] | None  # None if no revision was ever signed
    digest: str  # of the content on screen, for `expect`


class SignedEvidence(NamedTuple):
    """The outcome of signing some evidence."""

    name: str
    ids: list[str]
    refused: dict[str, BenchwikiError]  # only with `keep_going`
    commit: str | None


@job
def evidence_queue(wiki: Wiki, name: str | None = None) -> list[str]:
    """List the evidence that lacks a bound review, and that this person did not write."""
    reviewer = _Reviewer(wiki, name)
    return waiting_evidence(reviewer.view, reviewer.evidence_set, reviewer.name)


@job
def brief_evidence(wiki: Wiki, evidence_id: str, name: str | None = None) -> EvidenceBriefing:
    """Gather what a reviewer is shown of one evidence file.

    Raises `Refused` if this person could not sign it, so that nobody reads in vain.
    """
    reviewer = _Reviewer(wiki, name)
    (evidence_id,) = reviewer.resolve([evidence_id])
    evidence, path = (
        reviewer.evidence_set.evidence[evidence_id],
        reviewer.evidence_set.files[evidence_id].path,
    )
    approved = evidence.model_copy(update={"review": reviewer.review(evidence_id)})
    view, signed = reviewer.view, reviewer.history.last_signed(path)
    standing = "the evidence has no review"
    if review := evidence.review:
        given = f"{review.verdict} by {review.reviewer} on {review.reviewed_at}"
        standing = ", but ".join(filter(None, [given, UNBOUND.get(reviewer.binding(evidence))]))
    return EvidenceBriefing(
        path,
        evidence,
        standing,
        judge(
            approved,
            reviewer.evidence_set.reference,
            view.settings,
            reviewer.day,
            view.policy.people,
        ),
        evidence_changes(signed, evidence) if signed else None,
        shown_digest(evidence),
    )


@job
def approve_evidence(
    wiki: Wiki,
    ids: Sequence[str],
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    keep_going: bool = False,
    commit: bool = True,
) -> SignedEvidence:
    """Sign evidence as its reviewer. `expect` holds the digests of what the reviewer read."""

    def sign(evidence_id: str, signer: Signer) -> list[Edit]:
        evidence = reviewer.evidence_set.evidence[evidence_id]
        require_evidence_as_read(evidence, expect)
        review = reviewer.review(evidence_id)
        review = review.model_copy(update={"signature": signer.signed(stamp_of(review)).signature})
        return [with_review(reviewer.evidence_set.files[evidence_id], review)]

    with transaction(wiki, commit=commit) as tx:
        reviewer = _Reviewer(tx, name)
        signer, ids = Signer(reviewer.view, reviewer.name, reviewer.day), reviewer.resolve(ids)
        done = sign_each(tx, signer, Act.APPROVE_EVIDENCE, ids, sign, keep_going=keep_going)
    return SignedEvidence(signer.name, *done)


def require_evidence_as_read(evidence: Evidence, expect: Collection[str]) -> None:
    """Refuse evidence whose digest is not among those expected, if any are."""
    again = f"benchwiki review --evidence {evidence.candidate_id}"
    for given in expect:
        if not given.startswith(PREFIX):
            message = f"--expect {quoted(given)} is not a digest of evidence"
            raise UsageError(message, f"Give the one from: {again}", code=Code.INVALID_ARGUMENT)
    if expect and (digest := shown_digest(evidence)) not in expect:
        if evidence.review and content_digest(evidence) in expect:
            raise _approved_already(evidence.candidate_id, stamp_of(evidence.review))
        message = f"{evidence.candidate_id} has changed since you read it: its digest is {digest}"
        raise Refused(message, f"Read it again: {again}", code=Code.CHANGED_MEANWHILE)


def _approved_already(evidence_id: str, review: Stamp) -> Refused:
    command = f"benchwiki review --evidence {evidence_id}"
    return approved_already(f"the evidence for {evidence_id}", review, command)


class _Reviewer:
    """A person who reviews the evidence in the working tree on one day."""

    def __init__(self, wiki: Wiki, name: str | None) -> None:
        self.name, self.day, self.view = signer_name(wiki, name), today(), wiki.working()
        self.evidence_set = read_evidence(self.view) or EvidenceSet({}, None, {})
        self.history = EvidenceHistory(self.view)

    def resolve(self, names: Sequence[str]) -> list[str]:
        """Return the ids of evidence that is named by its id or its path."""
        known = {file.path: each for each, file in self.evidence_set.files.items()}
        known |= {self.view.page_for(each) or each: each for each in self.evidence_set.files}
        known |= {each: each for each in self.evidence_set.files}
        for name in names:
            if name not in known:
                fix = did_you_mean(name, known, "List the evidence: benchwiki eligibility")
                message = f"there is no evidence for {quoted(name)}"
                raise UsageError(message, fix, code=Code.NO_SUCH_PAGE)
        return list(dict.fromkeys(known[name] for name in names))

    def binding(self, evidence: Evidence) -> Binding:
        return binding_of(evidence, self.view.policy.signatures)

    def review(self, evidence_id: str) -> EvidenceReview:
        """Return this person's bound approval, or refuse it."""
        evidence, file = (
            self.evidence_set.evidence[evidence_id],
            self.evidence_set.files[evidence_id],
        )
        if did := own_part(self.view, self.history, self.evidence_set, evidence_id, self.name):
            message = f"{quoted(self.name)} {did} the evidence for {evidence_id}"
            fix = ask_for_review(evidence)
            if did == "edited":
                fix += '\nPut your name under "researcher", and its first researcher can do that.'
            raise Refused(f"{message}, and so cannot review it", fix, code=Code.OWN_WORK)
        doubts = doubtful_results(self.view, evidence, file)
        ignored = self.view.settings.ignore
        if errors := [f._replace(severity=Severity.ERROR) for f in doubts if f.rule not in ignored]:
            message = f"the evidence for {evidence_id} is not ready to be signed"
            fix = "Its researcher has to mend these first."
            raise Refused(message, fix, errors, code=Code.NOT_READY)
        approval = {"reviewer": self.name, "reviewed_at": str(self.day), "verdict": "approved"}
        approval |= self._kept_rationale(evidence)
        return bound(evidence, EvidenceReview.model_validate(approval))

    def _kept_rationale(self, evidence: Evidence) -> dict[str, str]:
        """Keep the rationale of this person's own approval, unless the file has changed since."""
        review = evidence.review
        if not review or review.verdict is not ReviewVerdict.APPROVED:
            return {}
        is_own = self.view.policy.people.same(review.reviewer, self.name)
        is_current = binding_of(evidence) is not Binding.BROKEN
        return {"rationale": review.rationale} if is_own and is_current else {}


def waiting_evidence(view: View, evidence_set: EvidenceSet, name: str) -> list[str]:
    """List the ids of the evidence that lacks a bound review, and is not this person's work."""
    history = EvidenceHistory(view)
    return [
        evidence_id
        for evidence_id, evidence in sorted(evidence_set.evidence.items())
        if binding_of(evidence, view.policy.signatures) is not Binding.BOUND
        and not own_part(view, history, evidence_set, evidence_id, name)
    ]


def own_part(
    view: View, history: EvidenceHistory, evidence_set: EvidenceSet, evidence_id: str, name: str
) -> str:
    """Return `researched` or `edited` if the evidence is this person's work, and else nothing."""
    evidence, file = evidence_set.evidence[evidence_id], evidence_set.files[evidence_id]
    if view.policy.people.alike(evidence.researcher, name):
        return "researched"
    return "edited" if history.was_edited_by(name, file.path, evidence) else ""


def evidence_changes(old: "Evidence", new: "Evidence") -> list[Change]:
    """List what differs between two revisions of evidence, their reviews aside."""
    from editor.evidence.binding import content_of

    return leaf_changes(content_of(old), content_of(new))
