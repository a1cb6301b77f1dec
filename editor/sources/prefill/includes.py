"""Merges an lm-evaluation-harness task with its includes, as the harness does."""

from collections.abc import Callable
from pathlib import PurePath

from editor.errors import UsageError
from editor.sources.prefill.source import Data, Source, as_list
from editor.text import decode

# Also ends a cycle through a symbolic link, which comparing paths cannot see.
MAX_INCLUDES = 50


def with_includes(source: Source, start: PurePath, read: Callable[[PurePath], bytes]) -> Data:
    """Return a task with its includes. Its own top-level keys win, then its last include's."""
    opened = 0

    def merged(source: Source, chain: list[PurePath]) -> Data:
        nonlocal opened
        inherited: Data = {}
        for name in as_list(source.data.get("include")):
            if not isinstance(name, str) or not name.strip() or not name.isprintable():
                fix = "Write it once, with no tag, as a file's name or a list of them."
                raise source.error("include", "include", "include does not name a file", fix)
            path = chain[-1].parent / name
            if _collapsed(path) in map(_collapsed, chain):
                circle = " → ".join(step.name for step in [*chain, path])
                message = f"the includes go round in a circle: {circle}"
                raise source.error("include", "include", message, "Remove one of them.")
            if (opened := opened + 1) > MAX_INCLUDES:
                message = f"the task is over the limit of {MAX_INCLUDES} includes"
                raise source.error("include", "limit", message, "Include fewer files.")
            try:
                content = read(path)
            except UsageError as error:
                fix = "Use the task file where it lies in the harness, or copy its includes too."
                raise source.error("include", "include", error.message, fix) from None
            included = Source(str(path), decode(content, str(path)))
            inherited |= merged(included, [*chain, path])
        return inherited | source.data

    return merged(source, [start])


def _collapsed(path: PurePath) -> list[str]:
    parts: list[str] = []
    for part in path.parts:
        if part == ".." and parts and parts[-1] != "..":
            parts.pop()
        else:
            parts.append(part)
    return parts
