"""Compares the citations of one source with a new copy of it."""

from collections.abc import Sequence
from functools import cache, cached_property
from itertools import chain
from typing import NamedTuple

from editor.claims.citations import Citation
from editor.claims.claim import Claim
from editor.claims.extraction import claims_of
from editor.claims.values import values_in
from editor.page.reader import Page
from editor.page.schema.standard import Direction
from editor.sources.document import Document, Passage
from editor.watch import tables
from editor.watch.prose import in_prose
from editor.watch.standing import Anchor, Move, SourceStatus, WatchedSource
from editor.watch.words import is_claimed, mark, tells_the_past, tokens, words

_MOST_CANDIDATES = 40
_MOST_LOOKALIKES = 8


class Facts(NamedTuple):
    """What watching has to know of a page."""

    claims: Sequence[Claim]
    lower_is_better: bool = False

    @classmethod
    def of(cls, page: Page) -> "Facts":
        """Read a page's claims, and the direction of its metric."""
        return cls(claims_of(page), page.fields.metric.direction == Direction.LOWER_IS_BETTER)

    def include(self, citation: Citation) -> bool:
        """Tell whether the page still makes the claim of a citation."""
        return any(map(citation.applies_to, self.claims))


class NewCopy:
    """A copy of a source, in which recorded passages are looked for."""

    def __init__(self, document: Document, recorded: Sequence[Citation] = ()) -> None:
        self._passages = document.passages
        self._recorded = {(each.passage.headings, each.passage.text) for each in recorded}
        self._rows = [passage for passage in document.passages if passage.cells]

    def anchor(self, citation: Citation) -> Anchor | None:
        """Find a citation's passage in this copy, reworded or not. None means that it is gone."""
        old = citation.passage
        if not citation.value:
            return Anchor(old, "", True) if self.has_words(old) else None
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

    def lookalikes(self, citation: Citation) -> tuple[str, ...]:
        """Return the checksums of the passages that would pass for a cited one if it were gone."""
        old, marks = citation.passage, set[str]()
        if old.cells or old.key:
            return ()
        rest = [each for each in self._candidates(citation) if old.text not in each.text]
        while len(marks) < _MOST_LOOKALIKES and (found := in_prose(citation, rest)):
            marks.add(_mark_of(found.passage))
            rest.remove(found.passage)
        return tuple(sorted(marks))

    def has_words(self, passage: Passage) -> bool:
        """Tell whether the copy has a passage's words in their order, however they are laid out."""
        return f" {_plain(passage.text)} " in self._text

    def better(self, citation: Citation, anchor: Anchor | None, lower: bool) -> Move | None:
        """Return the move of a top score whose column has a better one than it had."""
        best, stated = (next(iter(values_in(v)), None) for v in (citation.best, citation.stated))
        if not (best and stated) or best.number is None:
            return None
        bar = best.number
        if anchor and anchor.agrees and stated.number:  # the table may have gone over to percent
            now = next((each.number for each in values_in(anchor.value)), None) or stated.number
            bar = now if bar == stated.number else bar * now / stated.number
        for cell in tables.cells_stating(citation)[:1]:
            if (found := tables.column_now(citation, cell, self._rows, anchor)) is None:
                continue
            table, column = found
            rows = list(chain(table, *tables.siblings(citation, table[0], self._rows)))
            top = tables.best_score(rows, column, lower)
            if top and (top.number < bar if lower else top.number > bar):
                return Move(citation, top.written, top.row, is_beaten=True)
        return None

    def _by_key(self, citation: Citation) -> Anchor | None:
        """Find a value of a data file by its key. The items of a list may be in any order."""
        old = citation.passage
        alike = [each for each in self._passages if _unnumbered(each.key) == _unnumbered(old.key)]
        alike = alike or [each for each in self._passages if old.field and each.field == old.field]
        for passage in alike:
            if any(is_claimed(citation, value) for value in values_in(passage.value)) or (
                not values_in(citation.stated) and words(citation.stated) <= words(passage.value)
            ):
                return Anchor(passage, citation.stated, True)
        same = [each for each in alike if each.key == old.key or len(alike) == 1]
        if len(same) != 1 or self._is_another_record(old, same[0]) or not same[0].value:
            return None
        if len(tokens(same[0].value)) > len(tokens(citation.stated)) + 3:  # prose, under a key
            return in_prose(citation, same)
        return Anchor(same[0], same[0].value, False)

    def _candidates(self, citation: Citation) -> list[Passage]:
        """List the passages that share the most words with a recorded one."""
        old = citation.passage
        wanted, section = words(old.text), old.headings[-1:]
        passages = [
            each
            for each in self._without_the_past(old, self._passages)
            if not self._is_another_record(old, each) or citation.stated in each.text
        ]
        passages.sort(
            key=lambda each: len(wanted & words(each.text)) + (each.headings[-1:] == section),
            reverse=True,
        )
        best = passages[:_MOST_CANDIDATES]
        return [each for each in best if _mark_of(each) not in citation.lookalikes]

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
        return set(filter(tells_the_past, {each.headings for each in self._passages}))

    @cached_property
    def _text(self) -> str:
        return f" {' '.join(filter(None, (_plain(each.text) for each in self._passages)))} "


def _mark_of(passage: Passage) -> str:
    return mark(*passage.headings, passage.text)


def _plain(text: str) -> str:
    return " ".join(token.word for token in tokens(text))


def _unnumbered(key: tuple[str, ...]) -> list[str]:
    return [step for step in key if not step.isdigit()]


def compare(
    url: str, recorded: Sequence[Citation], document: Document, facts: Facts
) -> WatchedSource:
    """Tell how a source stands whose copy is not the recorded one."""
    if document.unreadable:
        return WatchedSource(url, SourceStatus.UNREACHABLE, why=document.unreadable)
    citations = list(filter(facts.include, recorded))
    if not citations:
        return WatchedSource(
            url, SourceStatus.CHANGED, why="no passage of it was recorded to judge by"
        )
    copy, gone = NewCopy(document, recorded), []
    moved: dict[tuple[str, str], Move] = {}
    anchor_of = cache(copy.anchor)  # a page repeats its facts
    for citation in citations:
        anchor = anchor_of(citation._replace(path=""))
        fact = citation.path, citation.value
        if beaten := copy.better(citation, anchor, facts.lower_is_better):
            moved[fact] = beaten
        elif anchor is None:
            gone.append(citation)
        elif not anchor.agrees:
            moved.setdefault(fact, Move(citation, anchor.value, anchor.passage))
    status = SourceStatus.MOVED if moved else SourceStatus.CHANGED if gone else SourceStatus.HOLDS
    return WatchedSource(url, status, list(moved.values()), gone)
