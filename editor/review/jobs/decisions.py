"""A reviewer's decisions: approving pages, or sending them back."""

from collections.abc import Collection, Sequence
from typing import TypedDict

from editor.errors import Code, Refused, UsageError
from editor.review.jobs.signing import Signed, sign_pages
from editor.rules import permission
from editor.rules.context import Context
from editor.rules.publication import is_as_reviewed
from editor.rules.signoffs.stamps import Role, SentBack, Signoffs
from editor.rules.state import Assessment, State, assess
from editor.rules.steps import Command, Step
from editor.rules.summary import Summary
from editor.store.branches import side_branch
from editor.threads.jobs.files import clearing_edits, pages_with_threads, read_threads, require_seen
from editor.threads.thread import Thread
from editor.wiki.arguments import job, one_line_of_text
from editor.wiki.commit_messages import Act
from editor.wiki.expectation import approved_already, require_as_read
from editor.wiki.history.bases import Bases
from editor.wiki.signing import Signer
from editor.wiki.transaction import Edit, transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


class Terms(TypedDict):
    """The keyword arguments that both kinds of review take."""

    name: str | None
    expect: Collection[str]
    keep_going: bool
    commit: bool


@job
def approve(
    wiki: Wiki,
    pages: Sequence[str],
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    expect_signers: bool = False,
    seen: Collection[str] | None = None,
    keep_going: bool = False,
    commit: bool = True,
) -> Signed:
    """Sign pages as their reviewer. For an `amended` page, only the amendments are approved.

    `expect` holds the digests of what the reviewer read. With `expect_signers`, they have to be
    review digests, which also cover who signed the page.

    The pages' threads are cleared in the same commit, and the result holds them. If `seen` is
    given, it has to hold the `version` of each open thread, or no page is approved.
    """
    discussed: dict[str, list[Thread]] = {}

    def decide(page: Summary, signer: Signer, context: Context) -> Signoffs:
        _require_as_shown(page, expect, expect_signers)
        assessment = assess(page, context, warnings=False)
        if _is_approved_already(assessment, expect, signer):
            return page.signoffs
        permission.require_reviewable(assessment, signer)
        if page.signoffs.pending:
            permission.require_no_part(page, bases.amenders_since(page), signer)
        signed = signer.approve_amendments(page.signoffs)
        if assessment.state is not State.AMENDED:
            stamped = signer.stamp(Role.REVIEW, signed, page.digests)
            signed = signer.with_signature(Role.REVIEW, stamped)
        permission.require_approved(page, signed, context)
        return signed

    def clear(view: View, approved: Collection[str]) -> list[Edit]:
        for page_id in pages_with_threads(view):
            if page_id in approved:
                discussed[page_id] = read_threads(view, page_id).threads
                require_seen(page_id, discussed[page_id], seen)
        return [edit for page_id in discussed for edit in clearing_edits(view, page_id)]

    with transaction(wiki, commit=commit) as tx:
        bases = Bases(tx)
        result = sign_pages(tx, pages, Act.APPROVE, decide, name, keep_going, also=clear)
        cleared = _cleared_threads(tx, discussed)
        return result._replace(cleared=cleared, side_branch=side_branch(tx.repo))


def _is_approved_already(page: Assessment, expect: Collection[str], signer: Signer) -> bool:
    """Tell whether this only repeats the signer's approval. Refuse any other second approval.

    Approving an approved page vouches for all of it anew. Whoever was not shown it as approved
    has most likely read what another request has just decided.
    """
    signoffs, is_stale = page.summary.signoffs, page.state is State.STALE
    if not (is_as_reviewed(page.summary) and (is_stale or page.state is State.APPROVED)):
        return False
    if signoffs.review_digest in expect or (is_stale and not expect):
        return False
    latest, is_due = signoffs.latest_review, is_stale or page.expires_soon
    is_of_today = latest.date == signer.day.isoformat()
    if is_of_today and not expect and signer.is_named(latest.name):
        return True
    is_of_amendment = latest != signoffs.review
    if (is_of_today and (expect or is_of_amendment)) or (is_of_amendment and not is_due):
        raise approved_already(page.id, latest, str(Step(Command.REVIEW, page.id)))
    return False


def _cleared_threads(wiki: Wiki, before: dict[str, list[Thread]]) -> dict[str, list[Thread]]:
    """List, by page, the threads that are now gone. A comment that was never committed stays."""
    gone, view = {}, wiki.working()
    for page_id, threads in before.items():
        left = {thread.id for thread in read_threads(view, page_id).threads}
        if cleared := [thread for thread in threads if thread.id not in left]:
            gone[page_id] = cleared
    return gone


@job
def request_changes(
    wiki: Wiki,
    pages: Sequence[str],
    note: str,
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    expect_signers: bool = False,
    keep_going: bool = False,
    commit: bool = True,
) -> Signed:
    """Send pending pages back to their researcher or amender with a note.

    `expect` and `expect_signers` are as in `approve`.
    """
    note = one_line_of_text(note, "--request-changes", "Say what has to change.")

    def decide(page: Summary, signer: Signer, context: Context) -> Signoffs:
        _require_as_shown(page, expect, expect_signers)
        # A second note takes the place of the first.
        pending = page._replace(signoffs=page.signoffs._replace(sent_back=SentBack()))
        assessment = assess(pending, context, warnings=False)
        if assessment.state is State.APPROVED:
            fix = f"To pull it from publication: benchwiki retract {page.id} --reason TEXT"
            raise Refused(f"{page.id} is approved, and changes are requested of pending work", fix)
        permission.require_reviewable(assessment, signer)
        return page.signoffs._replace(sent_back=SentBack(signer.name, str(signer.day), note))

    with transaction(wiki, commit=commit) as tx:
        return sign_pages(tx, pages, Act.REQUEST_CHANGES, decide, name, keep_going)


def _require_as_shown(page: Summary, expect: Collection[str], expect_signers: bool) -> None:
    """Refuse a page that is not the one shown. Signing it anew changes only its review digest."""
    link, words = page.signoffs.review_digest, set(page.digests or ())
    if expect_signers and link and link not in expect and words.intersection(expect):
        message = f"the digest given for {page.id} does not cover who signed it"
        fix = "Read the page again, and give its `review_digest`."
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    require_as_read(page, expect)
