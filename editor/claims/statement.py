"""Divides a page into statements: its sentences, rows, code and the fields that state a fact.

Checks are filed under these ids and releases publish them, so how a page is divided is a stored
format. docs/reference/statements.md describes it.
"""

import hashlib
import json
import re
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
_COMMENT = re.compile(r"<!--.*?(?:-->|$)", re.DOTALL)
_MARKUP = re.compile(rf"{_COMMENT.pattern}|<[^<>]*>", re.DOTALL)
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
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        # Each record is one statement, so that a wrong one undoes no check of the others.
        yield from (Statement("", path, _written(item)) for item in value if item)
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
            continue
        for node in nodes.descendants(block):
            match node:
                case nodes.TableHeader(cells=cells):
                    columns = tuple(map(plain_text, cells))
                case nodes.TableRow(cells=cells) if any(parts := tuple(map(plain_text, cells))):
                    yield Statement("", path, " | ".join(parts), columns, parts)
                case _:
                    yield from (Statement("", path, text) for text in _texts(node) if text)


def _texts(node: nodes.Node | nodes.Run) -> list[str]:
    """Return the sentences of a paragraph. A subheading, code or raw HTML stays in one piece."""
    match node:
        case nodes.Paragraph(runs):
            return sentences(plain_text(runs))
        case nodes.Heading(level, runs) if level > 1:  # the title repeats the page's name
            return [plain_text(runs)]
        case nodes.Code(text=text):
            return [tidy(text)]
        case nodes.Html(html):
            return [tidy(_COMMENT.sub(" ", html))] if _MARKUP.sub("", html).strip() else []
    return []


def _written(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _shown(run: nodes.Run) -> str:
    match run:
        case nodes.Text(text) | nodes.CodeSpan(text) | nodes.Maths(text):
            return f"~~{text}~~" if run.style.struck else text
        case nodes.Tag(html) if html.lower().startswith("<br"):
            return " "
    return " " if isinstance(run, nodes.LineBreak) else ""
