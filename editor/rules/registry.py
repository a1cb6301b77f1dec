"""What a rule is. Its docstring states the requirement and becomes its line in docs/rules.md."""

from collections.abc import Callable, Iterator
from enum import Enum
from typing import Generic, NamedTuple, ParamSpec

from editor.findings import Finding, Place, Severity


class Level(Enum):
    ERROR = "error"
    ONCE_SIGNED = "error once signed"  # a warning on a draft
    WARNING = "warning"


class Problem(NamedTuple):
    field: str
    place: Place
    message: str
    fix: str


class Rule(NamedTuple):
    name: str
    level: Level
    requirement: str

    def finding(self, path: str, problem: Problem) -> Finding:
        severity = Severity.ERROR if self.level is Level.ERROR else Severity.WARNING
        field, place, message, fix = problem
        return Finding(path, *place, severity, self.name, field, message, fix)


Subject = ParamSpec("Subject")


class RuleSet(Generic[Subject]):
    """Rules that judge the same subject. An instance decorates each of its rules."""

    def __init__(self) -> None:
        self.checks: dict[Rule, Callable[Subject, Iterator[Problem]]] = {}

    def __call__(
        self, name: str, level: Level
    ) -> Callable[[Callable[Subject, Iterator[Problem]]], None]:
        def register(check: Callable[Subject, Iterator[Problem]]) -> None:
            self.checks[Rule(name, level, " ".join((check.__doc__ or "").split()))] = check

        return register
