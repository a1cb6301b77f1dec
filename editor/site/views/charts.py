"""Lays out a page's scores as bars."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from editor.site.published_page import CardScore, VerifiedResult

_MOST_BARS = 10
_Score = TypeVar("_Score", CardScore, VerifiedResult)


class Bar(NamedTuple):
    """Places one model's bar, which starts at zero, in percentages of the axis."""

    label: str
    score: float
    start: float
    length: float


class Chart(NamedTuple):
    """Holds the best scores, on an axis from `low` to `high`."""

    bars: list[Bar]
    low: float
    high: float


def best_first(scores: Sequence[_Score], direction: str) -> list[_Score]:
    """Sort scores by the metric's direction."""
    return sorted(scores, key=lambda each: each.score, reverse=direction != "lower_is_better")


def chart(scores: Sequence[tuple[str, float]], ceiling: float | None) -> Chart:
    """Lay out the first few scores. The axis ends at the ceiling, unless a score lies above it."""
    shown = scores[:_MOST_BARS]
    ends = [0, *(score for _, score in shown)]
    low, high = min(ends), max(*ends, ceiling or 0)
    span = (high - low) or 1
    bars = [
        Bar(label, score, 100 * (min(score, 0) - low) / span, 100 * abs(score) / span)
        for label, score in shown
    ]
    return Chart(bars, low, high)
