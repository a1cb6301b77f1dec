"""Chooses the revision of each page that a commit publishes, or says why there is none."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from typing import NamedTuple

from editor.findings import Finding
from editor.page.reader import Page, read_page
from editor.page.schema.schema import Schema
from editor.release.edition import Content, Omission, Published
from editor.release.jobs.citations import Revision, checked_statements
from editor.rules.context import Context, Neighbours
from editor.rules.copies import Withdrawal
from editor.rules.objections import against_approval
from editor.rules.publication import why_unpublished
from editor.rules.settings import StalePolicy
from editor.rules.standing import Approval, standing_of
from editor.rules.state import Assessment, assess
from editor.rules.summary import Summary, summarize
from editor.store.git import needs_history
from editor.store.many_files import read_each
from editor.wiki.view import View

_Reader = Callable[[bytes, str, Schema], Page]


class Selection(NamedTuple):
    """The pages of a release, with those that are behind or left out."""

    pages: dict[str, Published]
    behind: list[Omission]
    left_out: list[Omission]


class Candidate(NamedTuple):
    """The revision of a page that is published unless a rule forbids it."""

    summary: Summary
    content: Content | None = None  # None if the page cannot be read
    is_reviewed: bool = False
    withdrawal: Withdrawal | None = None
    is_behind: bool = False  # it is not the page as the released commit has it
    commit: str = ""  # that holds a revision which is behind, if that is known
    approval: Approval | None = None  # that holds it


class Selector:
    """Takes each page's approved copy. The rules of earlier releases are subclasses."""

    read: "staticmethod[[bytes, str, Schema], Page]" = staticmethod(read_page)

    def __init__(self, view: View, as_of: date) -> None:
        self.view, self._as_of = view, as_of
        self._chosen: dict[str, Revision] = {}
        self._alone = self.context(as_of, Neighbours.among({}))

    def select(self, stale: StalePolicy) -> Selection:
        """Choose the revision of each page that a release of this commit publishes."""
        view, newest, candidates = self.view, {}, {}
        for page_id, head in self._newest_revisions():
            newest[page_id], candidates[page_id] = head.summary, self.approved(head)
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
            is_duplicate = page.id not in (head.id, *head.former_ids)
            holder = found.summary if is_duplicate else head
            self._chosen[page.id] = Revision(found.summary, holder, found.approval)
            linked.update(link.value for link in found.summary.links)
            if found.is_behind:
                now = assess(head, context, warnings=False)
                why = (
                    f"its state is now {now.state}" if head.id == page_id else "it is being merged"
                )
                behind.append(Omission(page.id, f"{why}; the last approved revision is published"))

        # A page that has its own id goes before one that was approved under an earlier id.
        for page_id, found in sorted(candidates.items(), key=lambda c: c[0] != c[1].summary.id):
            consider(page_id, found, newest[page_id])
        for page_id, found in candidates.items():
            for name, duplicate in self.duplicates(newest[page_id], found, page_id in pages):
                consider(name, duplicate, newest[page_id])
        for page_id, found in candidates.items():
            if (name := found.summary.id) != page_id and (page := pages.get(name)):
                coming = sorted(linked & {page_id, *newest[page_id].former_ids})
                pages[name] = page._replace(coming_ids=tuple(coming))
        return Selection(dict(sorted(pages.items())), sorted(behind), sorted(left_out))

    def with_statements(self, pages: dict[str, Published], use_cache: bool) -> dict[str, Published]:
        """Give the selected pages their checked statements."""
        found = checked_statements(self.view, self._chosen, self._alone, use_cache=use_cache)
        return pages | {name: pages[name]._replace(statements=found[name]) for name in found}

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
            return head._replace(is_reviewed=True)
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
        content = Content.of(self.view.approvals.page(approval))
        return Candidate(approval.page, content, True, None, True, approval.copy.commit, approval)

    def _newest_revisions(self) -> Iterator[tuple[str, Candidate]]:
        view = self.view
        read = partial(_read, schema=view.schema, read=self.read)
        found = read_each(
            view.snapshot, [*view.paths.values()], read, view.shown_as("Reading pages")
        )
        for page_id, each in zip(view.paths, found, strict=True):
            yield (
                page_id,
                Candidate(Summary.unreadable(each)) if isinstance(each, Finding) else each,
            )


def _read(data: bytes, path: str, schema: Schema, read: _Reader) -> Candidate:
    page = read(data, path, schema)
    return Candidate(summarize(page, warnings=False), Content.of(page))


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
    )
