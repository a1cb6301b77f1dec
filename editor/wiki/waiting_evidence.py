"""Lists the evidence that waits for one person's review."""

from editor.eligibility.binding import Binding, binding_of
from editor.eligibility.reading import Dossier
from editor.wiki.evidence_history import EvidenceHistory
from editor.wiki.view import View


def waiting_evidence(view: View, dossier: Dossier, name: str) -> list[str]:
    """List the ids of the evidence that lacks a bound review, and is not this person's work."""
    history = EvidenceHistory(view)
    return [
        evidence_id
        for evidence_id, evidence in sorted(dossier.evidence.items())
        if binding_of(evidence, view.policy.signatures) is not Binding.BOUND
        and not own_part(view, history, dossier, evidence_id, name)
    ]


def own_part(
    view: View, history: EvidenceHistory, dossier: Dossier, evidence_id: str, name: str
) -> str:
    """Return `researched` or `edited` if the evidence is this person's work, and else nothing."""
    evidence, file = dossier.evidence[evidence_id], dossier.files[evidence_id]
    if view.policy.people.alike(evidence.researcher, name):
        return "researched"
    return "edited" if history.was_edited_by(name, file.path, evidence) else ""
