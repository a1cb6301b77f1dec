"""Formats the results of `sources fetch`, `add` and `show`, for a terminal and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from editor.sources.document import Passage
from editor.sources.jobs.copies import AddedSource, Fetched, ShownSource
from editor.sources.jobs.library import Copy, Refreshed
from editor.text import counted, listed
from editor.ui.json import json_form
from editor.ui.lines import Line, Span, Style
from editor.ui.paging import extent_json

_FAILURES: dict[str, Style] = {"dead": "red", "unreadable": "yellow", "unreachable": "yellow"}
_COLUMN = len("unreachable  ")


def fetched_text(result: Fetched) -> Iterator[Line]:
    """Yield each source that failed with its reason, then the counts and the next step."""
    for finding in result.unread_pages:
        yield [Span("skipped".ljust(_COLUMN), "yellow"), f"{finding.path}: {finding.message}"]
    tried = [each for each in result.sources if each.is_tried]
    for status, style in _FAILURES.items():
        for copy in (each.copy for each in tried if each.status == status):
            pages = Span(f"  ({listed(result.cited_by[copy.url], 3)})", "dim")
            yield [Span(status.ljust(_COLUMN), style), copy.url, pages]
            kept = f" The copy of {copy.confirmed} is kept." if copy.hash else ""
            yield f"{' ' * _COLUMN}{copy.why}.{kept}"
    if not result.sources:
        yield "There is no cited URL to fetch."
        return
    counts = Counter(each.status for each in result.sources)
    order = ("new", "changed", "unchanged", *_FAILURES)
    tally = ", ".join(f"{counts[status]} {status}" for status in order if counts[status])
    yield [Span(counted(len(result.sources), "source"), "bold"), f": {tally}."]
    yield from (Span(note, "yellow") for note in limit_notes(result.sources))
    if resumed := sum(each.is_resumed for each in result.sources):
        yield f"An interrupted run had done {resumed} of them earlier today."
    if not all(each.copy.hash for each in result.sources):
        yield "To supply a copy that you saved yourself: benchwiki sources add URL FILE"
    if any(each.copy.hash for each in result.sources):
        yield "Next: benchwiki claims"


def limit_notes(sources: Sequence[Refreshed]) -> Iterator[str]:
    """Say how many URLs were not tried since their hosts were left alone, and what to do."""
    if untried := [each.copy.url for each in sources if not each.is_tried]:
        hosts = Counter(url.partition("//")[2].partition("/")[0] for url in untried)
        shares = listed([f"{count:,} at {host}" for host, count in hosts.most_common()])
        verb = "was" if len(untried) == 1 else "were"
        yield f"{counted(len(untried), 'URL')} {verb} not tried: {shares}."
    if any(each.is_limited for each in sources):
        yield "A host refused or was down. Run it again later: what waited longest goes first."


def added_source_text(result: AddedSource) -> Iterator[Line]:
    """Yield what was kept, and which pages it serves."""
    yield [Span("Added ", "green"), f"a copy of {result.copy.url}"]
    if result.pages:
        yield f"It is cited by {listed(result.pages)}. Next: benchwiki claims {result.pages[0]}"
    else:
        yield Span("No page cites this URL. A copy serves only the very same URL.", "yellow")


def shown_source_text(result: ShownSource) -> Iterator[Line]:
    """Yield where the copy is from, and then its passages under their headings."""
    copy, document = result
    yield Span(document.title or copy.url, "bold")
    origin = "Added by hand" if copy.by_hand else "Fetched"
    confirmed = (
        f", and last confirmed on {copy.confirmed}" if copy.confirmed != copy.fetched else ""
    )
    yield Span(f"{origin} on {copy.fetched}{confirmed}.", "dim")
    if copy.why:
        yield Span(f"At the last attempt it was {copy.outcome}: {copy.why}.", "yellow")
    if gap := document.gap:
        yield Span(f"{gap[0].upper()}{gap[1:]}.", "yellow")
    for place, passages in groupby(document.passages, _place):
        yield ""
        if place:
            yield Span(place, "cyan")
        yield from (passage.text for passage in passages if passage.kind != "heading")


def _place(passage: Passage) -> str:
    page = [f"page {passage.page}"] if passage.page else []
    own = [passage.text] if passage.kind == "heading" else []
    return " > ".join([*page, *passage.headings, *own])


@json_form.register
def fetched_json(result: Fetched) -> dict[str, Any]:
    """Return how each URL fared, and the pages whose URLs could not be read."""
    sources = [
        _copy_json(each.copy) | {"status": each.status, "pages": result.cited_by[each.copy.url]}
        for each in result.sources
    ]
    unread = [{"path": each.path, "message": each.message} for each in result.unread_pages]
    not_tried = sum(not each.is_tried for each in result.sources)
    found = {"sources": sources, "unread_pages": unread, "not_tried": not_tried}
    return found | extent_json(result.extent)


@json_form.register
def added_source_json(result: AddedSource) -> dict[str, Any]:
    """Return the copy, and the pages that cite its URL."""
    return _copy_json(result.copy) | {"pages": result.pages}


@json_form.register
def shown_source_json(result: ShownSource) -> dict[str, Any]:
    """Return the copy, with its title and passages."""
    passages = [
        passage._asdict() | {"cells": [cell._asdict() for cell in passage.cells]}
        for passage in result.document.passages
    ]
    return _copy_json(result.copy) | {"title": result.document.title, "passages": passages}


def _copy_json(copy: Copy) -> dict[str, Any]:
    return {
        "url": copy.url,
        "outcome": copy.outcome.value,
        "why": copy.why or None,
        "hash": copy.hash or None,
        "fetched": copy.fetched and copy.fetched.isoformat(),
        "confirmed": copy.confirmed and copy.confirmed.isoformat(),
        "by_hand": copy.by_hand,
    }
