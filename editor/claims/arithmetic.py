"""Works out sums such as 7473 + 1319: those given to `cite`, and those that a page shows."""

import ast
import operator
import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from editor.claims.claim import Claim, Judged, Kind, Verdict
from editor.claims.values import values_in
from editor.errors import Code, UsageError
from editor.page.numbers import numbers_in
from editor.text import quoted

_PARTS_ARE_IN = {"dataset.size": ("dataset.size_note", "dataset.splits")}
_SMALLEST_TOTAL = 20  # smaller numbers add up by chance
_PLAIN = re.compile(r"[-+*/()\d.,% ]{1,200}")
_AS_TYPED = str.maketrans("\u00d7x\u00f7\u2212\u2013", "**/--")
_OPERAND = re.compile(r"(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?%?")
_OPERATORS: dict[type, Callable[[Fraction, Fraction], Fraction]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


class Derivation(NamedTuple):
    """The numbers of a calculation as they are written, and its exact result."""

    parts: tuple[str, ...]
    result: Fraction

    def gives(self, value: str) -> bool:
        """Tell whether the result, rounded as the value is, is that value or its percentage."""
        if (number := next(numbers_in(value), None)) is None:
            return False
        last_digit = Fraction(Decimal(1).scaleb(int(number.value.as_tuple().exponent)))
        exact = Fraction(number.value)
        low = min(Fraction(number.low), exact - last_digit / 2)
        high = max(Fraction(number.high), exact + last_digit / 2)
        result = -self.result if value.startswith(("-", "\u2212")) else self.result
        return any(low <= each <= high for each in (result, result * 100)[: 1 + ("%" in value)])


def read_derivation(text: str) -> Derivation:
    """Work out numbers joined by + - * / and brackets, or raise a `UsageError`."""
    parts = tuple(_OPERAND.findall(text))
    if len(parts) < 2 or not _PLAIN.fullmatch(text.translate(_AS_TYPED)):
        raise _error(f"{quoted(text)} is not a calculation")
    # Each number becomes a name, so that it is read exactly and as people write it.
    names = (f"n{index}" for index in range(len(parts)))
    formula = _OPERAND.sub(lambda _: f" {next(names)} ", text.translate(_AS_TYPED))
    values = {f"n{index}": _exact(part) for index, part in enumerate(parts)}
    try:
        return Derivation(parts, _result(ast.parse(formula.strip(), mode="eval").body, values))
    except ZeroDivisionError:
        raise _error(f"{quoted(text)} divides by zero") from None
    except (SyntaxError, ValueError):
        raise _error(f"{quoted(text)} is not a calculation") from None


def _exact(part: str) -> Fraction:
    return Fraction(Decimal(part.replace(",", "").rstrip("%"))) / (100 if "%" in part else 1)


def _result(node: ast.expr, values: dict[str, Fraction]) -> Fraction:
    match node:
        case ast.Name(name) if name in values:
            return values[name]
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_result(left, values), _result(right, values))
    raise ValueError(node)


def _error(message: str) -> UsageError:
    fix = 'Join two numbers or more with + - * / and brackets, such as "7473 + 1319".'
    return UsageError(message, fix, code=Code.INVALID_ARGUMENT)


def with_totals(judged: Sequence[Judged]) -> list[Judged]:
    """Mark each number as derived if a run of found numbers in one sentence adds up to it."""
    counts: dict[str, dict[str, list[Judged]]] = defaultdict(lambda: defaultdict(list))
    for each in judged:
        if _count(each.claim) > 0:
            counts[each.claim.path][each.claim.text].append(each)
    return [_derived(each, counts) for each in judged]


def _derived(total: Judged, counts: dict[str, dict[str, list[Judged]]]) -> Judged:
    claim = total.claim
    if total.verdict is Verdict.FOUND or (wanted := _count(claim)) < _SMALLEST_TOTAL:
        return total
    beside = [each for each in counts[claim.path][claim.text] if each is not total]
    noted = (each for path in _PARTS_ARE_IN.get(claim.path, ()) for each in counts[path].values())
    for numbers in (beside, *noted):
        for start, end in combinations(range(len(numbers) + 1), 2):
            parts = numbers[start:end]
            terms = [_count(part.claim) for part in parts]
            is_sum = len(parts) > 1 and sum(terms) == wanted
            if is_sum and all(part.verdict is Verdict.FOUND for part in parts):
                sightings = tuple(part.sightings[0] for part in parts)
                return Judged(claim, Verdict.DERIVED, sightings, " + ".join(map(str, terms)))
    return total


def _count(claim: Claim) -> int:
    """Return a claim's value if it is an exact whole number, and otherwise 0."""
    values = values_in(claim.value) if claim.kind is Kind.NUMBER else ()
    if not values or values[0].is_percent or values[0].is_rough or values[0].step != 1:
        return 0
    return int(values[0].number or 0)
