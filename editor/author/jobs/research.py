"""Signs pages as their researcher."""

import posixpath
from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import timedelta

from editor.claims.batch import SUFFIX, read_batch
from editor.claims.jobs.claims import ClaimChecker
from editor.claims.jobs.ledger import batch_folder
from editor.claims.report import PageClaims
from editor.errors import Unreadable
from editor.page.reader import Page
from editor.review.jobs.signing import LATELY_DAYS, PageToSign, Signed, sign_pages
from editor.rules import permission
from editor.rules.copies import copy_path, list_digest, sound_copy
from editor.rules.signoffs.stamps import Role, Signoffs
from editor.rules.state import State, assess
from editor.rules.steps import Command
from editor.rules.summary import Summary
from editor.store.git import scope_of
from editor.threads.jobs.objections import require_objections_seen
from editor.watch.jobs.record import recording_edits
from editor.wiki.arguments import job
from editor.wiki.commit_messages import Act
from editor.wiki.expectation import require_unchanged
from editor.wiki.signing import Signer, signer_name
from editor.wiki.transaction import Edit, Transaction, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki, today


@job
def research(
    wiki: Wiki,
    pages: Sequence[str],
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    seen: Collection[str] | None = None,
    keep_going: bool = False,
    commit: bool = True,
) -> Signed:
    """Sign pages as their researcher. This clears any review or amendment.

    `expect` holds the digests of the words that the researcher stands by. If `seen` is given, it
    has to name each request for changes. Where a page's sources have copies, the same commit
    records them, quoting none that was added by hand, and the result holds the page's claims.
    """
    amendable, unopened = set(), set()
    unrecorded: list[str] = []
    opened: dict[str, Page] = {}

    def sign(page: PageToSign, signer: Signer) -> list[Edit]:
        found, before = page.found, page.assessment
        require_unchanged(found, expect)
        require_objections_seen(before, seen)
        is_blind = bool(expect) and found.revision_digest not in expect
        if is_blind and before.state is State.APPROVED and is_researched_today(found, signer):
            return []  # a repeated request must not clear a review that it never saw
        if before.needs(Command.AMEND):
            amendable.add(found.id)
        lately = (signer.day - timedelta(LATELY_DAYS)).isoformat()
        if all(mark.value < lately for mark in found.accessed):
            unopened.add(found.id)
        return page.edits(researched(page, signer))

    def record(view: View, signed: Collection[str]) -> list[Edit]:
        edits = _left_uncommitted(tx, view, signed) if commit else []
        for page_id, page in checker.with_copies(signed):
            opened[page_id] = page
            with suppress(Unreadable):  # a damaged note stops no sign-off; the claims tell of it
                new = recording_edits(view, page_id, page, checker.library)
                if any(len(edit.new or b"") > edit.limit for edit in new):
                    unrecorded.append(page_id)
                else:
                    edits += new
        return list({edit.path: edit for edit in edits}.values())

    with transaction(wiki, commit=commit) as tx:
        checker = ClaimChecker(tx)
        signed = sign_pages(tx, pages, Act.RESEARCH, sign, name, keep_going, also=record)
        return signed._replace(
            amendable=[page for page in signed.pages if page in amendable],
            unopened=[page for page in signed.pages if page in unopened],
            unrecorded=unrecorded,
            claims=[checker.claims(*each, sentences=False) for each in opened.items()],
        )


def _left_uncommitted(tx: Transaction, view: View, ids: Collection[str]) -> list[Edit]:
    """Return edits that change nothing, but commit what `new-page` did beside these pages.

    That is the backings that it wrote, and the approved copy of a deleted page that it emptied.
    """
    in_repo, edits = view.snapshot.in_repo, []
    folders = {batch_folder(view, page_id) for page_id in ids}
    changed = tx.repo.uncommitted(*scope_of([*map(in_repo, [*folders, *map(copy_path, ids)])]))
    for path in (each.removeprefix(tx.prefix) for each, how in changed.items() if "D" not in how):
        if posixpath.dirname(path) in folders and path.endswith(SUFFIX):
            with suppress(Unreadable):  # a damaged one stays out
                read_batch(data := view.snapshot.read(path) or b"", path)
                edits.append(Edit(path, data, data))
    for path in (each for each in map(copy_path, ids) if in_repo(each) in changed):
        head = view.committed()
        left = sound_copy(head.snapshot.read(path)) if head else None
        if left and view.snapshot.read(path) == left.emptied.content:
            edits.append(Edit(path, left.emptied.content, left.emptied.content))
    return edits


def researched(subject: PageToSign, signer: Signer) -> Signoffs:
    """Return the sign-offs of a page that this person has researched, or refuse it."""
    page, approved = subject.summary, subject.standing.approved
    retractions = tuple(sorted({each.id for each in subject.retractions}))
    stamp = subject.writers_stamp(signer)._replace(retractions=retractions)
    bound = signer.bound(Role.RESEARCH, stamp, Signoffs(), page.digests)
    if approved and bound.research.digest == approved.signoffs.research.digest:
        # Otherwise it would be the approved research with its review taken off.
        stamp = stamp._replace(follows=list_digest(subject.standing.known))
        bound = signer.bound(Role.RESEARCH, stamp, Signoffs(), page.digests)
    permission.require_complete(page, bound, subject.context)
    permission.require_written(subject.page, page)
    for retraction in subject.retractions_of_its_words():
        raise permission.retracted_words(page, retraction)
    return signer.with_signature(Role.RESEARCH, bound)


def is_researched_today(page: Summary, signer: Signer) -> bool:
    """Tell whether the page's words carry this person's research of today, and no amendment."""
    is_theirs = page.signoffs.research.typed == (signer.day.isoformat(), signer.name)
    return is_theirs and bool(page.signed_words) and not page.signoffs.amendments


def digests_as_they_stand(wiki: Wiki, pages: Sequence[str], expect: Collection[str]) -> list[str]:
    """Return what to expect of these pages, so that nothing is signed if they change meanwhile."""
    view = wiki.working()
    found = [view.summary(page_id) for page_id in view.resolve(pages)]
    for page in found:
        require_unchanged(page, expect)
    return [page.revision_digest for page in found]


def claims_to_sign(wiki: Wiki, pages: Sequence[str]) -> list[PageClaims]:
    """Judge the claims of those pages that have copies, as `research` will."""
    checker = ClaimChecker(wiki)
    found = checker.with_copies(wiki.working().resolve(pages))
    return [checker.claims(page_id, page, sentences=False) for page_id, page in found]


def approved_among(wiki: Wiki, pages: Sequence[str]) -> list[str]:
    """List the pages that would lose an approval by being researched again."""
    view = wiki.working()
    context = view.context(today())
    found = (assess(view.summary(each), context, warnings=False) for each in view.resolve(pages))
    return [page.id for page in found if page.state in (State.APPROVED, State.AMENDED)]


def theirs_to_review(wiki: Wiki, pages: Sequence[str], name: str | None) -> list[str]:
    """List the pages with others' work that this person could review, until they sign them."""
    view = wiki.working()
    person = Signer(view, signer_name(wiki, name), today())
    found = {each: view.summary(each).signoffs for each in view.resolve(pages)}
    return [
        page_id
        for page_id, signoffs in found.items()
        if permission.unreviewed(signoffs) and permission.edit_would_bar(signoffs, person)
    ]
