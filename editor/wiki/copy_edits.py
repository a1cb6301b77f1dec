"""Makes the edits with which a sign-off keeps its page's approved copy true."""

from editor.rules.copies import ApprovedCopy, Withdrawal, copy_path, plain_text
from editor.rules.signoffs.stamps import Signoffs
from editor.rules.standing import Standing
from editor.rules.summary import Summary
from editor.text import size_limit
from editor.wiki.transaction import Edit
from editor.wiki.view import View

# An objection's own file keeps the first of these. The others say nothing about the approval.
_NOT_KEPT = (None, Withdrawal.SENT_BACK, Withdrawal.DAMAGED, Withdrawal.CUT_OFF)


def copy_edit(view: View, name: str, copy: ApprovedCopy | None) -> Edit:
    """Return the edit that writes the copy of this name, or deletes one that is superseded."""
    path = copy_path(name)
    new = copy.content if copy else None
    return Edit(path, view.snapshot.read(path), new, is_moved=True, limit=size_limit(path))


def superseded_by_next(view: View, page: Summary, standing: Standing) -> tuple[str, ...]:
    """List every approval that the page's next one supersedes."""
    carried = {review.digest for review in page.signoffs.reviews}
    return tuple(sorted({*standing.known, *carried, *view.approvals.in_history(page)} - {""}))


def approving_edits(
    view: View, page: Summary, data: bytes, signoffs: Signoffs, supersedes: tuple[str, ...]
) -> list[Edit]:
    """Return the edits that make `data` the page's one approved copy."""
    copy = ApprovedCopy(signoffs.approval, page.digest or "", supersedes, text=plain_text(data))
    earlier = (each for each in dict.fromkeys(page.earlier_ids) if each not in view.paths)
    gone = [copy_edit(view, each, None) for each in earlier if each in view.approvals.names]
    return [copy_edit(view, page.id, copy), *gone]


def keeping_edits(view: View, page: Summary, standing: Standing) -> list[Edit]:
    """Return the edits that write down what only the page or its history says of its approval.

    New sign-offs take the place of that, which would lose an approval or hide a contradiction.
    """
    approval, why = standing.approval, standing.withdrawal
    if approval is None or why in (Withdrawal.DAMAGED, Withdrawal.CUT_OFF):
        return []
    is_news = why not in _NOT_KEPT and not approval.copy.withdrawn
    if approval.path and not is_news:
        return []
    copy = view.approvals.with_text(approval)
    if is_news:
        unknown = {review.digest for review in page.signoffs.reviews} - copy.known - {""}
        copy = copy._replace(withdrawn=str(why), rivals=tuple(sorted({*copy.rivals, *unknown})))
    if not approval.path:
        earlier = {*copy.supersedes, *view.approvals.in_history(page)} - {copy.approval}
        copy = copy._replace(supersedes=tuple(sorted(earlier)))
    return [copy_edit(view, approval.page.id if approval.page else page.id, copy)]
