"""Ties a value of a page to the passage that stated it, by which it is looked for again."""

import re
from typing import NamedTuple

from editor.claims.batch import Found, Quote
from editor.claims.claim import Claim, Kind, Sighting
from editor.sources.document import Cell, Passage
from editor.text import shorten, stretch_around

PASSAGE_WIDTH = 280  # most sources may be quoted, but not passed on
_LABEL_WIDTH = 120
_MOST_CELLS = 12


class Citation(NamedTuple):
    """One value of a page, and a short passage of a source that states it."""

    path: str
    value: str  # as the page writes it
    kind: Kind
    passage: Passage
    stated: str = ""  # the value as the source writes it
    best: str = ""  # for a top score, the best that its column held
    lookalikes: tuple[str, ...] = ()  # checksums of what must not pass for it, or for its table

    @classmethod
    def of(cls, claim: Claim, sighting: Sighting) -> "Citation":
        """Note where a claim was found."""
        passage = short_passage(sighting.passage, sighting.value)
        return cls(claim.path, claim.value, claim.kind, passage, sighting.value)

    @classmethod
    def read(cls, found: Found) -> "Citation":
        """Take a passage from a record."""
        kept = found.stated, found.best, found.lookalikes
        return cls(found.path, found.value, found.kind, found.quote.as_passage(), *kept)

    def stored(self, url: str, by_hand: bool) -> Found:
        """Return it as a record holds it."""
        return Found(**self._asdict(), quote=Quote.of(url, self.passage, by_hand))


class Anchor(NamedTuple):
    """A recorded passage as a new copy has it, and the value that stands there now."""

    passage: Passage
    value: str
    agrees: bool


def short_passage(passage: Passage, value: str) -> Passage:
    """Keep of a passage what it takes to find it again: its labels, and the words by the value."""
    text = passage.text
    if len(text) > PASSAGE_WIDTH:
        alone = re.search(rf"(?<![\w.,]){re.escape(value)}(?![.,]?\w)", text)
        start = alone.start() if alone else max(text.find(value), 0)
        text = text[slice(*stretch_around(text, start, start + len(value), PASSAGE_WIDTH))]
    cells = [
        Cell(shorten(cell.column, _LABEL_WIDTH), shorten(cell.text, _LABEL_WIDTH))
        for index, cell in enumerate(passage.cells)
        if index < _MOST_CELLS or (value and value in cell.text)
    ]
    headings = tuple(shorten(heading, _LABEL_WIDTH) for heading in passage.headings)
    return Passage(text, headings, 0, tuple(cells), passage.key, passage.field, "", passage.page)
