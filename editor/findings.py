"""Something wrong at a known place in a file."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"


class Place(NamedTuple):
    line: int = 1
    column: int = 1

    @classmethod
    def at(cls, text: str, offset: int) -> "Place":
        return cls(text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


class Finding(NamedTuple):
    path: str
    line: int
    column: int
    severity: Severity
    rule: str
    field: str
    message: str
    fix: str

    @classmethod
    def error(
        cls, path: str, place: Place, rule: str, message: str, fix: str, field: str = ""
    ) -> "Finding":
        return cls(path, *place, Severity.ERROR, rule, field, message, fix)

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}:{self.column}"
        return f"{place}: {self.severity}[{self.rule}] {self.message}\n  {self.fix}"


def errors_in(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == Severity.ERROR]
