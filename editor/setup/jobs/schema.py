"""Builds JSON Schemas, for text editors."""

from copy import deepcopy
from pathlib import Path
from typing import Any, Literal

from editor.page.schema.schema import STANDARD
from editor.page.schema.spec import FieldSpec
from editor.page.schema.standard import Fields
from editor.wiki.arguments import job
from editor.wiki.wiki import schema_around

SchemaName = Literal["page", "evidence", "reference-models"]
_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}


@job
def json_schema(name: SchemaName = "page", folder: Path = Path()) -> dict[str, Any]:
    """Return a JSON Schema. If `folder` lies in a wiki, a page may have that wiki's own fields."""
    if name != "page":
        from editor.evidence.model import Evidence, ReferenceSet

        schema = (Evidence if name == "evidence" else ReferenceSet).model_json_schema()
        schema["properties"]["$schema"] = {"type": "string"}
        return _DIALECT | schema
    schema, own = Fields.model_json_schema(), schema_around(folder)
    schema["properties"]["category"] |= own.category.json_schema
    for path in own.extra_paths:
        model: Any = STANDARD.fields[path[0]].info.annotation if path[1:] else None
        holder = schema["$defs"][model.__name__] if model else schema
        holder["properties"][path[-1]] = _own(spec) if (spec := own.spec_at(path)) else {}
    return _DIALECT | schema


def _own(spec: FieldSpec) -> dict[str, Any]:
    assert spec.kind
    one = deepcopy(spec.kind.json_schema)
    described = {"anyOf": [{"type": "array", "items": one}, one]} if spec.is_list else one
    return described | ({"description": spec.help} if spec.help else {})
