"""All that the wiki-wide and dated rules need of a page: small, and the same on any day."""

import hashlib
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePosixPath
from typing import Any, NamedTuple, Self
from urllib.parse import unquote

from editor.errors import Unreadable
from editor.findings import Finding, Place, Severity
from editor.page.nodes import Definition, LinkStart, Node, descendants
from editor.page.reader import Page, read_page
from editor.page.schema.schema import Schema
from editor.page.yamltext.tree import Path, dotted
from editor.rules import consistency, content
from editor.rules.registry import Level
from editor.rules.signoffs.digest import Digests, Version
from editor.rules.signoffs.people import without_address
from editor.rules.signoffs.stamps import Role, Signoffs
from editor.text import canonical_json, tidy

_PAGE_LINK = re.compile(r"(?:\./)?([^/:?#]+)\.md(?:#.*)?")
_NOT_PAGES = frozenset({"README", "AUTHORING", "CONTRIBUTING", "LICENSE"})


def is_page_name(stem: str) -> bool:
    return stem not in _NOT_PAGES and not stem.startswith(("_", "."))


class Mark(NamedTuple):
    """A value, and where it was written."""

    field: str
    value: str
    line: int
    column: int

    @property
    def place(self) -> Place:
        return Place(self.line, self.column)


class Summary(NamedTuple):
    id: str  # the file's name, whatever the page says
    path: str
    name: str = ""
    kind: str = ""
    category: str = ""
    digests: Digests | None = None  # None if some of the page could not be read
    signoffs: Signoffs = Signoffs()
    findings: tuple[Finding, ...] = ()
    names: tuple[Mark, ...] = ()
    links: tuple[Mark, ...] = ()
    dates: tuple[Mark, ...] = ()
    accessed: tuple[Mark, ...] = ()  # the days on which its sources were read
    signoff_marks: tuple[Mark, ...] = ()
    former_ids: tuple[str, ...] = ()
    merged_ids: tuple[str, ...] = ()
    metric: tuple[str, float | None, float | None] = ("", None, None)  # its unit and limits
    text_hash: str = ""  # of its file, whatever the line ends; empty if that cannot be read
    owner: str = ""

    @classmethod
    def from_json(cls, row: list[Any]) -> Self:
        """Rebuild a summary from the nested lists that `json` makes of one."""
        plain: Any = cls._make(row)
        findings = map(Finding._make, plain.findings)
        return cls(
            id=plain.id,
            path=plain.path,
            name=plain.name,
            kind=plain.kind,
            category=plain.category,
            digests=plain.digests and Digests(*plain.digests),
            signoffs=Signoffs.from_json(plain.signoffs),
            findings=tuple(each._replace(severity=Severity(each.severity)) for each in findings),
            names=tuple(map(Mark._make, plain.names)),
            links=tuple(map(Mark._make, plain.links)),
            dates=tuple(map(Mark._make, plain.dates)),
            accessed=tuple(map(Mark._make, plain.accessed)),
            signoff_marks=tuple(map(Mark._make, plain.signoff_marks)),
            former_ids=tuple(plain.former_ids),
            merged_ids=tuple(plain.merged_ids),
            metric=tuple(plain.metric),
            text_hash=plain.text_hash,
            owner=plain.owner,
        )

    @classmethod
    def unreadable(cls, finding: Finding) -> Self:
        return cls(PurePosixPath(finding.path).stem, finding.path, findings=(finding,))

    @property
    def earlier_ids(self) -> tuple[str, ...]:
        """List the other ids that lead to this page: its own, newest first, then duplicates'."""
        return (*reversed(self.former_ids), *sorted(self.merged_ids))

    @property
    def digest(self) -> str | None:
        """Return the digest of the meaning, in the version that new sign-offs use."""
        return self.digests.v2 if self.digests else None

    @property
    def revision_digest(self) -> str:
        """Return a digest of the words together with all their sign-offs."""
        return Version.V2.of_text(canonical_json(["revision", self.digest, self.signoffs]))

    @property
    def signed_digest(self) -> str | None:
        """Return the digest of the meaning, in the version that its sign-offs use."""
        return self.digests.by(self.signoffs.version) if self.digests else None

    @property
    def mismatched(self) -> list[Role]:
        """List the roles whose digest is not of this page. A page with flaws has none to judge."""
        return list(_mismatched(self.signoffs, self.digests)) if self.digests else []

    @property
    def signed_words(self) -> str:
        """Return the digest of the words if research or an amendment signs them, else nothing."""
        is_signed = self.signoffs.research.digest and Role.RESEARCH not in self.mismatched
        return self.digest or "" if is_signed else ""

    @property
    def is_as_reviewed(self) -> bool:
        """Tell whether the words are the ones that its reviews cover, with nothing pending."""
        signoffs = self.signoffs
        is_bound = signoffs.research.digest and signoffs.review.digest
        return bool(self.digest and is_bound and not self.mismatched and not signoffs.pending)

    def has_unseen_edit(self, before: "Summary") -> bool:
        """Tell whether the page was edited since `before` in a way that its v1 sign-offs miss."""
        return (
            self.signoffs.version is Version.V1
            and self.signoffs.research.digest == before.signoffs.research.digest
            and self.digest != before.digest
            and bool(self.digests and before.digests)
            and not (self.mismatched or before.mismatched)
        )

    def place_of_signoff(self, key: str) -> Place:
        """Where `freshness.<key>` is written, or else `freshness` itself."""
        places = {mark.field: mark.place for mark in self.signoff_marks}
        return places.get(f"freshness.{key}") or places.get("freshness", Place())


@lru_cache(maxsize=1 << 14)  # several rules ask, and the desk asks again at every request
def _mismatched(signoffs: Signoffs, digests: Digests) -> tuple[Role, ...]:
    return tuple(signoffs.mismatched(digests))


def text_hash(data: bytes) -> str:
    """Hash a file so that a checkout with other line ends gives the same."""
    return hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:32]


def summarize_file(data: bytes, path: str, schema: Schema) -> Summary:
    try:
        return summarize(read_page(data, path, schema))
    except Unreadable as error:
        return Summary.unreadable(error.finding)


def summarize(page: Page, *, warnings: bool = True) -> Summary:
    """Summarize a page. Without `warnings`, rules that cannot change its state are not run."""
    fields = page.fields
    flawed = {flaw.field for flaw in page.flaws}
    signoffs = Signoffs.of(fields.freshness)
    signed_keys = [
        role.key(part)
        for role, stamp in signoffs.present()
        for part in ("date", "name", "digest")
        if getattr(stamp, part)
    ]
    return Summary(
        id=PurePosixPath(page.path).stem,
        path=page.path,
        name="" if "name" in flawed else tidy(fields.name),
        kind=str(fields.page_kind),
        category="" if "category" in flawed else str(fields.category),
        digests=None if page.flaws else Digests.of(page),
        signoffs=signoffs,
        findings=(*page.flaws, *_content_findings(page, flawed, warnings)),
        names=_marks(page, *([] if "name" in flawed else [("name",)]), ("aliases",)),
        links=(
            *_marks(page, *(("lineage", key) for key in page.data["lineage"])),
            *_body_links(page),
        ),
        dates=_marks(page, ("released",), ("last_updated",), ("saturation", "as_of")),
        accessed=_marks(
            page,
            *(("sources", index, "accessed") for index in range(len(fields.sources))),
        ),
        text_hash=text_hash(page.document.text.encode()),
        owner=without_address(fields.owner_id) or tidy(fields.owner_id).strip("<>"),
        former_ids=tuple(fields.former_ids),
        merged_ids=tuple(fields.merged_ids),
        metric=(fields.metric.unit, fields.metric.min_score, fields.metric.max_score),
        signoff_marks=(
            Mark("freshness", "", *page.place_of(("freshness",))),
            *_marks(page, *(("freshness", key) for key in signed_keys)),
            *(
                Mark(dotted(path), "", *page.place_of(path))
                for index in range(len(fields.freshness.amendments))
                for path in [("freshness", "amendments", index)]
            ),
        ),
    )


def _content_findings(page: Page, flawed: set[str], warnings: bool) -> Iterator[Finding]:
    for rule, check in (content.rule.checks | consistency.rule.checks).items():
        if rule.level is Level.WARNING and not warnings:
            continue
        for problem in check(page):
            # A value that could not be read is reported once, not again as missing.
            if not any(re.match(rf"{re.escape(problem.field)}\b", field) for field in flawed):
                yield rule.finding(page.path, problem)


def _marks(page: Page, *paths: Path) -> tuple[Mark, ...]:
    marks = []
    for path in paths:
        value: Any = page.data
        for step in path:
            value = value[step]
        if isinstance(value, list):
            for index, item in enumerate(value):
                marks.append(Mark(dotted(path), tidy(item), *page.place_of((*path, index))))
        elif value:
            marks.append(Mark(dotted(page.as_written(path)), tidy(value), *page.place_of(path)))
    return tuple(marks)


def _body_links(page: Page) -> Iterator[Mark]:
    if ".md" not in page.document.body:
        return
    lines = page.document.clean_body.split("\n")
    for block in page.blocks:
        for url in dict.fromkeys(_linked_urls(block.node)):
            if (link := _PAGE_LINK.fullmatch(url)) and is_page_name(target := unquote(link[1])):
                written = (i for i in range(block.start, block.end) if url in lines[i])
                index = next(written, block.start)
                column = max(lines[index].find(url), 0) + 1
                yield Mark("body", target, *page.document.place_in_body(index, column))


def _linked_urls(block: Node) -> Iterator[str]:
    for node in descendants(block):
        if isinstance(node, LinkStart):
            yield node.target.url
        elif isinstance(node, Definition):
            yield node.url
