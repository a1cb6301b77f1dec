"""Defines the kinds of value that a field can hold, each with its reader and JSON Schema."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, model_validator
from pydantic_core import core_schema

from editor.page.schema import values
from editor.page.schema.values import bad_value
from editor.page.yamltext.scalars import is_empty


@dataclass(frozen=True, eq=False)
class Kind:
    """Says how one kind of value is read, and how docs and JSON Schema describe it."""

    label: str
    read: Callable[[object], Any]
    json_schema: dict[str, Any]
    choices: tuple[str, ...] = ()

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self.read)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        return dict(self.json_schema)


_EMPTY = {"enum": [None, ""]}


class Many:
    """Marks a list that may also be written as its one item, or left empty."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_before_validator_function(values.as_list, handler(source))

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        as_list = handler(schema)
        return {"anyOf": [as_list, as_list["items"], _EMPTY]}


class Replaceable(Kind):
    """Gives way to the kind that validation gets as its context, such as a wiki's categories."""

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(
            lambda value, info: (info.context or self).read(value)
        )


def one_of(options: type[StrEnum], *, required: bool = False) -> Kind:
    """Return the kind of a choice. Unless it is required, an empty value is the first option."""
    plain = choice_of(tuple(option.value for option in options), required=required)
    return replace(plain, read=lambda value: options(plain.read(value) or plain.choices[0]))


def choice_of(names: tuple[str, ...], *, required: bool = False) -> Kind:
    """Return the kind of a choice among names. Unless it is required, it may be empty."""

    def read(value: object) -> str:
        if not required and is_empty(value):
            return ""
        return str(value) if value in names else values.choice(value, names)

    return Kind("choice", read, {"enum": [*names] if required else [*names, "", None]}, names)


class Group(BaseModel):
    """Holds keys and values, among which an unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    # In a list, the key that identifies an item. An item may be written as that value alone.
    identified_by: ClassVar[str] = ""

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> dict[str, Any]:
        described: dict[str, Any] = handler.resolve_ref_schema(handler(schema))
        if cls.identified_by or "required" not in described:
            described["type"] = ["object", "null", "string"]
            described |= {} if cls.identified_by else {"maxLength": 0}
        return described

    @model_validator(mode="before")
    @classmethod
    def _from_any_shape(cls, value: object) -> object:
        if isinstance(value, dict):
            return value
        if is_empty(value):
            return {}
        if cls.identified_by and isinstance(value, str):
            return {cls.identified_by: value}
        fix = f"Indent its keys below it: {', '.join(cls.model_fields)}."
        raise bad_value("type", "needs keys and values", fix)


def _written(*types: str, **rules: Any) -> dict[str, Any]:
    """Return the JSON Schema of a value of these types, which may also be left empty."""
    if "string" in types:
        return {"type": [*types, "null"], **rules}
    return {"type": [*types, "null", "string"], "maxLength": 0, **rules}


_PERIOD = r"^(\d{4}(-\d\d(-\d\d)?)?)?$"

Text = Annotated[str, Kind("text", values.text, _written("string", "number"))]
Word = Annotated[str, Kind("text", values.word, _written("string"))]
RequiredText = Annotated[str, Kind("text", values.required_text, {"type": ["string", "number"]})]
ShortText = Annotated[
    str, Kind("text", values.summary, _written("string", maxLength=values.MAX_SUMMARY))
]
PageId = Annotated[
    str, Kind("page id", values.page_id, {"type": "string", "pattern": f"^{values.ID_PATTERN}$"})
]
PageLink = Annotated[str, Kind("page id", values.word, _written("string"))]
Url = Annotated[str, Kind("URL", values.url, _written("string", pattern=r"^(https?://\S+)?$"))]
Number = Annotated[int | float | None, Kind("number", values.number, _written("number"))]
Integer = Annotated[int | None, Kind("integer", values.integer, _written("integer", minimum=0))]
Boolean = Annotated[bool | None, Kind("boolean", values.boolean, _written("boolean"))]
Period = Annotated[
    str, Kind("YYYY[-MM[-DD]]", values.period, _written("string", "integer", pattern=_PERIOD))
]
Day = Annotated[
    str, Kind("YYYY-MM-DD", values.day, _written("string", pattern=r"^(\d{4}-\d\d-\d\d)?$"))
]
Texts = Annotated[list[Text], Many()]
PageLinks = Annotated[list[PageLink], Many()]
