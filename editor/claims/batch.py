"""Defines the files that hold backings, checks and the records of sources.

Each batch is a new file, so that two branches merge on a server that has no merge driver.
docs/reference/statements.md and watching.md describe them.
"""

import hashlib
import json
import re
from contextlib import suppress
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from editor.claims.claim import Kind
from editor.claims.statement import Statement
from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.page.schema.freshness import Stamp
from editor.rules.signoffs.digest import Version
from editor.sources.document import Cell, Passage
from editor.text import canonical_json, decode

RULE = "citations"
SUFFIX = ".json"
OLD_SUFFIX = ".yaml"  # of the one file that earlier releases kept for a page
_NAME_LENGTH = 12
_CHECKSUM_LENGTH = 8
_DAY = r"^\d{4}-\d\d-\d\d$"


class Stored(BaseModel):
    """A part of a batch. Unknown keys are passed over, so that a later version may add some."""

    model_config = ConfigDict(frozen=True, defer_build=True)


class Quote(Stored):
    """A source's own words, with what it takes to find them there again."""

    source: str  # the URL, as the page cites it
    passage: str
    under: tuple[str, ...] = ()  # the headings above it
    has_lead_in: bool = False  # the last of those is no heading, but leads up to its list or table
    row: tuple[tuple[str, str], ...] = ()  # each cell of a table's row, after its column's heading
    key: tuple[str, ...] = ()  # of a value in a data file
    field: str = ""  # of a page, that this value states
    page: int = 0  # of a PDF
    by_hand: bool = False  # it comes from a copy that someone added by hand

    @classmethod
    def of(cls, source: str, passage: Passage, by_hand: bool = False) -> Self:
        """Quote a passage of a source."""
        above = {"under": passage.above, "has_lead_in": bool(passage.lead_in)}
        place = above | {"row": passage.cells, "key": passage.key}
        said = {"source": source, "passage": passage.text, "by_hand": by_hand}
        return cls.model_validate(said | place | {"field": passage.field, "page": passage.page})

    def as_passage(self) -> Passage:
        """Return the quote in the form in which sources are read."""
        cells = tuple(map(Cell._make, self.row))
        end = len(self.under) - self.has_lead_in
        passage = Passage(self.passage, self.under[:end], 0, cells, self.key, self.field)
        return passage._replace(page=self.page, lead_in="".join(self.under[end:]))


class Backing(Stored):
    """Says what one statement rests on."""

    statement: str  # its id
    text: str = ""  # its words, for whoever reads the file
    kind: Literal["quoted", "derived", "own"]
    quotes: tuple[Quote, ...] = ()  # of a derivation, those that state its numbers
    derived: str = ""  # such as "7473 + 1319"

    def digest(self, statement: Statement) -> str:
        """Compute the digest of a statement together with this backing, which a check covers."""
        quotes = [quote.model_dump(exclude_defaults=True) for quote in self.quotes]
        said = [statement.label, statement.text, self.kind, quotes, self.derived]
        return Version.V2.of_text(canonical_json(["backed", statement.id, said]))


class Check(Stored):
    """Says that the batch's signer read a statement beside its backing, and agreed."""

    statement: str
    of: str  # the digest of both
    jointly: bool = False  # by one of its writers, so it counts only beside that of another


class Checks(Stored):
    """The checks that one person made at one time, under one digest and signature."""

    page: str
    by: str = Field(min_length=1)
    date: str = Field(pattern=_DAY)
    agent: bool = False
    checks: tuple[Check, ...]
    digest: str = ""
    signature: str = ""

    @property
    def expected_digest(self) -> str:
        """Compute the digest that binds who checked to what they checked."""
        checks = [(c.statement, c.of, c.jointly) for c in self.checks]
        said = ["checks", self.page, self.by, self.date, self.agent, checks]
        return Version.V2.of_text(canonical_json(said))

    @property
    def stamp(self) -> Stamp:
        """Return it in the form in which signatures are checked."""
        return Stamp(self.date, self.by, self.digest, self.signature)


class Withdrawal(Stored):
    """Takes back the checks that one person made of a statement in earlier turns."""

    statement: str
    by: str


class Found(Stored):
    """A passage in which benchwiki found one of a page's values. It backs nothing."""

    path: str
    value: str  # as the page writes it
    kind: Kind
    stated: str = ""  # as the source writes it
    best: str = ""  # for a top score, the best that its column held
    lookalikes: tuple[str, ...] = ()  # checksums of what must not pass for it, or for its table
    quote: Quote


class Recorded(Stored):
    """One source as it was on one day."""

    url: str
    hash: str
    date: str = Field(pattern=_DAY)
    after: str = ""  # the digest of the page's full review that stood then
    found: tuple[Found, ...] = ()
    lost: tuple[str, ...] = ()  # checksums of the page's quotes that it did not have
    checksums: str = ""  # of all its passages, parted by spaces; empty if they are not known
    reader: int = 0  # 0 if the source was read literally
    is_cut: bool = False  # only its beginning was read

    @property
    def seen(self) -> frozenset[str]:
        """Return the checksums of its passages."""
        return frozenset(self.checksums.split())


def checksum(passage: str) -> str:
    """Return a short name by which a passage is known again without being quoted."""
    return hashlib.sha256(passage.encode(errors="replace")).hexdigest()[:_CHECKSUM_LENGTH]


class Batch(Stored):
    """The content of one file."""

    turn: int = 0  # one more than any that its writer could see, since clocks disagree
    backings: tuple[Backing, ...] = ()
    checks: tuple[Checks, ...] = ()
    sources: tuple[Recorded, ...] = ()
    withdrawn: tuple[Withdrawal, ...] = ()

    @property
    def content(self) -> bytes:
        """Return the bytes of its file."""
        with suppress(ValueError):  # ten times as quick, but it refuses half a surrogate pair
            return self.model_dump_json(indent=1, exclude_defaults=True).encode() + b"\n"
        data = self.model_dump(mode="json", exclude_defaults=True)
        return (json.dumps(data, indent=1, ensure_ascii=False) + "\n").encode(errors="replace")

    @property
    def name(self) -> str:
        """Return a name for its file that no other batch gets, on any branch."""
        return hashlib.sha256(self.content).hexdigest()[:_NAME_LENGTH] + SUFFIX


def read_batch(data: bytes, path: str) -> Batch:
    """Read a batch's file, or raise `Unreadable` at its first fault."""
    try:
        return Batch.model_validate_json(decode(data, path))
    except ValidationError as error:
        fault = error.errors()[0]
    where = f"at {'.'.join(map(str, fault['loc']))}: " if fault["loc"] else ""
    message = f"these citations cannot be read, {where}{fault['msg']}"
    fix = "Restore the file from Git's history, or delete it and what it holds with it."
    at = re.search(r"line (\d+) column (\d+)$", fault["msg"])
    place = Place(*(max(int(each), 1) for each in at.groups())) if at else Place()
    raise Unreadable(Finding.error(path, place, RULE, message, fix))
