"""Reads a list of wanted names from CSV, JSON or JSON Lines."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import webencodings

from editor.backlog.records import RULE, Entry
from editor.errors import Code, Unreadable, UsageError
from editor.findings import Finding, Place
from editor.page.schema import values
from editor.page.schema.standard import Harness
from editor.sources.prefill.sheet import id_from_name
from editor.sources.prefill.source import as_list
from editor.text import MAX_BYTES, lookup_key, quoted

LIMIT = 32 * MAX_BYTES
_HARNESSES = {lookup_key(name): name for name in Harness.model_fields}
_HARNESSES |= {"lmevaluationharness": "lm_eval", "inspect": "inspect_evals"}
_COLUMNS = {
    **dict.fromkeys(("id", "slug"), "id"),
    **dict.fromkeys(("name", "names", "benchmark", "benchmarkname"), "name"),
    **dict.fromkeys(("alias", "aliases"), "aliases"),
    **dict.fromkeys(("url", "urls", "link", "links"), "urls"),
    **dict.fromkeys(("priority", "score"), "priority"),
    **dict.fromkeys(("harness", "harnesses", "harnessname", "harnessnames"), "harness"),
    **{key: name for key, name in _HARNESSES.items() if name != "other"},
    **{f"harness{key}": name for key, name in _HARNESSES.items()},
}
_BETWEEN_URLS = re.compile(r"[,;|]?\s+|[,;|](?=https?://|$)")
_GROUPED_BY_POINT = re.compile(r"[1-9]\d{0,2}\.\d{3}")  # where semicolons part the cells
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
_ABOVE_THE_HEADER = 20  # rows, at most


class Row(NamedTuple):
    """One entry as its file has it."""

    line: int
    cells: list[tuple[str, Any]]  # each value after its column's heading
    label: str = ""  # where the line does not tell it from the others
    fault: Unreadable | None = None


class Census(NamedTuple):
    """The entries of a file, an error for each that cannot be read, and the unused columns."""

    entries: list[Entry]
    findings: list[Finding]
    ignored: list[str]


def read_census(data: bytes, path: str, encoding: str = "utf-8") -> Census:
    """Read a list of names. Its content tells its kind."""
    text = _decoded(data, path, encoding).replace("\r\n", "\n").replace("\r", "\n")
    rows = _json_rows(text, path) if text.lstrip()[:1] in ("[", "{") else _csv_rows(text, path)
    entries, findings, headings = [], [], dict[str, None]()
    for row in rows:
        headings |= dict.fromkeys(heading for heading, _ in row.cells)
        try:
            if row.fault:
                raise row.fault
            entries.append(entry_from(row.cells))
        except Unreadable as error:
            place, message = Place(row.line, 1), row.label + error.message
            findings.append(Finding.error(path, place, RULE, message, error.fix))
    ignored = [each for each in headings if each.strip() and lookup_key(each) not in _COLUMNS]
    return Census(entries, findings, ignored)


def entry_from(cells: Iterable[tuple[str, Any]]) -> Entry:
    """Make an entry of values under their headings, or raise `Unreadable`."""
    given: dict[str, list[Any]] = {}
    for heading, value in cells:
        if column := _COLUMNS.get(lookup_key(heading)):
            given.setdefault(column, []).extend(each for each in as_list(value) if each != "")
    name, typed_id = (_text(column, *given.get(column, [])[:1]) for column in ("name", "id"))
    if typed_id.isdecimal() and name:  # a spreadsheet's row number
        typed_id = ""
    if not (page_id := id_from_name(typed_id or name)):
        fault = f"{quoted(typed_id or name)} makes no id" if typed_id or name else "it has no name"
        fix = "Give it a name, or an id of 2 to 81 of a-z, 0-9 and _ beside its name."
        raise values.bad_value(RULE, fault, fix)
    urls = (
        url for each in given.get("urls", ()) for url in _BETWEEN_URLS.split(_text("url", each))
    )
    aliases = given.get("aliases", [])
    return Entry(
        id=page_id,
        name="" if (name or typed_id) == page_id else name or typed_id,
        aliases=tuple(dict.fromkeys(_names("alias", aliases))),
        urls=tuple(dict.fromkeys(filter(None, map(values.url, urls)))),
        harness=_harness(given),
        priority=_priority(*given.get("priority", [])[:1]),
    )


def _text(column: str, value: Any = None) -> str:
    if isinstance(value, dict | list | bool):
        raise values.bad_value(RULE, f"the {column} is not text", "Give text in quotes.")
    if _CONTROL.search(text := values.word(value)):
        raise values.bad_value(RULE, f"the {column} holds a control character", "Delete it.")
    return text


def _names(column: str, given: list[Any]) -> list[str]:
    """Return the items of a list, or the parts of one text."""
    if len(given) == 1 and isinstance(given[0], str):
        # A comma may belong to a name where another mark parts them.
        given = re.split(r"[;|\n]" if re.search(r"[;|\n]", given[0]) else ",", given[0])
    return [name for each in given if (name := _text(column, each))]


def _harness(given: dict[str, list[Any]]) -> dict[str, str]:
    """Read tasks from a column for each harness, a mapping, or text such as `lm_eval: sums`."""
    pairs = [(name, given[name]) for name in Harness.model_fields if name in given]
    for each in given.get("harness", ()):
        if isinstance(each, dict):
            pairs += each.items()
        else:
            parts = (
                re.split(r"\s*[:=]\s*", text, maxsplit=1) for text in _names("harness", [each])
            )
            pairs += [(part[0], part[1:]) if part[1:] else ("other", part) for part in parts]
    found: dict[str, list[str]] = {}
    for harness, tasks in pairs:
        known = _HARNESSES.get(lookup_key(harness))
        for task in _names("harness", as_list(tasks)):
            found.setdefault(known or "other", []).append(task if known else f"{harness}: {task}")
    return {name: ", ".join(dict.fromkeys(tasks)) for name, tasks in found.items()}


def _priority(value: Any = None) -> int | float | None:
    try:
        number = values.number(value)
    except Unreadable as error:
        raise values.bad_value(RULE, f"the priority {error.message}", error.fix) from None
    return int(number) if number is not None and number == int(number) else number


def _decoded(data: bytes, path: str, encoding: str) -> str:
    if not webencodings.lookup(encoding):
        message, fix = f"there is no encoding {quoted(encoding)}", "Name one such as windows-1252."
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    if len(data) > LIMIT:
        raise _error(path, 1, f"the file is over {LIMIT // MAX_BYTES} MiB", "Split it.")
    try:
        return webencodings.decode(data, encoding, errors="strict")[0]
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        fix = "Save it as CSV UTF-8, or name its encoding, such as: --encoding windows-1252"
        raise _error(path, line, f"the file is not text in {error.encoding}", fix) from None


def _csv_rows(text: str, path: str) -> Iterator[Row]:
    """Yield the rows below the header, which is the first row that names the most columns."""
    candidates = [
        (len(columns), -line, delimiter, cells)
        for delimiter in ",;\t|"
        for line, cells in islice(_lines(text, delimiter, path, strict=False), _ABOVE_THE_HEADER)
        if (columns := {_COLUMNS.get(lookup_key(each)) for each in cells} - {None}) & {"name", "id"}
    ]
    if not candidates:
        fix = "Start it with a row of headings, such as: name,aliases,urls,priority"
        raise _error(path, 1, "no column has the heading name or id", fix)
    _, start, delimiter, header = max(candidates, key=lambda each: each[:2])
    for line, cells in _lines(text, delimiter, path, strict=True):
        is_comment = cells[0].startswith("#") and not any(cells[1:])
        if line > -start and cells != header and not is_comment:
            fault = _fault_of(header, cells, delimiter)
            yield Row(line, list(zip(header, cells, strict=False)), fault=fault)


def _fault_of(header: list[str], cells: list[str], delimiter: str) -> Unreadable | None:
    """Say what keeps a row from being read with certainty, if anything does."""
    if any(cells[len(header) :]):
        fix = "Quote a value that holds the separator."
        return values.bad_value(RULE, "this row has more cells than the header", fix)
    if cells[0].lower().rstrip(":") in ("total", "grand total"):
        return values.bad_value(RULE, "this is a row of totals", "Delete it.")
    for heading, cell in zip(header, cells, strict=False) if delimiter == ";" else ():
        if _GROUPED_BY_POINT.fullmatch(cell) and _COLUMNS.get(lookup_key(heading)) == "priority":
            fix = f"Write {cell.replace('.', '')} or {cell}0."
            return values.bad_value(RULE, f"the point of {cell} has two readings", fix)
    return None


def _lines(
    text: str, delimiter: str, path: str, *, strict: bool
) -> Iterator[tuple[int, list[str]]]:
    """Yield the line and the cells of each row that is not empty."""
    rows = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = 1
    try:
        for row in rows:
            if any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = rows.line_num + 1
    except csv.Error as error:
        fix = "Close each quote, and double a quote that is part of a value."
        raise _error(path, line, f"this is not CSV: {error}", fix) from None


def _json_rows(text: str, path: str) -> Iterator[Row]:
    """Yield the items of a list, also of one in an object, or the values on each line."""
    decoder, line, start, end = json.JSONDecoder(), 1, 0, 0
    following = re.compile(r"\S").search
    while found := following(text, end):
        line, start = line + text.count("\n", start, found.start()), found.start()
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            message = f"this is not valid JSON: {getattr(error, 'msg', 'it is too large')}"
            fix = "JSON needs straight double quotes, and allows no comments or trailing commas."
            raise _error(path, getattr(error, "lineno", line), message, fix) from None
        if isinstance(value, dict) and not {"name", "id", "slug"} & set(map(lookup_key, value)):
            lists = [v for k, v in value.items() if v and lookup_key(k) not in _COLUMNS]
            lists = [each for each in lists if isinstance(each, list)]
            value = value.get("wanted", lists[0] if len(lists) == 1 else value)
        for number, item in enumerate(as_list(value), 1):
            cells = list(item.items()) if isinstance(item, dict) else [("name", item)]
            yield Row(line, cells, f"entry {number}: " if isinstance(value, list) else "")


def _error(path: str, line: int, message: str, fix: str) -> Unreadable:
    return Unreadable(Finding.error(path, Place(line, 1), RULE, message, fix))
