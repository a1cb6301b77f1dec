"""Finds the checkable values in a line of text. Pages and sources are read by the same rules."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from editor.claims.claim import Kind
from editor.page.licences import licence_spans
from editor.page.numbers import numbers_in

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<month>Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?"
    r"|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\.?"
)
_YEAR = r"(?P<year>\d{4})"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?"
_ANY_YEAR = re.compile(_YEAR)
_LIKELY_YEAR = re.compile(r"(?:19[5-9]|20[0-3])\d")
_DATES = tuple(
    re.compile(rf"(?<![\w.])(?<!\w-){form}(?![\w%]|[.,]\d)")
    for form in (
        rf"{_YEAR}[-/.](?P<month>[01]?\d)[-/.](?P<day>[0-3]?\d)(?:[T ]\d\d:[\d:.]+Z?)?",
        rf"{_YEAR}[-/](?P<month>0[1-9]|1[0-2])",
        rf"{_DAY} (?:of )?{_MONTH},? {_YEAR}",
        rf"{_MONTH} {_DAY},? {_YEAR}",
        rf"{_MONTH},? (?:of )?{_YEAR}",
    )
)
_IDENTIFIER = re.compile(
    r"(?<![\w.])(?:(?P<arxiv>\d{4}\.\d{5}|[01]\d[01]\d\.\d{4})(?:v\d+)?(?!\w)"
    r"|10\.\d{4,9}/[^\s\"'{}<>,;]*\w"
    r"|(?=[a-f]*\d)(?=\d*[a-f])(?!\d+e\d+\b)[\da-f]{7,40}(?![\w-]))"
)
_VERSION = re.compile(
    r"(?<![\w.])(?<!\w-)(?:v\d+(?:\.\d+)*|\d+(?:\.\d+){2,3}|\d{1,2}-[A-CE-Z])(?![\w-]|\.\d)"
    r"|(?:(?<=[Vv]ersion )|(?<=[Vv]ersion: ))\d+(?:\.\d+)?(?![\w%-]|[.,]\d)"
)
_NO_VALUE = re.compile(
    r"https?://\S+|\S{1,64}@\w+\.\w+|\b\d\d?:\d\d(?::\d\d)?\b"
    r"|(?<=\s)\[\d{1,3}(?:[,\u2013-] ?\d{1,3})*\]"  # a reference
    r"|^\d{1,2}(?:\.\d{1,2})*[.)](?= )|(?<!\S)\(\d\)(?= [A-Za-z])"  # a list's marker
    r"|\b(?i:tables?|fig(?:ure)?s?\.?|sections?|sec\.|appendix|chapter|eq\.|equation) \d+(?:\.\d+)*"
    r"(?![\d%]|[.,]\d)"
)
_JOINED_TO_NAME = re.compile(r"(?:[A-Za-z][\w.]*[-\u2010\u2011][\d.-]*|@|\^)$")
_AFTER_CAPITAL = re.compile(r"(?<=[^.:] )[A-Z][\w.-]*(?<!\.) (?:\d\.?\d? )?$")
_AFTER_MODEL = re.compile(
    r"\b(?i:claude|opus|sonnet|haiku|gpt|gemini|gemma|llama|palm|grok|qwen|phi|mistral|python) $"
)
_PERCENT = re.compile(r" ?(?:\\?%|per ?cent\b)|(?:[\u2013-]| to )[\d.]+%")
_MINUS = re.compile(r"(?:^|[(=:] ?|[a-z] )[-\u2212]$")
_LOOK_BACK = 30


class Value(NamedTuple):
    """A value, where it stands in its line, and its one normal form."""

    kind: Kind
    written: str
    start: int
    end: int
    form: str  # such as `2024-07`, `Apache-2.0` or `1319`
    number: Decimal | None = None
    step: Decimal = Decimal(1)  # what a number's last digit is worth
    is_percent: bool = False
    is_rough: bool = False  # as are `1.3K` and `about 500`


@lru_cache(maxsize=1024)
def values_in(line: str) -> tuple[Value, ...]:
    """Return a line's values in order. Numbers in names, addresses and markers are none."""
    values: list[Value] = []
    rest = line
    for read in (_identifiers, _nothing, _licences, _dates, _versions, _numbers):
        for value in read(rest):
            if value.written == rest[value.start : value.end]:  # no earlier value took part of it
                values += [value] * bool(value.form)
                rest = rest[: value.start] + "\0" * len(value.written) + rest[value.end :]
    return tuple(sorted(values, key=lambda value: value.start))


def _value(kind: Kind, match: re.Match[str], form: str) -> Value:
    return Value(kind, match[0], *match.span(), form)


def _identifiers(line: str) -> Iterator[Value]:
    for match in _IDENTIFIER.finditer(line):
        yield _value(Kind.IDENTIFIER, match, match["arxiv"] or match[0].lower())


def _nothing(line: str) -> Iterator[Value]:
    for match in _NO_VALUE.finditer(line):
        yield _value(Kind.SENTENCE, match, "")


def _licences(line: str) -> Iterator[Value]:
    for licence, (start, end) in licence_spans(line):
        yield Value(Kind.LICENCE, line[start:end], start, end, str(licence))


def _dates(line: str) -> Iterator[Value]:
    for pattern in _DATES if _ANY_YEAR.search(line) else ():
        for match in pattern.finditer(line):
            month, day = match["month"], match.groupdict().get("day")
            number = int(month) if month.isdigit() else MONTHS.index(month[:3].lower()) + 1
            form = f"{match['year']}-{number:02}" + (f"-{int(day):02}" if day else "")
            yield _value(Kind.DATE, match, form)


def _versions(line: str) -> Iterator[Value]:
    for match in _VERSION.finditer(line):
        yield _value(Kind.VERSION, match, match[0].removeprefix("v"))


def _numbers(line: str) -> Iterator[Value]:
    for number, start, end, low, high in numbers_in(line):
        written, before = line[start:end], line[max(start - _LOOK_BACK, 0) : start]
        percent = _PERCENT.match(line, end)
        if not percent and _is_in_name(before, written, line[end : end + 2]):
            continue
        if not percent and _LIKELY_YEAR.fullmatch(written):
            yield Value(Kind.DATE, written, start, end, written, number)
            continue
        step = _step(written, number, is_rough=low != high and not percent)
        if _MINUS.search(before) and written[0].isdigit():
            number, start = -number, start - 1
        if percent and percent[0] == "%":
            end += 1
        form = f"{number.normalize():f}"
        yield Value(
            Kind.NUMBER, line[start:end], start, end, form, number, step, bool(percent), low != high
        )


def _is_in_name(before: str, written: str, after: str) -> bool:
    """Tell whether a number belongs to a name, as in `GPT-4`, `pass@1` or `Falcon 2 11B`."""
    if not written[0].isdigit():
        return False
    if before.endswith(("-", "\u2010", "\u2011", "@", "^")):
        return bool(_JOINED_TO_NAME.search(before))
    if re.fullmatch(r"[\d.]+B", written):
        return bool(_AFTER_CAPITAL.search(f"a {before}"))
    if not re.fullmatch(r"[1-9](?:\.\d)?", written):
        return False
    looks_like_release = written.endswith(".0") or re.match(" [A-Z]", after)
    return bool(
        _AFTER_MODEL.search(before) or (looks_like_release and _AFTER_CAPITAL.search(before))
    )


def _step(written: str, number: Decimal, *, is_rough: bool) -> Decimal:
    """Return what the last digit that counts is worth: 100 in `1.3K` and in `about 1,300`."""
    digits = re.sub(r"[^\d.]", "", written)
    if is_rough and "." in digits and number:
        return _last_place(Decimal(digits)) * (number / Decimal(digits)).normalize()
    return _last_place(number.normalize() if is_rough else number)


def _last_place(number: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(number.as_tuple().exponent))
