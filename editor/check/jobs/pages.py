"""Judges pages, as they stand or against the revision that a branch started from."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Literal

from editor.findings import Finding, Severity
from editor.rules.catalogue import REQUIRED_STATE, UNSEEN_EDIT
from editor.rules.context import Context, Neighbours
from editor.rules.settings import Settings
from editor.rules.state import SIGNOFF_RULES, Assessment, State, assess
from editor.rules.summary import Summary
from editor.store.history import changed_files
from editor.wiki.view import View

Requirement = Literal["researched", "approved"]


def judge(page: Summary, context: Context, require: Requirement | None) -> list[Finding]:
    """Return a page's findings, with one more if it is below the required state."""
    assessment = assess(page, context)
    return [*assessment.findings, *_shortfall(assessment, require)]


def _shortfall(page: Assessment, require: Requirement | None) -> Iterator[Finding]:
    is_signed = page.state is State.AMENDED and require == "researched"
    if require and page.state not in (State.APPROVED, require) and not is_signed:
        message = f"the state is {page.state}, and has to be {require}"
        place = page.summary.place_of_signoff("")
        found = Finding.at(place, message, f"Next: {page.next_step}", "freshness")
        yield REQUIRED_STATE.finding(page.summary.path, found)


def judge_changes(
    view: View,
    base: View,
    ids: list[str],
    context: Context,
    require: Requirement | None,
    recorded: set[str],
) -> dict[str, list[Finding]]:
    """Return the findings of each page that changed or broke since the base.

    `recorded` are the ids whose copy or objections changed.
    """
    before, touched = _summaries_before(view, base)
    touched.update(filter(None, map(view.page_for, recorded)))
    signed = chain(before.values(), _approved_before(base, touched))
    stamps = (stamp for page in signed for stamp in page.signoffs.stamps())
    signatures = view.policy.signatures_after(stamps, context.as_of)
    context = replace(context, signatures=signatures)
    context_before = replace(context, neighbours=Neighbours.among(before))
    judged = {}
    for page_id in ids:
        page, old = view.summary(page_id), before.get(page_id)
        if old is None or page.digests is None or _is_edited(old, page):
            if old is None or page_id in touched:
                judged[page_id] = judge(page, context, require)
                if old and page.has_unseen_edit(old):
                    judged[page_id] += _unseen_edit(page, view.settings, require)
        elif page_id in touched:
            is_signed_anew = signatures and page.signoffs != old.signoffs
            is_forged = is_signed_anew and assess(page, context).state is State.UNBOUND
            findings = judge(page, context, require if is_forged else None)
            judged[page_id] = list(map(_softened, findings)) if _is_adopted(old, page) else findings
        elif touched:
            known = set(assess(page, context_before).findings)
            if broken := [f for f in assess(page, context).findings if f not in known]:
                judged[page_id] = broken
    return judged


def _approved_before(base: View, ids: set[str]) -> Iterator[Summary]:
    for page in map(base.summary, ids & base.paths.keys()):
        if (approval := base.approvals.approval(page)) and approval.page:
            yield approval.page


def _is_edited(old: Summary, new: Summary) -> bool:
    """Tell whether the meaning changed, by v2 or by the version that the page is signed in."""
    return old.digest != new.digest or new.signed_digest not in (old.digests or ())


def _unseen_edit(page: Summary, settings: Settings, require: Requirement | None) -> list[Finding]:
    message = "the page was edited in a way that its v1 sign-offs cannot see, and do not cover"
    fix = f"Sign it again: benchwiki research {page.id}"
    found = Finding.at(page.place_of_signoff(""), message, fix, "freshness")
    finding = UNSEEN_EDIT.finding(page.path, found)
    if require:
        return [finding._replace(severity=Severity.ERROR)]
    return [] if UNSEEN_EDIT.name in settings.ignore else [finding]


def _summaries_before(view: View, base: View) -> tuple[dict[str, Summary], set[str]]:
    """Return the pages as they were at the base, and the ids of those touched since."""
    snapshot = view.snapshot
    folders = {snapshot.in_repo(each.folder) for each in (view, base)}
    pairs = changed_files(snapshot.repo, base.commit, None, folders)
    paths = {path.removeprefix(snapshot.prefix) for pair in pairs for path in pair if path}
    touched = {page_id for p in paths for each in (view, base) if (page_id := each.id_at(p))}
    touched |= view.paths.keys() ^ base.paths.keys()
    if view.folder != base.folder:
        touched |= view.paths.keys()
    before = {name: page for name, page in view.summaries.items() if name not in touched}
    base = base.under(view.policy)
    before |= {page_id: base.summary(page_id) for page_id in touched & base.paths.keys()}
    return dict(sorted(before.items())), touched


def _is_adopted(old: Summary, new: Summary) -> bool:
    """Tell whether typed sign-offs were bound, and nothing else was done to them."""
    was, now = old.signoffs, new.signoffs
    return (
        was.research.is_present
        and not (was.research.digest or was.review.digest)
        and bool(now.research.digest)
        and now.research.typed == was.research.typed
        and (now.review.typed == was.review.typed or not now.review.is_present)
    )


def _softened(finding: Finding) -> Finding:
    """Make a sign-off fault a warning, as adoption only brings old edits to light."""
    return finding._replace(severity=Severity.WARNING) if finding.rule in SIGNOFF_RULES else finding
