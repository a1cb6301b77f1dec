"""How a source stands against its record, and what became of each recorded passage."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from editor.claims.citations import Citation
from editor.sources.document import Passage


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


class Anchor(NamedTuple):
    """A recorded passage as a new copy has it, and the value that stands there now."""

    passage: Passage
    value: str
    agrees: bool


class Move(NamedTuple):
    """A fact of which a source now says otherwise."""

    citation: Citation
    now: str
    passage: Passage  # that says so
    is_beaten: bool = False  # the old score may still be there, below a better one

    @property
    def was(self) -> str:
        """Return the value as the source used to write it."""
        return self.citation.stated or self.citation.value


class WatchedSource(NamedTuple):
    """One source's status, with the facts behind it."""

    url: str
    status: SourceStatus
    moved: Sequence[Move] = ()
    gone: Sequence[Citation] = ()  # whose passages are not in the copy any more
    why: str = ""
