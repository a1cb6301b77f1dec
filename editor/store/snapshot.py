"""Reads the wiki's files at one moment, in the working tree or in a commit.

Paths are relative to the wiki's root. Symbolic links are never followed.
"""

import os
import posixpath
import stat
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from editor.errors import Code, Unreadable, UsageError
from editor.findings import Finding, Place
from editor.store.git import Repository, literal, split_nul
from editor.text import MAX_BYTES, size_limit

_REGULAR_MODES = ("100644", "100755")
_FOLDER_MODE = "40000"
_SETTLED_SECONDS = 3  # some file systems give one time to all changes within two seconds


def not_a_file(path: str, what: str = "a symbolic link or another special file") -> Unreadable:
    """Build the error for a path that holds something other than a regular file."""
    fix = "Replace it with a regular file or folder inside the wiki."
    return Unreadable(Finding.error(path, Place(), "file", f"this is {what}", fix))


class Snapshot(ABC):
    """Lists and reads the wiki's files, wherever they are kept."""

    def __init__(self, repo: Repository, prefix: str) -> None:
        self.repo = repo
        self.prefix = prefix  # from the repository's top to the wiki's root: empty, or ends in /
        self._revisions: tuple[str, ...] = ()  # how Git is told of this moment

    def in_repo(self, path: str) -> str:
        """Turn a path in the wiki into a path from the repository's top."""
        return posixpath.normpath(self.prefix + path)

    def files(self, folder: str, suffix: str, *, deep: bool = False) -> list[str]:
        """List the files in `folder` that end in `suffix`; with `deep`, in its subfolders too."""
        inside = self.in_repo(folder)
        start = 0 if inside == "." else len(inside) + 1
        return sorted(
            path[len(self.prefix) :]
            for path in self._listing(inside, deep)
            if path.endswith(suffix) and (deep or "/" not in path[start:])
        )

    def search(self, pattern: str, skipped: Iterable[str]) -> list[str]:
        """List the tracked text files that match a POSIX pattern, outside the `skipped` globs."""
        scope = [
            literal(self.in_repo(".")),
            *(f":(exclude,glob){self.in_repo(g)}" for g in skipped),
        ]
        grep = ("grep", "-lzIE", "--no-color", "--no-recurse-submodules", "-e", pattern)
        out = self.repo.run(*grep, *self._revisions, "--", *scope, ok=(0, 1))
        start = len(":".join([*self._revisions, self.prefix]))
        return [path[start:] for path in split_nul(out)]

    def read(self, path: str, limit: int = 0) -> bytes | None:
        """Return the content, cut off one byte past its size limit, or None if there is none."""
        return self._content(self.in_repo(path), path, limit or size_limit(path))

    def read_listed(self, path: str) -> bytes:
        """Return the content of a file that was there a moment ago, as `read` does."""
        if (data := self.read(path)) is None:
            message = f"{path} has just been deleted"
            raise UsageError(message, "Try again.", code=Code.CHANGED_MEANWHILE)
        return data

    def fingerprint(self, path: str) -> str | None:
        """Return what changes whenever a file does, if that can be told without reading it."""
        return None

    def mailmap(self) -> bytes | None:
        """Return the repository's `.mailmap`, or None if it has none."""
        return self._content(".mailmap", ".mailmap", MAX_BYTES)

    @abstractmethod
    def _listing(self, folder: str, deep: bool) -> set[str]: ...

    @abstractmethod
    def _content(self, in_repo: str, shown_as: str, limit: int) -> bytes | None: ...


def _below(paths: Iterable[str], folder: str) -> set[str]:
    return {path for path in paths if folder == "." or path.startswith(folder + "/")}


class CommitSnapshot(Snapshot):
    """Reads the files of one commit, and of its folders only those that are asked about."""

    def __init__(self, repo: Repository, prefix: str, commit: str) -> None:
        super().__init__(repo, prefix)
        self.commit = commit
        self._revisions = (commit,)
        self._folders: dict[str, dict[str, tuple[str, str]]] = {}

    def blob_id(self, path: str) -> str:
        """Return Git's id for the content of a file that exists."""
        return self._entry(self.in_repo(path))[1]

    def fingerprint(self, path: str) -> str | None:
        """Return a file's mode and Git's id for its content."""
        with suppress(Unreadable):
            return " ".join(self._entry(self.in_repo(path))).strip() or None
        return None

    def _entry(self, in_repo: str) -> tuple[str, str]:
        folder, _, name = in_repo.rpartition("/")
        return self._folder(folder or ".").get(name, ("", ""))

    def _folder(self, folder: str) -> dict[str, tuple[str, str]]:
        if folder not in self._folders:
            mode, tree = (_FOLDER_MODE, self.commit) if folder == "." else self._entry(folder)
            if mode not in ("", _FOLDER_MODE):
                raise not_a_file(folder.removeprefix(self.prefix), "a link, file or submodule")
            self._folders[folder] = self.repo.tree(tree) if mode else {}
        return self._folders[folder]

    def _listing(self, folder: str, deep: bool) -> set[str]:
        paths, waiting = set(), [folder]
        while waiting:
            inside = "" if (each := waiting.pop()) == "." else f"{each}/"
            for name, (mode, _) in self._folder(each).items():
                if mode != _FOLDER_MODE:
                    paths.add(inside + name)
                elif deep and name != "." and "/" not in name:  # Git itself refuses such names
                    waiting.append(inside + name)
        return paths

    def _content(self, in_repo: str, shown_as: str, limit: int) -> bytes | None:
        mode, object_id = self._entry(in_repo)
        if mode and mode not in _REGULAR_MODES:
            raise not_a_file(shown_as, "a folder, a symbolic link or another special file")
        return self.repo.blob(object_id, limit) if mode else None


class WorkTree(Snapshot):
    """Reads the files on disk. It remembers what it has checked, so each job takes a new one."""

    def __init__(self, repo: Repository, prefix: str) -> None:
        super().__init__(repo, prefix)
        self._real_folders: set[str] = set()

    def writable(self, path: str) -> Path:
        """Return where to write `path`, once it is sure that this lies inside the wiki."""
        in_repo = self.in_repo(path)
        self._require_real_folder(posixpath.dirname(in_repo))
        target = self.repo.top / in_repo
        if target.is_symlink():
            raise not_a_file(path)
        if in_repo in self._left_out and not target.exists():
            fix = f"Check it out: git sparse-checkout add {posixpath.dirname(in_repo) or in_repo}"
            raise UsageError(f"{path} is outside this sparse checkout", fix)
        return target

    def fingerprint(self, path: str) -> str | None:
        """Describe a file as Git's index does, unless it changed too recently to go by that."""
        try:
            file = os.lstat(f"{self.repo.top}/{self.prefix}{path}")
        except OSError:
            return None
        if time.time() - max(file.st_mtime, file.st_ctime) < _SETTLED_SECONDS:
            return None
        return f"{file.st_ino} {file.st_size} {file.st_mtime_ns} {file.st_ctime_ns}"

    @cached_property
    def _left_out(self) -> dict[str, tuple[str, str]]:
        """List what a sparse checkout holds in the index alone. It is still part of the wiki."""
        if not (self.repo.git_dir / "info" / "sparse-checkout").exists():
            return {}
        entries = (e.split("\t", 1) for e in split_nul(self.repo.run("ls-files", "-tsz")))
        return {path: (d.split()[1], d.split()[2]) for d, path in entries if d.startswith("S")}

    def _listing(self, folder: str, deep: bool) -> set[str]:
        self._require_real_folder(folder)
        paths = _below(self._left_out, folder)
        start = len(os.path.join(self.repo.top, ""))
        for parent, _, names in os.walk(self.repo.top / folder):
            inside = parent[start:].replace(os.sep, "/")
            paths.update(f"{inside}/{name}" if inside else name for name in names)
            if not deep:
                break
        return paths

    def _content(self, in_repo: str, shown_as: str, limit: int) -> bytes | None:
        self._require_real_folder(posixpath.dirname(in_repo))
        path = os.path.join(self.repo.top, in_repo)
        try:
            details = os.lstat(path)
            if not stat.S_ISREG(details.st_mode):
                raise not_a_file(shown_as, "a folder, a symbolic link or another special file")
            with open(path, "rb") as file:
                return file.read() if details.st_size <= limit else file.read(limit + 1)
        except (FileNotFoundError, NotADirectoryError):
            entry = self._left_out.get(in_repo)
            return self.repo.blob(entry[1], limit) if entry else None
        except OSError as error:
            message = f"the file cannot be opened: {error.strerror}"
            finding = Finding.error(shown_as, Place(), "file", message, "Check its permissions.")
            raise Unreadable(finding) from None

    def _require_real_folder(self, folder: str) -> None:
        if folder not in self._real_folders:
            place = self.repo.top / folder
            if Path(os.path.realpath(place)) != place:
                raise not_a_file(folder.removeprefix(self.prefix), "behind a symbolic link")
            self._real_folders.add(folder)


class TreeBefore(WorkTree):
    """Reads the files on disk as they were before some of them were written or deleted."""

    def __init__(self, repo: Repository, prefix: str, before: dict[str, bytes | None]) -> None:
        super().__init__(repo, prefix)
        self._before = before

    def fingerprint(self, path: str) -> str | None:
        """Describe a file as the working tree does, unless it was another before."""
        return None if self.in_repo(path) in self._before else super().fingerprint(path)

    def _listing(self, folder: str, deep: bool) -> set[str]:
        paths = super()._listing(folder, deep) | _below(self._before, folder)
        return {path for path in paths if self._before.get(path, b"") is not None}

    def _content(self, in_repo: str, shown_as: str, limit: int) -> bytes | None:
        if in_repo in self._before:
            return self._before[in_repo]
        return super()._content(in_repo, shown_as, limit)
