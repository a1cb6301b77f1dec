"""Binding a review to the evidence it read. See docs/reference/eligibility.md."""

import hashlib
from enum import Enum, auto
from typing import Any

from editor.evidence.model import Evidence, EvidenceReview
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
    return dict(_filled(evidence.model_dump(mode="json", exclude={"review"})))


def content_digest(evidence: Evidence) -> str:
    """Compute the digest of what a reviewer reads."""
    return _digest(["evidence", content_of(evidence)])


def shown_digest(evidence: Evidence) -> str:
    """Compute what a reviewer expects: the content, and any review that is bound to it."""
    if evidence.review is None or binding_of(evidence) is not Binding.BOUND:
        return content_digest(evidence)
    return _digest(["evidence-again", evidence.review.digest])


def review_digest(evidence: Evidence, review: EvidenceReview) -> str:
    """Compute the digest that binds this review to this content."""
    said = review.reviewer, str(review.reviewed_at), review.verdict, review.rationale
    return _digest(["evidence-review", content_digest(evidence), *said])


def stamp_of(review: EvidenceReview) -> Stamp:
    """Return a review in the form in which signatures are checked."""
    return Stamp(str(review.reviewed_at), review.reviewer, review.digest, review.signature)


def binding_of(evidence: Evidence, signatures: SignaturePolicy | None = None) -> Binding:
    """Tell how the evidence's review is tied to it."""
    if (review := evidence.review) is None:
        return Binding.NONE
    if not review.digest:
        return Binding.TYPED
    if review.digest != review_digest(evidence, review):
        return Binding.BROKEN
    if signatures and not signatures.accepts(stamp_of(review)):
        return Binding.UNSIGNED
    return Binding.BOUND


def _digest(value: object) -> str:
    return PREFIX + hashlib.sha256(canonical_json(value).encode("ascii")).hexdigest()


def _filled(value: Any) -> Any:
    # So that a key which is added to the schema, and left empty, voids no review.
    if isinstance(value, dict):
        kept = ((key, _filled(item)) for key, item in value.items())
        return {key: item for key, item in kept if item not in ("", [], {}, None)}
    return list(map(_filled, value)) if isinstance(value, list) else value
