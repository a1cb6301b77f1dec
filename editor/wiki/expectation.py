"""Refuses to write what is not as the caller was shown it."""

from collections.abc import Collection

from editor.errors import Code, Refused, UsageError
from editor.page.schema.freshness import Stamp
from editor.rules.signoffs.digest import Version
from editor.rules.summary import Summary
from editor.text import quoted


def require_unchanged(page: Summary, expect: Collection[str], *also: str) -> None:
    """Refuse a page whose present words have none of the expected digests, if any are given."""
    for digest in expect:
        if not Version.of(digest):
            fix = f"Give the digest from: benchwiki status {page.id} --format json"
            message = f"--expect {quoted(digest)} is not a digest"
            raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    if expect and {*(page.digests or ()), page.revision_digest, *also}.isdisjoint(expect):
        message = f"{page.id} has changed since you read it: its digest is {page.digest}"
        fix = f"Read it again: benchwiki review {page.id}"
        raise Refused(message, fix, code=Code.CHANGED_MEANWHILE)


def require_as_read(page: Summary, expect: Collection[str]) -> None:
    """Refuse a review of a page unless `expect` names its words or its review digest.

    Only a review may go by that digest, as it stays the same when the words are edited.
    """
    signoffs = page.signoffs
    if signoffs.last_link in expect and signoffs.review_digest not in expect:
        raise approved_already(page.id, signoffs.latest_review, f"benchwiki review {page.id}")
    require_unchanged(page, expect, signoffs.review_digest)


def approved_already(subject: str, review: Stamp, command: str) -> Refused:
    """Build the error for a decision that another request has made first."""
    message = f"{subject} was approved by {review.name} on {review.date}, so nothing was signed"
    fix = f"To vouch for all of it anew, read it as it stands: {command}"
    return Refused(message, fix, code=Code.CHANGED_MEANWHILE)
