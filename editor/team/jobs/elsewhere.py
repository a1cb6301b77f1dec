"""Lists the pages that have work on other branches, and finds the branch that a page waits on."""

import shlex
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cache, partial
from typing import Any, NamedTuple, Self

from editor.errors import BenchwikiError, Code, UsageError
from editor.rules.settings import SETTINGS_FILE
from editor.rules.state import Assessment, State, assess
from editor.rules.steps import Command
from editor.store.branches import Branches
from editor.store.cache import Cache, content_key
from editor.store.snapshot import CommitSnapshot
from editor.team.jobs.unmerged import BranchChanges, MainBranch, pages_of, unmerged_files
from editor.text import listed, lookup_key
from editor.wiki.arguments import job
from editor.wiki.policy import Policy
from editor.wiki.signing import Signer, signer_name
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today


class Elsewhere(NamedTuple):
    """Says where a page stands at the tip of a branch that has changed it."""

    id: str
    branch: str
    state: State
    next_step: str  # empty if the branch only has to be merged
    names: Sequence[str] = ()  # its name, and then its aliases
    category: str = ""
    signers: Sequence[str] = ()  # of its pending amendments, or else its researcher
    needs_review: bool = False
    is_for_reviewer: bool = False  # the person who asked may give that review
    is_own: bool = False  # that person is among its signers

    @classmethod
    def from_json(cls, row: list[Any]) -> Self:
        """Read a row as the cache holds it."""
        found = cls._make(row)
        return found._replace(state=State(found.state))

    def is_called(self, name: str) -> bool:
        """Tell whether this is the page's id, name or alias, however it is punctuated."""
        key = lookup_key(name.rpartition("/")[2].removesuffix(".md"))
        return bool(key) and key in map(lookup_key, (self.id, *self.names))


@job
def elsewhere(wiki: Wiki, name: str | None = None, *, as_of: date | None = None) -> list[Elsewhere]:
    """List the work that other branches, local or fetched, have and the main branch lacks.

    Each is read at its tip, by the main branch's rules, for this person or for Git's user.
    """
    branches = Branches(wiki.repo)
    here = wiki.branch or branches.current
    if not (others := [each for each in branches.unmerged() if each.name != here]):
        return []
    day, person = as_of or today(), None
    with suppress(UsageError):  # someone whom Git does not know still gets a list
        person = signer_name(wiki, name)
    main = MainBranch(branches)
    try:
        rules = Policy(CommitSnapshot(wiki.repo, wiki.prefix, branches.tip(branches.main))).inputs
    except BenchwikiError:  # whatever is at fault, a later commit may mend it
        rules = ascii(main.tips).encode()
    scope = ascii([wiki.prefix, branches.main.name, rules, day, person]).encode()
    cache, found = Cache(wiki.repo.state_dir / "elsewhere.json", scope), list[Elsewhere]()
    for branch in wiki.progress(others, len(others), "Reading branches"):
        tips, before, rows = cache.find(key := ascii(branch[:3])) or (None, None, [])
        if tips != main.tips:  # a commit on main matters only if it bears on this branch's files
            changes = main.changes_of(branches.tip(branch))
            if (now := content_key(ascii(changes).encode())) != before:
                on_it = wiki.on(branch.name, branches)
                rows = list(_read(on_it, changes, branches.main.name, person, day))
            cache.put(key, (main.tips, now, rows))
        found += map(Elsewhere.from_json, rows)
    cache.save()
    return sorted(found, key=lambda page: (page.id, page.branch))


def _read(
    wiki: Wiki, changes: BranchChanges, main: str, person: str | None, day: date
) -> Iterator[Elsewhere]:
    try:
        view = wiki.at(wiki.repo.commit_of("HEAD"))
    except BenchwikiError:  # the main branch's settings are at fault, which `check` tells
        return
    signer = Signer(view, person, day) if person else None
    files = unmerged_files(changes, view)
    needs_a_look = cache(partial(_does_more_than_pages_show, view, files))
    for page_id in pages_of(view, files):
        try:
            if page_id in view.paths:
                page = assess(view.summary(page_id), view.context(day), warnings=False)
                row = _row(page, wiki.branch, signer)
                if not row.next_step and needs_a_look():
                    check = shlex.join(["benchwiki", "check", "--since", main])
                    row = row._replace(next_step=on_branch(wiki.branch, check), is_own=False)
                yield row
        except BenchwikiError:
            step = on_branch(wiki.branch, Command.CHECK.line(page_id))
            yield Elsewhere(page_id, wiki.branch, State.INVALID, step)


def _does_more_than_pages_show(view: View, files: list[str]) -> bool:
    """Tell whether a branch changes the rules or deletes a page, which no approval covers."""
    settings = view.settings
    rules = (SETTINGS_FILE, view.policy.settings_file, settings.signers, settings.unsigned_signoffs)
    if not {".mailmap", *map(view.snapshot.in_repo, filter(None, rules))}.isdisjoint(files):
        return True
    return not all(map(view.page_for, pages_of(view, files)))


def _row(page: Assessment, branch: str, signer: Signer | None) -> Elsewhere:
    summary, needs_review = page.summary, page.needs(Command.REVIEW)
    stamps = [each.stamp for each in summary.signoffs.pending] or [summary.signoffs.research]
    signers = list(dict.fromkeys(stamp.name for stamp in stamps if stamp.name))
    return Elsewhere(
        page.id,
        branch,
        page.state,
        on_branch(branch, page.next_step),
        list(dict.fromkeys([summary.name, *(mark.value for mark in summary.names)])),
        summary.category,
        signers,
        needs_review,
        is_for_reviewer=needs_review and (signer is None or signer.may_review(page)),
        is_own=signer is not None and any(map(signer.is_named, signers)),
    )


def on_branch(branch: str, command: str) -> str:
    """Rewrite a command line so that it runs on a branch."""
    return command.replace("benchwiki ", f"benchwiki --branch {shlex.quote(branch)} ", 1)


def others_at_work(wiki: Wiki, names: Collection[str]) -> list[Elsewhere]:
    """List the work that other branches have on a page of any of these names."""
    keys = set(map(lookup_key, names)) - {""}
    return [
        each
        for each in elsewhere(wiki)
        if not keys.isdisjoint(map(lookup_key, (each.id, *each.names)))
    ]


@job
def branch_to_review(wiki: Wiki, pages: Sequence[str], name: str | None = None) -> str | None:
    """Name the one branch on which these pages wait for a review, unless they wait here.

    Raises `UsageError` if they wait in several places.
    """
    if not (pages and (rows := elsewhere(wiki, name))):
        return None
    places: dict[str, list[str]] = {}
    view = wiki.working()
    for page in pages:
        named = [each for each in rows if each.id == page]
        place = _place(view, page, named or [e for e in rows if e.is_called(page)])
        places.setdefault(place, []).append(page)
    if len(places) > 1:
        commands = (
            on_branch(place, command) if place else command
            for place, ids in places.items()
            for command in [Command.REVIEW.line(*ids)]
        )
        fix = "\n".join(["One decision is one commit, so take a branch at a time:", *commands])
        raise UsageError("these pages lie on different branches", fix, code=Code.INVALID_ARGUMENT)
    return next(iter(places)) or None


def _place(view: View, page: str, rows: list[Elsewhere]) -> str:
    if not rows:
        return ""
    waiting = [each for each in rows if each.needs_review]
    try:
        (page_id,) = view.resolve([page])
    except UsageError:
        return _only_branch(page, waiting or rows)
    here = assess(view.summary(page_id), view.context(today()), warnings=False)
    waiting = [each for each in waiting if each.id == page_id]
    return _only_branch(page, waiting) if waiting and not here.needs(Command.REVIEW) else ""


def _only_branch(page: str, rows: Iterable[Elsewhere]) -> str:
    first, *others = names = sorted({each.branch for each in rows})
    if others:
        fix = "Say which: " + on_branch(first, Command.REVIEW.line(page))
        message = f"{page} is on several branches: {listed(names)}"
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    return first


def explain_absence(wiki: Wiki, error: BenchwikiError, words: Iterable[str]) -> None:
    """If a page that was not found is on a branch, put that in the error's fix."""
    with suppress(BenchwikiError):
        if error.code is Code.NO_SUCH_PAGE and (rows := elsewhere(wiki)):
            asked = [word for word in words if word in error.message]
            if names := sorted({row.branch for row in rows if any(map(row.is_called, asked))}):
                command = on_branch(names[0], "benchwiki COMMAND")
                error.fix = f"It is on the branch {listed(names)}. To work there: {command}"
