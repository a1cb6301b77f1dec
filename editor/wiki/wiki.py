"""Opens a wiki on disk, which every job starts from."""

import os
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import Any, Self

from editor.errors import BenchwikiError
from editor.page.schema.schema import STANDARD, Schema
from editor.store import clock
from editor.store.branches import Branches
from editor.store.discovery import (
    existing_folder,
    open_repository,
    prefix_of,
    wiki_below,
    wiki_root,
)
from editor.store.git import Repository
from editor.store.journal import recover_if_idle
from editor.store.snapshot import CommitSnapshot, WorkTree
from editor.wiki.arguments import read_argument
from editor.wiki.policy import Policy
from editor.wiki.view import Progress, View


def today() -> date:
    """Return today's date by the wiki's clock."""
    return clock.now().date()


def _silently(items: Iterable[Any], total: int, label: str) -> Iterable[Any]:
    return items


class Wiki:
    """A wiki in a Git repository. Use it in a `with` block, which ends its Git process."""

    def __init__(
        self, repo: Repository, root: Path, start: Path, progress: Progress = _silently
    ) -> None:
        self.repo = repo
        self.root = root
        self.start = start  # the folder that relative paths start from
        self.progress = progress
        self.prefix = prefix_of(repo, root)
        self.branch = ""  # the branch that it reads and writes, if that is not checked out
        self._main: CommitSnapshot | None = None  # which then sets the rules

    @classmethod
    def open(cls, folder: str | os.PathLike[str] = ".", progress: Progress = _silently) -> Self:
        """Open the wiki that `folder` lies in. `progress` wraps the items of each long task."""
        start = existing_folder(read_argument("folder", folder, Path))
        repo = open_repository(start)
        recover_if_idle(repo)
        return cls(repo, wiki_root(repo, start) or wiki_below(repo) or repo.top, start, progress)

    def on(self, branch: str | None, branches: Branches | None = None) -> "Wiki":
        """Return the wiki on a local or fetched branch, which need not be checked out.

        Its rules are the main branch's, and each write is a commit. It closes with this wiki.
        """
        if not branch:
            return self
        branches = branches or Branches(self.repo)
        found = branches.find(branch)
        if found.name == branches.current:
            return Wiki(self.repo.at("HEAD"), self.root, self.start, self.progress)
        wiki = Wiki(self.repo.at(branches.tip(found)), self.root, self.start, self.progress)
        wiki.branch = found.name
        wiki._main = CommitSnapshot(self.repo, self.prefix, branches.tip(branches.main))
        return wiki

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.repo.close()

    @property
    def head(self) -> str | None:
        """Return the commit that is checked out, or None before the first."""
        return self.repo.find_commit("HEAD")

    @property
    def tree(self) -> WorkTree:
        """Return the wiki's files in the working tree."""
        return WorkTree(self.repo, self.prefix)

    def working(self) -> View:
        """Return a view of the working tree as it is now, or on a branch, of its tip."""
        if self.branch:
            return self._at(self.repo.head, caches="branch-")
        return View(self.tree, self.start, self.progress, head=lambda: self.head, caches="")

    def at(self, commit: str) -> View:
        """Return a view of one commit."""
        return self._at(commit, caches=None)

    def _at(self, commit: str, caches: str | None) -> View:
        snapshot = CommitSnapshot(self.repo, self.prefix, commit)
        lent = Policy(self._main, snapshot) if self._main and commit == self.repo.head else None
        return View(snapshot, self.start, self.progress, lent=lent, caches=caches)

    def head_under(self, policy: Policy) -> View:
        """Return the pages as they are committed, judged by the rules of another moment."""
        return self.at(self.head or self.repo.commit_of("HEAD")).under(policy)


def is_in_wiki(folder: Path) -> bool:
    """Tell whether a folder lies in a wiki, or in a repository that holds one."""
    start = existing_folder(folder)
    if (repo := Repository.around(start)) is None:
        return False
    with closing(repo):
        return bool(wiki_root(repo, start) or wiki_below(repo))


def schema_around(folder: Path) -> Schema:
    """Return the schema of the wiki that `folder` lies in, or else the standard one."""
    with suppress(BenchwikiError), Wiki.open(folder) as wiki:
        return wiki.working().schema
    return STANDARD
