"""Tells which scores compete with a top score, whichever way its table is laid out."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from editor.sources.document import Cell, Passage
from editor.sources.readers.tables import STEP, names_a_measure
from editor.watch.tables import NO_CONTESTANT, Score, label, scores
from editor.watch.words import words


class Contest(NamedTuple):
    """What a page's top score is a score on."""

    benchmark: frozenset[str]  # the words of its name
    metric: frozenset[str]
    lower_is_better: bool

    def best(self, rows: Sequence[Passage], own: Passage | None, column: str) -> Score | None:
        """Return the best score that competes with the one in row `own` and this column."""
        across = list(self._across(own, column)) if own else []
        rivals = across or scores(self._alike(rows, own), column)
        return (min if self.lower_is_better else max)(rivals, default=None)

    def beats(self, one: Score, other: Score) -> bool:
        """Tell whether one score is better than another."""
        return one.number < other.number if self.lower_is_better else one.number > other.number

    def is_named(self, name: Set[str]) -> bool:
        """Tell whether a label or a heading is the benchmark's or the metric's."""
        return bool(name) and any(it and it <= name for it in (self.benchmark, self.metric))

    def _across(self, row: Passage, column: str) -> Iterator[Score]:
        """Yield a row's scores, if the row is the benchmark and the columns are the models."""
        steps = column.split(STEP)
        models = [at for at, step in enumerate(steps) if self._may_be_a_model(step)]
        name = label(row, Cell(column, ""))
        if not models or not name or not (name == self.benchmark or name == self.metric):
            return
        for cell in row.cells:
            other = cell.column.split(STEP)
            if len(other) == len(steps) and all(
                self._may_be_a_model(step) if at in models[:1] else step == steps[at]
                for at, step in enumerate(other)
            ):
                yield from scores([row], cell.column)

    def _may_be_a_model(self, heading: str) -> bool:
        name = words(heading)
        is_other = names_a_measure(heading) or self.is_named(name) or NO_CONTESTANT & name
        return bool(name) and not is_other

    def _alike(self, rows: Sequence[Passage], own: Passage | None) -> Sequence[Passage]:
        """Keep the benchmark's rows, of a table that has a row for each model and benchmark."""
        cells = own.cells if own else ()
        fixed = {
            c for c in cells if words(c.text) and words(c.text) in (self.benchmark, self.metric)
        }
        return [row for row in rows if fixed <= set(row.cells)]
