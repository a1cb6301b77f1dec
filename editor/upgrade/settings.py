"""Writes the format into a wiki's settings, and keeps their layout."""

import codecs
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from editor.errors import UsageError
from editor.rules.settings import FORMAT, read_settings

_TABLE = ("tool", "benchwiki")
_LINE = f"format = {FORMAT}"
_COMMENT = "# How the wiki is stored. `benchwiki init` keeps this up to date."
_OLD_COMMENT = "# Evidence counts only once `benchwiki review --evidence` has signed it."


class _Statement(NamedTuple):
    """A table's header, a key with its value, or a line that has neither."""

    text: str
    name: tuple[str, ...]


def with_format(data: bytes, path: str) -> bytes:
    """Return settings that name today's format, and that have no `evidence_signoff`."""
    text = data.decode("utf-8-sig")
    newline = "\r\n" if "\r\n" in text else "\n"
    is_ended = text.endswith("\n") or not text
    statements = list(_statements(text if is_ended else text + newline))
    own = next((at for at, each in enumerate(statements) if each.name[:2] == _TABLE), None)
    table = () if own is None else _TABLE
    dropped = ((*table, "format"), (*table, "evidence_signoff"))
    lines = [
        "" if each.name in dropped or each.text.startswith(_OLD_COMMENT) else each.text
        for each in statements
    ]
    names, added = [each.name for each in statements], _COMMENT + newline + _LINE + newline
    if dropped[0] in names:
        lines[names.index(dropped[0])] = _LINE + newline
    elif dropped[1] in names:
        lines[names.index(dropped[1])] = added
    elif own is None:
        lines.insert(0, added + newline if text else added)
    elif table in names:
        lines.insert(names.index(table) + 1, added)
    else:
        lines.insert(own, f"[{'.'.join(table)}]{newline}{added}{newline}")
    text = "".join(lines) if is_ended else "".join(lines).removesuffix(newline)
    new = text.encode("utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8")
    with suppress(UsageError):
        if read_settings(new, path).is_upgraded:
            return new
    fix = "Write each setting on a line of its own, and run benchwiki init again."
    raise UsageError(f"{path} is laid out so that {_LINE} cannot be added", fix)


def _statements(text: str) -> Iterator[_Statement]:
    """Split valid TOML into its statements, each with its whole dotted name."""
    table: tuple[str, ...] = ()
    start = 0
    for line in re.finditer(r".*\n", text):
        statement = text[start : line.end()]
        with suppress(tomllib.TOMLDecodeError):  # it goes on in the next line
            name, is_header = tuple(_keys(tomllib.loads(statement))), statement.lstrip()[:1] == "["
            yield _Statement(statement, name if is_header or not name else table + name)
            table, start = name if is_header else table, line.end()


def _keys(value: object) -> Iterator[str]:
    while isinstance(value, dict) and value:
        key, value = next(iter(value.items()))
        yield key
