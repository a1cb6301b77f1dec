"""Reads a wiki's evidence, and judges it."""

from datetime import date
from typing import TYPE_CHECKING

from editor.wiki.view import View

if TYPE_CHECKING:
    from editor.eligibility.gate import Verdict
    from editor.eligibility.reading import Dossier


def evidence_paths(view: View) -> list[str]:
    """List the wiki's evidence files."""
    paths = view.snapshot.files(view.settings.evidence, ".json", deep=True)
    return [path for path in paths if path != view.settings.reference_models and "/." not in path]


def read_evidence(view: View) -> "Dossier | None":
    """Read the wiki's evidence and reference set, or return None if it has neither.

    Raises `Refused` if they have errors.
    """
    snapshot, settings = view.snapshot, view.settings
    paths = evidence_paths(view)
    reference = snapshot.read(settings.reference_models)
    if not paths and reference is None:
        return None
    from editor.eligibility.reading import read_dossier

    files = ((path, snapshot.read(path) or b"") for path in paths)
    return read_dossier(
        files, None if reference is None else (settings.reference_models, reference)
    )


def verdicts(view: View, dossier: "Dossier | None", as_of: date) -> dict[str, "Verdict"]:
    """Judge the eligibility of each benchmark that has evidence."""
    if not dossier:
        return {}
    from editor.eligibility.gate import judge

    people, signatures = view.policy.people, view.policy.signatures
    return {
        name: judge(evidence, dossier.reference, view.settings, as_of, people, signatures)
        for name, evidence in sorted(dossier.evidence.items())
    }
