"""Holds a page's claims for a reader, each with its verdict, its citation and its line."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum, auto
from types import MappingProxyType
from typing import NamedTuple

from editor.claims.claim import Claim, Sighting, Verdict


class CitationStanding(StrEnum):
    """What the reader's own copy says of a passage that someone wrote down."""

    CONFIRMED = auto()
    UNCONFIRMED = auto()  # the reader has no copy
    NOT_IN_COPY = "not-in-copy"
    WITHOUT_VALUE = "without-value"  # the words are there, but do not hold the value


class Cited(NamedTuple):
    """A passage that a page's citations give for a claim."""

    source: str
    passage: str
    standing: CitationStanding
    is_picked: bool = False  # with `cite`, and not by benchwiki

    @property
    def is_exposed(self) -> bool:
        """Tell whether the reader's copy speaks against the citation."""
        return self.standing is CitationStanding.NOT_IN_COPY


class Part(NamedTuple):
    """A number that a value is derived from, and where a source states it."""

    value: str
    sighting: Sighting | None


class ClaimResult(NamedTuple):
    """One claim, with all that is known of it."""

    claim: Claim
    verdict: Verdict | None  # None for a sentence
    sightings: tuple[Sighting, ...] = ()  # best first
    line: int = 0
    cited: Cited | None = None
    derivation: str = ""
    parts: tuple[Part, ...] = ()
    by_hand: Collection[str] = ()  # sources whose copy was added by hand

    @property
    def other_side(self) -> Sighting | None:
        """Return the best passage that contradicts the best one, where sources disagree."""
        stating = [each for each in self.sightings if each.value]
        if not (self.verdict and stating):
            return None
        return next((each for each in stating if each.agrees != stating[0].agrees), None)


class PageClaims(NamedTuple):
    """The claims of one page, or those of them that changed, and the state of its sources."""

    id: str
    digest: str
    entries: Sequence[ClaimResult] = ()
    has_copies: bool = False
    without_copy: Mapping[str, str] = MappingProxyType({})  # by URL: why, if that is known
    idle: Sequence[str] = ()  # sources that neither name the benchmark nor back a claim
    only_changed: bool = False
    caveat: str = ""
    by_hand: Sequence[str] = ()  # sources whose copy was added by hand
    read_in_part: Mapping[str, str] = MappingProxyType({})  # by URL: why

    def having(self, *verdicts: Verdict | None) -> list[ClaimResult]:
        """List the entries with these verdicts, in the order of the page."""
        return [entry for entry in self.entries if entry.verdict in verdicts]


def is_in_body(claim: Claim) -> bool:
    """Tell whether a claim stands in the page's body, and not in a field."""
    return claim.path.partition("[")[0] == "body"


def tally(pages: Iterable[PageClaims]) -> dict[Verdict, int]:
    """Count the values by verdict. Those that most deserve a look come first."""
    counts = Counter(entry.verdict for page in pages for entry in page.entries)
    return {verdict: counts[verdict] for verdict in Verdict}
