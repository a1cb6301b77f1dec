"""Tells which scores compete with a top score, whichever way its table is laid out."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from editor.sources.document import Passage
from editor.sources.readers.tables import STEP, is_number, names_a_measure
from editor.watch.tables import NO_CONTESTANT, Score, scores
from editor.watch.words import words


class Contest(NamedTuple):
    """What a page's top score is a score on."""

    names: tuple[str, ...]  # of the benchmark and its metric
    lower_is_better: bool

    @classmethod
    def of(cls, names: Iterable[str], lower_is_better: bool) -> "Contest":
        """Keep the names that have a word."""
        return cls(tuple(filter(words, names)), lower_is_better)

    def best(self, rows: Sequence[Passage], own: Passage | None, column: str) -> Score | None:
        """Return the best score that competes with the one in row `own` and this column."""
        across = list(self._across(own, column)) if own else []
        rivals = across or scores(self._alike(rows, own), column)
        return (min if self.lower_is_better else max)(rivals, default=None)

    def beats(self, one: Score, other: Score) -> bool:
        """Tell whether one score is better than another."""
        return one.number < other.number if self.lower_is_better else one.number > other.number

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
                yield from scores([row], cell.column)

    def _may_be_a_model(self, heading: str) -> bool:
        name = words(heading)
        is_other = names_a_measure(heading) or self.is_named(heading) or NO_CONTESTANT & name
        return bool(name) and not is_other

    def _alike(self, rows: Sequence[Passage], own: Passage | None) -> Sequence[Passage]:
        """Keep the benchmark's rows, of a table that has a row for each model and benchmark."""
        cells = own.cells if own else ()
        fixed = {cell for cell in cells if self._is_name(cell.text)}
        return [row for row in rows if fixed <= set(row.cells)]


def _letters(name: str) -> str:
    return "".join(each for each in name.casefold() if each.isalnum() or each == "+")
