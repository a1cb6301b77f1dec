"""Reads a released page back for the site, and ignores keys that later versions add."""

import json
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, FiniteFloat, StringConstraints

from editor.claims.batch import Quote
from editor.page.licences import licences_in
from editor.page.markdown import parse_body
from editor.page.meaning import Meaning, meaning_of
from editor.page.record import record_path
from editor.page.schema.schema import STANDARD
from editor.release.citations import citations_path
from editor.site.published import Named, Standing, parse_as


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
    domains: list[Named] = []
    refinements: list[Named] = []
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


def _licence_group(written: str) -> str:
    """Bring the many spellings of a licence under one name, so that a filter stays short."""
    named = licences_in(written)
    if len(named) == 1:
        return str(named[0])
    return "several" if named else "other" if written.strip() else "not stated"
