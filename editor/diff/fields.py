"""Lists the differences between fields, once every list is keyed by identity."""

import json
from typing import Any, NamedTuple

from editor.page.changes.change import Change
from editor.page.changes.data import differences
from editor.page.changes.location import FieldPath, ListItem
from editor.page.matching import item_keys
from editor.page.schema.schema import Schema
from editor.page.schema.spec import FieldSpec
from editor.page.schema.traits import Trait
from editor.text import canonical_json


class _Key(NamedTuple):
    """A key of the nested dicts that are compared names a field, a list item or a member."""

    role: str
    name: str


# Changes at one level are listed in the order of these values.
_FIELD, _ITEM, _MEMBER = "field", "item", "member"


class _Leaf(NamedTuple):
    keys: list[_Key]
    old: Any
    new: Any


def field_changes(old: dict[str, Any], new: dict[str, Any], schema: Schema) -> list[Change]:
    """List the changes between the fields of two meanings, in the schema's order."""
    names = [n for n in old | new if canonical_json(old.get(n)) != canonical_json(new.get(n))]
    specs = {name: schema.fields[name] for name in names if name in schema.fields}
    sides = ({name: side[name] for name in names if name in side} for side in (old, new))
    found = differences(*(_keyed_group(side, specs) for side in sides))
    leaves = (_Leaf(keys, _plain(was), _plain(now)) for keys, was, now in found)
    ranks = {name: rank for rank, name in enumerate(schema.by_name)}
    return [_change(leaf) for leaf in sorted(leaves, key=lambda leaf: _position(leaf, ranks))]


def _keyed_group(values: dict[str, Any], specs: dict[str, FieldSpec]) -> dict[_Key, Any]:
    # With defaults, so that a group's first value shows as that value, not as a new group.
    defaults = {
        name: spec.default
        for name, spec in specs.items()
        if spec.default not in (None, "") and not spec.has(Trait.ORDERED)
    }
    return {
        _Key(_FIELD, key): _keyed(item, specs.get(key)) for key, item in (defaults | values).items()
    }


def _keyed(value: Any, spec: FieldSpec | None) -> Any:
    if isinstance(value, dict):
        return _keyed_group(value, spec.members if spec else {})
    if not isinstance(value, list) or spec is None or spec.has(Trait.ORDERED):
        return canonical_json(value)  # as text, so that `true` is not `1`
    keys = item_keys(value, spec)
    if spec.identity:
        return {_Key(_ITEM, key): _keyed(item, spec) for key, item in zip(keys, value, strict=True)}
    return {_Key(_MEMBER, key): key for key in keys}


def _plain(keyed: Any) -> Any:
    if isinstance(keyed, str):
        return json.loads(keyed)
    if keyed is None:
        return None
    if all(key.role == _FIELD for key in keyed):
        return {key.name: _plain(item) for key, item in keyed.items()}
    return [_plain(item) for item in keyed.values()]


def _position(leaf: _Leaf, ranks: dict[str, int]) -> tuple[list[int], list[_Key]]:
    names = [key.name for key in leaf.keys if key.role == _FIELD]
    depth = 1 if any(key.role == _ITEM for key in leaf.keys) else 2
    return [ranks.get(".".join(names[:end]), len(ranks)) for end in (1, depth)], leaf.keys


def _change(leaf: _Leaf) -> Change:
    # A member of a set, such as a tag, is the change's value and no part of its path.
    steps = (
        ListItem(name) if role == _ITEM else name for role, name in leaf.keys if role != _MEMBER
    )
    return Change.between(FieldPath(tuple(steps)), leaf.old, leaf.new)
