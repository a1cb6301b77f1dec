"""This module holds what every form of `sources watch` says alike."""

from collections import Counter

from editor.claims.watching.standing import Move, SourceStatus, WatchedSource
from editor.text import counted, listed
from editor.workflow.sources.watch import Watched


def summary(result: Watched) -> str:
    """Return the sentence that counts the pages by status, the worst first."""
    counts = Counter(page.status for page in result.pages)
    statuses = ", ".join(f"{counts[each]:,} {each}" for each in SourceStatus if counts[each])
    return f"{counted(len(result.pages), 'page')}{': ' if statuses else ''}{statuses}."


def move_phrase(move: Move) -> str:
    """Say what became of a page's value."""
    verb = "is beaten by" if move.is_beaten else "is now"
    return f"{move.citation.value} {verb} {move.now}"


def reason(source: WatchedSource) -> str:
    """Say why a source is not known to hold, apart from any facts that moved."""
    if source.gone:
        values = list(dict.fromkeys(each.value or each.path for each in source.gone))
        return f"no passage is left for {listed(values, 5)}"
    return source.why
