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
        waiting, authors = self._newest(path, now), list[str]()
        if self._writes(now, waiting):
            with suppress(UsageError):
                authors.append(git_user(self._repo))  # of what is not committed yet
        seen, approved, is_cut_off = set(waiting), None, False
        while waiting:
            found = self._read((revision := waiting.pop()).version)
            if found and found.review and is_approved(found):
                approved = approved or found
                if counts(found.review.digest):
                    continue
            if self._history.is_cut_off(revision):
                is_cut_off = True
            else:
                parents = self._history.before(revision) or self._earlier(now, revision.order)
                authors += [revision.commit.author] if self._writes(found, parents) else []
                waiting += [each for each in parents if each not in seen]
                seen.update(parents)
        return Edits(authors, approved, is_cut_off)

    def first_with_review(self, path: str, now: Evidence) -> bytes | None:
        """Return the revision that added the file's review, if the file has kept it ever since."""
        found = None
        for newest in self._newest(path, now):
            for revision in self._history.of(newest.version):
                if evidence := self._read(revision.version):
                    if evidence.review != now.review:
                        break
                    found = None if self._history.is_cut_off(revision) else revision.version.blob
        return self._repo.blob(found) if found else None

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
