"""Defines `Change`, which is one difference between two revisions."""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from editor.page.changes.location import BodyPart, FieldPath, ListItem, Location, Step
from editor.text import canonical_json


class ChangeKind(StrEnum):
    """Says what happened to a value or a block."""

    ADDED = auto()
    REMOVED = auto()
    CHANGED = auto()
    MOVED = auto()


class Change(NamedTuple):
    """Says what happened at one location, with the old and the new value."""

    kind: ChangeKind
    location: Location
    old: Any = None
    new: Any = None
    note: str = ""  # for a move: from where, or to where
    old_row: str = ""  # for a table's row: `old` again, with the names of its columns
    new_row: str = ""

    @classmethod
    def between(cls, location: Location, old: Any, new: Any) -> "Change":
        """Make the change from one value to another. None stands for a value that is not there."""
        if old is None:
            return cls(ChangeKind.ADDED, location, None, new)
        return cls(ChangeKind.REMOVED if new is None else ChangeKind.CHANGED, location, old, new)

    @property
    def path(self) -> str:
        """Return the location as text, such as `dataset.size` or `body[Lineage]`."""
        return self.location.path

    @property
    def field_steps(self) -> tuple[Step, ...]:
        """Return the steps to the changed field. A change of anything else has none."""
        return self.location.steps if isinstance(self.location, FieldPath) else ()

    @property
    def is_in_body(self) -> bool:
        """Tell whether the change is to the body's blocks."""
        return isinstance(self.location, BodyPart)

    @property
    def is_in_table(self) -> bool:
        """Tell whether the change is to a row of a table."""
        return bool(self.old_row or self.new_row)

    @property
    def is_in_source(self) -> bool:
        """Tell whether a source was added, removed or edited."""
        match self.field_steps:
            case ("sources", ListItem(), *_):
                return True
        return False

    def identity(self) -> str:
        """Return a key that is equal for the same change, on whichever page it was made."""
        parts = self.kind, self.path, self.old, self.new, self.note, self.old_row, self.new_row
        return canonical_json(parts)
