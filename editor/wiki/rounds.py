"""Finds the revision of a page that a reviewer last sent back."""

from typing import NamedTuple

from editor.page.reader import Page
from editor.signoff.digest import Digests
from editor.signoff.stamps import SentBack
from editor.wiki.comparison import PageDiff, PageFile, compare_files
from editor.wiki.revisions import Revisions


class LastRound(NamedTuple):
    """Holds a request for changes, the revision that was sent back, and the edits since."""

    request: SentBack
    since: PageDiff
    page: Page


def last_round(revisions: Revisions, new: Page) -> LastRound | None:
    """Compare a page with the revision that was last sent back, unless one was approved since."""
    # The request stays in the page while it is mended. What was read is where it first appears.
    requests = (
        node
        for node in revisions.nodes
        if (signoffs := revisions.signoffs(node)).is_sent_back
        and all(revisions.signoffs(old).sent_back != signoffs.sent_back for old in node.parents)
    )
    if (sent := next(requests, None)) is None:
        return None
    # A squash can join the request with later edits, which the reviewer has not read.
    page = revisions.page(sent)
    if page is None or page.flaws or revisions.signoffs(sent).mismatched(Digests.of(page)):
        return None
    for node in revisions.nodes:
        is_later = node.descends_from(sent) and not revisions.signoffs(node).is_sent_back
        if is_later and (not node.blob or revisions.approval_of(node)):
            return None
    old_file, new_file = (
        PageFile(revisions.page_id, new.path, each.document.text.encode()) for each in (page, new)
    )
    since = compare_files(old_file, new_file, new.schema, None)
    return LastRound(revisions.signoffs(sent).sent_back, since, page)
