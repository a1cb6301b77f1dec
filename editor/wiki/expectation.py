"""Refuses to write a page whose words are not those that the caller read."""

from collections.abc import Collection

from editor.errors import Code, Refused, UsageError
from editor.rules.signoffs.digest import Version
from editor.rules.signoffs.stamps import Signoffs
from editor.rules.summary import Summary
from editor.text import quoted


def require_as_read(page: Summary, expect: Collection[str]) -> None:
    """Refuse a page unless its words or its last sign-off have a digest that `expect` names."""
    for digest in expect:
        if not Version.of(digest):
            fix = f"Give the digest from: benchwiki status {page.id} --format json"
            raise UsageError(
                f"--expect {quoted(digest)} is not a digest", fix, code=Code.INVALID_ARGUMENT
            )
    if expect and not {*(page.digests or ()), page.signoffs.last_link} & set(expect):
        fix = f"Read it again: benchwiki review {page.id}"
        raise Refused(
            f"{page.id} has changed since you read it: its digest is {page.digest}",
            fix,
            code=Code.CHANGED_MEANWHILE,
        )


def require_unchanged(page: Summary, expect: Collection[str]) -> None:
    """Refuse a page whose present words have none of the expected digests, if any are given.

    A sign-off's digest does not count here, since it stays in the page when the words are edited.
    """
    require_as_read(page._replace(signoffs=Signoffs()), expect)
