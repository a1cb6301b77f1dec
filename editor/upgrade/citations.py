"""Reads `CITATIONS/PAGE.yaml`, which earlier releases wrote, as a batch."""

import datetime
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pydantic import BaseModel, ValidationError, model_validator

from editor.claims.backing import claim_texts
from editor.claims.batch import RULE, Backing, Batch, Found, Quote, Recorded
from editor.claims.claim import Kind
from editor.claims.statement import Statement
from editor.errors import in_file
from editor.page.schema.explain import explain
from editor.page.yamltext import parser, tree
from editor.text import decode

_CONFLICT = re.compile(r"^(?:<{7}|={7}|>{7})(?: .*)?\r?$", re.MULTILINE)
_START_AGAIN = "Mend it, or delete the file and run: benchwiki sources record"


class _Part(BaseModel, extra="forbid"):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class _Entry(_Part):
    """A passage that benchwiki found, or that a person cited for the page's words in `quote`."""

    path: str
    kind: Kind
    value: str = ""
    quote: str = ""
    derived: str = ""
    source: str = ""
    stated: str = ""
    best: str = ""
    lookalikes: tuple[str, ...] = ()
    passage: str = ""
    under: tuple[str, ...] = ()
    row: tuple[tuple[str, str], ...] = ()
    key: tuple[str, ...] = ()
    field: str = ""
    page: int = 0

    def as_quote(self, url: str) -> Quote:
        return Quote.model_validate(dict(self, source=url))

    def names(self, statement: Statement) -> bool:
        """Tell whether it was made for a statement. A quoted sentence may have been moved."""
        texts = (statement.text, *statement.parts)
        if self.quote in ("", self.value):
            return self.path == statement.path and self.value in texts
        return self.quote in (*texts, *claim_texts(statement))


class _Source(_Part):
    url: str
    hash: str
    date: datetime.date
    claims: tuple[_Entry, ...] = ()

    def as_record(self) -> Recorded:
        found = (Found.model_validate(dict(e, quote=e.as_quote(self.url))) for e in self.claims)
        return Recorded(url=self.url, hash=self.hash, date=str(self.date), found=tuple(found))


class _File(_Part):
    sources: tuple[_Source, ...] = ()
    cited: tuple[_Entry, ...] = ()


def read_old_file(data: bytes, path: str, statements: Callable[[], Sequence[Statement]]) -> Batch:
    """Read a file, or raise `Unreadable`. Only what a person cited becomes a backing."""
    with in_file(path, rule=RULE):
        file = _parse(decode(data, path))
    backings = _backings(file.cited, statements() if file.cited else ())
    return Batch(sources=tuple(each.as_record() for each in file.sources), backings=tuple(backings))


def _parse(text: str) -> _File:
    if marker := _CONFLICT.search(text):
        fix = "Keep either side, and run: benchwiki sources record"
        raise parser.error_at(text, marker.start(), "a merge conflict is not resolved", fix)
    root = parser.parse(text)
    for key, _ in (pair for _, mapping in tree.mappings(root) for pair in mapping.repeated):
        raise parser.error_at(text, key.start, f"{key.text} is written twice", _START_AGAIN)
    try:
        file = _File.model_validate(tree.as_data(root) or {})
    except ValidationError as error:
        faults = explain(error, "the file", lambda path: "")
        at, fault = min(faults, key=lambda each: each[1].rule != "unknown-key")
        raise parser.error_at(text, tree.offset_of(root, at), fault.message, _START_AGAIN) from None
    for number, each in enumerate(file.cited):
        if not (each.derived or (each.source and each.passage)):
            message = "this has neither a source's passage nor a derivation"
            raise parser.error_at(
                text, tree.offset_of(root, ("cited", number)), message, _START_AGAIN
            )
    return file


def _backings(cited: Sequence[_Entry], statements: Sequence[Statement]) -> Iterator[Backing]:
    for statement in statements:
        if entries := [each for each in cited if each.names(statement)]:
            derived = next((each.derived for each in entries if each.derived), "")
            yield Backing(
                statement=statement.id,
                text=statement.text,
                kind="derived" if derived else "quoted",
                quotes=tuple(dict.fromkeys(e.as_quote(e.source) for e in entries if not e.derived)),
                derived=derived,
            )
