"""Finds quoted words in a page's body, as shown or as written, and locates them in the file."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from editor.page import nodes
from editor.page.inline import read_runs
from editor.page.nodes import PLAIN, Node, Run, Style, Target
from editor.page.prose import section_title
from editor.page.reader import Page
from editor.text import tidy

_AS_TYPED = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2011\u2013\u2014", "''\"\"----")
# Scripts from U+2E80 on are written without spaces, so a quote may start anywhere in them.
# Slow to compile, so that waits for its first use.
_IN_A_WORD = r"(?<=[^\W_\u2e80-\U0010ffff])[^\W_\u2e80-\U0010ffff]|(?<=\d)[.,]\d|(?<=\d[.,])\d"
_LINE_END = re.compile(r"\r\n?|\n")
# What is written for one character: an entity, an escape, or a letter with its combining marks.
_UNIT = re.compile(
    r"&#?\w+;|\\[!-/:-@\[-`{-~]|.[\u0300-\u036f\u1160-\u11ff\u3099\u309a]*", re.DOTALL
)
_LINK_END = re.compile(
    r"""[*_~`$\s]*\](?:\(\s*(?:<[^>]*>|(?:\\.|[^\s()\\]|\([^\s()]*\))*)"""
    r"""(?:\s+(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\([^)]*\)))?\s*\)|\[[^\]]*\])?"""
)
_TAG = re.compile(r"[^<]*(?:<!--.*?-->|<[^>]*>)", re.DOTALL)
_LABEL = re.compile(r"[^\[]*\[[^\]]*\]")
_MARKER = re.compile(r"[\s>]*(?:[-+*]|\d+[.)])")
_FENCE = re.compile(r"[\s>]*(?:```|~~~).*")


class Letter(NamedTuple):
    """Holds a character of the body's text, with its place in the source and its style."""

    char: str
    start: int  # offsets in `Document.body`
    end: int
    style: Style = PLAIN
    link: Target | None = None


class Passage(NamedTuple):
    """Holds a stretch of a `Reading`'s text."""

    start: int
    end: int


def as_typed(text: str) -> str:
    """Return the text with the straight quotes and plain dashes of a keyboard, at equal length."""
    return text.translate(_AS_TYPED)


def places_of(words: str, text: str) -> list[Passage]:
    """List where these words stand whole, in a text that is on one line and `as_typed`."""
    wanted, found = as_typed(tidy(words)), []
    start = text.find(wanted) if wanted else -1
    while start >= 0:
        passage = Passage(start, start + len(wanted))
        if not any(re.compile(_IN_A_WORD).match(text, edge) for edge in passage):
            found.append(passage)
        start = text.find(wanted, start + 1)
    return found


def without_markup(page: Page, markdown: str) -> str:
    """Return what a reader would see of some inline Markdown, if it stood in the page."""
    runs = read_runs(markdown, page.syntax.as_github_reads_it or page.syntax)
    return tidy("".join(map(_shown, runs)))


class Reading:
    """Holds a page's body as one text, and maps each character to its place in the source.

    A space parts two words and a line feed two blocks, however the source is wrapped.
    """

    def __init__(self, page: Page, *, as_written: bool = False) -> None:
        """Read what a reader sees or, with `as_written`, the Markdown with its marks and URLs."""
        self.page, self.as_written = page, as_written
        self.letters: list[Letter] = []
        self._sections = [(0, "")]
        body = page.document.body
        self._line_starts = [0, *(found.end() for found in _LINE_END.finditer(body))]
        lines = [*self._line_starts, len(body)]
        for node, first, last in page.blocks:
            if (title := section_title(node)) is not None:
                self._sections.append((len(self.letters), title))
            start, end = lines[first], lines[min(last, len(lines) - 1)]
            cursor = _Cursor(body, start, end)
            written = cursor.letters(unicodedata.normalize("NFC", body[start:end]), literal=True)
            for letter in written if as_written else cursor.block(node):
                self._add(letter)
            self._add(Letter("\n", end, end))
        self.text = "".join(letter.char for letter in self.letters)

    def find(self, words: str) -> list[Passage]:
        """List where these words stand. `56` is no part of `156` or `56.2`, and case counts."""
        return places_of(words, self._searched)

    def find_in(self, title: str, words: str) -> Iterator[Passage]:
        """Yield where these words stand in the sections that have this title."""
        for start, end in self._extents.get(title, ()):
            for found in places_of(words, self._searched[start:end]):
                yield Passage(start + found.start, start + found.end)

    def words(self, passage: Passage) -> str:
        """Return the passage's text on one line."""
        return tidy(self.text[passage.start : passage.end])

    def source(self, passage: Passage) -> tuple[int, int]:
        """Return the offsets in `Document.body` between which the passage is written."""
        return self.letters[passage.start].start, self.letters[passage.end - 1].end

    def line(self, passage: Passage) -> int:
        """Return the line of the file on which the passage starts."""
        above = bisect_right(self._line_starts, self.source(passage)[0]) - 1
        return self.page.document.place_in_body(above).line

    def section(self, passage: Passage) -> str:
        """Return the title of the passage's section, which is empty above the first."""
        index = bisect_right(self._sections, passage.start, key=lambda section: section[0])
        return self._sections[index - 1][1]

    @cached_property
    def _searched(self) -> str:
        return as_typed(self.text).replace("\n", " ")

    @cached_property
    def _extents(self) -> dict[str, list[Passage]]:
        found: dict[str, list[Passage]] = {}
        for (start, title), (end, _) in pairwise([*self._sections, (len(self.text), "")]):
            found.setdefault(title, []).append(Passage(start, end))
        return found

    def _add(self, letter: Letter) -> None:
        follows_word = bool(self.letters) and not self.letters[-1].char.isspace()
        if follows_word or not letter.char.isspace():
            self.letters.append(letter)
        elif self.letters and letter.char == "\n":
            self.letters[-1] = letter


def find_words(page: Page, words: str) -> tuple[Reading, list[Passage]]:
    """Find words that were copied from the page as it is shown, or from its Markdown."""
    seen = Reading(page)
    if found := seen.find(words):
        return seen, found
    written = Reading(page, as_written=True)
    in_source = written.find(words)
    shown = seen.find(without_markup(page, words)) if in_source else []
    # What a reader sees outlives reformatting, so it is preferred where it says the same.
    spans = [written.source(passage) for passage in in_source]
    found = [p for p in shown if any(start <= seen.source(p)[0] < end for start, end in spans)]
    return (seen, found) if len(found) == len(in_source) else (written, in_source)


def _shown(run: Run) -> str:
    match run:
        case nodes.Text(text) | nodes.CodeSpan(text) | nodes.Maths(text):
            return text
        case nodes.LineBreak():
            return " "
    return ""


class _Cursor:
    """Walks a block's source in step with its tree, as the parser keeps no inline positions."""

    def __init__(self, body: str, start: int, end: int) -> None:
        self._body, self._at, self._end = body, start, end

    def block(self, node: Node) -> Iterator[Letter]:
        match node:
            case nodes.Paragraph() | nodes.Heading():
                yield from self._runs(node.runs)
            case nodes.TableHeader() | nodes.TableRow():
                for cell in node.cells:
                    yield from self._runs((*cell, nodes.Text(" ")))
            case nodes.Code():
                self._skip(_FENCE)
                yield from self.letters(node.text, literal=True)
            case nodes.Item() | nodes.Quote() | nodes.Footnote():
                if isinstance(node, nodes.Item):
                    self._skip(_MARKER)
                if _opens_with_label(node):
                    self._skip(_LABEL)
                for child in node.children:
                    yield from self.block(child)
        yield Letter("\n", self._at, self._at)

    def letters(
        self, text: str, style: Style = PLAIN, link: Target | None = None, *, literal: bool = False
    ) -> Iterator[Letter]:
        """Yield each character at the next place where it is written."""
        done = 0
        while done < len(text):
            if text[done].isspace():
                chars, start, end = " ", self._at, self._at
            else:
                chars, start, end = self._next(text, done, literal)
            yield from (Letter(char, start, end, style, link) for char in chars)
            done, self._at = done + len(chars), end

    def _next(self, text: str, done: int, literal: bool) -> tuple[str, int, int]:
        for unit in _UNIT.finditer(self._body, self._at, self._end):
            chars = unicodedata.normalize("NFC", unit[0])
            meant = chars if literal else html.unescape(chars.removeprefix("\\") or chars)
            if found := next((c for c in (meant, chars) if c and text.startswith(c, done)), ""):
                return found, *unit.span()
            if (offset := chars.find(text[done], 0, 2)) >= 0 and chars[0] == "\\":
                return text[done], unit.start() + offset, unit.start() + offset + 1
        return text[done], self._at, self._at

    def _runs(self, runs: nodes.Runs) -> Iterator[Letter]:
        links: list[Target | None] = [None]
        for run in runs:
            match run:
                case nodes.LinkStart(target) | nodes.ImageStart(target):
                    links.append(target)
                case nodes.End():
                    links.pop()
                    self._skip(_LINK_END)
                case nodes.Tag():
                    self._skip(_TAG)
                case nodes.FootnoteMark():
                    self._skip(_LABEL)
                case _:
                    style = PLAIN if isinstance(run, nodes.LineBreak) else run.style
                    literal = not isinstance(run, nodes.Text)
                    yield from self.letters(_shown(run), style, links[-1], literal=literal)

    def _skip(self, markup: re.Pattern[str]) -> None:
        if found := markup.match(self._body, self._at, self._end):
            self._at = found.end()


def _opens_with_label(node: nodes.Item | nodes.Quote | nodes.Footnote) -> bool:
    """Tell whether `[x]`, `[!NOTE]` or `[^label]` stands before the block's first word."""
    if isinstance(node, nodes.Item):
        return node.is_done is not None
    return isinstance(node, nodes.Footnote) or bool(node.alert)
