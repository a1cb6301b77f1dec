"""Small things that every layer does to text."""

import difflib
import json
import re
import unicodedata
from collections.abc import Iterable, Sequence

from editor.errors import Unreadable
from editor.findings import Finding, Place

MAX_BYTES = 1024 * 1024
_NOT_IN_A_KEY = re.compile(r"[^\w+#]|_")
_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), check_circular=False)


def size_limit(path: str) -> int:
    """Return the most that is read of a file. Some hold a whole page, with its escapes."""
    return 8 * MAX_BYTES if path.endswith((".jsonl", ".objection.json")) else MAX_BYTES


def decode(data: bytes, path: str, encoding: str = "utf-8-sig", limit: int = MAX_BYTES) -> str:
    """Return a file's text, or raise `Unreadable` if it is too large or not UTF-8."""
    if len(data) > limit:
        message = f"the file is over the size limit of {limit // MAX_BYTES} MiB"
        fix = "Shorten it, and link to bulky material instead."
        raise Unreadable(Finding.error(path, Place(), "limit", message, fix))
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        place = Place.at(error.object.decode("latin-1"), error.start)
        message = f"the file is not UTF-8 (byte 0x{error.object[error.start]:02x})"
        fix = "Save it again with the encoding UTF-8."
        raise Unreadable(Finding.error(path, place, "encoding", message, fix)) from None


def tidy(text: str) -> str:
    """Return text in Unicode NFC, with single spaces between its words and none around them."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def lookup_key(name: str) -> str:
    """Return what `AIME 2024`, `aime2024` and `aime_2024` share. A `+` or `#` is kept."""
    return _NOT_IN_A_KEY.sub("", unicodedata.normalize("NFC", name).casefold())


def canonical_json(value: object) -> str:
    """Write JSON in the one form that is hashed and compared."""
    return _CANONICAL.encode(value)


def shorten(text: str, width: int = 60) -> str:
    """Cut text down to one line of at most `width` characters."""
    text = tidy(text)
    return text if len(text) <= width else text[: width - 1] + "…"


def stretch_around(text: str, start: int, end: int, width: int) -> tuple[int, int]:
    """Return the bounds of the whole words around a part of a text that fit in `width`."""
    low = max(min((start + end) // 2 - width // 2, len(text) - width), 0)
    high = min(low + width, len(text))
    first = text.find(" ", low, high) + 1 if low else 0
    last = text.rfind(" ", low, high) if high < len(text) else high
    return (first, last) if low <= first < last else (low, high)


def quoted(value: object) -> str:
    """Return a user's value in quotes, short enough for a message."""
    return f'"{shorten(str(value))}"'


def counted(number: int, noun: str) -> str:
    """Put a number before its noun, as in `1,100 pages`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """Return the choice that `word` is a likely misspelling of, if there is one."""
    matches = difflib.get_close_matches(word[:100].lower(), list(choices), n=1)
    return matches[0] if matches else None


def did_you_mean(word: str, choices: Iterable[str], otherwise: str) -> str:
    """Suggest the nearest choice, or else give the advice in `otherwise`."""
    match = nearest(word, choices)
    return f'Did you mean "{match}"?' if match else otherwise


def listed(names: Sequence[str], most: int = 8) -> str:
    """Join the first few names, and count the rest."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
