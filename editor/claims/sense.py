"""Compares what two sentences say of a value: its unit, its qualifiers, and any denial."""

import re
from typing import NamedTuple

from editor.claims.claim import Kind
from editor.claims.values import Value

_REACH = 120  # in characters, on each side of the value
_CLAUSE_END = re.compile(r"[;.] |\b(?:but|while|whereas)\b")
_PHRASE_END = re.compile(r", |\b(?:and|or|versus|vs|than|to)\b|\d[%)]")
_UNITS = {
    "millisecond": "ms|milliseconds?",
    "second": "secs?|seconds?",
    "minute": "mins?|minutes?",
    "hour": "hrs?|hours?",
    **{unit: f"{unit}s?" for unit in ("day", "week", "month", "year")},
    **{unit: f"{unit}s?" for unit in ("token", "word", "character", "byte")},
    **{size: f"{size[0]}i?b|{size}bytes?" for size in ("kilo", "mega", "giga", "tera")},
}
_UNIT = re.compile(rf"[ -]?(?:{'|'.join(f'(?P<{k}>{v})' for k, v in _UNITS.items())})\b")
_OPPOSITES = tuple(
    re.compile(rf"\b(?:({one})|({other}))\b")
    for one, other in (
        ("add(?:s|ed)?", "remove[sd]?|drop(?:s|ped)|delete[sd]?"),
        ("before", "after"),
        ("increase[sd]?|rose|rises", "decrease[sd]?|fell|falls"),
        ("above|more than|at least", "below|(?:less|fewer) than|at most"),
        ("public", "private"),
        ("correct(?:ly)?", "incorrect(?:ly)?"),
        ("enabled", "disabled"),
        ("inputs?", "outputs?"),
    )
)
_WITH = re.compile(r"\b(with|without) (?:an? |the |any )?(\w+)")
_CODE, _DATA = re.compile(r"\b(?:code|codebase|software|scripts)\b"), re.compile(r"\bdata(?:set)?")

_DENIED = re.compile(
    r"(?:\b(?:not|never|no longer|rather than|instead of)|n['\u2019]t) "
    r"(?:(?:contain|have|has|include|cover|use|reach|score|be|under|the|an?)\w{0,2} ){0,2}$"
)
_PLANNED = re.compile(
    r"\b(?:(?:plan|hope|intend|expect)\w{0,4} to|will (?:add|grow)) (?:\w+ ){0,4}$"
)
_FUTURE = re.compile(r"\b(?:plan|hope|intend|expect|will\b|future)")
_PAST = re.compile(r"\b(?:was|were|had|used to|previous|original|former|initial|earlier|first|old)")
_FORMERLY = re.compile(r"\b(?:was|were|had|used to \w+|previously|formerly|originally) $")
_NOW = re.compile(r"\b(?:now|today|currently)\b")
_RANGE_BEFORE = re.compile(r"(?:\bbetween \S+ and |\d%?(?: to |\u2013))$")
_RANGE_AFTER = re.compile(r"%?(?: to |\u2013)\d")
_BOUND = re.compile(r"\b(?:to|between|from|most|least|max|min|rang|than|or)|\d-\d|\u2013")


class Sense(NamedTuple):
    """The words around a value."""

    before: str = ""
    after: str = ""
    kind: Kind = Kind.NUMBER

    @classmethod
    def of(cls, line: str, value: Value) -> "Sense":
        before = line[max(value.start - _REACH, 0) : value.start]
        return cls(before, line[value.end : value.end + _REACH], value.kind)

    def folded(self) -> "Sense":
        return self._replace(before=self.before.lower(), after=self.after.lower())

    @property
    def whole(self) -> str:
        return f"{self.before}0{self.after}"

    @property
    def phrase(self) -> str:
        """Return the words that are said of this value, and of no other in the sentence."""
        before, after = _CLAUSE_END.split(self.before)[-1], _CLAUSE_END.split(self.after)[0]
        return f"{_PHRASE_END.split(before)[-1]}0{_PHRASE_END.split(after)[0]}"

    @property
    def is_past(self) -> bool:
        return bool(_PAST.search(self.whole.lower()))


def says_otherwise(claimed: Sense, stated: Sense) -> bool:
    """Tell whether a source has the page's value, but does not say of it what the page says."""
    claimed, stated = claimed.folded(), stated.folded()
    return (
        _is_in_another_unit(claimed, stated)
        or _is_opposite(claimed.phrase, stated.phrase)
        or _is_not_asserted(claimed, stated)
        or (claimed.kind is Kind.LICENCE and _covers_something_else(claimed, stated))
    )


def _is_in_another_unit(claimed: Sense, stated: Sense) -> bool:
    ours, theirs = _UNIT.match(claimed.after), _UNIT.match(stated.after)
    return bool(ours and theirs and ours.lastgroup != theirs.lastgroup)


def _is_opposite(ours: str, theirs: str) -> bool:
    for pair in _OPPOSITES:
        one, other = ({each.lastindex for each in pair.finditer(it)} for it in (ours, theirs))
        if one and other and one.isdisjoint(other):
            return True
    stated = {thing: word for word, thing in _WITH.findall(theirs)}
    return any(stated.get(thing, word) != word for word, thing in _WITH.findall(ours))


def _is_not_asserted(claimed: Sense, stated: Sense) -> bool:
    """Tell whether one side denies the value, or the source only plans, recalls or bounds it."""
    if bool(_DENIED.search(claimed.before)) != bool(_DENIED.search(stated.before)):
        return True
    if _PLANNED.search(stated.before) and not _FUTURE.search(claimed.whole):
        return True
    if _FORMERLY.search(stated.before) and _NOW.search(stated.after) and not claimed.is_past:
        return True
    return stated.kind is Kind.NUMBER and _ends_range(stated) and not _BOUND.search(claimed.whole)


def _ends_range(sense: Sense) -> bool:
    if re.search(r"(?<!ranges )(?<!range )(?<!ranging )\bfrom \S+ to $", sense.before):
        return False  # "grew from 5 to 8" asserts the 8
    is_first = sense.before.endswith("between ") and sense.after.startswith(" and ")
    return is_first or bool(_RANGE_BEFORE.search(sense.before) or _RANGE_AFTER.match(sense.after))


def _covers_something_else(claimed: Sense, stated: Sense) -> bool:
    ours, theirs = (
        {each for each in (_CODE, _DATA) if each.search(_CLAUSE_END.split(sense.before)[-1])}
        for sense in (claimed, stated)
    )
    return bool(ours and theirs and ours.isdisjoint(theirs))
