"""Turns a selection into a comment's quote, and a thread into its mark and its change."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from editor.errors import BenchwikiError
from editor.page.changes.change import Change
from editor.page.field_text import FieldReading
from editor.page.quotes import Reading, as_typed, places_of
from editor.page.reader import Page
from editor.text import tidy
from editor.threads.suggestion import with_suggestion
from editor.threads.thread import Thread
from editor.threads.words import read_text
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


def thread_marks(page: Page, threads: Iterable[Thread]) -> Iterator[Mark]:
    """Yield a mark on each thread's words, or on its field."""
    reading = cache(partial(read_text, page))
    for thread in threads:
        name, field, passage = f"at-thread-{thread.id}", thread.first.field, thread.passage
        if thread.words and passage and not thread.words.as_written:
            if isinstance(text := reading(field), Reading):
                yield Mark.on_passage(name, "thread", text, passage)
            else:
                nth = text.find(thread.words.text).index(passage)
                yield Mark(name, "thread", text.field, thread.words.text, nth=nth)
        elif field:
            yield Mark(name, "thread", field)


def preview(page: Page, thread: Thread) -> Change | str:
    """Return what a thread's suggestion would change, or why it cannot be applied."""
    try:
        return with_suggestion(page, thread, thread.suggestion or "", today()).change
    except BenchwikiError as error:
        return error.message
