"""Holds the content of one release, and turns it into files."""

import hashlib
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple, Self

from editor.evidence.coverage import Coverage
from editor.evidence.gate import Disposition, Verdict
from editor.evidence.redirects import Redirects
from editor.page.reader import FrontMatter
from editor.page.record import json_bytes, published_fields, record_path
from editor.release.citations import citations_path
from editor.release.manifest import (
    CHANGES,
    FORMAT,
    MANIFEST,
    RETRACTIONS,
    Build,
    Options,
    Previous,
    TagRecord,
)
from editor.rules.signoffs.stamps import Signoffs


class Content(NamedTuple):
    """The words of a page that a release publishes, compressed, as all are held at once."""

    packed_fields: bytes
    packed_body: bytes
    amendments: tuple[dict[str, str], ...] = ()

    @classmethod
    def of(cls, page: FrontMatter, body: str | None = None) -> Self:
        """Take from a page all that is published, with this body in place of its own."""
        signoffs, fields = Signoffs.of(page.fields.freshness), published_fields(page)
        if signoffs.review.jointly:
            fields["freshness"]["reviewed_by"] = signoffs.reviewers(signoffs.review)
        amendments = tuple(signoffs.published_amendments())
        return cls.pack(fields, body or page.document.clean_body)._replace(amendments=amendments)

    @classmethod
    def pack(cls, fields: dict[str, Any], body: str) -> Self:
        """Compress these words."""
        return cls(zlib.compress(json.dumps(fields).encode(), 1), zlib.compress(body.encode(), 1))

    @property
    def body(self) -> str:
        """Unpack the body."""
        return zlib.decompress(self.packed_body).decode()

    def fields(self) -> dict[str, Any]:
        """Unpack the fields, anew on each call."""
        return dict(json.loads(zlib.decompress(self.packed_fields)))


class Published(NamedTuple):
    """The revision of a page that a release holds."""

    id: str
    source_commit: str | None  # None for a revision that is behind, whose commit is not known
    digest: str
    is_reviewed: bool
    expires: date
    content: Content
    earlier_ids: tuple[str, ...] = ()
    coming_ids: tuple[str, ...] = ()  # of a rename that waits for review, if others link to them
    statements: bytes = b""  # the file of the checked ones, compressed


class Omission(NamedTuple):
    """A page that is behind or left out, and why.

    The reason is published, so it never quotes words that nobody reviewed.
    """

    id: str
    reason: str


class History(NamedTuple):
    """What a release tells of its own changes, and of those before it."""

    previous: Previous | None
    changes: dict[str, Any]
    earlier: list[dict[str, Any]]  # the changes of earlier releases, the latest first
    retractions: list[dict[str, str]]

    @property
    def record(self) -> TagRecord:
        """Return what the release's tag keeps of this."""
        retracted = [each["id"] for each in self.retractions]
        return TagRecord(self.previous, self.changes if self.previous else {}, retracted)


@dataclass(frozen=True)
class Edition:
    """All that one release holds, before it is written."""

    build: Build
    options: Options
    pages: dict[str, Published]
    behind: list[Omission]
    left_out: list[Omission]
    verdicts: dict[str, Verdict]
    coverage: Coverage
    history: History | None = None  # None in a release from before changes were published

    def verdict(self, page_id: str) -> Verdict:
        """Return a page's eligibility, which is `unassessed` if it has no evidence."""
        return self.redirects.verdict(page_id, self.verdicts) or Verdict.unassessed(page_id)

    def models_covered(self, page_id: str) -> list[dict[str, Any]]:
        """Return a page's scores from model cards, under its id or an earlier one."""
        return self.redirects.models_covered(page_id, self.coverage)

    @cached_property
    def redirects(self) -> Redirects:
        """Return where the earlier ids of the published pages lead."""
        return Redirects({page.id: page.earlier_ids for page in self.pages.values()})

    @property
    def stale(self) -> list[Published]:
        """List the published pages whose sign-offs have expired."""
        return [page for page in self.pages.values() if page.expires < self.build.as_of]

    @property
    def file_count(self) -> int:
        """Count the files of its pages, and those that every release has."""
        of_pages = sum(1 + bool(page.statements) for page in self.pages.values())
        return of_pages + 3 + 2 * bool(self.history)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Yield each file's path and content, one at a time, the manifest last."""
        hashes = {}
        for path, content in self._contents():
            data = content if isinstance(content, bytes) else json_bytes(content)
            hashes[path] = hashlib.sha256(data).hexdigest()
            yield path, data
        yield MANIFEST, json_bytes(self._manifest(hashes))

    def _contents(self) -> Iterator[tuple[str, object]]:
        build = self.build.as_published()
        yield "build.json", build
        rows = []
        for page in self.pages.values():
            record: dict[str, Any] = {
                "build": build,
                "page": page.content.fields(),
                "body": page.content.body,
                "disposition": self.verdict(page.id).as_published(),
                "models_covered": self.models_covered(page.id),
            }
            if amendments := page.content.amendments:
                record["amendments"] = amendments
            yield record_path(page.id), record
            if page.statements:
                yield citations_path(page.id), zlib.decompress(page.statements)
            rows.append(_catalogue_row(record))
        catalogue = {
            "build": build,
            "eligibility_as_of": build["eligibility_as_of"],
            "active_ids": [row["id"] for row in rows if row["disposition"] == Disposition.ACTIVE],
            "counts": Counter(row["disposition"] for row in rows),
            "benchmarks": rows,
        }
        yield "catalogue.json", catalogue
        coming = {each: page.id for page in self.pages.values() for each in page.coming_ids}
        targets = {each: to for each, to in coming.items() if each not in self.pages}
        if targets := targets | self.redirects.targets:
            yield "redirects.json", targets
        if history := self.history:
            yield CHANGES, history.changes | {"earlier": history.earlier}
            yield RETRACTIONS, {"retractions": history.retractions}

    def _manifest(self, hashes: dict[str, str]) -> dict[str, Any]:
        previous = self.history and self.history.previous
        named = {"previous": previous and previous.as_published()} if self.history else {}
        return named | {
            "format_version": FORMAT,
            "build": self.build.as_published(),
            "options": self.options._asdict(),
            "files": hashes,
            "pages": {page.id: self._manifest_entry(page) for page in self.pages.values()},
            "behind": [omission._asdict() for omission in self.behind],
            "left_out": [omission._asdict() for omission in self.left_out],
        }

    def _manifest_entry(self, page: Published) -> dict[str, Any]:
        until = self.verdict(page.id).eligible_until
        return {
            "source_commit": page.source_commit,
            "digest": page.digest,
            "state": "approved" if page.is_reviewed else "researched",
            "stale": page.expires < self.build.as_of,
            "expires": page.expires.isoformat(),
            "eligible_until": until and until.isoformat(),
        }


def _catalogue_row(record: dict[str, Any]) -> dict[str, Any]:
    page, disposition = record["page"], record["disposition"]
    return {
        **{key: page[key] for key in ("id", "name", "category", "summary", "aliases")},
        "disposition": disposition["status"],
        "canonical_id": disposition["canonical_id"],
        "reasons": disposition["reasons"],
        "models_covered": len(record["models_covered"]),
    }
