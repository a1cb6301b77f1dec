"""Turns words that were selected in a browser into the quote and the match of a comment."""

import re
from typing import NamedTuple

from editor.page.quotes import Reading, as_typed, places_of
from editor.page.reader import Page
from editor.text import tidy
from editor.ui.article.marks import Mark

# Scripts from U+2E80 on are written without spaces, so no word is completed in them.
_WORD = re.compile(r"(?:[^\W_\u2e80-\U0010ffff]|(?<=\d)[.,](?=\d))+")


class Located(NamedTuple):
    """Whole words, and which of their places is meant if they have several."""

    quote: str
    match: int | None = None


def locate(page: Page, path: str, before: str, words: str, after: str) -> Located:
    """Find the selected `words`, given the text before and after them in the section at `path`.

    If the words stand there more or less often than in the page's file, `match` is left empty.
    """
    text, start, end = before + words + after, len(before), len(before + words)
    for word in _WORD.finditer(text):
        start = word.start() if word.start() < start < word.end() else start
        end = word.end() if word.start() < end < word.end() else end
    quote, reading = tidy(text[start:end]), Reading(page)
    places = reading.find(quote)
    if len(places) < 2:
        return Located(quote)
    paths = (Mark.on_passage("", "", reading, place).path for place in places)
    here = [number for number, each in enumerate(paths, 1) if each == path]
    so_far, in_all = (len(places_of(quote, as_typed(tidy(each)))) for each in (text[:end], text))
    return Located(quote, here[so_far - 1] if so_far and in_all == len(here) else None)
