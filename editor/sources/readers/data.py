"""Reads JSON and YAML: each value under its key, and similar records as a table."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeAlias

from editor.errors import Unreadable
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext import tree
from editor.sources.document import Cell, UnreadableSource
from editor.sources.readers.fields import Stated, stated_by
from editor.sources.readers.keyed import tables_in, with_header
from editor.sources.readers.obstacles import refusal_in
from editor.sources.readers.outline import Outline, clean, label
from editor.sources.readers.tables import MAX_COLUMNS, without_exponent

Key: TypeAlias = tuple[str, ...]

_NAMES = ("name", "config_name", "task", "model", "id")
_ERROR_KEYS = {"error", "message", "detail", "status", "code", "documentation_url"}
_PROSE = 160


def read_json(outline: Outline, text: str) -> None:
    """Read JSON. Numbers keep the digits that they were written with."""
    data = _parse_json(text)
    if isinstance(data, dict) and data and data.keys() <= _ERROR_KEYS:
        said = refusal_in([value for _, value in _leaves(data, ())])
        if said or data.get("error") or "documentation_url" in data:
            raise UnreadableSource(said or "it is an error page")
    add_data(outline, data, stated_by(data))


def read_json_lines(outline: Outline, text: str) -> None:
    """Read a file with one JSON record on each line."""
    records = ",\n".join(filter(str.strip, text.split("\n")))
    add_data(outline, _parse_json(f"[{records}]"), [])


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str, strict=False)
    except json.JSONDecodeError as error:
        raise UnreadableSource(f"it is broken JSON, at line {error.lineno}") from None
    except RecursionError:
        raise UnreadableSource("it is nested too deeply") from None


def read_yaml(outline: Outline, text: str) -> None:
    """Read YAML with its comments. A template that is not valid YAML is read line by line."""
    data = parse_yaml(text)
    if not isinstance(data, dict | list):
        outline.code(text.splitlines())
        return
    add_data(outline, data, stated_by(data))
    outline.code(line for line in text.splitlines() if line.lstrip()[:1] == "#" or " # " in line)


def parse_yaml(text: str) -> object:
    """Return YAML as dicts, lists and text, or None if it is broken or over the limits."""
    try:
        return tree.as_data(yamlparser.parse(text, any_tag=True))
    except Unreadable:
        return None


def add_data(outline: Outline, data: object, stated: Stated) -> None:
    """Add every value, and mark those that state a field."""
    leaves = list(islice(_leaves(data, ()), yamlparser.MAX_VALUES)) if stated else []
    done = set()
    for field, value in stated[:MAX_COLUMNS]:
        key, written = _place(leaves, value) or ((field,), value)
        outline.new_block()
        outline.value(key, written, field, meaning=value)
        done.add((key, written))
    _add(outline, data, (), done)


def _place(leaves: list[tuple[Key, str]], value: str) -> tuple[Key, str] | None:
    """Find where a fact is written, so that a reader is shown the source's own words."""
    same = [leaf for leaf in leaves if leaf[1] == value]
    akin = [leaf for leaf in leaves if "/" in leaf[1] and (value in leaf[1] or leaf[1] in value)]
    return min(same or akin, key=lambda leaf: "test" not in leaf[0], default=None)


def _add(outline: Outline, data: object, key: Key, done: set[tuple[Key, str]]) -> None:
    # A harness file or a card, which states fields, is no leaderboard.
    finds_tables = not (outline.is_literal or done)
    if finds_tables and isinstance(data, dict):
        for table in tables_in(data, "".join(key[-1:])):
            outline.is_interpreted = True
            _add_rows(outline, table.rows, (*key, *table.under))
            data = {name: each for name, each in data.items() if name not in table.used}
    if finds_tables and (records := with_header(data)):
        outline.is_interpreted = True
        _add_rows(outline, records, key)
    elif isinstance(data, list) and _are_records(data):
        _add_rows(outline, data, key)
    elif isinstance(data, dict | list):
        outline.new_block()
        for below, child in _children(data, key):
            _add(outline, child, below, done)
    elif (key, text := _text(data)) not in done:
        if len(text) > _PROSE and " " in text:
            outline.paragraph(text, tuple(map(label, key)))
        else:
            outline.value(key, text)


def _add_rows(outline: Outline, records: list[dict[str, Any]], key: Key) -> None:
    outline.new_block()
    under = tuple(map(label, key))
    for record in records:
        leaves = list(islice(_leaves(record, ()), MAX_COLUMNS + 1))
        outline.truncated |= len(leaves) > MAX_COLUMNS
        cells = [Cell(label(".".join(at)), clean(text)) for at, text in leaves[:MAX_COLUMNS]]
        plain = [Cell(column, without_exponent(text)) for column, text in cells]
        outline.is_interpreted |= plain != cells
        outline.row(cells if outline.is_literal else plain, under)


def _are_records(items: list[Any]) -> bool:
    """Tell whether a list is a table: flat enough records, which share most of their keys."""
    if len(items) < 2 or not all(isinstance(item, dict) for item in items):
        return False
    first = items[0].keys()
    return all(
        len(item.keys() & first) * 2 > len(item)
        and not any(isinstance(v, list) and v and isinstance(v[0], dict) for v in item.values())
        for item in items
    )


def _children(data: dict[str, Any] | list[Any], key: Key) -> Iterator[tuple[Key, Any]]:
    """Yield what lies one step down. A record goes by its name, which outlasts a new order."""
    if len(key) > yamlparser.MAX_DEPTH:
        raise UnreadableSource("it is nested too deeply")
    if isinstance(data, dict):
        yield from (((*key, name), value) for name, value in data.items())
        return
    for index, item in enumerate(data):
        if not item and item is not False:
            continue
        names = [item.get(name) for name in _NAMES] if isinstance(item, dict) else []
        name = next((name for name in names if name and isinstance(name, str)), str(index))
        yield ((*key, name) if isinstance(item, dict | list) else key), item


def _leaves(data: object, key: Key) -> Iterator[tuple[Key, str]]:
    if isinstance(data, dict | list):
        for below, child in _children(data, key):
            yield from _leaves(child, below)
    else:
        yield key, _text(data)


def _text(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value or "")
