"""Compares a source's record, and a page's quotes of it, with a new copy."""

from collections.abc import Iterator
from functools import cached_property
from itertools import chain

from editor.claims.batch import Recorded, checksum
from editor.claims.quoting import SourceText
from editor.claims.verdicts import ValueFinder
from editor.sources.document import Document
from editor.watch.citation import Anchor, Citation
from editor.watch.facts import Facts
from editor.watch.new_copy import NewCopy
from editor.watch.standing import Lost, Move, SourceStatus, WatchedSource
from editor.watch.top_scores import TOP_SCORE, Score, better_by_key, better_in_column


def compare(url: str, record: Recorded | None, document: Document, facts: Facts) -> WatchedSource:
    """Tell how a source stands whose copy is not the recorded one."""
    if document.unreadable:
        return WatchedSource(url, SourceStatus.UNREACHABLE, why=document.unreadable)
    comparison = _Comparison(url, record, document, facts)
    standing = comparison.standing()
    if document.truncated:  # what seems lost may stand behind the cut, and so may a better score
        status = SourceStatus.MOVED if standing.moved else SourceStatus.UNREACHABLE
        return WatchedSource(url, status, standing.moved, why=document.gap)
    if not standing.moved and comparison.has_new_jumble:
        return standing._replace(status=SourceStatus.CHANGED, why=document.gap)
    return standing


def as_recorded(document: Document, record: Recorded | None) -> Document:
    """Return a copy as the maker of a record would have read it."""
    return document.as_written() if record and not record.reader else document


class _Comparison:
    """Holds one copy against one record."""

    def __init__(self, url: str, record: Recorded | None, document: Document, facts: Facts) -> None:
        self._url, self._document, self._facts = url, document, facts
        self._recorded = [Citation.read(each) for each in (record.found if record else ())]
        self._seen = record.seen if record else frozenset()
        self._copy = NewCopy(as_recorded(document, record), self._recorded, self._seen)
        self._literal = NewCopy(document.as_written(), self._recorded, self._seen)

    @property
    def has_new_jumble(self) -> bool:
        """Tell whether a table whose rows are not known has changed, and may hide a top score."""
        new = (each for each in self._copy.passages if each.is_jumbled and self._copy.is_new(each))
        return (
            bool(self._seen) and any(c.path == TOP_SCORE for c in self._facts.claims) and any(new)
        )

    def standing(self) -> WatchedSource:
        url, facts = self._url, self._facts
        citations = [(each, it) for each in self._recorded if (it := facts.statement_of(each))]
        if not citations and not facts.quotes_of(url):
            if self._seen and self._seen <= {checksum(each.text) for each in self._copy.passages}:
                return WatchedSource(url, SourceStatus.HOLDS)
            why = "no passage of it was recorded to judge by"
            return WatchedSource(url, SourceStatus.CHANGED, why=why)
        moved, lost, gone, reworded = list[Move](), list[Lost](), [], list[Move]()
        for each in self._follow_quotes():
            moved.append(each) if isinstance(each, Move) else lost.append(each)
        for citation, statement in citations:
            if not citation.passage.text:  # of a copy that was added by hand
                if citation[:2] not in self._found_anew and statement not in facts.quoted:
                    gone.append(citation)
                continue
            anchor = self._copy_for(citation).anchor(citation)
            if top := self._better(citation, anchor):
                moved.append(Move(citation, top.written, top.row, True, statement))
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

    @cached_property
    def _found_anew(self) -> set[tuple[str, str]]:
        sightings = ValueFinder(self._facts.page, self._facts.claims).found_in(
            self._url, self._document
        )
        return {(claim.path, claim.value) for claim, sighting in sightings if sighting}

    def _copy_for(self, citation: Citation) -> NewCopy:
        """Pick a reading. The literal one keeps the key of a value that has become a row."""
        return self._literal if citation.passage.key else self._copy

    def _better(self, citation: Citation, anchor: Anchor | None) -> Score | None:
        """Return the score that has beaten a top score, if it is one."""
        copy, contest = self._copy_for(citation), self._facts.contest
        if citation.path != TOP_SCORE:
            return None
        if citation.passage.key:
            return better_by_key(citation, filter(copy.is_new, copy.passages), contest)
        return better_in_column(citation, anchor, copy.passages, contest)

    def _follow_quotes(self) -> Iterator[Lost | Move]:
        """Yield each quote that a source has lost, and each quoted value that has moved."""
        source = SourceText(self._url, self._document)
        for statement, quote in self._facts.quotes_of(self._url):
            stands = source.has(quote)
            if stands and statement.path != TOP_SCORE:
                continue
            cited = self._facts.values_in(statement, quote)
            anchors = {each: self._copy_for(each).anchor(each) for each in cited}
            for citation, anchor in anchors.items():
                top = self._better(citation._replace(best=citation.stated), anchor)
                if top and self._copy.is_new(top.row):
                    yield Move(citation, top.written, top.row, True, statement)
                elif anchor and not anchor.agrees and not stands:
                    yield Move(citation, anchor.value, anchor.passage, statement=statement)
            if not stands:
                heirs = (anchor.passage.text for anchor in anchors.values() if anchor)
                nearest = next(chain(heirs, (q.passage for q in source.nearest(quote.passage))), "")
                is_reworded = bool(anchors) and all(a and a.agrees for a in anchors.values())
                led_in = source.with_lead_in(quote)
                yield Lost(statement, quote, led_in or nearest, is_reworded and not led_in)
