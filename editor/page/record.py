"""Turns a page into its published record, and a record into a page again."""

import json
from json.encoder import encode_basestring_ascii as quote
from typing import Any, NamedTuple

from editor.errors import Unreadable
from editor.page.document import page_text
from editor.page.reader import FrontMatter
from editor.page.schema.schema import STANDARD
from editor.page.schema.spec import FieldSpec
from editor.page.schema.traits import Trait
from editor.page.yamltext.jsonfile import JsonFile
from editor.text import MAX_BYTES

# A record is a page in ASCII escapes, with a row for each model.
MAX_RECORD_BYTES = 16 * MAX_BYTES


def record_path(page_id: str) -> str:
    """Return where a release keeps a page's record."""
    return f"benchmarks/{page_id}.json"


def json_bytes(value: object) -> bytes:
    """Encode a value in the form of every file in a release, which other programs already read."""
    return _indented(value, "\n").encode("ascii")


def _indented(value: object, margin: str) -> str:
    """Write what `json.dumps(sort_keys=True, indent=1)` writes, without its slow generators."""
    if isinstance(value, str):
        return quote(value)
    if value is None:
        return "null"
    inner = margin + " "
    if value and isinstance(value, dict):
        members = [f"{inner}{quote(key)}: {_indented(value[key], inner)}" for key in sorted(value)]
        return f"{{{','.join(members)}{margin}}}"
    if value and isinstance(value, list | tuple):
        return f"[{','.join([inner + _indented(item, inner) for item in value])}{margin}]"
    return json.dumps(value)


def published_fields(page: FrontMatter) -> dict[str, Any]:
    """Return a page's fields without the private ones and the unwritten optional ones."""
    return _kept(page, page.data, page.schema.fields)


def _kept(page: FrontMatter, data: dict[str, Any], specs: dict[str, FieldSpec]) -> dict[str, Any]:
    fields = {}
    for name, value in data.items():
        spec = specs.get(name)
        if spec and spec.has(Trait.PRIVATE):
            continue
        if spec and spec.has(Trait.OPTIONAL) and not page.is_written(spec.path):
            continue
        fields[name] = _kept(page, value, spec.members) if spec and spec.is_group else value
    return fields


def in_schema_order(value: Any, specs: dict[str, FieldSpec] = STANDARD.fields) -> Any:
    """Return the value with its keys in the schema's order, and unknown keys last."""
    if isinstance(value, list):
        return [in_schema_order(item, specs) for item in value]
    if not isinstance(value, dict):
        return value
    known = {n: in_schema_order(value[n], spec.members) for n, spec in specs.items() if n in value}
    return known | {name: item for name, item in value.items() if name not in specs}


class Record(NamedTuple):
    """Holds a published record, as read from its file."""

    file: JsonFile
    fields: dict[str, Any]
    body: str

    def as_page(self) -> bytes:
        """Write the record as a page's file."""
        return page_text(in_schema_order(self.fields), self.body).encode()


def read_record(data: bytes, path: str) -> Record:
    """Read a record's file. Raises `Unreadable` if it is not one."""
    file = JsonFile(data, path, "record", MAX_RECORD_BYTES)
    match file.data:
        case {"page": dict(fields), "body": str(body)}:
            return Record(file, fields, body)
    fix = "Give a file from a release's benchmarks/ folder."
    raise Unreadable(file.finding((), 'this is not a record: it needs "page" and "body"', fix))
