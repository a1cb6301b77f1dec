"""Reads a finished release back for the site, and ignores keys that later versions add."""

import json
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, Field, FiniteFloat, StringConstraints, TypeAdapter, ValidationError

from editor.claims.batch import Quote
from editor.errors import Code, Refused
from editor.page.licences import licences_in
from editor.page.markdown import parse_body
from editor.page.meaning import Meaning, meaning_of
from editor.page.record import record_path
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


class _Named(BaseModel):
    id: str


class Contents(BaseModel):
    """Holds the manifest's files, each with its SHA-256, its pages, and those that are behind."""

    files: dict[str, str]
    pages: dict[_Id, Standing]
    behind: list[_Named]
    left_out: list[_Named]


class Retraction(BaseModel):
    """Says when and why a page was taken out."""

    id: _Id
    name: str
    date: date
    by: str
    reason: str

    @property
    def said(self) -> tuple[str, str, str]:
        """Return what is the same under each id of a renamed page."""
        return self.name, self.date.isoformat(), self.reason


class Change(BaseModel):
    """Holds the old and the new value of a field, or the sentences that a section lost and got."""

    path: str
    old: Any
    new: Any


class Correction(BaseModel):
    """Holds what one release changed on one page."""

    id: _Id
    changes: list[Change]
    reasons: list[str]


class News(BaseModel):
    """Holds what one release changed."""

    tag: str | None
    since: str | None
    built_at: datetime
    added: list[_Id]
    corrected: list[Correction]
    retracted: list[Retraction]
    withdrawn: list[_Id]
    earlier: list["News"] = []

    @property
    def day(self) -> str:
        """Return the day of the release."""
        return self.built_at.date().isoformat()


@dataclass
class Release:
    """Holds the facts about a whole release that its pages show."""

    build: Build
    tag: str | None
    leads_to: dict[str, str]  # from each id, today's or an earlier one, to a published page
    pending: frozenset[str]  # the pages that have been edited since the published words
    retractions: dict[str, Retraction]
    news: list[News]  # the latest first; empty in a release from before they were told

    def __post_init__(self) -> None:
        self.name = self.tag or self.build.commit[:12]
        self.addresses = frozenset({*self.leads_to, *self.retractions})
        self.earlier_ids: dict[str, list[str]] = {}
        self.corrections: dict[str, list[tuple[News, Correction]]] = {}
        self.replaced: dict[str, list[Retraction]] = {}  # by the page that is now at the address
        for old, new in (pair for pair in self.leads_to.items() if pair[0] != pair[1]):
            self.earlier_ids.setdefault(new, []).append(old)
        for news in self.news:
            for each in news.corrected:
                self.corrections.setdefault(each.id, []).append((news, each))
            for gone in (each for each in news.retracted if each.id in self.leads_to):
                self.replaced.setdefault(self.leads_to[gone.id], []).append(gone)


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
    size: int | None
    size_note: str
    url: str
    license: str


class _Publisher(BaseModel):
    org: str


class _Saturation(BaseModel):
    status: str
    top_score: int | FiniteFloat | None
    as_of: str


class _Contamination(BaseModel):
    risk: str


class _Fields(BaseModel):
    name: str
    aliases: list[str]
    summary: str
    category: str
    subcategory: str
    status: str
    measures: str
    task_format: str
    repo_url: str
    tags: list[str]
    domains: list[_Named] = []
    refinements: list[_Named] = []
    sources: list[dict[str, Any]]
    lineage: dict[str, Any]
    metric: _Metric
    dataset: _Dataset
    publisher: _Publisher
    saturation: _Saturation
    contamination: _Contamination
    freshness: _Freshness


class _Record(BaseModel):
    page: _Fields
    body: str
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
    def is_by_agent(self) -> bool:
        """Tell whether an agent made one of its checks."""
        return any(name.endswith(" (agent)") for name in self.checked_by)


class _Citations(BaseModel):
    statements: list[CheckedStatement]


def _read_checked(data: bytes | None, page_id: str) -> list[CheckedStatement]:
    """Read a page's checked statements, if the release has a file of them."""
    return [] if data is None else parse_as(_Citations, data, citations_path(page_id)).statements


class CatalogueEntry(NamedTuple):
    """Holds what the catalogue, the comparison and the feed need of one page."""

    id: str
    name: str
    summary: str
    category: str
    aliases: list[str]
    topics: list[str]  # by which it is found too: its categories, domains and tags
    facets: dict[str, list[str]]
    compared: dict[str, tuple[str, str]]  # under each label, a value and a detail
    standing: Standing
    reviewed: str  # the day of its latest review, or nothing
    scores: int


class PublishedPage:
    """Holds one record of a release, with what the manifest says of it."""

    def __init__(
        self, page_id: str, data: bytes, standing: Standing, citations: bytes | None = None
    ) -> None:
        self.id, self.data, self.standing = page_id, data, standing
        self.checked = _read_checked(citations, page_id)
        self.record = parse_as(_Record, data, record_path(page_id))

    @cached_property
    def meaning(self) -> Meaning:
        """Return what the page says. A record's fields are typed, so no wiki's schema is needed."""
        return meaning_of(json.loads(self.data)["page"], parse_body(self.record.body), STANDARD)

    @cached_property
    def entry(self) -> CatalogueEntry:
        """Return the page's entry in lists."""
        page, amendments = self.record.page, self.record.amendments
        reviews = [page.freshness.reviewed, *(each.reviewed for each in amendments)]
        statuses = {page.status, *{page.saturation.status} & {"saturated"}}
        facets = {
            "category": [page.category],
            "status": sorted(statuses - {"unknown"} or statuses),
            "disposition": [self.record.disposition.status],
            "licence": [_licence_group(page.dataset.license)],
        }
        domains = (each.id for each in (*page.domains, *page.refinements))
        return CatalogueEntry(
            self.id,
            page.name,
            page.summary,
            page.category,
            page.aliases,
            list(filter(None, [page.category, page.subcategory, *domains, *page.tags])),
            facets,
            _compared(page),
            self.standing,
            max(reviews) if self.standing.state == "approved" else "",
            len(self.record.models_covered) + len(self.record.disposition.verified_results),
        )


def _compared(page: _Fields) -> dict[str, tuple[str, str]]:
    metric, dataset, saturation = page.metric, page.dataset, page.saturation
    unit = f" {metric.unit}" if metric.unit else ""
    direction = metric.direction.replace("_", " ") if metric.name else ""
    top = "" if saturation.top_score is None else f"top score {saturation.top_score}{unit}"
    is_saturated = page.status == "saturated" and saturation.status == "unknown"
    return {
        "Task": (page.task_format or page.measures or page.summary, page.category),
        "Size": ("" if dataset.size is None else f"{dataset.size:,}", dataset.size_note),
        "Metric": (metric.name, ", ".join(filter(None, [unit.strip(), direction]))),
        "Licence": (dataset.license, ""),
        "Saturation": (
            "saturated" if is_saturated else saturation.status,
            ", as of ".join(filter(None, [top, top and saturation.as_of])),
        ),
        "Contamination": (f"{page.contamination.risk} risk", ""),
    }


def read_redirects(data: bytes) -> dict[str, str]:
    """Read `redirects.json`."""
    return parse_as(dict[_Id, _Id], data, "redirects.json")


def parse_as(shape: type[_Shape], data: bytes, path: str) -> _Shape:
    """Read JSON in this shape, or refuse the release."""
    adapter: TypeAdapter[_Shape] = _adapter(shape)  # type: ignore[arg-type]
    try:
        return adapter.validate_json(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "its text"
        message = f"{path} is not as a release writes it, at {where}: {first['msg']}"
        raise Refused(message, "Make the release again.", code=Code.UNREADABLE) from None


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _licence_group(written: str) -> str:
    """Bring the many spellings of a licence under one name, so that a filter stays short."""
    named = licences_in(written)
    if len(named) == 1:
        return str(named[0])
    return "several" if named else "other" if written.strip() else "not stated"
