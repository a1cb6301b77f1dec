"""Defines the schemas of an evidence file and of the reference set."""

from datetime import date
from enum import StrEnum, auto
from typing import Annotated

from pydantic import Field

from editor.page.schema import values
from editor.page.schema.kinds import (
    Group,
    Kind,
    Many,
    PageId,
    RequiredText,
    Text,
    Texts,
    Url,
    one_of,
)


def _date(value: object) -> date:
    return date.fromisoformat(values.day(values.required_text(value)))


def _score(value: object) -> float:
    score = values.number(values.required_text(value))
    if score is None:
        raise values.bad_value("required", "is empty", "Fill it in.")
    return float(score)


Date = Annotated[date, Kind("YYYY-MM-DD", _date, {"type": "string", "format": "date"})]
Score = Annotated[float, Kind("number", _score, {"type": "number"})]


class Cohort(StrEnum):
    FRONTIER = auto()
    OPEN = auto()


class Openness(StrEnum):
    CLOSED = auto()
    OPEN_WEIGHT = auto()
    OPEN_SOURCE = auto()


class UsefulnessVerdict(StrEnum):
    USEFUL = auto()
    SATURATED = auto()
    UNKNOWN = auto()


class ReviewVerdict(StrEnum):
    APPROVED = auto()
    NEEDS_WORK = auto()


class DateType(StrEnum):
    EVALUATED = auto()
    PUBLISHED = auto()


class SourceKind(StrEnum):
    BENCHMARK_AUTHOR = auto()
    INDEPENDENT_EVALUATOR = auto()
    MODEL_PROVIDER = auto()


class ReferenceModel(Group):
    model_id: RequiredText
    domain: RequiredText
    organization: RequiredText
    cohort: Annotated[Cohort, one_of(Cohort, required=True)]
    openness: Annotated[Openness, one_of(Openness, required=True)]
    source_url: Url = ""
    rationale: Text = ""


class ReferenceSet(Group):
    """The models that stand for today's frontier and open cohorts, in each domain."""

    as_of: Date
    models: Annotated[list[ReferenceModel], Many()]


class Identity(Group):
    url: Url = ""
    rationale: Text = ""


class Usefulness(Group):
    verdict: Annotated[UsefulnessVerdict, one_of(UsefulnessVerdict, required=True)]
    rationale: Text = ""
    source_url: Url = ""


class Result(Group):
    model_id: RequiredText
    benchmark_version: RequiredText
    configuration: RequiredText
    score: Score
    unit: RequiredText
    source_url: Url
    evidence_date: Date
    date_type: Annotated[DateType, one_of(DateType, required=True)]
    verified_at: Date
    source_kind: Annotated[SourceKind, one_of(SourceKind, required=True)]


class EvidenceReview(Group):
    reviewer: RequiredText
    reviewed_at: Date
    verdict: Annotated[ReviewVerdict, one_of(ReviewVerdict, required=True)]
    rationale: Text = ""
    digest: Text = ""
    signature: Text = ""
    objections: Texts = Field(default_factory=list)
    retractions: Texts = Field(default_factory=list)
    follows: Text = ""
    jointly: Text = ""


class Evidence(Group):
    """What is known of whether one benchmark tells today's models apart."""

    candidate_id: PageId
    canonical_id: PageId
    domain: RequiredText
    researcher: RequiredText
    identity: Identity
    task: Text = ""
    metric: Text = ""
    protocol: Text = ""
    usefulness: Usefulness
    results: Annotated[list[Result], Many()] = Field(default_factory=list)
    review: EvidenceReview | None = None
    joint_review: EvidenceReview | None = None

    @property
    def is_alias(self) -> bool:
        return self.candidate_id != self.canonical_id
