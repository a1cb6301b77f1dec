"""Tells which pages wait for a review, and since when."""

from collections.abc import Container, Iterable

from editor.rules.state import Assessment, State
from editor.rules.steps import Command
from editor.wiki.signing import Signer


def waiting_since(page: Assessment) -> str:
    """Return the day of the oldest sign-off that waits for a review, or else an empty string."""
    if not page.needs(Command.REVIEW):
        return ""
    signoffs = page.summary.signoffs
    if page.state is State.AMENDED and signoffs.pending:
        return signoffs.pending[0].stamp.date
    return signoffs.research.date


def waiting_for_review(
    pages: Iterable[Assessment],
    moved: Container[str],
    reviewer: Signer | None = None,
    jointly: bool = False,
) -> list[Assessment]:
    """List what waits for this reviewer, or for any: moved sources first, then the oldest."""
    waiting = [
        page
        for page in pages
        if page.needs(Command.REVIEW) and (not reviewer or reviewer.may_review(page, jointly))
    ]
    return sorted(waiting, key=lambda page: (page.id not in moved, waiting_since(page), page.id))
