"""Writes sign-offs into pages, with what has to be written down beside them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, partial
from types import MappingProxyType
from typing import Any, NamedTuple

from editor.claims.report import PageClaims
from editor.errors import BenchwikiError
from editor.page.schema.freshness import Stamp
from editor.rules import permission
from editor.rules.context import Context
from editor.rules.signoffs.digest import undated_digest
from editor.rules.signoffs.retractions import Retraction
from editor.rules.signoffs.stamps import Signoffs
from editor.rules.signoffs.writing import with_signoffs
from editor.rules.standing import Standing, standing_of
from editor.rules.state import Assessment, assess
from editor.rules.summary import Summary, summarize
from editor.store.branches import Branches
from editor.team.jobs.elsewhere import Elsewhere
from editor.threads.jobs.objections import filing_edits, objection_ids
from editor.threads.thread import Thread
from editor.watch.changes import SourceChange
from editor.wiki.commit_messages import Act
from editor.wiki.copy_edits import approving_edits, keeping_edits, superseded_by_next
from editor.wiki.signing import Signer, sign_each, signer_name
from editor.wiki.transaction import Edit, Transaction
from editor.wiki.view import View
from editor.wiki.writers import Writers

LATELY_DAYS = 30  # for so long, a source counts as opened lately
_NONE: Mapping[str, Sequence[Thread]] = MappingProxyType({})


class Signed(NamedTuple):
    """The outcome of signing some pages."""

    act: Act
    name: str
    pages: list[str]
    refused: dict[str, BenchwikiError]  # only with `keep_going`
    commit: str | None
    amended: Sequence[str] = ()  # those of the pages that are left with a pending amendment
    amendable: Sequence[str] = ()  # those that `research` signed where `amend` would have done
    cleared: Mapping[str, Sequence[Thread]] = _NONE  # by an approval, by page
    side_branch: str = ""  # where the sign-off waits to be merged
    claims: Sequence[PageClaims] = ()  # of the pages with copies, after `research` or `amend`
    unopened: Sequence[str] = ()  # researched, though no source was accessed lately
    unrecorded: Sequence[str] = ()  # researched, with too many passages for a file of citations
    left_open: Mapping[str, Sequence[Thread]] = _NONE  # other people's, after an approval
    source_changes: Mapping[str, Sequence[SourceChange]] = MappingProxyType({})  # at a renewal
    half_approved: Sequence[str] = ()  # jointly, and waiting for the other writer
    checked: Mapping[str, Sequence[str]] = MappingProxyType({})  # ids of statements, by page
    has_remote: bool = False  # so that the sign-off has yet to be shared
    elsewhere: Sequence[Elsewhere] = ()  # other branches' work on the amended pages

    @property
    def restored(self) -> list[str]:
        """List the pages that `amend` found back at their approved words."""
        amended = set(self.amended)
        return [page for page in self.pages if self.act is Act.AMEND and page not in amended]


class PageToSign:
    """A page as its signer finds it. A job may put other words in `page` before it is signed."""

    def __init__(self, view: View, context: Context, writers: Writers, page_id: str) -> None:
        self.view, self.context, self._writers = view, context, writers
        self._data = view.content(page_id)
        self.page = view.parse(self._data, view.path_of(page_id))
        self.found: Summary = summarize(self.page, warnings=False)
        self.assessment: Assessment = assess(self.found, context, warnings=False)
        permission.require_no_errors(self.found, view.approvals.damage(self.found))

    @property
    def summary(self) -> Summary:
        """Summarize the words that are to be signed."""
        return (
            self.found if self.page.document.text.encode() == self._data else summarize(self.page)
        )

    @cached_property
    def standing(self) -> Standing:
        """Tell which approval of the page counts."""
        return standing_of(self.found, self.view.approvals.last(self.found), self.context)

    @cached_property
    def supersedes(self) -> tuple[str, ...]:
        """List the approvals that a new one would supersede."""
        return superseded_by_next(self.view, self.found, self.standing)

    def stamp(self, signer: Signer) -> Stamp:
        """Return this person's unbound stamp, which names the objections before them."""
        objections = objection_ids(self.view, self.found)
        return Stamp(signer.day.isoformat(), signer.name, objections=objections)

    def writers_stamp(self, signer: Signer) -> Stamp:
        """Return the stamp of a researcher or amender, which also names the page's writers."""
        writers = self._writers.of(self.page, self.summary, self.standing, signer.name)
        return self.stamp(signer)._replace(writers=writers)

    @cached_property
    def with_all_writers(self) -> Assessment:
        """Return its assessment, with the writers whom an earlier version did not write down."""
        writers = self._writers.unrecorded(self.page, self.found, self.standing)
        return self.assessment._replace(writers=writers)

    @property
    def retractions(self) -> list[Retraction]:
        """List the page's retractions that a sign-off can name."""
        found = self.context.retractions.of(self.found.id, *self.found.former_ids)
        return [each for each in found if each.id]

    def retractions_of_its_words(self) -> list[Retraction]:
        """List the retractions of the words that are to be signed, whatever their dates and ids."""
        return [each for each in self.retractions if undated_digest(self.page) in each.digests]

    def edits(self, signoffs: Signoffs) -> list[Edit]:
        """Return the edits that give the page these sign-offs, and keep its records true."""
        view, found, data = self.view, self.found, self.page.document.text.encode()
        if signoffs != found.signoffs:
            data = with_signoffs(self.page, signoffs)
        edits = [Edit(self.page.path, self._data if self.page.path == found.path else None, data)]
        if signoffs.review_digest != found.signoffs.review_digest:
            edits += self._writers.files.edits(found, self.page.fields.id, signoffs)
        if signoffs.approval not in ("", found.signoffs.approval, *self.supersedes):
            return edits + approving_edits(view, found, data, signoffs, self.supersedes)
        if not signoffs.is_sent_back:
            edits += filing_edits(view, found, self.standing)
        return edits + keeping_edits(view, found, self.standing)


def sign_pages(
    tx: Transaction,
    pages: Sequence[str],
    act: Act,
    sign: Callable[[PageToSign, Signer], list[Edit]],
    name: str | None,
    keep_going: bool,
    reason: str = "",
    also: Callable[[View, Collection[str]], list[Edit]] = lambda view, signed: [],
    notes: Sequence[dict[str, Any]] = (),
) -> Signed:
    """Make the edits that `sign` returns for each page, and commit them together.

    `also` and `notes` are as in `sign_each`.
    """
    view = tx.working()
    signer = Signer(view, signer_name(tx, name), tx.today)
    find = partial(PageToSign, view, view.context(tx.today), Writers(tx, view))
    done = sign_each(
        tx,
        signer,
        act,
        view.resolve(pages),
        lambda page_id, signer: sign(find(page_id), signer),
        keep_going=keep_going,
        reason=reason,
        also=partial(also, view),
        notes=notes,
    )
    branches = Branches(tx.repo)
    branch = tx.branch or branches.current
    side = branch if branch != branches.main.name else ""
    return Signed(act, signer.name, *done, side_branch=side, has_remote=bool(branches.remote))
