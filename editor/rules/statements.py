"""Reads what a passage of prose says of a dataset's size and licence.

Prose also names parts, other benchmarks and the licence of code. What is unclear is left out.
"""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import combinations

from editor.page.licences import Licence, licences_in
from editor.page.numbers import WrittenNumber, numbers_in

_NOUNS = (
    *("questions", "problems", "subproblems", "items", "examples", "samples", "tasks", "rows"),
    *("prompts", "instances", "scenarios", "pairs"),
)
_ITEMS = (
    r"\+? (?:(?!(?:of|in|on|for|to|and|or|the|with)\b)[A-Za-z][\w-]* ){0,3}?"
    rf"(?:{'|'.join(_NOUNS)})\b"
)
_PART_BEFORE = r"(?i)\b(?:each|every|per|subset|sampled?|only|from|than the|unlike|\w+-shot)\b"
_PART_AFTER = r"(?i) (?:in |for |from )?(?:each|per|apiece)\b"
_WHOLE = r"[Tt]h(?:e|is) (?:benchmark|data ?set) (?:has|holds|contains|comprises|consists of) "
_CLAUSE_END = r"[.;!?](?:\s+|$)|\n|, (?:but|while|whereas) "
_NOT_THE_DATA = (
    r"(?i)\b(?:code(?:base)?|software|scripts?|harness|loader|paper|article|models?|repo(?:sitory)?"
    r"|website)\b"
)
_THE_DATA = r"(?i)\b(?:data|datasets?|questions|problems)\b"
_NOT_A_CLAIM = (
    r"(?i)\b(?:not|no|unknown|unlike|formerly|previously|earlier|originally|upstream|underlying"
    r"|derived|drawn|taken|wikipedia)\b"
)
_LONGEST_CLAUSE = 200
_MOST_PARTS = 12  # among more numbers than this, some add up to anything
_SMALLEST_SIZE = 10  # "three tasks" are kinds of item
_LOOSELY = Decimal("0.05")  # an abstract's "8.5K" is quoted long after the count has moved


def names_items(text: str) -> bool:
    """Tell whether a text has a noun for items. Without one it states no size."""
    return any(noun in text for noun in _NOUNS)


def sizes_stated(text: str) -> list[WrittenNumber]:
    """Return the counts of items that are not marked as those of a part, each with its noun."""
    return _sizes_among(numbers_in(text), text)


def _sizes_among(numbers: Iterable[WrittenNumber], text: str) -> list[WrittenNumber]:
    counts = []
    for number in numbers:
        is_count = number.value >= _SMALLEST_SIZE and not number.value % 1
        if not (is_count and (noun := re.compile(_ITEMS).match(text, number.end))):
            continue
        before = re.split(_CLAUSE_END, text[max(number.start - 80, 0) : number.start])[-1]
        is_name = re.search(r"[\w-]-$|\b(?:[A-Z]{2}\w*|[Ii]n|[Tt]he) $", before)
        is_year = is_name and re.fullmatch(r"(?:19|20)\d\d", text[number.start : number.end])
        is_part = re.search(_PART_BEFORE, before) or re.match(_PART_AFTER, text[noun.end() :][:20])
        if not (is_year or is_part or before.endswith("-")):
            counts.append(number._replace(end=noun.end()))
    return counts


def said_of_the_whole(text: str) -> str:
    """Return what "the benchmark" or "the dataset" is said to hold, a line for each time."""
    rests = (text[match.end() :][:_LONGEST_CLAUSE] for match in re.finditer(_WHOLE, text))
    return "\n".join(re.split(_CLAUSE_END, rest)[0] for rest in rests)


def accounts_for(text: str, size: int) -> bool:
    """Tell whether the text gives the size: as it is, rounded, or as a sum or product of parts."""
    if any(_is_written(spelling, text) for spelling in (f"{size:,}", str(size))):
        return True
    numbers = list(numbers_in(text))
    if any(_is_near(number, size) for number in numbers):
        return True
    if (counts := _sizes_among(numbers, text)) and counts[0].value > size:
        return False  # it opens with a total, which its parts do not excuse
    values = [number.value for number in numbers if number.value > 1][:_MOST_PARTS]
    return any(a * b == size for a, b in combinations(values, 2)) or any(
        sum(values[start:end]) == size for start, end in combinations(range(len(values) + 1), 2)
    )


def data_licences(text: str) -> list[Licence]:
    """Return the licences that the text gives to the data, and not to code, a paper or a source."""
    return [
        licence
        for clause in re.split(_CLAUSE_END, text)
        if _may_name_a_licence(clause) and is_about_the_data(clause)
        for licence in licences_in(clause)
    ]


def is_about_the_data(clause: str) -> bool:
    """Tell whether a licence in this clause would be the data's own."""
    if re.search(_NOT_A_CLAIM, clause):
        return False
    return not re.search(_NOT_THE_DATA, clause) or bool(re.search(_THE_DATA, clause))


def _may_name_a_licence(clause: str) -> bool:
    """Pass over most clauses at a fraction of the cost of reading them."""
    return bool(re.search(r"icen[cs]|under |CC|cc-|MIT|pache|BSD|PL|OD|Commons", clause))


def _is_written(digits: str, text: str) -> bool:
    start = text.find(digits)
    while start >= 0:
        end = start + len(digits)
        before, after = text[max(start - 2, 0) : start], text[end : end + 2]
        if not (re.search(r"\d[.,]?$", before) or re.match(r"[.,]?\d|[kKMB]", after)):
            return True
        start = text.find(digits, end)
    return False


def _is_near(number: WrittenNumber, size: int) -> bool:
    is_round = number.low != number.high or number.value % 100 == 0
    return number.can_mean(size) or (is_round and abs(number.value - size) <= size * _LOOSELY)
