"""Collects a document's passages as they are read, each under its headings."""

import re
from collections.abc import Iterable, Sequence

from editor.page.sentences import sentences
from editor.sources.document import Cell, Document, Passage
from editor.text import shorten, tidy

MAX_PASSAGES = 50_000
MAX_CHARACTERS = 5_000_000
MAX_PARAGRAPH = 1_000_000
MAX_MARKUP = 500_000  # it is slow to parse, and GitHub shows no more of a README than this
MAX_PASSAGE = 4_000
MAX_LABEL = 300
_CELL_WEIGHT = 10  # in characters: an empty cell takes memory too

# Controls, marks that hide or reorder text, and halves of characters.
_UNSEEN = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufeff\ufffe\uffff\U000e0000-\U000e007f]"
)
_PIECE = re.compile(rf"\S.{{0,{MAX_PASSAGE - 1}}}(?= |$)|\S{{{MAX_PASSAGE}}}")
# A line in which a figure stands in a column of its own.
_COLUMNS = re.compile(
    r"\S(?: {2,}+|\t++| ?\| *+)[-+]?\d[\d.,]*+%?(?: *+$|  |\t| ?[|±])", re.MULTILINE
)
_BULLET = re.compile(r"\s*(?:[-*]\s|[•◦▪]|\d{1,2}[.)]\s)")
_ANNOUNCES = re.compile(r":$|\b(?:following|follows|below)\b", re.IGNORECASE)
_FULL_STOP = re.compile(r"[.!?。]\W*$")


class TextLimitReached(Exception):
    """The document has as much text as is kept of one source."""


def clean(text: str) -> str:
    """Return text on one line, without characters that cannot be seen."""
    return tidy(text if text.isprintable() else _UNSEEN.sub("", text))


def label(text: str) -> str:
    """Return clean text that is short enough to repeat beside many passages."""
    return shorten(clean(text[: MAX_LABEL * 10]), MAX_LABEL)


class Outline:
    """Collects passages, and keeps track of the headings, block and page that they are in."""

    def __init__(self, *, is_literal: bool = False) -> None:
        self.is_literal = is_literal  # it collects `Document.literal`
        self.is_interpreted = False  # a reader has departed from the literal reading
        self.doubt = ""
        self.title = ""
        self.page = 0
        self.depth = 0  # of the list item that is being read
        self.truncated = False
        self.passages: list[Passage] = []
        self.line_numbers: list[str] = []
        self._levels: dict[int, str] = {}
        self._lead_ins: dict[int, str] = {}  # what the last paragraph of each depth leads in with
        self._block = 0
        self._characters = 0

    def document(self) -> Document:
        """Return what was collected. The first heading stands in for a missing title."""
        headings = (passage.text for passage in self.passages if passage.kind == "heading")
        title = label(self.title) or next(headings, "")
        return Document(
            title,
            tuple(self.passages),
            truncated=self.truncated,
            line_numbers=tuple(self.line_numbers),
            doubt=self.doubt,
        )

    def beginning(self, markup: str) -> str:
        """Return as much of some Markdown or reStructuredText as is read."""
        self.truncated |= len(markup) > MAX_MARKUP
        return markup[:MAX_MARKUP].rsplit("\n", 1)[0] if len(markup) > MAX_MARKUP else markup

    def new_block(self) -> None:
        """Start a new paragraph, table or run of code."""
        self._block += 1

    def heading(self, level: int, text: str) -> None:
        """Open a section, which closes those of the same level and below."""
        if text := clean(text):
            self._levels = {above: name for above, name in self._levels.items() if above < level}
            self._lead_ins = {}
            self.new_block()
            self.add(Passage(text, kind="heading"))
            self._levels[level] = label(text)

    def paragraph(self, text: str, under: tuple[str, ...] = (), is_jumbled: bool = False) -> None:
        """Add running text, sentence by sentence. Lines with columns of figures are jumbled."""
        is_jumbled = is_jumbled or sum(bool(_COLUMNS.search(x)) for x in text.split("\n")) > 1
        self.new_block()
        self.truncated |= len(text) > MAX_PARAGRAPH
        depth, sentence = self.depth or int(bool(_BULLET.match(text))), ""
        lead_in = self._lead_in(depth)
        for sentence in sentences(clean(text[:MAX_PARAGRAPH])):
            self.add(Passage(sentence, under, is_jumbled=is_jumbled, lead_in=lead_in))
        if sentence:
            # In a PDF, words without a full stop may as well be a running head.
            leads = _ANNOUNCES.search(sentence) or not (
                self.page or _FULL_STOP.search(sentence[-9:])
            )
            self._lead_ins = {at: each for at, each in self._lead_ins.items() if at < depth}
            self._lead_ins |= {depth: sentence} if leads else {}

    def _lead_in(self, depth: int) -> str:
        """Return the words that lead up to something at this depth, or the end of them."""
        text = " ".join(each for at, each in self._lead_ins.items() if at < depth)
        return text if len(text) <= MAX_LABEL else f"…{text[1 - MAX_LABEL :]}"

    def code(self, lines: Iterable[str]) -> None:
        """Add code, line by line."""
        self._lead_ins.pop(self.depth, None)
        self.new_block()
        for line in lines:
            self.add(Passage(clean(line), kind="code"))

    def row(self, cells: Sequence[Cell], under: tuple[str, ...] = ()) -> None:
        """Add a row to the current block. Its cells are clean already."""
        shown = (f"{column}: {text}" if column else text for column, text in cells if text)
        lead_in = self._lead_in(self.depth + 1)
        lead_in = "" if any(lead_in in caption for caption in under) else lead_in
        self.add(Passage(" | ".join(shown), under, cells=tuple(cells), kind="row", lead_in=lead_in))

    def value(self, key: tuple[str, ...], value: str, field: str = "", meaning: str = "") -> None:
        """Add a named value. `meaning` is how a page would write it, if that differs."""
        key, value = tuple(map(label, key)), clean(value)
        if value:
            text = f"{'.'.join(key)}: {value}" if key else value
            stated = (clean(meaning) or value)[:MAX_PASSAGE]
            self.add(Passage(text, key=key, field=field, value=stated, kind="value"))

    def add(self, passage: Passage) -> None:
        """Add a passage, in pieces if it is overlong, or raise `TextLimitReached`."""
        text, headings = passage.text, (*self._levels.values(), *passage.headings)
        for piece in _PIECE.findall(text) if len(text) > MAX_PASSAGE else filter(None, [text]):
            self._characters += len(piece) + _CELL_WEIGHT * len(passage.cells)
            if len(self.passages) >= MAX_PASSAGES or self._characters > MAX_CHARACTERS:
                raise TextLimitReached
            self.passages.append(
                passage._replace(text=piece, headings=headings, block=self._block, page=self.page)
            )
