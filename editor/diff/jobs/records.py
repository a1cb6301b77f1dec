"""Compares two files, each of which is a page or a published record."""

from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from editor.diff.jobs.comparison import PageDiff, PageFile, Side, compare, compare_files
from editor.errors import Refused
from editor.page.changes.change import Change
from editor.page.changes.data import leaf_changes
from editor.page.limits import OverLimit
from editor.page.markdown import parse_body
from editor.page.meaning import meaning_of
from editor.page.reader import read_front_matter, read_sound_page
from editor.page.record import Record, published_fields, read_record
from editor.page.schema.schema import STANDARD, Schema
from editor.rules.context import Context
from editor.rules.signoffs.stamps import Signoffs
from editor.wiki.wiki import today


def compare_contents(old: tuple[str, bytes], new: tuple[str, bytes], schema: Schema) -> PageDiff:
    """Compare two files, each given as its path and its bytes.

    Beside a record, only the published part of a page counts.
    """
    records = [read_record(data, path) if _is_json(data) else None for path, data in (old, new)]
    if not any(records):
        return _compare_as_pages(old, new, schema, Context(today()))
    own_keys = frozenset(k for r in records if r for k in _own_keys(r.fields))
    schema = schema | Schema(own_keys - schema.own_names)
    try:
        change = compare(_side(old, records[0], schema), _side(new, records[1], schema))
    except (Refused, ValidationError, OverLimit):
        # What has errors has no meaning. Lines are compared instead, in the form of a page.
        old, new = (
            (path, record.as_page() if record else data)
            for (path, data), record in zip((old, new), records, strict=True)
        )
        change = _compare_as_pages(old, new, schema, None)
    if records[0] and records[1]:
        return change._replace(derived=derived_changes(records[0].file.data, records[1].file.data))
    return change


def derived_changes(old: dict[str, Any], new: dict[str, Any]) -> list[Change]:
    """List what differs between two records beside the page, under known keys or not."""
    return leaf_changes(_derived(old), _derived(new))


def published_side(fields: dict[str, Any], body: str, schema: Schema) -> Side:
    """Read published fields and a body as one side of a comparison.

    Raises `ValidationError` or `OverLimit` for what no release would have written.
    """
    standard = deepcopy(fields)
    own = {}
    for path in schema.extra_paths:
        holder = standard if len(path) == 1 else standard.get(path[0])
        if isinstance(holder, dict) and path[-1] in holder:
            own[path] = holder.pop(path[-1])
    typed = schema.standard_fields(standard)
    data = typed.model_dump(mode="json")
    for path, value in own.items():
        (data if len(path) == 1 else data[path[0]])[path[-1]] = value
    meaning = meaning_of(data, parse_body(body), schema)
    return Side(typed.id, meaning, Signoffs.of(typed.freshness))


def _side(file: tuple[str, bytes], record: Record | None, schema: Schema) -> Side:
    if record:
        return published_side(record.fields, record.body, schema)
    path, data = file
    page = read_sound_page(data, path, schema)
    return published_side(published_fields(page), page.document.clean_body, schema)


def _compare_as_pages(
    old: tuple[str, bytes], new: tuple[str, bytes], schema: Schema, context: Context | None
) -> PageDiff:
    # A file whose id cannot be read has not been renamed, whatever it is called.
    contents = [data for _, data in (old, new)]
    was, now = (_id_in(data, schema) for data in contents)
    ids = (page_id or was or now or Path(new[0]).stem for page_id in (was, now))
    files = [PageFile(name, f"{name}.md", data) for name, data in zip(ids, contents, strict=True)]
    return compare_files(files[0], files[1], schema, context)


def _is_json(data: bytes) -> bool:
    return data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def _own_keys(fields: dict[str, Any]) -> list[str]:
    """List a record's keys outside the standard schema, which its wiki must have allowed."""
    return [name for name in fields if name not in STANDARD.fields] + [
        f"{name}.{key}"
        for name, spec in STANDARD.fields.items()
        if spec.is_group and isinstance(fields.get(name), dict)
        for key in fields[name].keys() - spec.members.keys()
    ]


def _id_in(data: bytes, schema: Schema) -> str | None:
    with suppress(Refused):
        page = read_front_matter(data, "", schema)
        return None if any(flaw.field == "id" for flaw in page.flaws) else page.fields.id
    return None


def _derived(record: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in record.items() if key not in ("page", "body")}
