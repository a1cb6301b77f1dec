"""Holds what a page is judged against: the day, the settings, and the rest of the wiki."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Self

from editor.page.schema.freshness import Stamp
from editor.rules.settings import Settings
from editor.rules.signoffs.people import People
from editor.rules.signoffs.retractions import Retraction, Retractions
from editor.rules.signoffs.signatures import SignaturePolicy
from editor.rules.signoffs.stamps import Role
from editor.rules.standing import Records, Standing, standing_of
from editor.rules.summary import Summary
from editor.text import lookup_key

_LAST_DAY = date.max.toordinal()


@dataclass
class Neighbours:
    """The wiki's pages, read only when a rule asks for them."""

    ids: Collection[str]
    summary_of: Callable[[str], Summary]
    every_summary: Callable[[], Iterable[Summary]]

    @classmethod
    def among(cls, summaries: Mapping[str, Summary]) -> Self:
        """Return neighbours made of pages that are already summarized."""
        return cls(summaries.keys(), summaries.__getitem__, summaries.values)

    def called(self, name: str) -> list[str]:
        """List the pages whose id, name or alias is `name`, give or take case and punctuation."""
        return self._by_name.get(lookup_key(name), [])

    def heir_of(self, earlier_id: str) -> str | None:
        """Return the page that had this id before, or that replaced the duplicate which had it."""
        return self._heirs.get(earlier_id)

    @cached_property
    def _heirs(self) -> dict[str, str]:
        pages = reversed(list(self.every_summary()))
        return {each: page.id for page in pages for each in page.earlier_ids if each != page.id}

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for page in self.every_summary():
            for key in set(map(lookup_key, [page.id, *(mark.value for mark in page.names)])) - {""}:
                index.setdefault(key, []).append(page.id)
        return index


@dataclass(frozen=True)
class Context:
    """Everything outside a page that its state depends on."""

    as_of: date
    settings: Settings = field(default_factory=Settings)
    neighbours: Neighbours = field(default_factory=lambda: Neighbours.among({}))
    people: People = field(default_factory=People)
    retractions: Retractions = field(default_factory=Retractions)
    signatures: SignaturePolicy | None = None
    records: Records | None = None  # without them, a page is judged by its own sign-offs alone

    @cached_property
    def without_records(self) -> "Context":
        """Return the context for a revision that is not the page as the tree has it."""
        return replace(self, records=None)

    def standing(self, page: Summary) -> Standing:
        """Tell which approval of the page counts."""
        if not self.records:
            return Standing()
        if (key := (page.id, page.text_hash)) not in self._standings:
            self._standings[key] = standing_of(page, self.records.approval(page), self)
        return self._standings[key]

    @cached_property
    def _standings(self) -> dict[tuple[str, str], Standing]:
        return {}

    @cached_property
    def today(self) -> str:
        """Spell the day as pages do, so that their dates compare with it as text."""
        return self.as_of.isoformat()

    @cached_property
    def tomorrow(self) -> str:
        """Spell the next day, which may have begun east of UTC."""
        return _days_after(self.as_of, 1).isoformat()

    def retraction_barring(self, page: Summary) -> Retraction | None:
        """Return a retraction that bars the page's sign-offs, under its id or a former one."""
        if not self.retractions.entries:
            return None
        ids = (page.id, *page.former_ids)
        barring = self.retractions.barring
        found = (barring(each, page.signoffs, page.digests, self.people) for each in ids)
        return next(filter(None, found), None)

    def last_fresh_day(self, role: Role, stamp: Stamp) -> date:
        """Return the last day on which a sign-off has not expired."""
        settings = self.settings
        is_research = role is Role.RESEARCH
        age = settings.research_max_age_days if is_research else settings.review_max_age_days
        return _days_after(date.fromisoformat(stamp.date), age)


def _days_after(day: date, days: int) -> date:
    return date.fromordinal(min(day.toordinal() + days, _LAST_DAY))
