"""Rules about sign-offs. Breaking one costs a page its approval but does not make it `invalid`."""

from collections.abc import Iterator
from typing import NamedTuple

from editor.findings import Finding
from editor.page.schema.freshness import Stamp
from editor.rules.context import Context
from editor.rules.copies import NONE_STANDS, Withdrawal
from editor.rules.registry import Level, RuleSet
from editor.rules.signoffs.digest import Version
from editor.rules.signoffs.people import has_address
from editor.rules.signoffs.stamps import Role
from editor.rules.standing import unanswered_objections
from editor.rules.steps import Command, Step
from editor.rules.summary import Summary
from editor.text import quoted

rule: RuleSet[[Summary, Context]] = RuleSet()


def _at(page: Summary, key: str, message: str, fix: str) -> Finding:
    return Finding.at(page.place_of_signoff(key), message, fix, f"freshness.{key}")


def _sign_again(page: Summary, role: Role) -> str:
    return f"Sign it again: benchwiki {role} {page.id}"


def _someone_else(page: Summary) -> str:
    return f"Someone else has to run: benchwiki review {page.id}"


def is_amendable(page: Summary, context: Context) -> bool:
    """Tell whether an edit of the page calls for an amendment, so that `amend` would take it."""
    signoffs, standing = page.signoffs, context.standing(page)
    if not (signoffs.research.digest and signoffs.review.digest):
        return False
    if context.records and standing.withdrawal is not Withdrawal.CUT_OFF:
        if not (standing.approval and standing.base) or context.retraction_barring(standing.base):
            return False
        if context.records.is_rewritten(page, standing.approval):
            return False
    return bool(signoffs.pending) or (
        not unanswered_objections(page, context)
        and not context.retraction_barring(page)
        and all(
            stamp.date and context.as_of <= context.last_fresh_day(role, stamp)
            for role, stamp in signoffs.present()
        )
    )


class _ChainStamp(NamedTuple):
    """The stamp of an amendment or of its review, beside the one that it follows."""

    label: str
    key: str
    stamp: Stamp
    follows: Stamp
    is_review: bool
    step: Step

    def fault(self, page: Summary, problem: str) -> Finding:
        return _at(page, self.key, f"{self.label} {problem}", f"Sign it again: {self.step}")


def _chain(page: Summary) -> Iterator[_ChainStamp]:
    previous = page.signoffs.research
    for index, each in enumerate(page.signoffs.amendments):
        label, key = f"amendment {index + 1}", f"amendments[{index}]"
        step = Step(Command.RESEARCH if each.review.is_present else Command.AMEND, page.id)
        yield _ChainStamp(label, key, each.stamp, previous, False, step)
        if each.review.is_present:
            yield _ChainStamp(f"the review of {label}", key, each.review, each.stamp, True, step)
        previous = each.stamp


def _approvals_in_chain(page: Summary) -> Iterator[_ChainStamp]:
    return (each for each in _chain(page) if each.is_review)


def _edited(page: Summary, role: Role, context: Context) -> Finding:
    key, message = role.key("digest"), f"the page or its sign-off was edited after the {role}"
    fix, amendments = _sign_again(page, role), page.signoffs.amendments
    if role is Role.RESEARCH and is_amendable(page, context):
        fix = (
            f"Sign the edit: {Step(Command.AMEND, page.id)} "
            f"(or the whole page anew: {Step(Command.RESEARCH, page.id)})"
        )
    if (index := page.signoffs.broken_link) is not None:
        key = f"amendments[{index}]"
        message = f"amendment {index + 1} was edited, or does not follow what is before it"
    elif amendments and amendments[-1].after != page.digest:
        key = f"amendments[{len(amendments) - 1}]"
        message = "the page was edited after its last amendment"
    return _at(page, key, message, fix)


@rule("changed", Level.ERROR)
def digests_match(page: Summary, context: Context) -> Iterator[Finding]:
    """Every digest that a page carries is of its present meaning, date and name."""
    for role in page.mismatched[:1]:
        key = role.key("digest")
        digest = page.signoffs.stamp(role).digest
        if digest.startswith("sha256-v") and not Version.of(digest):
            message = f"{key} is of a version that this benchwiki does not know"
            yield _at(page, key, message, "Upgrade benchwiki.")
        else:
            yield _edited(page, role, context)
    if not page.mismatched and context.standing(page).is_outdated:
        found = _edited(page, Role.RESEARCH, context)
        yield found._replace(message="the page is not the revision that was last approved")


@rule("contradicts-copy", Level.ERROR)
def approval_is_that_of_the_copy(page: Summary, context: Context) -> Iterator[Finding]:
    """A page's approval is one that its approved copy knows, and that copy stands."""
    standing, signoffs = context.standing(page), page.signoffs
    why, copy = standing.withdrawal, standing.approval and standing.approval.copy
    if not context.records or why in (Withdrawal.DAMAGED, Withdrawal.CUT_OFF):
        return
    relies_on_it = (
        signoffs.approval and page.signed_words and not (signoffs.pending and standing.base)
    )
    if copy and why and (relies_on_it if copy.withdrawn else why is not Withdrawal.SENT_BACK):
        message = f"the page is left out of releases: {NONE_STANDS[why]}"
    elif not copy and relies_on_it:
        message = "no approved copy holds the words that its amendments start from"
    else:
        return
    yield _at(page, "reviewed", message, f"One review settles it: benchwiki review {page.id}")


@rule("incomplete-signoff", Level.ERROR)
def signoffs_are_whole(page: Summary, context: Context) -> Iterator[Finding]:
    """A sign-off has both a date and a name, and a review follows research."""
    for role, stamp in page.signoffs.present():
        for key, value in ((role.key("date"), stamp.date), (role.key("name"), stamp.name)):
            if not value and all(flaw.field != f"freshness.{key}" for flaw in page.findings):
                message = f"the {role} sign-off has no {key}"
                yield _at(page, key, message, _sign_again(page, role))
    for each in _chain(page):
        if not all(each.stamp.typed):
            yield each.fault(page, "lacks a date or a name")
    if page.signoffs.review.is_present and not page.signoffs.research.is_present:
        message = "the page has a review but no research"
        yield _at(page, "reviewed", message, f"Start with: benchwiki research {page.id}")


@rule("future-signoff", Level.ERROR)
def signoffs_have_happened(page: Summary, context: Context) -> Iterator[Finding]:
    """No sign-off is dated after the as-of date."""
    for role, stamp in page.signoffs.present():
        if stamp.date > context.today:
            message = f"the {role} is dated {stamp.date}, after {context.as_of}"
            fix = f"Check the clock and --as-of. If the date is wrong: benchwiki {role} {page.id}"
            yield _at(page, role.key("date"), message, fix)
    for each in _chain(page):
        if each.stamp.date > context.today:
            yield each.fault(page, f"is dated {each.stamp.date}, after {context.as_of}")


@rule("early-review", Level.ERROR)
def review_follows_research(page: Summary, context: Context) -> Iterator[Finding]:
    """A review is not dated before its research, nor an amendment before what it follows."""
    research, review = page.signoffs.research, page.signoffs.review
    if review.date and review.date < research.date:
        message = f"the review ({review.date}) is dated before the research ({research.date})"
        yield _at(page, "reviewed", message, _sign_again(page, Role.REVIEW))
    for each in _chain(page):
        if "" < each.stamp.date < each.follows.date:
            yield each.fault(page, f"is dated before what it follows ({each.follows.date})")


@rule("self-review", Level.ERROR)
def reviewer_is_someone_else(page: Summary, context: Context) -> Iterator[Finding]:
    """Nobody approves words that they wrote or signed, except jointly with another person.

    Names are compared in any case and spacing, and after `.mailmap`.
    """
    research, review = page.signoffs.research, page.signoffs.review
    if review.name and _is_own(review, research, page, context):
        did = "researched" if context.people.same(research.name, review.name) else "wrote some of"
        message = f"{quoted(review.name)} {did} this page, and so cannot review it"
        yield _at(page, "reviewed_by", message, _someone_else(page))
    for each in _approvals_in_chain(page):
        if _is_own(each.stamp, each.follows, page, context):
            yield each.fault(page, f"is by {quoted(each.stamp.name)}, who made it")


def _is_own(review: Stamp, signed: Stamp, page: Summary, context: Context) -> bool:
    names = filter(None, (signed.name, *signed.writers))
    is_writer = any(context.people.same(name, review.name) for name in names)
    return is_writer and not _is_joint(review, page, context)


def _is_joint(review: Stamp, page: Summary, context: Context) -> bool:
    """Tell whether another person, with another key if any, gave half of a review."""
    half, signatures = page.signoffs.half_of(review), context.signatures
    if half is None or context.people.same(half.name, review.name):
        return False
    if not signatures:
        return True
    key = signatures.key_of(half)
    return signatures.accepts(half) and not (key and key == signatures.key_of(review))


@rule("same-key", Level.ERROR)
def keys_differ(page: Summary, context: Context) -> Iterator[Finding]:
    """Where signatures are required, research and review are signed with different keys."""
    research, review = page.signoffs.research, page.signoffs.review
    if context.signatures and review.signature and not _is_joint(review, page, context):
        key = context.signatures.key_of(review)
        if key and key == context.signatures.key_of(research):
            message = "the review is signed with the key that signed the research"
            yield _at(page, "reviewed_by", message, _someone_else(page))
    for each in _approvals_in_chain(page):
        if context.signatures and each.stamp.signature and not _is_joint(each.stamp, page, context):
            key = context.signatures.key_of(each.stamp)
            if key and key == context.signatures.key_of(each.follows):
                yield each.fault(page, "is signed with the key that signed the amendment")


@rule("signer-address", Level.ERROR)
def names_hold_no_address(page: Summary, context: Context) -> Iterator[Finding]:
    """A signer's name holds no e-mail address, because names are published."""
    for role, stamp in page.signoffs.present():
        if has_address(stamp.name):
            key = role.key("name")
            yield _at(page, key, f"{key} holds an e-mail address", _sign_again(page, role))
    for each in _chain(page):
        if has_address(each.stamp.name):
            yield each.fault(page, "has an e-mail address for a name")


@rule("unbound", Level.WARNING)
def signoffs_are_bound(page: Summary, context: Context) -> Iterator[Finding]:
    """A sign-off has a digest and, where signatures are required, a valid signature."""
    for role, stamp in page.signoffs.present():
        hint = ""
        if not stamp.digest:
            message = f"the {role} was typed by hand, and approves nothing"
            hint = "" if context.signatures else " (or, for a whole wiki: benchwiki adopt)"
        elif context.signatures and not context.signatures.accepts(stamp):
            message = f"the {role} is not signed with a key listed for {quoted(stamp.name)}"
        else:
            continue
        yield _at(page, role.key("date"), message, _sign_again(page, role) + hint)
        return
    for each in _chain(page):
        if context.signatures and not context.signatures.accepts(each.stamp):
            yield each.fault(page, f"is not signed with a key listed for {quoted(each.stamp.name)}")
            return


@rule("stale", Level.WARNING)
def signoffs_are_fresh(page: Summary, context: Context) -> Iterator[Finding]:
    """No sign-off is older than its maximum age."""
    for role, stamp in page.signoffs.present():
        if stamp.date and (last := context.last_fresh_day(role, stamp)) < context.as_of:
            fix = f"Check the page against its sources, then: benchwiki {role} {page.id}"
            yield _at(page, role.key("date"), f"the {role} expired after {last}", fix)
            return
