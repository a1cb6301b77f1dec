"""Collects a new page's values from prompts, `--set` and other files, and checks each one."""

import re
from datetime import date
from typing import Any

from editor.errors import Code, Unreadable, UsageError
from editor.page.schema import values
from editor.page.schema.schema import Schema
from editor.page.schema.spec import FieldSpec
from editor.page.schema.values import bad_value
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.scalars import typed_as_json
from editor.page.yamltext.tree import Scalar
from editor.text import did_you_mean, quoted

FieldPath = tuple[str, ...]


def read_answer(spec: FieldSpec, typed: object) -> Any:
    """Return the clean form of what was typed for a field of one value, or a list of them."""
    assert spec.kind
    if isinstance(typed, str):
        if typed.encode(errors="replace").decode() != typed:
            raise bad_value("encoding", "is not UTF-8", "Set the terminal's encoding to UTF-8.")
        typed = _items(typed) if spec.is_list else typed.strip()
    if spec.is_list:
        return [spec.kind.read(item) for item in values.as_list(typed)]
    clean = spec.kind.read(typed)
    return str(clean) if isinstance(clean, str) else clean


def _items(typed: str) -> object:
    if typed.lstrip().startswith("["):
        return _structure(typed)
    return [item.strip() for item in typed.split(",")]


def _structure(typed: str) -> Any:
    try:
        return yamltree.as_data(yamlparser.parse(typed))
    except Unreadable as error:
        raise bad_value("yaml", f"{quoted(typed)} is not valid YAML", error.fix) from None


class Answers:
    """Collects values for a page, each checked against the schema as it arrives."""

    def __init__(self, today: date, schema: Schema) -> None:
        self.by_path: dict[FieldPath, Any] = {}
        self._today, self._schema = today, schema

    def get(self, field: str) -> Any:
        """Return the answer for a dotted name, or None."""
        return self.by_path.get(tuple(field.split(".")))

    def has(self, field: str) -> bool:
        """Tell whether the field, or any field inside it, has an answer."""
        path = tuple(field.split("."))
        return any(known[: len(path)] == path for known in self.by_path)

    def add(self, field: str, typed: object) -> None:
        """Record an answer. A second one for a list adds to it; `sources.url` starts a source."""
        steps = [step for step in re.split(r"[.\[\]]", field.strip()) if step]
        path = tuple(step for step in steps if not step.isdecimal())
        index = next((int(step[:6]) for step in steps if step.isdecimal()), None)
        try:
            if ".".join(path) in self._schema.extra_fields:
                self.by_path[path] = _untyped(typed)
            else:
                self._add(self._spec(field, path), index, typed)
        except Unreadable as error:
            raise UsageError(
                f"{field} {error.message}", error.fix, code=Code.INVALID_ARGUMENT
            ) from None

    def require_whole_items(self) -> None:
        """Refuse a list item that lacks its identity, such as a source without a URL."""
        for path, items in self.by_path.items():
            if (spec := self._schema.spec_at(path)) and spec.identity:
                for index, item in enumerate(items):
                    if not item[spec.identity]:
                        name = f"{spec.name}[{index}]"
                        fix = f"Give it: --set {name}.{spec.identity}=VALUE"
                        raise UsageError(
                            f"{name} has no {spec.identity}", fix, code=Code.INVALID_ARGUMENT
                        )

    def _spec(self, field: str, path: FieldPath) -> FieldSpec:
        if path[:1] == ("freshness",):
            fix = "Sign-offs are written by `benchwiki research` and `benchwiki review`."
            raise UsageError(f"{field} cannot be set", fix, code=Code.INVALID_ARGUMENT)
        if spec := self._schema.spec_at(path):
            return spec
        names = self._schema.names
        inside = [name for name in names if name.endswith(f".{field}")]
        fix = did_you_mean(inside[0] if inside else field, names, "See: benchwiki schema")
        raise UsageError(f"there is no field {quoted(field)}", fix, code=Code.INVALID_ARGUMENT)

    def _add(self, spec: FieldSpec, index: int | None, typed: object) -> None:
        holder = self._schema.spec_at(spec.path[:1])
        assert holder
        if spec.members:
            self._add_parts(spec, index, typed)
        elif holder.identity:
            self._item(holder, spec, index)[spec.path[-1]] = read_answer(spec, typed)
        elif spec.is_list:
            self.by_path[spec.path] = [*self.by_path.get(spec.path, []), *read_answer(spec, typed)]
        else:
            self.by_path[spec.path] = read_answer(spec, typed)

    def _add_parts(self, spec: FieldSpec, index: int | None, typed: object) -> None:
        if isinstance(typed, str) and typed.lstrip().startswith(("{", "[")):
            typed = _structure(typed)
        elif isinstance(typed, str) and spec.identity:
            typed = re.split(r",\s*(?=https?://)" if spec.identity == "url" else ",", typed)
        if spec.is_list:
            self.by_path.setdefault(spec.path, [])
        for item in values.as_list(typed):
            if not isinstance(item, dict) and not spec.identity:
                example = f"{spec.name}.{next(iter(spec.members))}"
                raise bad_value("type", "is a group of fields", f"Set one, such as {example}.")
            parts = item if isinstance(item, dict) else {spec.identity: item}
            if spec.identity and spec.identity not in parts:
                raise bad_value("required", f"has no {spec.identity}", "Add it.")
            for name in sorted(parts, key=lambda name: name != spec.identity):
                place = "" if index is None else f"[{index}]"
                self.add(f"{spec.name}{place}.{name}", parts[name])

    def _item(self, holder: FieldSpec, member: FieldSpec, index: int | None) -> dict[str, Any]:
        items: list[dict[str, Any]] = self.by_path.setdefault(holder.path, [])
        if index is None:
            starts_one = member.path[-1] == holder.identity and items and items[-1][holder.identity]
            index = len(items) if starts_one or not items else len(items) - 1
        if index > len(items):
            raise bad_value(
                "type", "skips an item", f"Number them from 0: the next is {len(items)}."
            )
        if index == len(items):
            blank = {name: spec.default for name, spec in holder.members.items()}
            items.append(blank | ({"accessed": str(self._today)} if "accessed" in blank else {}))
        return items[index]


def _untyped(typed: object) -> object:
    """Read the value of a wiki's own field that has no type."""
    if not isinstance(typed, str):
        return typed
    if typed.lstrip().startswith(("{", "[")):
        return _structure(typed)
    return typed_as_json(Scalar(0, 0, values.text(typed).strip(), ""), keep_spelling=True)
