"""Finds the fields of a page that a harness file, a dataset card or a host's API states."""

from pathlib import PurePath
from typing import TypeAlias

from editor.sources.prefill import dataset_card, inspect_evals, lm_eval
from editor.sources.prefill.sheet import Sheet
from editor.sources.prefill.source import Data, as_list

Stated: TypeAlias = list[tuple[str, str]]  # a field, and one value of it

# The other fields that pre-filling knows are guesses, or its own wording.
_FACTS = (
    *("name", "dataset.size", "dataset.license", "dataset.languages", "dataset.url", "repo_url"),
    *("paper.title", "paper.arxiv", "paper.url", "metric.name", "metric.human_baseline"),
    *("harness.lm_eval", "harness.inspect_evals"),
)


def stated_by(data: object) -> Stated:
    """Return the facts in a JSON or YAML file of a known kind."""
    sheet = Sheet()
    if not isinstance(data, dict):
        return []
    if inspect_evals.recognises(data):
        inspect_evals.fill(sheet, data, PurePath())
        sheet.values.pop("name", None)  # a title, which says more than the name
    elif lm_eval.recognises(data):
        lm_eval.fill(sheet, data)
    elif isinstance(card := data.get("cardData"), dict):
        return stated_by_card(card, "")
    elif "full_name" in data and "html_url" in data:
        _fill_from_github(sheet, data)
    return _facts(sheet)


def stated_by_card(data: Data, body: str) -> Stated:
    """Return the facts in the front matter of a dataset card."""
    sheet = Sheet()
    if dataset_card.recognises(data, body):
        dataset_card.fill(sheet, data, "")
    return _facts(sheet)


def _fill_from_github(sheet: Sheet, repository: Data) -> None:
    sheet.fill("repo_url", sheet.text(repository, "html_url"))
    licence = repository.get("license")
    if isinstance(licence, dict) and (name := sheet.text(licence, "spdx_id")) != "NOASSERTION":
        sheet.fill("dataset.license", name)


def _facts(sheet: Sheet) -> Stated:
    return [(field, str(value)) for field in _FACTS for value in as_list(sheet.values.get(field))]
