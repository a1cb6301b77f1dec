"""Checks evidence, as it stands and against the revision that a branch started from."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from editor.diff.jobs.other_files import touched_paths
from editor.evidence.binding import Binding, binding_of, content_of, stamp_of
from editor.evidence.gate import UNBOUND, ask_for_review
from editor.evidence.jobs.files import evidence_paths
from editor.evidence.jobs.history import EvidenceHistory
from editor.evidence.jobs.scores import doubtful_results
from editor.evidence.model import Evidence, ReviewVerdict
from editor.evidence.reading import EvidenceSet, evidence_in
from editor.findings import Finding
from editor.rules.catalogue import EVIDENCE_ID, EVIDENCE_SIGNOFF, EVIDENCE_UNBOUND
from editor.text import quoted
from editor.wiki.policy import Policy
from editor.wiki.view import View
from editor.wiki.wiki import today

_MISSPELT_IF_ALIKE = 0.8


def in_evidence(view: View, evidence_set: EvidenceSet) -> Iterator[Finding]:
    """Yield the warnings about each evidence file."""
    for name, evidence in evidence_set.evidence.items():
        file = evidence_set.files[name]
        yield from doubtful_results(view, evidence, file)
        yield from _missed_page(view, evidence_set, name)
        if problem := _unbound(evidence, view.policy):
            found = file.finding(("review",), problem, ask_for_review(evidence))
            yield EVIDENCE_UNBOUND.finding(file.path, found)


def in_changed_evidence(
    view: View, evidence_set: EvidenceSet, base: View, must_be_signed: bool
) -> Iterator[Finding]:
    """Yield the findings of the evidence that differs from the base's, by the base's rules."""
    touched = touched_paths(base, view)
    if view.settings.evidence != base.settings.evidence:
        touched |= {*evidence_paths(view), *evidence_paths(base)}
    before = {
        evidence.candidate_id: (path, evidence)
        for path in sorted(touched.intersection(evidence_paths(base)))
        if (evidence := evidence_in(base.snapshot.read(path) or b""))
    }
    history = EvidenceHistory(view.under(base.policy))
    for name, new in evidence_set.evidence.items():
        file = evidence_set.files[name]
        old_path, old = before.get(name, (file.path, None))
        if file.path not in touched or new == old:
            continue
        yield from doubtful_results(view, new, file)
        yield from _missed_page(view, evidence_set, name)
        fault = _passed_off(old, new, history, file.path)
        if not fault and new.review and _is_approved(new) and not _is_adopted(old, new):
            reviewer, moved = new.review.reviewer, old_path != file.path
            if base.policy.people.alike(reviewer, new.researcher):
                fault = "the evidence is approved by its own researcher"
            elif binding_of(new) is not Binding.BROKEN and history.was_edited_by(
                reviewer, file.path, new, moved=moved
            ):
                fault = f"the evidence is approved by {quoted(reviewer)}, who edited it"
        if not fault and must_be_signed and not _is_adopted(old, new):
            fault = _shortfall(new, base.policy)
        if problem := fault or _unbound(new, base.policy):
            rule = EVIDENCE_SIGNOFF if fault else EVIDENCE_UNBOUND
            yield rule.finding(file.path, file.finding(("review",), problem, ask_for_review(new)))


def _missed_page(view: View, evidence_set: EvidenceSet, name: str) -> Iterator[Finding]:
    """Warn of evidence that no page answers to, if it seems to be meant for one that has none."""
    wanted, file = evidence_set.evidence[name].canonical_id, evidence_set.files[name]
    if view.page_for(wanted) or view.page_for(name):
        return
    # Another number is another benchmark, as aime_2025 is beside aime_2024.
    numbers = re.findall(r"\d+", wanted)
    same_numbers = [each for each in view.paths if re.findall(r"\d+", each) == numbers]
    alike = get_close_matches(wanted, same_numbers, cutoff=_MISSPELT_IF_ALIKE)
    served = {view.page_for(each) for each in evidence_set.evidence}
    if meant := [each for each in (*view.neighbours.called(wanted), *alike) if each not in served]:
        message = f"no page has the id {quoted(wanted)}, so this evidence counts for none"
        fix = f"If it is about the page {quoted(meant[0])}, write that id, and have it reviewed."
        yield EVIDENCE_ID.finding(file.path, file.finding(("canonical_id",), message, fix))


def _is_approved(evidence: Evidence) -> bool:
    return evidence.review is not None and evidence.review.verdict is ReviewVerdict.APPROVED


def _unbound(evidence: Evidence, policy: Policy) -> str:
    """Say why an approval is not bound to the evidence, if it is not."""
    return (
        UNBOUND.get(binding_of(evidence, policy.signatures), "") if _is_approved(evidence) else ""
    )


def _passed_off(old: Evidence | None, new: Evidence, history: EvidenceHistory, path: str) -> str:
    """Say how a typed approval would vouch for what its reviewer never signed, if it would."""
    if not (_is_approved(new) and binding_of(new) is Binding.TYPED):
        return ""
    if (old and old.review and old.review.digest) or history.last_signed(path):
        return "the review had a digest, and is now typed"
    if old and old.review == new.review:
        return "the evidence was edited under a typed review, which does not cover the change"
    return ""


def _is_adopted(old: Evidence | None, new: Evidence) -> bool:
    """Tell whether a typed review was given a digest, and nothing else was done to the file."""
    return bool(
        old
        and new.review
        and old.review == new.review.model_copy(update={"digest": ""})
        and content_of(old) == content_of(new)
    )


def _shortfall(evidence: Evidence, policy: Policy) -> str:
    """Say what keeps changed evidence from being signed, if anything does."""
    if not (evidence.review and _is_approved(evidence)):
        return "changed evidence has to be signed, and this has no approval"
    if problem := _unbound(evidence, policy):
        return f"changed evidence has to be signed, and {problem}"
    # A review's date is only its signer's word, so a retired key could back-date it.
    if policy.verifier and not policy.verifier.is_current(stamp_of(evidence.review), today()):
        return "the review is signed with a key that is no longer valid"
    return ""
