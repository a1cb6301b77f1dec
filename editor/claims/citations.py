"""A page's file of citations: what each source said, and what a person cited by hand.

It is a working note, outside the digest and the release. See docs/reference/watching.md.
"""

import json
import re
from collections.abc import Collection, Iterator
from datetime import date
from typing import Any, NamedTuple

from editor.claims.claim import Claim, Kind, Sighting
from editor.errors import Unreadable, in_file
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext.tree import Mapping, Node, Scalar, Sequence
from editor.sources.document import Cell, Passage
from editor.text import decode, did_you_mean, quoted, shorten

RULE = "citations"
PASSAGE_WIDTH = 280  # most sources may be quoted, but not passed on
_LABEL_WIDTH = 120
_MOST_CELLS = 12
_HEADER = "# Written by `benchwiki sources record` and `benchwiki cite`. No sign-off covers it."
_CONFLICT = re.compile(r"^(?:<{7}|={7}|>{7})(?: .*)?\r?$", re.MULTILINE)
_START_AGAIN = "Mend it, or delete the file and run: benchwiki sources record"
_CITATION_KEYS = (
    *("path", "value", "kind", "quote", "derived", "source", "stated", "best"),
    *("passage", "under", "row", "key", "field", "page", "lookalikes"),
)
_LISTS = ("under", "row", "key", "lookalikes")


class Citation(NamedTuple):
    """Ties one value of a page to a short passage of a source, or to a derivation."""

    path: str
    value: str  # as the page writes it; empty for a sentence
    kind: Kind
    source: str = ""
    passage: Passage = Passage("")
    stated: str = ""  # the value as the source writes it
    best: str = ""  # for a top score, the best that its column held
    quote: str = ""  # the claim's sentence, if a person cited it
    derivation: str = ""
    lookalikes: tuple[str, ...] = ()  # checksums of similar passages, which must not pass for this

    @classmethod
    def of(cls, claim: Claim, sighting: Sighting) -> "Citation":
        """Note where a claim was found."""
        passage = short_passage(sighting.passage, sighting.value)
        return cls(claim.path, claim.value, claim.kind, sighting.source, passage, sighting.value)

    @classmethod
    def by_hand(cls, claim: Claim, sighting: Sighting) -> "Citation":
        """Note the passage that a person gives for a claim."""
        return cls.of(claim, sighting)._replace(quote=claim.text)

    @classmethod
    def derived(cls, claim: Claim, derivation: str) -> "Citation":
        """Note how a person works a claim's value out."""
        return cls(claim.path, claim.value, claim.kind, quote=claim.text, derivation=derivation)

    def applies_to(self, claim: Claim) -> bool:
        """Tell whether the page still makes this claim. A quoted sentence may have been moved."""
        if self.quote and self.quote != self.value:
            return (self.quote, self.value) == (claim.text, claim.value)
        return (self.path, self.value) == (claim.path, claim.value)


class Recorded(NamedTuple):
    """One source as it was on one day, with the claims that were found in it."""

    url: str
    hash: str
    date: str
    found: tuple[Citation, ...] = ()


class Citations(NamedTuple):
    """All that one page's file holds."""

    sources: tuple[Recorded, ...] = ()
    cited: tuple[Citation, ...] = ()  # by a person

    def recorded(self, url: str) -> Recorded | None:
        """Return what was recorded of a source, if anything."""
        return next((source for source in self.sources if source.url == url), None)

    def resting_on(self, url: str) -> list[Citation]:
        """List every citation of one source, whether it was found or made by hand."""
        found = source.found if (source := self.recorded(url)) else ()
        return [*found, *(citation for citation in self.cited if citation.source == url)]

    def cited_for(self, claim: Claim) -> Citation | None:
        """Return what a person cited for a claim, if anything."""
        return next((citation for citation in self.cited if citation.applies_to(claim)), None)

    def with_cited(self, new: Citation) -> "Citations":
        """Add a person's citation, in place of an earlier one for the same claim."""
        claim = Claim(new.path, new.quote, new.value, new.kind)
        others = [citation for citation in self.cited if not citation.applies_to(claim)]
        return self._replace(cited=(*others, new))

    def filled_from(self, other: "Citations") -> "Citations":
        """Add what another record has of the sources that this one lacks."""
        sources = [source for source in other.sources if not self.recorded(source.url)]
        urls = {source.url for source in sources}
        cited = [citation for citation in other.cited if citation.source in urls]
        return Citations((*self.sources, *sources), (*self.cited, *cited))

    @property
    def content(self) -> bytes:
        """Write the file. Its order does not depend on the page's, so that diffs stay small."""
        lines = [_HEADER, *(["sources:"] if self.sources else [])]
        for url, digest, day, found in sorted(self.sources):
            lines += _item({"url": url, "hash": digest, "date": day}, "  ")
            lines += ["    claims:"] if found else []
            for citation in sorted(set(found)):
                lines += _item(_as_data(citation._replace(source="")), "      ")
        lines += ["cited:"] if self.cited else []
        for citation in sorted(set(self.cited)):
            lines += _item(_as_data(citation), "  ")
        return "\n".join([*lines, ""]).encode()


def short_passage(passage: Passage, value: str) -> Passage:
    """Keep of a passage what it takes to find it again: its labels, and the words by the value."""
    text = passage.text
    if len(text) > PASSAGE_WIDTH:
        alone = re.search(rf"(?<![\w.,]){re.escape(value)}(?![.,]?\w)", text)
        middle = (alone.start() if alone else max(text.find(value), 0)) + len(value) // 2
        start = max(min(middle - PASSAGE_WIDTH // 2, len(text) - PASSAGE_WIDTH), 0)
        end = start + PASSAGE_WIDTH
        words = text[start:end].split(" ")
        whole = words[start > 0 : len(words) - (end < len(text))]
        text = " ".join(whole or words)
    cells = [
        Cell(shorten(cell.column, _LABEL_WIDTH), shorten(cell.text, _LABEL_WIDTH))
        for index, cell in enumerate(passage.cells)
        if index < _MOST_CELLS or (value and value in cell.text)
    ]
    headings = tuple(shorten(heading, _LABEL_WIDTH) for heading in passage.headings)
    return Passage(text, headings, 0, tuple(cells), passage.key, passage.field, "", passage.page)


def _as_data(citation: Citation) -> dict[str, Any]:
    path, value, kind, source, passage, stated, best, quote, derivation, lookalikes = citation
    values = (
        *(path, value, kind, quote, derivation, source, stated, best),
        *(passage.text, passage.headings, passage.cells, passage.key, passage.field, passage.page),
        lookalikes,
    )
    return {key: each for key, each in zip(_CITATION_KEYS, values, strict=True) if each}


def _item(data: dict[str, Any], indent: str) -> Iterator[str]:
    for index, (key, value) in enumerate(data.items()):
        # JSON is YAML, but for the invisible characters that it leaves unescaped.
        text = json.dumps(value, ensure_ascii=False)
        if not text.isprintable():
            text = "".join(_escaped(each) for each in text)
        yield f"{indent}{'  ' if index else '- '}{key}: {text}"


def _escaped(character: str) -> str:
    if "\ud800" <= character <= "\udfff":
        return "\ufffd"
    return character if character.isprintable() else f"\\U{ord(character):08x}"


def parse_citations(data: bytes, path: str) -> Citations:
    """Read a file of citations, or raise `Unreadable` at its first fault."""
    with in_file(path, rule=RULE):
        text = decode(data, path)
        if marker := _CONFLICT.search(text):
            fix = "Keep either side, and run: benchwiki sources record"
            raise yamlparser.error_at(text, marker.start(), "a merge conflict is not resolved", fix)
        return _Reader(text).citations(yamlparser.parse(text))


class _Reader:
    def __init__(self, text: str) -> None:
        self._text = text

    def citations(self, root: Node) -> Citations:
        if isinstance(root, Scalar) and root.is_null:
            return Citations()
        keys = self.keys(root, ("sources", "cited"))
        sources = tuple(map(self.source, self.items(keys.get("sources"))))
        return Citations(sources, tuple(map(self.citation, self.items(keys.get("cited")))))

    def source(self, node: Node) -> Recorded:
        keys = self.keys(node, ("url", "hash", "date", "claims"), ("url", "hash", "date"))
        url = self.text(keys["url"])
        try:
            day = date.fromisoformat(self.text(keys["date"])).isoformat()
        except ValueError:
            raise self.fault(keys["date"], "this is not a date like 2026-09-09") from None
        found = tuple(self.citation(item, url) for item in self.items(keys.get("claims")))
        return Recorded(url, self.text(keys["hash"]), day, found)

    def citation(self, node: Node, url: str = "") -> Citation:
        keys = self.keys(node, _CITATION_KEYS, ("path", "kind"))
        path, value, kind, quote, derivation, source, stated, best, words, field, page = (
            self.text(keys.get(key)) for key in _CITATION_KEYS if key not in _LISTS
        )
        if kind not in tuple(Kind):
            raise self.fault(keys["kind"], f"{quoted(kind)} is not one of {', '.join(Kind)}")
        if not re.fullmatch("[0-9]{0,6}", page):
            raise self.fault(keys["page"], f"{quoted(page)} is not the number of a page")
        if not derivation and not (words and (url or source)):
            raise self.fault(node, "this has neither a source's passage nor a derivation")
        cells = tuple(map(self.cell, self.items(keys.get("row"))))
        headings, key = self.texts(keys.get("under")), self.texts(keys.get("key"))
        passage = Passage(words, headings, 0, cells, key, field, "", int(page or 0))
        marks = self.texts(keys.get("lookalikes"))
        return Citation(
            path, value, Kind(kind), url or source, passage, stated, best, quote, derivation, marks
        )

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
        if not isinstance(node, Sequence):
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
