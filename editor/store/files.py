"""Reads files that the user names, and writes files whole or not at all."""

import glob
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from editor.errors import Code, UsageError
from editor.store.git import Repository
from editor.store.git_environment import passing_to_git
from editor.text import MAX_BYTES

LOCK_WAIT_SECONDS = 120
_PAUSES_FOR_A_READER = (0.01, 0.05, 0.2, 0.5) if os.name == "nt" else ()


def read_file(path: Path, limit: int = MAX_BYTES) -> bytes:
    """Return the file's content, cut off one byte past `limit`."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise UsageError(f"{path} cannot be opened: {error.strerror}", "Check the path.") from None


def read_if_present(path: Path) -> bytes | None:
    """Return the file's content, or None if there is no such file."""
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None


def draft_of(path: Path) -> Path:
    """Name the hidden place beside `path` in which its next version is prepared.

    There is one for each path, so that the next run clears away what a killed one left. Only the
    holder of a lock may use it.
    """
    return path.with_name(f".{path.name}.benchwiki")


def write_whole(path: Path, data: bytes) -> None:
    """Write the file so that a reader or a crash finds the old content or the new, never a part.

    It needs no lock: of several writers at once, one wins.
    """
    stem = draft_of(path).name
    try:
        atomic_write(path.with_name(f"{stem}-{os.urandom(6).hex()}"), path, data)
    except OSError as error:
        if isinstance(error, FileNotFoundError) and path.exists():
            return  # the winner has cleared our draft away
        raise cannot_write(path, error) from None
    with suppress(OSError):
        for other in path.parent.glob(f"{glob.escape(stem)}-*"):  # of killed runs, or of losers
            other.unlink(missing_ok=True)


def atomic_write(draft: Path, path: Path, data: bytes) -> None:
    """Write `draft`, which no one else may be using, sync it, and rename it to `path`."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        put_in_place(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def put_in_place(draft: Path, path: Path) -> None:
    """Rename, and wait a little for a reader to finish: Windows replaces no file that is open."""
    for pause in _PAUSES_FOR_A_READER:
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(pause)
    return os.replace(draft, path)


def cannot_write(path: Path, error: OSError) -> UsageError:
    """Build the error for a write that failed and changed nothing."""
    fix = "It is as it was. Free some space or mend the permissions, and try again."
    return UsageError(f"{path} cannot be written: {error.strerror}", fix)


@contextmanager
def exclusively(
    repo: Repository, subject: str = "pages", patience: float | None = None
) -> Iterator[None]:
    """Wait until no one else writes `subject`, and keep others out during the block.

    It holds between threads as between processes. The system drops it when its holder dies.
    """
    from filelock import FileLock, Timeout

    repo.state_dir.mkdir(exist_ok=True)
    lock = str(repo.state_dir / f"{subject}.lock")
    variable = f"BENCHWIKI_{subject.upper()}_LOCK"
    # In a hook of the lock's holder, waiting is of no use: the holder waits for the hook.
    if os.environ.get(variable) == lock:
        if patience == 0:  # the holder may have been killed, but its commit is under way
            raise _locked()
        patience = 0
    try:
        held = FileLock(lock).acquire(
            LOCK_WAIT_SECONDS if patience is None else patience, poll_interval=0.02
        )
    except Timeout:
        raise _locked() from None
    with held, passing_to_git(variable, lock):
        yield


def _locked() -> UsageError:
    message = "another benchwiki is writing to this repository"
    return UsageError(message, "Let it finish, then try again.", code=Code.LOCKED)
