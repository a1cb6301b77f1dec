"""Works out what to write down of a page's sources, so that a later copy can be compared."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from editor.claims.batch import Found, Recorded, checksum
from editor.claims.quoting import QuoteStanding, SourceText
from editor.claims.verdicts import ValueFinder
from editor.sources.document import READER, Passage
from editor.watch.citation import Citation
from editor.watch.facts import Facts
from editor.watch.top_scores import TOP_SCORE, with_column

_MOST_CHECKSUMS = 50_000  # so that a record stays within the size limit


class Opened(NamedTuple):
    """A readable copy of a source, and the day on which the source last gave it."""

    hash: str
    date: str
    text: SourceText


class Recorder:
    """Makes the records of one page's sources. `after` is its full review that stands."""

    def __init__(self, facts: Facts, after: str = "", *, quotes_hand_copies: bool = False) -> None:
        self._facts, self._after, self._quotes_hand_copies = facts, after, quotes_hand_copies
        self._finder = ValueFinder(facts.page, facts.claims)

    def record(self, copy: Opened, earlier: Recorded | None = None) -> Recorded | None:
        """Return a copy's record, or None if it is older than the last one or adds nothing."""
        source, is_same = copy.text, earlier is not None and earlier.hash == copy.hash
        if earlier and copy.date < earlier.date and not is_same:
            return None
        quotes = (quote for _, quote in self._facts.quotes_of(source.url))
        lost = (q for q in quotes if source.standing(q) is QuoteStanding.NOT_IN_COPY)
        checksums = sorted({checksum(each.text) for each in source.document.passages})
        new = Recorded(
            url=source.url,
            hash=copy.hash,
            date=max(copy.date, earlier.date) if earlier else copy.date,
            after=self._after,
            found=tuple(self._found(source, earlier)),
            lost=tuple(sorted({checksum(each.passage) for each in lost})),
            checksums=" ".join(checksums) if len(checksums) <= _MOST_CHECKSUMS else "",
            reader=READER,
            is_cut=source.document.truncated,
        )
        return None if earlier and is_same and _contents(new) <= _contents(earlier) else new

    def _found(self, source: SourceText, earlier: Recorded | None) -> Iterable[Found]:
        found = self._citations(source)
        kept: list[Found] = []
        if source.by_hand and not self._quotes_hand_copies:
            # It keeps the words that are committed already, and only names the page's other values.
            passages = (*source.document.passages, *source.document.literal)
            text = "\n".join(each.text for each in passages)
            old = earlier.found if earlier else ()
            kept = [each for each in old if each.quote.passage and each.quote.passage in text]
            known = {(each.path, each.value) for each in kept}
            found = (Citation(*c[:3], Passage("")) for c in found if c[:2] not in known)
        return [*kept, *(each.stored(source.url, source.by_hand) for each in sorted(set(found)))]

    def _citations(self, source: SourceText) -> Iterator[Citation]:
        """Yield a citation for each value that one source states, whatever the others say."""
        for claim, sighting in self._finder.found_in(source.url, source.document):
            found = [Citation.of(claim, sighting)] if sighting else []
            if claim.path == TOP_SCORE:
                found = with_column(claim, found, source.document.passages, self._facts.contest)
            yield from found


def _contents(record: Recorded) -> set[object]:
    return {*map(Citation.read, record.found), *record.lost, record.checksums}
