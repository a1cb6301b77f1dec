"""Reads many files on all cores, and remembers the results for as long as the files stay."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from editor.errors import Unreadable
from editor.findings import Finding
from editor.store.cache import Cache, content_key
from editor.store.parallel import map_on_all_cores
from editor.store.snapshot import Snapshot

Result = TypeVar("Result")
Reader = Callable[[bytes, str], Result]  # a pure function of a file's content and path
Shown = Callable[[Iterable[Any], int], Iterable[Any]]  # shows progress through so many items


def read_each(
    snapshot: Snapshot, paths: Sequence[str], read: Reader[Result], shown: Shown
) -> Iterator[Result | Finding]:
    """Yield what `read` makes of each file, or the finding that says why it is unreadable."""
    calls = ((_opened(snapshot, path), path) for path in paths)
    yield from shown(map_on_all_cores(partial(_attempt, read), calls, len(paths)), len(paths))


def read_changed(
    snapshot: Snapshot,
    paths: Sequence[str],
    read: Reader[Result],
    shown: Shown,
    cache: Cache,
    from_json: Callable[[Any], Result],
) -> dict[str, Result | Finding]:
    """Do as `read_each` does, but take from the cache what it holds of files that are unchanged.

    As in Git's index, a file is opened only if its fingerprint differs, and read only if its
    content does.
    """
    results: dict[str, Result | Finding] = {}
    unread = {}
    for path in paths:
        now = snapshot.fingerprint(path)  # before any reading, so that no later edit hides in it
        then, key, kept = cache.find(path) or (None, None, None)
        if now and now == then:
            results[path] = from_json(kept)
        elif key and key == _key_of(snapshot, path):
            results[path] = from_json(kept)
            if now != then:
                cache.put(path, (now, key, kept))
        else:
            unread[path] = now
    outcomes = read_each(snapshot, list(unread), partial(_with_key, read), shown)
    for (path, fingerprint), outcome in zip(unread.items(), outcomes, strict=True):
        if isinstance(outcome, Finding):
            results[path] = outcome
        else:
            key, results[path] = outcome
            cache.put(path, (fingerprint, key, results[path]))
    cache.save()
    return {path: results[path] for path in paths}


def _opened(snapshot: Snapshot, path: str) -> bytes | Finding:
    try:
        return snapshot.read_listed(path)
    except Unreadable as error:
        return error.finding


def _key_of(snapshot: Snapshot, path: str) -> str | None:
    data = _opened(snapshot, path)
    return content_key(data) if isinstance(data, bytes) else None


def _attempt(read: Reader[Result], data: bytes | Finding, path: str) -> Result | Finding:
    try:
        return read(data, path) if isinstance(data, bytes) else data
    except Unreadable as error:
        return error.finding


def _with_key(read: Reader[Result], data: bytes, path: str) -> tuple[str, Result]:
    return content_key(data), read(data, path)
