"""Seeded mistakes in the text of a page: one wrong digit, or two values in each other's place."""

import re
from collections.abc import Iterator
from itertools import combinations
from random import Random
from typing import NamedTuple

from benchmarks.claims.labels import Label, Span

_SHAPES = (
    r"(?:19|20)\d\d",  # a year
    r"\d{4}-\d\d(?:-\d\d)?|(?:\d+ )?[A-Z][a-z]+ \d{4}",  # a date
    r"\d{4}\.\d{5}",  # an arXiv id
    r"[\d,]+(?:\.\d+)?[KM]?",  # a number
    r".*",  # a version
)
_IMPOSSIBLE = re.compile(r"^0[\d,]|^\d{4}-(?!0[1-9]|1[0-2])|^\d{4}-\d\d-(?!0[1-9]|1\d|2[0-8])")
_SENTENCE_END = re.compile(r"[.!?]\s+[A-Z`]|\n\n")


class Planted(NamedTuple):
    text: str  # of the whole page
    spans: tuple[Span, ...]  # of the wrong values, in that text
    labels: tuple[Label, ...]  # of the values that stood there

    def __str__(self) -> str:
        pairs = zip(self.labels, self.spans, strict=True)
        changes = (f"{label.value} -> {self.text[slice(*span)]}" for label, span in pairs)
        return f"{self.labels[0].path}: {', '.join(changes)}"


def digit_errors(text: str, labels: list[Label], seed: int) -> Iterator[Planted]:
    """Change one digit of each value in turn. A value's error does not depend on the others."""
    for label in _with_digits(labels):
        start, end = label.span
        written = text[start:end]
        changed = [
            written[:place] + digit + written[place + 1 :]
            for place, old in enumerate(written)
            for digit in "0123456789"
            if old.isdigit() and digit != old
        ]
        possible = [v for v in changed if _shape(v) == _shape(written) and not _IMPOSSIBLE.match(v)]
        wrong = Random(f"{seed} {label.path} {start}").choice(possible)
        yield Planted(text[:start] + wrong + text[end:], (label.span,), (label,))


def borrowed(text: str, labels: list[Label], seed: int) -> Iterator[Planted]:
    """Put another of the page's values, of the same shape, in the place of each in turn."""
    every = _with_digits(labels)
    for label in every:
        alike = {it.value for it in every if _shape(it.value) == _shape(label.value)}
        digits = re.sub(r"\D", "", label.value)
        if others := sorted(it for it in alike if re.sub(r"\D", "", it) != digits):
            start, end = label.span
            wrong = Random(f"{seed} {label.path} {start}").choice(others)
            span = Span(start, start + len(wrong))
            yield Planted(text[:start] + wrong + text[end:], (span,), (label,))


def swaps(text: str, labels: list[Label]) -> Iterator[Planted]:
    """Swap each two different values of one shape that share a sentence, a field or a table."""
    for first, second in combinations(sorted(_with_digits(labels), key=lambda it: it.span), 2):
        between = text[first.span.end : second.span.start]
        one, other = text[slice(*first.span)], text[slice(*second.span)]
        if first.path != second.path or one == other or _shape(one) != _shape(other):
            continue
        # The order of a product or of alternatives, as in "1/0", means nothing.
        if _SENTENCE_END.search(between) or between in ("\N{MULTIPLICATION SIGN}", "/"):
            continue
        start, end = first.span.start, second.span.end
        spans = Span(start, start + len(other)), Span(end - len(one), end)
        yield Planted(text[:start] + other + between + one + text[end:], spans, (first, second))


def _with_digits(labels: list[Label]) -> list[Label]:
    return [label for label in labels if re.search(r"(?<![\w])v?\d", label.value)]


def _shape(value: str) -> str:
    return next(shape for shape in _SHAPES if re.fullmatch(shape, " ".join(value.split())))
