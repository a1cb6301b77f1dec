"""Types a YAML tree by the schema, and explains and locates every problem."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from pydantic import ValidationError

from editor.findings import Finding
from editor.page.schema.explain import MAX_FINDINGS, explain
from editor.page.schema.own import read_own
from editor.page.schema.schema import Schema
from editor.page.schema.spec import FieldSpec
from editor.page.schema.standard import Category, Fields
from editor.page.schema.values import as_list
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.scalars import is_empty, typed_as_json
from editor.page.yamltext.tree import Mapping, Node, Path, Scalar, dotted
from editor.text import nearest, quoted

# So that the other rules can still judge a page that lacks a required field.
_STAND_INS = {"id": "unknown", "name": "unknown", "category": Category.KNOWLEDGE}

# For each list that lost items in typing, the indexes at which its other items were written.
Positions: TypeAlias = dict[Path, list[int]]


class Typed(NamedTuple):
    """Holds what could be read of a front matter, and what is wrong with the rest."""

    fields: Fields  # without the values that have flaws
    extras: dict[tuple[str, ...], Any]
    flaws: list[tuple[int, Finding]]  # each after its offset in the front matter
    positions: Positions


def type_fields(root: Mapping, schema: Schema) -> Typed:
    """Read a front matter by the schema. A value with a fault is reported and left out."""
    data = yamltree.as_data(root)
    extras, own_flaws = _take_extras(root, data, schema)
    flaws = [*_repeated_keys(root, schema), *own_flaws][:MAX_FINDINGS]
    positions = _positions(data, set(), schema)
    try:
        return Typed(schema.standard_fields(data), extras, flaws, positions)
    except ValidationError as error:
        flaws += _explained(error, root, positions, schema)
        flawed = {details["loc"] for details in error.errors(include_url=False)}
    fields = schema.standard_fields(_STAND_INS | _without(data, flawed, schema))
    return Typed(fields, extras, flaws, _positions(data, flawed, schema))


def as_written(path: Path, positions: Positions) -> Path:
    """Turn a path into the typed fields into one into the YAML, whose lists may be longer."""
    for depth, step in enumerate(path):
        if isinstance(step, int) and step < len(written := positions.get(path[:depth], [])):
            return (*path[:depth], written[step], *path[depth + 1 :])
    return path


def _positions(data: dict[str, Any], flawed: set[Path], schema: Schema) -> Positions:
    positions: Positions = {}
    for spec in schema.lists:
        holder = data if len(spec.path) == 1 else data.get(spec.path[0])
        items = holder.get(spec.path[-1]) if isinstance(holder, dict) else None
        if isinstance(items, list) and (flawed or any(map(is_empty, items))):
            filled = (index for index, item in enumerate(items) if not is_empty(item))
            kept = [index for nth, index in enumerate(filled) if _is_kept(spec, nth, flawed)]
            if len(kept) < len(items):
                positions[spec.path] = kept
    return positions


def _take_extras(
    root: Mapping, data: dict[str, Any], schema: Schema
) -> tuple[dict[tuple[str, ...], Any], list[tuple[int, Finding]]]:
    """Move the wiki's own keys out of `data`. Return the sound values, and the others' flaws."""
    extras, flaws = {}, []
    for path in schema.extra_paths:
        holder = data if len(path) == 1 else data.get(path[0])
        if isinstance(holder, dict) and (node := yamltree.find(root, path)):
            holder.pop(path[-1], None)
            spec = schema.spec_at(path)
            value, faults = (
                read_own(spec, node) if spec else (typed_as_json(node, keep_spelling=True), [])
            )
            flaws += [(yamltree.offset_of(root, at), fault) for at, fault in faults[:MAX_FINDINGS]]
            if not faults:
                extras[path] = value
    return extras, flaws


def _repeated_keys(root: Mapping, schema: Schema) -> Iterator[tuple[int, Finding]]:
    for path, node in yamltree.mappings(root):
        for key, second in node.repeated:
            where, first = (*path, key.text), node.entries[key.text][1]
            field, fix = dotted(where), _fix_for_repeat(first, second, schema.spec_at(where))
            message = f"{field} is written twice"
            yield key.start, Finding(rule="duplicate-key", field=field, message=message, fix=fix)


def _fix_for_repeat(first: Node, second: Node, spec: FieldSpec | None) -> str:
    """Say how to get rid of a repeated key without losing what either value says."""
    one, other = yamltree.as_data(first), yamltree.as_data(second)
    if one == other or is_empty(other):
        return "Delete this one: it adds nothing to the first."
    if is_empty(one):
        return "Delete the first one, which is empty."
    if (spec and spec.is_list) or isinstance(one, list):
        return "Move its items into the first list, and then delete this key."
    if isinstance(one, dict):
        return "Move its keys below the first one, and then delete this key."
    return f"The first says {quoted(one)}, and this one {quoted(other)}. Keep the right one."


def _explained(
    error: ValidationError, root: Mapping, positions: Positions, schema: Schema
) -> Iterator[tuple[int, Finding]]:
    advice = partial(_fix_for_unknown_key, root, schema)
    for path, finding in explain(error, "a page", advice, partial(as_written, positions=positions)):
        offset = yamltree.offset_of(root, path, key=finding.rule == "unknown-key")
        spec = schema.spec_at(path)
        if path == ("models_covered",):
            message, fix = (
                "models_covered is not written by hand",
                "Delete it: model cards supply it.",
            )
            finding = finding._replace(rule="derived-key", message=message, fix=fix)
        elif spec and spec.kind and spec.kind.choices and not yamltree.find(root, path):
            finding = finding._replace(fix=f"Add it, as one of: {', '.join(spec.kind.choices)}.")
        yield offset, finding


def _fix_for_unknown_key(root: Mapping, schema: Schema, path: Path) -> str:
    parent, key = path[:-1], str(path[-1])
    if "\u00a0" in key:
        return yamlparser.NO_BREAK_FIX
    known = schema.members_at(parent)
    holder = yamltree.find(root, parent)
    match = nearest(key, known)
    if isinstance(holder, Mapping) and holder.flow and key in holder.entries:
        value = holder.entries[key][1]
        has_no_value = isinstance(value, Scalar) and value.start == value.end
        for name, spec in known.items():
            if has_no_value and spec.kind and key in spec.kind.choices:
                return f"This value lacks its key. Write `{name}: {key}`."
        cut = None
        for name, (label, earlier) in holder.entries.items():
            if label.start >= holder.entries[key][0].start:
                break
            if name in known:
                cut = name if isinstance(earlier, Scalar) and not earlier.style else None
        if cut and (has_no_value or (" " in key and not match)):
            return f"An unquoted comma ended {cut} early. Put its whole value in quotes."
    if match:
        return f'Did you mean "{match}"?'
    homes = [name for name, spec in schema.fields.items() if key in spec.members]
    if homes and not parent:
        return f"Indent it below {' or '.join(homes)}."
    if key in schema.fields:
        return "It is a top-level key: remove its indent."
    if not schema.is_open(parent):
        return f"Delete it. The keys here are: {', '.join(known)}."
    name = quoted(dotted((*parent, key)))
    return f"Delete it, declare [fields.{name}], or add {name} to the setting extra_fields."


def _is_kept(spec: FieldSpec, index: int, flawed: set[Path]) -> bool:
    """Tell whether a list item stays. It goes whole when its identity has a fault."""
    return flawed.isdisjoint({(*spec.path, index), (*spec.path, index, spec.identity)})


def _without(data: Any, flawed: set[Path], schema: Schema, path: Path = ()) -> Any:
    spec = schema.spec_at(path)
    if spec and spec.is_list and isinstance(path[-1], str):
        return [
            _without(item, flawed, schema, (*path, index))
            for index, item in enumerate(as_list(data))
            if _is_kept(spec, index, flawed)
        ]
    if isinstance(data, dict):
        kept = (name for name in data if (*path, name) not in flawed)
        return {name: _without(data[name], flawed, schema, (*path, name)) for name in kept}
    return data
