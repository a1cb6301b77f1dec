"""A release's folder, which is replaced whole or not at all."""

import ctypes
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from editor.store.files import cannot_write
from editor.store.interrupts import uninterrupted

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


def files_in(folder: Path) -> set[str]:
    """Everything below the folder but real folders. A link counts as a file."""
    found: set[str] = set()
    for parent, folders, names in os.walk(folder):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        found.update(Path(parent, name).relative_to(folder).as_posix() for name in names + links)
    return found


@contextmanager
def replacing(
    out: Path, files: Iterable[tuple[str, bytes]], is_final: Callable[[], bool]
) -> Iterator[None]:
    """Put `files` in the place of `out`.

    If the block then fails, put the earlier ones back, unless `is_final` says that it is too late.
    """
    spare, aside = (out.with_name(f".{out.name}.{end}") for end in ("benchwiki", "earlier"))
    is_swapped = False
    try:
        if aside.is_dir() and not aside.is_symlink() and not out.exists():
            aside.rename(out)  # a run was killed between its two renames
        _remove(spare, aside)
        spare.mkdir(parents=True)
        for name, data in files:
            (spare / name).parent.mkdir(parents=True, exist_ok=True)
            (spare / name).write_bytes(data)
        with uninterrupted():
            earlier = _swap(spare, out, aside)
            is_swapped = True
        yield
    except BaseException as error:
        with uninterrupted():
            if is_swapped and is_final():
                raise
            if is_swapped and earlier:
                _swap(earlier, out, aside if earlier == spare else spare)
            elif is_swapped:
                out.rename(spare)
        if isinstance(error, OSError):
            raise cannot_write(out, error) from None
        raise
    finally:
        with uninterrupted():
            _remove(spare, *([aside] if out.exists() else []))


def _remove(*folders: Path) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.unlink()  # a link in its place must not be followed
        shutil.rmtree(folder, ignore_errors=True)


def _swap(source: Path, target: Path, aside: Path) -> Path | None:
    """Returns where the former `target` now lies, if there was one."""
    if not target.exists():
        source.rename(target)
        return None
    if _swapped_in_one_step(source, target):
        return source
    target.rename(aside)
    try:
        source.rename(target)
    except OSError:
        aside.rename(target)
        raise
    return aside


def _swapped_in_one_step(one: Path, other: Path) -> bool:
    """Linux can exchange two folders so that no kill finds the place empty."""
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    paths = _AT_FDCWD, os.fsencode(one), _AT_FDCWD, os.fsencode(other)
    return rename is not None and rename(*paths, _RENAME_EXCHANGE) == 0
