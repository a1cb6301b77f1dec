"""Gathers what `show` and `review` present of one page."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

from editor.claims.jobs.claims import ClaimChecker, ClaimsToRead
from editor.diff.jobs.comparison import (
    PageDiff,
    PageFile,
    approval_behind,
    compare_files,
    compare_read_with_approval,
    compare_with_approval,
)
from editor.diff.page import unsourced_facts
from editor.errors import Unreadable, UsageError
from editor.page.reader import Page
from editor.rules.signoffs.digest import Digests
from editor.rules.signoffs.stamps import SentBack
from editor.rules.state import Assessment, State
from editor.rules.summary import Summary
from editor.store.history import History
from editor.store.lineage import Node
from editor.threads.jobs.files import read_threads
from editor.threads.thread import Thread
from editor.watch.jobs.since_approval import SinceApproval, SourceChange, only_access_dates
from editor.wiki.history.approvals import Approval
from editor.wiki.history.revisions import Revisions
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


class ReviewKind(StrEnum):
    """What an approval of the page would vouch for."""

    FIRST = auto()  # all of it, as there is no approved revision to compare with
    RESEARCH = auto()  # new research, which changed it
    RENEWAL = auto()  # that the same words are still true
    AMENDMENT = auto()  # only the difference


class PendingSignoff(NamedTuple):
    """A sign-off that waits for the review. Only an amendment has a reason."""

    by: str
    date: str
    reason: str = ""


class LastRound(NamedTuple):
    """Holds a request for changes, the revision that was sent back, and the edits since."""

    request: SentBack
    since: PageDiff
    page: Page


class Briefing(NamedTuple):
    """A page, with what changed since its last approval and since it was sent back."""

    page: Page
    assessment: Assessment
    since_approval: PageDiff | None
    unsourced: list[str]
    caveat: str
    last_round: LastRound | None = None
    threads: Sequence[Thread] = ()
    claims: ClaimsToRead | None = None  # None without copies
    source_changes: Sequence[SourceChange] = ()  # since its approval, if it is a renewal
    approved: Page | None = None  # the revision that `since_approval` starts from

    @property
    def id(self) -> str:
        return self.assessment.id

    @property
    def digest(self) -> str:
        """Return the digest that covers the words, who signed them and the kind of review."""
        return self.assessment.summary.signoffs.review_digest

    @property
    def kind(self) -> ReviewKind:
        """Tell what an approval would vouch for."""
        if self.since_approval is None:
            return ReviewKind.FIRST
        if self.assessment.state is State.AMENDED:
            return ReviewKind.AMENDMENT
        is_same = only_access_dates(self.since_approval.changes)
        return ReviewKind.RENEWAL if is_same else ReviewKind.RESEARCH

    @property
    def is_renewed(self) -> bool:
        """Tell whether its sources were accessed again and nothing else changed, as by `renew`."""
        changes = self.since_approval.changes if self.since_approval else ()
        return self.kind is ReviewKind.RENEWAL and bool(changes or self.source_changes)

    @property
    def signed(self) -> Sequence[PendingSignoff]:
        """List the sign-offs that wait for this review, oldest first."""
        return waiting_signoffs(self.assessment)


def waiting_signoffs(page: Assessment) -> list[PendingSignoff]:
    """List the sign-offs that a review of the page would vouch for, oldest first."""
    signoffs = page.summary.signoffs
    amended = [
        PendingSignoff(each.stamp.name, each.stamp.date, each.reason) for each in signoffs.pending
    ]
    researched = PendingSignoff(signoffs.research.name, signoffs.research.date)
    return amended if page.state is State.AMENDED else [researched, *amended]


@dataclass(frozen=True)
class _HistoryKey:
    """Wraps a history for the cache. Two are equal if they have to give the same lineages."""

    key: Hashable
    history: History = field(compare=False)

    @classmethod
    def of(cls, committed: View, history: History) -> Self:
        repo, schema = history.repo, committed.schema.fingerprint
        return cls((repo.top, history.tip, history.folder, repo.shallow_edges, schema), history)


@lru_cache(maxsize=1)  # a server shows page after page of one commit, and this is most of the cost
def _lineages(key: _HistoryKey) -> dict[str, list[Node]]:
    return key.history.lineages


class BriefingBuilder:
    """Gathers what one person is shown of any number of pages, from one reading of the history."""

    def __init__(self, wiki: Wiki, view: View, reader: str) -> None:
        self._wiki, self._view, self._reader = wiki, view, reader
        self._checker = ClaimChecker(wiki)

    def briefing(self, read: Page, assessment: Assessment) -> Briefing:
        """Gather a page's earlier revisions, threads and claims, whatever its state."""
        page_id, summary = assessment.id, assessment.summary
        revisions, approval, change, earlier, caveat = None, None, None, None, ""
        try:
            if revisions := self._revisions(page_id):
                approval = approval_behind(revisions, summary.signoffs)
                change = self._compare(approval, read, summary) if approval else None
                earlier = last_round(revisions, read)
        except UsageError as error:
            caveat = f"No diff is shown: {error.message}."
        if retraction := self._view.policy.retractions.latest(page_id):
            caveat += f" It was retracted on {retraction.date}: {retraction.reason}"
        unsourced = unsourced_facts(change.changes) if change else []
        discussion = read_threads(self._view, page_id)
        for damaged in discussion.findings:
            caveat += f" The comment in {damaged.path} cannot be read: {damaged.message}."
        briefing = Briefing(
            read,
            assessment,
            change,
            unsourced,
            caveat.strip(),
            earlier,
            discussion.threads,
            approved=approval.page if approval and change else None,
        )
        if briefing.kind is ReviewKind.RENEWAL:
            briefing = self._with_source_changes(briefing)
        if not self._checker.has_copies(read):
            return briefing
        since = self._read_before(briefing)
        return briefing._replace(claims=ClaimsToRead(self._checker, page_id, read, since))

    def lines_since_approval(self, page: Summary, data: bytes) -> PageDiff | None:
        """Compare a file that has errors with its last approved revision, if it has one."""
        file = PageFile(page.id, page.path, data)
        return compare_with_approval(self._view, *self._past, file) if self._past else None

    def _with_source_changes(self, page: Briefing) -> Briefing:
        try:
            return page._replace(source_changes=self._since_approval.changes(page.id))
        except Unreadable as error:
            caveat = f"{page.caveat} {error.finding.path} cannot be read: {error.message}."
            return page._replace(caveat=caveat.strip())

    def _read_before(self, page: Briefing) -> Page | None:
        """Return the revision whose claims this reader need not read again, if there is one."""
        if page.last_round and page.last_round.request.by == self._reader:
            return page.last_round.page
        return page.approved if page.kind is ReviewKind.AMENDMENT else None

    def _compare(self, approval: Approval, page: Page, summary: Summary) -> PageDiff | None:
        if page.flaws:
            return self.lines_since_approval(summary, page.document.text.encode())
        return compare_read_with_approval(self._view, approval, page, summary)

    def _revisions(self, page_id: str) -> Revisions | None:
        if not self._past:
            return None
        committed, history = self._past
        if page_id not in committed.paths:
            return None
        return Revisions(
            committed, page_id, _lineages(_HistoryKey.of(committed, history))[f"{page_id}.md"]
        )

    @cached_property
    def _since_approval(self) -> SinceApproval:
        return SinceApproval(self._wiki, self._view, self._past[1] if self._past else None)

    @cached_property
    def _past(self) -> tuple[View, History] | None:
        if not self._wiki.repo.find_commit("HEAD"):
            return None
        committed = self._wiki.head_under(self._view.policy)
        return committed, committed.history()


def last_round(revisions: Revisions, new: Page) -> LastRound | None:
    """Compare a page with the revision that was last sent back, unless one was approved since."""
    # The request stays in the page while it is mended. What was read is where it first appears.
    requests = (
        node
        for node in revisions.nodes
        if (signoffs := revisions.signoffs(node)).is_sent_back
        and all(revisions.signoffs(old).sent_back != signoffs.sent_back for old in node.parents)
    )
    if (sent := next(requests, None)) is None:
        return None
    # A squash can join the request with later edits, which the reviewer has not read.
    page = revisions.page(sent)
    if page is None or page.flaws or revisions.signoffs(sent).mismatched(Digests.of(page)):
        return None
    for node in revisions.nodes:
        is_later = node.descends_from(sent) and not revisions.signoffs(node).is_sent_back
        if is_later and (not node.blob or revisions.approval_of(node)):
            return None
    old_file, new_file = (
        PageFile(revisions.page_id, new.path, each.document.text.encode()) for each in (page, new)
    )
    since = compare_files(old_file, new_file, new.schema, None)
    return LastRound(revisions.signoffs(sent).sent_back, since, page)
