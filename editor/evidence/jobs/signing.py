"""Writes a review into an evidence file, and binds the reviews that were typed."""

from collections.abc import Iterator

from editor.errors import Refused
from editor.evidence.binding import Binding, binding_of, review_digest
from editor.evidence.jobs.files import evidence_paths, read_evidence
from editor.evidence.jobs.history import EvidenceHistory
from editor.evidence.model import Evidence, EvidenceReview
from editor.evidence.reading import evidence_in
from editor.page.yamltext.jsonfile import JsonFile
from editor.wiki.transaction import Edit
from editor.wiki.view import View


def bound(evidence: Evidence, review: EvidenceReview) -> EvidenceReview:
    """Return the review with the digest that binds it to this evidence."""
    return review.model_copy(update={"digest": review_digest(evidence, review)})


def with_review(file: JsonFile, review: EvidenceReview) -> Edit:
    """Return the edit that writes the review, and leaves the rest of the file as it is."""
    written = review.model_dump(mode="json", exclude_defaults=True)
    return Edit(file.path, file.content, file.with_member("review", written))


def bind_typed_evidence(view: View) -> tuple[list[Edit], dict[str, str]]:
    """Bind each typed review to the committed revision in which it was typed.

    Evidence that was edited after that then shows as changed since its review. Return the edits,
    and by path the reason for each file that is skipped.
    """
    try:
        evidence_set = read_evidence(view)
    except Refused:
        return [], {view.settings.evidence: "the evidence has errors: benchwiki check"}
    edits, skipped, history = [], {}, EvidenceHistory(view)
    for name, evidence in evidence_set.evidence.items() if evidence_set else ():
        if evidence_set and evidence.review and binding_of(evidence) is Binding.TYPED:
            file = evidence_set.files[name]
            if reviewed := history.first_with(evidence.review, file.path):
                edits.append(with_review(file, bound(reviewed, evidence.review)))
            else:
                skipped[file.path] = "its review is not committed yet"
    return edits, skipped


def unsigned_evidence(view: View) -> Iterator[tuple[str, str]]:
    """Yield the digest and the path of each review that is bound but has no signature."""
    for path in evidence_paths(view):
        evidence = evidence_in(view.snapshot.read(path) or b"")
        review = evidence.review if evidence and binding_of(evidence) is Binding.BOUND else None
        if review and not review.signature:
            yield review.digest, path
