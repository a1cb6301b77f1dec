"""Finds in the history who wrote evidence, and where a review was typed."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from typing import NamedTuple

from editor.errors import UsageError
from editor.evidence.binding import content_of, is_approved
from editor.evidence.model import Evidence
from editor.evidence.reading import evidence_in
from editor.store.history import History, Revision, Version
from editor.store.identity import git_user
from editor.store.snapshot import CommitSnapshot
from editor.text import canonical_json
from editor.wiki.view import View


class Edits(NamedTuple):
    """Says who has edited evidence since its last approval."""

    authors: list[str]
    approved: Evidence | None  # the newest revision that was approved, even if that was undone
    is_cut_off: bool  # a shallow clone may hide more of them


class EvidenceHistory:
    """Reads the committed revisions of a view's evidence, in one pass of `git log`."""

    def __init__(self, view: View) -> None:
        self._head, self._repo = view.committed(), view.snapshot.repo
        self._read = cache(lambda version: evidence_in(self._repo.blob(version.blob)))

    def edits(self, path: str, now: Evidence, counts: Callable[[str], bool]) -> Edits:
        """Walk back to the last approval whose digest `counts`."""
        newest, authors = self._newest(path, now), list[str]()
        if self._writes(now, newest):
            with suppress(UsageError):
                authors.append(git_user(self._repo))  # of what is not committed yet
        edits = self._edits_up_to(newest, now, counts)
        return edits._replace(authors=[*authors, *edits.authors])

    def _edits_up_to(
        self, newest: list[Revision], now: Evidence, counts: Callable[[str], bool]
    ) -> Edits:
        if not newest:
            return Edits([], None, False)
        history, walked, bases, approved = self._history, list(newest), list[Revision](), None
        for revision in walked:
            if (found := self._read(revision.version)) and found.review and is_approved(found):
                approved = approved or found
                if counts(found.review.digest):
                    bases.append(revision)
                    continue
            walked += [each for each in self._before(revision, now) if each not in walked]
        edits = [each for each in walked if each not in bases]
        edits += list(history.redone(edits, bases))
        whole = [each for each in edits if not history.is_cut_off(each)]
        written = (e for e in whole if self._writes(self._read(e.version), self._before(e, now)))
        authors = [name for each in written for name in self._authors(each, now)]
        return Edits(authors, approved, whole != edits)

    def _authors(self, revision: Revision, now: Evidence) -> list[str]:
        """Name a commit's authors. A squash that brings a review names its reviewer among them."""
        read = (self._read(each.version) for each in (revision, *self._before(revision, now)))
        review, *earlier = (each.review if each else None for each in read)
        others = (
            [] if review and review not in earlier else self._history.co_authors(revision.commit)
        )
        return [revision.commit.author, *others]

    def first_with_review(self, path: str, now: Evidence) -> tuple[bytes, list[str]] | None:
        """Return the revision that added the review which the file has kept, and its writers."""
        found = None
        for newest in self._newest(path, now):
            for revision in self._history.of(newest.version):
                if evidence := self._read(revision.version):
                    if evidence.review != now.review:
                        break
                    found = revision
        if not found or (edits := self._edits_up_to([found], now, bool)).is_cut_off:
            return None
        return self._repo.blob(found.version.blob), edits.authors

    def _before(self, revision: Revision, now: Evidence) -> list[Revision]:
        return self._history.before(revision) or self._earlier(now, revision.order)

    def _writes(self, new: Evidence | None, parents: list[Revision]) -> bool:
        """Tell whether a revision says anything new. Joining two people's edits does not."""
        olds = [content_of(old) for each in parents if (old := self._read(each.version))]
        if len(parents) < 2:
            return new is None or olds != [content_of(new)]
        return new is not None and not _words(content_of(new)) <= _words(olds)

    def _newest(self, path: str, now: Evidence) -> list[Revision]:
        if not self._head:
            return []
        head = self._head.snapshot
        assert isinstance(head, CommitSnapshot)
        if head.read(path) is None:
            return self._earlier(now, -1)
        found = self._history.origin(Version(head.in_repo(path), head.blob_id(path)))
        return [found] if found else []

    def _earlier(self, now: Evidence, order: int) -> list[Revision]:
        """Find the revision before a move, which is the last one with the same id."""
        versions = self._by_id.get(now.candidate_id, ())
        return sorted(found for each in versions if (found := self._history.origin(each, order)))[
            :1
        ]

    @cached_property
    def _by_id(self) -> dict[str, list[Version]]:
        found: dict[str, list[Version]] = {}
        for version in self._history.versions:
            if version.path.endswith(".json") and (evidence := self._read(version)):
                found.setdefault(evidence.candidate_id, []).append(version)
        return found

    @cached_property
    def _history(self) -> History:
        head = self._head
        assert head
        return History(self._repo, head.commit, head.snapshot.in_repo(head.settings.evidence))


def _words(content: object) -> set[str]:
    return set(re.findall(r"[\w.]+", canonical_json(content)))
