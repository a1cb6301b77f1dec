"""Tells `renew` and its reviewer how a page's sources have changed since its approval."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from editor.claims.citations import Citations, Recorded, parse_citations
from editor.claims.jobs.citations import citations_path, read_citations
from editor.errors import Unreadable
from editor.page.changes.change import Change
from editor.store.history import History
from editor.watch.changes import SourceChange, changes_between
from editor.watch.jobs.watch import WatchedPage, Watcher
from editor.wiki.view import View
from editor.wiki.wiki import Wiki

__all__ = ["SinceApproval", "SourceChange", "only_access_dates"]


def only_access_dates(changes: Sequence[Change]) -> bool:
    """Tell whether a page differs as `renew` leaves it. One review serves for all such pages."""
    return all(each.is_in_source and each.field_steps[2:] == ("accessed",) for each in changes)


class _Baseline(NamedTuple):
    approved: Citations  # the record at the approval
    earliest: Citations  # that, and the first later record of each source that it lacks


class SinceApproval:
    """Compares sources with their records in history, as anyone can rewrite today's record."""

    def __init__(self, wiki: Wiki, view: View) -> None:
        self._wiki, self._view, self._watcher = wiki, view, Watcher(wiki, view)

    def watch(self, page_id: str) -> WatchedPage:
        """Tell how a page's sources stand against their record at its last approval."""
        now = read_citations(self._view, page_id)
        return self._watcher.watch(page_id, self._baseline(page_id, now).earliest.filled_from(now))

    def recorded_late(self, page_id: str) -> list[Recorded]:
        """List today's records of the sources that had none at the page's last approval."""
        now = read_citations(self._view, page_id)
        approved = self._baseline(page_id, now).approved
        return [source for source in now.sources if not approved.recorded(source.url)]

    def changes(self, page_id: str) -> list[SourceChange]:
        """List the sources that are not as at the approval. Damage raises `Unreadable`."""
        now = read_citations(self._view, page_id)
        approved, earliest = self._baseline(page_id, now)
        standings = self._watcher.watch(page_id, earliest).sources
        return list(changes_between(approved, earliest, now, standings))

    def _baseline(self, page_id: str, now: Citations) -> _Baseline:
        approved, found = Citations(), self._approving_commit(page_id)
        if found:
            with suppress(Unreadable):
                approved = read_citations(self._wiki.at(found[0]), found[1])
        earliest = approved
        if found and not all(approved.recorded(source.url) for source in now.sources):
            for record in self._records_after(found[0], page_id):
                earliest = earliest.filled_from(record)
        return _Baseline(approved, earliest)

    def _approving_commit(self, page_id: str) -> tuple[str, str] | None:
        """Find the commit that wrote the page's approval, and the id that the page had then."""
        approval = self._view.approvals.last(self._view.summary(page_id))
        if not (approval and approval.page and self._head and page_id in self._head.paths):
            return None
        commit, digest = approval.copy.commit, approval.copy.approval.encode()
        for revision in () if commit else self._page_history.of(self._head.version(page_id)):
            if digest in self._wiki.repo.blob(revision.version.blob):
                commit = revision.commit.id
            elif commit:
                break
        return (
            (commit, approval.page.id) if commit and self._wiki.repo.find_commit(commit) else None
        )

    def _records_after(self, commit: str, page_id: str) -> Iterator[Citations]:
        """Yield the page's records that were committed after this commit, oldest first."""
        repo, history = self._wiki.repo, self._record_history
        path = self._view.snapshot.in_repo(citations_path(self._view, page_id))
        revisions = filter(None, map(history.origin, history.every_version(path)))
        for revision in sorted(revisions, reverse=True):
            if repo.merge_base(revision.commit.id, commit) != revision.commit.id:
                with suppress(Unreadable):
                    yield parse_citations(repo.blob(revision.version.blob), path)

    @cached_property
    def _head(self) -> View | None:
        has_commits = self._wiki.repo.find_commit("HEAD")
        return self._wiki.head_under(self._view.policy) if has_commits else None

    @cached_property
    def _page_history(self) -> History:
        return self._wiki.head_under(self._view.policy).history()

    @cached_property
    def _record_history(self) -> History:
        folder = self._view.snapshot.in_repo(self._view.settings.citations)
        return History(self._wiki.repo, self._page_history.tip, folder)
