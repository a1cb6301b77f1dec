"""Changes files in such a way that they can be put back, even on a full disk."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from editor.errors import UsageError
from editor.store.files import (
    atomic_write,
    cannot_write,
    draft_of,
    put_in_place,
    read_if_present,
    write_whole,
)


class _Change(NamedTuple):
    target: Path
    old: bytes | None
    new: bytes | None
    backup: Path


class Undo:
    """Copies each file before it is changed, so that putting it back is only a rename."""

    def __init__(self, state_dir: Path) -> None:
        self._backups, self._rescued = state_dir / "undo", state_dir / "rescued"
        self._changes: dict[str, _Change] = {}
        self.forget()  # what a killed run left

    def change(self, name: str, target: Path, old: bytes | None, new: bytes | None) -> None:
        """Write `new` to `target`, or delete it for None. `name` is its path in the wiki."""
        backup = self._backups / str(len(self._changes))
        try:
            if old is not None:
                self._backups.mkdir(exist_ok=True)
                shutil.copy(target, backup)
            self._changes[name] = _Change(target, old, new, backup)
            if new is None:
                target.unlink(missing_ok=True)
            elif new != old:
                atomic_write(draft_of(target), target, new)
        except OSError as error:
            raise cannot_write(target, error) from None

    def put_back(self) -> list[str]:
        """Restore every file, and return a sentence on each of which the user must know more."""
        notes = []
        for name, change in self._changes.items():
            try:
                notes += self._restore(name, change)
            except (OSError, UsageError):
                notes.append(f"{name} could not be put back. See: git diff")
                with suppress(OSError):
                    kept = change.backup.replace(self._backups.with_name(_flat(name) + ".earlier"))
                    notes.append(f"Its earlier version is kept as {kept}")
        return notes

    def rescue(self, name: str, data: bytes) -> Path:
        """Keep someone else's version of a file that is being put back, and return where."""
        write_whole(self._rescued / name, data)
        return self._rescued / name

    def forget(self) -> None:
        """Delete the copies."""
        shutil.rmtree(self._backups, ignore_errors=True)

    def _restore(self, name: str, change: _Change) -> list[str]:
        target, notes = change.target, []
        present = read_if_present(target)
        if present == change.old:
            return []
        if present is not None and present != change.new:
            kept = self.rescue(name, present)
            notes = [f"{name} was edited meanwhile; that version is kept as {kept}"]
        if change.old is None:
            target.unlink()
        else:
            # By way of the draft, since a move from another file system is a copy that may fail.
            draft_of(target).unlink(missing_ok=True)
            shutil.move(change.backup, draft_of(target))
            put_in_place(draft_of(target), target)
        return notes


def _flat(name: str) -> str:
    return name.replace("/", "-")
