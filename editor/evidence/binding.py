"""Binds a review to the evidence that it read. See docs/reference/eligibility.md."""

import hashlib
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

from editor.evidence.model import Evidence, EvidenceReview, ReviewVerdict
from editor.page.schema.freshness import Stamp
from editor.rules.signoffs.signatures import SignaturePolicy
from editor.text import canonical_json

PREFIX = "sha256-e1:"


class Binding(Enum):
    """Says how a file's review is tied to its content."""

    NONE = auto()  # there is no review
    TYPED = auto()
    BROKEN = auto()
    UNSIGNED = auto()  # the wiki requires a signature, and this one is missing or not valid
    BOUND = auto()


def content_of(evidence: Evidence) -> dict[str, Any]:
    """Return what the evidence says, without its review and without empty values."""
    return dict(_filled(evidence.model_dump(mode="json", exclude={"review", "joint_review"})))


def content_digest(evidence: Evidence) -> str:
    """Compute the digest of what a reviewer reads."""
    return _digest(["evidence", content_of(evidence)])


def undated_digest(evidence: Evidence) -> str:
    """Compute the digest that a retraction bars, which no new researcher, visit or id changes."""
    content = content_of(evidence)
    results = [each | {"verified_at": ""} for each in content.get("results", ())]
    alias_of = "" if evidence.canonical_id == evidence.candidate_id else evidence.canonical_id
    blanked = {"researcher": "", "candidate_id": "", "canonical_id": alias_of, "results": results}
    return _digest(["evidence-undated", content | blanked])


def shown_digest(evidence: Evidence, said: Sequence[str] = ()) -> str:
    """Compute what a reviewer expects: the content, any review bound to it, and what was said."""
    if evidence.review and binding_of(evidence) is Binding.BOUND:
        return _digest(["evidence-again", evidence.review.digest, *said])
    content = content_digest(evidence)
    return _digest(["evidence-discussed", content, *said]) if said else content


def review_digest(evidence: Evidence, review: EvidenceReview, is_half: bool = False) -> str:
    """Compute the digest that binds this review, or the first half of one, to this content."""
    said = review.reviewer, str(review.reviewed_at), review.verdict, review.rationale
    terms = _filled(review.model_dump(include={"objections", "retractions", "follows", "jointly"}))
    kind = "evidence-half" if is_half else "evidence-review"
    return _digest([kind, content_digest(evidence), *said, *([terms] if terms else [])])


def stamp_of(review: EvidenceReview) -> Stamp:
    """Return a review in the form in which signatures, objections and retractions are checked."""
    stamp = Stamp(str(review.reviewed_at), review.reviewer, review.digest, review.signature)
    return stamp._replace(objections=(*review.objections,), retractions=(*review.retractions,))


def reviews_of(evidence: Evidence) -> list[EvidenceReview]:
    """List the evidence's review and, if that is a joint one, its first half."""
    review, half = evidence.review, evidence.joint_review
    if review and half and review.jointly and review.jointly == half.digest:
        return [review, half]
    return [review] if review else []


def binding_of(evidence: Evidence, signatures: SignaturePolicy | None = None) -> Binding:
    """Tell how the evidence's review is tied to it."""
    if (review := evidence.review) is None:
        return Binding.NONE
    if not review.digest:
        return Binding.TYPED
    reviews = reviews_of(evidence)
    halves = [review_digest(evidence, half, is_half=True) for half in reviews[1:]]
    if review.digest != review_digest(evidence, review) or review.jointly != "".join(halves):
        return Binding.BROKEN
    if signatures and not all(signatures.accepts(stamp_of(each)) for each in reviews):
        return Binding.UNSIGNED
    return Binding.BOUND


def is_approved(evidence: Evidence) -> bool:
    """Tell whether the evidence carries an approval whose digest fits it."""
    review = evidence.review
    is_approval = review is not None and review.verdict is ReviewVerdict.APPROVED
    return is_approval and binding_of(evidence) is Binding.BOUND


def _digest(value: object) -> str:
    return PREFIX + hashlib.sha256(canonical_json(value).encode("ascii")).hexdigest()


def _filled(value: Any) -> Any:
    # So that a key which is added to the schema, and left empty, voids no review.
    if isinstance(value, dict):
        kept = ((key, _filled(item)) for key, item in value.items())
        return {key: item for key, item in kept if item not in ("", [], {}, None)}
    return list(map(_filled, value)) if isinstance(value, list) else value
