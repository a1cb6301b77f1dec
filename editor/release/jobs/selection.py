"""Chooses the revision of each page that a commit publishes, or says why there is none."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from editor.claims.jobs.ledgers import Ledgers
from editor.errors import Unreadable
from editor.page.reader import Page, read_page
from editor.page.schema.schema import Schema
from editor.release.edition import Content, Omission, Published
from editor.release.jobs.citations import checked_statements
from editor.rules.context import Context, Neighbours
from editor.rules.copies import Withdrawal
from editor.rules.objections import against_approval
from editor.rules.publication import why_unpublished
from editor.rules.settings import StalePolicy
from editor.rules.standing import Approval, standing_of
from editor.rules.state import Assessment, State, assess
from editor.rules.summary import Summary, summarize
from editor.store.git import needs_history
from editor.store.many_files import work_through
from editor.wiki.view import View


class Selection(NamedTuple):
    """The pages of a release, with those that are behind or left out."""

    pages: dict[str, Published]
    behind: list[Omission]
    left_out: list[Omission]


class Candidate(NamedTuple):
    """The revision of a page that is published unless a rule forbids it."""

    summary: Summary
    page: Page | None = None  # None if it cannot be read, and once it is packed
    is_reviewed: bool = False
    withdrawal: Withdrawal | None = None
    is_behind: bool = False  # it is not the page as the released commit has it
    commit: str = ""  # that holds a revision which is behind, if that is known
    body: str | None = None  # as it was approved, if the page was reformatted since
    content: Content | None = None
    statements: bytes = b""


class Selector:
    """Takes each page's approved copy. The rules of earlier releases are subclasses."""

    read: "staticmethod[[bytes, str, Schema], Page]" = staticmethod(read_page)

    def __init__(self, view: View, as_of: date, statements: bool = False) -> None:
        self.view, self._as_of = view, as_of
        self._ledgers = Ledgers(view) if statements else None
        self._alone = self.context(as_of, Neighbours.among({}))

    def select(self, stale: StalePolicy) -> Selection:
        """Choose the revision of each page that a release of this commit publishes."""
        view, newest, candidates, states = self.view, {}, {}, {}
        read = work_through(list(view.paths), self._read, view.shown_as("Reading pages"))
        for page_id, each in zip(view.paths, read, strict=True):
            newest[page_id], candidates[page_id], states[page_id] = each
        takes_research = view.settings.publish == "researched"
        summaries = {
            each.summary.id: each.summary
            for each in candidates.values()
            if each.is_reviewed or (takes_research and not each.withdrawal)
        }
        view.policy.check_signatures_ahead(summaries.values())
        context = self.context(self._as_of, Neighbours.among(summaries))
        pages: dict[str, Published] = {}
        behind, left_out, linked = [], [], set[str]()

        def consider(page_id: str, found: Candidate, head: Summary) -> None:
            rules = context.without_records if found.is_reviewed else context
            page = assess(found.summary, rules, warnings=False)
            reason = why_unpublished(page, found.is_reviewed, found.withdrawal, context, stale)
            if not reason and page.id in pages:
                reason = f"it was approved as {page.id}, which is now another page's id"
            if reason:
                left_out.append(Omission(page_id, reason))
                return
            pages[page.id] = _published(found, page, view.commit)
            linked.update(link.value for link in found.summary.links)
            if found.is_behind:
                # Of all that decides a state, only a loop of lineage needs the other pages.
                linked_up = assess(head, context.without_records, warnings=False)
                now = State.INVALID if linked_up.state is State.INVALID else states[head.id]
                why = f"its state is now {now}" if head.id == page_id else "it is being merged"
                behind.append(Omission(page.id, f"{why}; the last approved revision is published"))

        # A page that has its own id goes before one that was approved under an earlier id.
        for page_id, found in sorted(candidates.items(), key=lambda c: c[0] != c[1].summary.id):
            consider(page_id, found, newest[page_id])
        for page_id, found in candidates.items():
            for name, duplicate in self.duplicates(newest[page_id], found, page_id in pages):
                consider(name, self._packed(duplicate, newest[page_id]), newest[page_id])
        for page_id, found in candidates.items():
            if (name := found.summary.id) != page_id and (page := pages.get(name)):
                coming = sorted(linked & {page_id, *newest[page_id].former_ids})
                pages[name] = page._replace(coming_ids=tuple(coming))
        return Selection(dict(sorted(pages.items())), sorted(behind), sorted(left_out))

    def context(self, as_of: date, neighbours: Neighbours) -> Context:
        """Return what the pages are judged against."""
        return self.view.policy.context(as_of, neighbours, self.view.approvals)

    def approved(self, head: Candidate) -> Candidate:
        """Return a page's approved revision, or else `head` with why there is none."""
        page = head.summary
        standing = standing_of(page, self.view.approvals.last(page), self._alone)
        if standing.withdrawal is Withdrawal.CUT_OFF:
            raise needs_history(f"the last approved revision of {page.id}")
        if standing.withdrawal or not standing.approval:
            return head._replace(withdrawal=standing.withdrawal)
        if standing.is_current and not page.signoffs.is_sent_back:
            body = None
            # Another renderer may show a difference in what the digest takes for layout.
            if standing.approved and standing.approved.text_hash != page.text_hash:
                body = self.view.approvals.page(standing.approval).document.clean_body
            return head._replace(is_reviewed=True, body=body)
        return self._behind(standing.approval)

    def duplicates(
        self, head: Summary, found: Candidate, is_published: bool
    ) -> Iterator[tuple[str, Candidate]]:
        """Yield the pages that were merged into this one, until an approval of it says so."""
        is_settled = found.is_reviewed or is_published
        settled = (found.summary.id, *found.summary.earlier_ids) if is_settled else ()
        for name in (each for each in head.merged_ids if each not in settled):
            approval = self.view.approvals.of_duplicate(head, name)
            if approval and (page := approval.page):
                why = standing_of(page, approval, self._alone).withdrawal
                objections = self.view.approvals.objections(head)
                if any(against_approval(page.signoffs, page.signed_words, objections)):
                    why = Withdrawal.SENT_BACK
                yield name, self._behind(approval)._replace(withdrawal=why)

    def _behind(self, approval: Approval) -> Candidate:
        assert approval.page
        page = self.view.approvals.page(approval)
        return Candidate(approval.page, page, True, None, True, approval.copy.commit)

    def _read(self, page_id: str) -> tuple[Summary, Candidate, State | None]:
        """Return a page's summary, its candidate and, if that is behind, the page's own state."""
        view = self.view
        try:
            page = self.read(view.content(page_id), view.path_of(page_id), view.schema)
            # Only warnings and the places of findings need these, and they take much memory.
            summary = summarize(page, warnings=False)._replace(names=(), dates=(), signoff_marks=())
            head = Candidate(summary, page)
        except Unreadable as error:
            head = Candidate(Summary.unreadable(error.finding))
        found = self._packed(self.approved(head), head.summary)
        state = assess(head.summary, self._alone, warnings=False).state if found.is_behind else None
        return head.summary, found, state

    def _packed(self, found: Candidate, head: Summary) -> Candidate:
        """Keep of a parsed page only what is published, which is far smaller."""
        if not (page := found.page):
            return found
        holder = head if found.summary.id in (head.id, *head.former_ids) else found.summary
        statements = b""
        if self._ledgers and self._ledgers.files(holder) and not found.withdrawal:
            statements = checked_statements(self.view, page, found.summary, holder, self._alone)
        content = Content.of(page, found.body)
        return found._replace(page=None, body=None, content=content, statements=statements)


def _published(found: Candidate, page: Assessment, released_commit: str) -> Published:
    assert page.expires and page.summary.signed_digest and found.content
    return Published(
        id=page.id,
        source_commit=(found.commit or None) if found.is_behind else released_commit,
        digest=page.summary.signed_digest,
        is_reviewed=page.summary.signoffs.review.is_present,
        expires=page.expires,
        content=found.content,
        earlier_ids=page.summary.earlier_ids,
        statements=found.statements,
    )
