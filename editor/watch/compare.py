"""Compares a source's record, and a page's quotes of it, with a new copy."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import chain

from editor.claims.batch import Recorded, checksum
from editor.claims.quoting import SourceText
from editor.claims.verdicts import Finder
from editor.sources.document import Document
from editor.watch.citation import Citation
from editor.watch.facts import TOP_SCORE, Facts
from editor.watch.new_copy import NewCopy
from editor.watch.standing import Anchor, Lost, Move, SourceStatus, WatchedSource
from editor.watch.words import words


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
    """Holds one copy against one record. Each passage is looked for in the reading it is from."""

    def __init__(self, url: str, record: Recorded | None, document: Document, facts: Facts) -> None:
        self._url, self._document, self._facts = url, document, facts
        self._recorded = [Citation.read(each) for each in (record.found if record else ())]
        self._seen = record.seen if record else frozenset()
        self._is_early = bool(record and not record.reader)
        self._passages = as_recorded(document, record).passages
        self._copy = self._literal = NewCopy(document, self._recorded, self._seen)
        if document.literal:
            self._literal = NewCopy(document.as_written(), self._recorded, self._seen)

    @property
    def has_new_jumble(self) -> bool:
        """Tell whether a table whose rows are not known has changed, and may hide a top score."""
        new = (p for p in self._passages if p.is_jumbled and checksum(p.text) not in self._seen)
        return any(c.path == TOP_SCORE for c in self._facts.claims) and bool(
            self._seen and any(new)
        )

    def standing(self) -> WatchedSource:
        url, facts = self._url, self._facts
        citations = list(filter(facts.include, self._recorded))
        if not citations and not facts.quotes_of(url):
            if self._seen and self._seen <= {checksum(each.text) for each in self._passages}:
                return WatchedSource(url, SourceStatus.HOLDS)
            why = "no passage of it was recorded to judge by"
            return WatchedSource(url, SourceStatus.CHANGED, why=why)
        moved, lost, gone, reworded = list[Move](), list[Lost](), [], list[Move]()
        for each in self._follow_quotes():
            moved.append(each) if isinstance(each, Move) else lost.append(each)
        anchor_of = cache((self._literal if self._is_early else self._copy).anchor)  # facts repeat
        for citation in citations:
            statement = facts.statement_of(citation)
            if not citation.passage.text:  # of a copy that was added by hand
                if citation[:2] not in self._found_anew and statement not in facts.quoted:
                    gone.append(citation)
                continue
            anchor = anchor_of(citation._replace(path=""))
            if not anchor and citation.passage.key:  # the value may have become a row
                anchor = self._literal.anchor(citation)
            if beaten := self._beaten(citation, anchor):
                moved.append(beaten._replace(statement=statement))
            elif self._is_read_otherwise(citation, anchor):
                continue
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
        sightings = Finder(self._facts.page, self._facts.claims).found_in(self._url, self._document)
        return {(claim.path, claim.value) for claim, sighting in sightings if sighting}

    def _is_read_otherwise(self, citation: Citation, anchor: Anchor | None) -> bool:
        """Tell whether a value stands in a PDF, whose lines an earlier reader joined otherwise."""
        if not (self._is_early and citation.passage.page) or (anchor and anchor.agrees):
            return False
        page = citation.passage.page
        text = words(*(p.text for p in self._passages if p.page == page))
        return citation[:2] in self._found_anew or words(citation.passage.text) <= text

    def _beaten(self, citation: Citation, anchor: Anchor | None) -> Move | None:
        """Return the move of a recorded top score that has been beaten since."""
        contest = self._facts.contest
        if citation.path == TOP_SCORE and citation.passage.key and not self._is_early:
            return self._literal.better_by_key(citation, contest)
        if not (self._is_early and (self._document.literal or citation.passage.key)):
            return self._copy.better(citation, anchor, contest)
        if citation.path != TOP_SCORE:
            return None
        beaten = self._better_in_rows(citation._replace(best=citation.best or citation.stated))
        return beaten if beaten and self._is_new(beaten) else None

    def _better_in_rows(self, citation: Citation) -> Move | None:
        cited = self._copy.in_a_row(citation) if self._document.literal else citation
        if cited.passage.key:
            return self._copy.better_by_key(cited, self._facts.contest)
        move = self._copy.better(cited, self._copy.anchor(cited), self._facts.contest)
        return move._replace(citation=citation) if move else None

    def _is_new(self, move: Move) -> bool:
        """Tell whether the source lacked a better score when it was recorded."""
        if not (self._is_early and self._document.literal):
            return self._copy.is_new(move.passage)
        stating = [each for each in self._passages if move.now in each.text]
        return not stating or any(map(self._literal.is_new, stating))

    def _follow_quotes(self) -> Iterator[Lost | Move]:
        """Yield each quote that a source has lost, and each quoted value that has moved."""
        source = SourceText(self._url, self._document)
        for statement, quote in self._facts.quotes_of(self._url):
            stands = source.has(quote)
            if stands and statement.path != TOP_SCORE:
                continue
            cited = self._facts.values_in(statement, quote)
            anchors = {c: self._copy.anchor(c) or self._literal.anchor(c) for c in cited}
            for citation, anchor in anchors.items():
                top = citation._replace(best=citation.stated if statement.path == TOP_SCORE else "")
                if top.best and (beaten := self._better_in_rows(top)) and self._is_new(beaten):
                    yield beaten._replace(statement=statement)
                elif anchor and not anchor.agrees and not stands:
                    yield Move(citation, anchor.value, anchor.passage, statement=statement)
            if not stands:
                heirs = (anchor.passage.text for anchor in anchors.values() if anchor)
                nearest = next(chain(heirs, (q.passage for q in source.nearest(quote.passage))), "")
                is_reworded = bool(anchors) and all(a and a.agrees for a in anchors.values())
                led_in = source.with_lead_in(quote)
                yield Lost(statement, quote, led_in or nearest, is_reworded and not led_in)
