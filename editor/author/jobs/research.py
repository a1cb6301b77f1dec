"""`research`: signing pages as their researcher."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import timedelta

from editor.claims.jobs.claims import ClaimChecker
from editor.claims.report import PageClaims
from editor.errors import Unreadable
from editor.page.reader import Page
from editor.review.jobs.signing import LATELY_DAYS, Signed, sign_pages
from editor.rules import permission
from editor.rules.context import Context
from editor.rules.signoffs.stamps import Role, Signoffs
from editor.rules.state import State, assess
from editor.rules.steps import Command
from editor.rules.summary import Summary
from editor.threads.jobs.files import require_objection_seen
from editor.watch.jobs.record import recording_edit
from editor.wiki.arguments import job
from editor.wiki.commit_messages import Act
from editor.wiki.expectation import require_unchanged
from editor.wiki.signing import Signer
from editor.wiki.transaction import Edit, transaction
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
    """Sign pages as their researcher. This clears any review, amendment or request for changes.

    `expect` holds the digests of the words that the researcher stands by. If `seen` is given, it
    has to name each request for changes. Where a page's sources have copies, the same commit
    records what they say, and the result holds the page's claims.
    """
    amendable, unopened = set(), set()
    unrecorded: list[str] = []
    opened: dict[str, Page] = {}

    def decide(page: Summary, signer: Signer, context: Context) -> Signoffs:
        require_unchanged(page, expect)
        require_objection_seen(page, seen)
        stamped = signer.stamp(Role.RESEARCH, Signoffs(), page.digests)
        permission.require_complete(page, stamped, context)
        before = assess(page, context, warnings=False)
        is_same = stamped.research.digest == page.signoffs.research.digest
        if (
            is_same
            and before.state is State.APPROVED
            and expect
            and page.revision_digest not in expect
        ):
            return page.signoffs  # a repeated request must not clear a review that it never saw
        if before.needs(Command.AMEND):
            amendable.add(page.id)
        lately = (signer.day - timedelta(LATELY_DAYS)).isoformat()
        if all(mark.value < lately for mark in page.accessed):
            unopened.add(page.id)
        return signer.with_signature(Role.RESEARCH, stamped)

    def record(view: View, signed: Collection[str]) -> list[Edit]:
        edits = []
        for page_id, page in checker.with_copies(signed):
            opened[page_id] = page
            with suppress(Unreadable):  # a damaged note stops no sign-off; the claims tell of it
                edit = recording_edit(view, page, checker.library)
                if len(edit.new or b"") > edit.limit:
                    unrecorded.append(page_id)
                else:
                    edits.append(edit)
        return edits

    with transaction(wiki, commit=commit) as tx:
        checker = ClaimChecker(tx)
        signed = sign_pages(tx, pages, Act.RESEARCH, decide, name, keep_going, also=record)
        return signed._replace(
            amendable=[page for page in signed.pages if page in amendable],
            unopened=[page for page in signed.pages if page in unopened],
            unrecorded=unrecorded,
            claims=[checker.claims(*each, sentences=False) for each in opened.items()],
        )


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
