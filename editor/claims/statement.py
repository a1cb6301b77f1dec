"""Divides a page into statements: its sentences, table rows and the fields that state a fact.

Checks are filed under these ids and releases publish them, so how a page is divided is a stored
format. docs/reference/statements.md describes it.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from editor.page import nodes
from editor.page.changes.location import Opening, Section
from editor.page.meaning import Meaning
from editor.page.prose import section_title
from editor.page.sentences import sentences
from editor.text import canonical_json, tidy

_ID_LENGTH = 8
# These say how the wiki files a page, which no source can bear out.
_BOOKKEEPING = frozenset(
    {"id", "page_kind", "category", "subcategory", "tags", "sources", "domains", "refinements"}
    | {"former_ids", "merged_ids", "slug_aliases", "owner_id"}
)


class Statement(NamedTuple):
    """One thing that a page says. Its id survives re-wrapping, and not an edit."""

    id: str
    path: str  # as in a diff
    text: str
    columns: tuple[str, ...] = ()  # the headers of a table's row
    parts: tuple[str, ...] = ()  # the cells of a row, or the items of a list in a field

    @property
    def is_in_body(self) -> bool:
        """Tell whether it stands in the page's body, and not in a field."""
        return self.path.partition("[")[0] == "body"

    @property
    def label(self) -> list[str]:
        """Return what its words are about: the column headers, or else the field or section."""
        return [*self.columns] or [self.path]


def statements_of(meaning: Meaning) -> list[Statement]:
    """List a page's statements in reading order. Twins are numbered from the second on."""
    found, twins = [], Counter[str]()
    body = _in_body((*meaning.body, *meaning.definitions))
    for statement in (*_in_field("", meaning.fields), *body):
        said = canonical_json([statement.label, statement.text]).encode()
        name = hashlib.sha256(said).hexdigest()[:_ID_LENGTH]
        twins[name] += 1
        found.append(statement._replace(id=name if twins[name] == 1 else f"{name}-{twins[name]}"))
    return found


def plain_text(runs: nodes.Runs) -> str:
    """Return the words of a paragraph or a cell as a reader sees them."""
    return tidy("".join(map(_shown, runs)))


def _in_field(path: str, value: Any) -> Iterator[Statement]:
    if path in _BOOKKEEPING or value is None:
        return
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _in_field(f"{path}.{name}" if path else name, member)
    elif isinstance(value, list):
        items = tuple(map(_written, value))
        yield Statement("", path, ", ".join(items), parts=items)
    else:
        yield from (Statement("", path, each) for each in sentences(_written(value)))


def _in_body(blocks: Iterable[nodes.Node]) -> Iterator[Statement]:
    path, columns = Opening().path, tuple[str, ...]()
    for block in blocks:
        if (title := section_title(block)) is not None:
            path = Section(title).path
        for node in nodes.descendants(block):
            if isinstance(node, nodes.Paragraph):
                yield from (Statement("", path, each) for each in sentences(plain_text(node.runs)))
            elif isinstance(node, nodes.TableHeader):
                columns = tuple(map(plain_text, node.cells))
            elif isinstance(node, nodes.TableRow) and any(
                cells := tuple(map(plain_text, node.cells))
            ):
                yield Statement("", path, " | ".join(cells), columns, cells)


def _written(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _shown(run: nodes.Run) -> str:
    match run:
        case nodes.Text(text) | nodes.CodeSpan(text) | nodes.Maths(text):
            return text
    return " " if isinstance(run, nodes.LineBreak) else ""
