"""Totals that no source states, but whose parts the page shows and the sources state."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from editor.claims.claim import Claim, Judged, Kind, Verdict
from editor.claims.values import values_in

_PARTS_ARE_IN = {"dataset.size": ("dataset.size_note", "dataset.splits")}
_SMALLEST_TOTAL = 20  # smaller numbers add up by chance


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
