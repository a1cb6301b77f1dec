"""Chooses revisions as earlier releases did, so that what they published can be built again."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import cached_property

from editor.evidence.gate import Verdict, judge
from editor.evidence.reading import EvidenceSet
from editor.release.edition import Edition
from editor.release.jobs.editions import BuiltEdition
from editor.release.jobs.selection import Candidate, Selector
from editor.rules.context import Context, Neighbours
from editor.rules.summary import Summary, summarize
from editor.store.history import History
from editor.upgrade.copies import is_its_own_approval
from editor.upgrade.history.approvals import ApprovedRevision, ReviewLost, last_approval
from editor.upgrade.history.duplicates import approval_before_merge
from editor.upgrade.history.first_rule import newest_review, read_as_at_first
from editor.wiki.view import View


def earlier_editions(built: BuiltEdition) -> Iterator[Edition]:
    """Yield the edition that each earlier benchwiki made of the same commit, the latest first."""
    edition, view, evidence = built
    as_of = edition.build.as_of
    found = earlier_verdicts(view, evidence, as_of)
    for selector in (_ByHistory, _ByNewestReview):
        pages, behind, left_out = selector(view, as_of).select(edition.options.stale)
        yield replace(edition, pages=pages, behind=behind, left_out=left_out, verdicts=found)


def earlier_verdicts(view: View, evidence: EvidenceSet | None, as_of: date) -> dict[str, Verdict]:
    """Judge each evidence file as it stands, and count a typed review if the settings say so."""
    counts_typed = view.settings.evidence_signoff != "bound"
    rules = view.settings, as_of, view.policy.people, view.policy.signatures, counts_typed
    return {
        name: judge(each, evidence.reference if evidence else None, *rules)
        for name, each in sorted(evidence.evidence.items() if evidence else ())
    }


class _ByHistory(Selector):
    """Takes the latest revision in the history that was approved, unless that was withdrawn."""

    search: "staticmethod[[View, History, str], ApprovedRevision | None]" = staticmethod(
        last_approval
    )

    def context(self, as_of: date, neighbours: Neighbours) -> Context:
        return self.view.policy.context(as_of, neighbours)

    def approved(self, head: Candidate) -> Candidate:
        page = head.summary
        if is_its_own_approval(page):
            return head._replace(is_reviewed=True)
        try:
            found = self.search(self.view, self._history, page.id)
        except ReviewLost as lost:
            return head._replace(withdrawal=lost.why)
        if found is None:
            return head
        return _candidate(found, is_behind=found.blob != self.view.version(page.id).blob)

    def duplicates(
        self, head: Summary, found: Candidate, is_published: bool
    ) -> Iterator[tuple[str, Candidate]]:
        is_unreviewed = not (found.is_reviewed or found.withdrawal or is_published)
        settled = () if is_unreviewed else (found.summary.id, *found.summary.earlier_ids)
        for each in head.merged_ids:
            is_waiting = each not in settled and each not in self.view.paths
            if is_waiting and (old := approval_before_merge(self.view, self._history, head, each)):
                yield each, _candidate(old, is_behind=True)

    @cached_property
    def _history(self) -> History:
        return self.view.history()


class _ByNewestReview(_ByHistory):
    """Takes the newest review that was written, and knows nothing of withdrawal."""

    read = staticmethod(read_as_at_first)
    search = staticmethod(newest_review)


def _candidate(found: ApprovedRevision, is_behind: bool) -> Candidate:
    summary = summarize(found.page, warnings=False)._replace(signoffs=found.signoffs)
    return Candidate(summary, found.page, True, None, is_behind, found.commit)
