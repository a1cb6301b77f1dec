"""Parses numbers as people write them in English prose: 1,319, 1.3K, 2 million or nine."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_WORDS = {word: value for value, word in enumerate(_SMALL)}
_WORDS |= {word: 10 * value for value, word in enumerate(_TENS, 2)}
_SCALES = {"hundred": 2, "k": 3, "thousand": 3, "m": 6, "million": 6, "b": 9, "billion": 9}
_NUMBER = (
    r"(?<![\w.])(?=[\dzotfsenZOTFSEN])(?:"  # the lookahead spares most words the list below
    r"(?P<digits>(?:\d{1,3}(?:[,\u00a0\u2009\u202f]\d{3}(?!\d)){1,5}|\d{1,18})(?:\.\d{1,18})?)"
    r"(?P<letter>[kKMB])?"
    rf"|(?P<words>(?i:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_SMALL[1:10])}))?"
    rf"|{'|'.join(_SMALL)}))"
    r")(?P<scales>(?: (?:hundred|thousand|million|billion)){0,2})(?!\w|[.,]\d{1,2}\.|\.\d)"
)
_HEDGE = r"(?i)(?:~|≈|\b(?:about|around|roughly|approximately|nearly|almost|some) )$"
_FLOOR = r"(?i)(?:>|\b(?:over|more than|at least) )$"
_HEDGE_MARGIN = Decimal("0.1")


class WrittenNumber(NamedTuple):
    """Holds a number, the offsets between which it stands, and the values it can stand for."""

    value: Decimal
    start: int
    end: int
    low: Decimal
    high: Decimal

    def can_mean(self, value: int | Decimal) -> bool:
        """Tell whether a writer who knew `value` might have put it this way."""
        return self.low <= value <= self.high


def numbers_in(text: str) -> Iterator[WrittenNumber]:
    """Yield each number, without its sign. Digits in a name or a version, as in GSM8K, are none.

    1.3K stands for 1,250 to 1,400, as it may be rounded or cut. "About" allows a tenth either
    way, and "over" or a closing + up to twice as much.
    """
    for match in re.finditer(_NUMBER, text):
        if match["digits"]:
            value = Decimal(re.sub(r"[^\d.]", "", match["digits"]))
        else:
            value = Decimal(sum(_WORDS[w] for w in re.split("[- ]", match["words"].casefold())))
        scales = f"{match['letter'] or ''}{match['scales']}".lower().split()
        scale = 10 ** sum(_SCALES[name] for name in scales)
        last_digit = Decimal(1).scaleb(int(value.as_tuple().exponent)) * scale if scales else 0
        value *= scale
        low, high = value - Decimal(last_digit) / 2, value + last_digit
        start, end = match.span()
        before = text[max(start - 15, 0) : start]
        if re.search(_HEDGE, before):
            margin = value * _HEDGE_MARGIN
            low, high = min(low, value - margin), max(high, value + margin)
        elif text.startswith("+", end) or re.search(_FLOOR, before):
            high = 2 * value
        yield WrittenNumber(value, start, end, low, high)
