"""Gathers every finding in one run, for the whole wiki or for what a branch changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from editor.backlog.jobs.wanted import Backlog
from editor.check.jobs.cards import in_cards
from editor.check.jobs.checks import in_changed_checks, void_checks
from editor.check.jobs.copies import copy_findings
from editor.check.jobs.pages import Requirement, judge, judge_changes
from editor.check.jobs.policy import changed_rules
from editor.check.jobs.strays import stray_files
from editor.claims.jobs.citations import citation_findings
from editor.errors import Refused, Unreadable, UsageError
from editor.evidence.jobs.files import read_evidence
from editor.findings import Finding, errors_in
from editor.rules.settings import Settings
from editor.rules.signoffs.retractions import Retractions
from editor.store.snapshot import CommitSnapshot
from editor.text import quoted
from editor.threads.jobs.files import thread_findings
from editor.wiki.arguments import job
from editor.wiki.page_findings import as_shown
from editor.wiki.policy import Policy, require_same_root
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today


class Checked(NamedTuple):
    """The findings of a check, and the ids of the pages that it judged."""

    findings: list[Finding]
    pages: list[str]

    @property
    def errors(self) -> list[Finding]:
        """Return the findings that are errors."""
        return errors_in(self.findings)


@job
def check(
    wiki: Wiki,
    pages: Sequence[str] = (),
    *,
    since: str | None = None,
    require: Requirement | None = None,
    as_of: date | None = None,
) -> Checked:
    """Check the named pages, or the whole wiki.

    With `since`, only what changed or broke since that revision is judged, and by its rules.
    """
    view = wiki.working()
    if view.folder != Settings().pages and not view.snapshot.files(view.folder, ""):
        fix = "Correct the setting `pages`, or create the folder: benchwiki init"
        raise UsageError(f"there is no folder of pages {quoted(view.folder)}", fix)
    own_policy = view.policy
    findings = []
    try:
        retractions = own_policy.retractions
    except Unreadable as error:
        findings.append(error.finding)
        retractions = own_policy.retractions = Retractions()
    if since is not None:
        target = wiki.repo.commit_of(since)
        base = wiki.at(wiki.repo.merge_base(target, wiki.repo.commit_of("HEAD")))
        require_same_root(CommitSnapshot(wiki.repo, wiki.prefix, target), wiki.start, since)
        view = view.under(wiki.at(target).policy)
        written = Policy(view.snapshot) if wiki.branch else own_policy
        findings += changed_rules(base.policy, written, since)
    summaries = view.summaries
    context = view.context(as_of or today())
    view.policy.check_signatures_ahead(summaries.values())
    ids = view.resolve(pages) or list(summaries)
    if since is None:
        judged = {page_id: judge(summaries[page_id], context, require) for page_id in ids}
        findings += void_checks(view, ids, context, is_whole=not pages)
    else:
        from editor.check.jobs.approvals import changed_records, in_changed_records

        recorded = changed_records(view, base)
        chosen = {name for name in recorded if not pages or view.page_for(name) in ids}
        findings += in_changed_records(view, base, wiki.at(target), chosen)
        both = Retractions((*context.retractions.entries, *retractions.entries))
        context = replace(context, retractions=both)
        judged = judge_changes(view, base, ids, context, require, recorded)
        findings += in_changed_checks(view, base, ids, context, is_required=bool(require))
    for page_id, found in judged.items():
        findings += as_shown(view, page_id, found)
    if not pages:
        findings += copy_findings(view)
        findings += in_other_files(view.under(own_policy), None if since is None else base, require)
        if since is not None:
            from editor.check.jobs.branch import still_needed

            findings += still_needed(view, base)
    return Checked(sorted(set(findings)), list(judged))


def in_other_files(view: View, base: View | None, require: str | None = None) -> Iterator[Finding]:
    """Yield the findings of the files beside the pages. Given a base, only changes are judged."""
    yield from stray_files(view)
    yield from thread_findings(view)
    yield from citation_findings(view)
    yield from Backlog(view).findings
    found = list(_in_evidence(view, base, require))
    if base:
        from editor.check.jobs.branch import in_changed_files  # diffs are slow to import

        found += in_changed_files(view, base)
    else:
        found += in_cards(view)
    ignored = (base or view).settings.ignore
    yield from (finding for finding in found if finding.rule not in ignored)


def _in_evidence(view: View, base: View | None, require: str | None) -> Iterator[Finding]:
    try:
        evidence_set = read_evidence(view)
    except Refused as error:
        yield from error.findings
        return
    if evidence_set:
        from editor.check.jobs.evidence import in_changed_evidence, in_evidence

        if base:
            yield from in_changed_evidence(view, evidence_set, base, require == "approved")
        else:
            yield from in_evidence(view, evidence_set)
