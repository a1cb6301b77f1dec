"""Reads what a release says as a whole, and ignores keys that later versions add."""

from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, StringConstraints, TypeAdapter, ValidationError

from editor.errors import Code, Refused
from editor.page.schema.values import ID_PATTERN
from editor.release.manifest import Build

_Shape = TypeVar("_Shape")
PageId = Annotated[str, StringConstraints(pattern=f"^{ID_PATTERN}$")]


class Standing(BaseModel):
    """Holds what the manifest says of one page."""

    state: Literal["approved", "researched"]
    stale: bool
    expires: date
    eligible_until: date | None


class Named(BaseModel):
    """Holds an entry of which only the id is read."""

    id: str


class Contents(BaseModel):
    """Holds the manifest's files, each with its SHA-256, its pages, and those that are behind."""

    files: dict[str, str]
    pages: dict[PageId, Standing]
    behind: list[Named]
    left_out: list[Named]


class Retraction(BaseModel):
    """Says when and why a page was taken out."""

    id: PageId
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

    id: PageId
    changes: list[Change]
    reasons: list[str]


class News(BaseModel):
    """Holds what one release changed."""

    tag: str | None
    since: str | None
    built_at: datetime
    added: list[PageId]
    corrected: list[Correction]
    retracted: list[Retraction]
    withdrawn: list[PageId]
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


def read_redirects(data: bytes) -> dict[str, str]:
    """Read `redirects.json`."""
    return parse_as(dict[PageId, PageId], data, "redirects.json")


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
