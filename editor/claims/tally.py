"""Counts how far statements are backed and checked."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from editor.claims.ledger import Backed
from editor.text import counted


class Tally(NamedTuple):
    """How many statements there are, and how many of them have come how far."""

    statements: int = 0
    backed: int = 0
    checked: int = 0
    own: int = 0  # those of the backed that rest on no source

    @classmethod
    def total(cls, tallies: Iterable["Tally"]) -> Self:
        """Add up the tallies of pages."""
        return cls(*map(sum, zip(*tallies, strict=True)))

    @classmethod
    def of(cls, every: Sequence[Backed]) -> Self:
        """Count these statements."""
        kinds = [each.backing.kind for each in every if each.backing]
        checked = sum(bool(each.checked_by) for each in every)
        return cls(len(every), len(kinds), checked, kinds.count("own"))

    def __str__(self) -> str:
        own = f" ({self.own:,} as the page's own)" if self.own else ""
        total = counted(self.statements, "statement")
        return f"{total}: {self.backed:,} backed{own}, {self.checked:,} checked"


def tally_json(tally: Tally | None) -> dict[str, int] | None:
    """Return how many statements there are, and how many of them are backed and checked."""
    return tally and {"total": tally.statements, "backed": tally.backed, "checked": tally.checked}
