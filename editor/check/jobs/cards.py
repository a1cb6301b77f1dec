"""Checks the scores and ids of model cards."""

from collections.abc import Iterator

from editor.evidence.coverage import place_in_card
from editor.evidence.jobs.files import CardScores, card_scores
from editor.evidence.jobs.scores import MEND_THE_SCORE, scale_of
from editor.findings import Finding
from editor.rules.catalogue import REPEATED_MODEL, SCORE_RANGE
from editor.rules.registry import Rule
from editor.text import quoted, tidy
from editor.wiki.view import View


def in_cards(view: View, changed: set[str] | None = None) -> Iterator[Finding]:
    """Yield the warnings about all cards or, given some paths, every finding about those."""
    read = card_scores(view)
    cards = {path: it for path, it in read.items() if isinstance(it, CardScores) and it.model_id}
    yield from (each for path in changed or () if isinstance(each := read[path], Finding))
    paths_by_model: dict[str, list[str]] = {}
    for path, card in cards.items():
        paths_by_model.setdefault(tidy(card.model_id), []).append(path)
    judged = {path: card for path, card in cards.items() if changed is None or path in changed}
    scored = {page_id for card in judged.values() for page_id in card.scores}
    limits = {page_id: scale_of(view, page_id).limits for page_id in scored}
    for path, (model_id, scores) in judged.items():
        if others := [other for other in paths_by_model[tidy(model_id)] if other != path]:
            message = f"{others[0]} is a card for {quoted(model_id)} too"
            fix = "Keep one card for each model: a release lists both."
            yield _finding(view, REPEATED_MODEL, path, ("model_id",), message, fix)
        for page_id, score in scores.items():
            lowest, highest = limits[page_id]
            if not lowest <= score <= highest:
                message = f"{page_id}: {scale_of(view, page_id).objection(score)}"
                at = ("benchmarks", "scores", page_id)
                yield _finding(view, SCORE_RANGE, path, at, message, MEND_THE_SCORE)


def _finding(
    view: View, rule: Rule, path: str, at: tuple[str, ...], message: str, fix: str
) -> Finding:
    place = place_in_card(view.snapshot.read_listed(path), path, at)
    return rule.finding(path, Finding.at(place, message, fix, ".".join(at)))
