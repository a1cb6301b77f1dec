"""Carries out a reviewer's decision to approve pages or to send them back."""

from collections.abc import Collection, Sequence
from typing import Any, TypedDict

from editor.errors import Code, Refused, UsageError
from editor.page.schema.freshness import Stamp
from editor.review.jobs.checks import NewChecks
from editor.review.jobs.signing import PageToSign, Signed, sign_pages
from editor.rules import permission
from editor.rules.copies import list_digest
from editor.rules.signoffs.stamps import Role, SentBack, Signoffs, half_digest
from editor.rules.state import Assessment, State, assess
from editor.rules.steps import Command, Step
from editor.rules.summary import Summary
from editor.threads.jobs.files import (
    PageThreads,
    clearing_edits,
    pages_with_threads,
    read_threads,
    require_seen,
)
from editor.threads.jobs.objections import objecting_edits
from editor.threads.thread import Thread
from editor.wiki.arguments import job, one_line_of_text
from editor.wiki.commit_messages import Act
from editor.wiki.expectation import approved_already, require_as_read, require_unchanged
from editor.wiki.signing import Signer, signer_name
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
    jointly: bool = False,
    checked: Collection[str] = (),
    agent: bool = False,
    keep_going: bool = False,
    commit: bool = True,
) -> Signed:
    """Sign pages as their reviewer. For an `amended` page, only the amendments are approved.

    `expect` holds the digests of what the reviewer read. With `expect_signers`, they have to be
    review digests, which also cover who signed the page. If `seen` is given, it has to hold the
    `version` of each open thread, or no page is approved. With `jointly`, a writer vouches for
    the words of another, and the page is approved once both have. `checked` and `agent` are as in
    `check_statements`.

    The same commit writes each page's approved copy and checks, and clears its settled threads
    and the reviewer's own.
    """
    decided: dict[str, bool] = {}  # false for the first half of a joint approval
    discussed: dict[str, list[Thread]] = {}

    def sign(page: PageToSign, signer: Signer) -> list[Edit]:
        _require_as_shown(page.found, expect, expect_signers)
        if _is_approved_already(page.assessment, expect, signer):
            return checks.edits(page, signer)
        signoffs = _approved(page, signer, jointly, checks.amended(page, signer))
        is_whole = signoffs.approval != page.found.signoffs.approval
        edits = page.edits(signoffs) + checks.edits(page, signer, approves=True, is_final=is_whole)
        decided[page.found.id] = is_whole
        return edits

    def clear(view: View, signed: Collection[str]) -> list[Edit]:
        edits, people, reviewer = [], view.policy.people, signer_name(tx, name)
        for page_id in sorted(set(pages_with_threads(view)) & set(signed) & decided.keys()):
            threads = read_threads(view, page_id).threads
            require_seen(page_id, threads, seen)
            if decided[page_id]:
                discussed[page_id] = threads
                done = [t.id for t in threads if t.is_resolved or people.same(t.first.by, reviewer)]
                edits += clearing_edits(view, page_id, done)
        return edits

    with transaction(wiki, commit=commit) as tx:
        checks = NewChecks(tx, pages, checked, jointly=jointly, agent=agent)
        notes: list[dict[str, Any]] = [decided, checks.made]
        signed = sign_pages(tx, pages, Act.APPROVE, sign, name, keep_going, also=clear, notes=notes)
        result, view = checks.done(signed), tx.working()
        left = {page_id: read_threads(view, page_id) for page_id in discussed}
        return result._replace(
            cleared={each: gone for each in left if (gone := _gone(discussed[each], left[each]))},
            left_open={each: page.unresolved for each, page in left.items() if page.unresolved},
            half_approved=[each for each in result.pages if decided.get(each) is False],
        )


def _approved(
    subject: PageToSign, signer: Signer, jointly: bool, amended: tuple[str, ...]
) -> Signoffs:
    """Return the page's sign-offs with this person's approval, or their half of a joint one."""
    page, assessment, signoffs = subject.found, subject.with_all_writers, subject.found.signoffs
    permission.require_reviewable(assessment, signer, jointly=jointly)
    permission.require_written(subject.page, page)
    stamp = subject.stamp(signer)._replace(
        follows=list_digest(subject.supersedes), statements=amended
    )
    used = [half for half in map(signoffs.half_of, signoffs.reviews) if half]
    if permission.is_own_work(assessment, signer):
        if (other := _other_half(subject, stamp, signer)) is None:
            own = signer.signed(stamp._replace(digest=half_digest(stamp, signoffs.last_link)))
            return signoffs._replace(halves=tuple(dict.fromkeys([*used, own])))
        stamp, used = stamp._replace(jointly=other.digest), [*used, other]
    elif any(signer.has_signed(each, page.path) for each in permission.under_review(assessment)):
        raise permission.own_work(assessment, signer)
    signed = signer.approve_amendments(signoffs._replace(halves=tuple(dict.fromkeys(used))), stamp)
    if assessment.state is not State.AMENDED:
        bound = signer.bound(Role.REVIEW, stamp, signed, page.digests)
        signed = signer.with_signature(Role.REVIEW, bound)
    permission.require_approved(page, signed, subject.context)
    return signed


def _other_half(subject: PageToSign, stamp: Stamp, signer: Signer) -> Stamp | None:
    """Find the half that another of the page's writers has given to this very review."""
    signoffs, people = subject.found.signoffs, subject.context.people
    partners = permission.partners(subject.with_all_writers, signer)
    for half in signoffs.halves:
        is_of_it = half.follows == stamp.follows and half.digest == half_digest(
            half, signoffs.last_link
        )
        if is_of_it and any(people.alike(half.name, each) for each in partners):
            return half
    return None


def _gone(before: list[Thread], now: PageThreads) -> list[Thread]:
    left = {thread.id for thread in now.threads}
    return [thread for thread in before if thread.id not in left]


def _is_approved_already(page: Assessment, expect: Collection[str], signer: Signer) -> bool:
    """Tell whether this only repeats the signer's approval. Refuse any other second approval.

    Approving an approved page vouches for all of it anew. Whoever was not shown it as approved
    has most likely read what another request has just decided.
    """
    signoffs, is_stale = page.summary.signoffs, page.state is State.STALE
    if not (page.summary.is_as_reviewed and (is_stale or page.state is State.APPROVED)):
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


@job
def request_changes(
    wiki: Wiki,
    pages: Sequence[str],
    note: str,
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    expect_signers: bool = False,
    jointly: bool = False,
    checked: Collection[str] = (),
    agent: bool = False,
    keep_going: bool = False,
    commit: bool = True,
) -> Signed:
    """Send pending pages back to their researcher or amender with a note.

    The other arguments are as in `approve`. Checks are kept for the next round.
    """
    note = one_line_of_text(note, "--request-changes", "Say what has to change.")

    amended = set()

    def sign(subject: PageToSign, signer: Signer) -> list[Edit]:
        page, view = subject.found, subject.view
        _require_as_shown(page, expect, expect_signers)
        # Several requests can stand at once.
        pending = page._replace(signoffs=page.signoffs._replace(sent_back=SentBack()))
        assessment = subject.assessment
        if assessment.state is State.CHANGES_REQUESTED:
            assessment = assess(pending, subject.context.without_records, warnings=False)
        elif assessment.state is State.APPROVED:
            fix = f"To pull it from publication: benchwiki retract {page.id} --reason TEXT"
            raise Refused(f"{page.id} is approved, and changes are requested of pending work", fix)
        permission.require_reviewable(assessment, signer, jointly=True)
        amended.update([page.id] if page.signoffs.pending else [])
        objecting = objecting_edits(view, page, subject.standing, signer.name, note, tx.now)
        return objecting + checks.edits(subject, signer)

    with transaction(wiki, commit=commit) as tx:
        checks = NewChecks(tx, pages, checked, jointly=jointly, agent=agent)
        signed = checks.done(sign_pages(tx, pages, Act.REQUEST_CHANGES, sign, name, keep_going))
        return signed._replace(amended=[each for each in signed.pages if each in amended])


@job
def check_statements(
    wiki: Wiki,
    page: str,
    checked: Collection[str] = (),
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    jointly: bool = False,
    agent: bool = False,
    commit: bool = True,
) -> Signed:
    """Record that this person read these statements beside their backing, and agreed.

    `checked` holds their ids, or their `version`s, which also name the backing that was read.
    The person's saved progress is recorded too. `agent` says that a model did the reading.
    No sign-off is touched, so the page may be approved already.
    """

    def sign(subject: PageToSign, signer: Signer) -> list[Edit]:
        require_unchanged(subject.found, expect)
        return checks.edits(subject, signer)

    with transaction(wiki, commit=commit) as tx:
        checks = NewChecks(tx, [page], checked, jointly=jointly, agent=agent)
        return checks.done(sign_pages(tx, [page], Act.CHECK, sign, name, keep_going=False))


def _require_as_shown(page: Summary, expect: Collection[str], expect_signers: bool) -> None:
    """Refuse a page that is not the one shown. Signing it anew changes only its review digest."""
    link, words = page.signoffs.review_digest, set(page.digests or ())
    if expect_signers and link and link not in expect and words.intersection(expect):
        message = f"the digest given for {page.id} does not cover who signed it"
        fix = "Read the page again, and give its `review_digest`."
        raise UsageError(message, fix, code=Code.INVALID_ARGUMENT)
    require_as_read(page, expect)
