"""A bare `benchwiki`: what one person should do next."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from editor.backlog.jobs.wanted import Backlog
from editor.errors import Refused, UsageError
from editor.evidence.jobs.review import waiting_evidence
from editor.release.jobs.editions import nearest_release, tagged_releases
from editor.review.jobs.waiting import waiting_for_review
from editor.rules.context import Context
from editor.rules.permission import waiting_halves
from editor.rules.state import SOON_DAYS, Assessment, State, assess
from editor.store.history import changed_files
from editor.team.jobs.elsewhere import Elsewhere, elsewhere
from editor.threads.jobs.files import open_threads
from editor.threads.thread import Thread
from editor.watch.jobs.last_watch import moved_at_last_watch
from editor.wiki.arguments import job
from editor.wiki.publishable import Publishable, outlook_of
from editor.wiki.signing import Signer, signer_name
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today


class Task(StrEnum):
    """A kind of work. A person's own pages come first, and the wiki's upkeep last."""

    SENT_BACK = auto()
    COMMENTED = auto()
    BROKEN = auto()
    DRAFT = auto()
    EDITED = auto()
    REVIEW = auto()
    HALF_APPROVED = auto()
    OPEN_THREADS = auto()
    MOVED = auto()
    EXPIRED = auto()
    EXPIRING = auto()
    UNBOUND = auto()
    WITHDRAW = auto()
    RELEASE = auto()


_UNSIGNED = {State.INVALID: Task.BROKEN, State.DRAFT: Task.DRAFT, State.CHANGED: Task.EDITED}
_Work = Iterator[tuple[Task, Assessment]]


class NextSteps(NamedTuple):
    """The work that waits for one person."""

    name: str | None  # None if Git does not know who they are
    as_of: date
    total: int  # of the wiki's pages
    tasks: dict[Task, list[Assessment]]  # only those that have a page
    last_release: str | None
    evidence: list[str]  # the ids of the evidence that waits for their review
    is_upgraded: bool
    assigned: Sequence[str] = ()  # the ids that the backlog has for them to write, best first
    elsewhere: Sequence[Elsewhere] = ()  # the work on other branches


@job
def next_steps(wiki: Wiki, name: str | None = None) -> NextSteps:
    """Sort out what waits for this person, by default Git's user. Nothing is written."""
    view = wiki.working()
    context = view.context(today())
    view.policy.check_signatures_ahead(list(view.summaries.values()))
    pages = [assess(page, context, warnings=False) for page in view.summaries.values()]
    published, _ = outlook_of(view, pages, context)
    moved = moved_at_last_watch(view)
    person = _person(wiki, view, name, context.as_of)
    uncommitted = _ids(wiki, view, *wiki.repo.uncommitted(view.snapshot.in_repo(view.folder)))
    head = wiki.repo.find_commit("HEAD")
    releases = tagged_releases(wiki.repo)
    tag = nearest_release(wiki.repo, releases, head) if head else None
    released = wiki.at(releases[tag].build.commit) if tag else None
    threads = open_threads(view, pages)
    owed = list(_owed_an_answer(view, pages, threads, person.name)) if person else []
    owed_ids = {page.id for _, page in owed}
    others = [page for page in pages if page.id not in owed_ids]
    upkeep = [page for page in pages if _looks_after(page, person, context)]

    work = [
        *owed,
        *_unsigned(wiki, others, context, person, uncommitted),
        *((Task.REVIEW, page) for page in waiting_for_review(pages, moved, person)),
        *((Task.HALF_APPROVED, page) for page in pages if _has_given_half(page, person)),
        *((Task.OPEN_THREADS, page) for page in others if page.id in threads),
        *((Task.MOVED, page) for page in upkeep if page.id in moved),
        *_expiring(upkeep, published, context.as_of),
        *((Task.UNBOUND, page) for page in pages if page.state is State.UNBOUND),
    ]
    if head:
        work += _unreleased(wiki, pages, published, uncommitted, released)
    tasks = {task: found for task in Task if (found := [p for kind, p in work if kind is task])}
    name = person.name if person else None
    evidence, is_upgraded = _evidence(view, name), view.settings.is_upgraded
    away = elsewhere(wiki, name)
    begun = {page.id for page in away}
    wanted = Backlog(view).assigned_to(name) if name else []
    assigned = [entry.id for entry in wanted if entry.id not in begun]
    return NextSteps(
        name, context.as_of, len(pages), tasks, tag, evidence, is_upgraded, assigned, away
    )


def _person(wiki: Wiki, view: View, name: str | None, day: date) -> Signer | None:
    if name is not None:
        return Signer(view, signer_name(wiki, name), day)
    with suppress(UsageError):  # a newcomer whom Git does not know yet still gets an answer
        return Signer(view, signer_name(wiki, None), day)
    return None


def _ids(wiki: Wiki, view: View, *paths: str | None) -> set[str | None]:
    return {view.id_at(path.removeprefix(wiki.prefix)) for path in paths if path}


def _evidence(view: View, name: str | None) -> list[str]:
    with suppress(Refused):  # evidence with errors cannot be reviewed, and `check` reports it
        return waiting_evidence(view, name or "")
    return []


def _looks_after(page: Assessment, person: Signer | None, context: Context) -> bool:
    """Tell whether the page is this person's, or has no owner and so is everyone's."""
    owner = page.summary.owner
    return not owner or (person is not None and context.people.same(owner, person.name))


def _has_given_half(page: Assessment, person: Signer | None) -> bool:
    return person is not None and any(person.is_named(half.name) for half in waiting_halves(page))


def _owed_an_answer(
    view: View, pages: list[Assessment], threads: Mapping[str, Sequence[Thread]], name: str
) -> _Work:
    """Yield their pages that were sent back, and approved ones with a comment to answer."""
    is_same = view.policy.people.same
    for page in pages:
        signoffs = page.summary.signoffs
        stamps = [each.stamp for each in signoffs.pending] or [signoffs.research]
        if not any(is_same(stamp.name, name) for stamp in stamps):
            continue
        is_being_mended = page.state is State.CHANGED and page.objections
        if is_being_mended or page.state in (State.CHANGES_REQUESTED, State.RETRACTED):
            yield Task.SENT_BACK, page
        elif page.state is State.APPROVED and any(
            not is_same(thread.comments[-1].by, name) for thread in threads.get(page.id, ())
        ):
            yield Task.COMMENTED, page


def _unsigned(
    wiki: Wiki,
    pages: list[Assessment],
    context: Context,
    person: Signer | None,
    uncommitted: set[str | None],
) -> _Work:
    """Yield the unsigned pages that are edited in this clone, or were last committed by them."""
    unsigned = [page for page in pages if page.state in _UNSIGNED]
    theirs = set(uncommitted)
    head = wiki.repo.find_commit("HEAD")
    if person and head and (ids := {page.id for page in unsigned} - uncommitted):
        committed = wiki.at(head)
        history = committed.history()
        for page_id in ids & committed.paths.keys():
            last = history.origin(committed.version(page_id))
            if last and context.people.same(last.commit.author, person.name):
                theirs.add(page_id)
    return ((_UNSIGNED[page.state], page) for page in unsigned if page.id in theirs)


def _expiring(pages: list[Assessment], published: dict[str, Publishable], day: date) -> _Work:
    """Yield the pages whose sign-offs, or those of their published revision, are running out."""
    for page in pages:
        revision = published.get(page.id)
        if page.state is State.STALE or (revision and revision.is_stale):
            yield Task.EXPIRED, page
        elif page.expires_soon or (revision and (revision.expires - day).days <= SOON_DAYS):
            yield Task.EXPIRING, page


def _unreleased(
    wiki: Wiki,
    pages: list[Assessment],
    published: dict[str, Publishable],
    uncommitted: set[str | None],
    released: View | None,
) -> _Work:
    """Yield the pages with a committed approval, or a retraction, that the last release lacks."""
    ready = [
        page
        for page in pages
        if page.id in published and (published[page.id].is_behind or page.id not in uncommitted)
    ]
    if released is None:
        yield from ((Task.RELEASE, page) for page in ready)
        return
    folder = released.snapshot.in_repo(released.folder)
    pairs = changed_files(wiki.repo, released.commit, wiki.repo.head, {folder})
    changed = _ids(wiki, released, *(new for _, new in pairs))

    def is_new(page: Assessment) -> bool:
        names = (each for each in (page.id, *page.summary.former_ids) if each in released.paths)
        if (name := next(names, None)) is None:
            return True
        then, now = released.summary(name), published[page.id].approval
        if not now:  # it is published as `researched`
            return then.signoffs != page.summary.signoffs
        approval = released.approvals.last(then)
        return now != (approval.copy.approval if approval else then.signoffs.approval)

    yield from ((Task.RELEASE, page) for page in ready if page.id in changed and is_new(page))
    since = set(wiki.working().policy.retractions.entries)
    retracted = {entry.page for entry in since - set(released.policy.retractions.entries)}
    for page in pages:
        if page.id in retracted and page.id in released.paths and page.id not in published:
            yield Task.WITHDRAW, page
