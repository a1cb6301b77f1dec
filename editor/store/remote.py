"""Fetches from the team's remote, pushes to it, and brings the checkout forward. Nothing forces."""

import re

from editor.errors import Code, Refused, UsageError
from editor.store.branches import HEADS, Branches
from editor.store.commit import require_can_commit
from editor.store.git import GitError, Outcome, Repository, as_text
from editor.store.git_environment import passing_to_git
from editor.store.plumbing import NO_HOOKS, changes_between
from editor.text import listed, quoted

UNATTENDED_SECONDS = 120
_SYNC_AGAIN = "and sync again"
# Housekeeping that detaches itself would outlive this command.
_SETTINGS = ("-c", "gc.autoDetach=false", "-c", "maintenance.autoDetach=false")


class Remote:
    """The team's remote. Only with `may_ask` can Git or SSH ask for a password on the terminal."""

    def __init__(self, branches: Branches, may_ask: bool) -> None:
        self._repo, self.name, self._may_ask = branches.repo, branches.remote, may_ask
        if not self.name:
            fix = "Add the team's repository, and sync again: git remote add origin URL"
            if remotes := self._repo.line("remote").split():
                fix = f"Give the team's the usual name: git remote rename {remotes[0]} origin"
                raise UsageError(f"the team's remote may be any of {listed(remotes)}", fix)
            raise UsageError("this clone has no remote to sync with", fix)

    def fetch(self) -> Branches:
        """Fetch every branch, forget those that are gone, and return the branches as they are."""
        # Spelled out, so that no setting of the clone can write or prune a local branch or tag.
        refspec = f"+{HEADS}*:refs/remotes/{self.name}/*"
        options = ("--quiet", "--prune", "--no-prune-tags", "--refmap=", "--no-recurse-submodules")
        if (outcome := self._call("fetch", *options, "--", self.name, refspec)).status:
            fix = "Nothing was changed, and your commits are safe. Sync again once it answers."
            if not self._may_ask:
                fix += "\nIf it wants a password, sync in a terminal or set a credential helper."
            raise GitError(f"{self.name} cannot be fetched", f"{outcome.complaint}\n{fix}")
        # Or anyone could set the rules by pushing a branch with a usual name.
        if not (branches := Branches(self._repo)).default_of(self.name):
            self._call("remote", "set-head", "--auto", "--", self.name)
            return Branches(self._repo)
        return branches

    def push(self, name: str, commit: str) -> str:
        """Push a commit to the remote's branch of a name. Return why not, if that is refused."""
        options = ("--porcelain", "--no-follow-tags", "--recurse-submodules=no")
        try:
            outcome = self._call("push", *options, "--", self.name, f"{commit}:{HEADS}{name}")
        except GitError as error:
            return error.fix
        if not outcome.status:
            return ""
        verdicts = re.findall(r"(?m)^!\t.*\t(.*)$", as_text(outcome.out))
        said = (line.rstrip() for line in outcome.complaint.splitlines())
        return "\n".join([*(e for e in said if not e.startswith("hint:")), *verdicts]) or "failed"

    def _call(self, *args: str) -> Outcome:
        if self._may_ask:
            return self._repo.attempt(*_SETTINGS, *args)
        with passing_to_git("GIT_TERMINAL_PROMPT", "0"):
            return self._repo.attempt(*_SETTINGS, *args, apart=True, timeout=UNATTENDED_SECONDS)


def last_shared(repo: Repository, ref: str, commit: str) -> str:
    """Return the newest ancestor of `commit` that `ref` has ever pointed at, by its reflog."""
    return repo.line("merge-base", "--fork-point", ref, commit, ok=(0, 1))


def bring_checkout_to(repo: Repository, commit: str) -> None:
    """Fast-forward the branch that is checked out, unless an uncommitted edit is in the way."""
    require_can_commit(repo, _SYNC_AGAIN)
    options = ("--ff-only", "--quiet", "--no-autostash", "--no-overwrite-ignore")
    # Apart, so that a signal to us does not stop Git between two files.
    outcome = repo.attempt(*_SETTINGS, *NO_HOOKS, "merge", *options, commit, apart=True)
    if not outcome.status:
        return
    incoming = changes_between(repo, repo.commit_of("HEAD"), commit)
    if in_the_way := sorted(incoming.keys() & repo.uncommitted(".")):
        message = f"what came would overwrite your uncommitted edits to {listed(in_the_way)}"
        fix = "They are as you left them. Sign or commit them, and sync again."
        raise Refused(message, fix, code=Code.NOT_READY)
    raise GitError("git merge failed", outcome.complaint)


def start_branch(branches: Branches, name: str) -> None:
    """Start a branch at the commit that is checked out, and switch to it. No file changes."""
    repo = branches.repo
    is_odd = name.startswith("-") or "\0" in name or branches.would_mislead(name)
    if is_odd or repo.attempt("check-ref-format", HEADS + name).status:
        message, fix = f"{quoted(name)} cannot be a branch's name", "Use one such as add-sums."
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    if name in branches.by_name:
        message = f"there is a branch {quoted(name)} already"
        raise Refused(message, "Choose another name.", code=Code.ALREADY_EXISTS)
    require_can_commit(repo, _SYNC_AGAIN)
    repo.run(*NO_HOOKS, "switch", "--quiet", "--no-track", "--create", name)
