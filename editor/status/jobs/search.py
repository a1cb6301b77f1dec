"""Finds the pages that have every one of some words, the best first."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from editor.errors import Code, Unreadable, UsageError
from editor.page.document import split
from editor.page.sections import STANDARD_SECTIONS
from editor.rules.state import State, assess
from editor.rules.summary import Summary
from editor.text import lookup_key, shorten
from editor.tokens import fold
from editor.wiki.arguments import job
from editor.wiki.paging import WHOLE, Extent, Window
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today

_WEIGHTS = {"id": 40, "name": 40, "alias": 30, "person": 12, "field": 4, "body": 2}
_EXACT = 1000  # for a page whose id, name or alias is the whole query
_MOST_REPEATS = 5
_SNIPPET, _WORDS_BEFORE = 160, 6
# What every page has: the keys, the standard headings, and the machinery of sign-offs.
_KEYS = re.compile(r"\n[ -]*[\w.]+:(?!\S)")
_SIGNOFFS = re.compile(r"\nfreshness:.*(?:\n[ \t].*)*")
_HEADINGS = re.compile(r"\n## +(?:" + "|".join(STANDARD_SECTIONS) + r")[ \r]*(?=\n)")


class Hit(NamedTuple):
    """A page that has the words."""

    id: str
    name: str
    state: State
    where: str  # the snippet's place: id, name, alias, person, field or body
    snippet: str


class Found(NamedTuple):
    """The pages that a search found, the best first."""

    words: str
    hits: list[Hit]
    extent: Extent | None = None


@job
def search(wiki: Wiki, words: str, *, window: Window = WHOLE) -> Found:
    """Find the pages in which each word starts a word, whatever its case and accents.

    Ids and names count most, then aliases, signers, other fields and prose.
    """
    query, view = _Query(words), wiki.working()
    scored = []
    for page in view.summaries.values():
        parts = _parts(view, page)
        if score := query.score(page, parts):
            scored.append((score, page, parts))
    scored.sort(key=lambda each: -each[0])
    best, extent = window.cut(scored, lambda each: each[1].id)
    view.policy.check_signatures_ahead([page for _, page, _ in best])
    context = view.context(today())
    hits = [
        Hit(page.id, page.name, assess(page, context, warnings=False).state, *query.snippet(parts))
        for _, page, parts in best
    ]
    return Found(words, hits, extent)


def _parts(view: View, page: Summary) -> dict[str, str]:
    """Return a page's text by place. It is not parsed, which would take seconds for a wiki."""
    text = front = ""
    with suppress(Unreadable):
        text = view.content(page.id).decode(errors="replace")
        _, front, _, text = split(text, page.path)
    people = (
        *(stamp.name for stamp in page.signoffs.stamps()),
        page.signoffs.sent_back.by,
        *(each.by for each in view.approvals.objections(page)),
    )
    return {
        "id": page.id,
        "name": page.name,
        "alias": "\n".join(mark.value for mark in page.names if mark.field.startswith("aliases")),
        "person": "\n".join(people),
        "field": _KEYS.sub("\n", _SIGNOFFS.sub("", f"\n{front}")),
        "body": _HEADINGS.sub("\n", f"\n{text}"),
    }


class _Query:
    def __init__(self, words: str) -> None:
        folded = fold(words)
        terms = dict.fromkeys(filter(None, (word.strip("\"',;:?!().") for word in folded.split())))
        if not terms:
            message, fix = "there is no word to search for", "Give a name, a person or any words."
            raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
        self._key = lookup_key(folded)
        # The word comes before the look behind it, so that `re` can skip ahead to each one.
        self._terms = [re.compile(f"{t}(?<![a-z0-9]{t})") for t in map(re.escape, terms)]

    def score(self, page: Summary, parts: dict[str, str]) -> int:
        """Say how well a page fits, with 0 for one that lacks a word."""
        names = (page.id, page.name, *parts["alias"].splitlines(), *page.earlier_ids)
        is_exact = bool(self._key) and self._key in (lookup_key(fold(name)) for name in names)
        folded = {place: fold(text) for place, text in parts.items()}
        total = _EXACT * is_exact
        for term in self._terms:
            if not (points := sum(self._points(term, folded))):
                return _EXACT * is_exact
            total += points
        return total

    def snippet(self, parts: dict[str, str]) -> tuple[str, str]:
        """Return the place and the words of the passage that has most of the query."""
        place, passage = max(self._passages(parts), key=lambda each: self._count(each[1]))
        words = passage.split()
        first = next((index for index, word in enumerate(words) if self._count(word)), 0)
        start = max(first - _WORDS_BEFORE, 0)
        return place, shorten("…" * bool(start) + " ".join(words[start:]), _SNIPPET)

    def _points(self, term: re.Pattern[str], folded: dict[str, str]) -> Iterator[int]:
        for place, text in folded.items():
            if count := len(term.findall(text)):
                yield _WEIGHTS[place] + min(count, _MOST_REPEATS)

    def _passages(self, parts: dict[str, str]) -> Iterator[tuple[str, str]]:
        # Prose tells a reader more than a bare value, so it wins a tie with a field.
        for place in ("name", "id", "alias", "person", "body", "field"):
            for passage in re.split(r"\n\s*\n" if place == "body" else r"\n", parts[place]):
                yield place, passage.strip(" -\"'\r\n")

    def _count(self, text: str) -> int:
        folded = fold(text)
        return sum(bool(term.search(folded)) for term in self._terms)
