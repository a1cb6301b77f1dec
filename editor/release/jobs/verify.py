"""`verify`: building a release again from its stamp, and comparing every byte."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from editor.diff.jobs.comparison import PageDiff
from editor.diff.jobs.records import compare_contents
from editor.errors import Refused, UsageError
from editor.page.record import MAX_RECORD_BYTES
from editor.page.schema.schema import Schema
from editor.release.edition import Edition
from editor.release.jobs.editions import (
    build_edition,
    manifest_of,
    possible_editions,
    require_publishable,
    tagged_releases,
    wrongly_published,
)
from editor.release.jobs.history import find_previous, with_history
from editor.release.manifest import (
    CHANGES,
    MANIFEST,
    Build,
    Manifest,
    TagRecord,
    TagStamp,
    read_manifest,
)
from editor.store.discovery import existing_folder
from editor.store.files import read_file
from editor.store.release_folder import files_in
from editor.store.tags import TagSignature, all_tags, check_signature
from editor.wiki.arguments import job
from editor.wiki.wiki import Wiki

_MAX_MANIFEST_BYTES = 4 * MAX_RECORD_BYTES


class Difference(NamedTuple):
    """A file that is not as the rebuilt release has it."""

    path: str
    kind: Literal["altered", "added", "removed"]
    diff: PageDiff | None = None  # from the true record to this one


class Verified(NamedTuple):
    """The outcome of comparing a release with its rebuilding."""

    build: Build
    files: int
    differences: list[Difference]
    problems: list[str]
    tag: str | None
    tag_signature: str | None

    @property
    def is_sound(self) -> bool:
        """Tell whether the release is exactly what its commit gives."""
        return not self.differences and not self.problems


@job
def verify(wiki: Wiki, folder: str | os.PathLike[str], *, tag: str | None = None) -> Verified:
    """Build a release again from its stamp, and compare every byte.

    `tag` is the tag that the release has to match; by default, the one its manifest names.
    """
    root = existing_folder(wiki.start / folder)
    present = files_in(root)
    build, stored = _stamp(root, present)
    options = stored and stored.options
    if not wiki.repo.find_commit(build.commit):
        fix = "Fetch the wiki's whole history. If it is still missing, the stamp is false."
        raise Refused(f"the stamped commit {build.commit} is not in this repository", fix)
    tagged = tagged_releases(wiki.repo)
    own = next((name for name, stamp in tagged.items() if stamp.build == build), None)
    stale, strict, named = (
        (options.stale, options.strict, options.tag) if options else (None, False, own)
    )
    built = build_edition(wiki, build, stale, strict=strict, tag=named)
    previous = stored.previous if stored else find_previous(wiki, build)
    tells_changes = stored.tells_changes if stored else CHANGES in present
    # Only a tag can vouch that an upgraded wiki's release never had them.
    if tells_changes or (built.view.settings.is_upgraded and not named):
        built = with_history(wiki, built, previous).built
    edition = built.edition
    differences, files, manifest = _compare(wiki, edition, root, present, built.view.schema)
    if Difference(MANIFEST, "altered") in differences:
        given = _content(root / MANIFEST, _MAX_MANIFEST_BYTES)
        earlier = islice(possible_editions(built), 1, None)
        if found := next((each for each in earlier if manifest_of(each) == given), None):
            edition = found
            differences, files, manifest = _compare(wiki, edition, root, present, built.view.schema)
    problems = [
        f"{wrong}: an earlier benchwiki chose wrongly, so make a new release"
        for wrong in wrongly_published(edition, built.edition)
    ]
    try:
        require_publishable(edition)
    except Refused as error:
        problems.append(f"release would have refused this: {error.message}")
    tag, signature = tag or named, None
    if tag is not None:
        tag_problems, signature = _check_tag(wiki, tag, edition, manifest)
        problems += tag_problems
    elif previous and tagged.get(previous.tag) != previous.stamp:
        problems.append(f"it follows {previous.tag}, and no such release is tagged here")
    return Verified(build, files, differences, problems, tag, signature)


def _compare(
    wiki: Wiki, edition: Edition, root: Path, present: set[str], schema: Schema
) -> tuple[list[Difference], int, bytes]:
    """Return how a folder differs from an edition, with the edition's file count and manifest."""
    differences, expected, manifest = [], set(), b""
    for path, data in wiki.progress(edition.files(), edition.file_count, "Comparing"):
        expected.add(path)
        manifest = data  # it comes last
        if path not in present:
            differences.append(Difference(path, "removed"))
        elif (found := _content(root / path, len(data) + MAX_RECORD_BYTES)) != data:
            diff = _record_diff(path, data, found, schema)
            differences.append(Difference(path, "altered", diff))
    differences += [Difference(path, "added") for path in sorted(present - expected)]
    return differences, len(expected), manifest


def _content(path: Path, limit: int) -> bytes:
    return read_file(path, limit) if path.is_file() and not path.is_symlink() else b""


def _stamp(root: Path, present: set[str]) -> tuple[Build, Manifest | None]:
    if manifest := read_manifest(_content(root / MANIFEST, _MAX_MANIFEST_BYTES)):
        return manifest.build, manifest
    with suppress(ValueError, KeyError, TypeError, RecursionError):
        stamp = json.loads(_content(root / "build.json", MAX_RECORD_BYTES))
        return Build.from_published(stamp), None
    if present & {MANIFEST, "build.json"}:
        message = f"neither {MANIFEST} nor build.json holds a build stamp"
        raise Refused(message, "The release is damaged. Get it again.")
    raise UsageError(f"{root} is not a release", f"Give the folder that holds {MANIFEST}.")


def _record_diff(path: str, true: bytes, found: bytes, schema: Schema) -> PageDiff | None:
    if path.startswith("benchmarks/") and found.lstrip().startswith(b"{"):
        with suppress(Refused):
            return compare_contents((path, true), (path, found), schema)
    return None


def _check_tag(
    wiki: Wiki, name: str, edition: Edition, manifest: bytes
) -> tuple[list[str], str | None]:
    if not (tag := all_tags(wiki.repo).get(name)):
        return [f"there is no tag {name} here; if the remote has it, run: git fetch --tags"], None
    signature = check_signature(wiki.repo, tag)

    def problems() -> Iterator[str]:
        if tag.commit != edition.build.commit:
            yield f"the tag {name} is not an annotated tag on the stamped commit"
        elif TagStamp.from_message(tag.message) != TagStamp.of(
            edition.build, edition.options, manifest
        ):
            yield f"the tag {name} holds another stamp or another manifest's hash"
        elif TagRecord.from_message(tag.message) != (edition.history and edition.history.record):
            yield f"the tag {name} records other changes than the release has"
        if signature is TagSignature.BAD:
            yield f"the signature of the tag {name} is bad"

    return list(problems()), signature.value
