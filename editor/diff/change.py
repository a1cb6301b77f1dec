"""One difference between two revisions."""

from enum import StrEnum, auto
from typing import Any, NamedTuple


class ChangeKind(StrEnum):
    ADDED = auto()
    REMOVED = auto()
    CHANGED = auto()
    MOVED = auto()


class Change(NamedTuple):
    kind: ChangeKind
    path: str
    old: Any = None
    new: Any = None
    note: str = ""  # for a move: from where, or to where

    @classmethod
    def between(cls, path: str, old: Any, new: Any) -> "Change":
        """None stands for a value that is not there."""
        if old is None:
            return cls(ChangeKind.ADDED, path, None, new)
        return cls(ChangeKind.REMOVED if new is None else ChangeKind.CHANGED, path, old, new)

    @property
    def section(self) -> str | None:
        """The section's title; empty above the first heading; None outside the body."""
        return self.path[5:-1] if self.path == "body" or self.path.startswith("body[") else None
