"""Commits some files only, and leaves the rest of the index as it was."""

import os
import posixpath
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from editor.errors import Code, UsageError
from editor.store.git import GitError, Repository, literal, split_nul
from editor.store.identity import require_identity

_UNFINISHED = {
    "MERGE_HEAD": "merge",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "REBASE_HEAD": "rebase",
}
_COMMIT_SETTINGS = (
    # Housekeeping that detaches itself would outlive this command.
    *("-c", "gc.autoDetach=false", "-c", "maintenance.autoDetach=false"),
    *("-c", "i18n.commitEncoding=UTF-8"),
)
_PATHS_ON_STDIN = ("--pathspec-from-file=-", "--pathspec-file-nul")


def require_can_commit(repo: Repository) -> None:
    """Raise an error if Git is in no state to take a commit of ours."""
    if unfinished := _unfinished_jobs(repo):
        fix = "Finish or abort it first, or use --no-commit and include the change in it."
        raise UsageError(f"a {unfinished[-1]} is in progress", fix)
    if (lock := repo.git_dir / "index.lock").exists():
        fix = f"Let the other Git command finish. If none is running, delete {lock}"
        raise UsageError("Git's index is locked", fix, code=Code.LOCKED)
    require_identity(repo)


def _unfinished_jobs(repo: Repository) -> list[str]:
    # Git is asked, since a reftable repository keeps most of these in no file of their own.
    asked = "".join(f"{marker}\n" for marker in _UNFINISHED).encode()
    kinds = repo.run("cat-file", "--batch-check=%(objecttype)", stdin=asked).splitlines()
    jobs = [job for job, kind in zip(_UNFINISHED.values(), kinds, strict=True) if kind == b"commit"]
    # REBASE_HEAD can outlive its rebase; the folder, which every kind of repository has, cannot.
    return [job for job in jobs if job != "rebase" or any(repo.git_dir.glob("rebase-*"))]


class _Arrival(NamedTuple):
    id: str
    parent: str  # empty for the first commit of all
    paths: set[str]


class Landed(NamedTuple):
    """Describes the branch once Git and its hooks have finished with a commit."""

    commit: str
    tip: str  # the same, unless a hook or someone else has committed since
    extra: list[str]  # the files in the commit that were not asked for


class PartialCommit:
    """Makes one commit of some files, and clears up if that fails or is interrupted."""

    def __init__(self, repo: Repository, paths: list[str]) -> None:
        self._repo, self._paths = repo, paths
        self._changed: list[str] = []
        self._before: str | None = None
        self._index_before: list[str] = []
        self._to_restore: list[str] = []  # the paths whose index entries a failure has to put back
        self._arrivals: list[_Arrival] = []  # our commit, and any that followed it

    def make(self, message: str) -> Landed | None:
        """Commit the files. Return None if they are as in HEAD, so that there is no commit."""
        paths = self._paths
        scope = posixpath.commonpath(paths) or "."
        status = self._repo.uncommitted(scope, ignored=True)
        index = self._index_entries(scope, overlooked=set(paths) - status.keys())
        # An entry that only announces a file has no content to put back.
        self._index_before = [index[p] for p in paths if p in index and status.get(p) != " A"]
        # A file that was staged, never committed and then deleted only has to leave the index.
        abandoned = [path for path in paths if status.get(path) == "AD"]
        self._changed = [path for path in paths if status.get(path, "AD") != "AD"]
        untracked = [path for path in self._changed if status[path] in ("??", "!!")]
        self._to_restore = untracked + abandoned
        self._unstage(abandoned)
        if not self._changed:
            return None
        start, self._before = self._resolve("HEAD"), self._resolve(f"HEAD:{self._changed[0]}")
        if untracked:
            self._on_paths(untracked, "add", "--intent-to-add")
        options = ("--only", "--quiet", "--cleanup=whitespace", f"--message={message}")
        self._on_paths(self._changed, *_COMMIT_SETTINGS, "commit", *options)
        return self._find_ours(start)

    def take_back(self) -> None:
        """Move the branch back to before the commit, unless other work has come on top of it."""
        if not self._arrivals:
            return
        ours, *later = self._arrivals
        if all(each.paths and each.paths.issubset(self._paths) for each in later):
            move = ("HEAD", ours.parent) if ours.parent else ("-d", "HEAD")
            reason = ("-m", "benchwiki: take back a commit that was altered")
            self._to_restore = self._paths
            # With the tip named, Git refuses if the branch has moved once more.
            self._repo.attempt("update-ref", *reason, *move, self._arrivals[-1].id)

    def stands(self) -> bool:
        """Tell whether the commit was made.

        Git's exit status does not say, nor does HEAD, which someone else may have moved.
        """
        if self._before is None:
            return False
        return self._resolve(f"HEAD:{self._changed[0]}") != self._before

    def settle(self) -> list[str]:
        """Bring the index up to a commit that stands, and return any note for the user.

        Git moves the branch before it writes the index, and may have stopped in between.
        """
        with suppress(GitError, OSError):
            self._on_paths(self._changed, "reset", "--quiet")
            return []
        return ["The index may lag behind it. See: git status"]

    def withdraw(self) -> list[str]:
        """Put the index back as it was, and return any note for the user."""
        with suppress(GitError, OSError):
            self._unstage(self._to_restore)
            wanted = set(self._to_restore)
            if entries := [e for e in self._index_before if e.split("\t", 1)[1] in wanted]:
                self._repo.run("update-index", "-z", "--index-info", stdin=_listing(entries))
            return []
        return ["The index may still list the new files. See: git status"]

    def _find_ours(self, start: str) -> Landed:
        """Tell our commit from those that a hook or someone else made before or after it."""
        tip, arrivals = self._resolve("HEAD"), []
        span = [f"{start}..{tip}" if start else tip, "--"]
        listing = self._repo.line("rev-list", "--first-parent", "--parents", "--reverse", *span)
        for commit, *parents in map(str.split, listing.splitlines()):
            options = ("-r", "-z", "--root", "--name-only", "--no-commit-id", "--no-renames")
            paths = set(split_nul(self._repo.run("diff-tree", *options, commit, "--")))
            arrivals.append(_Arrival(commit, "".join(parents[:1]), paths))
        while len(arrivals) > 1 and arrivals[0].paths.isdisjoint(self._paths):
            del arrivals[0]
        if not arrivals or (
            arrivals[0].parent != start and arrivals[0].paths.isdisjoint(self._paths)
        ):
            return Landed(tip, tip, [])  # none is surely ours, so none may be taken back
        self._arrivals = arrivals
        return Landed(arrivals[0].id, tip, sorted(arrivals[0].paths.difference(self._paths)))

    def _unstage(self, paths: list[str]) -> None:
        if paths:
            self._repo.run("update-index", "--force-remove", "-z", "--stdin", stdin=_listing(paths))

    def _index_entries(self, scope: str, overlooked: set[str]) -> dict[str, str]:
        """Read the index. Of the `overlooked` paths, Git must not have been told to skip any."""
        entries = {}
        for line in split_nul(self._repo.run("ls-files", "-vsz", "--", literal(scope))):
            mark, entry, path = line[0], line[2:], line.split("\t", 1)[1]
            if path in overlooked and mark != "H":
                flag = "--no-skip-worktree" if mark == "S" else "--no-assume-unchanged"
                fix = f"Nothing was changed. Run: git update-index {flag} {path}"
                raise UsageError(f"Git is told to overlook changes to {path}", fix)
            entries[path] = entry
        return entries

    def _resolve(self, name: str) -> str:
        return self._repo.line("rev-parse", "--verify", "--quiet", name, ok=(0, 1))

    def _on_paths(self, paths: list[str], *args: str) -> None:
        self._repo.run(*args, *_PATHS_ON_STDIN, stdin=_listing(map(literal, paths)))


def _listing(paths: Iterable[str]) -> bytes:
    return os.fsencode("".join(f"{path}\0" for path in paths))
