"""Shows a researcher the doubtful claims, and asks before signing or clearing an approval."""

from collections.abc import Sequence

from editor.author.jobs.research import approved_among, claims_to_sign, theirs_to_review
from editor.claims.claim import Verdict
from editor.claims.report import tally
from editor.claims.views.text import overview
from editor.errors import Refused
from editor.sources import prompts as fetching
from editor.text import counted, listed
from editor.ui import terminal
from editor.wiki.wiki import Wiki


def offer_to_fetch(wiki: Wiki, pages: Sequence[str], *, allow_private: bool) -> None:
    """Offer to fetch the sources that were never fetched. Without a copy, nothing is checked."""
    if bare := fetching.never_fetched(wiki, pages):
        question = f"Fetch the sources of {listed(bare)}, to check the facts against them?"
        if _agrees(question, default=True):
            fetching.fetch(wiki, bare, allow_private=allow_private)


def confirm_research(wiki: Wiki, pages: Sequence[str], *, shows_claims: bool) -> None:
    """Show the claims. Ask if a value differs or an approval is cleared, and refuse on a no."""
    if shows_claims and (judged := claims_to_sign(wiki, pages)):
        terminal.show([*overview(judged, terminal.width(), named=len(pages) > 1), ""])
        if differing := tally(judged)[Verdict.DIFFERS]:
            _confirm(
                f"A source says otherwise of {counted(differing, 'value')}. Sign all the same?"
            )
    if approved := approved_among(wiki, pages):
        _confirm(f"This clears the approval of {listed(approved)}. Go on?")


def confirm_becoming_a_writer(wiki: Wiki, pages: Sequence[str], name: str | None) -> None:
    """Ask before a signature bars this person from a review that waits, and refuse on a no."""
    if waiting := theirs_to_review(wiki, pages, name):
        terminal.tell([f"Someone else's work on {listed(waiting)} has no review yet."])
        _confirm("If you sign, you cannot review it alone. Go on?")


def _confirm(question: str) -> None:
    if not _agrees(question, default=False):
        raise Refused("nothing was signed")


def _agrees(question: str, *, default: bool) -> bool:
    from editor.ui import asking  # slow to import, and often nothing is asked

    return asking.confirm(question, default=default)
