"""Edits front matter, and leaves every other byte as its author wrote it."""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import Any

from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.emit import block_yaml, inline_yaml
from editor.page.yamltext.scalars import is_empty, typed_as_json
from editor.page.yamltext.tree import Alias, Mapping, Node, Path, Scalar, Sequence


class Splicer:
    """Edits the YAML in `text` in place. Paths lead through mappings and existing list items."""

    def __init__(
        self,
        text: str,
        newline: str,
        keys_at: Callable[[Path], Iterable[str]],
        tree: Node | None = None,  # of the text, if it is parsed already
    ) -> None:
        """Start from `text`. `keys_at` gives the usual order of keys, to place a new one by."""
        self._keys_at = keys_at
        self.text = text
        self.newline = newline
        self._tree = tree

    @property
    def tree(self) -> Node:
        if self._tree is None:
            self._tree = yamlparser.parse(self.text)
        return self._tree

    def set(self, path: Path, value: Any, *, one_line: bool = False) -> None:
        """Write the value at `path`, adding any key that is missing on the way."""
        self._unshare(path)
        trail = list(self._trail(path))
        holder, label, node = trail[-1]
        rest = path[len(trail) - 1 :]
        if rest and isinstance(node, Mapping) and (node.entries or not _is_block(holder)):
            self._add_entry(node, path[: -len(rest)], rest[0], _nested(rest[1:], value), one_line)
        else:
            self._replace_value(holder, label, node, _nested(rest, value), one_line)

    def append(self, path: Path, item: Any) -> None:
        """Add an item to the list at `path`, in the style of its last one."""
        self._unshare(path)
        node = yamltree.find(self.tree, path)
        if not (isinstance(node, Sequence) and node.items):
            written = typed_as_json(node, keep_spelling=True) if node else None
            self.set(path, [item] if is_empty(written) else [written, item])
            return
        last = node.items[-1]
        if node.flow:
            self._add_after(last, last, inline_yaml(item))
            return
        dash = self._dash_of(node, len(node.items) - 1)
        in_flow_style = isinstance(last, Mapping) and last.flow
        lines = f"- {inline_yaml(item)}" if in_flow_style else textwrap.dedent(block_yaml([item]))
        self._insert_lines(last.end, lines, self._column(dash))

    def remove(self, path: Path) -> None:
        """Delete the key or item at `path`, if it is there."""
        if yamltree.find(self.tree, path) is None:
            return
        self._unshare(path)
        trail = list(self._trail(path))
        holder, label, node = trail[-1]
        if len(trail) <= len(path) or not isinstance(holder, Mapping | Sequence):
            # A list written as its one item, or a key that is inherited through `<<`.
            self.set(*((path[:-1], []) if isinstance(path[-1], int) else (path, None)))
            return
        spans = _spans(holder)
        index = spans.index((label.start, node.end))
        if len(spans) == 1 and len(path) > 1:
            self.set(path[:-1], [] if isinstance(holder, Sequence) else {})
        elif not holder.flow and isinstance(holder, Mapping) and not self._starts_line(label):
            # The first key of a list item: the dash on its line has to stay.
            has_comment = self.text[node.end : spans[1][0]].strip()
            self.replace(label.start, node.end if has_comment else spans[1][0], "")
        elif not holder.flow:
            start = self._dash_of(holder, index) if isinstance(holder, Sequence) else label.start
            self.replace(start - self._column(start), self._next_line(node.end), "")
        elif index:
            self.replace(spans[index - 1][1], node.end, "")
        else:
            self.replace(label.start, spans[1][0], "")

    def join_repeated(self, path: Path, key: Scalar, second: Node, items: list[Node]) -> bool:
        """Move `items` from a repeated key to the list at `path`, and delete that key.

        Return False, with nothing changed, if a comment would be lost.
        """
        first = yamltree.find(self.tree, path)
        if _is_block(yamltree.find(self.tree, path[:-1])):
            start, end = key.start - self._column(key.start), self._next_line(second.end)
        else:
            start, end = self.text.rindex(",", 0, key.start), second.end
        are_blocks = _is_block(first) and _is_block(second)
        dropped, moved = self.text[start:end], ""
        if are_blocks and isinstance(first, Sequence) and isinstance(second, Sequence):
            edges = [self._next_line(node.end) for node in (key, *second.items)]
            dropped = self.text[start : edges[0]]
            for item, (above, below) in zip(second.items, pairwise(edges), strict=True):
                moved += self.text[above:below] if item in items else ""
                dropped += "" if item in items else self.text[above:below]
            old, new = (self._column(self._dash_of(each, 0)) for each in (second, first))
            moved = re.sub(rf"(?m)^ {{0,{old}}}(?=[^\r\n])", " " * new, moved)
        if re.search(r"\s#", dropped):
            return False
        self.replace(start, end, "")
        if first and moved:
            below = self._next_line(first.end)
            self.replace(below, below, moved.replace("\r\n", "\n"))
        else:
            for item in items:
                self.append(path, typed_as_json(item, keep_spelling=True))
        return True

    def replace(self, start: int, end: int, text: str) -> None:
        """Put `text` between two offsets, with the file's own line ends."""
        self.text = self.text[:start] + text.replace("\n", self.newline) + self.text[end:]
        self._tree = None

    def line_end(self, offset: int) -> int:
        """Return the offset at which the line of `offset` ends."""
        end = self._next_line(offset) - 1
        return end - 1 if end > offset and self.text[end - 1] == "\r" else end

    def _trail(self, path: Path) -> Iterator[tuple[Node | None, Node, Node]]:
        """Yield holder, label and value for the root and each step, as far as they exist."""
        node = self.tree
        yield None, node, node
        for step in path:
            if isinstance(node, Mapping) and isinstance(step, str) and step in node.entries:
                yield node, *node.entries[step]
                node = node.entries[step][1]
            elif isinstance(node, Sequence) and isinstance(step, int):
                yield node, node.items[step], node.items[step]
                node = node.items[step]
            else:
                return

    def _unshare(self, path: Path) -> None:
        """Write out the aliases through which an edit at `path` would reach other fields."""
        while "*" in self.text:
            trail = [node for _, _, node in self._trail(path)]
            edited = trail[-1] if len(trail) > len(path) else None
            shared = [
                node
                for _, node in yamltree.walk(self.tree)
                if isinstance(node, Alias)
                and (
                    node in trail
                    or node.target in trail
                    or (edited and edited.start <= node.target.start < edited.end)
                )
            ]
            if not shared:
                return
            for alias in reversed(shared):
                value = typed_as_json(alias, keep_spelling=True)
                self.replace(alias.start, alias.end, inline_yaml(value))

    def _replace_value(
        self, holder: Node | None, label: Node, node: Node, value: Any, one_line: bool
    ) -> None:
        if not isinstance(holder, Mapping):
            self.replace(node.start, node.end, inline_yaml(value))
            return
        was_flow = isinstance(node, Mapping | Sequence) and node.flow and bool(_spans(node))
        written = self._entry("k", value, holder.flow or was_flow, one_line).removeprefix("k:")
        first, newline, rest = written.partition("\n")
        is_inline = node.start < node.end and not _is_block(node)
        if is_inline and not newline:
            self.replace(node.start, node.end, first.lstrip())
        elif holder.flow:
            self.replace(label.end, max(node.end, label.end), ":" + first)
        else:
            # A comment that ends the line has to stay on the key's line, out of any folded text.
            end, key_line_end = self.line_end(node.end), self.line_end(label.end)
            comments = self.text[node.end : end]
            if _is_block(node) or node.start > key_line_end:
                comment = re.search(r"[ \t]+#.*", self.text[label.end : key_line_end])
                comments = (comment[0] if comment and end > key_line_end else "") + comments
            below = textwrap.indent(rest, " " * self._column(label.start))
            self.replace(label.end, end, f":{first}{comments}{newline}{below}")

    def _add_entry(
        self, mapping: Mapping, path: Path, key: str | int, value: Any, one_line: bool
    ) -> None:
        entry = self._entry(str(key), value, mapping.flow, one_line)
        if not mapping.entries:
            self.replace(mapping.end - 1, mapping.end - 1, entry)
            return
        order = list(self._keys_at(path))
        earlier = order[: order.index(str(key))] if key in order else []
        names = [name for name in mapping.entries if name in earlier] or list(mapping.entries)
        label, previous = mapping.entries[names[-1]]
        if mapping.flow and self.text[mapping.start] not in "{&!":
            # `[url: …]` is a mapping without braces, which can hold only one key.
            self.replace(previous.end, previous.end, f", {entry}}}")
            self.replace(label.start, label.start, "{")
        elif mapping.flow:
            self._add_after(label, previous, entry)
        else:
            self._insert_lines(previous.end, entry, self._column(label.start))

    def _add_after(self, label: Node, previous: Node, written: str) -> None:
        """Add to a flow collection: on a line of its own, if its neighbour has one."""
        separator = ",\n" + " " * self._column(label.start) if self._starts_line(label) else ", "
        end = max(previous.end, label.end)
        self.replace(end, end, separator + written)

    def _insert_lines(self, after: int, lines: str, indent: int) -> None:
        start = self._next_line(after)
        self.replace(start, start, textwrap.indent(lines.rstrip("\n"), " " * indent) + "\n")

    def _entry(self, key: str, value: Any, flow: bool, one_line: bool) -> str:
        """Write a key with its value. With `one_line`, each key of a record has just one line."""
        are_records = isinstance(value, list) and value and isinstance(value[0], dict)
        if flow or (one_line and not (isinstance(value, dict) or are_records)):
            return f"{inline_yaml(key)}: {inline_yaml(value)}"
        if not (one_line and value):
            return block_yaml({key: value}).rstrip("\n")
        if are_records:
            items = ("  - " + self._members(each, "    ").lstrip() for each in value)
            return "\n".join([f"{key}:", *items])
        return f"{key}:\n{self._members(value, '  ')}"

    def _members(self, record: dict[str, Any], indent: str) -> str:
        entries = (self._entry(name, item, False, True) for name, item in record.items())
        return textwrap.indent("\n".join(entries), indent)

    def _dash_of(self, sequence: Sequence, index: int) -> int:
        offset = self._next_line(sequence.items[index - 1].end) if index else sequence.start
        while not self.text[offset : self._next_line(offset)].lstrip().startswith("-"):
            offset = self._next_line(offset)
        return self.text.index("-", offset)

    def _starts_line(self, node: Node) -> bool:
        return not self.text[node.start - self._column(node.start) : node.start].strip()

    def _column(self, offset: int) -> int:
        return offset - self.text.rfind("\n", 0, offset) - 1

    def _next_line(self, offset: int) -> int:
        return self.text.index("\n", offset) + 1


def _is_block(node: Node | None) -> bool:
    if isinstance(node, Scalar):
        return node.style in (">", "|")
    return isinstance(node, Mapping | Sequence) and not node.flow


def _spans(collection: Mapping | Sequence) -> list[tuple[int, int]]:
    if isinstance(collection, Mapping):
        return [(key.start, value.end) for key, value in collection.entries.values()]
    return [(item.start, item.end) for item in collection.items]


def _nested(path: Path, value: Any) -> Any:
    for step in reversed(path):
        value = [value] if isinstance(step, int) else {step: value}
    return value
