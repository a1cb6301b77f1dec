"""Writes a review into an evidence file with its approved copy, and binds typed reviews."""

from collections.abc import Iterable, Iterator

from editor.errors import Refused
from editor.evidence.binding import (
    Binding,
    binding_of,
    content_digest,
    is_approved,
    review_digest,
    reviews_of,
)
from editor.evidence.jobs.files import read_evidence, records_of
from editor.evidence.jobs.history import EvidenceHistory
from editor.evidence.model import Evidence, EvidenceReview
from editor.evidence.reading import evidence_in
from editor.page.yamltext.jsonfile import JsonFile
from editor.rules.copies import ApprovedCopy, plain_text
from editor.wiki.copy_edits import copy_edit
from editor.wiki.evidence import evidence_name, evidence_paths
from editor.wiki.transaction import Edit
from editor.wiki.view import View


def bound(evidence: Evidence, review: EvidenceReview, is_half: bool = False) -> EvidenceReview:
    """Return the review with the digest that binds it to this evidence."""
    return review.model_copy(update={"digest": review_digest(evidence, review, is_half)})


def with_review(file: JsonFile, review: EvidenceReview, key: str = "review") -> Edit:
    """Return the edit that writes the review, and leaves the rest of the file as it is."""
    written = review.model_dump(mode="json", exclude_defaults=True)
    return Edit(file.path, file.content, file.with_member(key, written))


def copying_edits(view: View, data: bytes | None, earlier: Iterable[str]) -> list[Edit]:
    """Return the edit that makes this file the approved copy, if it is approved as it stands."""
    evidence = evidence_in(data or b"")
    if not (data and evidence and evidence.review and is_approved(evidence)):
        return []
    approval = evidence.review.digest
    supersedes = tuple(sorted(set(earlier) - {approval}))
    copy = ApprovedCopy(approval, content_digest(evidence), supersedes, text=plain_text(data))
    return [copy_edit(view, evidence_name(evidence.candidate_id), copy)]


def catching_up_edits(view: View, binds: bool = True) -> tuple[list[Edit], dict[str, str]]:
    """Bind each typed review to the revision in which it was typed, and write the missing copies.

    Return the edits, and by path the reason for each file that is skipped. Unless it `binds`,
    typed reviews are left as they are.
    """
    try:
        evidence_set = read_evidence(view)
    except Refused:
        return [], {view.settings.evidence: "the evidence has errors: benchwiki check"}
    if not evidence_set:
        return [], {}
    edits, skipped, history = list[Edit](), {}, EvidenceHistory(view)
    for name, evidence in evidence_set.evidence.items():
        file, records = evidence_set.files[name], records_of(view, evidence)
        if not (review := evidence.review) or records.damage or not (binds or review.digest):
            continue
        if review.digest:
            # Until the upgrade, an older benchwiki may have approved it and left the copy behind.
            is_news = records.copy and records.carried not in records.copy.known
            if not records.copy or (is_news and not view.own_settings.is_upgraded):
                edits += copying_edits(view, file.content, records.known)
        elif records.copy or view.settings.signers:
            why = "it has been signed before" if records.copy else "the wiki requires signatures"
            skipped[file.path] = f"{why}, so it needs: benchwiki review --evidence {name}"
        elif not (typed := history.first_with_review(file.path, evidence)):
            skipped[file.path] = "its review is not committed yet, or this clone is too shallow"
        elif any(view.policy.people.alike(review.reviewer, each) for each in typed[1]):
            fix = f"someone else has to run: benchwiki review --evidence {name}"
            skipped[file.path] = f"its reviewer wrote some of it, so {fix}"
        elif reviewed := evidence_in(typed[0]):
            review = bound(reviewed, review)
            then = with_review(JsonFile(typed[0], file.path, "evidence"), review)
            edits += [with_review(file, review), *copying_edits(view, then.new, ())]
    return edits, skipped


def unsigned_evidence(view: View) -> Iterator[tuple[str, str]]:
    """Yield the digest and the path of each review that is bound but has no signature."""
    for path in evidence_paths(view):
        if evidence := evidence_in(view.snapshot.read(path) or b""):
            revisions = (evidence, records_of(view, evidence).approved)
            fitting = (each for each in revisions if each and binding_of(each) is Binding.BOUND)
            reviews = (review for each in fitting for review in reviews_of(each))
            yield from {review.digest: path for review in reviews if not review.signature}.items()
