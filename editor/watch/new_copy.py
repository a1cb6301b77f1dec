"""Looks for recorded passages in a new copy of a source."""

from collections.abc import Sequence, Set
from functools import cached_property

from editor.claims.batch import checksum
from editor.claims.values import values_in
from editor.sources.document import Document, Passage
from editor.watch import tables
from editor.watch.citation import Anchor, Citation
from editor.watch.prose import in_prose
from editor.watch.words import is_claimed, mark, tells_the_past, words

_MOST_CANDIDATES = 40


class NewCopy:
    """A copy of a source, in which recorded passages are looked for."""

    def __init__(self, document: Document, recorded: Sequence[Citation], seen: Set[str]) -> None:
        self.passages, self._seen = document.passages, seen
        self._recorded = {(each.passage.headings, each.passage.text) for each in recorded}
        self._rows = [passage for passage in document.passages if passage.cells]

    def anchor(self, citation: Citation) -> Anchor | None:
        """Find a citation's passage in this copy, reworded or not. None means that it is gone."""
        old = citation.passage
        if old.key and (found := self._by_key(citation)):
            return found
        cells = tables.cells_stating(citation)
        rows = self._without_the_past(old, self._rows)
        if anchors := [a for cell in cells if (a := tables.in_table(citation, cell, rows))]:
            return min(anchors, key=lambda anchor: anchor.agrees)
        candidates = self._candidates(citation)
        if cells:  # the table may have become prose
            name = tables.label(old, cells[0])
            candidates = [
                each for each in candidates if not each.cells and name <= words(each.text)
            ]
        found = in_prose(citation, candidates)
        # Rows and keys are so alike that another value in a similar one means nothing.
        return None if found and not found.agrees and (old.cells or old.key) else found

    def is_new(self, passage: Passage) -> bool:
        """Tell whether the source lacked a passage when it was recorded."""
        return checksum(passage.text) not in self._seen

    def _by_key(self, citation: Citation) -> Anchor | None:
        """Find a value of a data file by its key. The items of a list may be in any order."""
        old = citation.passage
        alike = [each for each in self.passages if _unnumbered(each.key) == _unnumbered(old.key)]
        alike = alike or [each for each in self.passages if old.field and each.field == old.field]
        for passage in alike:
            if any(is_claimed(citation, value) for value in values_in(passage.value)) or (
                not values_in(citation.stated) and words(citation.stated) <= words(passage.value)
            ):
                return Anchor(passage, citation.stated, True)
        same = [each for each in alike if each.key == old.key or len(alike) == 1]
        if len(same) != 1 or self._is_another_record(old, same[0]) or not same[0].value:
            return None
        if len(words(same[0].value)) > len(words(citation.stated)) + 3:  # prose, under a key
            return in_prose(citation, same)
        return Anchor(same[0], same[0].value, False)

    def _candidates(self, citation: Citation) -> list[Passage]:
        """List the passages most like a recorded one. What stood beside it then is no heir."""
        old = citation.passage
        wanted, section = words(old.text), old.headings[-1:]
        passages = [
            each
            for each in self._without_the_past(old, self.passages)
            if not self._is_another_record(old, each) or citation.stated in each.text
        ]
        passages.sort(
            key=lambda each: len(wanted & words(each.text)) + (each.headings[-1:] == section),
            reverse=True,
        )
        best = passages[:_MOST_CANDIDATES]
        return [
            each
            for each in best
            if old.text in each.text or old.cells or old.key or self.is_new(each)
            if old.text in each.text or not each.is_jumbled
            if mark(*each.headings, each.text) not in citation.lookalikes
        ]

    def _is_another_record(self, old: Passage, new: Passage) -> bool:
        """Tell whether a passage was recorded in its own right, and so is no rewording of `old`."""
        return new.text != old.text and (new.headings, new.text) in self._recorded

    def _without_the_past(self, old: Passage, passages: Sequence[Passage]) -> Sequence[Passage]:
        """Leave out the changelog, unless the recorded passage was in it."""
        if tells_the_past(old.headings):
            return passages
        return [each for each in passages if each.headings not in self._past]

    @cached_property
    def _past(self) -> set[tuple[str, ...]]:
        return set(filter(tells_the_past, {each.headings for each in self.passages}))


def _unnumbered(key: tuple[str, ...]) -> list[str]:
    return [step for step in key if not step.isdigit()]
