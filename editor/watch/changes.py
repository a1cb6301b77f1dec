"""Tells whoever renews or reviews a page what its sources have changed since its full review."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from editor.claims.batch import Recorded, checksum
from editor.page.schema.freshness import Stamp
from editor.sources.document import Document
from editor.text import shorten
from editor.watch.citation import short_passage
from editor.watch.compare import as_recorded
from editor.watch.standing import Lost, WatchedSource

_MOST_ADDED = 100
_ADDED_WIDTH = 600


class Baseline(NamedTuple):
    """The record that a source is held against, however often it was recorded since."""

    record: Recorded | None
    is_late: bool  # it had none at the review, so this is the first one since

    @classmethod
    def of(cls, records: Sequence[Recorded], review: Stamp) -> "Baseline":
        """Pick the last of a source's records that was made before a review."""
        before = list(
            takewhile(lambda r: r.after != review.digest and r.date <= review.date, records)
        )
        if not (picked := before[-1:] or records[:1]):
            return cls(None, True)
        # A later record of the same bytes may know more of them.
        fullest = next(each for each in reversed(records) if each.hash == picked[0].hash)
        return cls(fullest.model_copy(update={"date": picked[0].date}), not before)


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
    lost: Sequence[Lost] = ()
    added: Sequence[str] = ()  # the passages that are new in the reader's own copy
    added_unseen: int | None = 0  # how many more are new; None if the records cannot tell

    @property
    def is_doubtful(self) -> bool:
        """Tell whether the source has added or taken back anything, or may have."""
        is_gone = not all(each.now for each in self.reworded)
        return bool(self.moved or self.lost or self.added) or is_gone or self.added_unseen != 0

    @property
    def unseen_note(self) -> str:
        """Say how to read what was added and is not shown, if anything was."""
        read = f"benchwiki sources fetch, then: benchwiki sources show {self.url}"
        if self.added_unseen is None:
            return f"It has changed, and its record cannot tell what was added. Run: {read}"
        more = f"New passages that are not shown here: {self.added_unseen:,}. Run: {read}"
        return more if self.added_unseen else ""


class OwnCopy(NamedTuple):
    """The reader's own copy of a source, and how it stands against the baseline."""

    hash: str
    document: Document
    standing: WatchedSource


def change_of(
    url: str, baseline: Baseline, latest: Recorded | None, own: OwnCopy | None, lost: Sequence[Lost]
) -> SourceChange | None:
    """Tell what a source's latest record and the reader's copy have changed, if anything.

    `lost` holds the quotes that the latest record lacks.
    """
    old = baseline.record
    lost = list({each[:2]: each for each in (*lost, *(own.standing.lost if own else ()))}.values())
    is_same = all(each.hash == old.hash for each in (latest, own) if each) if old else True
    if is_same and not lost and not baseline.is_late:
        return None
    moved = [
        NewValue(m.citation.path, m.citation.value, m.now, short_passage(m.passage, m.now).text)
        for m in (own.standing.moved if own else ())
    ]
    change = SourceChange(url, old.date if old else "", 0, [], moved, baseline.is_late, lost)
    if not (old and latest):
        return change
    named = {(each.path, each.value) for each in moved}
    reworded = [each for each in _reworded(old, latest, own) if each[:2] not in named]
    added, unseen = ([], 0) if is_same else _added(old, latest, own)
    quoted = sum(bool(each.quote.passage) for each in old.found)
    standing = max(quoted - len(reworded) - len(moved), 0)
    return change._replace(standing=standing, reworded=reworded, added=added, added_unseen=unseen)


def _reworded(old: Recorded, latest: Recorded, own: OwnCopy | None) -> Iterator[Rewording]:
    if own:
        for move in own.standing.reworded:
            fact, now = move.citation, short_passage(move.passage, move.now)
            yield Rewording(fact.path, fact.value, fact.passage.text, now.text)
        yield from (Rewording(c.path, c.value, c.passage.text, "") for c in own.standing.gone)
        return
    present = {(each.path, each.value): each.quote.passage for each in latest.found}
    for each in old.found:
        words = present.get((each.path, each.value), "")
        was, is_stated = each.quote.passage, (each.path, each.value) in present
        if is_stated and not (words and was):  # a copy added by hand is not quoted
            continue
        if (not is_stated or words != was) and checksum(was) not in latest.seen:
            yield Rewording(each.path, each.value, each.quote.passage, words)


def _added(old: Recorded, latest: Recorded, own: OwnCopy | None) -> tuple[list[str], int | None]:
    """Return the new passages that the reader's copy has, sentences first, and count the rest."""
    if not (seen := old.seen):
        return [], None
    passages = as_recorded(own.document, old).passages if own else ()
    prose_first = sorted(passages, key=lambda each: each.kind not in ("sentence", "heading"))
    new = {mark: p.text for p in prose_first if (mark := checksum(p.text)) not in seen}
    shown = [shorten(text, _ADDED_WIDTH) for text in list(new.values())[:_MOST_ADDED]]
    if latest.reader != old.reader:  # their checksums are of two readings
        return shown, len(new) - len(shown) if own and own.hash == latest.hash else None
    return shown, len(new.keys() | (latest.seen - seen)) - len(shown) if latest.seen else None
