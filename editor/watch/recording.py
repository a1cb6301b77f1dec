"""Works out what to write down of a page's sources, so that a later copy can be compared."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from editor.claims.citations import Citation, Citations, Recorded
from editor.claims.claim import Claim, Sighting
from editor.claims.values import values_in
from editor.claims.verdicts import Finder
from editor.page.reader import Page
from editor.sources.document import Document, Passage
from editor.watch import tables
from editor.watch.compare import Facts, NewCopy
from editor.watch.words import stated_values

TOP_SCORE = "saturation.top_score"


class Opened(NamedTuple):
    """A readable copy of a source, and the day on which the source last gave it."""

    hash: str
    date: str
    document: Document


def record(page: Page, old: Citations, copies: Mapping[str, Opened | None]) -> Citations:
    """Return a page's citations as these copies give them. `copies` has each URL that it cites.

    A source without a copy, or with one older than its record, keeps what still applies.
    """
    facts, sources = Facts.of(page), []
    finder = Finder(page, facts.claims)
    cited = [c for c in old.cited if facts.include(c) and (c.derivation or c.source in copies)]
    for url, copy in copies.items():
        earlier = old.recorded(url)
        if copy is None or (earlier and copy.date < earlier.date and copy.hash != earlier.hash):
            if earlier:
                sources.append(earlier._replace(found=tuple(filter(facts.include, earlier.found))))
            continue
        is_same = earlier is not None and earlier.hash == copy.hash
        day = max(copy.date, earlier.date) if earlier else copy.date
        found = _found_in(finder, url, copy.document, facts.lower_is_better)
        sources.append(Recorded(url, copy.hash, day, tuple(found)))
        cited = cited if is_same else list(_still_cited(cited, url, copy.document))
    return Citations(tuple(sources), tuple(cited))


def was_beaten(citation: Citation) -> bool:
    """Tell whether a top score's column already held a better one when it was recorded."""
    pairs = zip(values_in(citation.best), values_in(citation.stated), strict=False)
    return any(best.number != stated.number for best, stated in pairs)


def _found_in(finder: Finder, url: str, document: Document, lower: bool) -> Iterator[Citation]:
    """Yield a citation for each value that one source states, whatever the others say."""
    copy = NewCopy(document)
    for claim, sighting in finder.found_in(url, document):
        found = [Citation.of(claim, sighting)] if sighting else []
        if claim.path == TOP_SCORE:
            found = _with_its_column(claim, found, url, document, lower)
        for each in found:
            yield each._replace(lookalikes=each.lookalikes or copy.lookalikes(each))


def _with_its_column(
    claim: Claim, found: Sequence[Citation], url: str, document: Document, lower: bool
) -> list[Citation]:
    """Add to a top score's citation the best score of its column.

    If it was not found in a table, also cite the first column in which it is the best.
    """
    every = tables.tables_of(passage for passage in document.passages if passage.cells)
    headed = []
    for table in every:
        for column in dict.fromkeys(cell.column for cell in table[0].cells):
            if (best := tables.best_score(table, column, lower)) is None:
                continue
            for score in tables.scores(table, column):
                citation = Citation.of(claim, Sighting(url, score.row, score.written, True))
                if citation in found:
                    return [_with_best(citation, best, column, every, lower)]
                if score == best and stated_values(citation._replace(stated=""), best.written):
                    headed.append(_with_best(citation, best, column, every, lower))
    return [*found, *headed[:1]]


def _with_best(
    citation: Citation, best: tables.Score, column: str, every: list[list[Passage]], lower: bool
) -> Citation:
    """Note a column's best, and mark the tables that beat it already: they score something else."""
    tops = filter(None, (tables.best_score(table, column, lower) for table in every))
    better = (t for t in tops if (t.number < best.number if lower else t.number > best.number))
    marks = sorted({tables.table_mark(top.row) for top in better})
    return citation._replace(best=best.written, lookalikes=tuple(marks))


def _still_cited(cited: Sequence[Citation], url: str, document: Document) -> Iterator[Citation]:
    """Keep what a person cited of a source while its copy bears that out, in its present words."""
    copy = NewCopy(document)
    for citation in cited:
        if citation.source != url or copy.has_words(citation.passage):
            yield citation
        elif (anchor := copy.anchor(citation)) and anchor.agrees:
            claim = Claim(citation.path, citation.quote, citation.value, citation.kind)
            yield Citation.by_hand(claim, Sighting(url, anchor.passage, anchor.value, True))
