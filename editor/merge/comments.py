"""Merges the YAML comments of both sides, although they are no part of the meaning."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from editor.page.schema.schema import Schema
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.tree import Mapping, Node, Path, Scalar, Sequence

_HASH = re.compile(r"(?<!\S)#")
_LINE_END = re.compile(r"\r?\n|\Z")

_Replacement = tuple[int, int, str]


class _Comment(NamedTuple):
    text: str
    start: int
    has_own_line: bool
    about: Path  # the key or item beside or below it; empty at the very end

    @property
    def identity(self) -> tuple[str, Path]:
        return self.text, self.about


class _Layout:
    """Knows where one front matter has its keys, items and comments."""

    def __init__(self, text: str, schema: Schema) -> None:
        self.text = text
        tree = yamlparser.parse(text)
        self.labels = dict(_labels(tree, (), schema))
        self._starts = sorted((start, len(path), path) for path, start in self.labels.items())
        self._values = sorted(_scalar_spans(tree, text))
        self._line_ends = [match.start() for match in _LINE_END.finditer(text)]
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self.comments = list(self._comments())

    def is_in_value(self, offset: int) -> bool:
        index = bisect_right(self._values, (offset, len(self.text) + 1))
        return index > 0 and offset < self._values[index - 1][1]

    def line_start(self, offset: int) -> int:
        return self._line_starts[bisect_right(self._line_starts, offset) - 1]

    def line_end(self, offset: int) -> int:
        return self._line_ends[bisect_left(self._line_ends, offset)]

    def _comments(self) -> Iterator[_Comment]:
        end = 0
        for start in (match.start() for match in _HASH.finditer(self.text)):
            if start < end or self.is_in_value(start):
                continue
            end = self.line_end(start)
            has_own_line = not self.text[self.line_start(start) : start].strip()
            about = self._subject(start, has_own_line)
            yield _Comment(self.text[start:end].rstrip(), start, has_own_line, about)

    def _subject(self, comment: int, has_own_line: bool) -> Path:
        """Return what a comment is about: what starts its line, or else the line below."""
        index = bisect_right(self._starts, (self.line_start(comment),))
        if not has_own_line and (index == len(self._starts) or self._starts[index][0] > comment):
            index -= 1
        elif not has_own_line:  # not the item, but its first key
            index = bisect_right(self._starts, (self._starts[index][0] + 1,)) - 1
        return self._starts[index][2] if 0 <= index < len(self._starts) else ()


class CommentMerge:
    """Works out which comments a merged front matter should have."""

    def __init__(self, base: str, ours: str, theirs: str, *, schema: Schema) -> None:
        self._schema = schema
        sides = [
            _Layout(text, schema).comments if "#" in text else [] for text in (base, ours, theirs)
        ]
        self._candidates = sides[1] + sides[2]
        was, mine, other = map(_texts, sides)
        old, own, self._theirs = ({each.identity for each in side} for side in sides)
        # Counted by their text alone, because a formatter may put a comment beside another key.
        self._wanted = (mine & other) + (mine - (was | other)) + (other - (was | mine))
        only_ours = Counter(text for text, _ in own - self._theirs - old)
        only_theirs = Counter(text for text, _ in self._theirs - own - old)
        self._wanted += ((mine & other) - was) & only_ours & only_theirs

    def applied_to(self, merged: str, newline: str) -> str:
        """Return `merged` without the comments that were deleted, and with those added."""
        if not self._candidates:
            return merged
        layout = _Layout(merged, self._schema)
        if deletions := list(self._deletions(layout)):
            layout = _Layout(_replaced(merged, deletions), self._schema)
        return _replaced(layout.text, _insertions(layout, self._missing(layout), newline))

    def _deletions(self, layout: _Layout) -> Iterator[_Replacement]:
        surplus = _texts(layout.comments) - self._wanted
        for comment in sorted(layout.comments, key=lambda each: each.identity in self._theirs):
            if surplus[comment.text] > 0:
                surplus[comment.text] -= 1
                start, end = layout.line_start(comment.start), layout.line_end(comment.start)
                if comment.has_own_line:
                    yield start, layout.text.index("\n", end) + 1, ""
                else:
                    yield start + len(layout.text[start : comment.start].rstrip(" \t")), end, ""

    def _missing(self, layout: _Layout) -> Iterator[_Comment]:
        missing = self._wanted - _texts(layout.comments)
        placed = {comment.identity for comment in layout.comments}
        for comment in sorted(self._candidates, key=lambda each: each.identity in placed):
            if missing[comment.text] > 0:
                missing[comment.text] -= 1
                yield comment


def _texts(comments: Iterable[_Comment]) -> Counter[str]:
    return Counter(comment.text for comment in comments)


def _insertions(
    layout: _Layout, comments: Iterable[_Comment], newline: str
) -> Iterator[_Replacement]:
    """Put each comment beside or above what it is about, or else whatever holds that."""
    taken = {layout.line_end(comment.start) for comment in layout.comments}
    for comment in comments:
        holders = (comment.about[:depth] for depth in range(len(comment.about), 0, -1))
        for label in (layout.labels[path] for path in holders if path in layout.labels):
            start, end = layout.line_start(label), layout.line_end(label)
            if not (comment.has_own_line or end in taken or layout.is_in_value(end)):
                taken.add(end)
                yield end, end, f"  {comment.text}"
                break
            if not layout.is_in_value(start - 1):
                line = layout.text[start:label]
                # Any deeper than the key, and a folded text above would take the comment in.
                indent = line[: len(line) - len(line.lstrip(" "))]
                yield start, start, f"{indent}{comment.text}{newline}"
                break
        else:
            yield len(layout.text), len(layout.text), comment.text + newline


def _replaced(text: str, replacements: Iterable[_Replacement]) -> str:
    pieces, done = [], 0
    for start, end, new in sorted(replacements, key=lambda each: each[0]):
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])


def _labels(node: Node, path: Path, schema: Schema) -> Iterator[tuple[Path, int]]:
    """Yield where each key and item starts. An item goes by its identity, not by its index."""
    if isinstance(node, Mapping):
        for name, (key, value) in node.entries.items():
            yield (*path, name), key.start
            yield from _labels(value, (*path, name), schema)
    elif isinstance(node, Sequence):
        spec = schema.spec_at(path)
        for item in node.items:
            named = yamltree.find(item, (spec.identity,)) if spec and spec.identity else None
            step = (*path, f"[{yamltree.as_data(named or item)}]")
            yield step, item.start
            yield from _labels(item, step, schema)


def _scalar_spans(tree: Node, text: str) -> Iterator[tuple[int, int]]:
    for _, node in yamltree.walk(tree):
        if isinstance(node, Mapping):
            yield from ((key.start, key.end) for key, _ in node.entries.values())
        elif isinstance(node, Scalar):
            # The line of a `>` or `|` may end in a comment.
            is_block = node.style in (">", "|")
            yield (text.index("\n", node.start) + 1 if is_block else node.start), node.end
