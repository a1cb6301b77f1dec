"""Reads and writes a release's stamp and options, from which it can be built again."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from typing import Any, NamedTuple, Self, get_args

from editor.errors import Refused
from editor.rules.settings import StalePolicy

FORMAT = 1
MANIFEST = "manifest.json"
CHANGES = "changes.json"
RETRACTIONS = "retractions.json"
_TAG_TITLE = "benchwiki release"


class Build(NamedTuple):
    """A release's stamp: its commit, its time, and the day that it is judged on."""

    commit: str
    built_at: datetime
    as_of: date

    @classmethod
    def from_published(cls, stamp: dict[str, Any]) -> Self:
        """Read a stamp from its published form."""
        if not re.fullmatch(r"[0-9a-f]{40}|[0-9a-f]{64}", stamp["commit"]):
            raise ValueError("not a full commit id")
        built_at = datetime.fromisoformat(stamp["built_at"])
        return cls(stamp["commit"], built_at, date.fromisoformat(stamp["eligibility_as_of"]))

    def as_published(self) -> dict[str, str]:
        """Return the stamp as every file of a release carries it."""
        return {
            "commit": self.commit,
            "built_at": self.built_at.isoformat(),
            "eligibility_as_of": self.as_of.isoformat(),
        }


class Options(NamedTuple):
    """The choices that a release was made with."""

    stale: StalePolicy
    publish: str
    strict: bool = False
    tag: str | None = None


class Manifest(NamedTuple):
    """The part of a manifest that is needed to rebuild or replace a release."""

    build: Build
    options: Options
    files: frozenset[str]
    tells_changes: bool = False  # as no release did before they were published
    previous: "Previous | None" = None


def read_manifest(data: bytes | None) -> Manifest | None:
    """Read a manifest, or return None for anything that is not one of ours."""
    try:
        manifest = json.loads(data or b"")
        if manifest["format_version"] > FORMAT:
            raise Refused("this release was made by a later benchwiki", "Upgrade benchwiki.")
        options = Options(**manifest["options"])
        if options.stale not in get_args(StalePolicy) or not isinstance(options.tag, str | None):
            return None
        files = frozenset(manifest["files"])
        build, previous = Build.from_published(manifest["build"]), manifest.get("previous")
        return Manifest(build, options, files, "previous" in manifest, Previous.read(previous))
    except (ValueError, KeyError, TypeError, RecursionError):
        return None


class TagStamp(NamedTuple):
    """What a release's tag says."""

    build: Build
    stale: StalePolicy
    manifest_sha256: str

    @classmethod
    def of(cls, build: Build, options: Options, manifest: bytes) -> Self:
        """Make the stamp for a release with this manifest."""
        return cls(build, options.stale, hashlib.sha256(manifest).hexdigest())

    @classmethod
    def from_message(cls, message: str) -> Self | None:
        """Read a tag's message, or return None if no release wrote it."""
        lines = dict(re.findall(r"(?m)^(\w+): (\S+)$", message))
        if not message.startswith(_TAG_TITLE) or lines.get("stale") not in get_args(StalePolicy):
            return None
        try:
            return cls(Build.from_published(lines), lines["stale"], lines["manifest_sha256"])
        except (ValueError, KeyError):
            return None

    def as_published(self) -> dict[str, str]:
        """Return the stamp as the lines of a tag have it."""
        own = {"stale": self.stale, "manifest_sha256": self.manifest_sha256}
        return self.build.as_published() | own

    def message(self, name: str, record: "TagRecord") -> str:
        """Write the message of the tag called `name`."""
        lines = self.as_published() | {"record": record.as_line()}
        return f"{_TAG_TITLE} {name}\n\n" + "".join(f"{k}: {v}\n" for k, v in lines.items())


class Previous(NamedTuple):
    """The tagged release before another one."""

    tag: str
    stamp: TagStamp
    recorded: int  # how many tags, from this one back, told their changes

    @classmethod
    def read(cls, data: dict[str, Any] | None) -> Self | None:
        """Read it from its published form, which is null for a first release."""
        if data is None:
            return None
        tag, stale, recorded = data["tag"], data["stale"], data["recorded"]
        if not (
            isinstance(tag, str) and stale in get_args(StalePolicy) and recorded in range(10**6)
        ):
            raise ValueError("not a release")
        stamp = TagStamp(Build.from_published(data), stale, data["manifest_sha256"])
        return cls(tag, stamp, int(recorded))

    def as_published(self) -> dict[str, Any]:
        """Return it as a manifest and a tag name it."""
        return {"tag": self.tag, "recorded": self.recorded} | self.stamp.as_published()


class TagRecord(NamedTuple):
    """What a release's tag keeps for rebuilding it, and for the releases that follow it."""

    previous: Previous | None
    changes: dict[str, Any]  # since that one; empty if there is none
    retracted: list[str]  # the ids in its `retractions.json`

    @classmethod
    def from_message(cls, message: str) -> Self | None:
        """Read a tag's record, or return None if it has none."""
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            if line := re.search(r"(?m)^record: (.*)$", message):
                data = json.loads(line[1])
                record = cls(Previous.read(data["previous"]), data["changes"], data["retracted"])
                return record if all(isinstance(each, str) for each in record._names()) else None
        return None

    def _names(self) -> Iterator[object]:
        """Yield all that later releases look up in it, or raise if a part is missing."""
        yield from self.retracted
        if self.previous:
            changes = self.changes
            yield from (*changes["added"], *changes["withdrawn"], *changes["vacated"])
            yield from (each["id"] for each in changes["corrected"])
            yield from (each[key] for each in changes["retracted"] for key in ("id", "name"))

    def as_line(self) -> str:
        """Write the record as one line of JSON."""
        previous = self.previous and self.previous.as_published()
        return json.dumps(self._asdict() | {"previous": previous}, sort_keys=True)
