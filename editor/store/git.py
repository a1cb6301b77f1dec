"""Running Git: by argument lists, with NUL-separated paths, and no user text as an option.

Everything goes through GitPython's command wrapper. Its own index and object readers ignore
`commit.gpgsign` and fail on index version 4 and on SHA-256 repositories.
"""

import os
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from subprocess import PIPE, Popen
from types import ModuleType
from typing import Any, NamedTuple, Self

from editor.errors import UsageError
from editor.text import MAX_BYTES, quoted


class GitError(UsageError):
    pass


class Outcome(NamedTuple):
    status: int
    out: bytes
    complaint: str


def literal(path: str) -> str:
    """A pathspec in which `*` and `[` mean themselves."""
    return f":(literal){path}"


def split_nul(out: bytes) -> list[str]:
    return os.fsdecode(out).split("\0")[:-1]


def _gitpython() -> ModuleType:
    try:
        import git
    except ImportError:
        raise UsageError("Git cannot be run", "Install Git, and put it on the PATH.") from None
    return git


class Git:
    """Git, run in one folder."""

    def __init__(self, folder: Path, env: dict[str, str] | None = None) -> None:
        self._command: Any = _gitpython().Git(folder)
        # A replacement object would let one clone release other bytes than the next.
        fixed = {"GIT_LITERAL_PATHSPECS": "0", "GIT_NO_REPLACE_OBJECTS": "1"}
        self._command.update_environment(**fixed, **(env or {}))

    def start(self, *args: str) -> "Popen[bytes]":
        handle = self._command.execute(["git", *args], as_process=True, istream=PIPE)
        process: Popen[bytes] = handle.proc
        handle.proc = None  # or GitPython would end the process along with its handle
        return process

    def attempt(self, *args: str, stdin: bytes = b"") -> Outcome:
        with self.start(*args) as process:
            try:
                out, err = process.communicate(stdin)
            except BaseException:
                process.terminate()  # not `kill`: this way Git removes its lock files
                process.wait()
                raise
        return Outcome(process.returncode, out, err.decode(errors="replace").strip())

    def run(self, *args: str, stdin: bytes = b"", ok: Collection[int] = (0,)) -> bytes:
        status, out, complaint = self.attempt(*args, stdin=stdin)
        if status not in ok:
            command = next(arg for arg in args if not arg.startswith("-") and "=" not in arg)
            detail = complaint or out.decode(errors="replace").strip() or f"exit status {status}"
            raise GitError(f"git {command} failed", detail)
        return out

    def line(self, *args: str, ok: Collection[int] = (0,)) -> str:
        return os.fsdecode(self.run(*args, ok=ok)).removesuffix("\n")


class Repository(Git):
    """Paths given to it, and by it, are relative to its top folder."""

    def __init__(self, top: Path, git_dir: Path, common_dir: Path) -> None:
        # Hooks and aliases inherit these, relative to another folder or for another repository.
        ours = {
            "GIT_DIR": git_dir,
            "GIT_WORK_TREE": top,
            "GIT_INDEX_FILE": git_dir / "index",
            "GIT_COMMON_DIR": common_dir,
        }
        super().__init__(top, {name: str(ours[name]) for name in ours if name in os.environ})
        self.top, self.git_dir, self.common_dir = top, git_dir, common_dir
        self._batch: Popen[bytes] | None = None

    @classmethod
    def around(cls, folder: Path) -> Self | None:
        git = _gitpython()
        work_tree = os.environ.get("GIT_WORK_TREE")
        is_apart = work_tree and folder.is_relative_to(Path(work_tree).resolve())
        start = os.environ.get("GIT_DIR", folder) if is_apart else folder
        try:
            found = git.Repo(start, search_parent_directories=True, expand_vars=False)
        except (git.InvalidGitRepositoryError, git.NoSuchPathError):
            return None
        if found.working_tree_dir is None:
            raise UsageError("this repository has no working tree", "Run benchwiki in a clone.")
        folders = found.working_tree_dir, found.git_dir, found.common_dir
        return cls(*(Path(each).resolve() for each in folders))

    def close(self) -> None:
        batch, self._batch = self._batch, None
        if batch:
            with suppress(BrokenPipeError), batch:
                pass

    def config(self, key: str, kind: str = "") -> str:
        return self.line("config", *([f"--type={kind}"] if kind else []), "--get", key, ok=(0, 1))

    def find_commit(self, revision: str) -> str | None:
        if not revision or revision.startswith(("-", "^")) or "\0" in revision:
            return None
        found = revision
        for suffix in ("", "^{commit}"):  # in two steps, because `:/text` swallows a suffix
            status, out, _ = self.attempt("rev-parse", "--verify", "--quiet", found + suffix)
            if status:
                return None
            found = out.decode().strip()
        return found

    def commit_of(self, revision: str) -> str:
        if commit := self.find_commit(revision):
            return commit
        self.run("rev-parse", "--git-dir")  # if Git refuses the repository itself, it says why
        if revision == "HEAD":
            raise UsageError("this repository has no commit yet", "Commit the pages first.")
        fix = "Give a branch, tag or commit. If it is on the remote, fetch it first."
        raise UsageError(f"there is no revision {quoted(revision)}", fix)

    def merge_base(self, one: str, other: str) -> str:
        if base := self.line("merge-base", one, other, ok=(0, 1)):
            return base
        if self.shallow_edges:
            raise needs_history("where the two revisions parted")
        raise UsageError("the two revisions share no history", "Compare them with A..B.")

    def blob(self, object_id: str) -> bytes:
        """The content, cut off one byte past the size limit."""
        self._batch = self._batch or self.start("cat-file", "--batch")
        requests, answers = self._batch.stdin, self._batch.stdout
        assert requests and answers
        with suppress(BrokenPipeError):
            requests.write(f"{object_id}\n".encode())
            requests.flush()
        header = answers.readline().split()
        if len(header) != 3:
            self.close()
            raise GitError(f"Git cannot read the object {object_id}", "Fetch, or run: git fsck")
        size = int(header[2])
        data = answers.read(min(size, MAX_BYTES + 1))
        for left in range(size + 1 - len(data), 0, -MAX_BYTES):
            answers.read(min(left, MAX_BYTES))
        return data

    def uncommitted(self, *paths: str, ignored: bool = False) -> dict[str, str]:
        """Git's two status letters for each file under `paths` that differs from HEAD."""
        options = ["--porcelain", "-z", "--no-renames", "--untracked-files=all"]
        options += ["--ignored"] if ignored else []
        out = self.run("--no-optional-locks", "status", *options, "--", *map(literal, paths))
        return {entry[3:]: entry[:2] for entry in split_nul(out)}

    @cached_property
    def shallow_edges(self) -> frozenset[str]:
        """The commits at which a shallow clone's history is cut off."""
        listing = self.common_dir / "shallow"
        return frozenset(listing.read_text().split()) if listing.exists() else frozenset()

    @property
    def state_dir(self) -> Path:
        """For the lock and the cache: outside the tracked tree, and one for each worktree."""
        return self.git_dir / "benchwiki"


def needs_history(what: str) -> UsageError:
    message = f"this shallow clone lacks the history that shows {what}"
    return UsageError(message, "Fetch it: git fetch --unshallow")
