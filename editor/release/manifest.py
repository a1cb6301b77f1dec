"""Reads and writes a release's stamp and options, from which it can be built again."""

import hashlib
import json
import re
from datetime import date, datetime
from typing import Any, NamedTuple, Self, get_args

from editor.errors import Refused
from editor.rules.settings import StalePolicy

FORMAT = 1
MANIFEST = "manifest.json"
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
        return Manifest(Build.from_published(manifest["build"]), options, files)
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

    def message(self, name: str) -> str:
        """Write the message of the tag called `name`."""
        lines = self.build.as_published()
        lines |= {"stale": self.stale, "manifest_sha256": self.manifest_sha256}
        return f"{_TAG_TITLE} {name}\n\n" + "".join(f"{k}: {v}\n" for k, v in lines.items())
