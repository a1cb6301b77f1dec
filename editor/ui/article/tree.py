"""Defines a small HTML tree, whose text can be cut and marked and is escaped on output."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import groupby
from typing import NamedTuple, Self

from editor.page.changes.words import Side

_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RTL_WORDS = re.compile(f"[{_RTL}]+(?:[ \u200c\u200d]+[{_RTL}]+)*")


class Tag(NamedTuple):
    """Holds an element's name and attributes, and how it opens."""

    name: str
    attributes: tuple[tuple[str, str], ...]
    opening: str

    @classmethod
    def of(cls, name: str, attributes: tuple[tuple[str, str], ...]) -> Self:
        """Make a tag with these very attributes."""
        written = "".join(f' {key}="{escape(value)}"' for key, value in attributes)
        return cls(name, attributes, f"<{name}{written}>")

    def around(self, html: str) -> str:
        """Write the element, with HTML inside it."""
        return self.opening if self.name == "hr" else f"{self.opening}{html}</{self.name}>"


@lru_cache(4096)  # most tags are the same on every page
def tag(name: str, classes: str = "", **attributes: str) -> Tag:
    """Make a tag without its empty attributes. `data_path` is written `data-path`."""
    pairs = {"class": classes, **attributes}.items()
    return Tag.of(name, tuple((key.replace("_", "-"), value) for key, value in pairs if value))


_SIDE_TAGS = {Side.OLD: (tag("del"),), Side.NEW: (tag("ins"),), Side.BOTH: ()}


class Span(NamedTuple):
    """Holds a stretch of text in one style."""

    text: str
    tags: tuple[Tag, ...] = ()  # outermost first
    is_aside: bool = False  # it is none of the words that a statement or a quote can hold
    side: Side = Side.BOTH
    marks: tuple[Tag, ...] = ()


class Line:
    """Holds the text of one paragraph, cell or value."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self.spans = list(spans)

    @property
    def is_changed(self) -> bool:
        return any(span.side is not Side.BOTH for span in self.spans)

    def wrap(self, start: int, end: int, outer: Tag) -> None:
        """Put a tag around the text between two offsets, and around the tags that it has."""
        spans, offset = [], 0
        for span in self.spans:
            text, first, last = span.text, max(start - offset, 0), max(end - offset, 0)
            offset += len(text)
            if inside := text[first:last]:
                marked = span._replace(text=inside, marks=(outer, *span.marks))
                before, after = (
                    [span._replace(text=t)] if t else [] for t in (text[:first], text[last:])
                )
                spans += [*before, marked, *after]
            else:
                spans.append(span)
        self.spans = spans

    def html(self) -> str:
        """Write the line. Right-to-left words among others are isolated, so both keep order."""
        text, line = text_of(self.spans), Line(self.spans)
        found = [] if text.isascii() else list(_RTL_WORDS.finditer(text))
        if found and 2 * sum(len(words[0]) for words in found) < len(text):
            for words in found:
                line.wrap(*words.span(), tag("bdi"))
        pieces = [((*s.marks, *_SIDE_TAGS[s.side], *s.tags), s.text) for s in line.spans]
        return _nested(pieces) if any(tags for tags, _ in pieces) else escape(text, quote=False)


class Element:
    """Holds a tag and its children. Plain strings among them are our words, not the page's."""

    def __init__(self, tag: Tag, *children: "Element | Line | str") -> None:
        self.tag = tag
        self.children = [
            Line([Span(c, is_aside=True)]) if isinstance(c, str) else c for c in children
        ]

    @property
    def is_changed(self) -> bool:
        is_marked = "data-change" in dict(self.tag.attributes)
        return is_marked or any(child.is_changed for child in self.children)

    def html(self) -> str:
        """Write the element."""
        return self.tag.around("".join([child.html() for child in self.children]))


def text_of(spans: Iterable[Span]) -> str:
    """Join the text of the spans."""
    return "".join(span.text for span in spans)


def between(spans: Iterable[Span], start: int, end: int | None = None) -> Iterator[Span]:
    """Yield the spans, cut to the text between two offsets."""
    offset = 0
    for span in spans:
        if end is not None and offset >= end:
            return
        if text := span.text[max(start - offset, 0) : None if end is None else end - offset]:
            yield span._replace(text=text)
        offset += len(span.text)


def _nested(pieces: Sequence[tuple[tuple[Tag, ...], str]]) -> str:
    parts = []
    for outer, group in groupby(pieces, lambda piece: piece[0][:1]):
        if outer:
            parts.append(outer[0].around(_nested([(tags[1:], text) for tags, text in group])))
        else:
            parts += [escape(text, quote=False) for _, text in group]
    return "".join(parts)
