"""Turns a selection into a comment's quote, and a thread into its mark, news and change."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import groupby
from math import inf
from typing import NamedTuple

from editor.errors import BenchwikiError
from editor.page.changes.change import Change
from editor.page.field_text import FieldReading
from editor.page.quotes import Passage, Reading, as_typed, places_of
from editor.page.reader import Page
from editor.text import tidy
from editor.threads.comment import Comment
from editor.threads.suggestion import with_suggestion
from editor.threads.thread import Thread
from editor.threads.words import Text, read_text
from editor.ui.article.marks import Mark
from editor.wiki.wiki import today

# Scripts from U+2E80 on are written without spaces, so no word is completed in them.
_WORD = re.compile(r"(?:[^\W_\u2e80-\U0010ffff]|(?<=\d)[.,](?=\d))+")


class Located(NamedTuple):
    """Whole words, and which of their places is meant if they have several."""

    quote: str
    match: int | None = None


def locate(
    page: Page, path: str, before: str, words: str, after: str, *, is_field: bool
) -> Located:
    """Find the selected `words`, given the text before and after them at `path`.

    If the words stand there more or less often than in the page's file, `match` is left empty.
    If they are all of a field, and not one item of a list, so is `quote`.
    """
    text, start, end = before + words + after, len(before), len(before + words)
    for word in _WORD.finditer(text):
        start = word.start() if word.start() < start < word.end() else start
        end = word.end() if word.start() < end < word.end() else end
    quote, reading = tidy(text[start:end]), read_text(page, path if is_field else None)
    places = reading.find(quote)
    if isinstance(reading, FieldReading) and quote == tidy(text):
        is_item = places and isinstance(reading.source(places[0])[0].path[-1], int)
        return Located(quote if is_item else "")
    if len(places) < 2:
        return Located(quote)
    here = [
        number
        for number, place in enumerate(places, 1)
        if isinstance(reading, FieldReading) or Mark.on_passage("", "", reading, place).path == path
    ]
    so_far, in_all = (len(places_of(quote, as_typed(tidy(each)))) for each in (text[:end], text))
    return Located(quote, here[so_far - 1] if so_far and in_all == len(here) else None)


def thread_marks(page: Page, threads: Iterable[Thread], classes: str = "thread") -> Iterator[Mark]:
    """Yield a mark on each thread's words or field. If the words are gone, it is near them."""
    reading = cache(partial(read_text, page))
    for thread in threads:
        name, field, words = f"at-thread-{thread.id}", thread.first.field, thread.words
        text = reading(field)
        is_in_place = words and thread.passage and not words.as_written
        passage = thread.passage if is_in_place else _nearby(thread, text)
        if passage and isinstance(text, Reading):
            yield from (Mark.on_passage(name, classes, text, p) for p in _by_section(text, passage))
        elif passage and field:
            quote = text.words(passage)
            yield Mark(name, classes, field, quote, nth=text.find(quote).index(passage))
        elif thread.path:
            yield Mark(name, classes, thread.path)


def _nearby(thread: Thread, text: Text) -> Passage | None:
    """Find the words that a thread suggested, or else those that stood beside its own."""
    if not thread.words:
        return None
    place = thread.words.place
    before, after = place.before.split("\n")[-1].split(), place.after.split("\n")[0].split()
    for words in (thread.suggestion or "", " ".join(before[-4:]), " ".join(after[:4])):
        found = [each for each in text.find(words) if text.section(each) == place.section]
        if len(found) == 1:
            return found[0]
    return None


def _by_section(text: Reading, passage: Passage) -> Iterator[Passage]:
    """Split a passage at each heading that it crosses."""
    for _, run in groupby(range(*passage), lambda at: text.section(Passage(at, at))):
        offsets = [at for at in run if not text.text[at].isspace()]
        yield Passage(offsets[0], offsets[-1] + 1)


def new_comments(threads: Sequence[Thread], reader: str) -> dict[str, list[Comment]]:
    """Map threads to what others have said in them since the reader's last word.

    That is the later of their last comment there and their last request for changes. For a reader
    with neither, it is anybody's last request.
    """
    requests = [each.first for each in threads if each.first.action == "request-changes"]
    found = {}
    for thread in threads:
        own = [each for each in (*thread.comments, *requests) if each.by == reader]
        since = max((each.turn for each in own or requests), default=inf)
        if said := [each for each in thread.comments if each.turn > since]:
            found[thread.id] = said
    return found


def preview(page: Page, thread: Thread) -> Change | str:
    """Return what a thread's suggestion would change, or why it cannot be applied."""
    try:
        return with_suggestion(page, thread, thread.suggestion or "", today()).change
    except BenchwikiError as error:
        return error.message
