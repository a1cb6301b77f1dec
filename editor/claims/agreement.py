"""Tells whether the value that a page claims is the value that a source states."""

import re
from decimal import Decimal
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from editor.claims.claim import Kind
from editor.claims.values import Value

_SHORTEST_HASH = 7
_LONGEST_SLIP = 12  # digits


class Fit(IntEnum):
    """How well a stated value bears a claimed one out."""

    NONE = 0
    VAGUE = 1  # the source is less exact: 1.3K cannot vouch for each digit of 1,319
    ROUNDED = 2  # the page is less exact
    EXACT = 3


def fit(claimed: Value, stated: Value) -> Fit:
    """Compare two values, whatever form each is written in."""
    if claimed.number is not None and stated.number is not None:
        return _number_fit(claimed, claimed.number, stated, stated.number)
    if {claimed.kind, stated.kind} == {Kind.VERSION, Kind.NUMBER}:  # `version: 3.0` in a data file
        is_same = claimed.written.removeprefix("v") == stated.written.removeprefix("v")
        return Fit.EXACT if is_same else Fit.NONE
    if claimed.kind is not stated.kind:
        return Fit.NONE
    if claimed.form == stated.form:
        return Fit.EXACT
    if _is_shortened(claimed, stated):
        return Fit.ROUNDED
    return Fit.VAGUE if _is_shortened(stated, claimed) else Fit.NONE


def are_comparable(claimed: Value, stated: Value) -> bool:
    """Tell whether one value could stand in the other's place."""
    if claimed.kind is not stated.kind:
        return (
            claimed.number is not None and stated.number is not None and looks_like(claimed, stated)
        )
    if claimed.kind is Kind.DATE:
        return len(stated.form) >= len(claimed.form)
    return may_be_share(claimed) == may_be_share(stated)


def looks_like(claimed: Value, stated: Value) -> bool:
    """Tell whether one slip of the pen turns one value into the other."""
    ours, theirs = _as_typed(claimed), _as_typed(stated)
    if claimed.kind is Kind.DATE:
        parts = zip(ours.split("-"), theirs.split("-"), strict=False)
        return len(theirs) >= len(ours) and sum(one != other for one, other in parts) == 1
    is_alike = len(ours) == len(theirs) or min(len(ours), len(theirs)) > 2
    return is_alike and OSA.distance(ours, theirs) == 1


@lru_cache(maxsize=8192)
def lookup_keys(value: Value) -> tuple[str, ...]:
    """Return keys of which a value shares one with most that agree with it, or look like it."""
    if value.kind is Kind.DATE:
        return value.form, value.form[:7], value.form[:4], value.form[4:]
    if value.number is None:
        return value.form, value.form[:_SHORTEST_HASH], value.form.rstrip(".0")
    typed, size = _as_typed(value), abs(value.number) * (100 if _is_fraction(value) else 1)
    slips = range(len(typed) if 2 < len(typed) < _LONGEST_SLIP else 0)
    rounded = (f"~{float(size):.{digits}g}" for digits in (1, 2, 3, 4))
    return value.form, *rounded, *(f"?{typed[:at]}{typed[at + 1 :]}" for at in slips)


def telling_digits(value: Value) -> int:
    """Count the digits that two unrelated values would have to share by chance."""
    if value.kind is Kind.NUMBER:
        digits = re.sub(r"\D", "", value.written if value.step < 1 else value.form).lstrip("0")
        is_round = value.step >= 1 and digits.endswith("00")
        return max(len(digits.rstrip("0")) + 1 if is_round else len(digits), 1)
    if value.kind is Kind.DATE:
        return (2, 2, 4)[value.form.count("-")]
    if value.kind is Kind.VERSION:
        return 1 if value.form.isdigit() else 3
    return 4


@lru_cache(maxsize=8192)
def _as_typed(value: Value) -> str:
    """Return a value without its separators, and a fraction as the digits of its percentage."""
    if value.kind is not Kind.NUMBER or value.written[0].isalpha():
        return value.form
    return re.sub(r"^0\.|[,.%\s]", "", value.written)


def _is_shortened(short: Value, long: Value) -> bool:
    """Tell whether one value is the other cut short, as 2031-03 is of 2031-03-04."""
    if not long.form.startswith(short.form):
        return False
    if short.kind is Kind.IDENTIFIER:
        return short.form.isalnum() and len(short.form) >= _SHORTEST_HASH
    rest = r"(?:\.0)+" if short.kind is Kind.VERSION else r"-\d.*"
    return bool(re.fullmatch(rest, long.form[len(short.form) :]))


def _number_fit(claimed: Value, ours: Decimal, stated: Value, theirs: Decimal) -> Fit:
    if ours != theirs and not (claimed.is_rough or stated.is_rough or may_be_share(claimed)):
        return Fit.NONE
    our_step, their_step = claimed.step, stated.step
    if _is_fraction(claimed) and may_be_share(stated) and not _is_fraction(stated):
        ours, our_step = ours * 100, our_step * 100
    elif _is_fraction(stated) and may_be_share(claimed) and not _is_fraction(claimed):
        theirs, their_step = theirs * 100, their_step * 100
    elif claimed.is_percent != stated.is_percent and not (
        may_be_share(claimed) and may_be_share(stated)
    ):
        return Fit.VAGUE if ours == theirs and stated.is_percent else Fit.NONE
    if ours == theirs:
        return Fit.ROUNDED if may_be_share(stated) and not may_be_share(claimed) else Fit.EXACT
    may_round = claimed.is_rough or may_be_share(claimed)
    if may_round and our_step > their_step and abs(ours - theirs) * 2 <= our_step:
        return Fit.ROUNDED
    if stated.is_rough and their_step > our_step and abs(ours - theirs) * 2 <= their_step:
        return Fit.VAGUE
    return Fit.NONE


def may_be_share(value: Value) -> bool:
    """Tell whether a number is written as scores are: in percent, or with decimals."""
    return value.is_percent or value.step < 1


def _is_fraction(value: Value) -> bool:
    return not value.is_percent and value.step < 1 and 0 < (value.number or 0) <= 1
