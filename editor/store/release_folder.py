"""Replaces the folder of a release or a site, whole or not at all."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from editor.errors import Code, UsageError
from editor.store.files import LOCK_WAIT_SECONDS, cannot_write, draft_of
from editor.store.interrupts import uninterrupted
from editor.text import listed

_LEFT_BY_FILE_BROWSERS = {".DS_Store", "Thumbs.db"}


def files_in(folder: Path) -> set[str]:
    """List everything below the folder but real folders. A link counts as a file."""
    found: set[str] = set()
    for parent, folders, names in os.walk(folder):
        links = [name for name in folders if Path(parent, name).is_symlink()]
        found.update(Path(parent, name).relative_to(folder).as_posix() for name in names + links)
    return found


def files_that_count(folder: Path) -> set[str]:
    """List the files below the folder, without those that file browsers leave behind."""
    return {name for name in files_in(folder) if Path(name).name not in _LEFT_BY_FILE_BROWSERS}


def carry_over(names: Collection[str], folder: Path, draft: Path) -> None:
    """Copy those of these files that a folder has into its draft, with their permissions.

    A link stays a link.
    """
    for name in files_in(folder).intersection(names):
        shutil.copy2(folder / name, draft / name, follow_symlinks=False)


def folders_used_for(out: Path) -> tuple[Path, Path, Path]:
    """Return the folder, its draft, and where its earlier content lies during a swap."""
    return out, draft_of(out), out.with_name(f".{out.name}.earlier")


def require_replaceable(
    folder: Path, kind: str, own_files: Callable[[Path], Collection[str] | None]
) -> None:
    """Refuse a folder that holds anything but the files of an earlier `kind`, such as a release.

    `own_files` reads their names from the folder, and gives None if it is not of that kind.
    """
    fix = "Give an empty or new folder with --out."
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"{folder} is not a folder", fix)
    if not (present := files_that_count(folder)):
        return
    if (own := own_files(folder)) is None:
        raise UsageError(f"{folder} is neither empty nor an earlier {kind}", fix)
    if foreign := sorted(present.difference(own)):
        message = f"{folder} holds files that no {kind} wrote: {listed(foreign)}"
        raise UsageError(message, "Move them away, or give another folder with --out.")


@contextmanager
def sole_writer(out: Path) -> Iterator[None]:
    """Keep other writers from a folder, where there is no repository to hold the lock."""
    from filelock import FileLock, Timeout

    name = f"benchwiki-{hashlib.sha256(os.fsencode(out)).hexdigest()[:16]}.lock"
    try:
        held = FileLock(Path(tempfile.gettempdir(), name)).acquire(LOCK_WAIT_SECONDS)
    except Timeout:
        fix = "Let it finish, then try again."
        raise UsageError(f"another benchwiki is writing {out}", fix, code=Code.LOCKED) from None
    except OSError as error:
        raise cannot_write(out, error) from None
    with held:
        yield


@contextmanager
def replacing(
    out: Path,
    files: Iterable[tuple[str, bytes]],
    is_final: Callable[[], bool] = lambda: True,
    complete: Callable[[Path], object] = lambda draft: None,
) -> Iterator[None]:
    """Put `files` in the place of the folder `out`, and undo that if the block fails.

    They stay if `is_final` says that it is too late. `complete` may add to the new folder before
    it takes that place. A kill between the two renames leaves the earlier folder whole under a
    hidden name, from which the next call takes it back.
    """
    _, draft, earlier = folders_used_for(out)
    is_swapped = False
    try:
        _bring_back(earlier, out)
        _remove(draft, earlier)
        draft.mkdir(parents=True)
        for name, data in files:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            (draft / name).write_bytes(data)
        complete(draft)
        with uninterrupted():
            if out.exists():
                out.rename(earlier)
            draft.rename(out)
            is_swapped = True
        yield
    except BaseException as error:
        with uninterrupted():
            if is_swapped and is_final():
                raise
            if is_swapped:
                out.rename(draft)
            _bring_back(earlier, out)
        if isinstance(error, OSError):
            raise cannot_write(out, error) from None
        raise
    finally:
        with uninterrupted():
            _remove(draft, *([earlier] if out.exists() else []))


def _bring_back(earlier: Path, out: Path) -> None:
    if earlier.is_dir() and not earlier.is_symlink() and not out.exists():
        earlier.rename(out)


def _remove(*folders: Path) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.unlink()  # a link in its place must not be followed
        shutil.rmtree(folder, ignore_errors=True)
