"""Describes a typed field that one wiki declares, and reads a page's value for it."""

from collections.abc import Iterator
from typing import Any, NamedTuple, get_args

from pydantic.fields import FieldInfo

from editor.errors import Unreadable
from editor.findings import Finding
from editor.page.schema import kinds
from editor.page.schema.kinds import Kind
from editor.page.schema.spec import FieldSpec
from editor.page.schema.traits import Trait
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.scalars import is_empty, typed_as_json
from editor.page.yamltext.tree import Node, Path, Sequence, dotted
from editor.text import canonical_json, tidy

CHOICE = "choice"
_KINDS = {
    "text": kinds.Text,
    "integer": kinds.Integer,
    "number": kinds.Number,
    "boolean": kinds.Boolean,
    "date": kinds.Period,
    "url": kinds.Url,
}
TYPES = (*_KINDS, CHOICE)


class OwnField(NamedTuple):
    """Describes a field that a wiki's settings declare, as plain data."""

    name: str  # dotted
    type: str  # one of `TYPES`; in a list, that of its items
    is_list: bool = False
    choices: tuple[str, ...] = ()
    description: str = ""

    @property
    def reading(self) -> tuple[object, ...]:
        """Return all that decides how a page is read, which the description does not."""
        return self.name, self.type, self.is_list, sorted(self.choices)

    def spec(self) -> FieldSpec:
        """Describe the field as the standard ones are described."""
        kind = kinds.choice_of(self.choices) if self.choices else get_args(_KINDS[self.type])[1]
        info = FieldInfo(default=kind.read(None), description=self.description)
        info.metadata = [Trait.OWN, Trait.OPTIONAL, Trait.ORDERED]
        return FieldSpec(tuple(self.name.split(".")), info, self.is_list, kind, {}, "")


def read_own(spec: FieldSpec, node: Node) -> tuple[Any, list[tuple[Path, Finding]]]:
    """Return the value of a wiki's own typed field, and each fault in it after its path."""
    assert spec.kind
    written = typed_as_json(node, keep_spelling=True)
    if is_empty(written):
        return written, []
    items, faults = [], []
    for path, item in _items(spec, yamltree.resolve(node)):
        try:
            items.append(_value(spec.kind, item))
        except Unreadable as error:
            field = dotted(path)
            faults.append(
                (path, error.finding._replace(field=field, message=f"{field} {error.message}"))
            )
    return items if spec.is_list or faults else items[0], faults


def _items(spec: FieldSpec, node: Node) -> Iterator[tuple[Path, Node]]:
    if spec.is_list and isinstance(node, Sequence):
        for index, item in enumerate(node.items):
            yield (*spec.path, index), item
    else:
        yield spec.path, node


def _value(kind: Kind, node: Node) -> Any:
    """Read one value, so that no change of type can alter the record but not the digest.

    A digest is blind to spacing, to `1.0` against `1`, and to how a blank is written. So a value
    that its type would change only in those ways stays as an untyped key has it, and any other
    gets the one form that the digest sees.
    """
    untyped = typed_as_json(node, keep_spelling=True)
    typed = _as_hashed(kind.read(yamltree.as_data(node)))
    return untyped if canonical_json(typed) == canonical_json(_as_hashed(untyped)) else typed


def _as_hashed(value: Any) -> Any:
    if is_empty(value):
        return None
    if isinstance(value, str):
        return tidy(value)
    return int(value) if isinstance(value, float) and value.is_integer() else value
