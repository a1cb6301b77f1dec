"""A release's folder, which is replaced whole or not at all."""

import ctypes
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from editor.store.files import cannot_write

_AT_FDCWD, _RENAME_EXCHANGE = -100, 2


def files_in(folder: Path) -> set[str]:
    """Everything below the folder but real folders. A link counts as a file."""
    found: set[str] = set()
    for parent, folders, names in os.walk(folder):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        found.update(Path(parent, name).relative_to(folder).as_posix() for name in names + links)
    return found


@contextmanager
def replacing(out: Path, files: Iterable[tuple[str, bytes]]) -> Iterator[None]:
    """Put `files` in the place of `out`. If the block then fails, put the earlier ones back."""
    spare = out.with_name(f".{out.name}.benchwiki")
    try:
        shutil.rmtree(spare, ignore_errors=True)  # what a killed run left
        for name, data in files:
            (spare / name).parent.mkdir(parents=True, exist_ok=True)
            (spare / name).write_bytes(data)
        _swap(spare, out)
        try:
            yield
        except BaseException:
            _swap(out, spare)
            raise
    except OSError as error:
        raise cannot_write(out, error) from None
    finally:
        shutil.rmtree(spare, ignore_errors=True)


def _swap(source: Path, target: Path) -> None:
    if not target.exists():
        source.rename(target)
    elif not _swapped_in_one_step(source, target):
        aside = target.with_name(f".{target.name}.earlier")
        shutil.rmtree(aside, ignore_errors=True)
        target.rename(aside)
        try:
            source.rename(target)
        except BaseException:
            aside.rename(target)
            raise
        aside.rename(source)


def _swapped_in_one_step(one: Path, other: Path) -> bool:
    """Linux can exchange two folders so that no kill finds the place empty."""
    rename = getattr(ctypes.CDLL(None), "renameat2", None) if sys.platform == "linux" else None
    paths = _AT_FDCWD, os.fsencode(one), _AT_FDCWD, os.fsencode(other)
    return rename is not None and rename(*paths, _RENAME_EXCHANGE) == 0
