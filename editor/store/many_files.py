"""Reads many files on all cores, and remembers the results for as long as the files stay."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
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


def work_through(
    names: Sequence[str], work: Callable[[str], Result], shown: Shown
) -> Iterator[Result]:
    """Yield `work(name)` for each name, as `map_on_all_cores` does, and show the progress."""
    yield from shown(map_on_all_cores(work, zip(names), len(names)), len(names))


def work_through_new(
    keys: Mapping[str, str], work: Callable[[str], Any], shown: Shown, cache: Cache
) -> dict[str, Any]:
    """Map each name to `work(name)`, as JSON data, or to what the cache has under its key."""
    new = [name for name, key in keys.items() if cache.find(key) is None]
    for name, value in zip(new, work_through(new, work, shown), strict=True):
        cache.put(keys[name], value)
    return {name: cache.find(key) for name, key in keys.items()}


def read_each(
    snapshot: Snapshot, paths: Sequence[str], read: Reader[Result], shown: Shown
) -> Iterator[Result | Finding]:
    """Yield what `read` makes of each file, or the finding that says why it is unreadable."""
    return work_through(paths, partial(_attempt, snapshot, read), shown)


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
        elif key and key == _attempt(snapshot, lambda data, _: content_key(data), path):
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


def _attempt(snapshot: Snapshot, read: Reader[Result], path: str) -> Result | Finding:
    try:
        return read(snapshot.read_listed(path), path)
    except Unreadable as error:
        return error.finding


def _with_key(read: Reader[Result], data: bytes, path: str) -> tuple[str, Result]:
    return content_key(data), read(data, path)
