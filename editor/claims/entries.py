"""Reads what a researcher gives to `cite`: a statement, and a passage, a sum or `own`."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from editor.claims.ranking import Index
from editor.claims.statement import Statement
from editor.errors import Code, UsageError
from editor.page.quotes import as_typed, places_of
from editor.text import counted, did_you_mean, quoted, shorten

_MOST_SHOWN = 5
_SHAPE = (
    'Give a JSON list of {"statement", "url", "passage"}, {"statement", "derived"} '
    'or {"statement", "own": true}.'
)


class BackingRequest(NamedTuple):
    """One request to back a statement."""

    statement: str = ""
    url: str | None = None
    passage: str | None = None
    derived: str | None = None
    own: bool = False

    def require_coherent(self) -> None:
        """Refuse an entry that gives no backing, or half of one, or two that exclude each other."""
        has_grounds = self.passage is not None or self.derived is not None
        if (self.url is None) != (self.passage is None) or has_grounds == self.own:
            fix = 'Give --url URL with --passage WORDS, or --derived "7473 + 1319", or --own.'
            raise invalid("a backing is a url with its passage, or derived, or own", fix)


def parse_entries(text: str, name: str) -> list[Any]:
    """Read the JSON list in a file of this name."""
    try:
        data = json.loads(text, strict=False, parse_int=float)
    except json.JSONDecodeError as error:
        place = f"{name}:{error.lineno}:{error.colno}"
        raise invalid(f"{place}: this is not JSON: {error.msg}", _SHAPE) from None
    except RecursionError:
        raise invalid(f"{name} is nested too deeply", _SHAPE) from None
    if not isinstance(data, list):
        raise invalid(f"{name} does not hold a list", _SHAPE)
    return data


def read_entry(data: object) -> BackingRequest:
    """Read one item of a list of entries. A key whose value is null counts as left out."""
    if not isinstance(data, Mapping):
        raise invalid("this is not an object", _SHAPE)
    given = {str(key): value for key, value in data.items() if value is not None}
    for key, value in given.items():
        if key not in BackingRequest._fields:
            fix = did_you_mean(key, BackingRequest._fields, _SHAPE)
            raise invalid(f"there is no key {quoted(key)}", fix)
        if not isinstance(value, bool if key == "own" else str):
            wanted = "true or false" if key == "own" else "text in quotes"
            raise invalid(f'"{key}" should be {wanted}', _SHAPE)
    if not (entry := BackingRequest(**given)).statement.strip():
        raise invalid('it has no "statement"', _SHAPE)
    try:
        entry.require_coherent()
    except UsageError as error:
        raise invalid(error.message, _SHAPE) from None
    return entry


def statements_with(every: Sequence[Statement], wordings: Sequence[str]) -> list[Statement]:
    """Return the one statement that has some words, or those that the words take in whole."""
    for words in wordings:
        if whole := [s for s in every if " " in s.text and places_of(s.text, as_typed(words))]:
            return whole
        holding = [each for each in every if places_of(words, as_typed(each.text))]
        if len({each.text for each in holding}) > 1:
            message = f"{quoted(wordings[0])} stands in {counted(len(holding), 'statement')}"
            raise invalid(message, choosing("Quote more words, or give --statement ID:", holding))
        if holding:
            return holding
    near = [every[at] for at in Index(each.text for each in every).best(wordings[0], 3)]
    fix = choosing("Copy whole words of one sentence, or give --statement ID.", near)
    raise invalid(f"{quoted(wordings[0])} is in no statement of the page", fix)


def choosing(advice: str, statements: Sequence[Statement]) -> str:
    """Put some statements with their ids below a piece of advice."""
    lines = (f"  {each.id}  {shorten(each.text, 200)}" for each in statements[:_MOST_SHOWN])
    return "\n".join([advice, *lines])


def invalid(message: str, fix: str) -> UsageError:
    """Return the error for an argument that makes no sense."""
    return UsageError(message, fix, code=Code.INVALID_ARGUMENT)
