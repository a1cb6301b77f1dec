"""YAML comments are no part of the meaning, but a merge keeps those of both sides."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from editor.page import yamltree
from editor.page.fields import spec_at
from editor.page.splice import Splicer
from editor.page.yamltree import Mapping, Node, Path, Scalar, Sequence

_COMMENT = re.compile(r"(?<!\S)#[^\r\n]*")


class _Comment(NamedTuple):
    text: str
    start: int
    has_own_line: bool
    about: Path  # the key or item beside or below it; empty at the very end


class _Layout:
    """Where one front matter has its keys, items and comments."""

    def __init__(self, text: str) -> None:
        self.text = text
        tree = yamltree.parse(text)
        self.labels = dict(_labels(tree, ()))
        self._starts = sorted((start, len(path), path) for path, start in self.labels.items())
        self._values = sorted(_scalar_spans(tree, text))

    def is_in_value(self, offset: int) -> bool:
        index = bisect_right(self._values, (offset, len(self.text) + 1))
        return index > 0 and offset < self._values[index - 1][1]

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def comments(self) -> Iterator[_Comment]:
        offset = 0
        while match := _COMMENT.search(self.text, offset):
            if self.is_in_value(match.start()):
                offset = match.start() + 1
                continue
            offset = match.end()
            has_own_line = not self.text[self.line_start(match.start()) : match.start()].strip()
            index = bisect_right(self._starts, (match.start(),)) - (not has_own_line)
            about = self._starts[index][2] if 0 <= index < len(self._starts) else ()
            yield _Comment(match[0].rstrip(), match.start(), has_own_line, about)


def with_comments_of(merged: str, newline: str, base: str, ours: str, theirs: str) -> str:
    """`merged`, less the comments that they deleted, and with any that either side added."""
    was, mine, other = (list(_Layout(text).comments()) for text in (base, ours, theirs))
    before, ours_count, theirs_count = (
        Counter(c.text for c in side) for side in (was, mine, other)
    )
    wanted = (ours_count & theirs_count) + (ours_count - (before | theirs_count))
    wanted += theirs_count - (before | ours_count)
    splicer = Splicer(merged, newline)
    present = list(_Layout(merged).comments())
    surplus = Counter(comment.text for comment in present) - wanted
    missing = wanted - Counter(comment.text for comment in present)
    for comment in reversed(present):
        if surplus[comment.text] > 0:
            surplus[comment.text] -= 1
            _delete(splicer, comment)
    placed = {(comment.text, comment.about) for comment in present}
    for comment in sorted(mine + other, key=lambda each: (each.text, each.about) in placed):
        if missing[comment.text] > 0:
            missing[comment.text] -= 1
            _insert(splicer, comment)
    return splicer.text


def _delete(splicer: Splicer, comment: _Comment) -> None:
    start = len(splicer.text[: comment.start].rstrip(" \t"))
    end = splicer.line_end(comment.start)
    splicer.replace(start, splicer.text.index("\n", end) + 1 if comment.has_own_line else end, "")


def _insert(splicer: Splicer, comment: _Comment) -> None:
    layout = _Layout(splicer.text)
    for depth in range(len(comment.about), 0, -1):
        if (label := layout.labels.get(comment.about[:depth])) is None:
            continue
        start, end = layout.line_start(label), splicer.line_end(label)
        is_taken = any(start <= each.start < end for each in layout.comments())
        if not (comment.has_own_line or is_taken or layout.is_in_value(end)):
            splicer.replace(end, end, f"  {comment.text}")
            return
        if not layout.is_in_value(start - 1):
            line = splicer.text[start:end]
            # Any deeper than the key, and a folded text above would take the comment in.
            indent = line[: len(line) - len(line.lstrip(" "))]
            splicer.replace(start, start, f"{indent}{comment.text}\n")
            return
    splicer.replace(len(splicer.text), len(splicer.text), f"{comment.text}\n")


def _labels(node: Node, path: Path) -> Iterator[tuple[Path, int]]:
    """Where each key and item starts. An item goes by its identity, which outlasts its index."""
    if isinstance(node, Mapping):
        for name, (key, value) in node.entries.items():
            yield (*path, name), key.start
            yield from _labels(value, (*path, name))
    elif isinstance(node, Sequence):
        spec = spec_at(path)
        for item in node.items:
            named = yamltree.find(item, (spec.identity,)) if spec and spec.identity else None
            step = (*path, f"[{yamltree.as_data(named or item)}]")
            yield step, item.start
            yield from _labels(item, step)


def _scalar_spans(tree: Node, text: str) -> Iterator[tuple[int, int]]:
    for _, node in yamltree.walk(tree):
        if isinstance(node, Mapping):
            yield from ((key.start, key.end) for key, _ in node.entries.values())
        elif isinstance(node, Scalar):
            # The line of a `>` or `|` may end in a comment.
            is_block = node.style in (">", "|")
            yield (text.index("\n", node.start) + 1 if is_block else node.start), node.end
