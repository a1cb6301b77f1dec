"""Commits to a branch and merges two commits, with no working tree and no hook.

Nothing of a branch reaches the disk, so its hooks, attributes and links have no power.
"""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from editor.store.branches import HEADS, Branch
from editor.store.git import Repository, as_text, literal, split_nul
from editor.store.git_environment import passing_to_git
from editor.store.merging import driver_command

NO_HOOKS = ("-c", f"core.hooksPath={os.devnull}")
_PLAIN_INDEX = (
    *NO_HOOKS,
    *("-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"),
    *("-c", "core.fsmonitor=false"),
)
_RAW = ("-r", "-z", "--raw", "--no-abbrev", "--no-renames", "--no-color", f"-O{os.devnull}")


class Blobs(NamedTuple):
    """Holds Git's ids for a file before and after a change. An absent file has an empty one."""

    old: str
    new: str


def commit_files(
    repo: Repository, parent: str, files: Mapping[str, bytes | None], message: str
) -> str:
    """Make a commit on no branch, which writes these files and deletes those that are None."""
    with tempfile.TemporaryDirectory() as scratch:
        written = {path: data for path, data in files.items() if data is not None}
        places = [Path(scratch, str(number)) for number in range(len(written))]
        for place, data in zip(places, written.values(), strict=True):
            place.write_bytes(data)
        names = b"".join(os.fsencode(place) + b"\n" for place in places)
        ids = repo.run("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=names).split()
        blobs = {path: f"100644 {each.decode()}" for path, each in zip(written, ids, strict=True)}
        entries = (f"{blobs.get(path, '0 ' + '0' * len(parent))}\t{path}\0" for path in files)
        with passing_to_git("GIT_INDEX_FILE", str(Path(scratch, "index"))):
            repo.run(*_PLAIN_INDEX, "read-tree", parent)
            listing = os.fsencode("".join(entries))
            repo.run(*_PLAIN_INDEX, "update-index", "-z", "--index-info", stdin=listing)
            tree = repo.line(*_PLAIN_INDEX, "write-tree")
    return _commit(repo, tree, [parent], message)


def merge_commits(repo: Repository, ours: str, theirs: str, message: str) -> str | list[str]:
    """Make a merge commit on no branch, or else list the files that are in conflict."""
    driver = ("-c", f"merge.benchwiki.driver={driver_command()}")
    options = ("--write-tree", "--name-only", "--no-messages", "-z")
    outcome = repo.attempt(*driver, "merge-tree", *options, ours, theirs)
    tree, *conflicts = split_nul(outcome.out) or [""]
    return conflicts if outcome.status else _commit(repo, tree, [ours, theirs], message)


def _commit(repo: Repository, tree: str, parents: list[str], message: str) -> str:
    options = [word for parent in parents for word in ("-p", parent)]
    options += ["-S"] if repo.config("commit.gpgSign", "bool") == "true" else []
    command = ("-c", "i18n.commitEncoding=UTF-8", "commit-tree", *options, tree)
    return as_text(repo.run(*command, stdin=os.fsencode(message))).strip()


def move_branch(repo: Repository, branch: Branch, commit: str, reason: str) -> None:
    """Point a local branch at a commit, in one step. Git refuses if it has moved meanwhile."""
    move = (HEADS + branch.name, commit, branch.local)
    repo.run(*NO_HOOKS, "update-ref", "--create-reflog", "-m", f"benchwiki: {reason}", *move)


def changes_between(repo: Repository, old: str, new: str) -> dict[str, Blobs]:
    """Map each file that differs between two commits to its two contents."""
    return dict(_changes(repo.run("diff-tree", *_RAW, old, new, "--")))


def versions_since(repo: Repository, base: str, tips: list[str]) -> dict[str, set[str]]:
    """Map each file to all that it has held in the commits from `base` to the tips."""
    log = ("log", *_RAW, "--format=", "--first-parent", "-m", *tips, f"^{base}")
    versions: dict[str, set[str]] = {}
    for path, blobs in _changes(repo.run(*log, "--", literal("."))):
        versions.setdefault(path, set()).add(blobs.new)
    return versions


def _changes(out: bytes) -> list[tuple[str, Blobs]]:
    fields = split_nul(out)
    return [
        (path, Blobs(*(each if each.strip("0") else "" for each in details.split()[2:4])))
        for details, path in zip(fields[::2], fields[1::2], strict=True)
    ]
