"""Defines the backlog's files, and folds their lines into one entry for each name.

Each command writes a new file and edits none, so two branches merge without a driver. The outcome
depends on the lines alone, and not on their order. docs/reference/backlog.md describes them.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from editor.findings import Finding, Place
from editor.page.schema.values import ID_PATTERN
from editor.sources.prefill.sheet import id_from_name
from editor.text import decode, lookup_key, size_limit

RULE = "backlog"
SUFFIX = ".jsonl"
_NAME_LENGTH = 12
_MEND = "Restore the file from Git's history, or correct or delete this line."


@dataclass
class Entry:
    """A wanted name. One line of a file has the same shape, and holds only what it adds."""

    id: Annotated[str, Field(pattern=f"^(?:{ID_PATTERN})$")]
    name: str = ""
    aliases: tuple[str, ...] = ()
    urls: tuple[str, ...] = ()  # leads, which nobody need have opened
    harness: dict[str, str] = field(default_factory=dict)  # by the keys of a page's `harness`
    priority: int | Annotated[float, Field(allow_inf_nan=False)] | None = None
    assignee: str = ""
    dropped: str = ""  # the reason
    same_as: str = ""
    turn: int = 0  # one more than its writer could see for this name, since clocks disagree
    also_assigned: tuple[str, ...] = ()  # those whom another branch gave it to in the same turn

    @property
    def key(self) -> str:
        """Return what all spellings of its id share."""
        return self.id.replace("_", "")

    @property
    def why_dropped(self) -> str:
        """Give the reason, with the page or name that it duplicates."""
        return self.dropped + (f" (the same as {self.same_as})" if self.same_as else "")


def key_of(name: str) -> str:
    """Return the key of the entry that this name, in any spelling, would have."""
    return lookup_key(id_from_name(name) or name)


def entries_of(lines: Iterable[Entry]) -> dict[str, Entry]:
    """Return one entry for each name, by its key."""
    by_key: dict[str, list[Entry]] = {}
    for line in lines:
        by_key.setdefault(line.key, []).append(line)
    return {key: folded(its) if its[1:] else its[0] for key, its in by_key.items()}


def folded(lines: Sequence[Entry]) -> Entry:
    """Join the lines of one name. Leads add up, a later turn wins, and nothing undoes a drop."""
    lines = sorted(lines, key=lambda line: (line.turn, line.priority or 0))
    assigned = [line for line in lines if line.assignee]
    people = sorted({line.assignee for line in assigned if line.turn == assigned[-1].turn})
    drop = next((line for line in lines if line.dropped), lines[0])
    return Entry(
        id=lines[0].id,
        name=next((line.name for line in lines if line.name), ""),
        aliases=tuple(dict.fromkeys(alias for line in lines for alias in line.aliases)),
        urls=tuple(dict.fromkeys(url for line in lines for url in line.urls)),
        harness={name: task for line in lines for name, task in line.harness.items()},
        priority=next((e.priority for e in reversed(lines) if e.priority is not None), None),
        assignee=people[0] if people else "",
        dropped=drop.dropped,
        same_as=drop.same_as,
        turn=lines[-1].turn,
        also_assigned=tuple(people[1:]),
    )


def batch_file(lines: Iterable[Entry]) -> tuple[str, bytes]:
    """Return the name and content of a file of these lines. No other content gets that name."""
    blank = vars(Entry(""))
    said = ({k: v for k, v in vars(line).items() if v != blank[k]} for line in lines)
    text = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in said)
    content = text.encode(errors="replace")
    return hashlib.sha256(content).hexdigest()[:_NAME_LENGTH] + SUFFIX, content


def read_batch(data: bytes, path: str) -> tuple[list[Entry], list[Finding]]:
    """Return a file's sound lines, and an error for each other. Unknown keys are passed over."""
    lines, findings, read = [], [], _adapter().validator.validate_json
    for number, text in enumerate(decode(data, path, limit=size_limit(path)).split("\n"), 1):
        try:
            lines += [read(text, strict=True)] if text.strip() else []
        except ValidationError as error:
            fault = error.errors()[0]
            what = f"{fault['loc'][0]}: {fault['msg']}" if fault["loc"] else "it is no JSON object"
            message = f"this line of the backlog cannot be read ({what})"
            findings.append(Finding.error(path, Place(number, 1), RULE, message, _MEND))
    return lines, findings


@cache
def _adapter() -> TypeAdapter[Entry]:
    return TypeAdapter(Entry)
