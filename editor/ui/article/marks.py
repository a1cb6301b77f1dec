"""Places marks, such as statements and threads, on a rendered page's words and fields."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple, Self

from editor.page.changes.location import LinkDefinitions, Opening, Section
from editor.page.changes.words import Side
from editor.page.quotes import Passage, Reading, as_typed, places_of
from editor.ui.article.tree import Line, Tag, tag

_OPENING = re.compile("<mark [^>]*>")
_RUN = re.compile(r"\S+(?: \S+)*|\s+")


class Mark(NamedTuple):
    """Asks for `<mark data-mark=ID>` around words. The first piece of it also has the `id`."""

    id: str
    classes: str
    path: str  # as in a diff
    text: str = ""  # a sentence or a quote; without it, the field or the section's heading
    nth: int = 0  # which one, if `text` stands at `path` several times
    title: str = ""
    is_statement: bool = False  # so it stands after the last such mark, and is never left out
    attributes: tuple[tuple[str, str], ...] = ()  # of the first piece, such as `tabindex`
    is_whole_field: bool = False  # so its label will do, if the value is shown in other words
    is_exact: bool = False  # a statement that is left out rather than marked in another place

    @classmethod
    def on_passage(cls, id: str, classes: str, reading: Reading, passage: Passage) -> Self:
        """Mark the words that a thread quotes, where `find_again` found them."""
        title, words = reading.section(passage), reading.words(passage)
        nth = sum(p < passage and reading.section(p) == title for p in reading.find(words))
        return cls(id, classes, (Section(title) if title else Opening()).path, words, nth=nth)


class _Words:
    """Joins lines into one text with single spaces, and maps each stretch of it to its place."""

    def __init__(self, lines: Iterable[Line]) -> None:
        text = ""
        self._stretches: list[tuple[int, int, Line, int]] = []  # start, end, and where in a line
        for line in lines:
            offset = 0
            for span in line.spans:
                is_present = not span.is_aside and span.side is not Side.OLD
                for run in _RUN.finditer(span.text) if is_present else ():
                    words = run[0].strip() or " " * bool(text[-1:].strip())
                    end = len(text) + len(words)
                    self._stretches.append((len(text), end, line, offset + run.start()))
                    text += words
                offset += len(span.text)
            text += " " * bool(text[-1:].strip())
        self.text = as_typed(text)

    def stretches(self, start: int, end: int) -> Iterator[tuple[Line, int, int]]:
        inside = (
            (line, offset + max(start - first, 0), offset + min(end, last) - first)
            for first, last, line, offset in self._stretches
            if max(start, first) < min(end, last)
        )
        for line, group in groupby(inside, lambda each: each[0]):
            found = list(group)
            yield line, found[0][1], found[-1][2]


class Places:
    """Knows the lines at each path of a page, and puts marks on them."""

    def __init__(self) -> None:
        self._lines: dict[str, list[Line]] = defaultdict(list)
        self._labels: dict[str, Line] = {}
        self.titles: set[Line] = set()  # of sections and of columns, which are no statements
        self._reached: dict[str, int] = {}  # where the last statement at each path ends
        self._words: dict[tuple[str, bool], _Words] = {}
        self._firsts: dict[str, str] = {}

    def add(self, path: str, line: Line) -> Line:
        """Note that the line stands at the path, after those added before, and return it."""
        self._lines[path].append(line)
        return line

    def add_label(self, path: str, line: Line) -> Line:
        """Note the line that stands for the whole of a field or a section, and return it."""
        self._labels.setdefault(path, line)
        return line

    def put(self, mark: Mark) -> bool:
        """Put a mark on the page, and tell whether its place was found."""
        stretches = self._find(mark)
        if not mark.id:  # a statement that is only passed, on the way to the next
            return True
        piece = tag("mark", mark.classes, data_mark=mark.id, title=mark.title)
        for line, start, end in stretches:
            line.wrap(start, end, piece)
        if stretches:
            first = Tag.of("mark", (("id", mark.id), *mark.attributes, *piece.attributes))
            self._firsts[piece.opening] = first.opening
        return bool(stretches)

    def with_ids(self, html: str) -> str:
        """Give each mark's first piece its id. Pieces are known only once the HTML is written."""
        return _OPENING.sub(lambda found: self._firsts.pop(found[0], found[0]), html)

    def _find(self, mark: Mark) -> list[tuple[Line, int, int]]:
        # A footnote is shown at the end, whichever section it is written in.
        for path in [mark.path, *[LinkDefinitions.path] * mark.path.startswith(Opening.path)]:
            if (key := (path, mark.is_statement)) not in self._words:
                skipped = self.titles if mark.is_statement else ()
                self._words[key] = _Words(each for each in self._lines[path] if each not in skipped)
            found = places_of(mark.text, self._words[key].text)[mark.nth :]
            if mark.is_exact and path != mark.path:  # footnotes are shown in another order
                found = found if len(found) == 1 else []
            elif mark.is_statement:
                ahead = [each for each in found if each.start >= self._reached.get(path, 0)]
                if found := ahead if ahead or mark.is_exact else found:
                    self._reached[path] = found[0].end
            if found:
                return list(self._words[key].stretches(*found[0]))
        is_kept = mark.is_statement and not mark.is_exact
        takes_label = is_kept or mark.is_whole_field or not mark.text
        label = self._labels.get(mark.path) if takes_label else None
        return [(label, 0, sum(len(span.text) for span in label.spans))] if label else []
