"""Lays out evidence for its reviewer, and words the result of signing it."""

from collections.abc import Iterator
from typing import Any

from editor.evidence.jobs.review import EvidenceBriefing, SignedEvidence
from editor.evidence.model import Result
from editor.text import listed
from editor.threads.views import thread_json, thread_lines
from editor.ui.changes import change_json, change_lines
from editor.ui.errors import refused_json
from editor.ui.json import json_form
from editor.ui.lines import Line, Span, commit_span, wrap

_LABEL_WIDTH = 13


def evidence_brief_text(shown: EvidenceBriefing, width: int) -> Iterator[Line]:
    """Yield the whole file, and last, where it is seen, what changed and what approval does."""
    evidence, verdict = shown.evidence, shown.if_approved
    identity, usefulness = evidence.identity, evidence.usefulness
    yield [Span(f"Evidence for {evidence.candidate_id}", "bold"), "  ", Span(shown.path, "dim")]
    yield from _facts(
        width,
        alias_of=evidence.canonical_id if evidence.is_alias else "",
        researcher=evidence.researcher,
        domain=evidence.domain,
        identity=f"{identity.rationale}\n{identity.url}",
        task=evidence.task,
        metric=evidence.metric,
        protocol=evidence.protocol,
        usefulness=f"{usefulness.verdict}. {usefulness.rationale}\n{usefulness.source_url}",
    )
    for result in evidence.results:
        yield from ("", *_result(result, width))
    yield ""
    if shown.since_signed:
        yield Span("Changed since it was last signed", "yellow")
        yield from (*change_lines(shown.since_signed, width), "")
    elif shown.since_signed is not None:
        yield from ("Nothing has changed since it was last signed.", "")
    for thread in shown.threads:
        yield from (*thread_lines(thread, width), "")
    until = f" until {verdict.eligible_until}" if verdict.eligible_until else ""
    outcome = "\n".join([f"{verdict.status}{until}", *(f"- {u.reason}" for u in verdict.unmet)])
    others = listed(shown.jointly_with) if shown.jointly_with else ""
    yield from _facts(
        width,
        review=shown.standing,
        jointly=others and f"You are one of its writers, and vouch for the words of {others}.",
        if_approved=outcome,
        digest=shown.digest,
    )


def signed_evidence_text(result: SignedEvidence) -> Iterator[Line]:
    """Yield who signed which evidence, and the next step."""
    if not result.ids:
        return
    whose = f"the evidence for {listed(result.ids)} as {result.name}"
    if result.is_sent_back:
        yield [Span("Sent back ", "yellow"), whose, commit_span(result.commit)]
        yield "Next: its researcher corrects it, or answers: benchwiki threads --evidence"
        return
    halves = result.half_approved
    verb = "Gave half of a joint approval to " if halves == result.ids else "Approved "
    yield [Span(verb, "green"), whose, commit_span(result.commit)]
    for each in halves:
        yield f"Next: another of its writers runs: benchwiki review --evidence {each} --jointly"
    if halves != result.ids:
        yield "Next: benchwiki release, to publish"


def _result(result: Result, width: int) -> Iterator[Line]:
    yield Span(f"{result.model_id}: {result.score:.12g} {result.unit}", "bold")
    yield from _facts(
        width,
        version=result.benchmark_version,
        setup=result.configuration,
        dates=f"{result.date_type} {result.evidence_date}, verified {result.verified_at}",
        source=f"{result.source_url} ({result.source_kind.replace('_', ' ')})",
    )


def _facts(width: int, **facts: str) -> Iterator[Line]:
    for label, text in facts.items():
        if text.strip():
            lead = Span(f"  {label.replace('_', ' '):{_LABEL_WIDTH}}", "cyan")
            yield from wrap(text.strip(), width, lead)


@json_form.register
def evidence_brief_json(shown: EvidenceBriefing) -> dict[str, Any]:
    """Return the file, what changed since it was last signed, and the digest to expect."""
    changes = shown.since_signed
    return {
        "id": shown.evidence.candidate_id,
        "path": shown.path,
        "digest": shown.digest,
        "evidence": shown.evidence.model_dump(mode="json"),
        "standing": shown.standing,
        "if_approved": shown.if_approved.as_published(),
        "since_signed": None if changes is None else list(map(change_json, changes)),
        "threads": list(map(thread_json, shown.threads)),
        "jointly_with": list(shown.jointly_with),
    }


@json_form.register
def signed_evidence_json(result: SignedEvidence) -> dict[str, Any]:
    """Return the evidence that was signed, and why each of the others was refused."""
    return {
        "name": result.name,
        "signed": result.ids,
        "refused": refused_json(result.refused),
        "commit": result.commit,
        "half_approved": list(result.half_approved),
    }
