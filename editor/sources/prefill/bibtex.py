"""Finds the BibTeX entries in any text, and reads their TeX as plain words."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from editor.text import tidy

_START = re.compile(r"@(?!comment|string|preamble)[a-z]+\s*\{(?:\s*[^\s,={}]*\s*,)?", re.IGNORECASE)
_KEY = re.compile(r"[\s,]*(?:%.*\n\s*)*([\w-]+)\s*=\s*")
_BARE = re.compile(r"[\w.:/-]*")
_MARK = re.compile(r'\\.|[{}"]|\sand\s', re.DOTALL)
_LONGEST_VALUE = 50_000  # characters; some papers have hundreds of authors
_MOST_ENTRIES = 100
_ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvdck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(r"""\\([`'^~=."]|[urHvdck](?![a-zA-Z]))\s*(?:\{\s*)?\\?([a-zA-Z])""")
_LETTERS = {"ss": "ß", "o": "ø", "O": "Ø", "l": "ł", "L": "Ł", "i": "\u0131", "aa": "å", "AA": "Å"}
_LETTERS |= {"ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "infty": "∞", "times": "\u00d7"}
_LETTERS |= {"textquotesingle": "'", "textendash": "\u2013", "textemdash": "\u2014"}
_STYLE = re.compile(r"(?:text|math)(?:bf|it|sc|tt|rm|sf|cal)|emph|url|bf|it|em|sc|tt")
_TEX = re.compile(r"\\([a-zA-Z]+) ?|\\([&%$#_{} ])|[{}$~]")


class Field(NamedTuple):
    """Holds one field of an entry."""

    tex: str = ""
    written: str = ""  # with its key, as the text has it

    @property
    def text(self) -> str:
        """Return the value as plain words."""
        return plain(self.tex)


def entries_in(text: str) -> Iterator[dict[str, Field]]:
    """Yield the fields of each entry by their keys, up to the first one that is malformed."""
    for start, _ in zip(_START.finditer(text), range(_MOST_ENTRIES), strict=False):
        fields, at = {}, start.end()
        while (key := _KEY.match(text, at)) and (at := _end_of_value(text, key.end())):
            value = text[key.end() : at]
            value = value[1:-1] if value.startswith(("{", '"')) else value
            fields[key[1].lower()] = Field(tidy(value), tidy(text[key.start(1) : at]))
        yield fields


def _end_of_value(text: str, start: int) -> int:
    """Return where a value ends, or 0 if it is never closed."""
    if not text.startswith(("{", '"'), start):
        return bare.end() if (bare := _BARE.match(text, start)) else 0
    closing = "}" if text[start] == "{" else '"'
    marks = _outermost(text, start + 1, start + _LONGEST_VALUE)
    return next((mark.end() for mark in marks if mark[0] == closing), 0)


def _outermost(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    """Yield the quotes, closing braces and `and`s that stand inside no pair of braces."""
    depth = 0
    for mark in _MARK.finditer(text, start, end):
        if not depth and mark[0] != "{":
            yield mark
        depth += (mark[0] == "{") - (mark[0] == "}")


def authors(tex: str) -> list[str]:
    """List the names with the given name first. A list that is cut short ends in `et al.`."""
    cuts = [mark.span() for mark in _outermost(tex, 0, len(tex)) if mark[0].strip() == "and"]
    bounds = [0, *(at for span in cuts for at in span), len(tex)]
    names = []
    for start, end in zip(bounds[::2], bounds[1::2], strict=True):
        name = tex[start:end].strip()
        parts = [name] if re.fullmatch(r"\{[^{}]*\}", name) else name.split(",")
        parts = [part for part in map(plain, parts) if part]
        # Some part whole names by commas, which BibTeX reads as `Family, Given`.
        if parts[3:] or (parts[2:] and all(" " in part for part in parts)):
            names += parts
        elif parts:
            names.append(" ".join([parts[-1], *parts[:-1]]))
    return ["et al." if name == "others" else name for name in names]


def plain(tex: str) -> str:
    """Return TeX as words, with its accents. A command that is not known stays as it is."""
    accented = _ACCENT.sub(lambda found: found[2] + _ACCENTS[found[1]], tex)
    return tidy(_TEX.sub(_spelled, accented).replace("---", "\u2014").replace("--", "\u2013"))


def _spelled(found: re.Match[str]) -> str:
    if not (command := found[1]):
        return found[2] or (" " if found[0] == "~" else "")
    if _STYLE.fullmatch(command):
        return ""
    case = "CAPITAL" if command[0].isupper() else "SMALL"
    try:
        return _LETTERS.get(command) or unicodedata.lookup(f"GREEK {case} LETTER {command.upper()}")
    except KeyError:
        return found[0]
