"""Compares a source's record, and a page's quotes of it, with a new copy."""

from collections.abc import Iterator, Sequence, Set
from functools import cache, cached_property
from itertools import chain

from editor.claims.batch import Recorded, checksum
from editor.claims.quoting import QuoteStanding, SourceText
from editor.claims.values import values_in
from editor.claims.verdicts import Finder
from editor.sources.document import Document, Passage
from editor.watch import tables
from editor.watch.citation import Citation
from editor.watch.facts import TOP_SCORE, Facts
from editor.watch.prose import in_prose
from editor.watch.standing import Anchor, Lost, Move, SourceStatus, WatchedSource
from editor.watch.words import is_claimed, mark, tells_the_past, tokens, words

_MOST_CANDIDATES = 40


class NewCopy:
    """A copy of a source, in which recorded passages are looked for."""

    def __init__(self, document: Document, recorded: Sequence[Citation], seen: Set[str]) -> None:
        self._passages, self._seen = document.passages, seen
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
        """List the passages most like a recorded one. What stood beside it then is no heir."""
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
        return [
            each
            for each in best
            if old.text in each.text or old.cells or old.key or self.is_new(each)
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
        return set(filter(tells_the_past, {each.headings for each in self._passages}))


def _unnumbered(key: tuple[str, ...]) -> list[str]:
    return [step for step in key if not step.isdigit()]


def compare(url: str, record: Recorded | None, document: Document, facts: Facts) -> WatchedSource:
    """Tell how a source stands whose copy is not the recorded one."""
    if document.unreadable:
        return WatchedSource(url, SourceStatus.UNREACHABLE, why=document.unreadable)
    recorded = [Citation.read(each) for each in (record.found if record else ())]
    seen = record.seen if record else frozenset()
    citations, copy = list(filter(facts.include, recorded)), NewCopy(document, recorded, seen)
    if not citations and not facts.quotes_of(url):
        if seen and seen <= {checksum(each.text) for each in document.passages}:
            return WatchedSource(url, SourceStatus.HOLDS)
        why = "no passage of it was recorded to judge by"
        return WatchedSource(url, SourceStatus.CHANGED, why=why)
    moved, lost, gone, reworded = list[Move](), list[Lost](), [], list[Move]()
    for each in _follow_quotes(SourceText(url, document), copy, facts):
        moved.append(each) if isinstance(each, Move) else lost.append(each)
    anchor_of = cache(copy.anchor)  # a page repeats its facts
    found = cache(lambda: _found_anew(url, document, facts))
    for citation in citations:
        statement = facts.statement_of(citation)
        if not citation.passage.text:  # of a copy that was added by hand
            if citation[:2] not in found() and statement not in facts.quoted:
                gone.append(citation)
            continue
        anchor = anchor_of(citation._replace(path=""))
        if beaten := copy.better(citation, anchor, facts.lower_is_better):
            moved.append(beaten._replace(statement=statement))
        elif anchor and not (anchor.agrees and citation.passage.text in anchor.passage.text):
            change = Move(citation, anchor.value, anchor.passage, statement=statement)
            (reworded if anchor.agrees else moved).append(change)
        elif not anchor and statement not in facts.quoted:  # or else its quote decides
            gone.append(citation)
    once: dict[tuple[str, str], Move] = {}
    for move in sorted(moved, key=lambda each: not each.is_beaten):
        once.setdefault((move.citation.path, move.citation.value), move)
    unmoved = SourceStatus.CHANGED if gone or lost else SourceStatus.HOLDS
    status = SourceStatus.MOVED if moved else unmoved
    return WatchedSource(url, status, list(once.values()), gone, "", lost, reworded)


def _found_anew(url: str, document: Document, facts: Facts) -> set[tuple[str, str]]:
    sightings = Finder(facts.page, facts.claims).found_in(url, document)
    return {(claim.path, claim.value) for claim, sighting in sightings if sighting}


def _follow_quotes(source: SourceText, copy: NewCopy, facts: Facts) -> Iterator[Lost | Move]:
    """Yield each quote that a source has lost, and each quoted value that has moved."""
    for statement, quote in facts.quotes_of(source.url):
        stands = source.standing(quote) is QuoteStanding.CONFIRMED
        if stands and statement.path != TOP_SCORE:
            continue
        anchors = {each: copy.anchor(each) for each in facts.values_in(statement, quote)}
        for citation, anchor in anchors.items():
            top = citation._replace(best=citation.stated if statement.path == TOP_SCORE else "")
            beaten = copy.better(top, anchor, facts.lower_is_better)
            if beaten and copy.is_new(beaten.passage):
                yield beaten._replace(statement=statement)
            elif anchor and not anchor.agrees and not stands:
                yield Move(citation, anchor.value, anchor.passage, statement=statement)
        if not stands:
            heirs = (anchor.passage.text for anchor in anchors.values() if anchor)
            nearest = next(chain(heirs, (q.passage for q in source.nearest(quote.passage))), "")
            is_reworded = bool(anchors) and all(each and each.agrees for each in anchors.values())
            yield Lost(statement, quote, nearest, is_reworded)
