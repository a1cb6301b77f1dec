"""Gathers what `show` and `review` present of one page."""

from collections.abc import Collection, Sequence
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from editor.claims.jobs.claims import ClaimChecker, ClaimsToRead
from editor.claims.jobs.progress import Progress
from editor.claims.jobs.statements import PageStatements, ShownStatement
from editor.claims.quoting import QuoteStanding
from editor.claims.statement import statements_of
from editor.claims.tally import Tally
from editor.diff.jobs.comparison import (
    PageDiff,
    PageFile,
    compare_files,
    compare_read,
    compare_with_approval,
)
from editor.diff.page import unsourced_facts
from editor.errors import Refused, Unreadable
from editor.page.reader import Page, read_sound_page
from editor.rules import permission
from editor.rules.copies import NONE_STANDS
from editor.rules.signoffs.stamps import SentBack
from editor.rules.standing import Standing, standing_of
from editor.rules.state import Assessment, State
from editor.rules.summary import Summary
from editor.threads.jobs.files import read_threads
from editor.threads.thread import Thread
from editor.watch.changes import SourceChange
from editor.watch.jobs.since_approval import SinceApproval, only_access_dates
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today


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
    """Holds the requests for changes, the revision that was sent back, and the edits since."""

    requests: tuple[SentBack, ...]  # oldest first
    since: PageDiff
    page: Page

    @property
    def request(self) -> SentBack:
        """Return the latest request."""
        return self.requests[-1]

    def was_read_by(self, name: str) -> bool:
        """Tell whether this person is one of those who sent the page back."""
        return any(each.by == name for each in self.requests)


class Briefing(NamedTuple):
    """A page, with what changed since its last approval and since it was sent back."""

    page: Page
    assessment: Assessment
    since_approval: PageDiff | None
    unsourced: list[str]
    caveat: str
    statements: PageStatements
    agreed: Collection[str]  # the ids of those that the reader agreed with, and has not committed
    last_round: LastRound | None = None
    threads: Sequence[Thread] = ()
    claims: ClaimsToRead | None = None  # None without copies
    source_changes: Sequence[SourceChange] = ()  # since its approval, if it was researched again
    approved: Page | None = None  # the revision that `since_approval` starts from
    partners: Sequence[str] = ()  # the other writers, if the reader is one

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
        if self.since_approval is None or any(
            f.rule == "contradicts-copy" for f in self.assessment.findings
        ):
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
    def tally(self) -> Tally:
        """Count how far the page is backed and checked."""
        return Tally.of(list(self.statements.backed.values()))

    @property
    def doubtful(self) -> list[ShownStatement]:
        """List the statements under review that a source speaks against. A check settles a hint."""
        if not self.claims:
            return []
        approved = self.approved if self.kind is ReviewKind.AMENDMENT else None
        old = {each.id for each in statements_of(approved.meaning)} if approved else set()
        return [
            each
            for each in self.statements.shown
            if each.is_doubtful and each.id not in old and each.id not in self.agreed
            if not each.backed.checked_by
            or any(quote.standing is QuoteStanding.NOT_IN_COPY for quote in each.quotes)
        ]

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


class BriefingBuilder:
    """Gathers what one person is shown of any number of pages."""

    def __init__(self, wiki: Wiki, view: View, reader: permission.Reviewer) -> None:
        self._wiki, self._view, self._reader = wiki, view, reader
        self._checker = ClaimChecker(wiki, view)

    def briefing(self, read: Page, assessment: Assessment) -> Briefing:
        """Gather a page's earlier revisions, threads and claims, whatever its state."""
        page_id, summary = assessment.id, assessment.summary
        standing, approved, change, caveat = self._standing(summary), None, None, ""
        if standing.approval and standing.base:
            approved = self._view.approvals.page(standing.approval)
            if read.flaws or approved.flaws:
                change = self.lines_since_approval(summary, read.document.text.encode())
            else:
                change = compare_read(self._view, approved, standing.base, read, summary)
        elif standing.withdrawal:
            caveat = f"No diff is shown: {NONE_STANDS[standing.withdrawal]}."
        earlier = self._last_round(summary, read)
        if retraction := self._view.policy.retractions.latest(page_id):
            caveat += f" It was retracted on {retraction.date}: {retraction.reason}"
        unsourced = unsourced_facts(change.changes) if change else []
        discussion = read_threads(self._view, page_id)
        for damaged in discussion.findings:
            caveat += f" The comment in {damaged.path} cannot be read: {damaged.message}."
        statements = self._checker.statements(read)
        saved = Progress(self._view, page_id, self._reader.name).read()
        briefing = Briefing(
            read,
            assessment,
            change,
            unsourced,
            caveat.strip(),
            statements,
            [name for name, each in statements.backed.items() if each.version in saved],
            earlier,
            discussion.threads,
            approved=approved,
            partners=permission.partners(assessment, self._reader),
        )
        if briefing.kind in (ReviewKind.RENEWAL, ReviewKind.RESEARCH):
            briefing = self._with_source_changes(briefing)
        if not self._checker.has_copies(read):
            return briefing
        since = self._read_before(briefing)
        return briefing._replace(claims=ClaimsToRead(self._checker, page_id, read, since))

    def lines_since_approval(self, page: Summary, data: bytes) -> PageDiff | None:
        """Compare a file that has errors with its approved copy, if it has one."""
        if not ((standing := self._standing(page)).approval and standing.base):
            return None
        return compare_with_approval(
            self._view, standing.approval, PageFile(page.id, page.path, data)
        )

    def _standing(self, page: Summary) -> Standing:
        return standing_of(page, self._view.approvals.last(page), self._view.context(today()))

    def _last_round(self, summary: Summary, page: Page) -> LastRound | None:
        """Compare a page with the words that were last sent back, unless an approval followed."""
        if not (objection := self._view.approvals.last_objection(summary)):
            return None
        try:
            then = read_sound_page(objection.text.encode(), page.path, page.schema)
        except (Refused, UnicodeError):
            return None
        old, new = (
            PageFile(summary.id, page.path, each.document.text.encode()) for each in (then, page)
        )
        filed = self._view.approvals.objections(summary)
        beside = (o for o in filed if o.signoff == objection.signoff and o != objection)
        requests = tuple(each.request for each in (*beside, objection))
        return LastRound(requests, compare_files(old, new, page.schema, None), then)

    def _with_source_changes(self, page: Briefing) -> Briefing:
        try:
            changes, is_renewal = (
                self._since_approval.changes(page.id),
                page.kind is ReviewKind.RENEWAL,
            )
            return page._replace(source_changes=[c for c in changes if is_renewal or c.is_doubtful])
        except Unreadable as error:
            caveat = f"{page.caveat} {error.finding.path} cannot be read: {error.message}."
            return page._replace(caveat=caveat.strip())

    def _read_before(self, page: Briefing) -> Page | None:
        """Return the revision whose claims this reader need not read again, if there is one."""
        if page.last_round and page.last_round.was_read_by(self._reader.name):
            return page.last_round.page
        return page.approved if page.kind is ReviewKind.AMENDMENT else None

    @cached_property
    def _since_approval(self) -> SinceApproval:
        return SinceApproval(self._wiki, self._view)
