"""Describes each field as plain data, for prompts, records, diffs and docs."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_args, get_origin

from pydantic.fields import FieldInfo

from editor.page.schema.kinds import Group, Kind
from editor.page.schema.traits import Trait


@dataclass(frozen=True, eq=False)
class FieldSpec:
    """Describes a field, a group of fields, or a list of either."""

    path: tuple[str, ...]
    info: FieldInfo
    is_list: bool
    kind: Kind | None  # None for a group, and for a list of groups
    members: dict[str, "FieldSpec"]
    identity: str  # in a list of groups, the key that tells items apart

    @property
    def name(self) -> str:
        return ".".join(self.path)

    @property
    def help(self) -> str:
        return self.info.description or ""

    @property
    def required(self) -> bool:
        return self.info.is_required()

    @property
    def is_group(self) -> bool:
        return bool(self.members) and not self.is_list

    @cached_property
    def default(self) -> Any:
        """Return the value of a field that is left out, as plain data."""
        if self.is_list:
            return []
        if self.members:
            return {}
        value = None if self.required else self.info.default
        return str(value) if isinstance(value, str) else value

    def has(self, trait: Trait) -> bool:
        """Tell whether the field is marked with this trait."""
        return trait in self.info.metadata


def describe(model: type[Group], parent: tuple[str, ...] = ()) -> dict[str, FieldSpec]:
    """Return the spec of each of the model's fields, by name."""
    specs = {}
    for name, info in model.model_fields.items():
        path = (*parent, name)
        is_list = get_origin(info.annotation) is list
        held = get_args(info.annotation)[0] if is_list else info.annotation
        if isinstance(held, type) and issubclass(held, Group):
            specs[name] = FieldSpec(
                path, info, is_list, None, describe(held, path), held.identified_by
            )
        else:
            marks = get_args(held) if is_list else info.metadata
            kind = next(mark for mark in marks if isinstance(mark, Kind))
            specs[name] = FieldSpec(path, info, is_list, kind, {}, "")
    return specs
