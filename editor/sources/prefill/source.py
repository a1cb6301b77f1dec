"""Reads another project's YAML as plain data. A tagged or repeated value is withheld."""

import re
from dataclasses import dataclass
from typing import Any, TypeAlias

from editor.errors import Unreadable, in_file
from editor.findings import Finding, Place
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.tree import Mapping, Node, Scalar, Sequence

Data: TypeAlias = dict[str, Any]

# The tree keeps no tags, but a node starts where its anchor or its tag does.
_TAG = re.compile(r"(?:&\S+\s+(?:#[^\n]*\n\s*)*)?!")


@dataclass(frozen=True)
class Withheld:
    """Stands for a value that cannot be trusted. It still overrides an included value."""

    reason: str


TAGGED = Withheld("has a YAML tag, and tags are never run")
REPEATED = Withheld("is written twice")


class Source:
    """Holds a foreign YAML file as plain data, and can point at its lines."""

    def __init__(self, path: str, text: str, opening: str = "") -> None:
        """Parse `text`. `opening` is what precedes the YAML in its file."""
        self.path, self._text, self._opening = path, text, opening
        with in_file(path, lines_above=opening.count("\n")):
            self._root = yamlparser.parse(text, any_tag=True)
        found = self._plain(self._root)
        self.data: Data = found if isinstance(found, dict) else {}

    def error(self, key: str, rule: str, message: str, fix: str) -> Unreadable:
        """Return an error at the place of a top-level key."""
        place = self._place(yamltree.offset_of(self._root, (key,)))
        return Unreadable(Finding.error(self.path, place, rule, message, fix))

    def _place(self, offset: int) -> Place:
        return Place.at(self._opening + self._text, len(self._opening) + offset)

    def _is_tagged(self, node: Node) -> bool:
        return _TAG.match(self._text, node.start, node.end) is not None

    def _plain(self, node: Node) -> Any:
        node = yamltree.resolve(node)
        if self._is_tagged(node):
            is_null = self._text[node.start : node.end].split()[0] == "!!null"
            return None if is_null else TAGGED
        if isinstance(node, Scalar):
            return None if node.is_null else node.text
        if isinstance(node, Sequence):
            return [self._plain(item) for item in node.items]
        return self._mapping(node)

    def _mapping(self, node: Mapping) -> Data:
        own = {name: self._plain(value) for name, (_, value) in node.entries.items()}
        own |= {key.text: REPEATED for key, _ in node.repeated}
        for parent in mappings(own.pop("<<", None)):
            own = parent | own
        return own


def as_list(value: object) -> list[Any]:
    """Return a value as a list: itself, a list of one, or empty."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def mappings(value: object) -> list[Data]:
    """Return the mappings in a value that may be one mapping or a list."""
    return [item for item in as_list(value) if isinstance(item, dict)]
