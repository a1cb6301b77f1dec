"""Signs an edit to approved pages, which keep their researcher, reviewer and expiry."""

from collections.abc import Collection, Sequence

from editor.claims.jobs.claims import ClaimChecker
from editor.errors import Code, Refused
from editor.findings import errors_in
from editor.review.jobs.signing import PageToSign, Signed, sign_pages
from editor.rules.context import Context
from editor.rules.copies import NONE_STANDS, Withdrawal
from editor.rules.permission import require_no_errors, require_written, retracted_words
from editor.rules.signoffs.digest import Digests
from editor.rules.signoffs.stamps import Amendment, SentBack, Signoffs
from editor.rules.state import SIGNOFF_RULES, State, assess
from editor.rules.steps import Command, Step
from editor.rules.summary import Summary
from editor.store.git import needs_history
from editor.team.jobs.elsewhere import others_at_work
from editor.threads.jobs.objections import require_objections_seen
from editor.wiki.arguments import job, one_line_of_text
from editor.wiki.commit_messages import Act
from editor.wiki.expectation import require_unchanged
from editor.wiki.signing import Signer
from editor.wiki.transaction import Edit, transaction
from editor.wiki.wiki import Wiki

_SOUND = (State.AMENDED, State.STALE, State.APPROVED)
_WHY_NOT = NONE_STANDS | dict.fromkeys(
    (Withdrawal.LOST, Withdrawal.UNPROVEN),
    "no revision matches its newest review, most likely because the settings of a field changed",
)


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
    """Sign each page's difference from its approved copy. The reason is published.

    A page whose approved words are back loses its pending amendments instead.
    `expect` holds the digests of the words that the amender stands by. If `seen` is given, it
    has to name each request for changes.
    """
    reason = one_line_of_text(reason, "--reason", "Say why the page was changed.")
    pending: dict[str, str] = {}  # with the approved text, if it has copies of sources

    def sign(page: PageToSign, signer: Signer) -> list[Edit]:
        require_unchanged(page.found, expect)
        require_objections_seen(page.assessment, seen)
        signoffs = amended(page, signer, reason)
        edits = page.edits(signoffs)
        if signoffs.pending and (approval := page.standing.approval):
            require_written(page.page, page.found)
            has_copies = checker.has_copies(page.page)
            pending[page.found.id] = (
                page.view.approvals.with_text(approval).text if has_copies else ""
            )
        return edits

    with transaction(wiki, commit=commit) as tx:
        checker = ClaimChecker(tx)
        signed = sign_pages(tx, pages, Act.AMEND, sign, name, keep_going, reason, notes=[pending])
        ids = [page_id for page_id in signed.pages if page_id in pending]
        view, to_check = tx.working(), [page_id for page_id in ids if pending[page_id]]
        changed = []
        for page_id in tx.progress(to_check, len(to_check), "Checking claims"):
            since = view.parse(pending[page_id].encode(), view.path_of(page_id))
            changed.append(
                checker.claims(page_id, view.page(page_id), since=since, sentences=False)
            )
        overlaps = others_at_work(tx, ids)
        return signed._replace(amended=ids, claims=changed, elsewhere=overlaps)


def amended(subject: PageToSign, signer: Signer, reason: str) -> Signoffs:
    """Return the sign-offs of an edited page, with one more amendment.

    If its words are the approved ones again, what was pending is dropped instead. Raises `Refused`
    if there is nothing new to sign, or if the page needs research.
    """
    page, context = subject.summary, subject.context.without_records
    base = _base(subject, page)
    assert page.digests and base.digests
    kept = _kept(page, base.signoffs, context)
    # Under v1 sign-offs, even some changes of layout need an amendment.
    is_as_approved = page.digest == base.digest and not base.signoffs.mismatched(page.digests)
    if is_as_approved and kept.settled == base.signoffs.settled:
        if subject.standing.is_current or base.signoffs == page.signoffs:
            fix = "Edit the page first. A change of layout alone needs no sign-off."
            raise Refused(f"{page.id} does not differ from its last approved revision", fix)
        return _checked(page, base.signoffs, context)
    if kept.amendments and (last := kept.amendments[-1]).after == page.digest:
        is_own = last in kept.pending and context.people.same(last.stamp.name, signer.name)
        if not subject.assessment.objections and (not is_own or last.reason == reason):
            fix = f"Edit it further, or have someone else run: {Step(Command.REVIEW, page.id)}"
            raise Refused(f"{page.id} does not differ from its last amendment", fix)
        if is_own:
            kept = kept._replace(amendments=kept.amendments[:-1])
    new = Amendment(subject.writers_stamp(signer), reason, page.digests.v2)
    bound = kept.with_amendment(new if kept.amendments else new._replace(before=base.digests))
    new = bound.amendments[-1]
    chain = (*kept.amendments, new._replace(stamp=signer.signed(new.stamp)))
    return _checked(page, bound._replace(amendments=chain), context)


def _base(subject: PageToSign, page: Summary) -> Summary:
    """Return the approved revision that an amendment starts from, or refuse the amendment."""
    standing, context = subject.standing, subject.context
    if standing.withdrawal is Withdrawal.CUT_OFF:
        raise needs_history(f"the last approved revision of {page.id}")
    if not (standing.approval and (base := standing.base)):
        why = _WHY_NOT[standing.withdrawal] if standing.withdrawal else "it has no approved copy"
        raise _needs_research(page, why)
    findings = assess(page, context.without_records, warnings=False).findings
    require_no_errors(page, [each for each in findings if each.rule not in SIGNOFF_RULES])
    if retraction := context.retraction_barring(base):
        raise _needs_research(page, f"it was retracted on {retraction.date}")
    for retraction in subject.retractions_of_its_words():
        raise retracted_words(page, retraction)
    if not page.signoffs.review.digest:
        raise _needs_research(page, "its research is not the one that was last approved")
    if subject.assessment.objections and not page.signoffs.pending:
        raise _needs_research(page, "it was sent back for changes")
    if not base.digests:
        raise _needs_research(page, "its last approved revision cannot be read whole")
    if subject.view.approvals.is_rewritten(subject.found, standing.approval):
        raise _needs_research(page, "more than half of it has changed since its approval")
    return base


def _kept(page: Summary, base: Signoffs, context: Context) -> Signoffs:
    """Return the longest part of the page's chain that is sound and carries on from `base`."""
    own = page.signoffs._replace(sent_back=SentBack(), halves=base.halves)
    if own.approval == base.approval and own.amendments[: len(base.amendments)] == base.amendments:
        for length in range(len(own.amendments), len(base.amendments), -1):
            part = own._replace(amendments=own.amendments[:length])
            as_signed = Digests("", part.amendments[-1].after)
            if _is_sound(page._replace(signoffs=part, digests=as_signed), context):
                return part
    return base._replace(sent_back=SentBack())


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


def _needs_research(page: Summary, why: str) -> Refused:
    fix = f"Sign the whole page, and have it reviewed: {Step(Command.RESEARCH, page.id)}"
    return Refused(f"{page.id} cannot be amended: {why}", fix, code=Code.NOT_READY)
