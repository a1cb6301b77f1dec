"""Lists a clone's branches, each with its twin on the remote, and tells which is the main one."""

import os
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from editor.errors import Code, UsageError
from editor.store.git import Repository, as_text, split_nul
from editor.text import did_you_mean, quoted

HEADS = "refs/heads/"
_FORMAT = "--format=%(refname)%00%(objectname)%00%(symref)%00%(HEAD)%00%(worktreepath)%00"
_SETTINGS = r"^(remote\..*\.url|branch\..*\.(remote|pushremote|merge)|init\.defaultbranch)$"


class _Ref(NamedTuple):
    commit: str = ""
    target: str = ""  # of a symbolic ref
    mark: str = ""  # a star, if it is checked out here
    worktree: str = ""


class Branch(NamedTuple):
    """Says where the branch of one name stands, here and on the remote."""

    name: str
    local: str = ""  # a commit, or empty if there is no such branch
    remote: str = ""  # as it was last fetched
    worktree: str = ""  # the folder that has it checked out


class Branches:
    """The branches of a clone at one moment. A team shares them through one remote."""

    def __init__(self, repo: Repository) -> None:
        self.repo = repo
        out = as_text(repo.run("for-each-ref", _FORMAT, HEADS, "refs/remotes/"))
        rows = (row.split("\0") for row in out.split("\0\n") if row)
        self._refs = {name: _Ref(*details) for name, *details in rows}
        listed = split_nul(repo.run("config", "-z", "--get-regexp", _SETTINGS, ok=(0, 1)))
        self._settings = {key: value for key, _, value in (e.partition("\n") for e in listed)}
        starred = (name for name, ref in self._refs.items() if ref.mark == "*")
        self.current = next(starred, "").removeprefix(HEADS)  # empty if no branch is checked out

    @cached_property
    def remote(self) -> str:
        """Name the team's remote: the one that the main branch follows, `origin`, or the only."""
        remotes = [key[7:-4] for key in self._settings if key.startswith("remote.")]
        names = (*self._usual_names, *map(self.default_of, remotes))
        followed = (self._settings.get(f"branch.{name}.remote") for name in names)
        wanted = (*followed, "origin", *(remotes if len(remotes) == 1 else ()))
        return next((name for name in wanted if name and name in remotes), "")

    @cached_property
    def by_name(self) -> dict[str, Branch]:
        """Map each name that a local or a fetched branch has to that branch."""
        found = {}
        for prefix in (HEADS, self.remote_ref("")):
            for name in (ref.removeprefix(prefix) for ref in self._refs if ref.startswith(prefix)):
                here = self._refs.get(HEADS + name, _Ref())
                there = self._refs.get(self.remote_ref(name), _Ref())
                if here.commit or not self.would_mislead(name):
                    found[name] = Branch(name, here.commit, there.commit, here.worktree)
        return dict(sorted(found.items()))

    def would_mislead(self, name: str) -> bool:
        """Tell whether Git would take a local branch of this name for something else."""
        return name in ("HEAD", "@") or name.startswith(("refs/", f"{self.remote}/"))

    def default_of(self, remote: str) -> str:
        """Name a remote's default branch, if this clone has been told which that is."""
        folder = f"refs/remotes/{remote}/"
        return self._refs.get(folder + "HEAD", _Ref()).target.removeprefix(folder)

    @cached_property
    def named_main(self) -> str:
        """Name the remote's default branch, or else one with a usual name, if there is any."""
        if (name := self.default_of(self.remote)) in self.by_name:
            return name
        usual = [self.by_name[name] for name in self._usual_names if name in self.by_name]
        return min(usual, key=lambda branch: not branch.local).name if usual else ""

    @property
    def main(self) -> Branch:
        """Return the branch that work is merged into. If that is unknown, it is the current one."""
        name = self.named_main or self.current
        return self.by_name.get(name) or Branch("", self.repo.find_commit("HEAD") or "")

    @property
    def _usual_names(self) -> tuple[str, ...]:
        return self._settings.get("init.defaultbranch", "main"), "main", "master"

    def remote_ref(self, name: str) -> str:
        """Return the ref under which the remote's branch of this name is fetched."""
        return f"refs/remotes/{self.remote}/{name}"

    def find(self, typed: str) -> Branch:
        """Return the branch of a name, which may start with the remote's."""
        for name in (typed, typed.removeprefix(f"{self.remote}/"), typed.removeprefix(HEADS)):
            if name in self.by_name:
                return self.by_name[name]
        fix = did_you_mean(typed, self.by_name, "To fetch the team's branches: benchwiki sync")
        raise UsageError(f"there is no branch {quoted(typed)}", fix, code=Code.NO_SUCH_REVISION)

    def tip(self, branch: Branch) -> str:
        """Return a branch's local commit, unless the remote's has all of that and more."""
        if branch.local and branch.remote and branch.local != branch.remote:
            return branch.remote if self.holds(branch.remote, branch.local) else branch.local
        return branch.local or branch.remote

    def holds(self, commit: str, earlier: str) -> bool:
        """Tell whether `earlier` is that commit or one of its ancestors."""
        return not self.repo.attempt("merge-base", "--is-ancestor", earlier, commit).status

    def bases(self, commit: str, *others: str) -> list[str]:
        """List the newest commits that `commit` shares with any of the others."""
        return self.repo.line("merge-base", "--all", commit, *others, ok=(0, 1)).split()

    def unmerged(self) -> list[Branch]:
        """List the branches that have a commit which the main branch lacks."""
        if self.by_name.keys() <= {self.main.name}:
            return []
        options = (f"--no-merged={self.tip(self.main)}", "--format=%(objectname)")
        tips = set(self.repo.line("for-each-ref", *options, HEADS, "refs/remotes/").split())
        others = (each for each in self.by_name.values() if each.name != self.main.name)
        return [each for each in others if tips & {each.local, each.remote}]

    def others_than(self, branch: Branch) -> list[str]:
        """List the tips of main, of fetched branches, and of local ones not built on this one."""
        options = (f"--no-contains={branch.local}", "--format=%(objectname)")
        tips = self.repo.line("for-each-ref", *options, HEADS).split()
        tips += [self.main.local, *(each.remote for each in self.by_name.values())]
        return list(filter(None, tips))

    def was_shared(self, name: str) -> bool:
        """Tell whether Git has recorded that a local branch has a twin on the remote."""
        recorded = (self._settings.get(f"branch.{name}.{key}") for key in ("remote", "merge"))
        return tuple(recorded) == (self.remote, HEADS + name)

    def record_as_shared(self, name: str) -> None:
        """Make a local branch follow its twin, as `git push --set-upstream` does."""
        if not self.was_shared(name):
            self.repo.run("config", "--local", f"branch.{name}.remote", self.remote)
            self.repo.run("config", "--local", f"branch.{name}.merge", HEADS + name)

    def other_remote(self, name: str) -> str:
        """Name the remote that a local branch belongs to, if that is not the team's."""
        keys = (f"branch.{name}.{key}" for key in ("pushremote", "remote"))
        own = next(filter(None, map(self._settings.get, keys)), "")
        return "" if own in (self.remote, ".") else own

    def in_use_at(self, branch: Branch) -> str:
        """Name the folder in which a branch is checked out, or is being rebased, if any."""
        common = self.repo.common_dir
        for git_dir in (common, *common.glob("worktrees/*")):
            for marker in git_dir.glob("rebase-*/head-name"):
                if os.fsdecode(marker.read_bytes()).strip() == HEADS + branch.name:
                    link = git_dir / "gitdir"
                    dot_git = os.fsdecode(link.read_bytes()).strip() if link.exists() else common
                    return str(Path(dot_git).parent)
        return branch.worktree
