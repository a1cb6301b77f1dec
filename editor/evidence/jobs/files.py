"""Reads a wiki's evidence and model cards, and judges the evidence."""

from datetime import date
from typing import TYPE_CHECKING

from editor.errors import Refused
from editor.evidence.coverage import Card, Coverage, read_card
from editor.findings import Finding
from editor.store.many_files import read_each
from editor.text import counted
from editor.wiki.view import View

if TYPE_CHECKING:
    from editor.evidence.gate import Verdict
    from editor.evidence.reading import EvidenceSet

READING_CARDS = "Reading model cards"


def evidence_paths(view: View) -> list[str]:
    """List the wiki's evidence files."""
    paths = view.snapshot.files(view.settings.evidence, ".json", deep=True)
    return [path for path in paths if path != view.settings.reference_models and "/." not in path]


def read_evidence(view: View) -> "EvidenceSet | None":
    """Read the wiki's evidence and reference set, or return None if it has neither.

    Raises `Refused` if they have errors.
    """
    snapshot, settings = view.snapshot, view.settings
    paths = evidence_paths(view)
    reference = snapshot.read(settings.reference_models)
    if not paths and reference is None:
        return None
    from editor.evidence.reading import read_evidence_set

    files = ((path, snapshot.read(path) or b"") for path in paths)
    return read_evidence_set(
        files, None if reference is None else (settings.reference_models, reference)
    )


def verdicts(
    view: View, evidence_set: "EvidenceSet | None", as_of: date, counts_typed: bool = False
) -> dict[str, "Verdict"]:
    """Judge the eligibility of each benchmark that has evidence."""
    if not evidence_set:
        return {}
    from editor.evidence.gate import judge

    people, signatures = view.policy.people, view.policy.signatures
    return {
        name: judge(
            evidence, evidence_set.reference, view.settings, as_of, people, signatures, counts_typed
        )
        for name, evidence in sorted(evidence_set.evidence.items())
    }


def card_paths(view: View) -> list[str]:
    """List the Markdown files in the folder of model cards."""
    return view.snapshot.files(view.settings.models, ".md", deep=True)


def read_cards(view: View, paths: list[str]) -> Coverage:
    """Read model cards into the scores that they give for each page.

    Raises `Refused` with a finding for each card that cannot be read.
    """
    found = list(read_each(view.snapshot, paths, read_card, view.shown_as(READING_CARDS)))
    if findings := [each for each in found if isinstance(each, Finding)]:
        raise Refused(f"{counted(len(findings), 'model card')} cannot be read", findings=findings)
    return Coverage(each for each in found if isinstance(each, Card))
