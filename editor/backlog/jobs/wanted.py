"""Reads the backlog, and lists the names that still have no page."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

from editor.backlog.records import RULE, SUFFIX, Entry, entries_of, key_of, read_batch
from editor.errors import Code, Refused, Unreadable, UsageError
from editor.evidence.jobs.files import card_scores
from editor.findings import Finding
from editor.sources.prefill.sheet import id_from_name
from editor.text import did_you_mean, lookup_key, quoted
from editor.wiki.arguments import job
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


class Wanted(NamedTuple):
    """The names that wait for a page, best first."""

    wanted: list[Entry]
    models: dict[str, int]  # by an entry's key: how many model cards have a score under it
    findings: list[Finding]  # of damaged files, whose lines are left out
    extent: Extent | None = None


class Backlog:
    """The backlog of one view. Pages and model cards are read only when they are needed."""

    def __init__(self, view: View) -> None:
        self.view, self.findings, lines = view, list[Finding](), list[Entry]()
        try:
            paths = view.snapshot.files(view.own_settings.backlog, SUFFIX)
        except Unreadable as error:
            paths, self.findings = [], [error.finding._replace(rule=RULE)]
        for path in paths:
            try:
                sound, faults = read_batch(view.snapshot.read(path) or b"", path)
            except Unreadable as error:
                sound, faults = [], [error.finding._replace(rule=RULE)]
            lines += sound
            self.findings += faults
        self.entries = entries_of(lines)

    def find(self, name: str) -> Entry | None:
        """Return the recorded entry that has this id or name, even if it is no longer wanted."""
        if entry := self.entries.get(key_of(name)):
            return entry
        key = lookup_key(name)
        return next((e for e in self.entries.values() if key and lookup_key(e.name) == key), None)

    def page_of(self, entry: Entry) -> str | None:
        """Return the page whose id, name, alias or earlier id is the entry's id or name."""
        found = self._pages.get(entry.key)
        return found or (self._pages.get(lookup_key(entry.name)) if entry.name else None)

    def wanted(self) -> list[Entry]:
        """List what needs a page, by priority and then by the number of models with a score."""
        others = (name for e in self.entries.values() for name in (e.name, *e.aliases) if name)
        unknown = {key: e for key, e in self._scored[0].items() if key not in self.entries}
        unknown = {key: e for key, e in unknown.items() if key not in self._pages}
        known = set(map(lookup_key, others)) if unknown else set()
        every = [*self.entries.values(), *(e for key, e in unknown.items() if key not in known)]
        return self._best_first(every)

    def assigned_to(self, name: str) -> list[Entry]:
        """List what one person is to write, best first."""
        is_theirs = cache(lambda other: self.view.policy.people.alike(other, name))
        theirs = (e for e in self.entries.values() if e.assignee and is_theirs(e.assignee))
        return self._best_first(theirs)

    def named(self, name: str) -> Entry:
        """Return the entry of a name that has no page, be it dropped, or refuse the name."""
        entry = self.find(name) or self._scored[0].get(key_of(name))
        if page := self.page_of(entry) if entry else self._pages.get(key_of(name)):
            message = f"{quoted(name)} is not wanted: it has the page {page}"
            raise Refused(message, f"See: benchwiki show {page}", code=Code.ALREADY_EXISTS)
        if not entry:
            fix = did_you_mean(name, (e.id for e in self.wanted()), "See: benchwiki backlog")
            message = f"{quoted(name)} is not in the backlog"
            raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
        return entry

    @cached_property
    def models(self) -> dict[str, int]:
        """Count the model cards that have a score under each key."""
        return self._scored[1]

    def _best_first(self, entries: Iterable[Entry]) -> list[Entry]:
        left = (each for each in entries if not each.dropped and not self.page_of(each))
        return sorted(left, key=lambda e: (-(e.priority or 0), -self.models.get(e.key, 0), e.id))

    @cached_property
    def _scored(self) -> tuple[dict[str, Entry], dict[str, int]]:
        """Return an entry for each score key of the model cards, and its number of cards."""
        written, entries, models = Counter[str](), dict[str, Entry](), Counter[str]()
        with suppress(Unreadable):  # `check` reports cards that cannot be read
            for card in card_scores(self.view).values():
                written.update(() if isinstance(card, Finding) else card.scores.keys())
        for name, count in sorted(written.items()):
            if page_id := name if name in self.view.paths else id_from_name(name):
                entry = Entry(page_id, "" if name == page_id else name)
                entries.setdefault(entry.key, entry)
                models[entry.key] += count
        return entries, dict(models)

    @cached_property
    def _pages(self) -> dict[str, str]:
        pages = self.view.summaries.values()
        names = {mark.value: page.id for page in pages for mark in page.names}
        ids = {each: page.id for page in pages for each in (*page.earlier_ids, page.id)}
        found = {lookup_key(name): page for name, page in (names | ids).items()}
        # An id spells out a +, and has no accents.
        return {key_of(k): page for k, page in names.items() if not _is_plain(k)} | found


def _is_plain(name: str) -> bool:
    return name.isascii() and "+" not in name and "#" not in name


@job
def backlog(wiki: Wiki, *, person: str | None = None, window: Window = WHOLE) -> Wanted:
    """List the names that need a page, best first; with `person`, only those given to them."""
    found = Backlog(view := wiki.working())
    wanted = found.wanted()
    if person is not None:
        is_them = cache(lambda other: bool(other) and view.policy.people.alike(other, person))
        wanted = [e for e in wanted if any(map(is_them, (e.assignee, *e.also_assigned)))]
    wanted, extent = window.cut(wanted, lambda entry: entry.id)
    return Wanted(wanted, found.models, found.findings, extent)
