"""Names the command that a page needs next."""

import shlex
from enum import StrEnum, auto
from typing import NamedTuple


class Command(StrEnum):
    """A command that moves a page towards its approval."""

    CHECK = auto()
    RESEARCH = auto()
    AMEND = auto()
    REVIEW = auto()

    def line(self, *pages: str) -> str:
        """Return the command line that runs this command for the pages."""
        flags = " --reason TEXT" if self is Command.AMEND else ""
        return f"benchwiki {self} {shlex.join(pages)}{flags}"


class Step(NamedTuple):
    """A command to run for one page. As a string, it is the command line."""

    command: Command
    page: str
    is_due: bool = True  # false for the renewal of an approval that still stands

    def __str__(self) -> str:
        return self.command.line(self.page)
