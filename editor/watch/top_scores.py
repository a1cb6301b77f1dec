"""Tells when a top score is beaten, whichever way its table is laid out."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import chain, groupby
from typing import NamedTuple

from editor.claims.claim import Claim, Sighting
from editor.claims.values import values_in
from editor.sources.document import Cell, Passage
from editor.sources.readers.tables import STEP, is_number, names_a_measure
from editor.watch.citation import Anchor, Citation
from editor.watch.tables import ALIKE, all_labels, cells_stating, heading_fit, is_label, label
from editor.watch.words import heading_likeness, mark, stated_values, tells_the_past, words

TOP_SCORE = "saturation.top_score"
_NO_CONTESTANT = words("human oracle")


class Score(NamedTuple):
    """A number in a table."""

    number: Decimal
    written: str
    row: Passage


class Contest(NamedTuple):
    """What a page's top score is a score on."""

    names: tuple[str, ...]  # of the benchmark and its metric
    lower_is_better: bool

    def best(self, rows: Sequence[Passage], own: Passage | None, column: str) -> Score | None:
        """Return the best score that competes with the one in row `own` and this column."""
        across = list(self._across(own, column)) if own else []
        rivals = across or _scores(self._alike(rows, own), column)
        return (min if self.lower_is_better else max)(rivals, default=None)

    def beats(self, one: Decimal, other: Decimal) -> bool:
        """Tell whether one score is better than another."""
        return one < other if self.lower_is_better else one > other

    def is_named(self, text: str) -> bool:
        """Tell whether a label or a heading names the benchmark or its metric."""
        return self._is_name(text) or any(words(name) <= words(text) for name in self.names)

    def under_like_keys(self, own: Passage, passages: Iterable[Passage]) -> Iterator[Score]:
        """Yield the values outside any table whose keys differ from one only in a model's name."""
        for passage in (each for each in passages if len(each.key) == len(own.key)):
            steps = [pair for pair in zip(own.key, passage.key, strict=True) if len(set(pair)) > 1]
            is_rival = len(steps) == 1 and all(map(self._may_be_a_model, steps[0]))
            if is_rival and is_number(passage.value):
                yield Score(Decimal(passage.value.rstrip("%")), passage.value, passage)

    def _is_name(self, text: str) -> bool:
        return _letters(text) in map(_letters, self.names)

    def _across(self, row: Passage, column: str) -> Iterator[Score]:
        """Yield a row's scores, if the row is the benchmark and the columns are the models."""
        steps = column.split(STEP)
        models = [at for at, step in enumerate(steps) if self._may_be_a_model(step)]
        if not (models and any(self._is_name(cell.text) for cell in row.cells)):
            return
        for cell in row.cells:
            other = cell.column.split(STEP)
            if len(other) == len(steps) and all(
                self._may_be_a_model(step) if at in models[:1] else step == steps[at]
                for at, step in enumerate(other)
            ):
                yield from _scores([row], cell.column)

    def _may_be_a_model(self, heading: str) -> bool:
        name = words(heading)
        is_other = names_a_measure(heading) or self.is_named(heading) or _NO_CONTESTANT & name
        return bool(name) and not is_other

    def _alike(self, rows: Sequence[Passage], own: Passage | None) -> Sequence[Passage]:
        """Keep the benchmark's rows, of a table that has a row for each model and benchmark."""
        cells = own.cells if own else ()
        fixed = {cell for cell in cells if self._is_name(cell.text)}
        return [row for row in rows if fixed <= set(row.cells)]


def with_column(
    claim: Claim, found: Sequence[Citation], passages: Sequence[Passage], contest: Contest
) -> list[Citation]:
    """Add to a top score's citation the best score of its column.

    If it was not found in a table, also cite the first column in which it is the best.
    """
    tables, first = _tables_in(passages), list[Citation]()
    for table in tables:
        for column in dict.fromkeys(cell.column for row in table for cell in row.cells):
            for score in _scores(table, column):
                citation = Citation.of(claim, Sighting("", score.row, score.written, True))
                is_it = not first and stated_values(citation._replace(stated=""), score.written)
                if not (is_it or citation in found):
                    continue
                best = contest.best(table, score.row, column) or score
                # A table that is ahead already scores something else.
                tops = filter(None, (contest.best(each, score.row, column) for each in tables))
                ahead = {_mark(top.row) for top in tops if contest.beats(top.number, best.number)}
                noted = citation._replace(best=best.written, lookalikes=tuple(sorted(ahead)))
                if citation in found:
                    return [noted]
                first += [noted] if best.number == score.number else []
    return [*found, *first]


def was_beaten(citation: Citation) -> bool:
    """Tell whether a top score's column already held a better one when it was recorded."""
    pairs = zip(values_in(citation.best), values_in(citation.stated), strict=False)
    return any(best.number != stated.number for best, stated in pairs)


def better_in_column(
    citation: Citation, anchor: Anchor | None, passages: Sequence[Passage], contest: Contest
) -> Score | None:
    """Return the best score of a top score's column, if it beats the best that was recorded."""
    best, stated = (next(iter(values_in(v)), None) for v in (citation.best, citation.stated))
    cells, tables = cells_stating(citation), _tables_in(passages)
    if not (best and stated and cells) or (bar := best.number) is None:
        return None
    if anchor and anchor.agrees and stated.number:  # the table may have gone over to percent
        now = next((each.number for each in values_in(anchor.value)), None) or stated.number
        bar = now if bar == stated.number else bar * now / stated.number
    if not (place := _column_now(citation, cells[0], list(chain(*tables)), anchor)):
        return None
    row, column = place
    has_sections = any(each.kind == "heading" for each in passages)
    is_grouped = not (has_sections or contest.is_named("".join(row.headings[-1:])))
    rows = list(chain(*_rival_tables(citation, row, tables, is_grouped)))
    top = contest.best(rows, row if anchor else None, column)
    return top if top and contest.beats(top.number, bar) else None


def better_by_key(
    citation: Citation, passages: Iterable[Passage], contest: Contest
) -> Score | None:
    """Return the best value under a key like a top score's, if it beats that score."""
    if not is_number(citation.stated):
        return None
    rivals = contest.under_like_keys(citation.passage, passages)
    top = (min if contest.lower_is_better else max)(rivals, default=None)
    return top if top and contest.beats(top.number, Decimal(citation.stated.rstrip("%"))) else None


def _scores(rows: Sequence[Passage], column: str) -> Iterator[Score]:
    """Yield the scores in one column of these rows, except those of humans or an oracle."""
    for row in rows:
        cell = next((cell for cell in row.cells if cell.column == column), None)
        if cell and not is_label(cell) and not _NO_CONTESTANT & label(row, cell):
            value = values_in(cell.text)[0]
            if value.number is not None:
                yield Score(value.number, value.written, row)


def _column_now(
    citation: Citation, old: Cell, rows: Sequence[Passage], anchor: Anchor | None
) -> tuple[Passage, str] | None:
    """Find a row of the table that a recorded score was in, and its column there."""
    candidates = [
        (fit + heading_likeness(citation.passage, row), row, cell.column)
        for row in ([anchor.passage] if anchor else rows)
        if anchor or heading_likeness(citation.passage, row) >= ALIKE
        for cell in row.cells
        if (fit := heading_fit(words(old.column), words(cell.column))) >= ALIKE
    ]
    if anchor and not candidates:  # the column was renamed, and the score tells which it is
        holding = cells_stating(citation._replace(passage=anchor.passage))
        candidates = [(0, anchor.passage, cell.column) for cell in holding]
    return max(candidates, key=lambda each: each[0])[1:] if candidates else None


def _rival_tables(
    citation: Citation, own: Passage, tables: list[list[Passage]], is_grouped: bool
) -> Iterator[list[Passage]]:
    """Yield the table of the row `own`, and the others with its columns under a like heading.

    If `is_grouped`, a table with other rows may be another group of them, such as a maker's.
    """
    headings = [words(*each.headings[-1:]) for each in (citation.passage, own)]
    names = {all_labels(row) for row in chain(*tables) if row.block == own.block}
    for table in tables:
        first = table[0]
        fit = max(heading_fit(each, words(*first.headings[-1:])) for each in headings)
        is_group = is_grouped and first.headings[:-1] == own.headings[:-1]
        is_alike = fit >= ALIKE or (is_group and names.isdisjoint(map(all_labels, table)))
        is_apart = _mark(first) in citation.lookalikes or tells_the_past(first.headings)
        is_rival = is_alike and _columns(first) == _columns(own) and not is_apart
        if first.block == own.block or is_rival:
            yield table


def _tables_in(passages: Iterable[Passage]) -> list[list[Passage]]:
    rows = (each for each in passages if each.cells)
    return [list(table) for _, table in groupby(rows, lambda row: row.block)]


def _mark(row: Passage) -> str:
    """Return the checksum of a row's table, which outlasts a change to its scores."""
    return mark(*row.headings, *_columns(row))


def _columns(row: Passage) -> list[str]:
    return sorted({cell.column for cell in row.cells})


def _letters(name: str) -> str:
    return "".join(each for each in name.casefold() if each.isalnum() or each == "+")
