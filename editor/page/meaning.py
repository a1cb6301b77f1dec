"""Reduces a page to its normal form, on which sign-offs, diffs and merges are built."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from editor.page.markdown import Block
from editor.page.nodes import Keyed, Node, key_of, node_json
from editor.page.schema.schema import STANDARD, Schema
from editor.page.schema.spec import FieldSpec
from editor.page.schema.traits import Trait
from editor.text import canonical_json, tidy


@dataclass(frozen=True, eq=False)
class Meaning:
    """Holds what a page says, without its layout and its sign-offs."""

    fields: dict[str, Any]  # without `freshness`, and without empty or default values
    body: tuple[Node, ...]
    definitions: tuple[Keyed, ...]  # of links and footnotes, which formatters move to the end
    schema: Schema = STANDARD

    def canonical(self) -> str:
        """Return the JSON text that a digest hashes."""
        body, definitions = (list(map(node_json, nodes)) for nodes in (self.body, self.definitions))
        return canonical_json({"fields": self.fields, "body": body, "definitions": definitions})

    def undated(self) -> "Meaning":
        """Return it without the days on which its sources were read, which a renewal changes."""
        sources = ({**each, "accessed": ""} for each in self.fields.get("sources", ()))
        fields = self.fields | {"sources": sorted(sources, key=canonical_json)}
        return replace(self, fields=fields)

    def __eq__(self, other: object) -> bool:
        # Through JSON, because to Python `True == 1`.
        return isinstance(other, Meaning) and self.canonical() == other.canonical()


NOTHING = Meaning({}, (), ())


def meaning_of(data: dict[str, Any], blocks: Iterable[Block], schema: Schema) -> Meaning:
    """Reduce a page's typed fields and blocks to their normal form."""
    nodes = [block.node for block in blocks]
    definitions = [node for node in nodes if isinstance(node, Keyed)]
    return Meaning(
        fields=_normal_group({k: v for k, v in data.items() if k != "freshness"}, schema.fields),
        schema=schema,
        body=tuple(node for node in nodes if not isinstance(node, Keyed)),
        # A stable sort: of two definitions with one label, the first is the one that counts.
        definitions=tuple(sorted(definitions, key=key_of)),
    )


def normal_value(value: Any, spec: FieldSpec | None) -> Any:
    """Return a field's value in its normal form. `spec` is None inside a wiki's own fields."""
    if isinstance(value, str):
        return tidy(value)
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if spec and spec.has(Trait.OWN):
        spec = None  # so that giving a key a type voids no sign-off
    if isinstance(value, dict) and spec:
        return _normal_group(value, spec.members)
    if isinstance(value, dict):
        # No schema chose these keys, so they are published words even where their value is empty.
        return {name: _own_item(item) for name, item in value.items()}
    if isinstance(value, list) and not spec:
        # Nothing says that it is a set, so each item's place counts, an empty one's too.
        return list(map(_own_item, value))
    if isinstance(value, list):
        items = [normal for item in value if not _is_blank(normal := normal_value(item, spec))]
        if len(items) < 2 or (spec and spec.has(Trait.ORDERED)):
            return items
        by_json = {canonical_json(item): item for item in items}
        return [by_json[key] for key in sorted(by_json)]
    return value


def _own_item(value: Any) -> Any:
    normal = normal_value(value, None)
    return None if _is_blank(normal) else normal


def _normal_group(data: dict[str, Any], specs: dict[str, FieldSpec]) -> dict[str, Any]:
    normal = {}
    for name, written in data.items():
        if _is_blank(written):
            continue
        spec = specs.get(name)
        value = normal_value(written, spec)
        if not _is_blank(value) and (spec is None or value != spec.default):
            normal[name] = value
    return normal


def _is_blank(value: Any) -> bool:
    return not value and not isinstance(value, int | float)
