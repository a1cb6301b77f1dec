"""Writes down each change before it is made, so that a failure or a kill can be undone.

The journal is a folder in Git's own: a log with a line for each step, and a copy of each file as
it was. Putting a file back is then only a rename, which works on a full disk too.
"""

import json
import shutil
from contextlib import suppress
from dataclasses import asdict
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

from editor.errors import BenchwikiError, UsageError
from editor.store.cache import content_key
from editor.store.commit import PartialCommit, Staging, committed_since, wait_for_abandoned_commit
from editor.store.files import (
    atomic_write,
    cannot_write,
    draft_of,
    exclusively,
    put_in_place,
    read_if_present,
    write_whole,
)
from editor.store.git import Repository
from editor.store.snapshot import WorkTree


class Request(NamedTuple):
    """Says which call began a journal, when, and on which commit."""

    key: str
    time: str
    head: str | None


class _Change(NamedTuple):
    path: str  # from the repository's top
    old: str | None  # the hash of each content; None where there is no file
    new: str | None


class Journal:
    """Holds the changes of one write. Only the holder of the subject's lock may use it."""

    def __init__(self, repo: Repository, subject: str) -> None:
        self._repo, self._tree = repo, WorkTree(repo, "")
        self._folder = repo.state_dir / f"{subject}.journal"
        self._open, self._done = self._folder / "open", self._folder / "done"
        self.request: Request | None = None
        self.commit: PartialCommit | None = None
        self._changes: list[_Change] = []

    @property
    def is_open(self) -> bool:
        """Tell whether a write has begun, and is neither done nor undone."""
        return self._open.exists()

    def recover(self, patience: float) -> list[str]:
        """Finish or undo what a killed run left, and return a note on all that stays open."""
        self._load()
        if not self.is_open:
            return []
        if self.commit:
            wait_for_abandoned_commit(self._repo, patience)
            self.commit.spare_staged()
        if self._is_taken_over():
            self.discard()
            return []
        return self.finish_or_undo(rescue=False)[1]

    def _is_taken_over(self) -> bool:
        """Tell whether someone has built on the unfinished write, so that undoing it loses work."""
        if not self.request or (self.commit and self.commit.stands()):
            return False
        committed = committed_since(self._repo, self.request.head)
        return any(
            change.path in committed
            or (change.new is None and _hash(self._read(change)) not in (change.old, None))
            for change in self._changes
        )

    def _load(self) -> None:
        """Read what an earlier run left. A last line that it could not finish is passed over."""
        log = read_if_present(self._open) or read_if_present(self._done) or b""
        for line in log.split(b"\n")[:-1]:
            match json.loads(line):
                case {"request": request}:
                    self.request = Request(*request)
                case {"change": change}:
                    self._changes.append(_Change(*change))
                case {"commit": staging}:
                    self.commit = PartialCommit(self._repo, Staging(**staging))

    def begin(self, request: Request) -> None:
        """Start afresh, for this request."""
        self.discard()
        self.request = request
        self._log("request", request)

    def change(self, path: str, old: bytes | None, new: bytes | None) -> None:
        """Write `new` to the file at `path`, or delete it for None."""
        target, change = self._repo.top / path, _Change(path, _hash(old), _hash(new))
        try:
            if old is not None:
                shutil.copy(target, self._backup(len(self._changes)))
            self._log("change", change)
            self._changes.append(change)
            if new is None:
                self._delete(target)
            elif new != old:
                atomic_write(draft_of(target), target, new)
        except OSError as error:
            raise cannot_write(target, error) from None

    def start_commit(self) -> PartialCommit:
        """Return the commit of the changed files, once all that it will stage is written down."""
        staging = Staging.of(self._repo, [change.path for change in self._changes])
        self._log("commit", asdict(staging))
        self.commit = PartialCommit(self._repo, staging)
        return self.commit

    def finish(self) -> None:
        """Mark the write as done. The journal stays until the caller has been told."""
        self._open.rename(self._done)

    def close(self) -> None:
        """Forget a write of which the caller is about to be told.

        That is one step, so that a kill can hardly come after it. The next write clears the copies.
        """
        with suppress(OSError):
            self._done.unlink()

    def finish_or_undo(self, *, rescue: bool) -> tuple[bool, list[str]]:
        """Finish the write if its commit stands, and else undo it. Tell which, with any notes.

        A file that someone has edited since is left as it is. With `rescue`, it is put back too,
        and their version is kept.
        """
        if self.commit and self.commit.stands():
            if not (notes := self.commit.settle()):
                with suppress(OSError):
                    self.finish()
            return True, notes
        notes, failures = [], self.commit.withdraw() if self.commit else []
        for number, change in reversed(list(enumerate(self._changes))):
            try:
                notes += self._put_back(change, self._backup(number), rescue)
            except (OSError, BenchwikiError):
                failures.append(f"{change.path} could not be put back. The next command does that.")
        if not failures:
            self.discard()
        return False, notes + failures

    def files_before(self) -> dict[str, bytes | None] | None:
        """Return what the files held before the write, or None if one has changed again since."""
        if any(_hash(self._read(change)) != change.new for change in self._changes):
            return None
        return {
            change.path: self._backup(number).read_bytes() if change.old else None
            for number, change in enumerate(self._changes)
        }

    def is_uncommitted(self) -> bool:
        """Tell whether the write was to be committed, and one of its files differs from HEAD."""
        paths = [change.path for change in self._changes]
        return bool(self.commit and Staging.of(self._repo, paths).changed)

    def rescue(self, path: str, data: bytes) -> Path:
        """Keep someone else's version of a file that is being put back, and return where."""
        write_whole(kept := self._repo.state_dir / "rescued" / path, data)
        return kept

    def discard(self) -> None:
        """Delete the journal, its log first."""
        self.request, self.commit, self._changes = None, None, []
        if self._folder.exists():
            with suppress(OSError):
                self._open.unlink(missing_ok=True)
                self._done.unlink(missing_ok=True)
                shutil.rmtree(self._folder, ignore_errors=True)

    def _put_back(self, change: _Change, backup: Path, rescue: bool) -> list[str]:
        target, present, notes = self._tree.writable(change.path), self._read(change), []
        draft = draft_of(target)
        if change.old and not backup.exists() and draft.exists():  # an undo was stopped halfway
            shutil.move(draft, backup)
        draft.unlink(missing_ok=True)
        is_edited = _hash(present) not in (change.old, change.new)
        if is_edited and not rescue:
            return []
        if is_edited and present is not None:
            kept = self.rescue(change.path, present)
            notes = [f"{change.path} was edited meanwhile; that version is kept as {kept}"]
        if change.old is None:
            self._delete(target)
        elif _hash(present) != change.old:
            target.parent.mkdir(parents=True, exist_ok=True)
            # By way of the draft, since a move from another file system is a copy that may fail.
            shutil.move(backup, draft)
            put_in_place(draft, target)
        return notes

    def _delete(self, target: Path) -> None:
        target.unlink(missing_ok=True)
        with suppress(OSError):  # the first folder that holds something ends it
            for folder in takewhile(self._repo.top.__ne__, target.parents):
                folder.rmdir()

    def _read(self, change: _Change) -> bytes | None:
        return read_if_present(self._repo.top / change.path)

    def _backup(self, number: int) -> Path:
        return self._folder / str(number)

    def _log(self, kind: str, entry: Any) -> None:
        try:
            if kind == "request":
                self._folder.mkdir(exist_ok=True)
            with self._open.open("ab") as log:
                log.write(json.dumps({kind: entry}).encode() + b"\n")
        except OSError as error:
            raise cannot_write(self._open, error) from None


def recover_if_idle(repo: Repository) -> None:
    """Clear up after a killed run, unless a writer is at work. A reader does not wait for one."""
    if (journal := Journal(repo, "pages")).is_open:
        with suppress(UsageError, OSError), exclusively(repo, patience=0):
            journal.recover(patience=0)


def _hash(data: bytes | None) -> str | None:
    return None if data is None else content_key(data)
