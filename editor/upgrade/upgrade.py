"""Upgrades a wiki: writes down what only its history says, and tells what that changes."""

import posixpath
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from editor.claims.batch import OLD_SUFFIX
from editor.claims.jobs.ledger import migrating_edits, read_ledger
from editor.errors import Refused
from editor.evidence.jobs.files import read_evidence, verdicts
from editor.evidence.jobs.signing import catching_up_edits
from editor.rules.copies import NONE_STANDS, Withdrawal
from editor.rules.objections import SUFFIX
from editor.rules.standing import Standing, standing_of
from editor.rules.state import assess
from editor.rules.summary import Summary
from editor.threads.comment import Comment, ObjectedTo
from editor.threads.jobs.files import saving_edits
from editor.threads.jobs.objections import filing_edits
from editor.upgrade.copies import OlderWiki
from editor.upgrade.releases import earlier_verdicts
from editor.wiki.copy_edits import copy_edit, keeping_edits
from editor.wiki.publishable import outlook_of
from editor.wiki.transaction import Edit
from editor.wiki.view import View


class Outcome(NamedTuple):
    """Where a page or a benchmark stands, in all that an upgrade should leave alone."""

    state: str | None = None
    published: str | None = None  # the digest of the approved words that a release would hold
    disposition: str | None = None
    scores: tuple[float, ...] = ()  # that are published as verified
    reason: str = ""  # for which no approval stands


class Difference(NamedTuple):
    """A page or a benchmark that the upgrade has changed."""

    id: str
    before: Outcome
    after: Outcome


def upgrading_edits(view: View, day: date) -> list[Edit]:
    """Return the edits, beside that of the settings, after which no history has to be read."""
    context, older, edits = view.context(day), OlderWiki(view), {}
    view.policy.check_signatures_ahead(view.summaries.values())
    pages = view.shown_as("Upgrading pages")(view.summaries.values(), len(view.paths))
    for page in pages:
        standing = standing_of(page, view.approvals.last(page), context)
        # A copy under an id that another page has taken since would be read as that page's.
        name = standing.approved.id if standing.approved else page.id
        is_taken = name != page.id and name in view.paths
        for edit in (
            *(() if is_taken else _copy_edits(view, older, page, standing)),
            *_duplicate_edits(view, page, standing),
            *_objection_edits(view, page, standing),
        ):
            edits[edit.path] = edit
    # A typed review that did not count before is not made to count.
    evidence, _ = catching_up_edits(view, binds=view.settings.evidence_signoff == "typed")
    return [edit for edit in (*edits.values(), *evidence) if edit.new != edit.old]


def citation_edits(view: View) -> list[Edit]:
    """Return the edits that put batches in place of the old files of citations that can be read."""
    paths = view.snapshot.files(view.settings.citations, OLD_SUFFIX)
    names = (posixpath.basename(path).removesuffix(OLD_SUFFIX) for path in paths)
    return [
        edit
        for page_id in dict.fromkeys(filter(None, map(view.page_for, names)))
        for edit in migrating_edits(view, page_id, read_ledger(view, view.summary(page_id))[0])
    ]


def _copy_edits(view: View, older: OlderWiki, page: Summary, standing: Standing) -> list[Edit]:
    """Write a page's copy, but withdraw one that a squash has left in place of a later approval."""
    behind = None if standing.is_current or standing.withdrawal else standing.approval
    if behind and behind.page and older.has_lost_approval(page, behind.copy.approval):
        copy = view.approvals.with_text(behind)._replace(withdrawn=Withdrawal.LOST)
        return [copy_edit(view, behind.page.id, copy)]
    return keeping_edits(view, page, standing)


def _duplicate_edits(view: View, page: Summary, standing: Standing) -> Iterator[Edit]:
    """Write the copies of the duplicates whose merge into this page is not approved yet."""
    approved = None if standing.withdrawal else standing.approved
    settled = (approved.id, *approved.earlier_ids) if approved else ()
    for name in (each for each in page.merged_ids if each not in settled):
        if (approval := view.approvals.of_duplicate(page, name)) and not approval.path:
            yield copy_edit(view, name, approval.copy)


def _objection_edits(view: View, page: Summary, standing: Standing) -> Iterator[Edit]:
    """File the request for changes that began the round of review which is under way."""
    if page.signoffs.is_sent_back:
        yield from filing_edits(view, page, standing)
    elif (answered := view.approvals.last_objection(page)) and not answered.id:
        # Its answer could not name it, so it blocks nothing, and only keeps the text that was read.
        about = ObjectedTo(text=answered.text)
        comment = Comment.from_note(answered.request).model_copy(update={"objection": about})
        for edit in saving_edits(view, page.id, [comment]):
            yield edit
            path = edit.path.removesuffix(SUFFIX) + ".json"
            if (thread := view.snapshot.read(path)) is not None:
                yield Edit(path, thread, None, is_moved=True)


def outcomes(view: View, day: date) -> dict[str, Outcome]:
    """Work out where each page and benchmark stands, by the rules of the wiki's own format."""
    context, found = view.context(day), {}
    pages = [assess(page, context, warnings=False) for page in view.summaries.values()]
    published = outlook_of(view, pages, context).published
    for page in pages:
        standing = standing_of(page.summary, view.approvals.last(page.summary), context)
        words = standing.approved.digest if standing.approved and page.id in published else None
        reason = NONE_STANDS[standing.withdrawal] if standing.withdrawal else ""
        found[page.id] = Outcome(page.state, words, reason=reason)
    judge = verdicts if view.settings.is_upgraded else earlier_verdicts
    with suppress(Refused):  # evidence with errors has no dispositions, and `check` reports it
        for name, verdict in judge(view, read_evidence(view), day).items():
            outcome, scores = found.get(name, Outcome()), tuple(r.score for r in verdict.results)
            found[name] = outcome._replace(disposition=verdict.status, scores=scores)
    return found


def differences(before: dict[str, Outcome], after: dict[str, Outcome]) -> list[Difference]:
    """List whatever has another state, other published words, or another verdict."""
    return [
        Difference(name, was, now)
        for name, was in before.items()
        if (now := after[name])._replace(reason=was.reason) != was
    ]
