"""Works out what to write down of a page's sources, so that a later copy can be compared."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from editor.claims.batch import Found, Recorded, checksum
from editor.claims.claim import Claim, Sighting
from editor.claims.quoting import QuoteStanding, SourceText
from editor.claims.values import values_in
from editor.claims.verdicts import Finder
from editor.sources.document import READER, Document, Passage
from editor.watch import tables
from editor.watch.citation import Citation
from editor.watch.facts import TOP_SCORE, Facts
from editor.watch.rivals import Contest
from editor.watch.words import stated_values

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
        self._finder = Finder(facts.page, facts.claims)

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
        found = _found_in(self._finder, source.url, source.document, self._facts.contest)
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


def _contents(record: Recorded) -> set[object]:
    return {*map(Citation.read, record.found), *record.lost, record.checksums}


def was_beaten(citation: Citation) -> bool:
    """Tell whether a top score's column already held a better one when it was recorded."""
    pairs = zip(values_in(citation.best), values_in(citation.stated), strict=False)
    return any(best.number != stated.number for best, stated in pairs)


def _found_in(finder: Finder, url: str, document: Document, contest: Contest) -> Iterator[Citation]:
    """Yield a citation for each value that one source states, whatever the others say."""
    for claim, sighting in finder.found_in(url, document):
        found = [Citation.of(claim, sighting)] if sighting else []
        if claim.path == TOP_SCORE:
            found = _with_its_column(claim, found, url, document, contest)
        yield from found


def _with_its_column(
    claim: Claim, found: Sequence[Citation], url: str, document: Document, contest: Contest
) -> list[Citation]:
    """Add to a top score's citation the best score of its column.

    If it was not found in a table, also cite the first column in which it is the best.
    """
    every = tables.tables_of(passage for passage in document.passages if passage.cells)
    headed: list[Citation] = []
    for table in every:
        for column in dict.fromkeys(cell.column for row in table for cell in row.cells):
            for score in tables.scores(table, column):
                citation = Citation.of(claim, Sighting(url, score.row, score.written, True))
                is_found = citation in found
                if not is_found and (headed or not _states(citation, score)):
                    continue
                best = contest.best(table, score.row, column) or score
                if is_found:
                    return [_with_best(citation, score, best, column, every, contest)]
                if best.number == score.number:
                    headed.append(_with_best(citation, score, best, column, every, contest))
    return [*found, *headed]


def _states(citation: Citation, score: tables.Score) -> bool:
    return bool(stated_values(citation._replace(stated=""), score.written))


def _with_best(
    citation: Citation,
    own: tables.Score,
    best: tables.Score,
    column: str,
    every: list[list[Passage]],
    contest: Contest,
) -> Citation:
    """Note a column's best, and mark the tables that beat it already: they score something else."""
    tops = filter(None, (contest.best(table, own.row, column) for table in every))
    marks = sorted({tables.table_mark(top.row) for top in tops if contest.beats(top, best)})
    return citation._replace(best=best.written, lookalikes=tuple(marks))
