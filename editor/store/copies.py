"""Keeps copies of cited sources under the Git directory, where nothing commits them.

Each URL has its own small files, so writers need no lock and a long run rewrites no index.
Nothing is synced: a file that a power cut damaged counts as absent, and is fetched again.
"""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from editor.store.cache import Cache, content_key
from editor.store.files import cannot_write, put_in_place
from editor.store.web.hosts import Part

MAX_SOURCE_BYTES = 40 << 20
TOO_LARGE = f"it is larger than {MAX_SOURCE_BYTES >> 20} MiB"
NOT_TRIED = "it was not tried"
_DAMAGE = (OSError, ValueError, TypeError, KeyError)


class Outcome(StrEnum):
    """How an attempt to get a source ended."""

    OK = "ok"
    DEAD = "dead"  # its host says that it is gone
    UNREACHABLE = "unreachable"  # a failure that may pass
    UNREADABLE = "unreadable"  # an answer without the text, such as a login wall


class Copy(NamedTuple):
    """What is known of one URL: its last good copy, if any, and how the last attempt ended."""

    url: str
    outcome: Outcome
    why: str = ""  # unless the outcome is ok
    hash: str = ""  # empty if no attempt has given a readable copy
    fetched: date | None = None  # when these bytes first came
    confirmed: date | None = None  # when the source last gave them
    by_hand: bool = False

    @property
    def was_asked_in_vain(self) -> bool:
        """Tell whether the last run asked for the URL, and could not reach it."""
        return self.outcome is Outcome.UNREACHABLE and not self.why.startswith(NOT_TRIED)


def hash_of(parts: Sequence[Part]) -> str:
    """Return the SHA-256 of a copy's bytes, which for one file is that of the file."""
    return content_key(*(part.data for part in parts))


class Copies:
    """The folder of copies: a note for each URL, the bytes of each copy, and its text."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def note(self, url: str) -> Copy | None:
        """Return what is known of a URL. A copy whose bytes are gone is not claimed."""
        with suppress(*_DAMAGE):
            row = json.loads(self._note_file(url).read_bytes())
            days = {k: row[k] and date.fromisoformat(row[k]) for k in ("fetched", "confirmed")}
            copy = Copy(**row | days | {"outcome": Outcome(row["outcome"])})
            if not copy.hash or self._copy_file(url, copy.hash).exists():
                return copy
        return None

    def put_note(self, copy: Copy, *, keeps_turn: bool = False) -> None:
        """Write down what is known of a URL. The file's time is its place in the next queue."""
        file, before = self._note_file(copy.url), self.last_tried(copy.url)
        _write(file, json.dumps(copy._asdict(), default=str).encode())
        if keeps_turn:
            with suppress(OSError):  # which only costs the URL its place in the queue
                os.utime(file, (before, before))

    def last_tried(self, url: str) -> float:
        """Return when a URL last had its turn, as a timestamp, or 0 if it never did."""
        with suppress(OSError):
            return self._note_file(url).stat().st_mtime
        return 0

    def parts(self, url: str, hash: str) -> list[Part]:
        """Return the files of a copy, or none if they are lost or damaged."""
        with suppress(*_DAMAGE), self._copy_file(url, hash).open("rb") as file:
            listed = json.loads(file.readline())["parts"]
            parts = [Part(data=file.read(row.pop("size")), **row) for row in listed]
            if hash_of(parts) == hash:
                return parts
        return []

    def put_parts(self, url: str, parts: Sequence[Part]) -> None:
        """Store a copy: one line that lists its files, and then their bytes."""
        rows = [part._asdict() for part in parts]
        for row in rows:
            row["size"] = len(row.pop("data"))
        heading = json.dumps({"url": url, "parts": rows}).encode() + b"\n"
        _write(self._copy_file(url, hash_of(parts)), heading, *(part.data for part in parts))

    def cache(self, url: str, hash: str) -> Cache:
        """Open the cache for what is read from one copy."""
        return Cache(self._text_file(url, hash))

    def drop(self, url: str, hash: str) -> None:
        """Delete one copy of a URL."""
        with suppress(OSError):
            self._text_file(url, hash).unlink(missing_ok=True)
            self._copy_file(url, hash).unlink()
            self._copy_file(url, hash).parent.rmdir()  # unless another URL has the same bytes

    def _note_file(self, url: str) -> Path:
        return self._folder.joinpath("urls", f"{_name(url)}.json")

    def _copy_file(self, url: str, hash: str) -> Path:
        return self._folder.joinpath("copies", hash, f"{_name(url)}.copy")

    def _text_file(self, url: str, hash: str) -> Path:
        return self._folder.joinpath("copies", hash, f"{_name(url)}.json")


def _name(url: str) -> str:
    return hashlib.sha256(url.encode(errors="replace")).hexdigest()[:32]


def _write(path: Path, *chunks: bytes) -> None:
    draft = path.with_name(f".{os.urandom(6).hex()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.writelines(chunks)
        put_in_place(draft, path)
    except BaseException as error:
        with suppress(OSError):
            draft.unlink()
        if isinstance(error, OSError):
            raise cannot_write(path, error) from None
        raise
