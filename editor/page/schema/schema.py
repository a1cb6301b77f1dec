"""Combines the standard fields and a wiki's own into its schema."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from editor.errors import Code, Unreadable, UsageError
from editor.page.schema.kinds import Kind, choice_of
from editor.page.schema.own import OwnField
from editor.page.schema.spec import FieldSpec, describe
from editor.page.schema.standard import Category, Fields
from editor.page.schema.traits import Trait
from editor.page.yamltext.tree import Path

_STANDARD_FIELDS = describe(Fields)


@dataclass(frozen=True)
class Schema:
    """Says which keys a page may have, and what each holds. A wiki's settings make one."""

    extra_fields: frozenset[str] = frozenset()  # the wiki's own untyped keys, by dotted name
    own_fields: tuple[OwnField, ...] = ()  # its typed ones
    own_categories: tuple[str, ...] = ()

    def __or__(self, other: Self) -> "Schema":
        """Return a schema that reads the pages of both, to compare two moments of a wiki.

        A key that the two read differently is untyped in it.
        """
        if self == other:
            return self  # with the specs that it has worked out
        ours = {field.name: field for field in self.own_fields}
        disputed = {f.name for f in other.own_fields if ours.get(f.name, f).reading != f.reading}
        untyped = self.extra_fields | other.extra_fields | disputed
        typed = ours | {field.name: field for field in other.own_fields}
        return Schema(
            untyped,
            tuple(field for name, field in typed.items() if name not in untyped),
            tuple(dict.fromkeys(self.own_categories + other.own_categories)),
        )

    def __reduce__(self) -> tuple[Any, ...]:
        # The cached specs hold functions, which do not pickle.
        return Schema, (self.extra_fields, self.own_fields, self.own_categories)

    @property
    def fingerprint(self) -> bytes:
        """Return bytes that differ between two schemas if they would read a page differently."""
        readings = [field.reading for field in self.own_fields]
        return json.dumps([sorted(self.extra_fields), readings, self.own_categories]).encode()

    @cached_property
    def own_names(self) -> frozenset[str]:
        """Return the dotted names of the wiki's own keys, typed or not."""
        return self.extra_fields | {field.name for field in self.own_fields}

    @cached_property
    def category(self) -> Kind:
        """Return the choice among the standard categories and the wiki's own."""
        return choice_of((*map(str, Category), *self.own_categories), required=True)

    def read_categories(self, typed: Iterable[str]) -> list[str]:
        """Read categories that are given as an argument, or raise a `UsageError`."""
        try:
            return [self.category.read(name) for name in typed]
        except Unreadable as error:
            message = f"categories {error.message}"
            raise UsageError(message, error.fix, code=Code.INVALID_ARGUMENT) from None

    def standard_fields(self, data: dict[str, Any]) -> Fields:
        """Type a front matter that is without the wiki's own keys, or raise `ValidationError`."""
        return Fields.model_validate(data, context=self.category)

    @cached_property
    def fields(self) -> dict[str, FieldSpec]:
        """Map the name of each typed top-level field to its spec."""
        specs = self._not_taken_over(_STANDARD_FIELDS)
        specs["category"] = replace(specs["category"], kind=self.category)
        for own in map(OwnField.spec, self.own_fields):
            (specs if len(own.path) == 1 else specs[own.path[0]].members)[own.path[-1]] = own
        return specs

    def _not_taken_over(self, specs: dict[str, FieldSpec]) -> dict[str, FieldSpec]:
        """Leave out the optional fields that the wiki has as keys of its own.

        Every later field is optional, so none can take a key from a wiki that already uses it.
        """
        return {
            name: replace(spec, members=self._not_taken_over(spec.members))
            for name, spec in specs.items()
            if not (spec.has(Trait.OPTIONAL) and spec.name in self.own_names)
        }

    @cached_property
    def by_name(self) -> dict[str, FieldSpec]:
        """Map the dotted name of every typed field to its spec, groups before their members."""
        return {spec.name: spec for spec in _with_members(self.fields)}

    @cached_property
    def lists(self) -> list[FieldSpec]:
        """List the standard fields that are lists, which every page has in its data."""
        return [spec for spec in self.by_name.values() if spec.is_list and not spec.has(Trait.OWN)]

    @property
    def names(self) -> list[str]:
        """List the dotted name of every field, typed or not."""
        return [*self.by_name, *sorted(self.extra_fields)]

    @cached_property
    def open_groups(self) -> list[str]:
        """List the groups that can take a wiki's own keys.

        Nothing under `freshness` is hashed, so a key there would be published unreviewed.
        """
        return [name for name, spec in self.fields.items() if spec.is_group and name != "freshness"]

    @cached_property
    def extra_paths(self) -> list[tuple[str, ...]]:
        """List the paths of the wiki's own keys, but none that would get round a standard one."""
        paths = (tuple(name.split(".")) for name in sorted(self.own_names))
        return [p for p in paths if self.is_open(p[:-1]) and not self.is_reserved(".".join(p))]

    def is_open(self, holder: Path) -> bool:
        """Tell whether the wiki can put keys of its own at this path."""
        return not holder or (len(holder) == 1 and holder[0] in self.open_groups)

    def is_reserved(self, name: str) -> bool:
        """Tell whether this dotted name is benchwiki's, and so cannot be the wiki's own."""
        spec = self.by_name.get(name)
        return bool(spec and not spec.has(Trait.OWN)) or name == "models_covered"

    def members_at(self, path: Path) -> dict[str, FieldSpec]:
        """Return the typed keys that belong at `path`; none if the path is not known."""
        specs = self.fields
        for step in path:
            if isinstance(step, str):
                specs = specs[step].members if step in specs else {}
        return specs

    def spec_at(self, path: Path) -> FieldSpec | None:
        """Return the spec of the typed field at `path`, in which list indexes are ignored."""
        names = [step for step in path if isinstance(step, str)]
        return self.members_at(tuple(names[:-1])).get(names[-1]) if names else None


STANDARD = Schema()


def _with_members(specs: dict[str, FieldSpec]) -> Iterator[FieldSpec]:
    for spec in specs.values():
        yield spec
        yield from _with_members(spec.members)
