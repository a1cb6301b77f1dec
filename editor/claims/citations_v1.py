"""Reads `CITATIONS/PAGE.yaml`, which earlier releases wrote, as a batch.

Nothing writes this format any more, and this code is never extended.
"""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from editor.claims.batch import RULE, Backing, Batch, Found, Quote, Recorded
from editor.claims.claim import Kind
from editor.claims.statement import Statement
from editor.errors import Unreadable, in_file
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext.tree import Mapping, Node, Scalar
from editor.page.yamltext.tree import Sequence as Items
from editor.sources.document import Cell, Passage
from editor.text import decode, did_you_mean, quoted

SUFFIX = ".yaml"
_CONFLICT = re.compile(r"^(?:<{7}|={7}|>{7})(?: .*)?\r?$", re.MULTILINE)
_START_AGAIN = "Mend it, or delete the file and run: benchwiki sources record"
_TEXTS = (
    *("path", "value", "kind", "quote", "derived", "source", "stated", "best"),
    *("passage", "field", "page"),
)
_LISTS = ("under", "row", "key", "lookalikes")


class _Entry(NamedTuple):
    found: Found
    words: str  # of the page, if a person cited them
    derived: str

    def names(self, statement: Statement) -> bool:
        """Tell whether it was made for a statement. A quoted sentence may have been moved."""
        path, value = self.found.path, self.found.value
        if self.words in ("", value):
            return path == statement.path and value in (statement.text, *statement.parts)
        return self.words in (statement.text, *statement.parts, *_cell_sentences(statement))


def read_old_file(data: bytes, path: str, statements: Callable[[], Sequence[Statement]]) -> Batch:
    """Read a file, or raise `Unreadable`. Only what a person cited becomes a backing."""
    with in_file(path, rule=RULE):
        text = decode(data, path)
        if marker := _CONFLICT.search(text):
            fix = "Keep either side, and run: benchwiki sources record"
            raise yamlparser.error_at(text, marker.start(), "a merge conflict is not resolved", fix)
        sources, cited = _Reader(text).file(yamlparser.parse(text))
    return Batch(sources=sources, backings=tuple(_backings(cited, statements() if cited else ())))


def _backings(cited: Sequence[_Entry], statements: Sequence[Statement]) -> Iterator[Backing]:
    for statement in statements:
        if entries := [each for each in cited if each.names(statement)]:
            derived = next((each.derived for each in entries if each.derived), "")
            yield Backing(
                statement=statement.id,
                text=statement.text,
                kind="derived" if derived else "quoted",
                quotes=tuple(dict.fromkeys(e.found.quote for e in entries if not e.derived)),
                derived=derived,
            )


def _cell_sentences(row: Statement) -> Iterator[str]:
    for index, (column, cell) in enumerate(zip(row.columns, row.parts, strict=False)):
        yield f"{row.parts[0]} ({column}): {cell}" if index else f"{column}: {cell}"


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text

    def file(self, root: Node) -> tuple[tuple[Recorded, ...], list[_Entry]]:
        if isinstance(root, Scalar) and root.is_null:
            return (), []
        keys = self.keys(root, ("sources", "cited"))
        sources = tuple(map(self.source, self.items(keys.get("sources"))))
        return sources, list(map(self.entry, self.items(keys.get("cited"))))

    def source(self, node: Node) -> Recorded:
        keys = self.keys(node, ("url", "hash", "date", "claims"), ("url", "hash", "date"))
        url = self.text(keys["url"])
        try:
            day = date.fromisoformat(self.text(keys["date"])).isoformat()
        except ValueError:
            raise self.fault(keys["date"], "this is not a date like 2026-09-09") from None
        found = tuple(self.entry(item, url).found for item in self.items(keys.get("claims")))
        return Recorded(url=url, hash=self.text(keys["hash"]), date=day, found=found)

    def entry(self, node: Node, url: str = "") -> _Entry:
        keys = self.keys(node, (*_TEXTS, *_LISTS), ("path", "kind"))
        path, value, kind, words, derived, source, stated, best, text, field, page = (
            self.text(keys.get(key)) for key in _TEXTS
        )
        if kind not in tuple(Kind):
            raise self.fault(keys["kind"], f"{quoted(kind)} is not one of {', '.join(Kind)}")
        if not re.fullmatch("[0-9]{0,6}", page):
            raise self.fault(keys["page"], f"{quoted(page)} is not the number of a page")
        if not derived and not (text and (url or source)):
            raise self.fault(node, "this has neither a source's passage nor a derivation")
        cells = tuple(map(self.cell, self.items(keys.get("row"))))
        headings, key = self.texts(keys.get("under")), self.texts(keys.get("key"))
        passage = Passage(text, headings, 0, cells, key, field, "", int(page or 0))
        found = Found(
            path=path,
            value=value,
            kind=Kind(kind),
            stated=stated,
            best=best,
            lookalikes=self.texts(keys.get("lookalikes")),
            quote=Quote.of(url or source, passage),
        )
        return _Entry(found, words, derived)

    def cell(self, node: Node) -> Cell:
        if len(pair := self.texts(node)) != 2:
            raise self.fault(node, "a cell should be a column's heading and a text")
        return Cell(*pair)

    def keys(
        self, node: Node, known: Collection[str], needed: Collection[str] = ()
    ) -> dict[str, Node]:
        if not isinstance(node, Mapping):
            raise self.fault(node, f"this should have the keys {', '.join(needed or known)}")
        for twice, _ in node.repeated:
            raise self.fault(twice, f"{quoted(twice.text)} is written twice")
        for name, (key, _) in node.entries.items():
            if name not in known:
                fix = did_you_mean(name, known, _START_AGAIN)
                raise self.fault(key, f"there is no key {quoted(name)} here", fix)
        for name in needed:
            if name not in node.entries:
                raise self.fault(node, f"this entry has no {name}")
        return {name: value for name, (_, value) in node.entries.items()}

    def items(self, node: Node | None) -> list[Node]:
        if node is None or (isinstance(node, Scalar) and node.is_null):
            return []
        if not isinstance(node, Items):
            raise self.fault(node, "this should be a list")
        return node.items

    def texts(self, node: Node | None) -> tuple[str, ...]:
        return tuple(map(self.text, self.items(node)))

    def text(self, node: Node | None) -> str:
        if node is None:
            return ""
        if not isinstance(node, Scalar):
            raise self.fault(node, "this should be one value")
        return node.text

    def fault(self, node: Node, message: str, fix: str = _START_AGAIN) -> Unreadable:
        return yamlparser.error_at(self._text, node.start, message, fix)
