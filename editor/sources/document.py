"""Defines a parsed source: its passages, each with the context of its values."""

from typing import Any, NamedTuple, Self

# The type of a `.txt` file that was added by hand. A server's `text/plain` may well be Markdown.
SAVED_TEXT = "text/plain; format=fixed"
# Stored in a source's record. Those without it were made from `Document.literal`.
READER = 1
CUT = "it is so long that only its beginning was read"


class Cell(NamedTuple):
    """Holds one cell of a table's row, with the heading of its column."""

    column: str
    text: str


class Passage(NamedTuple):
    """Holds a sentence, a row of a table, a value in a data file, or a line of code."""

    text: str  # on one line, as a reader is shown it
    headings: tuple[str, ...] = ()  # those above it, outermost first, and a table's caption
    block: int = 0  # the sentences of one paragraph share it, as do the rows of one table
    cells: tuple[Cell, ...] = ()  # of a row
    key: tuple[str, ...] = ()  # the path of a value in JSON or YAML
    field: str = ""  # the field of a page that this value states, such as `dataset.size`
    value: str = ""  # what it states for that key or field
    page: int = 0  # of a PDF, from 1
    kind: str = "sentence"  # or "heading", "row", "value", "code", or "link" (to its `value`)
    is_jumbled: bool = False  # of a table whose rows could not be told apart: no value is found
    lead_in: str = ""  # the words that lead up to an item or a row, such as "It does not include:"

    @property
    def above(self) -> tuple[str, ...]:
        """Return its headings, followed by its lead-in."""
        return (*self.headings, self.lead_in) if self.lead_in else self.headings


class Document(NamedTuple):
    """Holds the text of a source, or the reason why it has none."""

    title: str = ""
    passages: tuple[Passage, ...] = ()
    unreadable: str = ""  # such as "it is drawn by script"
    truncated: bool = False  # it is so long that only its beginning was read
    line_numbers: tuple[str, ...] = ()  # left out of a PDF's text, each with the word after it
    doubt: str = ""  # why some passages are jumbled, if the reader can say
    # The file taken as it is written, with its markup and its hidden text, if that reads otherwise.
    # Stored quotes and records may be in this form. No new one is taken from it.
    literal: tuple[Passage, ...] = ()

    @property
    def gap(self) -> str:
        """Say why a part of it could not be read, or not be relied on."""
        if self.unreadable or self.truncated:
            return self.unreadable or CUT
        if not any(passage.is_jumbled for passage in self.passages):
            return ""
        cause = self.doubt or "the rows of a table could not be told apart"
        return f"{cause}, so no value of that table counts as found"

    def as_written(self) -> "Document":
        """Return the document with its literal passages, if it has any."""
        return self._replace(passages=self.literal, literal=()) if self.literal else self

    def followed_by(self, other: "Document") -> "Document":
        """Return it with the passages of another file of the same source."""
        has_literal = self.literal or other.literal
        literal = _chained(self.as_written(), other.as_written()) if has_literal else ()
        truncated, doubt = self.truncated or other.truncated, self.doubt or other.doubt
        passages = _chained(self, other)
        return self._replace(passages=passages, truncated=truncated, doubt=doubt, literal=literal)

    @classmethod
    def from_json(cls, row: list[Any]) -> Self:
        """Rebuild a document from the lists that JSON made of its tuples."""
        title, passages, unreadable, truncated, line_numbers, doubt, literal = row
        read, literal = tuple(map(_passage, passages)), tuple(map(_passage, literal))
        return cls(title, read, unreadable, truncated, tuple(line_numbers), doubt, literal)


def _chained(first: Document, second: Document) -> tuple[Passage, ...]:
    start = max((each.block + 1 for each in first.passages), default=0)
    return (*first.passages, *(p._replace(block=start + p.block) for p in second.passages))


def _passage(row: list[Any]) -> Passage:
    text, headings, block, cells, key, *rest = row
    return Passage(text, tuple(headings), block, tuple(map(Cell._make, cells)), tuple(key), *rest)


class UnreadableSource(Exception):
    """Stops a reader. Its message becomes `Document.unreadable`."""
