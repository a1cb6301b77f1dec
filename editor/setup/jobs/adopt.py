"""Plans and writes the digests that bind typed sign-offs."""

import re
from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum, auto
from functools import cache, partial
from itertools import pairwise, takewhile
from typing import NamedTuple

from editor.errors import Refused, Unreadable
from editor.evidence.jobs.signing import catching_up_edits
from editor.page.reader import read_front_matter, read_page, read_sound_page
from editor.page.schema.freshness import Stamp
from editor.page.schema.schema import Schema
from editor.rules import copies
from editor.rules.copies import ApprovedCopy, plain_text
from editor.rules.signoffs.digest import Digests
from editor.rules.signoffs.reading import signoffs_in
from editor.rules.signoffs.stamps import Role, Signoffs
from editor.rules.signoffs.writing import with_signoffs
from editor.rules.state import State, assess
from editor.rules.summary import Summary
from editor.store.git import needs_history
from editor.store.history import History, Revision
from editor.store.parallel import map_on_all_cores
from editor.wiki.arguments import job
from editor.wiki.copy_edits import copy_edit
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today


class Bound(StrEnum):
    """A typed sign-off that was bound to a revision."""

    BOTH = auto()
    RESEARCH = auto()
    RESEARCH_OVER_REVIEW = "research-over-review"  # which was older or a writer's, and is cleared


class AdoptedPage(NamedTuple):
    """A page whose typed sign-offs were bound."""

    id: str
    bound: Bound
    signoffs: Signoffs
    commit: str
    edited_since: bool


class Adopted(NamedTuple):
    """The pages that `adopt` bound, and those that it skipped."""

    pages: list[AdoptedPage]
    skipped: dict[str, str]  # the reason, by id
    dry_run: bool
    evidence: list[str]  # the files whose typed review was bound


class _Plan(NamedTuple):
    page: Summary
    bound: Bound
    revision: Revision


@job
def adopt(wiki: Wiki, *, dry_run: bool = False) -> Adopted:
    """Bind the sign-offs of every `unbound` page. Nothing is committed."""
    with transaction(wiki) as tx:
        view = tx.working()
        view.policy.refuse_if_signed("adopt")
        committed = tx.head_under(view.policy)
        if tx.repo.shallow_edges:
            raise needs_history("when each sign-off was typed")
        plans, skipped = _plans(view, committed)
        evidence, passed_over = catching_up_edits(view)
        calls = (
            (plan, view.content(plan.page.id), tx.repo.blob(plan.revision.version.blob))
            for plan in plans
        )
        bind = partial(_bind, schema=view.schema)
        results = tx.progress(map_on_all_cores(bind, calls, len(plans)), len(plans), "Binding")
        pages, copied = [], view.approvals.names

        def edits() -> Iterator[Edit]:  # one at a time, as a wiki may not fit in memory twice
            for plan, result in zip(plans, results, strict=True):
                if isinstance(result, str):
                    skipped[plan.page.id] = result
                else:
                    pages.append(result[0])
                    yield result[1]
                    if result[2] and plan.page.id not in copied:
                        yield copy_edit(view, plan.page.id, result[2])
            yield from evidence

        tx.write(edit for edit in edits() if not dry_run)
    skipped = dict(sorted((skipped | passed_over).items()))
    return Adopted(
        pages,
        skipped,
        dry_run,
        [edit.path for edit in evidence if not edit.path.startswith(copies.FOLDER)],
    )


def _plans(view: View, committed: View) -> tuple[list[_Plan], dict[str, str]]:
    context, history = view.context(today()), committed.history().with_renames
    plans, skipped = [], {}
    summaries = view.summaries.values()
    for page in view.progress(summaries, len(summaries), "Reading history"):
        state = assess(page, context, warnings=False).state
        if state is State.INVALID:
            skipped[page.id] = f"it is invalid: benchwiki check {page.id}"
        elif state is State.UNBOUND and page.signoffs.amendments:
            skipped[page.id] = f"it was amended, so sign it anew: benchwiki research {page.id}"
        elif state is State.UNBOUND:
            if page.id in committed.paths and (plan := _plan(page, committed, history)):
                plans.append(plan)
            else:
                skipped[page.id] = "its sign-offs are not committed yet"
    return plans, skipped


def _plan(page: Summary, committed: View, history: History) -> _Plan | None:
    if not (newest := history.origin(committed.version(page.id))):
        return None
    provenance = Provenance(history, newest)
    carriers = {role: provenance.carriers(role, stamp) for role, stamp in page.signoffs.present()}
    if not all(carriers.values()):
        return None
    research, review = carriers[Role.RESEARCH], carriers.get(Role.REVIEW)
    if not review:
        bound, typed = Bound.RESEARCH, research
    elif (
        research[0].order >= review[0].order
        and provenance.carries(review[0], Role.RESEARCH, page.signoffs.research)
        and not any(
            committed.policy.people.alike(author, page.signoffs.review.name)
            for author in provenance.editors(research, review[0], committed.schema)
        )
    ):
        bound, typed = Bound.BOTH, review
    else:
        bound, typed = Bound.RESEARCH_OVER_REVIEW, research
    return _Plan(page, bound, provenance.signed_revision(typed, committed.schema))


def _bind(
    plan: _Plan, data: bytes, then: bytes, schema: Schema
) -> tuple[AdoptedPage, Edit, ApprovedCopy | None] | str:
    """Return the adoption, its edit and any approved copy, or the reason for skipping the page."""
    page, commit = plan.page, plan.revision.commit.id
    try:
        digests = page.digests if then == data else None
        digests = digests or Digests.of(read_page(then, page.path, schema))
    except Unreadable:
        return f"it cannot be read as it stood in {commit[:10]}, where it was signed: sign it anew"
    signoffs = page.signoffs if plan.bound is Bound.BOTH else page.signoffs._replace(review=Stamp())
    signoffs = signoffs.bound_to(digests)
    try:
        new = with_signoffs(read_front_matter(data, page.path, schema), signoffs)
    except Refused as error:
        return error.message
    is_edited = digests.v2 != page.digest
    adoptee = AdoptedPage(page.id, plan.bound, signoffs, commit, edited_since=is_edited)
    copy = None
    if plan.bound is Bound.BOTH:
        with suppress(Refused):  # what could not be read whole is not published
            text = (
                with_signoffs(read_front_matter(then, page.path, schema), signoffs)
                if is_edited
                else new
            )
            copy = ApprovedCopy(
                signoffs.approval, digests.v2, commit=commit * is_edited, text=plain_text(text)
            )
    return adoptee, Edit(page.path, data, new), copy


class Provenance:
    """Traces one page's typed sign-offs to the revisions that they were given for.

    Of two possible revisions it takes the earlier, as the later may hold unreviewed words.
    """

    def __init__(self, history: History, newest: Revision) -> None:
        self._history, self._newest = history, newest
        # Neither refers to `self`: a cycle would keep each page's revisions in memory.
        self._content = content = cache(lambda revision: history.repo.blob(revision.version.blob))
        self._signoffs = cache(lambda revision: signoffs_in(content(revision)))

    def carriers(self, role: Role, stamp: Stamp) -> list[Revision]:
        """List the revisions that have carried the stamp since it was typed, oldest first."""
        found: list[Revision] = []
        waiting, seen = [self._newest], set()
        while waiting:
            if (revision := waiting.pop()) in seen:
                continue
            seen.add(revision)
            if self.carries(revision, role, stamp):
                found.append(revision)
                waiting = []
            elif self._signoffs(revision):
                continue
            waiting += reversed(self._history.before(revision))
        return found[::-1]

    def carries(self, revision: Revision, role: Role, stamp: Stamp) -> bool:
        """Tell whether a revision has the stamp, even if bad YAML hides it or cuts it short."""
        signoffs = self._signoffs(revision)
        if signoffs and signoffs.stamp(role).typed == stamp.typed:
            return True
        if signoffs and signoffs.stamp(role).date != stamp.date:
            return False
        name = " ".join([role.key("name"), *_words(stamp.name)])
        is_cut = not signoffs or len(signoffs.stamp(role).name) < len(stamp.name)
        return is_cut and f" {name} " in f" {' '.join(self._words_in(revision))} "

    def editors(self, carriers: list[Revision], last: Revision, schema: Schema) -> Iterator[str]:
        """Yield the authors who changed the words after the first carrier, up to `last`."""
        for pair in pairwise(each for each in carriers if each.order >= last.order):
            with suppress(Unreadable):
                old, new = (read_page(self._content(each), "", schema).meaning for each in pair)
                if old.undated() != new.undated() and len(pair[1].parents) < 2:
                    yield pair[1].commit.author

    def signed_revision(self, carriers: list[Revision], schema: Schema) -> Revision:
        """Return the first carrier or, if quotes alone later mended its errors, the mended one."""
        first = carriers[0]
        same_text = takewhile(lambda each: self._bare(each) == self._bare(first), carriers[1:])
        if not (mends := list(same_text)):
            return first
        for revision in (first, *mends):
            with suppress(Refused):
                read_sound_page(self._content(revision), "", schema)
                return revision
        return first

    def _bare(self, revision: Revision) -> bytes:
        return bytes(self._content(revision).translate(None, b"\"' \t\r\n"))

    def _words_in(self, revision: Revision) -> list[str]:
        return _words(self._content(revision).decode(errors="replace"))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)
