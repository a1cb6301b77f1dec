"""Signs the difference between a page and its last approved revision."""

from functools import cached_property

from editor.errors import Code, Refused
from editor.findings import errors_in
from editor.rules.context import Context
from editor.rules.permission import require_no_errors
from editor.rules.publication import NONE_STANDS, LastReview
from editor.rules.state import SIGNOFF_RULES, State, assess
from editor.rules.steps import Command, Step
from editor.rules.summary import Summary
from editor.signoff.digest import Digests
from editor.signoff.stamps import Amendment, SentBack, Signoffs, Stamp
from editor.store.history import History
from editor.wiki.approvals import Approval, ReviewLost, last_approval, unreviewed_amendments
from editor.wiki.identity import Signer
from editor.wiki.revisions import Revisions
from editor.wiki.view import View
from editor.wiki.wiki import Wiki

_SOUND = (State.AMENDED, State.STALE, State.APPROVED)
_WHY_NOT = NONE_STANDS | {
    LastReview.LOST: "no revision matches its newest review, most likely because the settings of "
    "a field changed or history was rewritten"
}


class Bases:
    """Finds the revisions that amendments start from, in one pass over the history."""

    def __init__(self, wiki: Wiki) -> None:
        self._wiki = wiki

    def of(self, page: Summary) -> Approval:
        """Return a page's last approved revision, or raise `Refused` if none stands."""
        found = None
        if self._committed and page.id in self._committed[0].paths:
            try:
                found = last_approval(*self._committed, page.id, page.signoffs.approval)
            except ReviewLost as lost:
                raise _needs_research(page, _WHY_NOT[lost.why]) from None
        if found is None:
            raise _needs_research(page, "no commit holds an approval of it")
        return found

    def amenders_since(self, page: Summary) -> list[Stamp]:
        """List the amendments committed since a page's last approval, or beside it."""
        if not self._committed or page.id not in self._committed[0].paths:
            return []
        return unreviewed_amendments(Revisions.of(*self._committed, page.id))

    @cached_property
    def _committed(self) -> tuple[View, History] | None:
        if not self._wiki.repo.find_commit("HEAD"):
            return None
        committed = self._wiki.head_under(self._wiki.working().policy)
        return committed, committed.history()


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


def _needs_research(page: Summary, why: str) -> Refused:
    fix = f"Sign the whole page, and have it reviewed: {Step(Command.RESEARCH, page.id)}"
    return Refused(f"{page.id} cannot be amended: {why}", fix, code=Code.NOT_READY)
