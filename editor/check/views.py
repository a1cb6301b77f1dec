"""Formats the result of `check`: for a terminal, as JSON and as annotations for GitHub Actions."""

from collections.abc import Iterator
from typing import Any

from editor.check.jobs.check import Checked
from editor.check.jobs.fix import Fixed
from editor.findings import Severity
from editor.rules.catalogue import RULES
from editor.rules.registry import Level
from editor.text import counted
from editor.ui.errors import finding_lines
from editor.ui.json import json_form
from editor.ui.lines import Line, Span, visible


def check_text(result: Checked, fixed: Fixed | None = None) -> Iterator[Line]:
    """Yield the warnings, then what must not scroll away: repairs, errors and the tally."""
    warnings = [each for each in result.findings if each.severity != Severity.ERROR]
    repairs = _repair_lines(fixed) if fixed else ()
    for part in (finding_lines(warnings), repairs, finding_lines(result.errors)):
        if lines := list(part):
            yield from lines
            yield ""
    yield tally(result)


def _repair_lines(fixed: Fixed) -> Iterator[Line]:
    for page in fixed.pages:
        for repair in page.repairs:
            yield [Span(f"{page.path}:", "bold"), f" {repair.message}"]
    are_pages = all(page.path.endswith(".md") for page in fixed.pages)
    pages = counted(len(fixed.pages), "page" if are_pages else "file")
    if not fixed.pages:
        yield "Found nothing that has just one right repair."
    elif fixed.dry_run:
        yield f"Would repair {pages} in this way. Nothing was written."
    else:
        yield f"Repaired {pages}. Nothing was committed."


def tally(result: Checked) -> str:
    """Return the sentence that counts the pages, the errors, and the warnings that matter."""
    errors, warnings = len(result.errors), len(result.findings) - len(result.errors)
    found = f"{counted(errors, 'error')}, {counted(warnings, 'warning')}"
    once_signed = {name for name, rule in RULES.items() if rule.level is Level.ONCE_SIGNED}
    if due := sum(f.severity != Severity.ERROR and f.rule in once_signed for f in result.findings):
        found += f", of which {due:,} will stop a draft from being signed"
    pages = counted(len(result.pages), "page")
    return f"Checked {pages}: {found if result.findings else 'no findings'}."


@json_form.register
def check_json(result: Checked) -> dict[str, Any]:
    """Return every finding, and the number of pages that were checked."""
    return {"findings": [f._asdict() for f in result.findings], "pages_checked": len(result.pages)}


@json_form.register
def fixed_json(result: Fixed) -> dict[str, Any]:
    """Return each page that was repaired, with its repairs."""
    pages = [p._asdict() | {"repairs": [r._asdict() for r in p.repairs]} for p in result.pages]
    return {"fixed": pages, "dry_run": result.dry_run}


def check_github(result: Checked, prefix: str) -> str:
    """Return the workflow commands that make GitHub show each finding beside its line.

    `prefix` is the path from the repository's root to the wiki. GitHub shows only a few
    annotations, and its log leaves out their place. So errors come first, and each message
    starts with its place.
    """

    def data(text: str) -> str:
        return visible(text).replace("%", "%25").replace("\n", "%0A")

    def setting(text: str) -> str:
        return data(text).replace(":", "%3A").replace(",", "%2C")

    commands = []
    for f in sorted(result.findings, key=lambda finding: finding.severity != Severity.ERROR):
        path = f.path if f.path == ".mailmap" else prefix + f.path
        place = f"file={setting(path)},line={f.line},col={f.column},title={setting(f.rule)}"
        message = f"{path}:{f.line}: {f.message}"
        commands.append(f"::{f.severity} {place}::{data(message)}%0A{data(f.fix)}\n")
    return "".join(commands) + tally(result) + "\n"
