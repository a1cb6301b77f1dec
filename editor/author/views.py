"""Formats the results of `new-page`, `edit`, `rename` and a section's edit, as text and JSON."""

from collections.abc import Iterator
from typing import Any

from editor.author.jobs.draft import Created
from editor.author.jobs.fields import Edited, EditedPage
from editor.author.jobs.rename import Renamed
from editor.author.jobs.sections import SectionText
from editor.findings import errors_in
from editor.rules.state import State
from editor.rules.steps import Command, Step
from editor.team.views import elsewhere_json, overlap_warnings
from editor.text import counted, listed
from editor.ui.changes import change_json, change_lines
from editor.ui.errors import finding_lines, warning_line
from editor.ui.json import json_form
from editor.ui.lines import Line, Span, commit_span, wrap

_ALL = 1000
_AFTER_AN_EDIT = {
    Command.CHECK: "These then have errors",
    Command.AMEND: "Approved pages then need an amendment",
    Command.RESEARCH: "These then need research again",
}


def preview_text(draft: Created, width: int) -> Iterator[Line]:
    """Yield a draft's fields, sources and errors, to be read before it is written."""
    from editor.ui.page_text import field_lines, source_lines

    yield from ("", Span(draft.path, "bold"), *field_lines(draft.page, width))
    yield from source_lines(draft.page, width) if draft.page.fields.sources else ()
    yield from (*finding_lines(errors_in(draft.assessment.findings), "  "), "")


def created_text(page: Created, width: int) -> Iterator[Line]:
    """Yield the page's path, its errors and leads, what is still empty, and the next command."""
    if page.filled is None:
        yield [Span("Created ", "green"), Span(page.path, "bold")]
    else:
        done = Span(f"Filled {counted(len(page.filled), 'empty field')} of ", "green")
        yield [done, Span(page.path, "bold")]
    yield from finding_lines(errors_in(page.assessment.findings), "  ")
    yield from map(warning_line, overlap_warnings(page.elsewhere))
    if page.leads:
        yield "Leads from the backlog. Open one before you list it under sources:"
        yield from (f"  {url}" for url in page.leads)
    to_do = _to_write(page)
    rows = {
        "Backed by a quote": page.backed,
        "Still empty": _by_group([field for field in page.empty if field not in to_do]),
        "Still to write": to_do,
    }
    for label, names in rows.items():
        yield from wrap(f"{label}: {', '.join(names)}.", width, rest="  ") if names else ()
    if to_do:
        yield f"Next, edit {page.path}, and see what is left: benchwiki check {page.id}"
    else:
        yield f"Next, get its sources: benchwiki sources fetch {page.id}"
    yield f"Then back it, and sign it: benchwiki cite {page.id}; {Step(Command.RESEARCH, page.id)}"


def _to_write(page: Created) -> list[str]:
    """List what the page needs before it can be signed."""
    findings = page.assessment.findings
    rules = {finding.rule for finding in findings}
    to_do = [f.field for f in findings if f.rule == "missing-field"]
    to_do += ["a dated source"] if "missing-source" in rules else []
    lacks_prose = rules & {"missing-section", "empty-section", "template-guidance"}
    return to_do + (["the sections"] if lacks_prose else [])


def _by_group(fields: list[str]) -> list[str]:
    """Name each group once, as in `paper (title, year)`."""
    groups: dict[str, list[str]] = {}
    for group, _, member in (field.partition(".") for field in fields):
        groups.setdefault(group, []).append(member)
    return [f"{name} ({', '.join(its)})" if any(its) else name for name, its in groups.items()]


@json_form.register
def created_json(page: Created) -> dict[str, Any]:
    """Return the page's id and path, its findings, notes and leads, and what became of fields."""
    findings = [finding._asdict() for finding in page.assessment.findings]
    report = {"id": page.id, "path": page.path, "findings": findings, "notes": page.notes}
    fields = {"filled": page.filled, "backed": page.backed, "empty": page.empty}
    step = Step(Command.CHECK if _to_write(page) else Command.RESEARCH, page.id)
    report |= {"leads": page.leads, "elsewhere": elsewhere_json(page.elsewhere)}
    return report | fields | {"next_step": str(step)}


def edited_text(result: Edited, width: int) -> Iterator[Line]:
    """Yield each change once with its pages, and the commands that they then need."""
    alike: dict[tuple[str, ...], list[EditedPage]] = {}
    for page in result.pages:
        alike.setdefault(tuple(each.identity() for each in page.changes), []).append(page)
    for pages in alike.values():
        yield Span(listed([page.id for page in pages]), "bold")
        yield from change_lines(pages[0].changes, width)
    how_many = counted(len(result.pages), "page")
    if result.dry_run:
        yield [Span("Would edit ", "yellow"), how_many, Span(" (nothing was written)", "dim")]
    elif result.pages:
        where = commit_span(result.commit) if result.commit else Span(" (not committed)", "dim")
        yield [Span("Edited ", "green"), how_many, where]
    if result.unchanged:
        yield f"Already so: {listed(result.unchanged)}"
    if barred := [page.id for page in result.pages if page.bars_review]:
        yield warning_line(
            f"This edit makes you a writer of {listed(barred)}, who cannot review it alone."
        )
    for command, purpose in _AFTER_AN_EDIT.items():
        found = (page.assessment for page in result.pages)
        if ids := [p.id for p in found if p.needs(command) and p.state is not State.DRAFT]:
            yield f"{purpose}: {command.line(*ids)}"


@json_form.register
def edited_json(result: Edited) -> dict[str, Any]:
    """Return each page that changes, with its new digest, state and next step."""
    pages = [
        {
            "id": page.id,
            "changes": list(map(change_json, page.changes)),
            "digest": page.assessment.summary.digest,
            "state": page.assessment.state,
            "next_step": page.assessment.next_step,
            "bars_review": page.bars_review,
        }
        for page in result.pages
    ]
    return result._asdict() | {"pages": pages}


def renamed_text(result: Renamed) -> Iterator[Line]:
    """Yield what was renamed, what follows it and what does not, and the next step."""
    verb, joint = ("merge", "into") if result.into else ("rename", "to")
    what = f"{result.old} {joint} {result.new}"
    if result.dry_run:
        yield [Span(f"Would {verb} ", "yellow"), what, Span(" (nothing was written)", "dim")]
    else:
        yield [Span(f"{verb.title()}d ", "green"), what, commit_span(result.commit)]
    drafts = [name for name, state in result.edited.items() if state is State.DRAFT]
    unsigned = [f"{name} (was {was})" for name, was in result.edited.items() if name not in drafts]
    rows = {
        f"Amended as {result.name}": listed(result.amended),
        "Drafts edited": listed(drafts),
        "Edited, but not signed": listed(unsigned, _ALL),
        "Left alone, to keep their place in review": listed(result.left_alone, _ALL),
        "Moved": listed(result.moved),
        "Following unchanged": listed(list(_following(result))),
        "Not carried over": listed(result.not_carried_over, _ALL),
    }
    yield from (f"  {label}: {text}" for label, text in rows.items() if text)
    if result.left_alone:
        yield f"What they say of {result.old} still leads to {result.new}."
    if result.dry_run:
        return
    if not result.commit:
        yield "Commit the old file's deletion and the other edits together."
    if unsigned:
        yield "Whoever stands by an unsigned page signs it; benchwiki status says how."
    if result.amended:
        yield "Next: someone else runs benchwiki review"
    if result.new in result.amended:
        yield f"Until then, what is published as {result.old} keeps that id."


def _following(result: Renamed) -> Iterator[str]:
    if result.model_cards:
        yield f"scores in {counted(result.model_cards, 'model card')}"
    if result.evidence:
        yield f"the evidence for {listed(result.evidence)}"


@json_form.register
def renamed_json(result: Renamed) -> dict[str, Any]:
    """Return what was renamed, and what became of each page and file that points to it."""
    edited = [{"id": page_id, "state": state} for page_id, state in result.edited.items()]
    return result._asdict() | {"edited": edited}


@json_form.register
def section_json(section: SectionText) -> dict[str, Any]:
    """Return a section's title and text, with the page's digest."""
    return section._asdict()
