"""Formats findings, errors, warnings and notes, for a terminal and as JSON."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from editor.errors import BenchwikiError
from editor.findings import Finding, Severity
from editor.ui.json import json_form
from editor.ui.lines import Line, Span


def finding_lines(findings: Iterable[Finding], indent: str = "") -> Iterator[Line]:
    """Yield two lines for each finding: its place and message, then its fix."""
    for finding in findings:
        label = f"{finding.severity}[{finding.rule}]"
        yield [
            indent,
            Span(f"{finding.path}:{finding.line}:{finding.column}:", "bold"),
            " ",
            Span(label, "red" if finding.severity == Severity.ERROR else "yellow"),
            f" {finding.message}",
        ]
        yield Span(f"{indent}  {finding.fix}", "dim")


def error_lines(error: BenchwikiError, indent: str = "") -> Iterator[Line]:
    """Yield an error's message, the findings and errors behind it, and its fix."""
    yield [indent or Span("error: ", "red"), error.message]
    yield from finding_lines(error.findings, indent + "  ")
    for cause in error.causes:
        yield from error_lines(cause, indent + "  ")
    yield from (f"{indent}  {line}" for line in error.fix.splitlines())


def warning_line(text: str) -> Line:
    """Return the text, marked as a warning."""
    return [Span("warning: ", "yellow"), text]


def note_lines(notes: Iterable[str]) -> Iterator[Line]:
    """Yield each text, marked as a note."""
    return ([Span("note: ", "yellow"), note] for note in notes)


@json_form.register
def error_json(error: BenchwikiError) -> dict[str, Any]:
    """Return an error's code, message and fix, with the findings and errors behind it."""
    return {
        "code": error.code,
        "message": error.message,
        "fix": error.fix,
        "findings": [finding._asdict() for finding in error.findings],
        "causes": list(map(error_json, error.causes)),
    }


def refused_json(refused: Mapping[str, BenchwikiError]) -> list[dict[str, Any]]:
    """Return each id that was refused, with its error."""
    return [{"id": name} | error_json(error) for name, error in refused.items()]
