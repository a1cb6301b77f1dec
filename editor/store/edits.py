"""Changing files of the wiki, with or without a commit. On failure all is put back."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress

from editor.errors import BenchwikiError, Refused, UsageError
from editor.store.files import read_if_present
from editor.store.git import GitError, Repository, literal, split_nul
from editor.store.identity import require_identity
from editor.store.interrupts import uninterrupted
from editor.store.snapshot import WorkTree
from editor.store.undo import Edit, Undo

_UNFINISHED = {"MERGE_HEAD": "merge", "CHERRY_PICK_HEAD": "cherry-pick", "REVERT_HEAD": "revert"}
_COMMIT_SETTINGS = (
    # Housekeeping that detaches itself would outlive this command.
    *("-c", "gc.autoDetach=false", "-c", "maintenance.autoDetach=false"),
    *("-c", "i18n.commitEncoding=UTF-8"),
)
_PATHS_ON_STDIN = ("--pathspec-from-file=-", "--pathspec-file-nul")


def require_can_commit(repo: Repository) -> None:
    unfinished = [job for marker, job in _UNFINISHED.items() if (repo.git_dir / marker).exists()]
    if (repo.git_dir / "REBASE_HEAD").exists() and any(repo.git_dir.glob("rebase-*")):
        unfinished.append("rebase")
    if unfinished:
        fix = "Finish or abort it first, or use --no-commit and include the change in it."
        raise UsageError(f"a {unfinished[-1]} is in progress", fix)
    if (lock := repo.git_dir / "index.lock").exists():
        fix = f"Let the other Git command finish. If none is running, delete {lock}"
        raise UsageError("Git's index is locked", fix)
    require_identity(repo)


def apply_edits(tree: WorkTree, edits: Sequence[Edit], message: str | None = None) -> str | None:
    """Write the files and, given a message, commit only them. Returns the new commit, if any.

    The caller holds the lock of `exclusively`.
    """
    targets = [tree.writable(edit.path) for edit in edits]
    undo, commit = Undo(tree.repo.state_dir), _Commit(tree.repo)
    try:
        for target, edit in zip(targets, edits, strict=True):
            if read_if_present(target) != edit.old:
                fix = "Nothing was changed. Look at the file, and try again."
                raise Refused(f"{edit.path} changed while benchwiki was working on it", fix)
            if edit.new != edit.old:
                undo.write(target, edit)
        return commit.make([tree.in_repo(e.path) for e in edits], message) if message else None
    except BaseException as error:
        with uninterrupted():
            if commit.stands():
                outcome, notes = " after it made the commit, which stands", commit.settle()
            else:
                outcome, notes = ", so the files were put back", undo.put_back() + commit.withdraw()
        if isinstance(error, BenchwikiError):
            error.message += outcome if isinstance(error, GitError) else ""
            error.fix = "\n".join([error.fix, *notes])
        raise
    finally:
        undo.forget()


class _Commit:
    """A commit of some files only, which may fail or be interrupted at any point."""

    def __init__(self, repo: Repository) -> None:
        self._repo = repo
        self._changed: list[str] = []
        self._untracked: list[str] = []
        self._before: str | None = None

    def make(self, paths: list[str], message: str) -> str | None:
        repo = self._repo
        scope = os.path.commonpath(paths) or "."
        status = repo.uncommitted(scope, ignored=True)
        if unchanged := set(paths) - status.keys():
            self._require_watched(unchanged, scope)
        self._changed = [path for path in paths if path in status]
        if not self._changed:
            return None
        self._before = self._in_head()
        self._untracked = [path for path in self._changed if status[path] in ("??", "!!")]
        if self._untracked:
            self._on_paths(self._untracked, "add", "--intent-to-add")
        options = ("--only", "--quiet", "--cleanup=whitespace", f"--message={message}")
        self._on_paths(self._changed, *_COMMIT_SETTINGS, "commit", *options)
        return repo.line("rev-parse", "HEAD")

    def stands(self) -> bool:
        """Git's exit status does not tell, nor does HEAD, which someone else may have moved."""
        return self._before is not None and self._in_head() != self._before

    def settle(self) -> list[str]:
        """Git moves the branch before it writes the index, and may have stopped in between."""
        with suppress(GitError, OSError):
            self._on_paths(self._changed, "reset", "--quiet")
            return []
        return ["The index may lag behind it. See: git status"]

    def withdraw(self) -> list[str]:
        with suppress(GitError, OSError):
            if self._untracked:
                removal = ("update-index", "--force-remove", "-z", "--stdin")
                self._repo.run(*removal, stdin=_listing(self._untracked))
            return []
        return ["The index may still list the new files. See: git status"]

    def _require_watched(self, paths: set[str], scope: str) -> None:
        for entry in split_nul(self._repo.run("ls-files", "-vz", "--", literal(scope))):
            mark, path = entry[0], entry[2:]
            if path in paths and mark != "H":
                flag = "--no-skip-worktree" if mark == "S" else "--no-assume-unchanged"
                fix = f"Nothing was changed. Run: git update-index {flag} {path}"
                raise UsageError(f"Git is told to overlook changes to {path}", fix)

    def _in_head(self) -> str:
        name = f"HEAD:{self._changed[0]}"
        return self._repo.line("rev-parse", "--verify", "--quiet", name, ok=(0, 1))

    def _on_paths(self, paths: list[str], *args: str) -> None:
        self._repo.run(*args, *_PATHS_ON_STDIN, stdin=_listing(map(literal, paths)))


def _listing(paths: Iterable[str]) -> bytes:
    return os.fsencode("".join(f"{path}\0" for path in paths))
