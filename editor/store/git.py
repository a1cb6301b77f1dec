"""Runs Git by argument lists, with NUL-separated paths, and with no user text as an option.

Everything goes through GitPython's command wrapper. Its own index and object readers ignore
`commit.gpgsign` and fail on index version 4 and on SHA-256 repositories.
"""

import copy
import logging
import os
import posixpath
import re
import shlex
import shutil
import sys
import tempfile
import threading
from collections.abc import Collection, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired
from types import ModuleType
from typing import IO, Any, NamedTuple, Self

from editor.errors import Code, UsageError
from editor.store.git_environment import command_name, passing_to_git, pinned_options, variables_for
from editor.store.interrupts import uninterrupted
from editor.store.parallel import at_end_of_worker
from editor.text import MAX_BYTES, quoted

_log = logging.getLogger(__name__)

_LEAST_VERSION = (2, 28)  # for `git init --initial-branch`
# A signal that meets Git just as it takes a lock leaves the lock behind, so quick jobs may finish.
_GRACE_SECONDS = 1
_FEW_PATHS = 30
# Without these, Git keeps the whole pack mapped, and 96 MB of delta bases beside it.
MODEST_MEMORY = (
    *("-c", "core.packedGitLimit=48m", "-c", "core.packedGitWindowSize=4m"),
    *("-c", "core.deltaBaseCacheLimit=24m"),
)


class GitError(UsageError):
    """A Git command failed. The fix holds what Git said."""

    code = Code.GIT_FAILED


class Outcome(NamedTuple):
    """Holds a finished command's exit status, standard output and standard error."""

    status: int
    out: bytes
    complaint: str


def literal(path: str) -> str:
    """Make a pathspec in which `*` and `[` mean themselves."""
    return f":(literal){path}"


def scope_of(paths: Sequence[str]) -> Sequence[str]:
    """Return a few paths as they are, and for many the folder that holds them all.

    Git holds each of its files against each path, and a command line has a limit.
    """
    return paths if len(paths) <= _FEW_PATHS else [posixpath.commonpath(paths) or "."]


def as_text(out: bytes) -> str:
    """Decode Git's output. On Windows, `os.fsdecode` fails on a message that is not UTF-8."""
    return out.decode(sys.getfilesystemencoding(), "surrogateescape")


def split_nul(out: bytes) -> list[str]:
    """Split Git's NUL-terminated output into its entries."""
    return as_text(out).split("\0")[:-1]


def _gitpython() -> ModuleType:
    try:
        import git
    except ImportError:
        raise UsageError("Git cannot be run", "Install Git, and put it on the PATH.") from None
    return git


def _discover(start: Path | str) -> Any:
    git = _gitpython()
    try:
        return git.Repo(start, search_parent_directories=True, expand_vars=False)
    except (git.InvalidGitRepositoryError, git.NoSuchPathError):
        return None


def _end(process: "Popen[bytes]", grace: float = 0) -> None:
    with uninterrupted(), suppress(OSError), process:
        with suppress(TimeoutExpired):
            process.wait(grace)
        process.terminate()  # not `kill`: this way Git removes its lock files


def _failure(args: tuple[str, ...], detail: str) -> GitError:
    return GitError(f"git {command_name(args)} failed", detail)


def _ask_for_blob(batch: "Popen[bytes]", object_id: str, limit: int) -> bytes:
    assert batch.stdin and batch.stdout
    with suppress(OSError):  # a broken pipe, which Windows calls an invalid argument
        batch.stdin.write(f"{object_id}\n".encode())
        batch.stdin.flush()
    if len(header := batch.stdout.readline().split()) == 3:
        size = int(header[2])
        data = batch.stdout.read(min(size, limit + 1))
        for left in range(size - len(data), 0, -MAX_BYTES):
            batch.stdout.read(min(left, MAX_BYTES))
        if batch.stdout.read(1) == b"\n":  # or Git ended in the middle of its answer
            return data
    raise GitError(f"Git cannot read the object {object_id}", "Fetch, or run: git fsck")


def _in_a_file(data: bytes, args: tuple[str, ...]) -> IO[bytes]:
    """Put a command's input into a temporary file.

    With a pipe, if we were killed, Git would act on the part that had reached it.
    """
    try:
        with tempfile.TemporaryFile() as file:
            file.write(data)
            file.seek(0)
            return open(os.dup(file.fileno()), "rb")
    except OSError as error:
        detail = f"A temporary file cannot be written: {error.strerror}. Free some space."
        raise _failure(args, detail) from None


class Git:
    """Runs Git in one folder."""

    def __init__(self, folder: Path, env: dict[str, str] | None = None) -> None:
        self._command: Any = _gitpython().Git(folder)
        self._variables = env or {}

    def start(
        self, *args: str, stdin: IO[bytes] | int = PIPE, apart: bool = False
    ) -> "Popen[bytes]":
        """Start a command and return its process, which the caller must end.

        One that runs `apart` has no terminal to ask on, and gets none of our signals.
        """
        _log.debug("git %s", shlex.join(args))
        command, env = ["git", *pinned_options(args), *args], self._variables | variables_for(args)
        handle = self._command.execute(
            command, as_process=True, istream=stdin, env=env, start_new_session=apart
        )
        process: Popen[bytes] = handle.proc
        handle.proc = None  # or GitPython would end the process along with its handle
        return process

    def attempt(
        self, *args: str, stdin: bytes = b"", apart: bool = False, timeout: float | None = None
    ) -> Outcome:
        """Run a command and return its outcome, whatever its exit status."""
        with ExitStack() as stack:
            source = stack.enter_context(_in_a_file(stdin, args)) if stdin else PIPE
            with uninterrupted():
                process = self.start(*args, stdin=source, apart=apart)
                stack.callback(_end, process, _GRACE_SECONDS)
            try:
                out, err = process.communicate(timeout=timeout)
            except TimeoutExpired:
                raise _failure(args, f"There was no answer in {timeout} seconds.") from None
        if process.returncode < 0:
            raise _failure(args, f"It was ended by signal {-process.returncode}.")
        return Outcome(process.returncode, out, err.decode(errors="replace").strip())

    def run(self, *args: str, stdin: bytes = b"", ok: Collection[int] = (0,)) -> bytes:
        """Run a command and return its output. An exit status outside `ok` is a `GitError`."""
        status, out, complaint = self.attempt(*args, stdin=stdin)
        if status not in ok:
            self._require_least_version()
            detail = complaint or out.decode(errors="replace").strip() or f"exit status {status}"
            raise _failure(args, detail)
        return out

    def line(self, *args: str, ok: Collection[int] = (0,)) -> str:
        """Run a command and return its output as text, without the last line end."""
        return as_text(self.run(*args, ok=ok)).removesuffix("\n")

    def _require_least_version(self) -> None:
        """Blame an old Git for a failure. Asking only then costs a good run nothing."""
        found = re.search(r"(\d+)\.(\d+)", self.attempt("version").out.decode(errors="replace"))
        if found and (int(found[1]), int(found[2])) < _LEAST_VERSION:
            fix = "Install Git {}.{} or later, and put it on the PATH.".format(*_LEAST_VERSION)
            raise GitError(f"Git {found[0]} is too old", fix)


class _ObjectReader:
    """Reads objects through one Git process, which is started when it is needed."""

    def __init__(self, git: Git) -> None:
        self._git, self._lock = git, threading.RLock()
        self._batch: Popen[bytes] | None = None

    def read(self, object_id: str, limit: int) -> bytes:
        with self._lock:
            try:
                # To a forked worker, its parent's process has ended, so it starts its own.
                if self._batch is None or self._batch.poll() is not None:
                    with uninterrupted():
                        self.close()
                        self._batch = self._git.start(*MODEST_MEMORY, "cat-file", "--batch")
                        at_end_of_worker(self.close)
                return _ask_for_blob(self._batch, object_id, limit)
            except BaseException:
                self.close()  # or the rest of this answer would be taken for the next one
                raise

    def close(self) -> None:
        with self._lock, uninterrupted():
            batch, self._batch = self._batch, None
            if batch:
                _end(batch)  # closing its input is not enough: a forked worker may hold that open


class Repository(Git):
    """Runs Git in one working tree. Paths, given or returned, start at its top folder.

    Many threads may share one. It remembers nothing that a commit or a fetch could change.
    """

    def __init__(self, top: Path, git_dir: Path, common_dir: Path) -> None:
        # Hooks and aliases inherit these, relative to another folder or for another repository.
        ours = {
            "GIT_DIR": git_dir,
            "GIT_WORK_TREE": top,
            "GIT_INDEX_FILE": git_dir / "index",
            "GIT_COMMON_DIR": common_dir,
            "GIT_OBJECT_DIRECTORY": common_dir / "objects",
        }
        super().__init__(top, {name: str(ours[name]) for name in ours if name in os.environ})
        self.top, self.git_dir, self.common_dir = top, git_dir, common_dir
        self.head = "HEAD"  # or the commit that stands in for it
        self._objects = _ObjectReader(self)

    @classmethod
    def around(cls, folder: Path) -> Self | None:
        """Open the repository that `folder` lies in, or return None if there is none."""
        found = _discover(folder)
        git_dir, work_tree = os.environ.get("GIT_DIR"), os.environ.get("GIT_WORK_TREE")
        # A hook's GIT_WORK_TREE is ".", which is wrong once the hook has changed folder.
        is_inside = work_tree and folder.is_relative_to(Path(work_tree).resolve())
        named = _discover(git_dir) if git_dir and is_inside and os.path.exists(git_dir) else None
        if named and not (found and os.path.samefile(found.git_dir, named.git_dir)):
            found = named
        if found is None:
            return None
        if found.working_tree_dir is None:
            raise UsageError("this repository has no working tree", "Run benchwiki in a clone.")
        folders = found.working_tree_dir, found.git_dir, found.common_dir
        return cls(*(Path(each).resolve() for each in folders))

    def at(self, commit: str) -> Self:
        """Return this repository as if that commit were checked out, with no uncommitted edit."""
        other = copy.copy(self)
        other.head = commit
        return other

    def attempt(self, *args: str, **options: Any) -> Outcome:
        """Run a command and return its outcome. `git diff` gets a copy of the index.

        It would lock the real one to refresh it, and so fail a commit made at that moment.
        """
        index = self.git_dir / "index"
        if command_name(args) != "diff" or not index.exists():
            return super().attempt(*args, **options)
        with tempfile.TemporaryDirectory() as scratch:
            twin = shutil.copy2(index, scratch)  # with its time, by which Git judges its entries
            with passing_to_git("GIT_INDEX_FILE", twin):
                return super().attempt(*args, **options)

    def close(self) -> None:
        """End the process that reads objects. The next read starts another."""
        self._objects.close()

    def config(self, key: str, kind: str = "") -> str:
        """Return a Git setting, read as the type `kind`, or an empty string if it is not set."""
        return self.line("config", *([f"--type={kind}"] if kind else []), "--get", key, ok=(0, 1))

    def find_commit(self, revision: str) -> str | None:
        """Return the id of the commit that `revision` names, or None if it names none."""
        if not revision or revision.startswith(("-", "^")) or "\0" in revision:
            return None
        found = re.sub(r"^(HEAD|@)(?=$|[~^])", self.head, revision)
        # `:/text` would swallow the suffix, so that takes two steps.
        for suffix in ("", "^{commit}") if ":" in found else ("^{commit}",):
            status, out, _ = self.attempt("rev-parse", "--verify", "--quiet", found + suffix)
            if status:
                return None
            found = out.decode().strip()
        return found

    def commit_of(self, revision: str) -> str:
        """Return the id of the commit that `revision` names, or raise an error with the cause."""
        if commit := self.find_commit(revision):
            return commit
        self.run("rev-parse", "--git-dir")  # if Git refuses the repository itself, it says why
        if revision == "HEAD":
            raise UsageError("this repository has no commit yet", "Commit the pages first.")
        fix = "Give a branch, tag or commit. If it is on the remote, fetch it first."
        raise UsageError(
            f"there is no revision {quoted(revision)}", fix, code=Code.NO_SUCH_REVISION
        )

    def merge_base(self, one: str, other: str) -> str:
        """Return the commit at which two commits parted."""
        if base := self.line("merge-base", one, other, ok=(0, 1)):
            return base
        if self.shallow_edges:
            raise needs_history("where the two revisions parted")
        raise UsageError("the two revisions share no history", "Compare them with A..B.")

    def blob(self, object_id: str, limit: int = MAX_BYTES) -> bytes:
        """Return a blob's content, cut off one byte past `limit`."""
        return self._objects.read(object_id, limit)

    def tree(self, object_id: str) -> dict[str, tuple[str, str]]:
        """Map each name in a tree, or at the top of a commit, to its mode and its object's id."""
        data = self._objects.read(f"{object_id}^{{tree}}", sys.maxsize)
        entries = re.findall(rb"(?s)(\d+) ([^\0]+)\0(.{%d})" % (len(object_id) // 2), data)
        return {as_text(name): (mode.decode(), raw.hex()) for mode, name, raw in entries}

    def uncommitted(self, *paths: str, ignored: bool = False) -> dict[str, str]:
        """Return Git's two status letters for each file under `paths` that differs from HEAD."""
        if self.head != "HEAD":
            return {}
        options = ["--porcelain", "-z", "--no-renames", "--untracked-files=all"]
        options += ["--ignored"] if ignored else []
        out = self.run("--no-optional-locks", "status", *options, "--", *map(literal, paths))
        return {entry[3:]: entry[:2] for entry in split_nul(out)}

    @property
    def shallow_edges(self) -> frozenset[str]:
        """List the commits at which a shallow clone's history is cut off."""
        try:
            return frozenset((self.common_dir / "shallow").read_text("ascii").split())
        except FileNotFoundError:
            return frozenset()

    @property
    def state_dir(self) -> Path:
        """Name the folder for locks and caches, which is untracked and this worktree's own."""
        return self.git_dir / "benchwiki"


def needs_history(what: str) -> UsageError:
    """Build the error for a shallow clone that lacks the history to show `what`."""
    message = f"this shallow clone lacks the history that shows {what}"
    return UsageError(message, "Fetch it: git fetch --unshallow", code=Code.NEEDS_HISTORY)
