"""Defines a claim, and what its page's sources say of it."""

from enum import StrEnum, auto
from typing import NamedTuple

from editor.sources.document import Passage


class Kind(StrEnum):
    """What a claim's value is. A sentence that has no such value is a claim too."""

    NUMBER = auto()
    DATE = auto()
    VERSION = auto()
    LICENCE = auto()
    AUTHOR = auto()
    IDENTIFIER = auto()
    SENTENCE = auto()


class Claim(NamedTuple):
    """One checkable value of a page, in a field or in a sentence."""

    path: str  # as in a diff
    text: str  # its sentence, or the field's whole value
    value: str  # as written; empty for a sentence
    kind: Kind
    start: int = 0  # of the value, in `text`


class Verdict(StrEnum):
    """What the sources say of a value. Those that most deserve a look come first."""

    DIFFERS = auto()
    NOT_FOUND = "not-found"
    UNSURE = auto()
    NO_SOURCE = "no-source"
    DERIVED = auto()
    FOUND = auto()


class Sighting(NamedTuple):
    """A passage that bears on a claim."""

    source: str  # the URL, as the page cites it
    passage: Passage
    value: str = ""  # as the source writes it
    agrees: bool = False


class Judged(NamedTuple):
    """A claim with its verdict, and the passages that led to it."""

    claim: Claim
    verdict: Verdict | None  # None for a sentence
    sightings: tuple[Sighting, ...] = ()  # best first; one of each side where sources disagree
    derivation: str = ""  # such as "7473 + 1319"
