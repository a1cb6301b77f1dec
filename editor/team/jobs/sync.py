"""Fetches the team's work, brings each local branch up to date, and pushes its commits.

A merge is made outside the working tree, and a branch then only moves forward. So whenever this
stops, no commit or edit is lost, and no merge is half done.
"""

import shlex
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from editor.errors import BenchwikiError, Code, Refused
from editor.store.branches import HEADS, Branch, Branches
from editor.store.files import exclusively
from editor.store.git import split_nul
from editor.store.identity import git_address
from editor.store.plumbing import changes_between, merge_commits, move_branch
from editor.store.remote import Remote, bring_checkout_to, last_shared, start_branch
from editor.team.jobs.elsewhere import Elsewhere, elsewhere, on_branch
from editor.team.jobs.unmerged import MainBranch, pages_of, unmerged_files
from editor.text import listed
from editor.wiki.arguments import job
from editor.wiki.commit_messages import SIGNING_TRAILER
from editor.wiki.transaction import transaction
from editor.wiki.wiki import Wiki

_PUSHES = 3  # each after a fetch, for when someone else pushes at the same moment


class Transfer(NamedTuple):
    """Says what came to one branch, or went from it."""

    branch: str
    commits: int
    pages: list[str]


class Synced(NamedTuple):
    """Says what came and went, and what a person still has to see to."""

    remote: str
    came: list[Transfer]
    went: list[Transfer]
    notes: list[str]
    problems: dict[str, BenchwikiError]  # by branch
    elsewhere: Sequence[Elsewhere] = ()


@job
def sync(
    wiki: Wiki, *, new_branch: str | None = None, name: str | None = None, may_ask: bool = False
) -> Synced:
    """Share work with the team's remote. It never forces, and touches no uncommitted edit.

    It pushes the current branch, those that the remote has, and those with an unmerged sign-off of
    their own. On a branch of `Wiki.on`, it syncs only that one. `new_branch` first puts the
    checkout's unshared commits on a branch of that name. With `may_ask`, Git may ask for a
    password.
    """
    with exclusively(wiki.repo, "sync"):
        result = _Sync(wiki, may_ask).run(new_branch)
    return result._replace(elsewhere=elsewhere(wiki, name))


class _Sync:
    def __init__(self, wiki: Wiki, may_ask: bool) -> None:
        self._only, self._repo = wiki.branch, wiki.repo.at("HEAD")
        self._wiki = Wiki(self._repo, wiki.root, wiki.start)
        self._before = Branches(self._repo)
        self._remote = Remote(self._before, may_ask)
        self._now = self._remote.fetch()
        self._result = Synced(self._remote.name, [], [], [], {})

    def run(self, new_branch: str | None) -> Synced:
        result = self._result
        if new_branch is not None and new_branch != self._now.current:
            self._move_to_new_branch(new_branch)
        for name, branch in self._now.by_name.items():
            if branch.local and self._only in ("", name) and not self._now.other_remote(name):
                try:
                    self._settle(name)
                except BenchwikiError as error:
                    result.problems[name] = error
        self._tell_of_fetched()
        self._tell_of_checkout()
        result.came.sort()
        return result

    def _move_to_new_branch(self, name: str) -> None:
        main = self._now.main
        with transaction(self._wiki):
            start_branch(self._now, name)
            if self._now.current == main.name and main.remote:
                for base in self._now.bases(main.local, main.remote)[:1]:
                    move_branch(self._repo, main, base, f"its commits are now on {name}")
        self._now = Branches(self._repo)

    def _settle(self, name: str) -> None:
        """Push a local branch and bring it up to date, in that order: a push needs no checkout."""
        for _ in range(_PUSHES):
            branch = self._now.by_name[name]
            target = self._joined(branch) if branch.remote else self._alone(branch)
            if not target:
                return
            refusal = self._remote.push(name, target) if target != branch.remote else ""
            if not refusal:
                break
            self._now = self._remote.fetch()
            if self._now.by_name[name].remote == branch.remote:
                break
        if not refusal:
            self._now.record_as_shared(name)
            if target != branch.remote:
                self._result.went.append(self._transfer(name, branch.remote, branch.local))
        if target != branch.local:
            self._advance(branch, target)
        if refusal:
            raise self._rejected(name, refusal)

    def _alone(self, branch: Branch) -> str:
        """Return the commit to push of a branch that the remote lacks, if it is to be shared."""
        now, name = self._now, branch.name
        was_there = self._before.by_name.get(name, Branch(name)).remote
        if was_there:
            now.record_as_shared(name)
        is_first = not any(each.remote for each in now.by_name.values())
        if name == self._only or (is_first and name in (now.main.name, now.current)):
            return branch.local
        if was_there or now.was_shared(name):
            self._tell_of_deleted(branch, is_news=bool(was_there))
            return ""
        commits = (branch.local, "--not", *filter(None, now.main[1:3]))
        if not self._repo.line("rev-list", "--max-count=1", *commits):
            return ""
        if name == now.current:
            return branch.local
        # A sign-off that it only started from, or that was squashed into main, hands nothing in.
        own = (branch.local, "--not", *now.others_than(branch), "--")
        changed = self._repo.run("log", "-z", "--format=", "--name-only", "--no-renames", *own)
        waiting = set(split_nul(changed)).intersection(self._unmerged(branch))
        signing = ("--extended-regexp", f"--grep={SIGNING_TRAILER}")
        if waiting and self._repo.line("rev-list", *signing, *own):
            return branch.local
        if pages := self._pages(waiting):
            share = on_branch(name, "benchwiki sync")
            self._note(f"{name} has unsigned work on {listed(pages)}, and stays here: {share}")
        return ""

    def _tell_of_deleted(self, branch: Branch, is_news: bool) -> None:
        name, main = branch.name, self._now.main.name
        leave = f"git switch {shlex.quote(main)} && " if name == self._now.current else ""
        drop = f"{leave}git branch -D -- {shlex.quote(name)}"
        if name == main or self._unmerged(branch):
            share = (
                "benchwiki sync --new-branch NAME" if leave else on_branch(name, "benchwiki sync")
            )
            raise Refused(
                f"{name} was deleted on {self._remote.name}, and has work that is not merged",
                f"It is safe here. To share it again: {share}\nTo give it up: {drop}",
            )
        if is_news or leave:
            self._note(f"{name} is merged, and was deleted on {self._remote.name}. Here: {drop}")

    def _joined(self, branch: Branch) -> str:
        """Return the commit that has the work of both sides."""
        name, local, remote, _ = branch
        if local == remote:
            return local
        now, twin = self._now, f"{self._remote.name}/{name}"
        shared = last_shared(self._repo, now.remote_ref(name), local)
        by_hand = f"git switch -- {shlex.quote(name)} && git"
        if shared and not now.holds(remote, shared):
            if shared == local and not branch.worktree and not self._has_own_commits(branch):
                self._note(f"{name} was rewritten on {self._remote.name}, and follows it here.")
                return remote
            raise Refused(
                f"{name} was force-pushed on {self._remote.name}, and lacks commits that you have",
                "Nothing was changed. To put your unshared commits on top of it: "
                f"{by_hand} rebase --fork-point {shlex.quote(twin)}\n"
                f"To bring back what it dropped: {by_hand} merge {shlex.quote(twin)} && git push",
            )
        bases = now.bases(local, remote)
        if bases in ([local], [remote]):
            return remote if bases == [local] else local
        if last_shared(self._repo, HEADS + name, remote) not in ("", *bases):
            fix = f"sync never forces. If you meant it: {by_hand} push --force-with-lease"
            raise Refused(f"you have rewritten commits of {name} that are shared", fix)
        is_namesake = not shared and all(now.holds(now.tip(now.main), each) for each in bases)
        if not bases or (is_namesake and name != now.main.name):
            fix = f"Give yours another name: git branch -m -- {shlex.quote(name)} NAME"
            raise Refused(f"{twin} is other work than your {name}", fix, code=Code.ALREADY_EXISTS)
        merged = merge_commits(self._repo, local, remote, f"Merge {twin} into {name}\n")
        if isinstance(merged, str):
            return merged
        why = f"they disagree on {listed(merged)}" if merged else "that needs Git 2.38 or later"
        fix = (
            f"Nothing was changed. Merge them, and sync again: {by_hand} merge {shlex.quote(twin)}"
        )
        raise Refused(f"{name} and {twin} cannot be merged: {why}", fix)

    def _has_own_commits(self, branch: Branch) -> bool:
        """Tell whether the remote has dropped a change that this person committed."""
        dropped = (
            "--cherry-pick",
            "--left-only",
            "--no-merges",
            f"{branch.local}...{branch.remote}",
        )
        addresses = self._repo.line("log", "--format=%ce", *dropped).lower().splitlines()
        return git_address(self._repo) in addresses

    def _advance(self, branch: Branch, commit: str) -> None:
        with transaction(self._wiki):
            now = Branches(self._repo)  # a push takes a while
            if branch.name == now.current:
                bring_checkout_to(self._repo, commit)
            elif folder := now.in_use_at(now.by_name.get(branch.name, branch)):
                self._note(f"{branch.name} is in use in {folder}. To update it, sync there.")
                return
            else:
                move_branch(self._repo, branch, commit, "sync")
        self._result.came.append(self._transfer(branch.name, branch.local, branch.remote))

    def _rejected(self, name: str, refusal: str) -> BenchwikiError:
        fix = "Your commits are safe here. Sync again once that is mended."
        if name == self._now.main.name:
            switch = "" if name == self._now.current else f"git switch {shlex.quote(name)} && "
            fix = f"Your commits are safe here. If {name} is protected, hand them in on a branch: "
            fix += f"{switch}benchwiki sync --new-branch NAME"
        message = f"{name} could not be pushed to {self._remote.name}"
        return Refused(message, f"{refusal}\n{fix}", code=Code.GIT_FAILED)

    def _tell_of_fetched(self) -> None:
        """Report the news of the branches that only the remote has."""
        for name, branch in self._now.by_name.items():
            before = self._before.by_name.get(name, Branch(name)).remote
            is_news = not branch.local and branch.remote != before
            if is_news and (came := self._transfer(name, before, branch.remote)).commits:
                self._result.came.append(came)

    def _tell_of_checkout(self) -> None:
        unsaved = self._repo.uncommitted(self._wiki.tree.in_repo("."))
        if not self._only and (pages := self._pages(unsaved)):
            self._note(f"Your edits to {listed(pages)} are not committed, so they stay here.")
        if not self._now.current and self._now.main.local:
            self._note("No branch is checked out, so the files here are as they were.")
            if self._repo.line("rev-list", "-1", "HEAD", "--not", "--branches", "--remotes", "--"):
                share = "benchwiki sync --new-branch NAME"
                self._note(f"Your commits on no branch did not go. To share them: {share}")
        elif other := self._now.other_remote(self._now.current):
            self._note(f"{self._now.current} belongs to the remote {other}, and was left alone.")
        if self._repo.shallow_edges:
            self._note(
                "This clone is shallow, and may not show old branches: git fetch --unshallow"
            )

    def _transfer(self, name: str, old: str, new: str) -> Transfer:
        """Describe the commits up to `new` that `old` lacks. A new branch starts from main."""
        main = self._now.main
        known = [old] if name == main.name else [old, main.remote or main.local]
        known = list(filter(None, known))
        count = int(self._repo.line("rev-list", "--count", new, "--not", *known))
        if not (bases := self._now.bases(new, *known) if known else []):
            return Transfer(name, count, [])
        return Transfer(name, count, self._pages(changes_between(self._repo, bases[0], new)))

    def _pages(self, files: Iterable[str]) -> list[str]:
        with suppress(BenchwikiError):  # broken settings must not keep out their own repair
            return pages_of(self._wiki.working(), files)
        return []

    def _unmerged(self, branch: Branch) -> list[str]:
        view = self._wiki.on(branch.name, self._now).at(branch.local)
        return unmerged_files(MainBranch(self._now).changes_of(view.commit), view)

    def _note(self, text: str) -> None:
        self._result.notes.append(text)
