"""Chooses the revision of each page that a commit publishes, or says why there is none."""

from collections.abc import Callable, Iterator
from datetime import date
from functools import partial
from typing import NamedTuple

from editor.findings import Finding
from editor.page.reader import Page, read_page
from editor.page.schema.schema import Schema
from editor.release.edition import Content, Omission, Published
from editor.rules.context import Neighbours
from editor.rules.publication import LastReview, is_its_own_approval, why_unpublished
from editor.rules.settings import StalePolicy
from editor.rules.state import Assessment, assess
from editor.rules.summary import Summary, summarize
from editor.store.history import History
from editor.store.many_files import read_each
from editor.wiki.history.approvals import Approval, ReviewLost, last_approval
from editor.wiki.history.duplicates import approval_before_merge
from editor.wiki.history.first_rule import newest_review, read_as_at_first
from editor.wiki.view import View


class Selection(NamedTuple):
    """The pages of a release, with those that are behind or left out."""

    pages: dict[str, Published]
    behind: list[Omission]
    left_out: list[Omission]


class SelectionRule(NamedTuple):
    """How pages are read, and how the approved revision of one is found."""

    read: Callable[[bytes, str, Schema], Page]
    search: Callable[[View, History, str], Approval | None]


CURRENT_RULE = SelectionRule(read_page, last_approval)
FIRST_RULE = SelectionRule(read_as_at_first, newest_review)


class _Candidate(NamedTuple):
    summary: Summary
    content: Content | None = None  # None if the page cannot be read
    review: LastReview = LastReview.NEVER
    commit: str = ""  # empty for the page as it is in the released commit


def select(
    view: View, as_of: date, stale: StalePolicy, rule: SelectionRule = CURRENT_RULE
) -> Selection:
    """Choose the revision of each page that a release of this commit publishes."""
    history = view.history()
    newest, candidates = {}, {}
    # In one loop, so that the workers read on while this process searches the history.
    for page_id, read in _newest_revisions(view, rule):
        newest[page_id] = read.summary
        candidates[page_id] = _last_reviewed(view, history, read, rule)
    eligible = {LastReview.FOUND}
    if view.settings.publish == "researched":
        eligible.add(LastReview.NEVER)
    summaries = {c.summary.id: c.summary for c in candidates.values() if c.review in eligible}
    view.policy.check_signatures_ahead(summaries.values())
    context = view.policy.context(as_of, Neighbours.among(summaries))
    selection = Selection({}, [], [])
    linked: set[str] = set()

    def consider(page_id: str, found: _Candidate, head: Summary) -> None:
        page = assess(found.summary, context, warnings=False)
        reason = why_unpublished(page, found.review, context, stale)
        if not reason and page.id in selection.pages:
            reason = f"it was approved as {page.id}, which is now another page's id"
        if reason:
            selection.left_out.append(Omission(page_id, reason))
            return
        selection.pages[page.id] = _published(found, page, view.commit)
        linked.update(link.value for link in found.summary.links)
        if found.commit:
            now = assess(head, context, warnings=False)
            why = f"its state is now {now.state}" if head.id == page_id else "it is being merged"
            reason = f"{why}; the last approved revision is published"
            selection.behind.append(Omission(page.id, reason))

    # A page that has its own id goes before one that was approved under an earlier id.
    for page_id, found in sorted(candidates.items(), key=lambda c: c[0] != c[1].summary.id):
        consider(page_id, found, newest[page_id])
    for page_id, found in candidates.items():
        head = newest[page_id]
        for duplicate in _still_to_merge(view, head, found, page_id in selection.pages):
            if approval := approval_before_merge(view, history, head, duplicate):
                consider(duplicate, _approved(approval, approval.commit), head)
    for page_id, found in candidates.items():
        head = newest[page_id]
        if (name := found.summary.id) != page_id and (page := selection.pages.get(name)):
            coming = sorted(linked & {page_id, *head.former_ids})
            selection.pages[name] = page._replace(coming_ids=tuple(coming))
    return Selection(
        dict(sorted(selection.pages.items())), sorted(selection.behind), selection.left_out
    )


def _still_to_merge(view: View, head: Summary, found: _Candidate, is_published: bool) -> list[str]:
    """List the duplicates whose deletion no published or approved revision of the page covers."""
    is_unreviewed = found.review is LastReview.NEVER and not is_published
    settled = () if is_unreviewed else (found.summary.id, *found.summary.earlier_ids)
    return [each for each in head.merged_ids if each not in settled and each not in view.paths]


def _read(data: bytes, path: str, schema: Schema, rule: SelectionRule) -> _Candidate:
    page = rule.read(data, path, schema)
    return _Candidate(summarize(page, warnings=False), Content.of(page))


def _newest_revisions(view: View, rule: SelectionRule) -> Iterator[tuple[str, _Candidate]]:
    read, paths = partial(_read, schema=view.schema, rule=rule), list(view.paths.values())
    found = read_each(view.snapshot, paths, read, view.shown_as("Reading pages"))
    for page_id, each in zip(view.paths, found, strict=True):
        yield page_id, _Candidate(Summary.unreadable(each)) if isinstance(each, Finding) else each


def _last_reviewed(
    view: View, history: History, head: _Candidate, rule: SelectionRule
) -> _Candidate:
    """Return the page's last reviewed revision, or else `head` with why there is none."""
    page = head.summary
    if is_its_own_approval(page):
        return head._replace(review=LastReview.FOUND)
    try:
        approval = rule.search(view, history, page.id)
    except ReviewLost as lost:
        return head._replace(review=lost.why)
    if approval is None:
        return head
    is_newest = approval.blob == view.version(page.id).blob
    return _approved(approval, "" if is_newest else approval.commit)


def _approved(approval: Approval, commit: str) -> _Candidate:
    summary = summarize(approval.page, warnings=False)._replace(signoffs=approval.signoffs)
    return _Candidate(summary, Content.of(approval.page), LastReview.FOUND, commit)


def _published(found: _Candidate, page: Assessment, released_commit: str) -> Published:
    assert page.expires and page.summary.signed_digest and found.content
    return Published(
        id=page.id,
        source_commit=found.commit or released_commit,
        digest=page.summary.signed_digest,
        is_reviewed=page.summary.signoffs.review.is_present,
        expires=page.expires,
        content=found.content,
        earlier_ids=page.summary.earlier_ids,
    )
