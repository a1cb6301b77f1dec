"""Gives MCP tools their wiki and their shared arguments, and fits their answers to a model."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from editor.wiki.wiki import Wiki

OpenThreads = Annotated[
    list[str] | None, Field(description="The `open_threads` from `show`, once you read them.")
]
PageId = Annotated[str, Field(pattern=r"^[^/\\]+$", description="A page's id, not a path.")]
Expect = Annotated[
    str, Field(description="The page's `digest` as you last read it, from `show` or an edit.")
]
Offset = Annotated[int, Field(ge=0, description="The `next_offset` of the answer before.")]
Limit = Annotated[int, Field(ge=1, le=200, description="The most items to return.")]
Shard = Annotated[
    str | None, Field(description="K/N, such as 2/4: your share, where N agents split the work.")
]
OnField = Annotated[str | None, Field(description="A field's dotted name, such as dataset.size.")]
Quote = Annotated[str | None, Field(description="Exact words of the body, or of the field `on`.")]
Answer = dict[str, Any]
UNTRUSTED = "untrusted_source_text"
MOST_CHARACTERS = 16_000  # of one page of a list or a text
# The keys under which the JSON reports hold what a source, or its server, said.
_FROM_SOURCES = frozenset(
    {"passage", "source_value", "was", "now", "why", "before", "after", "under"}
)


@dataclass(frozen=True)
class Session:
    """Holds the wiki that an agent works in, and the name that it signs under."""

    folder: Path
    name: str
    allow_private: bool = False
    branch: str | None = None
    threads_shown: set[str] = field(default_factory=set)  # their versions

    def open(self) -> Wiki:
        """Open the wiki for one call, so that calls which run at once share nothing."""
        return Wiki.open(self.folder).on(self.branch)


def as_text(value: object) -> str:
    """Write JSON without the spaces and escapes that would cost a model tokens."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def untrusted(text: str) -> Answer:
    """Put a source's words in an object of their own, which no text can break out of."""
    return {UNTRUSTED: text}


def marked(value: Any) -> Any:
    """Return a JSON report with all that it quotes from sources marked as untrusted."""
    if isinstance(value, list | tuple):
        return list(map(marked, value))
    if not isinstance(value, dict):
        return value
    return {
        key: untrusted(item) if key in _FROM_SOURCES and _is_text(item) else marked(item)
        for key, item in value.items()
    }


def paged(
    items: Sequence[Any], offset: int = 0, limit: int = 50, room: int = MOST_CHARACTERS
) -> Answer:
    """Return as many items from `offset` on as fit, and where the next page starts."""
    taken: list[Any] = []
    for item in map(bounded, items[offset : offset + limit]):
        room -= len(as_text(item))
        if taken and room < 0:
            break
        taken.append(item)
    return {"items": taken} | _position(offset + len(taken), len(items))


def paged_text(text: str, offset: int = 0) -> Answer:
    """Return the characters from `offset` on that fit, and where the next page starts."""
    end = offset + MOST_CHARACTERS
    return {"text": text[offset:end]} | _position(end, len(text))


def bounded(item: Any) -> Any:
    """Return an item that is larger than a whole page as its start, and say so."""
    text = as_text(item)
    if len(text) <= MOST_CHARACTERS:
        return item
    start = text[: MOST_CHARACTERS // 2]
    return {"cut_from": len(text), "start": untrusted(start) if UNTRUSTED in text else start}


def _position(end: int, total: int) -> Answer:
    return {"total": total, "next_offset": end if end < total else None}


def _is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value)
