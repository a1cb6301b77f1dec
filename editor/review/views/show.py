"""Formats the result of `show`, for a terminal and as JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

from editor.claims.tally import tally_json
from editor.claims.views.json import page_claims_json
from editor.diff.jobs.comparison import PageDiff
from editor.diff.views.text import page_lines
from editor.review.jobs.show import ApprovedWords, Shown
from editor.review.views.json import changes_json, sent_back_json, source_changes_json
from editor.review.views.walk import doubts_text
from editor.rules.steps import Command
from editor.threads.views import thread_json, thread_lines
from editor.ui.errors import error_json, finding_lines
from editor.ui.json import json_form
from editor.ui.lines import Line, Span, wrap
from editor.ui.page_text import page_text, source_lines
from editor.ui.signoffs import signoffs_json, signoffs_text


def shown_text(shown: Shown, width: int) -> Iterator[Line]:
    """Yield where a page stands and what needs a look, and then the page itself."""
    name = shown.assessment.summary.name
    yield from wrap(Span(f"{shown.id}: {name}" if name else shown.id, "bold"), width)
    for label, text in _standing(shown):
        yield from wrap(text, width, Span(f"  {label}".ljust(13), "cyan")) if text else ()
    yield from _part("Findings", finding_lines(shown.assessment.findings, "  "))
    if shown.last_round:
        yield from _changes("it was sent back", shown.last_round.since, width)
    if shown.since_approval:
        yield from _changes("its last approval", shown.since_approval, width)
    threads = (line for thread in shown.threads for line in thread_lines(thread, width, "  "))
    yield from _part("Threads", threads)
    if shown.briefing:
        yield from _part("Doubtful statements", doubts_text([shown.briefing], width))
    if shown.page:
        yield from _part("The page", page_text(shown.page, width))
        yield from source_lines(shown.page, width) if shown.page.fields.sources else ()
    else:
        numbered = enumerate(shown.text.replace("\r\n", "\n").removesuffix("\n").split("\n"), 1)
        yield from _part("The file", ([Span(f"{n:5}  ", "dim"), line] for n, line in numbered))


def _standing(shown: Shown) -> Iterator[tuple[str, str]]:
    page, signoffs = shown.assessment, shown.assessment.summary.signoffs
    yield "state", page.state
    yield "signed", signoffs_text(signoffs) if shown.page else ""
    for each in signoffs.pending:
        yield "amended", f"by {each.stamp.name} on {each.stamp.date}: {each.reason}"
    yield "writers", ", ".join(shown.writers)
    for name in shown.half_approved_by:
        yield "jointly", f"{name} has approved, and that half waits for another writer's"
    for objection in page.objections:
        yield "sent back", f"by {objection.by} on {objection.date}: {objection.note}"
    yield "expires", str(page.expires or "")
    yield "next step", str(page.step or "")
    if page.needs(Command.REVIEW) and shown.partners:
        yield (
            "review",
            f"{shown.name} may give it only --jointly, with {' or '.join(shown.partners)}",
        )
    elif page.needs(Command.REVIEW):
        yield "review", shown.refusal.message if shown.refusal else f"{shown.name} may give it"
    yield "backing", str(shown.briefing.tally) if shown.briefing else ""
    yield "digest", shown.digest or ""
    yield "note", shown.briefing.caveat if shown.briefing else ""


def _changes(moment: str, diff: PageDiff, width: int) -> Iterator[Line]:
    lines = page_lines(diff._replace(signoff=(), effect=""), width) if diff.changes else ()
    return _part(f"Changed since {moment}", lines)


def _part(title: str, lines: Iterable[Line]) -> Iterator[Line]:
    if lines := list(lines):
        yield from ("", Span(title, "bold"), *lines)


@json_form.register
def shown_json(shown: Shown) -> dict[str, Any]:
    """Return all that bears on a page. `text` is only for a file that cannot be read whole."""
    page, assessment, briefing = shown.page, shown.assessment, shown.briefing
    signoffs = assessment.summary.signoffs
    return {
        "id": shown.id,
        "path": assessment.summary.path,
        "state": assessment.state,
        "digest": shown.digest,
        "expires": assessment.expires and assessment.expires.isoformat(),
        "next_step": str(assessment.step or ""),
        "signoffs": signoffs_json(signoffs),
        "amendments": signoffs.published_amendments(),
        "writers": shown.writers,
        "review": {
            "name": shown.name or None,
            "allowed": shown.may_review,
            "why_not": shown.refusal and error_json(shown.refusal),
            "kind": briefing.kind if briefing and shown.may_review else None,
            "digest": shown.review_digest,
            "jointly_with": list(shown.partners),
            "half_approved_by": shown.half_approved_by,
        },
        "findings": [finding._asdict() for finding in assessment.findings],
        "fields": page and page.data,
        "body": page and page.document.clean_body,
        "sections": [title for title, _ in page.sections] if page else [],
        "text": None if page and not page.flaws else shown.text,
        "changes": shown.since_approval and changes_json(shown.since_approval),
        "sent_back": sent_back_json(shown.last_round),
        "unsourced": briefing.unsourced if briefing else [],
        "source_changes": source_changes_json(briefing.source_changes) if briefing else [],
        "statements": tally_json(briefing.tally) if briefing else None,
        "claims": shown.claims and page_claims_json(shown.claims.whole),
        "threads": list(map(thread_json, shown.threads)),
        "caveat": briefing.caveat if briefing else "",
    }


def approved_text(words: ApprovedWords, width: int) -> Iterator[Line]:
    """Yield who signed a page's approved words, and then those words."""
    yield from wrap(Span(f"{words.id}: {words.summary.name}, as approved", "bold"), width)
    yield from wrap(signoffs_text(words.summary.signoffs), width, "  ")
    if not words.is_current:
        yield f"  To see what has changed since: benchwiki diff {words.id} --since-review"
    yield from ("", *page_text(words.page, width), *source_lines(words.page, width))


@json_form.register
def approved_json(words: ApprovedWords) -> dict[str, Any]:
    """Return a page's approved words under the keys of `show`, with their whole file as `text`."""
    page, signoffs = words.page, words.summary.signoffs
    return {
        "id": words.id,
        "digest": words.summary.digest,
        "is_current": words.is_current,
        "signoffs": signoffs_json(signoffs),
        "amendments": signoffs.published_amendments(),
        "fields": page.data,
        "body": page.document.clean_body,
        "sections": [title for title, _ in page.sections],
        "text": words.text,
    }
