"""Differences between any two JSON objects. Objects that differ at all give a change."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from editor.page.changes.change import Change, ChangeKind
from editor.page.changes.location import FieldPath, ListItem, Step
from editor.text import canonical_json

ORDER = "(order)"


def leaf_changes(old: dict[str, Any], new: dict[str, Any]) -> list[Change]:
    """List each value that was added, removed or changed.

    Objects in a list are told apart by `model_id`, or else by their position.
    """
    return list(_among(dict(old.items()), dict(new.items()), ()))


def _among(old: dict[Step, Any], new: dict[Step, Any], at: tuple[Step, ...]) -> Iterator[Change]:
    for step in old | new:
        if step not in new:
            yield Change(ChangeKind.REMOVED, FieldPath((*at, step)), old[step], None)
        elif step not in old:
            yield Change(ChangeKind.ADDED, FieldPath((*at, step)), None, new[step])
        elif canonical_json(old[step]) != canonical_json(new[step]):  # `true` is not `1`
            yield from _between(old[step], new[step], (*at, step))


def _between(old: Any, new: Any, at: tuple[Step, ...]) -> Iterator[Change]:
    if isinstance(old, dict) and isinstance(new, dict):
        yield from _among(old, new, at)
    elif _holds_objects(old) and _holds_objects(new):
        before, after = by_label(old), by_label(new)
        changes = list(_among(_as_steps(before), _as_steps(after), at))
        # Beside another change, a new order is mostly its result: rows are sorted by score.
        yield from changes or [Change.between(FieldPath((*at, ORDER)), [*before], [*after])]
    else:
        yield Change(ChangeKind.CHANGED, FieldPath(at), old, new)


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


def _as_steps(labelled: dict[str, Any]) -> dict[Step, Any]:
    return {ListItem(label): item for label, item in labelled.items()}
