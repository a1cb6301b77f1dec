"""Lists the claims of a page, which are the values in each of its statements."""

import re
from collections.abc import Iterator

from editor.claims.claim import Claim, Kind
from editor.claims.statement import Statement, statements_of
from editor.claims.values import Value, values_in
from editor.page.reader import Page

# The digits in these are part of a name.
_WITHOUT_VALUES = frozenset(
    {"name", "aliases", "status", "metric.unit", "metric.name", "dataset.languages"}
    | {"publisher.org"}
)
_USUAL_BOUNDS = ("0", "1", "100")  # of a scale, which no source troubles to state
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
    return list(dict.fromkeys(each for its in claims_by_statement(page).values() for each in its))


def claims_by_statement(page: Page) -> dict[Statement, list[Claim]]:
    """Return the claims of each of a page's statements."""
    reader = _Reader(page)
    return {each: list(reader.claims(each)) for each in statements_of(page.meaning)}


class _Reader:
    """Reads claims, knowing the page's authors and the days on which its sources were opened."""

    def __init__(self, page: Page) -> None:
        fields = page.meaning.fields
        self._authors = fields.get("publisher", {}).get("authors", [])
        self._access_days = {str(source.get("accessed")) for source in fields.get("sources", [])}

    def claims(self, statement: Statement) -> Iterator[Claim]:
        path = statement.path
        if statement.columns:
            yield from self._row(statement)
        elif path not in _WITHOUT_VALUES and not path.startswith("lineage."):
            for text in statement.parts or [statement.text]:
                yield from self._text(path, text)

    def _text(self, path: str, text: str) -> Iterator[Claim]:
        if path in ("metric.min_score", "metric.max_score") and text in _USUAL_BOUNDS:
            return
        if path in _NAMES and (not path.startswith("harness.") or " " not in text):
            yield Claim(path, text, text, _NAMES[path])
        elif path.startswith(("metric.", "dataset.")) and text.isdigit():  # 2000 is no year here
            yield Claim(path, text, text, Kind.NUMBER)
        elif not re.fullmatch(r"https?://\S+", text):
            claims = self._values(path, text)
            yield from claims
            if not claims and len(text.split()) >= _FEWEST_WORDS:
                yield Claim(path, text, "", Kind.SENTENCE)

    def _row(self, row: Statement) -> Iterator[Claim]:
        """Give each cell a sentence of its own, which names its row and its column."""
        for index, (column, cell) in enumerate(zip(row.columns, row.parts, strict=False)):
            if column == "#":
                continue
            lead = f"{row.parts[0]} ({column}): " if index else f"{column}: "
            for claim in self._values(row.path, cell):
                yield claim._replace(text=lead + cell, start=len(lead) + claim.start)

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
