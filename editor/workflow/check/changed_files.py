"""Checks what a branch changed in the files that no sign-off covers."""

from collections.abc import Iterator

from editor.findings import Finding, Place
from editor.rules.catalogue import SCORES_CHANGED
from editor.text import listed
from editor.wiki.cards import card_paths
from editor.wiki.comparison import PageStatus
from editor.wiki.evidence import evidence_paths
from editor.wiki.evidence_comparison import file_diffs, touched_paths
from editor.wiki.view import View
from editor.workflow.check.cards import in_cards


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
