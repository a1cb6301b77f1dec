"""Defines the YAML tree, which holds each value as untyped text with its source offsets.

The schema types the text, because YAML's own typing loses digits (the arXiv id 2310.06770) and
words (the language `no`).
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeAlias

NULLS = frozenset({"", "~", "null", "Null", "NULL"})

Path: TypeAlias = tuple[str | int, ...]


@dataclass(slots=True, eq=False)
class Scalar:
    """Holds one value as text, with the offsets between which it was written."""

    start: int
    end: int
    text: str
    style: str  # empty for plain, else the quote or block indicator

    @property
    def is_null(self) -> bool:
        return not self.style and self.text in NULLS


@dataclass(slots=True, eq=False)
class Sequence:
    """Holds a list's items. `flow` says that it was written in brackets."""

    start: int
    end: int
    flow: bool
    items: list["Node"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Mapping:
    """Holds keys and values. Of a key that is written twice, the first counts."""

    start: int
    end: int
    flow: bool
    entries: dict[str, tuple[Scalar, "Node"]] = field(default_factory=dict)
    repeated: list[tuple[Scalar, "Node"]] = field(default_factory=list)
    left_out: list[int] = field(default_factory=list)  # where the keys outside `only` start


@dataclass(slots=True, eq=False)
class Alias:
    """Stands for the earlier value that `*name` refers to."""

    start: int
    end: int
    target: Scalar | Sequence | Mapping


Node: TypeAlias = Scalar | Sequence | Mapping | Alias


def resolve(node: Node) -> Scalar | Sequence | Mapping:
    """Return the value that an alias stands for, and any other node as it is."""
    return node.target if isinstance(node, Alias) else node


def members(mapping: Mapping) -> dict[str, tuple[Scalar, Node]]:
    """Return a mapping's entries, with those that it inherits through the merge key `<<`."""
    if "<<" not in mapping.entries:
        return mapping.entries
    merged = resolve(mapping.entries["<<"][1])
    parents = [resolve(item) for item in merged.items] if isinstance(merged, Sequence) else [merged]
    found = {name: entry for name, entry in mapping.entries.items() if name != "<<"}
    for parent in parents:
        if not isinstance(parent, Mapping):
            return mapping.entries
        found = members(parent) | found
    return found


def as_data(node: Node) -> Any:
    """Return a node as dicts, lists, text and None."""
    if isinstance(node, Scalar):
        return None if node.is_null else node.text
    if isinstance(node, Mapping):
        return {name: as_data(value) for name, (_, value) in members(node).items()}
    if isinstance(node, Sequence):
        return [as_data(item) for item in node.items]
    return as_data(node.target)


def child(node: Node, step: str | int) -> tuple[Node, Node] | None:
    """Return the label (key or item) and the value one step below `node`."""
    node = resolve(node)
    if isinstance(node, Mapping) and isinstance(step, str):
        return members(node).get(step)
    if isinstance(node, Sequence) and isinstance(step, int) and step < len(node.items):
        return node.items[step], node.items[step]
    return (node, node) if step == 0 else None  # one value where a list belongs


def find(root: Node, path: Path) -> Node | None:
    """Return the value at `path`, if it is written."""
    node = root
    for step in path:
        if not (found := child(node, step)):
            return None
        node = found[1]
    return node


def offset_of(root: Node, path: Path, *, key: bool = False) -> int:
    """Return where the value at `path` starts, or else the nearest key that would hold it."""
    label = node = root
    for step in path:
        if not (found := child(node, step)):
            return label.start
        label, node = found
    return node.start if isinstance(node, Scalar) and node.text and not key else label.start


def walk(node: Node, path: Path = ()) -> Iterator[tuple[Path, Node]]:
    """Yield every value as it is written, parents first. Aliases are not followed."""
    yield path, node
    if isinstance(node, Mapping):
        for name, (_, value) in node.entries.items():
            yield from walk(value, (*path, name))
    elif isinstance(node, Sequence):
        for index, item in enumerate(node.items):
            yield from walk(item, (*path, index))


def mappings(node: Node, path: Path = ()) -> Iterator[tuple[Path, Mapping]]:
    """Yield the mappings among what `walk` yields, without visiting each scalar."""
    inside: Iterable[tuple[str | int, Node]] = ()
    if isinstance(node, Mapping):
        yield path, node
        inside = [(name, value) for name, (_, value) in node.entries.items()]
    elif isinstance(node, Sequence):
        inside = enumerate(node.items)
    for step, value in inside:
        if type(value) is not Scalar:
            yield from mappings(value, (*path, step))


def dotted(path: Path) -> str:
    """Spell a path as users see it, such as `sources[0].url`."""
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in path).removeprefix(".")
