"""Finds a field, one item of a list by its identity, or words in them."""

import json
import re
import unicodedata
from collections.abc import Iterator
from typing import Any, NamedTuple

from editor.errors import Code, UsageError
from editor.page.changes.location import FieldPath
from editor.page.meaning import normal_value
from editor.page.quotes import Passage, as_typed, places_of
from editor.page.reader import Page
from editor.page.yamltext.tree import Path
from editor.text import did_you_mean, quoted, tidy


class Value(NamedTuple):
    """Holds one plain value of a field as text, with its path in `Page.data`."""

    path: Path
    text: str


class FieldReading:
    """Holds a field as one text, as `Reading` does the body. Each plain value is a block."""

    as_written = False

    def __init__(self, page: Page, field: str) -> None:
        self.page, self.field = page, field
        self.values = list(_plain_values(*(find_field(page, field) or ((), None))))
        self.text = ""
        self._sources: list[tuple[Value, int]] = []  # of each character
        for value in self.values:
            letters = list(re.finditer(r"\S|(?<=\S)\s(?=\s*\S)", value.text))
            self.text += "".join(each[0].strip() or " " for each in letters) + "\n"
            self._sources += [*((value, each.start()) for each in letters), (value, 0)]

    def find(self, words: str) -> list[Passage]:
        """List where these words stand whole, within one value."""
        return places_of(words, as_typed(self.text))

    def words(self, passage: Passage) -> str:
        """Return the passage's text on one line."""
        return tidy(self.text[passage.start : passage.end])

    def source(self, passage: Passage) -> tuple[Value, int, int]:
        """Return the value that holds the passage, and the passage's offsets in its text."""
        value, start = self._sources[passage.start]
        return value, start, self._sources[passage.end - 1][1] + 1

    def line(self, passage: Passage) -> int:
        """Return the line of the file on which the passage's value starts."""
        return self.page.place_of(self.source(passage)[0].path).line

    def section(self, passage: Passage) -> str:
        """Return no title, as a field stands in no section."""
        return ""


def _plain_values(path: Path, value: Any) -> Iterator[Value]:
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _plain_values((*path, step), item)
    elif value is not None:
        text = value if isinstance(value, str) else json.dumps(value)
        yield Value(path, unicodedata.normalize("NFC", text))


def require_field(page: Page, field: str) -> None:
    """Refuse a name that is no field, or that picks an item which the page lacks."""
    name, names = FieldPath.parse(field).without_items().path, page.schema.names
    if name not in names:
        inside = [each for each in names if each.endswith(f".{name}")]
        fix = "Give a field such as dataset.size. For words in a section, use --quote."
        fix = did_you_mean(inside[0] if inside else name, names, fix)
        raise UsageError(f"there is no field {quoted(field)}", fix, code=Code.INVALID_ARGUMENT)
    if find_field(page, field) is None:
        fix = "Name a list's item as `benchwiki diff` does, such as sources[URL].title."
        raise UsageError(f"{page.path} has no {quoted(field)}", fix, code=Code.INVALID_ARGUMENT)


def find_field(page: Page, field: str) -> tuple[Path, Any] | None:
    """Return the field's path in `Page.data` and its value, or None if its list item is gone."""
    path: Path = ()
    value: Any = page.data
    for step in FieldPath.parse(field).steps:
        if isinstance(step, str):
            if isinstance(value, list):
                return None
            path, value = (*path, step), value.get(step) if isinstance(value, dict) else None
            continue
        key = spec.identity if (spec := page.schema.spec_at(path)) else None
        items = value if isinstance(value, list) else []
        names = [item.get(key) if isinstance(item, dict) else item for item in items]
        if step.identity not in names:
            return None
        index = names.index(step.identity)
        path, value = (*path, index), items[index]
    return path, value


def value_of(page: Page, field: str) -> Any:
    """Return the field's value in its normal form, or None if it has none."""
    path, value = find_field(page, field) or ((), None)
    normal = normal_value(value, page.schema.spec_at(path))
    return None if normal in (None, "", [], {}) else normal
