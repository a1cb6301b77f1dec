"""Checks what a branch deleted, and what it changed in the files that no sign-off covers."""

from collections.abc import Iterator

from editor.author.jobs.rename import PAGE_FILES
from editor.check.jobs.cards import in_cards
from editor.diff.jobs.comparison import PageStatus
from editor.diff.jobs.other_files import file_diffs, touched_paths
from editor.evidence.jobs.files import card_paths
from editor.evidence.jobs.scores import evidence_naming, models_scored
from editor.findings import Finding, Place
from editor.rules.catalogue import SCORES_CHANGED, STILL_NEEDED
from editor.store.history import changed_files
from editor.text import counted, listed
from editor.wiki.evidence import evidence_paths
from editor.wiki.view import View


def in_changed_files(view: View, base: View) -> Iterator[Finding]:
    """Yield the findings of the cards that changed, and a warning for each unsigned change."""
    if changed := touched_paths(base, view).intersection(card_paths(view)):
        yield from in_cards(view, changed)
    yield from _unsigned_changes(view, base)


def _unsigned_changes(view: View, base: View) -> Iterator[Finding]:
    """Warn of each change that alters a release, and that no sign-off can cover."""
    evidence = {*evidence_paths(view), *evidence_paths(base)}
    for diff in file_diffs(base, view):
        if diff.status is PageStatus.DELETED:
            message = "the file is deleted, and what it gave will no longer be published"
        elif diff.status is PageStatus.MODIFIED and diff.id not in evidence and not diff.unparsed:
            places = listed([change.path for change in diff.changes], 4)
            message = f"this changes, and nobody signs it: {places}"
        else:
            continue
        fix = "A maintainer should look at the change, which benchwiki diff shows."
        yield SCORES_CHANGED.finding(diff.id, Finding.at(Place(), message, fix))


def still_needed(view: View, base: View) -> Iterator[Finding]:
    """Yield an error for each page or earlier id that is gone since the base, and is missed."""
    for page_id in _changed_pages(view, base):
        had = (page_id, *base.summary(page_id).earlier_ids)
        lost = [each for each in had if not view.page_for(each)]
        if not lost or not (needs := "; ".join(_needs(view, lost))):
            continue
        if page_id in lost:
            message = f"{page_id} is deleted, but is needed by: {needs}"
            fix = _how_to_rename(view, base, page_id)
        else:
            message = f"{listed(lost)} no longer leads to a page, but is needed by: {needs}"
            fix = "Put it back in the page's former_ids or merged_ids."
        yield STILL_NEEDED.finding(base.path_of(page_id), Finding.at(Place(), message, fix))


def _changed_pages(view: View, base: View) -> list[str]:
    snapshot = view.snapshot
    pairs = changed_files(snapshot.repo, base.commit, None, {snapshot.in_repo(base.folder)})
    ids = (base.id_at(old.removeprefix(snapshot.prefix)) for old, _ in pairs if old)
    return sorted(base.paths.keys() & set(ids) | base.paths.keys() - view.paths.keys())


def _needs(view: View, ids: list[str]) -> Iterator[str]:
    pages = view.summaries.values()
    links = [(page.id, link.field) for page in pages for link in page.links if link.value in ids]
    if linking := sorted({name for name, field in links if field == "body"}):
        yield f"links in {listed(linking)}"
    if related := sorted({name for name, field in links if field != "body"}):
        yield f"the lineage of {listed(related)}"
    if evidence := evidence_naming(view, ids):
        yield f"the evidence for {listed(evidence)}"
    if cards := models_scored(view, ids):
        yield f"scores in {counted(cards, 'model card')}"
    yield from (f"its {kind.name}" for kind in PAGE_FILES if set(ids) & set(kind.owners(view)))


def _how_to_rename(view: View, base: View, page_id: str) -> str:
    name = base.summary(page_id).name
    added = (view.summary(each) for each in sorted(view.paths.keys() - base.paths.keys()))
    twin = next((page.id for page in added if page.name == name), None)
    undo = f"Delete {view.path_of(twin)}, bring this back" if twin else "Bring it back"
    return (
        f"{undo} from {base.commit[:10]}, then: benchwiki rename {page_id} {twin or 'NEW'}"
        f" (for a duplicate: benchwiki rename {page_id} --into EXISTING)."
        " To delete it for good, remove what needs it."
    )
