"""Parses YAML into a tree, within limits, and explains what it cannot read.

The tree is built from libyaml's events, not by `compose`, so that the limits apply before anything
is expanded and an alias keeps its own position.
"""

import re
from collections.abc import Collection
from typing import Any

import yaml

from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.page.yamltext.tree import Alias, Mapping, Node, Scalar, Sequence
from editor.text import quoted

MAX_DEPTH = 32
MAX_VALUES = 50_000
NO_BREAK_FIX = "Retype the spaces before and after the key: YAML reads a no-break space as text."
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_NO_CHARACTER = re.compile(r"\\U(?!000|0010)")  # on which the loader in Python would crash
_STANDARD_TAGS = frozenset(
    f"tag:yaml.org,2002:{name}"
    for name in ("str", "int", "float", "bool", "null", "timestamp", "seq", "map")
)


def error_at(text: str, offset: int, message: str, fix: str, rule: str = "yaml") -> Unreadable:
    """Return an error at this offset in a YAML text. The caller adds the file with `in_file`."""
    return Unreadable(Finding.error("", Place.at(text, offset), rule, message, fix))


def parse(text: str, *, any_tag: bool = False, only: Collection[str] | None = None) -> Node:
    """Parse the one document in `text`, or raise `Unreadable`.

    Tags are never acted on; `any_tag` lets foreign ones pass. Given `only`, other top-level keys
    are checked for syntax and left out, which takes a third of the time.
    """
    try:
        return _Builder(text, any_tag, only).document()
    except yaml.YAMLError as error:
        raise _explain_syntax(error, text) from None


def _explain_syntax(error: yaml.YAMLError, text: str) -> Unreadable:
    if isinstance(error, yaml.reader.ReaderError):
        offset = len(text.encode()[: error.position].decode(errors="ignore"))
        return error_at(text, offset, "YAML cannot hold this control character", "Delete it.")
    mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", error)
    offset = min(mark.index, len(text)) if mark else 0
    if "nesting depth" in str(problem):  # libyaml looks ahead, and may meet its own limit first
        return _too_deep(text, offset)
    context = getattr(error, "context", None) or ""
    if "quoted scalar" in context or "simple key" in context:
        offset = getattr(error, "context_mark").index  # noqa: B009
    line = text[text.rfind("\n", 0, offset) + 1 :].partition("\n")[0]
    if "\t" in line[: len(line) - len(line.lstrip())]:
        fix = "Indent with spaces: YAML does not allow tabs."
    elif re.search(r"(?m)^ *(?:-|\w+:)?\u00a0", text[: offset + len(line)]):
        fix = NO_BREAK_FIX
    elif "Unicode character escape" in str(problem):
        fix = "Type the character itself in place of the escape, or delete the escape."
    elif "quoted scalar" in context:
        fix = "Close the quote, and double any backslash between double quotes."
    elif "simple key" in context:
        fix = "Write `key: value`, with a space after the colon, or indent a continued line."
    else:
        fix = "Check the indentation, and put quotes around a value with `: ` or a leading symbol."
    return error_at(text, offset, f"this is not valid YAML: {problem}", fix)


def _too_deep(text: str, offset: int) -> Unreadable:
    message = f"the YAML is over the nesting limit of {MAX_DEPTH} levels"
    return error_at(text, offset, message, "Flatten it.", "limit")


def _end_of(event: Any) -> int:
    return int(event.end_mark.index)


class _Builder:
    def __init__(self, text: str, any_tag: bool, only: Collection[str] | None) -> None:
        self.text = text
        self.only = only
        self.any_tag = any_tag
        # Browser editors save an emoji as two escapes, as JSON does, and libyaml refuses those.
        self.has_surrogates = bool(_SURROGATE_ESCAPE.search(text)) and not _NO_CHARACTER.search(
            text
        )
        loader: Any = (yaml.BaseLoader if self.has_surrogates else yaml.CBaseLoader)(text)
        self.next_event = loader.get_event
        self.values = 0
        self.deepest = 0
        self.anchors: dict[str, tuple[Scalar | Sequence | Mapping, int, int]] = {}

    def document(self) -> Node:
        self.next_event()
        if isinstance(self.next_event(), yaml.StreamEndEvent):
            return Scalar(0, 0, "", "")
        root = self.node(self.next_event(), 0)
        self.next_event()
        after = self.next_event()
        if not isinstance(after, yaml.StreamEndEvent):
            message = "a second YAML document starts here"
            raise error_at(self.text, after.start_mark.index, message, "Remove the separator.")
        return root

    def node(self, event: Any, depth: int) -> Node:
        kind = type(event)
        start = event.start_mark.index
        if kind is yaml.ScalarEvent and not (event.tag or event.anchor):  # as nearly all are
            self.values += 1
            if depth > self.deepest or self.values > MAX_VALUES:
                self.count(0, depth, start)
                self.deepest = depth
            return self.scalar(event)
        if kind is yaml.AliasEvent:
            return self.alias(event, depth)
        if event.tag and event.tag not in _STANDARD_TAGS and not self.any_tag:
            message = f"YAML reads {quoted(event.tag)} as a tag, not as text"
            raise error_at(self.text, start, message, "Put the value in quotes.")
        values_before, deepest_outside = self.values, self.deepest
        self.deepest = depth
        self.count(1, depth, start)
        node: Scalar | Sequence | Mapping
        if kind is yaml.ScalarEvent:
            node = self.scalar(event)
        elif kind is yaml.SequenceStartEvent:
            node = self.sequence(event, depth + 1)
        else:
            node = self.mapping(event, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = (node, self.values - values_before, self.deepest - depth)
        self.deepest = max(self.deepest, deepest_outside)
        return node

    def count(self, values: int, depth: int, offset: int) -> None:
        self.values += values
        if depth > MAX_DEPTH:
            raise _too_deep(self.text, offset)
        if self.values > MAX_VALUES:
            message = f"the YAML is over the limit of {MAX_VALUES:,} values, aliases expanded"
            raise error_at(self.text, offset, message, "Use fewer values or aliases.", "limit")

    def scalar(self, event: Any) -> Scalar:
        start, end = event.start_mark.index, event.end_mark.index
        if event.style in (">", "|"):
            # libyaml's end lies after the blank lines that follow; they are content only with `+`.
            written = self.text[start:end]
            kept = "+" in written[:3]
            trimmed = written.removesuffix("\n").removesuffix("\r") if kept else written.rstrip()
            end = start + len(trimmed)
        text = self.with_pairs_joined(event.value, start) if self.has_surrogates else event.value
        return Scalar(start, end, text, event.style or "")

    def with_pairs_joined(self, text: str, offset: int) -> str:
        try:
            return text.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:
            message = "a \\u escape in this value is only half of a character"
            fix = "Type the character itself in place of the escape, or delete the escape."
            raise error_at(self.text, offset, message, fix) from None

    def alias(self, event: Any, depth: int) -> Alias:
        start = event.start_mark.index
        if event.anchor not in self.anchors:
            message = f"YAML reads *{event.anchor} as an alias, and no earlier value has that name"
            raise error_at(self.text, start, message, "If it is text, put it in quotes.")
        target, values, height = self.anchors[event.anchor]
        # A long text repeated by alias weighs what many short values do.
        self.count(values + (target.end - target.start) // 100, depth + height, start)
        self.deepest = max(self.deepest, depth + height)
        return Alias(start, event.end_mark.index, target)

    def sequence(self, opening: Any, depth: int) -> Sequence:
        node = Sequence(opening.start_mark.index, 0, bool(opening.flow_style))
        while type(event := self.next_event()) is not yaml.SequenceEndEvent:
            node.items.append(self.node(event, depth))
        node.end = _end_of(event) if node.flow else node.items[-1].end
        return node

    def mapping(self, opening: Any, depth: int) -> Mapping:
        node = Mapping(opening.start_mark.index, 0, bool(opening.flow_style))
        while type(event := self.next_event()) is not yaml.MappingEndEvent:
            key = self.node(event, depth)
            if not isinstance(key, Scalar):
                raise error_at(
                    self.text, key.start, "a key must be text", "Put the value in quotes."
                )
            if depth == 1 and self.only is not None and key.text not in self.only:
                node.left_out.append(key.start)
                self.skip_value()
                continue
            self.values -= 1
            value = self.node(self.next_event(), depth)
            if key.text in node.entries:
                self.values += 1
                node.repeated.append((key, value))
            else:
                node.entries[key.text] = (key, value)
            node.end = value.end
        if node.flow:
            node.end = _end_of(event)
        return node

    def skip_value(self) -> None:
        next_event, depth = self.next_event, 0
        while True:
            event = next_event()
            kind = type(event)
            if kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                depth -= 1
            elif event.anchor and kind is not yaml.AliasEvent:
                self.node(event, depth + 1)  # a value that is kept may be its alias
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                depth += 1
                self.count(0, depth + 1, event.start_mark.index)
            if not depth:
                return
