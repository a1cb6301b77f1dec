"""Finds the approved revision of a duplicate that `rename --into` deleted."""

from contextlib import suppress

from editor.rules.summary import Summary
from editor.store.history import History
from editor.store.lineage import Node
from editor.upgrade.history.approvals import (
    ApprovedRevision,
    ReviewLost,
    approval_among,
    last_texts,
)
from editor.upgrade.history.revisions import Revisions
from editor.wiki.view import View


def approval_before_merge(
    view: View, history: History, heir: Summary, duplicate: str
) -> ApprovedRevision | None:
    """Return what was published of a duplicate until its deletion, if anything.

    The commit that deleted it has to be one that wrote it into `merged_ids`. Otherwise an edit
    that nobody reviewed could bring back any page that was ever deleted.
    """
    nodes = Revisions.of(view, history, duplicate).nodes
    deletions = {node.commit for node in nodes if not node.blob}
    for page_id in (heir.id, *heir.merged_ids):
        revisions = Revisions.of(view, history, page_id)
        pages = (revisions.page(node) for node in revisions.nodes if node.commit in deletions)
        if any(page and duplicate in page.fields.merged_ids for page in pages):
            last = _before_deletion(nodes)
            with suppress(ReviewLost):
                before = list(filter(last.descends_from, nodes))
                return approval_among(Revisions(view, duplicate, before))
    return None


def _before_deletion(nodes: list[Node]) -> Node:
    """Return the last revision in which a deleted page still existed."""
    return max(last_texts(nodes[0]), key=lambda node: node.number)
