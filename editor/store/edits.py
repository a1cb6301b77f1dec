"""Changing files of the wiki, with or without a commit. On failure all is put back."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from editor.errors import Refused, UsageError
from editor.store.files import read_if_present, write_whole
from editor.store.git import GitError, Repository, literal
from editor.store.snapshot import WorkTree

_UNFINISHED = {"MERGE_HEAD": "merge", "CHERRY_PICK_HEAD": "cherry-pick", "REVERT_HEAD": "revert"}
_SET_IDENTITY = 'Run: git config user.name "Your Name"; git config user.email you@example.org'


class Edit(NamedTuple):
    path: str
    old: bytes | None  # what it was made from; None for a new file
    new: bytes


def git_user(repo: Repository) -> str:
    """Git's `user.name`, as `.mailmap` would show it."""
    name = repo.config("user.name") or os.environ.get("GIT_AUTHOR_NAME", "")
    if not name.strip():
        raise UsageError("Git does not know who you are", _SET_IDENTITY)
    if "<" in name or not (repo.top / ".mailmap").exists():
        return name
    contact = f"{name} <{repo.config('user.email')}>\n".encode(errors="replace")
    return os.fsdecode(repo.run("check-mailmap", "--stdin", stdin=contact)).rpartition(" <")[0]


def require_identity(repo: Repository) -> None:
    for who in ("GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"):
        if repo.attempt("var", who).status:
            raise UsageError("Git does not know who you are", _SET_IDENTITY)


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
    repo = tree.repo
    targets = [tree.writable(edit.path) for edit in edits]
    head = _head(repo) if message else None
    written: list[tuple[Path, Edit]] = []
    try:
        for target, edit in zip(targets, edits, strict=True):
            if read_if_present(target) != edit.old:
                fix = "Nothing was changed. Look at the file, and try again."
                raise Refused(f"{edit.path} changed while benchwiki was working on it", fix)
            if edit.new != edit.old:
                written.append((target, edit))
                write_whole(target, edit.new)
        return _commit(repo, [tree.in_repo(e.path) for e in edits], message) if message else None
    except BaseException as error:
        if message and not isinstance(error, UsageError | Refused) and _head(repo) != head:
            raise  # interrupted once the commit was made, so it stands
        notes = [note for target, edit in written if (note := _put_back(repo, target, edit))]
        if isinstance(error, GitError):
            detail = "\n".join([error.fix, *notes])
            raise GitError(f"{error.message}, so the files were put back", detail) from None
        raise


def _head(repo: Repository) -> str:
    return repo.line("rev-parse", "--verify", "--quiet", "HEAD", ok=(0, 1))


def _commit(repo: Repository, paths: list[str], message: str) -> str | None:
    status = repo.uncommitted(os.path.commonpath(paths) or ".", ignored=True)
    changed = [path for path in paths if path in status]
    if not changed:
        return None
    untracked = [path for path in changed if status[path] in ("??", "!!")]
    try:
        if untracked:
            _on_paths(repo, untracked, "add", "--intent-to-add")
        # Housekeeping that detaches itself would outlive this command.
        attached = ("-c", "gc.autoDetach=false", "-c", "maintenance.autoDetach=false")
        options = ("--only", "--quiet", "--cleanup=whitespace", f"--message={message}")
        _on_paths(repo, changed, *attached, "commit", *options)
    except BaseException:
        if untracked:
            with suppress(GitError):
                _on_paths(repo, untracked, "reset", "--quiet")
        raise
    return _head(repo)


def _on_paths(repo: Repository, paths: list[str], *args: str) -> None:
    listing = os.fsencode("\0".join(map(literal, paths)))
    repo.run(*args, "--pathspec-from-file=-", "--pathspec-file-nul", stdin=listing)


def _put_back(repo: Repository, target: Path, edit: Edit) -> str:
    """Restore one file. If a hook or a person changed it meanwhile, keep that version too."""
    note = ""
    present = read_if_present(target)
    if present is not None and present not in (edit.old, edit.new):
        rescued = repo.state_dir / "rescued" / target.name
        write_whole(rescued, present)
        note = f"{edit.path} was edited during the commit; that version is kept as {rescued}"
    if edit.old is None:
        target.unlink(missing_ok=True)
    elif present != edit.old:
        write_whole(target, edit.old)
    return note
