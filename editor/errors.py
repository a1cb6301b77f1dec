"""The errors that benchwiki raises on purpose. Each says what is wrong and how to mend it."""

from collections.abc import Iterable

from editor.findings import Finding


class BenchwikiError(Exception):
    exit_code = 1

    def __init__(
        self,
        message: str,
        fix: str = "",
        findings: Iterable[Finding] = (),
        causes: Iterable["BenchwikiError"] = (),
    ) -> None:
        super().__init__(message)
        self.message = message
        self.fix = fix
        self.findings = tuple(findings)
        self.causes = tuple(causes)

    def __str__(self) -> str:
        details = map(str, (*self.findings, *self.causes))
        return "\n".join(filter(None, [self.message, *details, self.fix]))


class Refused(BenchwikiError):
    """The content failed, or the rules do not allow what was asked."""


class UsageError(BenchwikiError):
    """The call or its surroundings are wrong."""

    exit_code = 2


class Unreadable(Refused):
    """A file cannot be read at all."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(f"{finding.path} cannot be read", findings=[finding])
        self.finding = finding

    def __reduce__(self) -> tuple[type["Unreadable"], tuple[Finding]]:
        return Unreadable, (self.finding,)  # so that it can leave a worker process
