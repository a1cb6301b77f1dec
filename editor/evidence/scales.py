"""Tells in which range a benchmark's scores can lie."""

import math
import re
from functools import cache
from typing import NamedTuple

from editor.text import tidy

_PERCENT = re.compile(r"%|\bper ?cent(age)?\b")


class Scale(NamedTuple):
    """Holds a metric's unit and the limits that its page gives."""

    unit: str = ""
    lowest: float | None = None
    highest: float | None = None

    def in_unit(self, unit: str) -> "Scale":
        """Return the scale of a score in this unit. Limits in another unit say nothing of it."""
        return self if _kind(unit) == _kind(self.unit) else Scale(unit)

    @property
    def limits(self) -> tuple[float, float]:
        """Return the lowest and the highest possible score. Percent is 0 to 100 by default."""
        low, high = (0, 100) if _kind(self.unit) == "%" else (-math.inf, math.inf)
        return (
            low if self.lowest is None else self.lowest,
            high if self.highest is None else self.highest,
        )

    def objection(self, score: float) -> str:
        """Say how a score lies outside the range, if it does."""
        lowest, highest = self.limits
        if score > highest:
            return f"{score:.12g} is above the highest possible score, {highest:.12g}"
        if score < lowest:
            return f"{score:.12g} is below the lowest possible score, {lowest:.12g}"
        return ""


@cache  # a wiki has few units
def _kind(unit: str) -> str:
    unit = tidy(unit).casefold()
    return "%" if _PERCENT.search(unit) else unit
