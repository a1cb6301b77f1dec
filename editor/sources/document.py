"""Defines a parsed source: its passages, each with the context of its values."""

from typing import Any, NamedTuple, Self

# The type of a `.txt` file that was added by hand. A server's `text/plain` may well be Markdown.
SAVED_TEXT = "text/plain; format=fixed"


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


class Document(NamedTuple):
    """Holds the text of a source, or the reason why it has none."""

    title: str = ""
    passages: tuple[Passage, ...] = ()
    unreadable: str = ""  # such as "it is drawn by script"
    truncated: bool = False  # it is so long that only its beginning was read
    line_numbers: tuple[str, ...] = ()  # left out of a PDF's text, each with the word after it

    @classmethod
    def from_json(cls, row: list[Any]) -> Self:
        """Rebuild a document from the lists that JSON made of its tuples."""
        title, passages, *rest, line_numbers = row
        return cls(title, tuple(map(_passage, passages)), *rest)._replace(
            line_numbers=tuple(line_numbers)
        )


def _passage(row: list[Any]) -> Passage:
    text, headings, block, cells, key, *rest = row
    return Passage(text, tuple(headings), block, tuple(map(Cell._make, cells)), tuple(key), *rest)


class UnreadableSource(Exception):
    """Stops a reader. Its message becomes `Document.unreadable`."""
