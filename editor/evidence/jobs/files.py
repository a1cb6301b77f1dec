"""Reads a wiki's evidence and model cards, and judges the evidence."""

from datetime import date
from typing import TYPE_CHECKING, NamedTuple

from editor.errors import Refused, Unreadable
from editor.evidence.coverage import Card, Coverage, read_card
from editor.findings import Finding
from editor.rules.copies import copy_path, read_copy
from editor.store.many_files import read_changed, read_each
from editor.text import counted
from editor.wiki.evidence import evidence_name, evidence_paths
from editor.wiki.view import View

if TYPE_CHECKING:
    from editor.evidence.gate import Verdict
    from editor.evidence.model import Evidence
    from editor.evidence.reading import EvidenceSet
    from editor.evidence.standing import EvidenceRecords, EvidenceStanding

READING_CARDS = "Reading model cards"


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


def records_of(view: View, evidence: "Evidence") -> "EvidenceRecords":
    """Read the approved copy, the objections and the retractions of some evidence."""
    from editor.evidence.reading import evidence_in
    from editor.evidence.standing import EvidenceRecords

    name, copy = evidence_name(evidence.candidate_id), None
    filed = list(view.approvals.filed_under(name))
    try:
        if (data := view.snapshot.read(copy_path(name))) is not None:
            copy = read_copy(data, copy_path(name))
    except Unreadable as error:
        filed.append(error.finding)
    return EvidenceRecords(
        evidence,
        copy,
        evidence_in(copy.text.encode()) if copy else None,
        [each for each in filed if not isinstance(each, Finding)],
        [each for each in view.policy.retractions.of(name) if each.id],
        [each for each in filed if isinstance(each, Finding)],
    )


def standing_in(view: View, records: "EvidenceRecords") -> "EvidenceStanding":
    """Tell which revision of the evidence counts. Until the upgrade, no copy is published."""
    from editor.evidence.standing import standing_of

    if not view.own_settings.is_upgraded:
        records = records._replace(copy=None, approved=None)
    return standing_of(records, needs_signatures=view.policy.signatures is not None)


def verdicts(view: View, evidence_set: "EvidenceSet | None", as_of: date) -> dict[str, "Verdict"]:
    """Judge the eligibility of each benchmark that has evidence, as that was last approved."""
    if not evidence_set:
        return {}
    from editor.evidence.gate import Disposition, Unmet, Verdict, ask_for_review, judge

    found, policy = {}, view.policy
    terms = evidence_set.reference, view.settings, as_of, policy.people, policy.signatures
    for name, evidence in sorted(evidence_set.evidence.items()):
        counted, bar, _, is_behind = standing_in(view, records_of(view, evidence))
        if bar:
            unmet = [Unmet(bar, ask_for_review(evidence))]
            verdict = Verdict(name, Disposition.UNVERIFIED, counted.canonical_id, unmet)
        else:
            verdict = judge(counted, *terms)
        found[name] = verdict._replace(is_behind=is_behind)
    return found


def card_paths(view: View) -> list[str]:
    """List the Markdown files in the folder of model cards."""
    return view.snapshot.files(view.settings.models, ".md", deep=True)


class CardScores(NamedTuple):
    """The scores of one model card, by the ids that it gives them."""

    model_id: str  # empty for a file that is no card
    scores: dict[str, float]


def card_scores(view: View) -> dict[str, CardScores | Finding]:
    """Read the scores of each model card, by its path. They are cached."""
    shown, cache = view.shown_as(READING_CARDS), view.cache("cards")
    return read_changed(view.snapshot, card_paths(view), _scores, shown, cache, CardScores._make)


def _scores(data: bytes, path: str) -> CardScores:
    card = read_card(data, path)
    return CardScores(card.details["model_id"] or "", card.scores) if card else CardScores("", {})


def read_cards(view: View, paths: list[str]) -> Coverage:
    """Read model cards into the scores that they give for each page.

    Raises `Refused` with a finding for each card that cannot be read.
    """
    found = list(read_each(view.snapshot, paths, read_card, view.shown_as(READING_CARDS)))
    if findings := [each for each in found if isinstance(each, Finding)]:
        raise Refused(f"{counted(len(findings), 'model card')} cannot be read", findings=findings)
    return Coverage(each for each in found if isinstance(each, Card))
