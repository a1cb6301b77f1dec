"""Compares the words and the values of two passages."""

import re
import zlib
from collections.abc import Iterable, Set
from functools import lru_cache

from editor.claims.agreement import Fit, fit
from editor.claims.claim import Kind
from editor.claims.values import Value, values_in
from editor.sources.document import Passage
from editor.tokens import STOP_WORDS, tokenize
from editor.watch.citation import Citation

_PAST = re.compile(r"(?i)change ?log|\bhistory\b|release notes|previous (version|release)s")


@lru_cache(maxsize=1 << 13)
def words(*texts: str) -> frozenset[str]:
    """Return the words and figures of some texts, without stop words and plural endings."""
    found = set(tokenize(" ".join(texts).casefold())) - STOP_WORDS
    return frozenset(word.removesuffix("s") if len(word) > 3 else word for word in found)


def likeness(one: Set[str], other: Set[str]) -> float:
    """Return the share of their words that two sets have in common. Empty sets are alike."""
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else 1.0


def tells_the_past(headings: Iterable[str]) -> bool:
    """Tell whether these headings are those of a changelog."""
    return any(map(_PAST.search, headings))


def heading_likeness(one: Passage, other: Passage) -> float:
    """Tell how alike two passages' headings are. The innermost counts most."""
    if one.headings == other.headings:
        return 1.0
    innermost = likeness(words(*one.headings[-1:]), words(*other.headings[-1:]))
    return (2 * innermost + likeness(words(*one.headings), words(*other.headings))) / 3


def mark(*texts: str) -> str:
    """Return a checksum, by which some texts are recognised later without being quoted."""
    return f"{zlib.crc32(ascii(texts).encode()):08x}"


def stated_values(citation: Citation, text: str) -> list[Value]:
    """List the values in a recorded text that are the one which the source stated."""
    found = values_in(text)
    exact = [value for value in found if value.written == citation.stated]
    return exact or [value for value in found if is_claimed(citation, value)]


def is_claimed(citation: Citation, value: Value) -> bool:
    """Tell whether a value is what the source stated, in any form, or bears the page's out."""
    if value.written == citation.stated:
        return True
    known = (*values_in(citation.stated), *values_in(citation.value))
    least = Fit.VAGUE if value.kind is Kind.NUMBER else Fit.ROUNDED
    return any(fit(each, value) >= least for each in known)


def could_replace(old: Value, new: Value) -> bool:
    """Tell whether a source could give one value in the other's place."""
    if fit(old, new) is Fit.VAGUE and new.kind is not Kind.NUMBER:  # a month, where a day was
        return False
    kinds = {old.kind, new.kind}
    are_numbers = old.number is not None and new.number is not None  # 2048 reads as a year
    return len(kinds) == 1 or are_numbers or kinds == {Kind.VERSION, Kind.NUMBER}
