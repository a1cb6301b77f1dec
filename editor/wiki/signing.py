"""Signs pages and evidence for one person: by name and, where the wiki asks for it, by key."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from editor.errors import BenchwikiError, Refused, UsageError
from editor.page.schema.freshness import Stamp
from editor.rules import permission
from editor.rules.signoffs.digest import Digests
from editor.rules.signoffs.people import publishable_name
from editor.rules.signoffs.signatures import require_listable
from editor.rules.signoffs.stamps import Role, Signoffs
from editor.rules.state import Assessment
from editor.store import clock
from editor.store.identity import author_who_added, git_address, git_user, names_used_with
from editor.store.parallel import map_on_all_cores
from editor.text import counted
from editor.wiki.commit_messages import Act, signing_message
from editor.wiki.transaction import Edit, Transaction
from editor.wiki.view import View
from editor.wiki.wiki import Wiki


def signer_name(wiki: Wiki, name: str | None) -> str:
    """Return the name to sign under: the one given, or else Git's `user.name`."""
    return publishable_name(git_user(wiki.repo) if name is None else name)


class Signer:
    """A person who signs pages on one day."""

    def __init__(self, view: View, name: str, day: date) -> None:
        self._view, self.name, self.day = view, name, day
        self._signatures: dict[str, str] = {}

    def bound(
        self, role: Role, stamp: Stamp, signoffs: Signoffs, digests: Digests | None
    ) -> Signoffs:
        """Return `signoffs` with the stamp in that role, bound but not yet signed.

        A page with flaws has no digests, and the stamp stays unbound.
        """
        digest = signoffs.with_stamp(role, stamp).expected_digest(role, digests) if digests else ""
        return signoffs.with_stamp(role, stamp._replace(digest=digest))

    def with_signature(self, role: Role, signoffs: Signoffs) -> Signoffs:
        """Add an SSH signature to that role's stamp, if the wiki requires one."""
        return signoffs.with_stamp(role, self.signed(signoffs.stamp(role)))

    def approve_amendments(self, signoffs: Signoffs, stamp: Stamp) -> Signoffs:
        """Return `signoffs` with this person's signed review on every pending amendment."""
        approved = signoffs.with_amendments_approved(stamp)
        new = approved.amendments[len(signoffs.settled) :]
        signed = (each._replace(review=self.signed(each.review)) for each in new)
        return signoffs._replace(amendments=(*signoffs.settled, *signed))

    def signed(self, stamp: Stamp) -> Stamp:
        """Add an SSH signature to a stamp, if the wiki requires one."""
        verifier, signers_path = self._view.policy.verifier, self._view.settings.signers
        if not (verifier and signers_path):
            return stamp
        require_listable(self.name)
        self._sign([stamp.digest])
        stamp = stamp._replace(signature=self._signatures[stamp.digest])
        verifier.require_valid_at(clock.now(), stamp, signers_path)
        return stamp

    def sign_ahead(self, ids: Iterable[str], sign: Callable[[str, "Signer"], object]) -> None:
        """Make every signature that `sign` will need, so that a passphrase is asked once."""
        if not self._view.policy.verifier:
            return
        rehearsal = self.rehearsal()
        for each in ids:
            with suppress(Refused):
                sign(each, rehearsal)
        self._sign(rehearsal.digests)

    def rehearsal(self) -> "_Rehearsal":
        """Return the same person as a signer who uses no key."""
        return _Rehearsal(self._view, self.name, self.day)

    def is_named(self, name: str) -> bool:
        """Tell whether a name is this person's, however it is spelled."""
        return self._view.policy.people.alike(name, self.name)

    def has_signed(self, stamp: Stamp, path: str) -> bool:
        """Tell whether an earlier stamp in the file at `path` is this person's, under any name.

        This is the four-eyes test for a new sign-off. It is stricter than the rules, and looks at
        the clone, so nothing that is already signed may be judged by it.
        """
        people, snapshot = self._view.policy.people, self._view.snapshot
        if people.alike(stamp.name, self.name):
            return True
        if not stamp.digest or not any(people.alike(stamp.name, n) for n in self._git_names):
            return False
        author = author_who_added(snapshot.repo, stamp.digest, snapshot.in_repo(path))
        return author.address == self._address and people.alike(stamp.name, author.name)

    def may_review(self, page: Assessment, jointly: bool = False) -> bool:
        """Tell whether a page that needs a review waits for this person's.

        A writer gets it once another has given half of a joint approval, or with `jointly`.
        """
        if permission.is_own_work(page, self):
            may_begin = jointly and not permission.waiting_halves(page)
            can_begin = may_begin and bool(permission.partners(page, self))
            return can_begin or permission.can_complete(page, self)
        under_review = permission.under_review(page)
        return not any(self.has_signed(each, page.summary.path) for each in under_review)

    @cached_property
    def _address(self) -> str:
        return git_address(self._view.snapshot.repo)

    @cached_property
    def _git_names(self) -> set[str]:
        """List the names that this person has committed under, unless they sign as someone else."""
        repo = self._view.snapshot.repo
        try:
            is_git_user = self._view.policy.people.alike(git_user(repo), self.name)
        except UsageError:
            return set()
        return names_used_with(repo, self._address) if is_git_user and self._address else set()

    def _sign(self, digests: Iterable[str]) -> None:
        from editor.store import ssh

        if missing := [digest for digest in digests if digest not in self._signatures]:
            self._signatures |= ssh.sign(self._view.snapshot.repo, missing)


class _Rehearsal(Signer):
    """A signer who only notes the digests that need a signature."""

    def __init__(self, view: View, name: str, day: date) -> None:
        super().__init__(view, name, day)
        self.digests: list[str] = []

    def signed(self, stamp: Stamp) -> Stamp:
        require_listable(self.name)
        self.digests.append(stamp.digest)
        return stamp


class Signing(NamedTuple):
    """Says what one call signed and refused, and in which commit."""

    signed: list[str]
    refused: dict[str, BenchwikiError]  # only with `keep_going`
    commit: str | None


def sign_each(
    tx: Transaction,
    signer: Signer,
    act: Act,
    ids: Sequence[str],
    sign: Callable[[str, Signer], list[Edit]],
    *,
    keep_going: bool,
    reason: str = "",
    also: Callable[[Collection[str]], list[Edit]] = lambda signed: [],
    notes: Sequence[dict[str, Any]] = (),
) -> Signing:
    """Make the edits that `sign` returns for each page or evidence file, in one commit.

    `also` gets the ids that passed, and returns other edits for the same commit. `notes` are the
    places where `sign` keeps, by id, all else that it has to tell. Given those, it runs on all
    cores, and only they are brought back.
    """

    def attempt(each: str) -> tuple[list[Edit] | Refused, list[Any]]:
        try:
            return sign(each, signer), [kept.get(each) for kept in notes]
        except Refused as error:
            return error, []

    edits: dict[str, list[Edit]] = {}
    refused: dict[str, BenchwikiError] = {}
    signer.sign_ahead(ids, sign)
    attempts = map_on_all_cores(attempt, zip(ids), len(ids)) if notes else map(attempt, ids)
    for each, (outcome, noted) in zip(ids, tx.progress(attempts, len(ids), "Signing"), strict=True):
        if isinstance(outcome, Refused):
            refused[each] = outcome
            continue
        edits[each] = outcome
        for kept, note in zip(notes, noted, strict=True):
            kept |= {} if note is None else {each: note}
    if refused and not keep_going:
        raise all_or_none(list(refused.values()), len(ids), act.noun)
    message = signing_message(act, list(edits), signer.name, reason)
    made = tx.write([*chain.from_iterable(edits.values()), *also(edits)], message)
    return Signing(list(edits), refused, made)


def all_or_none(
    refusals: Sequence[BenchwikiError], total: int, noun: str = "page"
) -> BenchwikiError:
    """Gather the refusals of a batch into the one error that stops it."""
    if total == 1:
        return refusals[0]
    message = f"{len(refusals)} of {counted(total, noun)} cannot be signed, so none was"
    return Refused(message, "Mend them, or sign the others with --keep-going.", causes=refusals)
