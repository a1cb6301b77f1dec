"""What changed in a page's sources between two records of them, for the reviewer of a renewal."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from editor.claims.citations import Citations, short_passage
from editor.watch.standing import WatchedSource


class Rewording(NamedTuple):
    """The passage behind one value of a page, then and now."""

    path: str
    value: str
    was: str
    now: str  # empty if the source no longer states the value


class NewValue(NamedTuple):
    """What the reviewer's own copy of a source has in place of a page's value."""

    path: str
    value: str
    now: str
    passage: str


class SourceChange(NamedTuple):
    """A source that is not known to be as it was at the approval."""

    url: str
    since: str  # the date of the earlier record; empty if there was none
    standing: int  # how many passages stand word for word
    reworded: Sequence[Rewording]
    moved: Sequence[NewValue] = ()
    recorded_late: bool = False  # nothing was recorded of it at the approval

    @property
    def is_doubtful(self) -> bool:
        """Tell whether the source has another value for a fact, or none any more."""
        return bool(self.moved) or not all(each.now for each in self.reworded)


def changes_between(
    approved: Citations, before: Citations, after: Citations, standings: Sequence[WatchedSource]
) -> Iterator[SourceChange]:
    """Yield each source that changed from `before` to `after`, or that `approved` lacks.

    `standings` are those of the reviewer's own copies against `before`.
    """
    for url, _, moves, *_ in standings:
        earlier, source = before.recorded(url), after.recorded(url)
        is_late = bool(source) and not approved.recorded(url)
        if (earlier and earlier.hash) == (source and source.hash) and not (is_late or moves):
            continue
        was, now = _passages(before, url), _passages(after, url)
        moved = [
            NewValue(m.citation.path, m.citation.value, m.now, short_passage(m.passage, m.now).text)
            for m in moves
        ]
        reworded = [
            Rewording(*fact, min(texts), min(now.get(fact, {""})))
            for fact, texts in was.items()
            if not texts & now.get(fact, set())
        ]
        since = earlier.date if earlier else ""
        yield SourceChange(url, since, len(was) - len(reworded), reworded, moved, is_late)


def _passages(citations: Citations, url: str) -> dict[tuple[str, str], set[str]]:
    found: dict[tuple[str, str], set[str]] = {}
    for citation in citations.resting_on(url):
        found.setdefault((citation.path, citation.value), set()).add(citation.passage.text)
    return found
