"""Differences between any two JSON objects. Objects that differ at all give a change."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from editor.page.changes.change import Change, ChangeKind
from editor.page.changes.location import FieldPath, ListItem, Step
from editor.text import canonical_json

ORDER = "(order)"
_Values = dict[tuple[Step, ...], Any]


class _Rows(dict[Step, Any]):
    """A list of objects, keyed by label. Its type tells it from an object."""


def differences(old: dict[Any, Any], new: dict[Any, Any]) -> Iterator[tuple[list[Any], Any, Any]]:
    """Yield the keys to each place where two nested dicts differ, and both values there.

    None stands for a value that is not there.
    """
    for key in old | new:
        if (was := old.get(key)) == (now := new.get(key)):
            continue
        if isinstance(was, dict) and isinstance(now, dict) and type(was) is type(now):
            yield from (([key, *keys], a, b) for keys, a, b in differences(was, now))
        else:
            yield [key], was, now


def leaf_changes(old: dict[str, Any], new: dict[str, Any]) -> list[Change]:
    """List each value that was added, removed or changed.

    Objects in a list are told apart by `model_id`, or else by their position.
    """
    was: _Values = {}
    now: _Values = {}
    paths = [tuple(keys) for keys, *_ in differences(_keyed(old, (), was), _keyed(new, (), now))]
    ranks = {path: rank for rank, path in enumerate(was | now)}
    paths.sort(key=lambda path: [ranks[path[: end + 1]] for end in range(len(path))])
    within = Counter(path[:end] for path in paths for end in range(len(path)))
    changes = []
    for path in paths:
        # Beside another change, a new order is mostly its result: rows are sorted by score.
        if path[-1] == ORDER and within[path[:-1]] > 1 and isinstance(was[path[:-1]], list):
            continue
        kind = ChangeKind.CHANGED if path in now else ChangeKind.REMOVED
        kind = kind if path in was else ChangeKind.ADDED
        changes.append(Change(kind, FieldPath(path), was.get(path), now.get(path)))
    return changes


def _keyed(value: Any, at: tuple[Step, ...], values: _Values) -> Any:
    """Return a value as nested dicts of text, and note in `values` what stands at each path."""
    values.setdefault(at, value)
    if isinstance(value, dict):
        return {key: _keyed(item, (*at, key), values) for key, item in value.items()}
    if not _holds_objects(value):
        return canonical_json(value)  # as text, so that `true` is not `1`
    rows = by_label(value)
    values[*at, ORDER] = [*rows]
    steps = {ListItem(label): row for label, row in rows.items()}
    return _Rows(_keyed(steps, at, values) | {ORDER: canonical_json([*rows])})


def _holds_objects(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def by_label(items: list[dict[str, Any]]) -> dict[str, Any]:
    """Key objects by `model_id`, numbering a repeat, or else by their position."""
    labelled: dict[str, Any] = {}
    repeats: Counter[str] = Counter()
    for number, item in enumerate(items, 1):
        label = name = str(item.get("model_id", number))
        while label in labelled:
            repeats[name] += 1
            label = f"{name} ({repeats[name] + 1})"
        labelled[label] = item
    return labelled
