"""Finds the revision of each working page that a release would publish, and when it expires."""

from datetime import date
from typing import NamedTuple

from editor.rules.context import Context
from editor.rules.copies import Withdrawal
from editor.rules.publication import why_unpublished
from editor.rules.standing import Standing, standing_of
from editor.rules.state import Assessment, assess
from editor.rules.summary import text_hash
from editor.wiki.view import View


class Publishable(NamedTuple):
    """The revision of a page that a release would publish."""

    expires: date
    is_stale: bool
    commit: str | None  # that holds a revision which is behind the page, if that is known
    is_behind: bool = False
    approval: str = ""  # the digest of its review


class Outlook(NamedTuple):
    """Says what a release would publish of some pages."""

    published: dict[str, Publishable]
    cut_off: list[str]  # before an upgrade, the pages whose approval lies beyond a shallow clone


def outlook_of(view: View, pages: list[Assessment], context: Context) -> Outlook:
    """Work out what a release would publish. A stale revision counts whatever `stale` says."""
    outlook = Outlook({}, [])
    for page in pages:
        standing, last = context.standing(page.summary), view.approvals.last(page.summary)
        if last and last is not standing.approval:  # before an upgrade, a draft may have one too
            standing = standing_of(page.summary, last, context)
        if standing.withdrawal is Withdrawal.CUT_OFF:
            outlook.cut_off.append(page.id)
        if standing.withdrawal:
            continue
        revision, approved = page, standing.approved
        if approved and (not standing.is_current or page.objections):
            revision = assess(approved, context.without_records, warnings=False)
        why = why_unpublished(revision, approved is not None, None, context, "publish")
        if revision.expires and not why:
            is_behind = approved is not None and not standing.is_current
            outlook.published[page.id] = Publishable(
                revision.expires,
                revision.expires < context.as_of,
                _commit_with(view, standing) if is_behind else None,
                is_behind,
                revision.summary.signoffs.approval,
            )
    return outlook


def _commit_with(view: View, standing: Standing) -> str | None:
    """Name a commit that holds the approved page: one that an upgrade found, or else HEAD."""
    approved = standing.approved
    assert standing.approval and approved
    if standing.approval.copy.commit or not (head := view.committed()):
        return standing.approval.copy.commit or None
    is_there = text_hash(head.snapshot.read(approved.path) or b"") == approved.text_hash
    return head.commit if is_there else None


def first_expiry(page: Assessment, published: Publishable | None) -> date | None:
    """Return when a page expires, or its published revision if that is sooner."""
    return min(filter(None, [page.expires, published and published.expires]), default=None)
