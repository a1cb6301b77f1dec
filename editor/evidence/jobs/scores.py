"""Finds the scores that are filed under a page's id, and those out of range or repeated."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from editor.errors import Refused
from editor.evidence.jobs.files import card_paths, read_cards, read_evidence
from editor.evidence.scales import Scale
from editor.findings import Finding
from editor.rules.catalogue import REPEATED_MODEL, SCORE_RANGE
from editor.text import quoted, tidy
from editor.wiki.view import View

if TYPE_CHECKING:
    from editor.evidence.model import Evidence
    from editor.page.yamltext.jsonfile import JsonFile

MEND_THE_SCORE = "Correct it, or the metric's unit, min_score or max_score on the page."


def scale_of(view: View, page_id: str) -> Scale:
    """Return the range of the page that this id leads to. Without a readable one, none is known."""
    page = view.page_for(page_id)
    return Scale(*view.summary(page).metric) if page else Scale()


def doubtful_results(view: View, evidence: "Evidence", file: "JsonFile") -> Iterator[Finding]:
    """Yield a warning for each result that is out of range, or repeats an earlier one."""
    scale, seen = scale_of(view, evidence.canonical_id), set()
    for index, result in enumerate(evidence.results):
        if objection := scale.in_unit(result.unit).objection(result.score):
            found = file.finding(("results", index, "score"), objection, MEND_THE_SCORE)
            yield SCORE_RANGE.finding(file.path, found)
        terms = result.model_id, result.benchmark_version, result.configuration, result.unit
        if (key := (*map(tidy, terms), result.evidence_date)) in seen:
            message = f"{quoted(result.model_id)} has two results of one day, measured alike"
            fix = "Keep one, or say under configuration how they differ."
            found = file.finding(("results", index, "model_id"), message, fix)
            yield REPEATED_MODEL.finding(file.path, found)
        seen.add(key)


def models_scored(view: View, ids: Collection[str]) -> int:
    """Count the model cards that have a score under any of these ids, and can be read."""
    count = 0
    for path in card_paths(view):
        with suppress(Refused):
            data = view.snapshot.read(path) or b""
            if any(page_id.encode() in data for page_id in ids):
                count += any(map(read_cards(view, [path]).rows, ids))
    return count


def evidence_naming(view: View, ids: Collection[str]) -> list[str]:
    """List the benchmarks whose evidence is about one of these ids, or makes them its alias."""
    with suppress(Refused):  # `check` reports evidence that cannot be read
        if evidence_set := read_evidence(view):
            items = evidence_set.evidence.items()
            return [name for name, item in items if name in ids or item.canonical_id in ids]
    return []
