"""The sign-offs that a page carries, and the digests that would bind them to a meaning."""

from enum import StrEnum
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Any, NamedTuple, Self

from editor.page.schema.freshness import (
    AMENDED,
    REVIEWED,
    AmendmentEntry,
    Freshness,
    Stamp,
    keys_of,
)
from editor.rules.signoffs.digest import Digests, Version
from editor.text import tidy


class Role(StrEnum):
    """A kind of sign-off."""

    RESEARCH = "research"
    REVIEW = "review"

    @cached_property
    def prefix(self) -> str:
        """Return what this role's keys under `freshness` start with."""
        return f"{self}ed"

    def key(self, part: str) -> str:
        """Return the key under `freshness` that holds this part of the role's stamp."""
        return keys_of(self.prefix)[part]

    @staticmethod
    def owning(field: str) -> "Role | None":
        """Return the role whose stamp is kept in this dotted field, if any."""
        return _ROLE_BY_FIELD.get(field)


_ROLE_BY_FIELD = {
    f"freshness.{key}": role for role in Role for key in keys_of(role.prefix).values()
}


def version_of(stamp: Stamp) -> Version:
    """Return the version that judges a stamp. One that is not bound yet gets the newest."""
    return Version.of(stamp.digest) or Version.V2


class SentBack(NamedTuple):
    """A reviewer's request for changes."""

    by: str = ""
    date: str = ""
    note: str = ""


class Amendment(NamedTuple):
    """One link in the chain that leads from the researched words to the present ones."""

    stamp: Stamp
    reason: str
    after: str = ""  # the digest of the meaning that it left
    before: Digests = Digests("", "")  # of the researched meaning, in the first link only
    review: Stamp = Stamp()

    @classmethod
    def of(cls, entry: AmendmentEntry) -> Self:
        """Read an entry of `freshness.amendments`."""
        stamp, review = Stamp.of(entry, AMENDED), Stamp.of(entry, REVIEWED)
        before = Digests(entry.before_v1, entry.before)
        return cls(stamp, tidy(entry.reason), entry.after, before, review)

    def as_written(self) -> dict[str, Any]:
        """Return the entry that a page holds, without its empty keys."""
        own = {"date": "", "by": "", "reason": self.reason}  # so that these come first
        own |= {"before": self.before.v2, "before_v1": self.before.v1, "after": self.after}
        entry = own | self.stamp.as_written(AMENDED) | self.review.as_written(REVIEWED)
        return {key: value for key, value in entry.items() if value}

    def as_published(self) -> dict[str, str]:
        """Return the entry that a record holds."""
        made = {"date": self.stamp.date, "by": self.stamp.name, "reason": self.reason}
        return made | {"reviewed": self.review.date, "reviewed_by": self.review.name}

    def expected_digest(self, previous: str) -> str:
        """Compute its digest, given that of the link before it."""
        covered = previous, *self.before, self.after, *self.stamp.covered, self.reason
        return Version.V2.of_parts("amendment", *covered)

    def expected_review_digest(self, last: "Amendment") -> str:
        """Compute its review's digest, given the last amendment that was approved with it.

        The reviewer saw only the words that `last` left, so the chain cannot be cut short of it.
        """
        covered = self.stamp.digest, last.stamp.digest, *self.review.covered
        return Version.V2.of_parts("amendment-review", *covered)


class Link(NamedTuple):
    """Some words, with the research or amendment that signed them and its review."""

    words: str
    stamp: Stamp
    review: Stamp


class Signoffs(NamedTuple):
    """A page's research, its review, any request for changes, and its amendments."""

    research: Stamp = Stamp()
    review: Stamp = Stamp()
    sent_back: SentBack = SentBack()
    amendments: tuple[Amendment, ...] = ()
    halves: tuple[Stamp, ...] = ()  # the first of the two stamps of each joint approval

    @classmethod
    def of(cls, freshness: Freshness) -> Self:
        """Read the sign-offs from a page's `freshness`."""
        research, review = (Stamp.of(freshness, role.prefix) for role in Role)
        request = freshness.changes_requested
        sent_back = SentBack(request.by, request.date, tidy(request.note))
        halves = tuple(Stamp.of(each, REVIEWED) for each in freshness.joint_reviews)
        return cls(
            research, review, sent_back, tuple(map(Amendment.of, freshness.amendments)), halves
        )

    @classmethod
    def from_json(cls, row: list[Any]) -> Self:
        """Rebuild sign-offs from the nested lists that `json` makes of them."""
        research, review, sent_back, chain, halves = row
        read = Stamp.from_json
        amendments = tuple(
            Amendment(read(stamp), reason, after, Digests(*before), read(approval))
            for stamp, reason, after, before, approval in chain
        )
        return cls(
            read(research), read(review), SentBack(*sent_back), amendments, tuple(map(read, halves))
        )

    @property
    def pending(self) -> list[Amendment]:
        """List the amendments that wait for a review."""
        return [each for each in self.amendments if not each.review.is_present]

    @property
    def settled(self) -> list[Amendment]:
        """List the amendments that have a review."""
        return [each for each in self.amendments if each.review.is_present]

    @property
    def reviews(self) -> list[Stamp]:
        """List the reviews that are written: that of the page, then those of its amendments."""
        reviews = (self.review, *(each.review for each in self.amendments))
        return [review for review in reviews if review.is_present]

    def links(self, words: str) -> list[Link]:
        """List the research and each amendment. `words` are the page's, if it is signed."""
        first = Link(
            self.amendments[0].before.v2 if self.amendments else words, self.research, self.review
        )
        return [first, *(Link(each.after, each.stamp, each.review) for each in self.amendments)]

    def half_of(self, review: Stamp) -> Stamp | None:
        """Return the other half of a joint approval, if it is there and is of the same words."""
        for half in self.halves if review.jointly else ():
            fits = (half_digest(half, link.stamp.digest) for link in self.links(""))
            if (
                half.digest == review.jointly
                and half.follows == review.follows
                and half.digest in fits
            ):
                return half
        return None

    def reviewers(self, review: Stamp) -> str:
        """Name whoever gave a review, as a record does. A joint one has two names."""
        return f"{half.name} and {review.name}" if (half := self.half_of(review)) else review.name

    def published_amendments(self) -> list[dict[str, str]]:
        """Return the entries that a record holds."""
        return [
            each.as_published() | {"reviewed_by": self.reviewers(each.review)}
            for each in self.amendments
        ]

    @property
    def last_link(self) -> str:
        """Return the digest that covers the signed words, and who wrote them, when and why."""
        return (self.amendments[-1].stamp if self.amendments else self.research).digest

    @property
    def latest_review(self) -> Stamp:
        """Return the newest review, be it of the whole page or of an amendment."""
        if not (settled := self.settled) or not self.review.digest:
            return self.review
        is_renewed = self.review.digest == self._renewal_digest(settled[-1])
        return self.review if is_renewed else settled[-1].review

    @property
    def approval(self) -> str:
        """Return the newest review's digest, which tells one approval from every other."""
        return self.latest_review.digest

    @property
    def review_digest(self) -> str:
        """Return what a reviewer expects. It covers the words, signers and kind of review."""
        if self.pending or not self.approval:
            return self.last_link
        return Version.V2.of_parts("review-again", self.last_link, self.approval)

    @property
    def is_sent_back(self) -> bool:
        """Tell whether a reviewer has asked for changes."""
        return any(self.sent_back)

    def stamp(self, role: Role) -> Stamp:
        """Return the stamp in that role."""
        return self.research if role is Role.RESEARCH else self.review

    def present(self) -> list[tuple[Role, Stamp]]:
        """List the stamps that are written, with their roles, research first."""
        stamps = (Role.RESEARCH, self.research), (Role.REVIEW, self.review)
        return [(role, stamp) for role, stamp in stamps if any(stamp)]

    def stamps(self) -> list[Stamp]:
        """List every stamp that is written, those of amendments included."""
        chain = (stamp for each in self.amendments for stamp in (each.stamp, each.review))
        return [
            stamp
            for stamp in (self.research, self.review, *chain, *self.halves)
            if stamp.is_present
        ]

    def with_stamp(self, role: Role, stamp: Stamp) -> Self:
        """Return a copy with another stamp in that role."""
        if role is Role.RESEARCH:
            return self._replace(research=stamp)
        return self._replace(review=stamp)

    @property
    def version(self) -> Version:
        """Return the newest version among the stamps, which is the one that sees most."""
        return max(map(version_of, self.stamps()), default=Version.V2)

    def expected_digest(self, role: Role, digests: Digests, version: Version | None = None) -> str:
        """Compute the digest that binds a stamp to a meaning, by default in the stamp's version.

        A review's covers the research. In v2 it covers the meaning too, as the research may be v1.
        The renewal of an amended page covers the last amendment in place of the research.
        """
        if self.amendments and role is Role.REVIEW:
            return self._renewal_digest(self.amendments[-1])
        stamp = self.stamp(role)
        version = version or version_of(stamp)
        if role is Role.RESEARCH:
            covered = [digests.by(version)]
        else:
            covered = [self.expected_digest(Role.RESEARCH, digests)]
            covered += [digests.v2] if version is Version.V2 else []
        return version.of_parts(role, *covered, stamp.date, tidy(stamp.name), *stamp.covered[2:])

    def mismatched(self, digests: Digests) -> list[Role]:
        """List the roles whose digest is there and is not of this meaning, date and name.

        Amendments carry the research on to other words, so a broken chain counts against it.
        """
        if self.amendments:
            roles = self.unamended.mismatched(self.amendments[0].before)
            if self.review.digest in map(self._renewal_digest, self.settled):
                roles = [role for role in roles if role is not Role.REVIEW]
            is_whole = self.broken_link is None and self.amendments[-1].after == digests.v2
            return roles if is_whole or Role.RESEARCH in roles else [Role.RESEARCH, *roles]
        return [
            role
            for role, stamp in self.present()
            if stamp.digest and stamp.digest != self.expected_digest(role, digests)
        ]

    @property
    def unamended(self) -> Self:
        """Return a copy without the amendments."""
        return self._replace(amendments=())

    @property
    def broken_link(self) -> int | None:
        """Return the index of the first amendment whose digests are not its own, if any."""
        previous, settled = self.research.digest, self.settled
        for index, each in enumerate(self.amendments):
            if each.stamp.digest != each.expected_digest(previous):
                return index
            reviews = map(each.expected_review_digest, settled[index:])
            if index < len(settled) and each.review.digest not in reviews:
                return index
            previous = each.stamp.digest
        return None

    def with_amendment(self, new: Amendment) -> Self:
        """Return a copy whose chain ends in this amendment, bound but not signed."""
        stamp = new.stamp._replace(digest=new.expected_digest(self.last_link), signature="")
        return self._replace(amendments=(*self.amendments, new._replace(stamp=stamp)))

    def with_amendments_approved(self, review: Stamp) -> Self:
        """Return a copy whose pending amendments have this review, bound but not signed."""
        approved = []
        for each in self.pending:
            digest = each._replace(review=review).expected_review_digest(self.amendments[-1])
            approved.append(each._replace(review=review._replace(digest=digest, signature="")))
        return self._replace(amendments=(*self.settled, *approved))

    def _renewal_digest(self, last: Amendment) -> str:
        return Version.V2.of_parts(Role.REVIEW, last.stamp.digest, last.after, *self.review.covered)

    def bound_to(self, digests: Digests, versions: tuple[Version, Version] | None = None) -> Self:
        """Return a copy whose stamps are bound to this meaning, without their signatures.

        `versions` are those of the research and the review. By default each keeps its own.
        """
        bound = self
        for role, version in zip(Role, versions or (None, None), strict=True):
            if (stamp := self.stamp(role)).is_present:
                digest = bound.expected_digest(role, digests, version)
                bound = bound.with_stamp(role, stamp._replace(digest=digest, signature=""))
        return bound

    def bindings(self, digests: Digests) -> list[Self]:
        """List every way in which these dates and names can have been bound to this meaning.

        There is none for an amended page, whose sign-offs were never typed.
        """
        if self.amendments:
            return []
        return [self.bound_to(digests, pair) for pair in combinations_with_replacement(Version, 2)]


def half_digest(half: Stamp, link: str) -> str:
    """Compute the digest of the first half of a joint approval, given that of what it approves."""
    return Version.V2.of_parts("joint-review", link, *half.covered)
