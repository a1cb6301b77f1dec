"""Commits some files only, and leaves the rest of the index as it was."""

import os
import posixpath
import shlex
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from editor.errors import Code, UsageError
from editor.store.git import GitError, Repository, literal, scope_of, split_nul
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


def require_can_commit(
    repo: Repository, then: str = "or use --no-commit and include the change in it"
) -> None:
    """Raise an error if Git is in no state to take a commit of ours."""
    if unfinished := _unfinished_jobs(repo):
        fix = f"Finish or abort it first, {then}."
        raise UsageError(f"a {unfinished[-1]} is in progress", fix)
    _require_unlocked(repo)
    require_identity(repo)


def wait_for_abandoned_commit(repo: Repository, patience: float) -> None:
    """Wait for the Git that a killed benchwiki started, or free its locks if it was killed too."""
    deadline = time.monotonic() + patience
    # A commit of some files holds this lock beside the index's, and names it after its process.
    for lock in repo.git_dir.glob("next-index-*[0-9].lock") if os.name == "posix" else ():
        with suppress(PermissionError, FileNotFoundError):
            try:
                while lock.exists():
                    os.kill(int(lock.stem.rpartition("-")[2]), 0)
                    if time.monotonic() > deadline:
                        break
                    time.sleep(0.02)
            except ProcessLookupError:
                _free_locks(repo, lock)
    _require_unlocked(repo)


def _free_locks(repo: Repository, next_index: Path) -> None:
    """Delete the locks of a dead commit. Git takes the index's first, so a newer is not its own."""
    index, taken = repo.git_dir / "index.lock", next_index.stat().st_mtime_ns
    if index.exists() and index.stat().st_mtime_ns <= taken:
        for ref in {"HEAD", repo.line("symbolic-ref", "--quiet", "HEAD", ok=(0, 1)) or "HEAD"}:
            (repo.top / repo.line("rev-parse", "--git-path", f"{ref}.lock")).unlink(missing_ok=True)
        index.unlink()
    next_index.unlink()


def committed_since(repo: Repository, start: str | None) -> set[str]:
    """List the files that the commits after `start` have changed."""
    if (tip := _resolve(repo, "HEAD")) in ("", start):
        return set()
    options = ("-r", "-z", "--name-only")
    if start is None:
        return set(split_nul(repo.run("ls-tree", *options, tip)))
    return set(split_nul(repo.run("diff-tree", *options, "--no-renames", start, tip, "--")))


def _require_unlocked(repo: Repository) -> None:
    if (lock := repo.git_dir / "index.lock").exists():
        fix = f"Let the other Git command finish. If none is running, delete {lock}"
        raise UsageError("Git's index is locked", fix, code=Code.LOCKED)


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


@dataclass
class Staging:
    """Says what a commit of some files does to the index, and how to tell that it was made."""

    paths: list[str]
    changed: list[str]  # those that differ from HEAD
    untracked: list[str]
    abandoned: list[str]  # staged, never committed and then deleted: they only leave the index
    index: list[str]  # their entries until now
    before: str  # the blob of the first changed file in HEAD

    @classmethod
    def of(cls, repo: Repository, paths: list[str]) -> Self:
        """Ask Git how these files stand."""
        status = repo.uncommitted(*scope_of(paths), ignored=True)
        index = _index_entries(repo, paths, overlooked=set(paths) - status.keys())
        changed = [path for path in paths if status.get(path, "AD") != "AD"]
        return cls(
            paths,
            changed,
            untracked=[path for path in changed if status[path] in ("??", "!!")],
            abandoned=[path for path in paths if status.get(path) == "AD"],
            # An entry that only announces a file has no content to put back.
            index=[index[p] for p in paths if p in index and status.get(p) != " A"],
            before=_resolve(repo, f"HEAD:{changed[0]}") if changed else "",
        )


class PartialCommit:
    """Makes one commit of some files, and clears up if that fails or is interrupted."""

    def __init__(self, repo: Repository, staging: Staging) -> None:
        self._repo, self._staging = repo, staging
        self._paths, self._changed = staging.paths, staging.changed
        self._to_restore = staging.untracked + staging.abandoned  # in the index, after a failure
        self._to_settle = staging.changed  # in the index, after the commit
        self._arrivals: list[_Arrival] = []  # our commit, and any that followed it

    def make(self, message: str) -> Landed | None:
        """Commit the files. Return None if they are as in HEAD, so that there is no commit."""
        self._unstage(self._staging.abandoned)
        if not self._changed:
            return None
        start = _resolve(self._repo, "HEAD")
        if self._staging.untracked:
            self._announce(self._staging.untracked)
        options = ("--only", "--quiet", "--cleanup=whitespace", f"--message={message}")
        self._on_paths(self._changed, *_COMMIT_SETTINGS, "commit", *options)
        return self._find_ours(start)

    def _announce(self, paths: list[str]) -> None:
        # Git 2.39 damages a sparse index as it refuses a path outside it, so a dry run comes first.
        if (self._repo.git_dir / "info" / "sparse-checkout").exists():
            try:
                self._on_paths(paths, "add", "--dry-run")
            except GitError as error:
                if "sparse-checkout" in error.fix:
                    folders = shlex.join(sorted({posixpath.dirname(p) or p for p in paths}))
                    error.fix = f"Widen this sparse checkout: git sparse-checkout add {folders}"
                raise
        self._on_paths(paths, "add", "--intent-to-add")

    def spare_staged(self) -> None:
        """Leave in the index whatever someone has staged since this commit was begun."""
        before = set(self._staging.index)
        # An entry that only announces a new file has the empty blob.
        empty = self._repo.run("hash-object", "--stdin", stdin=b"").decode().strip()
        theirs = {
            path
            for path, entry in _index_entries(self._repo, self._paths, overlooked=set()).items()
            if entry not in before and entry.split()[1] != empty
        }
        self._to_settle = [path for path in self._to_settle if path not in theirs]
        self._to_restore = [path for path in self._to_restore if path not in theirs]

    def latest(self) -> str | None:
        """Return the commit that last changed the files, which is this one if it stands."""
        if not self.stands():
            return None
        return self._repo.line("rev-list", "--max-count=1", "HEAD", "--", literal(self._changed[0]))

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
        return any(
            _resolve(self._repo, f"HEAD:{p}") != self._staging.before for p in self._changed[:1]
        )

    def settle(self) -> list[str]:
        """Bring the index up to a commit that stands, and return any note for the user.

        Git moves the branch before it writes the index, and may have stopped in between.
        """
        with suppress(GitError, OSError):
            if self._to_settle:  # without a path, Git would reset them all
                self._on_paths(self._to_settle, "reset", "--quiet")
            return []
        return ["The index may lag behind it, until the next command mends that."]

    def withdraw(self) -> list[str]:
        """Put the index back as it was, and return any note for the user."""
        with suppress(GitError, OSError):
            self._unstage(self._to_restore)
            wanted = set(self._to_restore)
            if entries := [e for e in self._staging.index if e.split("\t", 1)[1] in wanted]:
                self._repo.run("update-index", "-z", "--index-info", stdin=_listing(entries))
            return []
        return ["The index may list the new files, until the next command mends that."]

    def _find_ours(self, start: str) -> Landed:
        """Tell our commit from those that a hook or someone else made before or after it."""
        tip, arrivals = _resolve(self._repo, "HEAD"), []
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

    def _on_paths(self, paths: list[str], *args: str) -> None:
        self._repo.run(*args, *_PATHS_ON_STDIN, stdin=_listing(map(literal, paths)))


def _index_entries(repo: Repository, paths: list[str], overlooked: set[str]) -> dict[str, str]:
    """Read the index. Of the `overlooked` paths, Git must not have been told to skip any."""
    entries = {}
    for line in split_nul(repo.run("ls-files", "-vsz", "--", *map(literal, scope_of(paths)))):
        mark, entry, path = line[0], line[2:], line.split("\t", 1)[1]
        if path in overlooked and mark != "H":
            flag = "--no-skip-worktree" if mark == "S" else "--no-assume-unchanged"
            fix = f"Nothing was changed. Run: git update-index {flag} {path}"
            raise UsageError(f"Git is told to overlook changes to {path}", fix)
        entries[path] = entry
    return entries


def _resolve(repo: Repository, name: str) -> str:
    return repo.line("rev-parse", "--verify", "--quiet", name, ok=(0, 1))


def _listing(paths: Iterable[str]) -> bytes:
    return os.fsencode("".join(f"{path}\0" for path in paths))
