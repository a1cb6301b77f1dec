"""Scores the verdicts on a page against its labels, as it stands and with mistakes planted."""

from collections.abc import Callable, Iterable

from benchmarks.claims.labels import Label, Layout, Span, Truth
from benchmarks.claims.measure import Measure
from benchmarks.claims.planting import borrowed, digit_errors, swaps
from editor.claims.claim import Judged, Verdict

# Judges the text of a page. It may leave out the claims whose path lacks the second argument.
Checker = Callable[[str, str], Iterable[Judged]]


class Outcome:
    """What a checker said of each value in one text."""

    def __init__(self, text: str, check: Checker, part: str = "") -> None:
        self._layout = Layout(text)
        self.judged = [each for each in check(text, part) if each.verdict]

    def span_of(self, judged: Judged) -> Span:
        return self._layout.span_of(judged.claim)

    def at(self, span: Span) -> list[Judged]:
        written = " ".join(self._layout.text[slice(*span)].split())
        alike = (j for j in self.judged if written in j.claim.value or j.claim.value in written)
        return [judged for judged in alike if self.span_of(judged).overlaps(span)]

    def is_found(self, span: Span) -> bool:
        return any(judged.verdict is Verdict.FOUND for judged in self.at(span))

    def describe(self, span: Span) -> str:
        return "; ".join(map(_describe, self.at(span))) or "not extracted"


class Scores:
    def __init__(self) -> None:
        self.precision = Measure("`found` is right", 98)
        self.unlabelled = Measure("`found` with no label, counted as wrong", counts_failures=True)
        self.recall = Measure("stated values are found")
        self.digits = Measure("a wrong digit is `found`", 0, counts_failures=True)
        self.borrowed = Measure("another value of the page is `found`", 0, counts_failures=True)
        self.swaps = Measure("both of a swapped pair are `found`", 0, counts_failures=True)
        self.half_swaps = Measure("one of the pair is, or both", 0, counts_failures=True)
        self.differs = Measure("a wrong digit is `differs`", 50)
        self.doubtful = Measure(
            "a statement with values is wrongly doubtful", 5, counts_failures=True
        )

    def measures(self) -> list[Measure]:
        return list(vars(self).values())

    def add(self, page_id: str, text: str, labels: list[Label], check: Checker, seed: int) -> None:
        honest = Outcome(text, check)
        said: dict[tuple[str, str], list[tuple[Judged, set[Truth]]]] = {}
        for judged in honest.judged:
            span = honest.span_of(judged)
            truths = {label.truth for label in labels if label.span.overlaps(span)}
            said.setdefault(judged.claim[:2], []).append((judged, truths))
            self._add_found(page_id, judged, truths)
        for values in said.values():
            if not any(Truth.CONTRADICTED in truths for _, truths in values):
                wrong = [_describe(it) for it, _ in values if it.verdict is Verdict.DIFFERS]
                self.doubtful.add(not wrong, f"{page_id} {values[0][0].claim.text}: {wrong}")
        # A late label exists because its value was found, so it would flatter the recall.
        stated = [it for it in labels if it.truth is Truth.STATED and not it.is_late]
        for label in stated:
            case = f"{page_id} {label.path}: {label.value}: {honest.describe(label.span)}"
            self.recall.add(honest.is_found(label.span), case)
        for measure, plant in ((self.digits, digit_errors), (self.borrowed, borrowed)):
            for planted in plant(text, stated, seed):
                outcome, (span,) = (
                    Outcome(planted.text, check, planted.labels[0].path),
                    planted.spans,
                )
                case = f"{page_id} {planted}: {outcome.describe(span)}"
                measure.add(not outcome.is_found(span), case)
                if measure is self.digits:
                    verdicts = [judged.verdict for judged in outcome.at(span)]
                    self.differs.add(Verdict.DIFFERS in verdicts, case)
        for planted in swaps(text, stated):
            outcome = Outcome(planted.text, check, planted.labels[0].path)
            passed = [span for span in planted.spans if outcome.is_found(span)]
            case = f"{page_id} {planted}: {'; '.join(map(outcome.describe, passed))}"
            self.swaps.add(len(passed) < len(planted.spans), case)
            self.half_swaps.add(not passed, case)

    def _add_found(self, page_id: str, judged: Judged, truths: set[Truth]) -> None:
        if judged.verdict is Verdict.FOUND:
            labelled = ", ".join(sorted(truths)) or "UNLABELLED"
            case = f"{page_id} {judged.claim.path}: {labelled}, but {_describe(judged)}"
            self.precision.add(bool(truths) and truths <= {Truth.STATED, Truth.INCIDENTAL}, case)
            self.unlabelled.add(bool(truths), f"{page_id} {judged.claim.path} {judged.claim.value}")


def _describe(judged: Judged) -> str:
    said = f"{judged.claim.value} is {judged.verdict}"
    if not judged.sightings:
        return said
    first = judged.sightings[0]
    return f"{said} [{first.value}] in {first.passage.text[:110]!r}"
