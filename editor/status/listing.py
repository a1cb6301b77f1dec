"""Narrows, orders and counts a list of pages, for the queue and the dashboard alike."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from editor.rules.state import SOON_DAYS, Assessment
from editor.tokens import fold, tokenize

FACETS = ("show", "state", "expiry", "category", "person")
NO_CATEGORY = "none"
_DIGITS = re.compile(r"[0-9]+")


class Show(StrEnum):
    """A list that people start from."""

    REVIEW = auto()  # waits for this person's review, or for anyone's if nobody is named
    WAITING = auto()  # has a step that is due or an open thread, whoever has to act
    EXPIRING = auto()
    ALL = auto()


class Expiry(StrEnum):
    """When a page's sign-offs, or those of its published revision, stop being fresh."""

    EXPIRED = auto()
    WEEK = auto()
    MONTH = auto()
    QUARTER = auto()
    LATER = auto()
    NONE = auto()

    @classmethod
    def after(cls, days: int | None) -> "Expiry":
        """Return the span in which so many days from now lie."""
        if days is None:
            return cls.NONE
        last_days = {cls.EXPIRED: -1, cls.WEEK: 7, cls.MONTH: SOON_DAYS, cls.QUARTER: 90}
        return next((span for span, last in last_days.items() if days <= last), cls.LATER)


class Order(StrEnum):
    """What a list is sorted by."""

    URGENCY = auto()  # moved sources, then the review queue, then the first to expire
    PAGE = auto()
    EXPIRY = auto()


class Filters(NamedTuple):
    """What is asked for. Each of the `FACETS` is matched exactly, unless it is empty."""

    show: str = Show.ALL
    state: str = ""
    expiry: str = ""
    category: str = ""
    person: str = ""
    q: str = ""
    sort: str = ""

    @property
    def is_narrowed(self) -> bool:
        """Tell whether less is asked for than the whole of a list."""
        return self != Filters(self.show, sort=self.sort)


class Row(NamedTuple):
    """A page with all that it can be found and sorted by."""

    page: Assessment
    facets: dict[str, list[str]]
    words: str  # from `searchable`
    days_left: int | None  # None unless a sign-off stands that can expire
    waiting_since: str
    has_moved: bool

    def rank(self, order: str) -> tuple[object, ...]:
        """Return the key that sorts rows in this order."""
        expiry = (self.days_left is None, self.days_left)
        if order == Order.PAGE:
            return (self.page.id,)
        if order == Order.EXPIRY:
            return (expiry, self.page.id)
        return (
            not self.has_moved,
            not self.waiting_since,
            self.waiting_since or expiry,
            self.page.id,
        )


class Listing(NamedTuple):
    """The rows that pass the filters, and how many each other choice of a facet would leave."""

    filters: Filters
    rows: list[Row]
    counts: dict[str, Counter[str]]
    order: str


def narrow(rows: Sequence[Row], filters: Filters) -> Listing:
    """Keep the rows that pass every filter, and count each facet under all the other filters."""
    phrase = _phrase(filters.q)
    chosen = {facet: value for facet in FACETS if (value := getattr(filters, facet))}
    counts = {facet: Counter[str]() for facet in FACETS}
    kept = []
    for row in (row for row in rows if phrase in row.words):
        failed = {facet for facet, value in chosen.items() if value not in row.facets[facet]}
        for facet in FACETS:
            if failed <= {facet}:
                counts[facet].update(row.facets[facet])
        if not failed:
            kept.append(row)
    order = filters.sort or (Order.EXPIRY if filters.show == Show.EXPIRING else Order.URGENCY)
    return Listing(filters, sorted(kept, key=lambda row: row.rank(order)), counts, order)


@lru_cache(maxsize=1 << 14)
def searchable(*texts: str) -> str:
    """Join texts so that a phrase is found within one of them, and never across two."""
    return "|".join(f" {_words(text)} " for text in texts)


def _phrase(query: str) -> str:
    """Return what to look for: the last word may go on, but a number must be whole."""
    words = _words(query) or query.strip()
    return f" {words} " if words[-1:].isdigit() else f" {words}"


def _words(text: str) -> str:
    """Drop letter case, accents, punctuation and leading zeros."""
    spaced = _DIGITS.sub(r" \g<0> ", fold(text))  # so that `aime 2024` finds `aime2024`
    return " ".join(word.lstrip("0") or "0" for word in tokenize(spaced, "+#<>"))
