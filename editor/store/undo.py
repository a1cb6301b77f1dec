"""Writing files so that they can be put back, even on a full disk."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from editor.errors import UsageError
from editor.store.files import read_if_present, write_whole


class Edit(NamedTuple):
    path: str
    old: bytes | None  # what it was made from; None for a new file
    new: bytes


class Undo:
    """Each replaced file keeps a second name, so that putting it back takes no space."""

    def __init__(self, state_dir: Path) -> None:
        self._links, self._rescued = state_dir / "undo", state_dir / "rescued"
        self._written: list[tuple[Path, Edit, Path]] = []
        self.forget()  # what a killed run left

    def write(self, target: Path, edit: Edit) -> None:
        link = self._links / str(len(self._written))
        self._written.append((target, edit, link))
        if edit.old is not None:
            with suppress(OSError):  # not every file system has hard links
                self._links.mkdir(exist_ok=True)
                os.link(target, link)
        write_whole(target, edit.new)

    def put_back(self) -> list[str]:
        """Returns a sentence for each file of which the user has to know more."""
        notes = []
        for target, edit, link in self._written:
            try:
                notes += self._restore(target, edit, link)
            except (OSError, UsageError):
                notes.append(f"{edit.path} could not be put back. See: git diff")
        return notes

    def forget(self) -> None:
        shutil.rmtree(self._links, ignore_errors=True)

    def _restore(self, target: Path, edit: Edit, link: Path) -> list[str]:
        notes = []
        present = read_if_present(target)
        if present == edit.old:
            return []
        if present not in (None, edit.new):
            rescued = self._rescued / target.name
            write_whole(rescued, present or b"")
            notes = [f"{edit.path} was edited meanwhile; that version is kept as {rescued}"]
        if edit.old is None:
            target.unlink()
        elif read_if_present(link) == edit.old:
            link.replace(target)
        else:
            write_whole(target, edit.old)
        return notes
