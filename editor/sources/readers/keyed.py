"""Finds the tables in JSON and YAML that are not written as a list of records."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from editor.sources.readers.tables import MAX_COLUMNS, STEP, is_number, names_a_measure

_MAX_DEPTH = 6  # of a record
_HEADERS = ("columns", "headers", "header")
_BODIES = ("data", "rows", "values")


class Table(NamedTuple):
    """Holds rows, each by its columns' names, and the keys of the data that they replace."""

    rows: list[dict[str, Any]]
    used: frozenset[str] = frozenset()
    under: tuple[str, ...] = ()


def tables_in(data: dict[str, Any], name: str) -> list[Table]:
    """Return the tables that an object's own members make. `name` is the object's key."""
    table = _split(data) or _by_column(data) or _by_name(data) or _of_scores(data, name)
    return [table] if table else _in_groups(data)


def with_header(rows: object) -> list[dict[str, Any]]:
    """Return the records of a list of lists whose first names the columns, or none."""
    if not isinstance(rows, list) or len(rows) < 2 or not all(map(_is_flat_list, rows)):
        return []
    header = rows[0]
    is_named = all(isinstance(each, str) and not is_number(each) for each in header)
    if not is_named or any(len(row) != len(set(header)) for row in rows):
        return []
    return [dict(zip(header, row, strict=False)) for row in rows[1:]]


def _is_flat_list(value: object) -> bool:
    return isinstance(value, list) and not any(isinstance(each, dict | list) for each in value)


def _split(data: dict[str, Any]) -> Table | None:
    """Read `{"columns": [...], "data": [[...], ...]}`, as pandas and Gradio write it."""
    header, body = (next((k for k in keys if k in data), "") for keys in (_HEADERS, _BODIES))
    if not (header and isinstance(data.get(body), list)):
        return None
    rows, index = with_header([data[header], *data[body]]), data.get("index", [])
    if _is_flat_list(index) and len(index) == len(rows) and not any(map(is_number, index)):
        rows = [{"": name} | row for name, row in zip(index, rows, strict=True)]
    return Table(rows, frozenset((header, body, "index"))) if rows else None


def _by_column(data: dict[str, Any]) -> Table | None:
    """Read columns of one length, each a list or an object whose keys are the rows' numbers."""
    columns = {
        name: list(each.values()) if isinstance(each, dict) else each
        for name, each in data.items()
        if isinstance(each, list) or (isinstance(each, dict) and "0" in each)
    }
    if not all(map(_is_flat_list, columns.values())) or len(set(map(len, columns.values()))) != 1:
        return None
    if {any(map(is_number, each)) for each in columns.values()} != {True, False}:
        return None
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return Table(rows, frozenset(columns)) if len(rows) > 1 else None


def _by_name(data: dict[str, Any]) -> Table | None:
    """Read records that stand under their names, as in `{"Ant": {"accuracy": 71.5}, ...}`."""
    records = _records(data)
    counts = Counter(column for record in records.values() for column in record)
    alike = {
        name: record
        for name, record in records.items()
        if any(counts[column] > 1 and is_number(value) for column, value in record.items())
    }
    if len(alike) < 2 or 2 * len(alike) <= len(records) or all(map(names_a_measure, alike)):
        return None
    return Table([{"": name} | record for name, record in alike.items()], frozenset(alike))


def _in_groups(data: dict[str, Any]) -> list[Table]:
    """Read named records that lie in groups, such as models by their makers, a table each."""
    groups = {name: each for name, each in data.items() if isinstance(each, dict)}
    groups = {name: each for name, each in groups.items() if len(_records(each)) == len(each)}
    members = {str(at): m for at, m in enumerate(m for g in groups.values() for m in g.values())}
    if len(groups) < 2 or not (whole := _by_name(members)) or len(whole.used) < len(members):
        return []
    return [
        Table([{"": k} | row for k, row in _records(group).items()], frozenset([name]), (name,))
        for name, group in groups.items()
    ]


def _of_scores(data: dict[str, Any], name: str) -> Table | None:
    """Read names that each have one number, as in `{"Ant": 71.5, "Bee": 64.0}`."""
    scores = {key: value for key, value in data.items() if value is not None}
    if len(scores) < 2 or not all(map(is_number, scores.values())):
        return None
    if 2 * sum(map(names_a_measure, scores)) >= len(scores):
        return None
    return Table([{"": key, name or "value": v} for key, v in scores.items()], frozenset(scores))


def _records(data: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Flatten each member that could be a row: one that holds no list of records."""
    members = ((name, each) for name, each in data.items() if isinstance(each, dict))
    flat = ((name, dict(islice(_flat(each, ()), MAX_COLUMNS))) for name, each in members)
    return {
        name: record
        for name, record in flat
        if len(record) < MAX_COLUMNS
        and all(_is_flat_list(v) or not isinstance(v, dict | list) for v in record.values())
    }


def _flat(data: dict[str, Any], key: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    for name, value in data.items():
        if isinstance(value, dict) and len(key) < _MAX_DEPTH:
            yield from _flat(value, (*key, name))
        else:
            yield STEP.join((*key, name)), value
