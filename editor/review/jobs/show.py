"""Gathers all that bears on one page, in any state."""

from collections.abc import Sequence
from typing import NamedTuple

from editor.claims.jobs.claims import ClaimsToRead
from editor.diff.jobs.comparison import PageDiff
from editor.errors import BenchwikiError, Code, Refused, Unreadable, UsageError
from editor.page.reader import Page, read_page
from editor.review.jobs.briefing import Briefing, BriefingBuilder, LastRound
from editor.rules import permission
from editor.rules.copies import NONE_STANDS, Withdrawal
from editor.rules.standing import standing_of
from editor.rules.state import Assessment, assess
from editor.rules.summary import Summary, summarize
from editor.store.git import needs_history
from editor.threads.jobs.files import read_threads
from editor.threads.thread import Thread
from editor.wiki.arguments import job
from editor.wiki.page_findings import as_shown
from editor.wiki.signing import Signer, signer_name
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today


class Shown(NamedTuple):
    """A page as one person sees it. Its text, fields and digests come from one reading."""

    assessment: Assessment  # its state, findings, next step and sign-offs
    text: str  # the whole file
    name: str  # of the person, or empty if none is known
    refusal: BenchwikiError | None  # why they may not review it
    since_approval: PageDiff | None
    threads: Sequence[Thread]
    briefing: Briefing | None = None  # None if the file cannot be read as a page
    edit_would_bar: bool = False  # them from reviewing it

    @property
    def id(self) -> str:
        return self.assessment.id

    @property
    def page(self) -> Page | None:
        return self.briefing.page if self.briefing else None

    @property
    def approved(self) -> Page | None:
        """Return the last approved revision, if the page is readable and has one."""
        return self.briefing.approved if self.briefing else None

    @property
    def last_round(self) -> LastRound | None:
        """Return the last request for changes, with the revision that was sent back."""
        return self.briefing.last_round if self.briefing else None

    @property
    def claims(self) -> ClaimsToRead | None:
        """Return the claims, if any source has a copy. They are judged when they are asked for."""
        return self.briefing.claims if self.briefing else None

    @property
    def may_review(self) -> bool:
        return self.refusal is None

    @property
    def writers(self) -> list[str]:
        """List the people who wrote or signed what a review would approve."""
        return permission.barred(self.assessment)

    @property
    def partners(self) -> Sequence[str]:
        """List the writers with whom this person may approve the page jointly, and only so."""
        is_own = self.refusal is not None and self.refusal.code is Code.OWN_WORK
        return self.briefing.partners if self.briefing and is_own else ()

    @property
    def half_approved_by(self) -> list[str]:
        """List the writers whose half of a joint approval waits for another's."""
        return [half.name for half in permission.waiting_halves(self.assessment)]

    @property
    def digest(self) -> str | None:
        """Return the digest of the words, which every job that takes `expect` accepts."""
        return self.assessment.summary.digest

    @property
    def review_digest(self) -> str | None:
        """Return the digest for a review to expect, which also covers who signed the words."""
        may_decide = self.may_review or self.partners
        return self.briefing.digest if self.briefing and may_decide else None


class ApprovedWords(NamedTuple):
    """A page as it was last approved."""

    id: str  # that the page has now
    page: Page
    summary: Summary  # with its digest and sign-offs
    is_current: bool  # the page still says this

    @property
    def text(self) -> str:
        """Return the whole file."""
        return self.page.document.text


@job
def show(wiki: Wiki, page: str, name: str | None = None, *, quick: bool = False) -> Shown:
    """Gather all that bears on one page, even an unreadable one, as `name` sees it.

    Its findings are those of `check`. `quick` leaves out the warnings for which every other page
    has to be read, such as that of a shared alias.
    """
    view = wiki.working()
    (page_id,) = view.resolve([page])
    reader, nameless = _reader(wiki, name)
    data, read, summary = _read(view, page_id)
    assessment = assess(summary, view.context(today()), warnings=not quick)
    assessment = assessment._replace(findings=list(as_shown(view, page_id, assessment.findings)))
    person = Signer(view, reader, today())
    refusal = nameless or _refusal(assessment, person)
    builder, text = BriefingBuilder(wiki, view, person), data.decode(errors="replace")
    if read:
        found = builder.briefing(read, assessment)
        bars = permission.edit_would_bar(summary.signoffs, person)
        return Shown(
            assessment, text, reader, refusal, found.since_approval, found.threads, found, bars
        )
    change = builder.lines_since_approval(summary, data)
    return Shown(assessment, text, reader, refusal, change, read_threads(view, page_id).threads)


@job
def show_approved(wiki: Wiki, page: str) -> ApprovedWords:
    """Read a page's approved words. Raises `Refused` if no approval of it stands."""
    view = wiki.working()
    (page_id,) = view.resolve([page])
    found, context = view.summary(page_id), view.context(today())
    standing = standing_of(found, view.approvals.last(found), context)
    if standing.withdrawal is Withdrawal.CUT_OFF:
        raise needs_history(f"the last approved revision of {page_id}")
    if standing.withdrawal:
        why = NONE_STANDS[standing.withdrawal]
    elif not (standing.approval and (approved := standing.approved)):
        why = "it has never been approved"
    elif retraction := context.retraction_barring(approved):
        why = f"it was retracted on {retraction.date}"
    else:
        words = view.approvals.page(standing.approval)
        return ApprovedWords(page_id, words, approved, standing.is_current)
    fix = f"To read it as it is now: benchwiki show {page_id}"
    raise Refused(f"{page_id} has no approved words: {why}", fix, code=Code.NOT_READY)


def _reader(wiki: Wiki, name: str | None) -> tuple[str, UsageError | None]:
    """Return who is reading, or why that is not known: it takes no name just to read."""
    try:
        return signer_name(wiki, name), None
    except UsageError as error:
        if name is not None:
            raise
        return "", error


def _read(view: View, page_id: str) -> tuple[bytes, Page | None, Summary]:
    data = b""
    try:
        data = view.content(page_id)
        page = read_page(data, view.path_of(page_id), view.schema)
    except Unreadable as error:
        return data, None, Summary.unreadable(error.finding)
    return data, page, summarize(page)


def _refusal(page: Assessment, reviewer: Signer) -> BenchwikiError | None:
    try:
        permission.require_reviewable(page, reviewer)
    except (Refused, UsageError) as error:
        return error
    return None
