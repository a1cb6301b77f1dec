"""Words what changed in each release, for its page, for the feed and for a benchmark's page."""

import hashlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from editor.page.changes.words import Piece, Side, word_changes
from editor.site.published import Change, Correction, News, Release, Retraction
from editor.site.published_page import CatalogueEntry
from editor.site.views.filling import plain
from editor.ui.article.facts import label_of
from editor.ui.changes import in_context, value_text

_IN_THE_FEED = 50
_SHORT_WORDS = 6


class ShownChange(NamedTuple):
    """Holds one change as readers see it."""

    place: str
    old: str
    new: str
    pieces: list[Piece]  # of a long text; empty where the two values say it better

    def __str__(self) -> str:
        if not (self.old or self.new):
            return f"{self.place}: links or layout changed"
        return f"{self.place}: {self.old or '(nothing)'} → {self.new or '(nothing)'}"


class ShownCorrection(NamedTuple):
    """Holds the changes that one release made to one page."""

    id: str
    release: News
    reasons: list[str]
    changes: list[ShownChange]


class FeedEntry(NamedTuple):
    """Holds one item of the feed."""

    id: str  # of its page
    key: str  # that tells it from the page's other items, and stays the same in later releases
    title: str
    day: str
    kind: str
    text: str


def place_label(path: str) -> str:
    """Name a field or a section for readers, such as `Dataset: Size`."""
    name, _, title = path.partition("[")
    if name == "body":
        return title[:-1] or "The text"
    group, dot, _ = path.rpartition(".")
    return f"{label_of(group)}: {label_of(path)}" if dot else label_of(path)


def shown(release: News, correction: Correction) -> ShownCorrection:
    """Word a correction."""
    changes = list(map(_shown_change, correction.changes))
    return ShownCorrection(correction.id, release, correction.reasons, changes)


def corrections_of(release: Release, page_id: str) -> list[ShownCorrection]:
    """List a page's corrections, the latest first."""
    return [shown(*each) for each in release.corrections.get(page_id, ())]


def _shown_change(change: Change) -> ShownChange:
    def text(value: Any, other: Any) -> str:
        if isinstance(value, list) and isinstance(other, list):  # only the items that differ
            differing = [each for each in value if each not in other]
            value = differing if differing or any(each not in value for each in other) else value
        return "" if value is None else plain(value_text(value))

    old, new = text(change.old, change.new), text(change.new, change.old)
    is_long = old and new and max(len(old.split()), len(new.split())) > _SHORT_WORDS
    pieces = list(in_context(word_changes(old, new))) if is_long else []
    has_common = any(piece.side is Side.BOTH for piece in pieces)
    return ShownChange(place_label(change.path), old, new, pieces if has_common else [])


def feed_entries(release: Release, pages: dict[str, CatalogueEntry]) -> list[FeedEntry]:
    """List all of this release's news, and fill up with earlier news and the latest reviews."""
    told = [list(_told(news, release, pages)) for news in release.news if news.since]
    entries = [entry for news in told for entry in news]
    named = {entry.id for entry in entries}
    retracted = (_retracted(each, release) for each in release.retractions.values())
    reviewed = (_new(each) for each in pages.values() if each.reviewed and each.id not in named)
    others = sorted((*retracted, *reviewed), key=lambda entry: entry.day, reverse=True)
    distinct: dict[tuple[str, ...], FeedEntry] = {}
    for entry in (*entries, *others):  # a renamed page is retracted under each of its ids
        is_retraction = entry.kind == "retracted"
        distinct.setdefault(entry[1:] if is_retraction else entry[:2], entry)
    return list(distinct.values())[: max(_IN_THE_FEED, len(told[0]) if told else 0)]


def _told(news: News, release: Release, pages: dict[str, CatalogueEntry]) -> Iterator[FeedEntry]:
    yield from (_retracted(r, release) for r in news.retracted if r.id in release.addresses)
    for each in news.corrected:
        correction = shown(news, each)
        text = " ".join([*map(_sentence, correction.reasons), *map(_sentence, correction.changes)])
        key = hashlib.sha256(f"{news.since} {each.model_dump_json()}".encode()).hexdigest()[:12]
        yield FeedEntry(
            each.id, key, f"Corrected: {pages[each.id].name}", news.day, "corrected", text
        )
    added = (pages[release.leads_to[name]] for name in news.added)
    yield from (_new(page)._replace(day=news.day) for page in added if page.reviewed)


def _new(page: CatalogueEntry) -> FeedEntry:
    text = "Stale. " * page.standing.stale + plain(page.summary)
    return FeedEntry(page.id, page.reviewed, page.name, page.reviewed, page.category, text)


def _retracted(each: Retraction, release: Release) -> FeedEntry:
    day = each.date.isoformat()
    title = f"Retracted{', and since replaced' * (each.id in release.leads_to)}: {each.name}"
    return FeedEntry(each.id, f"retracted-{day}", title, day, "retracted", each.reason)


def _sentence(said: object) -> str:
    return str(said).rstrip(".") + "."
