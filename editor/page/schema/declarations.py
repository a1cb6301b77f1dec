"""Reads and checks the settings `fields` and `categories`."""

import re
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from editor.errors import Unreadable
from editor.page.schema import values
from editor.page.schema.own import CHOICE, TYPES, OwnField
from editor.page.schema.schema import STANDARD, Schema
from editor.page.schema.standard import Category
from editor.text import did_you_mean, quoted, tidy

_LIST = "list of "
_KEY = r"[^\W\d][\w-]*"


def _bad(message: str, fix: str) -> Unreadable:
    return values.bad_value("settings", message, fix)


def _type(written: object) -> str:
    name = values.word(written).lower()
    name = f"{_LIST}text" if name == "list" else name
    known = [*TYPES, *(_LIST + each for each in TYPES)]
    if name not in known:
        fix = f'Use one of: {", ".join(TYPES)}; or a list, such as "{_LIST}url".'
        raise _bad(f"cannot be {quoted(written)}", f"{did_you_mean(name, known, '')} {fix}".strip())
    return name


def _distinct_words(written: object) -> tuple[str, ...]:
    names = written if isinstance(written, list | tuple) else [written]
    seen: dict[str, str] = {}
    for name in names:
        if not isinstance(name, str) or not values.spelling(name):
            raise _bad(f"cannot hold {quoted(name)}", 'List words in quotes, such as ["a", "b"].')
        if first := seen.get(values.spelling(name)):
            fix = "Keep one: letter case, spaces, - and _ do not tell them apart."
            raise _bad(f"lists both {quoted(first)} and {quoted(name)}", fix)
        seen[values.spelling(name)] = tidy(name)
    return tuple(seen.values())


class Declaration(BaseModel):
    """Holds one `[fields.NAME]` table. Each description is that key's documentation."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    type: Annotated[str, BeforeValidator(_type)] = Field(
        description=f"One of {', '.join(f'`{name}`' for name in TYPES)}, or a list of one of them, "
        f"such as `{_LIST}url`. Beside `choices` it may be left out."
    )
    choices: Annotated[tuple[str, ...], BeforeValidator(_distinct_words)] = Field(
        default=(), description="The values that a choice, or each item of a list, may have."
    )
    description: str = Field(default="", description="What prompts and text editors say of it.")

    @model_validator(mode="before")
    @classmethod
    def _has_a_type(cls, table: object) -> object:
        if not isinstance(table, dict):
            raise _bad("is not a table", 'Write [fields.NAME], and below it type = "text".')
        return {"type": CHOICE} | table if "choices" in table else table

    @field_validator("choices")
    @classmethod
    def _choices_fit(cls, choices: tuple[str, ...], info: ValidationInfo) -> tuple[str, ...]:
        if (name := info.data.get("type", CHOICE)).removeprefix(_LIST) not in (CHOICE, "text"):
            fix = f'Delete them, or write type = "{CHOICE}".'
            raise _bad(f"cannot go with the type {name}", fix)
        return choices

    @model_validator(mode="after")
    def _a_choice_has_choices(self) -> Self:
        if self.type.endswith(CHOICE) and not self.choices:
            raise _bad("has nothing to choose from", 'Add choices = ["one", "another"].')
        return self

    def named(self, name: str) -> OwnField:
        """Return the field that this table declares."""
        held = CHOICE if self.choices else self.type.removeprefix(_LIST)
        return OwnField(name, held, self.type.startswith(_LIST), self.choices, self.description)


def fix_for_unknown_key(key: str) -> str:
    """Say what to do about a key that a `[fields.NAME]` table cannot have."""
    if key == "default":
        return "Delete it: a changed default would change what is published. Use a template."
    known = Declaration.model_fields
    return did_you_mean(key, known, f"A field has: {', '.join(known)}.")


def _by_dotted_name(tables: object) -> dict[str, Any]:
    """Read `[fields.dataset.format]` as `[fields."dataset.format"]`."""
    if not isinstance(tables, dict):
        fix = "Give each field a [fields.NAME] table, or list untyped keys in extra_fields."
        raise _bad("is not a table", fix)
    flat: dict[str, Any] = {}
    for name, table in tables.items():
        members = {name: table}
        if isinstance(table, dict) and table and all(isinstance(t, dict) for t in table.values()):
            members = {f"{name}.{key}": inner for key, inner in table.items()}
        if twice := sorted(flat.keys() & members.keys()):
            raise _bad(f"declares {quoted(twice[0])} twice", "Keep one of the two tables.")
        flat |= members
    return flat


def _field_name(name: str) -> str:
    group, dot, _ = name.partition(".")
    if Schema(frozenset([name])).is_reserved(name):
        raise _bad("is a standard field", "Choose another name: a standard one cannot be changed.")
    if dot and group not in STANDARD.open_groups:
        fix = f"Name a top-level key, or one inside {', '.join(STANDARD.open_groups)}."
        raise _bad(f"cannot be inside {quoted(group)}", fix)
    if not re.fullmatch(rf"{_KEY}(\.{_KEY})?", name):
        fix = "Name a key or group.key, in letters, digits, _ and -, starting with a letter."
        raise _bad("is not a field's name", fix)
    return name


def _new_categories(names: tuple[str, ...]) -> tuple[str, ...]:
    standard = set(map(values.spelling, Category))
    for name in names:
        if values.spelling(name) in standard:
            fix = "Remove it: the setting adds to the standard ones."
            raise _bad(f"lists {quoted(name)}, which is a standard category", fix)
        if not re.fullmatch(r"[a-z0-9]+([-_][a-z0-9]+)*", name):
            raise _bad(f"cannot hold {quoted(name)}", 'Use a-z, 0-9 and -, as in "tool-use".')
    return names


Declarations = Annotated[
    dict[Annotated[str, AfterValidator(_field_name)], Declaration], BeforeValidator(_by_dotted_name)
]
Categories = Annotated[
    tuple[str, ...], BeforeValidator(_distinct_words), AfterValidator(_new_categories)
]
