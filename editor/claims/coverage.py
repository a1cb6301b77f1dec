"""Counts how far statements are backed and checked."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from editor.claims.ledger import Backed
from editor.text import counted


class Coverage(NamedTuple):
    """How many statements there are, and how many of them have come how far."""

    statements: int
    backed: int
    own: int  # those of the backed that rest on no source
    checked: int

    @classmethod
    def of(cls, every: Sequence[Backed]) -> Self:
        """Count these statements."""
        kinds = [each.backing.kind for each in every if each.backing]
        checked = sum(bool(each.checked_by) for each in every)
        return cls(len(every), len(kinds), kinds.count("own"), checked)

    def __str__(self) -> str:
        own = f" ({self.own:,} as the page's own)" if self.own else ""
        total = counted(self.statements, "statement")
        return f"{total}: {self.backed:,} backed{own}, {self.checked:,} checked"
