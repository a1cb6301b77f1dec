"""Reads a finished release back for the site, and ignores keys that later versions add."""

from datetime import date
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, Field, FiniteFloat, StringConstraints, TypeAdapter, ValidationError

from editor.claims.batch import Quote
from editor.errors import Code, Refused
from editor.page.licences import licences_in
from editor.page.markdown import parse_body
from editor.page.meaning import Meaning, meaning_of
from editor.page.record import read_record, record_path
from editor.page.schema.schema import STANDARD
from editor.page.schema.values import ID_PATTERN
from editor.release.citations import citations_path
from editor.release.manifest import Build

_Shape = TypeVar("_Shape")
_Id = Annotated[str, StringConstraints(pattern=f"^{ID_PATTERN}$")]


class Standing(BaseModel):
    """Holds what the manifest says of one page."""

    state: Literal["approved", "researched"]
    stale: bool
    expires: date
    eligible_until: date | None


class Contents(BaseModel):
    """Holds the manifest's files, each with its SHA-256, and its pages."""

    files: dict[str, str]
    pages: dict[_Id, Standing]


class Release(NamedTuple):
    """Holds the facts about a whole release that each of its pages shows."""

    build: Build
    leads_to: dict[str, str]  # from each id, today's or an earlier one, to a published page


class CardScore(BaseModel):
    """Holds a score that a model card states, and that nobody has verified."""

    display_name: str
    provider_display: str
    score: int | FiniteFloat
    as_of: str | None
    source: str | None


class VerifiedResult(BaseModel):
    """Holds a score from reviewed evidence."""

    model_id: str
    benchmark_version: str
    configuration: str
    score: FiniteFloat
    unit: str
    source_url: str
    source_kind: str
    evidence_date: str
    date_type: str
    verified_at: str


class _Disposition(BaseModel):
    status: str
    canonical_id: str
    reasons: list[str]
    verified_results: list[VerifiedResult]


class _Amendment(BaseModel):
    date: str
    by: str
    reason: str
    reviewed: str
    reviewed_by: str


class _Freshness(BaseModel):
    researched: str
    researched_by: str
    reviewed: str
    reviewed_by: str


class _Metric(BaseModel):
    name: str
    unit: str
    direction: str
    max_score: float | None


class _Dataset(BaseModel):
    license: str


class _Fields(BaseModel):
    name: str
    aliases: list[str]
    summary: str
    category: str
    status: str
    tags: list[str]
    sources: list[dict[str, Any]]
    lineage: dict[str, Any]
    metric: _Metric
    dataset: _Dataset
    freshness: _Freshness


class _Record(BaseModel):
    page: _Fields
    disposition: _Disposition
    models_covered: list[CardScore]
    amendments: list[_Amendment] = []


class CheckedStatement(BaseModel):
    """Holds a statement that someone read beside its backing, and agreed with."""

    id: Annotated[str, StringConstraints(pattern=r"^[0-9a-f-]+$")]
    path: str
    text: str
    backing: str
    quotes: list[Quote]
    checked_by: Annotated[list[str], Field(min_length=1)]
    columns: list[str] = []
    derived: str = ""
    jointly: bool = False

    @property
    def place(self) -> str:
        """Name its columns, its section or its field."""
        name, _, title = self.path.partition("[")
        return " | ".join(self.columns) or (title[:-1] if name == "body" else self.path)

    @property
    def is_by_agent(self) -> bool:
        """Tell whether an agent made one of its checks."""
        return any(name.endswith(" (agent)") for name in self.checked_by)


class _Citations(BaseModel):
    statements: list[CheckedStatement]


def _read_checked(data: bytes | None, page_id: str) -> list[CheckedStatement]:
    """Read a page's checked statements, if the release has a file of them."""
    return [] if data is None else parse_as(_Citations, data, citations_path(page_id)).statements


class CatalogueEntry(NamedTuple):
    """Holds what the catalogue, the feed and the sitemap need of one page."""

    id: str
    name: str
    summary: str
    other_words: str  # by which it is found: its aliases and tags
    facets: dict[str, str]
    standing: Standing
    reviewed: str  # the day of its latest review, or nothing
    scores: int


class PublishedPage:
    """Holds one record of a release, with what the manifest says of it."""

    def __init__(
        self, page_id: str, data: bytes, standing: Standing, citations: bytes | None = None
    ) -> None:
        self.id, self.standing = page_id, standing
        self.checked = _read_checked(citations, page_id)
        self._written = read_record(data, record_path(page_id))
        self.record = parse_as(_Record, self._written.file.data, record_path(page_id))

    @cached_property
    def meaning(self) -> Meaning:
        """Return what the page says. A record's fields are typed, so no wiki's schema is needed."""
        return meaning_of(self._written.fields, parse_body(self._written.body), STANDARD)

    @cached_property
    def entry(self) -> CatalogueEntry:
        """Return the page's entry in lists."""
        page, amendments = self.record.page, self.record.amendments
        reviews = [page.freshness.reviewed, *(each.reviewed for each in amendments)]
        facets = {
            "category": page.category,
            "status": page.status,
            "disposition": self.record.disposition.status,
            "licence": _licence_group(page.dataset.license),
        }
        return CatalogueEntry(
            self.id,
            page.name,
            page.summary,
            " ".join([*page.aliases, *page.tags]),
            facets,
            self.standing,
            max(reviews) if self.standing.state == "approved" else "",
            len(self.record.models_covered) + len(self.record.disposition.verified_results),
        )


def read_redirects(data: bytes) -> dict[str, str]:
    """Read `redirects.json`."""
    return parse_as(dict[_Id, _Id], data, "redirects.json")


def parse_as(shape: type[_Shape], data: Any, path: str) -> _Shape:
    """Read JSON, as bytes or as plain data, in this shape, or refuse the release."""
    adapter = TypeAdapter(shape)
    try:
        return (adapter.validate_json if isinstance(data, bytes) else adapter.validate_python)(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "its text"
        message = f"{path} is not as a release writes it, at {where}: {first['msg']}"
        raise Refused(message, "Make the release again.", code=Code.UNREADABLE) from None


def _licence_group(written: str) -> str:
    """Bring the many spellings of a licence under one name, so that a filter stays short."""
    named = licences_in(written)
    if len(named) == 1:
        return str(named[0])
    return "several" if named else "other" if written.strip() else "not stated"
