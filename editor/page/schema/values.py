"""Normalizes values as people type them, or refuses them with the cause."""

import math
import re
from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from urllib.parse import urlsplit

from editor.errors import Unreadable
from editor.findings import Finding
from editor.page.yamltext.scalars import is_empty
from editor.text import did_you_mean, quoted, tidy

ID_PATTERN = r"[a-z0-9][a-z0-9_]{1,80}"
MAX_SUMMARY = 220

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?:[t ]00:00(?::00(?:\.0+)?)?(?:z|\+00:00)?)?)?)?"
)
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
_MONTH_NAMED = re.compile(
    r"(?:(\d\d?)(?:st|nd|rd|th|\.)?[ -])?([a-z]{3,9})\.?(?: (\d\d?)(?:st|nd|rd|th)?)?,?[ -](\d{4})"
)
_USUAL_URL = re.compile(r"https?://[a-z0-9.-]+(?:/[!-~]*)?")  # valid, and far quicker to tell
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([,_ '\u2019])\d{3}(?:\1\d{3})*(?:\.\d+)?")
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?")


def bad_value(rule: str, message: str, fix: str) -> Unreadable:
    """Return the error for a value. `message` completes a sentence that starts with its field."""
    return Unreadable(Finding(rule=rule, message=message, fix=fix))


def text(value: object) -> str:
    """Read any single value as text, with its white space."""
    if isinstance(value, str):
        return value
    if is_empty(value):
        return ""
    if isinstance(value, list | dict):
        shape = "a list" if isinstance(value, list) else "keys and values"
        fix = "Put the text in quotes: unquoted, `[`, `{`, `- ` and `: ` start YAML structure."
        raise bad_value("type", f"holds {shape} where a single value belongs", fix)
    return str(value)


def word(value: object) -> str:
    """Read text whose spacing does not matter."""
    return tidy(text(value))


def required_text(value: object) -> str:
    """Read text that may not be empty."""
    if is_empty(value):
        raise bad_value("required", "is empty", "Fill it in.")
    return text(value)


def summary(value: object) -> str:
    """Read text that is short enough for a list of pages."""
    if (length := len(word(value))) > MAX_SUMMARY:
        fix = f"Cut it to {MAX_SUMMARY}; detail belongs in `measures` or the body."
        raise bad_value("too-long", f"has {length} characters", fix)
    return text(value)


def is_page_id(name: str) -> bool:
    """Tell whether a page could have this id."""
    return re.fullmatch(ID_PATTERN, name) is not None


def page_id(value: object) -> str:
    """Read a page's id."""
    typed = required_text(value).strip()
    if not is_page_id(typed):
        fix = "Use 2 to 81 of a-z, 0-9 and _, not starting with _."
        raise bad_value("id", f"{quoted(typed)} is not a page id", fix)
    return typed


def spelling(name: str) -> str:
    """Return what is left of a choice's name once letter case, `-` and `_` do not count."""
    return tidy(re.sub("[-_]", " ", name.lower()))


def choice(value: object, choices: Iterable[str]) -> str:
    """Read one of `choices`, in any letter case and with spaces, `-` or `_`."""
    by_spelling = {spelling(name): name for name in choices}
    typed = word(required_text(value))
    if found := by_spelling.get(spelling(typed)):
        return found
    names = by_spelling.values()
    fix = f"{did_you_mean(typed, names, '')} Use one of: {', '.join(names)}.".lstrip()
    raise bad_value("choice", f"cannot be {quoted(typed)}", fix)


def url(value: object) -> str:
    """Read a web address, or nothing."""
    typed = text(value).strip()
    if _USUAL_URL.fullmatch(typed):
        return typed
    try:
        parts = urlsplit(typed)
        valid = parts.scheme in ("http", "https") and bool(parts.hostname)
    except ValueError:
        valid = False
    if typed and not (valid and typed.isprintable() and " " not in typed):
        fix = "Give one whole address that starts with https:// or http://, or leave it empty."
        raise bad_value("url", f"{quoted(typed)} is not a web address", fix)
    return typed


def boolean(value: object) -> bool | None:
    """Read yes or no in any usual spelling. None stands for unknown."""
    typed = word(value).lower()
    if typed in ("", "null", "unknown"):
        return None
    if typed in ("true", "yes", "y", "on"):
        return True
    if typed in ("false", "no", "n", "off"):
        return False
    fix = "Write true or false, or leave it empty if unknown."
    raise bad_value("type", f"{quoted(value)} is neither true nor false", fix)


def number(value: object) -> int | float | None:
    """Read a score. `100` stays an integer and `1.0` a float, as the record will show them."""
    typed = word(value).lower()
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", typed):
        fix = f"Write {typed.replace(',', '')} or {typed.replace(',', '.')}."
        raise bad_value("ambiguous", f"{quoted(typed)} has a comma with two readings", fix)
    if typed.endswith("%"):
        fix = "Write the number alone, on the scale of metric.max_score; % belongs in metric.unit."
        raise bad_value("ambiguous", f"{quoted(typed)} has a percent sign", fix)
    if re.fullmatch(r"[-+]?\d+,\d+", typed):
        typed = typed.replace(",", ".")
    return _plain_number(typed)


def integer(value: object) -> int | None:
    """Read a count, with or without separators between its thousands."""
    typed = word(value).lower()
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", typed):
        fix = f"If it separates thousands, write {typed.replace('.', '')}."
        raise bad_value("ambiguous", f"{quoted(typed)} has a point with two readings", fix)
    found = _plain_number(typed)
    if found is not None and (found < 0 or found != int(found)):
        fix = "Write a whole number, 0 or more, or leave it empty if unknown."
        raise bad_value("type", f"{quoted(typed)} is not a count", fix)
    return None if found is None else int(found)


def _plain_number(typed: str) -> int | float | None:
    if typed in ("", "null"):
        return None
    digits = typed.replace("\u2212", "-")
    if grouped := _GROUPED.fullmatch(digits):
        digits = digits.replace(grouped[1], "")
    fix = "Write digits only, or leave it empty if unknown. Remarks belong in a note."
    is_number = len(digits) <= 400 and _NUMBER.fullmatch(digits)
    if is_number and math.isfinite(float(digits)):
        return int(digits) if digits.lstrip("+-").isdigit() else float(digits)
    if is_number or digits.lstrip("+-.") in ("inf", "infinity", "nan"):
        raise bad_value("not-finite", f"{quoted(typed)} is not a finite number", fix)
    raise bad_value("type", f"{quoted(typed)} is not a number", fix)


def period(value: object) -> str:
    """Read a year, month or day as `YYYY`, `YYYY-MM` or `YYYY-MM-DD`."""
    return _date(word(value), "YYYY, YYYY-MM or YYYY-MM-DD", least_parts=1)


def day(value: object) -> str:
    """Read a day as `YYYY-MM-DD`."""
    return _date(word(value), "YYYY-MM-DD", least_parts=3)


@lru_cache(maxsize=1024)  # the sources of many pages were read on the same days
def _date(typed: str, form: str, least_parts: int) -> str:
    if not typed:
        return ""
    parts = _date_parts(typed.lower().replace("\u2013", "-"))
    if len(parts) < least_parts:
        what = "a whole date" if parts else "a date"
        raise bad_value("date", f"{quoted(typed)} is not {what}", f"Write it as {form}.")
    try:
        whole = date(*[*parts, 1, 1][:3])
    except ValueError:
        message = f"{quoted(typed)} is not in the calendar"
        raise bad_value("date", message, f"Write it as {form}.") from None
    return "-".join(whole.isoformat().split("-")[: len(parts)])


def _date_parts(typed: str) -> list[int]:
    if match := _YEAR_FIRST.fullmatch(typed):
        return [int(part) for part in match.groups() if part]
    if match := _YEAR_LAST.fullmatch(typed):
        first, second, year = map(int, match.groups())
        if first != second and max(first, second) <= 12:
            fix = f"Write {year}-{second:02}-{first:02} or {year}-{first:02}-{second:02}."
            raise bad_value("ambiguous", f"{quoted(typed)} may be day first or month first", fix)
        return [year, min(first, second), max(first, second)]
    if (match := _MONTH_NAMED.fullmatch(typed)) and not (match[1] and match[3]):
        for month, name in enumerate(_MONTHS, 1):
            if name.startswith(match[2]):
                return [int(match[4]), month, *(int(d) for d in (match[1], match[3]) if d)]
    return []


def as_list(value: object) -> list[object]:
    """Read a list without its empty items. A single value is a list of one."""
    items = value if isinstance(value, list) else [value]
    return [item for item in items if not is_empty(item)]
