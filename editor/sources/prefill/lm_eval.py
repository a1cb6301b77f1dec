"""Reads what a task or group file of lm-evaluation-harness states about its benchmark."""

from editor.page.schema.standard import Direction
from editor.sources.prefill.links import fill_hub_dataset
from editor.sources.prefill.sheet import Sheet, several
from editor.sources.prefill.source import Data, as_list, mappings
from editor.text import quoted

KIND = "lm-evaluation-harness task"

_OWN_KEYS = {"dataset_path", "output_type", "metric_list", "doc_to_text", "aggregate_metric_list"}
_COMPANIONS = {"group", "class", "recipe"}
_FORMATS = {
    "multiple_choice": "Multiple choice, scored by the likelihood of each option.",
    "generate_until": "Text generation.",
    "loglikelihood": "The likelihood of a given continuation.",
    "loglikelihood_rolling": "The likelihood of a whole text.",
}
_SPLITS = {
    "training_split": "training",
    "validation_split": "validation",
    "test_split": "testing",
    "fewshot_split": "few-shot examples",
}
_DIRECTIONS = {"true": Direction.HIGHER_IS_BETTER, "false": Direction.LOWER_IS_BETTER}
# The harness's own metrics that a task need not mark as lower-is-better.
_LOWER_BY_DEFAULT = {
    *("perplexity", "word_perplexity", "byte_perplexity", "bits_per_byte", "brier_score", "ter")
}


def recognises(data: Data) -> bool:
    """Tell whether this is a task or group file, once its includes are merged in."""
    keys = data.keys()
    return bool(keys & _OWN_KEYS or ("task" in keys and keys & _COMPANIONS))


def fill(sheet: Sheet, data: Data) -> None:
    """Put what the file states on the sheet."""
    is_group = "group" in data and isinstance(data.get("task", []), list)
    name = sheet.text(data, "group" if is_group else "task")
    sheet.suggest_id(name)
    if not sheet.fill("harness.lm_eval", name):
        sheet.skip("harness.lm_eval", "the file names no task; it may be a template for others")
    if alias := sheet.text(data, "group_alias" if is_group else "task_alias"):
        sheet.skip("name", f"the alias {quoted(alias)} only labels a row of results")
    _dataset(sheet, data)
    _format(sheet, sheet.text(data, "output_type"))
    _metric(sheet, as_list(data.get("aggregate_metric_list" if is_group else "metric_list")))
    if data.get("description"):
        sheet.skip("summary", "`description` is part of the prompt")
    if data.get("tag"):
        sheet.skip("tags", "`tag` selects tasks to run together")


def _dataset(sheet: Sheet, data: Data) -> None:
    if data.get("custom_dataset"):
        sheet.skip("dataset.url", "the task loads its data with code of its own")
    else:
        fill_hub_dataset(sheet, sheet.text(data, "dataset_path"))
    uses = [f"{name} for {use}" for key, use in _SPLITS.items() if (name := sheet.text(data, key))]
    if uses:
        sheet.fill("dataset.splits", f"lm-evaluation-harness uses {', '.join(uses)}")
    if any(metadata.get("num_samples") for metadata in mappings(data.get("metadata"))):
        sheet.skip("dataset.size", "`metadata.num_samples` does not say what it counts")


def _format(sheet: Sheet, output_type: str) -> None:
    if not sheet.fill("task_format", _FORMATS.get(output_type, "")) and output_type:
        sheet.skip("task_format", f"the output type {quoted(output_type)} is not known")


def _metric(sheet: Sheet, entries: list[object]) -> None:
    metrics = [entry if isinstance(entry, dict) else {"metric": entry} for entry in entries]
    names = list(dict.fromkeys(sheet.text(metric, "metric") or "unnamed" for metric in metrics))
    if len(names) > 1:
        sheet.skip("metric", f"the file has {several(names, 'metric')} and marks none as the main")
    elif metrics and sheet.fill("metric.name", sheet.text(metrics[0], "metric")):
        stated = {sheet.text(metric, "higher_is_better").lower() for metric in metrics} - {""}
        if len(stated) == 1 and stated <= _DIRECTIONS.keys():
            sheet.fill("metric.direction", _DIRECTIONS[stated.pop()])
        elif stated:
            sheet.skip("metric.direction", "`higher_is_better` is not plainly true or false")
        elif names[0] in _LOWER_BY_DEFAULT:
            sheet.fill("metric.direction", Direction.LOWER_IS_BETTER)
