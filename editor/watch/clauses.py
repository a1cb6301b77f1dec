"""The clause that a value stands in, which may deny it, date it, or say what it is a value of."""

import re
from typing import NamedTuple

from editor.claims.values import Value

_BREAK = re.compile(r"(?i)[,;:.](?:\s|$)|[()|]|\b(?:and|but|or|while|whereas|versus|vs)\b")
_DENIAL = re.compile(r"(?i)\b(?:without|no|not|never|excluding)\b|\bw/o\b|n['\u2019]t\b")
_PAST = re.compile(r"(?i)\b(?:was|were|had|used to|previously|formerly|originally|initially)\b")
_REACH = 5  # words on each side


class Clause(NamedTuple):
    """The words of a value's own clause, before and after it."""

    lead: str
    tail: str

    @classmethod
    def of(cls, text: str, value: Value) -> "Clause":
        lead = _BREAK.split(text[: value.start])[-1].split()[-_REACH:]
        tail = _BREAK.split(text[value.end :])[0].split()[:_REACH]
        return cls(" ".join(lead).casefold(), " ".join(tail).casefold())

    def takes_back(self, old: "Clause") -> bool:
        """Tell whether this is the opposite of an earlier clause, or puts it in the past."""
        is_outdated = bool(_PAST.search(self.lead)) and not _PAST.search(old.lead)
        return is_outdated or self._is_denial != old._is_denial

    @property
    def _is_denial(self) -> bool:
        return bool(_DENIAL.search(f"{self.lead} {self.tail}"))
