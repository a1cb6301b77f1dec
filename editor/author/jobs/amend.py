"""`amend`: signing an edit to approved pages, which keep their researcher, reviewer and expiry."""

from collections.abc import Collection, Sequence

from editor.claims.jobs.claims import ClaimChecker
from editor.errors import Refused
from editor.findings import errors_in
from editor.page.reader import Page
from editor.page.schema.freshness import Stamp
from editor.review.jobs.signing import Signed, sign_pages
from editor.rules.context import Context
from editor.rules.permission import require_no_errors
from editor.rules.signoffs.digest import Digests
from editor.rules.signoffs.stamps import Amendment, SentBack, Signoffs
from editor.rules.state import SIGNOFF_RULES, State, assess
from editor.rules.steps import Command, Step
from editor.rules.summary import Summary
from editor.threads.jobs.files import require_objection_seen
from editor.wiki.arguments import job, one_line_of_text
from editor.wiki.commit_messages import Act
from editor.wiki.expectation import require_unchanged
from editor.wiki.history.approvals import Approval
from editor.wiki.history.bases import Bases, _needs_research
from editor.wiki.signing import Signer
from editor.wiki.transaction import transaction
from editor.wiki.wiki import Wiki

_SOUND = (State.AMENDED, State.STALE, State.APPROVED)


@job
def amend(
    wiki: Wiki,
    pages: Sequence[str],
    reason: str,
    *,
    name: str | None = None,
    expect: Collection[str] = (),
    seen: Collection[str] | None = None,
    keep_going: bool = False,
    commit: bool = True,
) -> Signed:
    """Sign each page's difference from its last approved revision. The reason is published.

    A page whose approved words are back loses its pending amendments instead.
    `expect` holds the digests of the words that the amender stands by. If `seen` is given, it
    has to name each request for changes.
    """
    reason = one_line_of_text(reason, "--reason", "Say why the page was changed.")
    approved: dict[str, Page] = {}  # of the pages with copies

    def decide(page: Summary, signer: Signer, context: Context) -> Signoffs:
        require_unchanged(page, expect)
        require_objection_seen(page, seen)
        base = bases.of(page)
        if checker.has_copies(base.page):
            approved[page.id] = base.page
        return amended(page, base, signer, reason, context)

    with transaction(wiki, commit=commit) as tx:
        bases, checker = Bases(tx), ClaimChecker(tx)
        signed = sign_pages(tx, pages, Act.AMEND, decide, name, keep_going, reason)
        view, ids = tx.working(), [page_id for page_id in signed.amended if page_id in approved]
        changed = [
            checker.claims(page_id, view.page(page_id), since=approved[page_id], sentences=False)
            for page_id in tx.progress(ids, len(ids), "Checking claims")
        ]
        return signed._replace(claims=changed)


def amended(
    page: Summary, base: Approval, signer: Signer, reason: str, context: Context
) -> Signoffs:
    """Return the sign-offs of an edited page, with one more amendment.

    If the words are those of `base` again, what was pending is dropped instead. Raises `Refused`
    if there is nothing new to sign, or if the page needs research.
    """
    _require_amendable(page, base, context)
    assert page.digests
    approved, kept = Digests.of(base.page), _kept(page, base.signoffs, context)
    # Under v1 sign-offs, even some changes of layout need an amendment.
    is_as_approved = page.digests.v2 == approved.v2 and not base.signoffs.mismatched(page.digests)
    if is_as_approved and kept.settled == base.signoffs.settled:
        restored = kept._replace(amendments=base.signoffs.amendments)
        if restored == page.signoffs:
            fix = "Edit the page first. A change of layout alone needs no sign-off."
            raise Refused(f"{page.id} does not differ from its last approved revision", fix)
        return _checked(page, restored, context)
    if kept.amendments and (last := kept.amendments[-1]).after == page.digests.v2:
        is_own = last in kept.pending and context.people.same(last.stamp.name, signer.name)
        if not page.signoffs.is_sent_back and (not is_own or last.reason == reason):
            fix = f"Edit it further, or have someone else run: {Step(Command.REVIEW, page.id)}"
            raise Refused(f"{page.id} does not differ from its last amendment", fix)
        if is_own:
            kept = kept._replace(amendments=kept.amendments[:-1])
    new = Amendment(Stamp(signer.day.isoformat(), signer.name), reason, page.digests.v2)
    bound = kept.with_amendment(new if kept.amendments else new._replace(before=approved))
    new = bound.amendments[-1]
    chain = (*kept.amendments, new._replace(stamp=signer.signed(new.stamp)))
    return _checked(page, bound._replace(amendments=chain), context)


def _require_amendable(page: Summary, base: Approval, context: Context) -> None:
    findings = assess(page, context, warnings=False).findings
    require_no_errors(page, [each for each in findings if each.rule not in SIGNOFF_RULES])
    signoffs = page.signoffs
    approved = Digests.of(base.page)
    if retraction := context.retractions.barring(page.id, base.signoffs, approved, context.people):
        raise _needs_research(page, f"it was retracted on {retraction.date}")
    if signoffs.research.digest != base.signoffs.research.digest or not signoffs.review.digest:
        raise _needs_research(page, "its research is not the one that was last approved")
    if signoffs.is_sent_back and not signoffs.pending:
        raise _needs_research(page, "it was sent back for changes")
    if base.page.flaws:
        raise _needs_research(page, "its last approved revision cannot be read whole")


def _kept(page: Summary, base: Signoffs, context: Context) -> Signoffs:
    """Return the longest part of the page's chain that is sound and carries on from `base`."""
    own = page.signoffs._replace(sent_back=SentBack())
    if own.amendments[: len(base.amendments)] == base.amendments:
        for length in range(len(own.amendments), len(base.amendments), -1):
            part = own._replace(amendments=own.amendments[:length])
            as_signed = Digests("", part.amendments[-1].after)
            if _is_sound(page._replace(signoffs=part, digests=as_signed), context):
                return part
    return base


def _is_sound(page: Summary, context: Context) -> bool:
    outcome = assess(page, context, warnings=False)
    return outcome.state in _SOUND and not errors_in(outcome.findings)


def _checked(page: Summary, signoffs: Signoffs, context: Context) -> Signoffs:
    signed = page._replace(signoffs=signoffs)
    if _is_sound(signed, context):
        return signoffs
    findings = assess(signed, context, warnings=False).findings
    faults = (each.message for each in findings if each.rule in SIGNOFF_RULES - {"stale"})
    raise _needs_research(page, next(faults, "its sign-offs do not count"))
