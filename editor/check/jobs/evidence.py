"""Checks evidence, as it stands and against the revision that a branch started from."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from editor.diff.jobs.other_files import touched_paths
from editor.evidence.binding import Binding, binding_of, content_of, reviews_of, stamp_of
from editor.evidence.gate import UNBOUND, ask_for_review
from editor.evidence.jobs.files import records_of, standing_in
from editor.evidence.jobs.history import EvidenceHistory
from editor.evidence.jobs.scores import doubtful_results
from editor.evidence.model import Evidence, ReviewVerdict
from editor.evidence.reading import EvidenceSet, evidence_in
from editor.findings import Finding
from editor.page.yamltext.jsonfile import JsonFile
from editor.rules.catalogue import EVIDENCE_ID, EVIDENCE_SIGNOFF, EVIDENCE_UNBOUND
from editor.text import quoted
from editor.wiki.evidence import evidence_paths
from editor.wiki.policy import Policy
from editor.wiki.view import View
from editor.wiki.wiki import today

_MISSPELT_IF_ALIKE = 0.8


def in_evidence(view: View, evidence_set: EvidenceSet) -> Iterator[Finding]:
    """Yield the findings about each evidence file."""
    for name in evidence_set.evidence:
        yield from _in_file(view, evidence_set, name)


def in_changed_evidence(
    view: View, evidence_set: EvidenceSet, base: View, must_be_signed: bool
) -> Iterator[Finding]:
    """Yield the findings of the evidence that differs from the base's, by the base's rules."""
    touched = touched_paths(base, view)
    if view.settings.evidence != base.settings.evidence:
        touched |= {*evidence_paths(view), *evidence_paths(base)}
    before = {
        evidence.candidate_id: evidence
        for path in sorted(touched.intersection(evidence_paths(base)))
        if (evidence := evidence_in(base.snapshot.read(path) or b""))
    }
    view = view.under(base.policy)
    history = EvidenceHistory(view)
    for name, new in evidence_set.evidence.items():
        file, old = evidence_set.files[name], before.get(name)
        if file.path not in touched or new == old:
            if records_of(view, new) != records_of(base, new):
                yield from _against_records(view, new, file)
            continue
        fault = _passed_off(old, new)
        if not fault and not _is_adopted(old, new):
            fault = _own_work(new, file.path, history, base.policy)
            fault = fault or (_shortfall(view, new) if must_be_signed else "")
        found = _in_file(view, evidence_set, name)
        yield from (each for each in found if not fault or each.rule != EVIDENCE_UNBOUND.name)
        if fault:
            problem = file.finding(("review",), fault, ask_for_review(new))
            yield EVIDENCE_SIGNOFF.finding(file.path, problem)


def _in_file(view: View, evidence_set: EvidenceSet, name: str) -> Iterator[Finding]:
    evidence, file = evidence_set.evidence[name], evidence_set.files[name]
    yield from doubtful_results(view, evidence, file)
    yield from _missed_page(view, evidence_set, name)
    yield from _against_records(view, evidence, file)
    if problem := _unbound(evidence, view.policy):
        found = file.finding(("review",), problem, ask_for_review(evidence))
        yield EVIDENCE_UNBOUND.finding(file.path, found)


def _against_records(view: View, evidence: Evidence, file: JsonFile) -> Iterator[Finding]:
    """Yield an error if the evidence contradicts its copy or an objection, or those are damaged."""
    records = records_of(view, evidence)
    if records.damage:
        yield from records.damage
    elif (standing := standing_in(view, records)).withdrawal:
        found = file.finding(("review",), standing.bar, ask_for_review(evidence))
        yield EVIDENCE_SIGNOFF.finding(file.path, found)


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


def _passed_off(old: Evidence | None, new: Evidence) -> str:
    """Say how a typed approval would vouch, once adopted, for what its reviewer never read."""
    if not (old and old.review and _is_approved(new) and binding_of(new) is Binding.TYPED):
        return ""
    if old.review == new.review:
        return "the evidence was edited under a typed review, which does not cover the change"
    return "the review had a digest, and is now typed" if old.review.digest else ""


def _own_work(evidence: Evidence, path: str, history: EvidenceHistory, policy: Policy) -> str:
    """Say how the one person who approved the evidence had a hand in it, if they had."""
    review, alike = evidence.review, policy.people.alike
    if not (review and _is_approved(evidence)) or binding_of(evidence) is Binding.BROKEN:
        return ""
    if not all(alike(each.reviewer, review.reviewer) for each in reviews_of(evidence)):
        return ""
    if alike(review.reviewer, evidence.researcher):
        return "the evidence is approved by its own researcher"
    authors = history.edits(path, evidence, lambda digest: digest != review.digest).authors
    if any(alike(review.reviewer, each) for each in authors):
        return f"the evidence is approved by {quoted(review.reviewer)}, who edited it"
    return ""


def _is_adopted(old: Evidence | None, new: Evidence) -> bool:
    """Tell whether a typed review was given a digest, and nothing else was done to the file."""
    return bool(
        old
        and new.review
        and old.review == new.review.model_copy(update={"digest": ""})
        and content_of(old) == content_of(new)
    )


def _shortfall(view: View, evidence: Evidence) -> str:
    """Say what keeps changed evidence from being signed, if anything does."""
    policy = view.policy
    if not (evidence.review and _is_approved(evidence)):
        return "changed evidence has to be signed, and this has no approval"
    if problem := _unbound(evidence, policy):
        return f"changed evidence has to be signed, and {problem}"
    if (standing := standing_in(view, records_of(view, evidence))).bar and not standing.withdrawal:
        return standing.bar
    if standing.is_behind:
        return "changed evidence has to be signed, and a later approval supersedes this one"
    # A review's date is only its signer's word, so a retired key could back-date it.
    stamps = map(stamp_of, reviews_of(evidence))
    if policy.verifier and not all(policy.verifier.is_current(each, today()) for each in stamps):
        return "the review is signed with a key that is no longer valid"
    return ""
