"""Finds an evidence file's last signed revision, and who has edited it since."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from editor.errors import UsageError
from editor.evidence.binding import Binding, binding_of, content_of
from editor.evidence.model import Evidence, EvidenceReview, ReviewVerdict
from editor.evidence.reading import evidence_in
from editor.store.history import History, Revision, Version
from editor.store.identity import git_user
from editor.store.snapshot import CommitSnapshot
from editor.wiki.view import View


class EvidenceHistory:
    """Reads the committed revisions of the working tree's evidence, in one pass of `git log`."""

    def __init__(self, view: View) -> None:
        self._view, self._repo = view, view.snapshot.repo

    def last_signed(self, path: str) -> Evidence | None:
        """Find the newest committed revision that was approved as it stood."""
        revisions = (self._read(revision.version) for revision in self._revisions(path))
        return next((each for each in revisions if each and self._is_signed(each)), None)

    def first_with(self, review: EvidenceReview, path: str) -> Evidence | None:
        """Find the revision that added this review, if the file has kept it ever since."""
        found = None
        for revision in self._revisions(path):
            if evidence := self._read(revision.version):
                if evidence.review != review:
                    break
                found = evidence
        return found

    def was_edited_by(self, name: str, path: str, now: Evidence, *, moved: bool = False) -> bool:
        """Tell whether this person edited the file since it was signed or got a new researcher.

        The commit that added the file is no edit, as its author may have committed another's work.
        It does count if the file was `moved` here from another path.
        """
        people = self._view.policy.people
        for author, before, after in self._edits(path, now):
            if (before or moved) and people.alike(author, name):
                return True
            is_taken_over = before and not people.same(before.researcher, after.researcher)
            if is_taken_over or (before and self._is_signed(before)):
                break
        return False

    def _edits(self, path: str, now: Evidence) -> Iterator[tuple[str, Evidence | None, Evidence]]:
        """Yield each change of meaning, newest first: its author, and the two sides."""
        author = ""
        with suppress(UsageError):
            author = git_user(self._repo)  # of what is not committed yet
        after = now
        for revision in self._revisions(path):
            before = self._read(revision.version)
            if before is None:
                continue
            if content_of(before) != content_of(after):
                yield author, before, after
            # Joining two people's edits is no edit.
            author, after = revision.commit.author if len(revision.parents) < 2 else "", before
        yield author, None, after

    def _is_signed(self, evidence: Evidence) -> bool:
        is_approved = evidence.review and evidence.review.verdict is ReviewVerdict.APPROVED
        binding = binding_of(evidence, self._view.policy.signatures)
        return bool(is_approved) and binding is Binding.BOUND

    def _revisions(self, path: str) -> Iterator[Revision]:
        if self._committed:
            head, history = self._committed
            if head.read(path) is not None:
                yield from history.of(Version(head.in_repo(path), head.blob_id(path)))

    def _read(self, version: Version) -> Evidence | None:
        return evidence_in(self._repo.blob(version.blob))

    @cached_property
    def _committed(self) -> tuple[CommitSnapshot, History] | None:
        if not (commit := self._repo.find_commit("HEAD")):
            return None
        head = CommitSnapshot(self._repo, self._view.snapshot.prefix, commit)
        return head, History(self._repo, commit, head.in_repo(self._view.settings.evidence))
