"""Chooses revisions as the first benchwiki did, only so that its releases can be built again.

It took the newest review written in a page's history, and knew nothing of withdrawal.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress

from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.page.reader import Page, read_page
from editor.page.record import published_fields
from editor.page.schema.schema import Schema
from editor.rules.copies import Withdrawal
from editor.rules.signoffs.digest import Digests
from editor.rules.signoffs.reading import review_digests_in, signoffs_in
from editor.rules.signoffs.stamps import Signoffs
from editor.store.git import needs_history
from editor.store.history import History, Revision
from editor.upgrade.history.approvals import ApprovedRevision, ReviewLost, with_signatures
from editor.wiki.view import View

_ESCAPED_PAIR = re.compile(rb"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")


def read_as_at_first(data: bytes, path: str, schema: Schema) -> Page:
    """Read a page, but refuse a character that is escaped as a surrogate pair."""
    page = read_page(data, path, schema)
    for pair in _ESCAPED_PAIR.findall(data):
        if json.loads(b'"%s"' % pair) in json.dumps(published_fields(page), ensure_ascii=False):
            raise Unreadable(Finding.error(path, Place(), "yaml", "a surrogate is escaped", ""))
    return page


def newest_review(view: View, history: History, page_id: str) -> ApprovedRevision | None:
    """Find the newest revision that the newest written review covers, or None without a review."""
    for _, data in _revisions(view, history, page_id):
        carrier = signoffs_in(data)
        digests = [carrier.review.digest] if carrier else review_digests_in(data)
        if any(digests):
            for each in (history, history.with_renames):
                if found := _covered_by(digests[0], carrier, view, each, page_id):
                    return found
            raise ReviewLost(Withdrawal.LOST)
    return None


def _covered_by(
    digest: str, carrier: Signoffs | None, view: View, history: History, page_id: str
) -> ApprovedRevision | None:
    flawed = None
    for revision, data in _revisions(view, history, page_id):
        if not (written := signoffs_in(data)) or not written.review.is_present:
            continue
        with suppress(Unreadable):
            page = read_as_at_first(data, view.path_of(page_id), view.schema)
            for bound in written.bindings(Digests.of(page)):
                if bound.review.digest == digest:
                    signoffs = with_signatures(bound, carrier or written)
                    found = ApprovedRevision(
                        page, signoffs, revision.commit.id, revision.version.blob
                    )
                    if not page.flaws:
                        return found
                    flawed = flawed or found
    return flawed


def _revisions(view: View, history: History, page_id: str) -> Iterator[tuple[Revision, bytes]]:
    is_cut_off = False
    for revision in history.of(view.version(page_id)):
        is_cut_off |= history.is_cut_off(revision)
        if revision.version.path.rpartition("/")[2] == f"{page_id}.md":
            yield revision, history.repo.blob(revision.version.blob)
    if is_cut_off:
        raise needs_history(f"the last approved revision of {page_id}")
