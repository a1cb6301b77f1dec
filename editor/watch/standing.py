"""Says how a source stands against its record, and what became of each recorded passage."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from editor.claims.batch import Quote
from editor.claims.statement import Statement
from editor.sources.document import Passage
from editor.watch.citation import Citation


class SourceStatus(StrEnum):
    """What watching says of a source. The worst comes first."""

    MOVED = auto()
    DEAD = auto()
    CHANGED = auto()
    UNREACHABLE = auto()
    UNRECORDED = auto()
    HOLDS = auto()
    UNCHANGED = auto()

    @property
    def is_sound(self) -> bool:
        """Tell whether the source is known to say what it said."""
        return self in (SourceStatus.HOLDS, SourceStatus.UNCHANGED)


def worst(statuses: Iterable[SourceStatus]) -> SourceStatus:
    """Return the status of a page with such sources. Of a page with none, nothing is recorded."""
    return min(statuses, key=list(SourceStatus).index, default=SourceStatus.UNRECORDED)


class Move(NamedTuple):
    """A fact of which a source now says otherwise."""

    citation: Citation
    now: str
    passage: Passage  # that says so
    is_beaten: bool = False  # the old score may still be there, below a better one
    statement: Statement | None = None

    @property
    def was(self) -> str:
        """Return the value as the source used to write it."""
        return self.citation.stated or self.citation.value


class Lost(NamedTuple):
    """A statement whose quote is not in its source any more."""

    statement: Statement
    quote: Quote
    nearest: str  # the passage that is most like the quote now; empty if none is
    is_reworded: bool = False  # it had values, and the source still states them all


class WatchedSource(NamedTuple):
    """One source's status, with the facts behind it."""

    url: str
    status: SourceStatus
    moved: Sequence[Move] = ()
    gone: Sequence[Citation] = ()  # whose passages are not in the copy any more
    why: str = ""
    lost: Sequence[Lost] = ()
    reworded: Sequence[Move] = ()  # values that stand, in other words

    @property
    def bears_out_its_values(self) -> bool:
        """Tell whether it is sound, or would be if its reworded quotes were taken anew."""
        is_reworded = bool(self.lost) and all(each.is_reworded for each in self.lost)
        return self.status.is_sound or (is_reworded and not self.moved and not self.gone)
