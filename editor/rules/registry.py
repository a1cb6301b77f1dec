"""Collects rules. A rule's docstring is its requirement in docs/reference/rules.md."""

from collections.abc import Callable, Iterator
from enum import Enum
from typing import Generic, NamedTuple, ParamSpec

from editor.findings import Finding, Severity


class Level(Enum):
    """Says how much breaking a rule costs a page."""

    ERROR = "error"
    ONCE_SIGNED = "error once signed"  # a warning on a draft
    WARNING = "warning"


class Rule(NamedTuple):
    """Describes a rule for settings, findings and docs/reference/rules.md."""

    name: str
    level: Level
    requirement: str

    def finding(self, path: str, found: Finding) -> Finding:
        """Complete what the rule's function found with the file, the rule's name and its level."""
        severity = Severity.ERROR if self.level is Level.ERROR else Severity.WARNING
        return found._replace(path=path, severity=severity, rule=self.name)


Subject = ParamSpec("Subject")


class RuleSet(Generic[Subject]):
    """Collects rules that judge the same subject. An instance decorates each of its rules."""

    def __init__(self) -> None:
        self.checks: dict[Rule, Callable[Subject, Iterator[Finding]]] = {}

    def __call__(
        self, name: str, level: Level
    ) -> Callable[[Callable[Subject, Iterator[Finding]]], None]:
        def register(check: Callable[Subject, Iterator[Finding]]) -> None:
            self.checks[Rule(name, level, " ".join((check.__doc__ or "").split()))] = check

        return register
