"""Splits text into words, for whatever searches or compares it."""

import re
import unicodedata
from functools import cache

# A run of letters and digits. A number keeps its sign, its decimals and its thousands.
WORD = re.compile(r"(?:(?<![\w.)%-])[-\u2212](?=\d))?[^\W_]+(?:(?<=\d)[.,](?=\d)[^\W_]+)*")
STOP_WORDS = frozenset(
    WORD.findall(
        """a an and are as at be been by for from has have in is it its now of on or our that the
        their there these this to was we were which with"""
    )
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN = {"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "\u2019": "'", "_": " "}


def tokenize(text: str, symbols: str = "") -> list[str]:
    """Return the words of a text. Each of the `symbols` counts as a word too."""
    return _word_or(symbols).findall(text)


def fold(text: str) -> str:
    """Return a text in lower case, without accents, and with spaces for underscores."""
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    for letter, plain in _PLAIN.items():
        text = text.replace(letter, plain)
    return text


@cache
def _word_or(symbols: str) -> re.Pattern[str]:
    return re.compile("|".join([WORD.pattern, *map(re.escape, symbols)]))
