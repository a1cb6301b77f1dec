"""Caches JSON values by content. Losing or damaging the cache changes no result."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import editor


def content_key(*parts: bytes) -> str:
    """Hash the parts into one key."""
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


@cache
def _tool_version() -> bytes:
    """Tell installs of one version apart as Python does: by the sources' sizes and times."""
    return repr((editor.__version__, sorted(_sources(os.path.dirname(editor.__file__))))).encode()


def _sources(folder: str) -> Iterator[tuple[str, int, int]]:
    for entry in list(os.scandir(folder)):
        if entry.name.endswith(".py"):
            yield entry.path, entry.stat().st_size, entry.stat().st_mtime_ns
        elif entry.name != "__pycache__" and entry.is_dir():
            yield from _sources(entry.path)


class Cache:
    """Keeps values in a file, for as long as `scope` and benchwiki's code stay the same.

    With no path, nothing is kept between runs.
    """

    def __init__(self, path: Path | None = None, scope: bytes = b"") -> None:
        self._path, self._scope = path, scope
        self._used: dict[str, Any] = {}
        self._has_news = False

    def find(self, key: str) -> Any:
        """Return the value for the key, or None if it is not known."""
        if key not in self._used and key in self._stored:
            self._used[key] = self._stored[key]
        return self._used.get(key)

    def put(self, key: str, value: Any) -> None:
        """Remember a value until `save` writes it."""
        self._used[key], self._has_news = value, True

    def save(self) -> None:
        """Keep what this run used and drop the rest, so call it after a run over every page."""
        if self._path and self._has_news:
            payload = json.dumps(self._used, separators=(",", ":"), check_circular=False).encode()
            # No draft and no sync: the seal gives away a file that was not written whole.
            with suppress(OSError):  # a read-only or full disk only costs time
                self._path.parent.mkdir(exist_ok=True)
                self._path.unlink(missing_ok=True)
                self._path.write_bytes(self._seal(payload) + b"\n" + payload)
            self._has_news = False

    def _seal(self, payload: bytes) -> bytes:
        return content_key(_tool_version(), self._scope, payload).encode()

    @cached_property
    def _stored(self) -> dict[str, Any]:
        with suppress(OSError):
            seal, _, payload = (self._path.read_bytes() if self._path else b"").partition(b"\n")
            if payload and seal == self._seal(payload):
                return dict(json.loads(payload))
        return {}
