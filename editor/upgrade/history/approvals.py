"""Finds a page's last approved revision in its history. Earlier releases published that."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from editor.page.reader import Page
from editor.rules.copies import Withdrawal
from editor.rules.signoffs.stamps import Role, Signoffs
from editor.store.git import needs_history
from editor.store.history import History
from editor.store.lineage import Node
from editor.upgrade.history.revisions import Revisions, id_at
from editor.wiki.view import View


class ApprovedRevision(NamedTuple):
    """A revision that a review covers, with the sign-offs that it had."""

    page: Page
    signoffs: Signoffs  # bound, even if the revision is older than its adoption
    commit: str
    blob: str


class ReviewLost(Exception):
    """The page had a review, and no revision of it stands approved."""

    def __init__(self, why: Withdrawal) -> None:
        super().__init__(why)
        self.why = why


def last_approval(view: View, history: History, page_id: str) -> ApprovedRevision | None:
    """Find the latest revision that was approved as it stood, or None if there was no review.

    Raises `ReviewLost` if that approval was withdrawn, or cannot be told or found.
    """
    return approval_among(Revisions.of(view, history, page_id))


def approval_among(revisions: Revisions, kept: str = "") -> ApprovedRevision | None:
    """Do the search of `last_approval` in these revisions, starting from the first.

    Of rival approvals on merged branches, the one whose digest is `kept` is taken, to be amended.
    """
    page_id, latest = revisions.page_id, _latest(revisions)
    _require_history(revisions, latest, page_id)
    since_added = list(_ancestry(revisions.nodes, _made_from))
    if not latest or not any(node in latest for node in since_added):
        if carried := {each for node in since_added for each in revisions.carried(node.blob)}:
            known = {each for tip in latest for each in revisions.carried(tip.blob)}
            is_known = carried <= known | set(latest.values())
            raise ReviewLost(Withdrawal.DELETED if is_known else Withdrawal.LOST)
        return None
    latest = {tip: approval for tip, approval in latest.items() if approval == kept} or latest
    approval, *rivals = set(latest.values())
    if rivals:
        raise ReviewLost(Withdrawal.DISPUTED)
    if why := _withdrawal(revisions, approval, list(latest)):
        raise ReviewLost(why)
    found = _covered_by(revisions, approval, since_added)
    if found.signoffs.amendments:
        _require_standing(revisions, set(revisions.carried(found.blob)) - {approval})
    if any(node.is_cut_off and node.commit == found.commit for node in revisions.nodes[1:]):
        raise needs_history(f"the last approved revision of {page_id}")
    return found


def _withdrawal(revisions: Revisions, approval: str, tips: list[Node]) -> Withdrawal | None:
    """Tell how the approval of these revisions was withdrawn, if it was."""
    if why := _sending_back(revisions, approval, tips):
        return why
    is_reverted = any(_reverts(revisions, node, approval) for node in _after(revisions, tips))
    return Withdrawal.REVERTED if is_reverted else None


def _require_standing(revisions: Revisions, bases: set[str]) -> None:
    """Raise `ReviewLost` if one of the approvals that an amendment rests on was withdrawn."""
    for base in sorted(bases):
        carriers = list(revisions.carriers(base, lambda _: True))
        # After a squash, no revision may be left that had just this approval.
        tips = [node for node in carriers if revisions.approval_of(node) == base] or [
            node for node in carriers if set(node.parents).isdisjoint(carriers)
        ]
        if _withdrawal(revisions, base, tips):
            raise ReviewLost(Withdrawal.BASE_WITHDRAWN)
        if any(node.is_cut_off for node in carriers):
            raise needs_history(f"the last approved revision of {revisions.page_id}")


def _latest(revisions: Revisions) -> dict[Node, str]:
    """Find the approved revisions that no later approval replaced, each with its approval."""
    tips: dict[Node, str] = {}
    for node in revisions.nodes:
        is_passed = any(tip.descends_from(node) for tip in tips)
        if not is_passed and (approval := revisions.approval_of(node)):
            tips[node] = approval

    # A branch that only reformats an approved page does not make that approval a new one.
    def replaces(one: Node, other: Node) -> bool:
        earlier = (node for node in revisions.nodes if one.descends_from(node))
        return tips[one] != tips[other] and tips[other] in map(revisions.approval_of, earlier)

    standing = {
        tip: approval
        for tip, approval in tips.items()
        if not any(replaces(other, tip) and not replaces(tip, other) for other in tips)
    }
    return standing or tips


def _after(revisions: Revisions, tips: list[Node]) -> Iterator[Node]:
    """Yield the revisions that came after the approved ones, or beside them on another branch."""
    return (node for node in revisions.nodes if not any(tip.descends_from(node) for tip in tips))


def _sending_back(revisions: Revisions, approval: str, tips: list[Node]) -> Withdrawal | None:
    """Tell whether the approved research, or an approved amendment, was sent back.

    Sending back a renewal withdraws nothing.
    """
    bound = revisions.bindings(tips[0]).get(approval, revisions.signoffs(tips[0]))
    amendments = {each.stamp.digest for each in bound.settled}
    # A merge can put a request beside the review, which does not answer it.
    unanswered = {
        revisions.signoffs(tip).sent_back for tip in tips if revisions.signoffs(tip).is_sent_back
    }
    later = set(_after(revisions, tips))
    for node in revisions.nodes if unanswered else later:
        signoffs = revisions.signoffs(node)
        request = signoffs.sent_back
        if (
            signoffs.is_sent_back
            and (node in later or request in unanswered)
            and all(revisions.signoffs(parent).sent_back != request for parent in node.parents)
        ):
            if not signoffs.review.digest and revisions.has_research(node, bound.research):
                return Withdrawal.SENT_BACK
            if signoffs.pending and signoffs.last_link in amendments:
                return Withdrawal.AMENDMENT_SENT_BACK
    return None


def _reverts(revisions: Revisions, node: Node, approval: str) -> bool:
    """Tell whether a commit undid an approval, by `git revert` or by hand. No merge does."""
    if node.is_merge or not node.blob:
        return False
    # Git names the commit, which shows a revert even where a merge driver kept the sign-offs.
    for undone in node.reverts:
        if approval in set(revisions.carried(undone.after)) - set(revisions.carried(undone.before)):
            return True
    if not node.parents or approval in revisions.carried(node.blob):
        return False
    before, after = revisions.signoffs(node.parents[0]), revisions.signoffs(node)
    if approval in revisions.carried(node.parents[0].blob) and before.research == after.research:
        if before.review == after.review and len(after.settled) < len(before.settled):
            return True
        # Research that is signed again on the same day clears the review in the same way.
        is_research = signs_research(node.message, id_at(node)) and not node.reverts
        return not after.review.digest and not is_research
    twins = (old for old in revisions.nodes if old.blob == node.blob and node.descends_from(old))
    first = min(twins, key=lambda twin: twin.number)
    return (
        first is not node
        and any(revisions.carriers(approval, node.descends_from))
        and not any(revisions.carriers(approval, first.descends_from))
    )


def _require_history(revisions: Revisions, latest: dict[Node, str], page_id: str) -> None:
    """Refuse a shallow clone, unless what it lacks is too early to change the answer."""
    if not (edges := [node for node in revisions.nodes if node.is_cut_off]):
        return
    if len(latest) == 1:
        ((tip, approval),) = latest.items()
        reviewed = revisions.signoffs(tip).review.date
        if all(map(tip.descends_from, edges)) and all(
            not node.reverts
            and (
                approval in revisions.carried(node.blob)
                or revisions.signoffs(node).research.date > reviewed
            )
            for node in _after(revisions, [tip])
        ):
            return
    raise needs_history(f"the last approved revision of {page_id}")


def _ancestry(nodes: list[Node], parents: Callable[[Node], tuple[Node, ...]]) -> Iterator[Node]:
    """Walk back from the first node, children first, to where the file was added."""
    reached = {nodes[0]}
    for node in nodes:
        if node in reached and node.blob:
            reached.update(parents(node))
            yield node


def _made_from(node: Node) -> tuple[Node, ...]:
    """List a node's parents and, if it restores a deleted file unchanged, what was deleted."""
    return (*node.parents, *(last for last in last_texts(node) if last.blob == node.blob))


def last_texts(node: Node) -> Iterator[Node]:
    """Yield the nearest earlier revisions in which the file existed."""
    for parent in node.parents:
        yield from [parent] if parent.blob else last_texts(parent)


def _same_text(node: Node) -> tuple[Node, ...]:
    return tuple(parent for parent in node.parents if parent.blobs == node.blobs)


def _covered_by(revisions: Revisions, approval: str, since_added: list[Node]) -> ApprovedRevision:
    """Choose the newest text that an approval covers, and prefer one that no merge threw away."""
    kept = _ancestry(revisions.nodes, lambda node: _same_text(node) or _made_from(node))
    written = [node for node in dict.fromkeys([*kept, *since_added]) if not _same_text(node)]
    carriers = (node for node in written if approval in revisions.carried(node.blob))
    signatures = revisions.signoffs(next(carriers, written[0]))
    flawed = None
    for node in written:
        if (bound := revisions.bindings(node).get(approval)) and (page := revisions.page(node)):
            found = ApprovedRevision(
                page, with_signatures(bound, signatures), node.commit, node.blob
            )
            if not page.flaws:
                return found
            flawed = flawed or found  # what could not be read of it may be a later edit
    if flawed:
        return flawed
    raise ReviewLost(Withdrawal.LOST)


def with_signatures(bound: Signoffs, carrier: Signoffs) -> Signoffs:
    """Give bound sign-offs the signatures that a later revision carries for them."""
    research, review = (
        bound.stamp(role)._replace(signature=carrier.stamp(role).signature) for role in Role
    )
    return Signoffs(research, review, amendments=bound.amendments)


def signs_research(message: str, page_id: str) -> bool:
    """Tell whether a message holds what `research` writes for this page, alone or in a batch."""
    name = re.escape(page_id)
    few = rf"(\S+, )*{name}(?![\w-])"
    many = rf"\S+ pages.*\n\n(- .*\n)*- ({name}|and \S+ more)\n"
    return "\nResearched-by: " in message and bool(re.search(f"Research ({few}|{many})", message))
