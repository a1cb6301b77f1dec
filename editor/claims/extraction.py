"""The claims of a page, from its fields and its body."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from editor.claims.claim import Claim, Kind
from editor.claims.values import Value, values_in
from editor.page import nodes
from editor.page.changes.location import Opening, Section
from editor.page.prose import section_title
from editor.page.reader import Page
from editor.page.sentences import sentences
from editor.text import tidy

# These say how the wiki files a page, which no source can bear out.
_BOOKKEEPING = (
    *("id", "name", "aliases", "page_kind", "category", "status", "lineage", "tags", "sources"),
    *("domains", "refinements", "former_ids", "merged_ids", "slug_aliases", "owner_id"),
    *("metric.unit", "metric.name", "dataset.languages", "publisher.org"),
)
_NAMES = {
    "publisher.authors": Kind.AUTHOR,
    **{
        f"harness.{name}": Kind.IDENTIFIER
        for name in ("lm_eval", "inspect_evals", "helm", "opencompass", "bigbench")
    },
}
_FEWEST_WORDS = 5  # of a sentence that is worth looking up
_MOST_VALUES = 50  # of a sentence: more are pasted data, and each is held against all the others
_OWN_READING = re.compile(
    r"\b(?:accessed|read|retrieved|checked|opened|fetched|viewed|researched|reviewed)"
    r"(?: on| in|:)? $",
    re.IGNORECASE,
)


def claims_of(page: Page) -> list[Claim]:
    """List a page's claims in reading order: one for each value, or for a sentence without any."""
    reader = _Reader(page)
    meaning = page.meaning
    claims = [*reader.field("", meaning.fields), *reader.body(meaning.body + meaning.definitions)]
    return list(dict.fromkeys(claims))


class _Reader:
    """Reads claims, knowing the page's authors and the days on which its sources were opened."""

    def __init__(self, page: Page) -> None:
        fields = page.meaning.fields
        self._authors = fields.get("publisher", {}).get("authors", [])
        self._access_days = {str(source.get("accessed")) for source in fields.get("sources", [])}

    def field(self, path: str, value: Any) -> Iterator[Claim]:
        if path in _BOOKKEEPING or value is None or isinstance(value, bool):
            return
        if isinstance(value, dict):
            for name, member in value.items():
                yield from self.field(f"{path}.{name}" if path else name, member)
        elif isinstance(value, list):
            for item in value:
                yield from self.field(path, item)
        elif not isinstance(value, str):
            text = str(value)
            is_dated = path == "paper.year" or not isinstance(value, int | float)
            yield Claim(path, text, text, Kind.DATE if is_dated else Kind.NUMBER)
        elif path in _NAMES and (not path.startswith("harness.") or " " not in value):
            yield Claim(path, value, value, _NAMES[path])
        elif not re.fullmatch(r"https?://\S+", value):
            yield from self._prose(path, value)

    def body(self, blocks: Iterable[nodes.Node]) -> Iterator[Claim]:
        path = Opening().path
        columns: list[str] = []
        for block in blocks:
            if (title := section_title(block)) is not None:
                path = Section(title).path
            for node in nodes.descendants(block):
                if isinstance(node, nodes.Paragraph):
                    yield from self._prose(path, _plain(node.runs))
                elif isinstance(node, nodes.TableHeader):
                    columns = list(map(_plain, node.cells))
                elif isinstance(node, nodes.TableRow):
                    yield from self._row(path, columns, list(map(_plain, node.cells)))

    def _row(self, path: str, columns: Sequence[str], cells: Sequence[str]) -> Iterator[Claim]:
        """Give each cell a sentence of its own, which names its row and its column."""
        for index, (column, cell) in enumerate(zip(columns, cells, strict=False)):
            if column == "#":
                continue
            lead = f"{cells[0]} ({column}): " if index else f"{column}: "
            for claim in self._values(path, cell):
                yield claim._replace(text=lead + cell, start=len(lead) + claim.start)

    def _prose(self, path: str, text: str) -> Iterator[Claim]:
        for sentence in sentences(text):
            claims = self._values(path, sentence)
            yield from claims
            if not claims and len(sentence.split()) >= _FEWEST_WORDS:
                yield Claim(path, sentence, "", Kind.SENTENCE)

    def _values(self, path: str, text: str) -> list[Claim]:
        if len(values_in(text)) > _MOST_VALUES:
            return []
        claims = [
            Claim(path, text, value.written, value.kind, value.start)
            for value in values_in(text)
            if self._is_checkable(value, text)
        ]
        for author in self._authors:
            family = re.escape(author.rpartition(" ")[2])
            # A capital proves nothing at the start of a sentence, where "He" or "Long" may stand.
            alone = rf"(?<=[a-z,] ){family}(?![\w-]| [A-Z])|^{family}(?= et )"
            if named := re.search(rf"\b{re.escape(author)}(?!\w)|{alone}", text):
                claims.append(Claim(path, text, named[0], Kind.AUTHOR, named.start()))
        return sorted(claims, key=lambda claim: claim.start)

    def _is_checkable(self, value: Value, text: str) -> bool:
        if value.kind is Kind.DATE and value.written != text:
            is_own = value.form in self._access_days or _OWN_READING.search(text, 0, value.start)
            return not is_own
        return value.written.lower() not in ("zero", "one")  # far more often an idiom than a count


def _plain(runs: nodes.Runs) -> str:
    return tidy("".join(map(_shown, runs)))


def _shown(run: nodes.Run) -> str:
    match run:
        case nodes.Text(text) | nodes.CodeSpan(text) | nodes.Maths(text):
            return text
    return " " if isinstance(run, nodes.LineBreak) else ""
