"""Repairs the slips in front matter that have only one reading.

Each is a splice whose outcome is read back. Whatever could have been meant otherwise is left.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from editor.errors import Unreadable
from editor.page.document import closing_dots
from editor.page.reader import FrontMatter, read_front_matter
from editor.page.schema.schema import Schema
from editor.page.schema.spec import FieldSpec
from editor.page.schema.traits import Trait
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.scalars import is_empty
from editor.page.yamltext.tree import Alias, Mapping, Node, Path, Scalar, Sequence, as_data, dotted
from editor.text import decode, nearest, tidy

REPAIRED_RULES = frozenset({"front-matter", "unknown-key", "duplicate-key"})
_MOST_TRIES = 200  # each reads the front matter again
_FIELD_FOLLOWS = r"(?:[ \t]*(?:#.*)?\r?\n)*(?:[ \t]+\S|-\s|[\w\"'.-]+[ \t]*:\s)"


class Repair(NamedTuple):
    """Says what was done, and which rule asked for it."""

    rule: str
    field: str
    message: str


def repaired(data: bytes, path: str, schema: Schema) -> tuple[bytes, list[Repair]]:
    """Return a page with all its repairs made, and the repairs. If it stays unreadable, none."""
    repairs = []
    try:
        text = decode(data, path, "utf-8")
        dots = closing_dots(text)
        if dots is not None and not re.match(_FIELD_FOLLOWS, text[dots + 3 :]):
            text = f"{text[:dots]}---{text[dots + 3 :]}"
            repairs.append(Repair("front-matter", "", "replaced the closing `...` with `---`"))
        page = read_front_matter(text.encode(), path, schema)
    except Unreadable:
        return data, []
    for _ in range(_MOST_TRIES):
        # Commas come first, so that an item is whole before it is moved.
        step = next(_quote_repairs(page), None) or next(_join_repairs(page), None)
        if step is None:
            return page.document.text.encode(), repairs
        page = step[0]
        repairs.append(step[1])
    return data, []


def _reread(page: FrontMatter, front: str) -> FrontMatter | None:
    text = page.document._replace(front=front).text
    try:
        return read_front_matter(text.encode(), page.path, page.schema)
    except Unreadable:
        return None


def _entries(mapping: Mapping) -> list[tuple[Scalar, Node]]:
    return sorted((*mapping.entries.values(), *mapping.repeated), key=lambda each: each[0].start)


def _mappings(root: Node, above: Path = ()) -> Iterator[tuple[Path, Mapping]]:
    """Yield every mapping, including those below a repeated key."""
    for path, node in yamltree.walk(root, above):
        if isinstance(node, Mapping):
            yield path, node
            for key, value in node.repeated:
                yield from _mappings(value, (*path, key.text))


def _quote_repairs(page: FrontMatter) -> Iterator[tuple[FrontMatter, Repair]]:
    front = page.document.front
    for path, mapping in _mappings(page.tree):
        known = page.schema.members_at(path) if mapping.flow else {}
        entries = _entries(mapping)
        starts = [index for index, (key, _) in enumerate(entries) if key.text in known]
        for index, following in pairwise([*starts, len(entries)]):
            (key, value), cut_off = entries[index], entries[index + 1 : following]
            spec = page.schema.spec_at((*path, key.text))
            if not (cut_off and spec and not spec.is_list and _is_bare(value, front)):
                continue
            if not all(_is_fragment(piece, front, known) for piece, _ in cut_off):
                continue
            if any(_lost_its_key(piece.text, mapping, known) for piece, _ in cut_off):
                continue
            start, end = value.start, cut_off[-1][0].end
            if re.search(r"\s#", front[start:end]):
                continue
            escaped = re.sub(r'["\\]', r"\\\g<0>", front[start:end])
            field = dotted((*path, key.text))
            after = _reread(page, f'{front[:start]}"{escaped}"{front[end:]}')
            if after and all(flaw.field != field for flaw in after.flaws):
                yield after, Repair("unknown-key", field, f"put the whole of {field} in quotes")


def _is_bare(node: Node, front: str) -> bool:
    """Tell whether this is text without quotes, anchor or tag."""
    if not isinstance(node, Scalar) or node.style or node.is_null:
        return False
    return tidy(front[node.start : node.end]) == tidy(node.text)


def _is_fragment(key: Scalar, front: str, known: dict[str, FieldSpec]) -> bool:
    """Tell whether a key could be the rest of a text, and is no mistyped key and no address."""
    if not (_is_bare(key, front) and re.match(r"\s*[,}]", front[key.end :])):
        return False
    first_word = re.split(r"[\s:=]", key.text)[0]
    return not (first_word in known or nearest(key.text, known) or key.text.startswith("http"))


def _lost_its_key(text: str, mapping: Mapping, known: dict[str, FieldSpec]) -> bool:
    """Tell whether a text could be the value of another field of this mapping."""
    return any(
        (spec.kind is not None and text in spec.kind.choices)
        or (name not in mapping.entries and _could_hold(spec, text))
        for name, spec in known.items()
    )


def _could_hold(spec: FieldSpec, text: str) -> bool:
    """Tell whether a text is a value for this field, or a near miss such as `95%` for a number."""
    if spec.has(Trait.PRIVATE):  # digests and signatures, which nobody types
        return False
    if spec.kind is None:
        return True
    if choices := spec.kind.choices:
        return bool(nearest(text, choices) or set(text.lower().split()) & set(choices))
    if re.search(r"\d|\w[./]\w", text):
        return True
    try:
        spec.kind.read(text)
    except Unreadable:
        return False
    return spec.name != "paper.arxiv"  # its kind is text, but every id has digits


def _join_repairs(page: FrontMatter) -> Iterator[tuple[FrontMatter, Repair]]:
    for path, mapping in yamltree.walk(page.tree):
        if not isinstance(mapping, Mapping) or path[:1] == ("freshness",):
            continue
        for key, second in mapping.repeated:
            where, first = (*path, key.text), mapping.entries[key.text][1]
            spec = page.schema.spec_at(where)
            if not (spec and spec.is_list and _is_plain_list(first) and _is_plain_list(second)):
                continue
            held = [as_data(item) for item in _items(first)]
            added = [item for item in _items(second) if as_data(item) not in held]
            if held and added and spec.has(Trait.ORDERED):
                continue
            splicer = page.splicer()
            try:
                is_spliced = splicer.join_repeated(where, key, second, added)
            except Unreadable:  # an alias needs an anchor in the second list
                continue
            after = _reread(page, splicer.text) if is_spliced else None
            if after and _is_joined(page.tree, after.tree, where, [*held, *map(as_data, added)]):
                message = f"joined the two lists of {dotted(where)}"
                yield after, Repair("duplicate-key", dotted(where), message)


def _items(node: Node) -> list[Node]:
    if isinstance(node, Sequence):
        return node.items
    return [] if is_empty(as_data(node)) else [node]


def _is_plain_list(node: Node) -> bool:
    """Tell whether it is plain which items a value holds, and all of each can be moved."""
    if isinstance(node, Scalar):
        return bool(node.style) or "," not in node.text
    return isinstance(node, Sequence) and not any(
        isinstance(each, Alias) or (isinstance(each, Mapping) and each.repeated)
        for _, each in yamltree.walk(node)
    )


def _is_joined(before: Node, after: Node, path: Path, items: list[Any]) -> bool:
    """Tell whether the list has just these items, and every other value is as it was."""
    joined = yamltree.find(after, path)
    if joined is None or list(map(as_data, _items(joined))) != items:
        return False
    expected = holder = as_data(before)
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = as_data(joined)
    return bool(as_data(after) == expected)
