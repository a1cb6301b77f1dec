"""Reads what an eval.yaml of inspect_evals states about its benchmark."""

import re
from pathlib import PurePath

from editor.page.schema.standard import Category
from editor.sources.prefill.links import arxiv_id, fill_hub_dataset, fill_paper
from editor.sources.prefill.sheet import Sheet, several
from editor.sources.prefill.source import Data, mappings
from editor.text import lookup_key, quoted

KIND = "inspect_evals eval.yaml"

# Only groups that are a category by name. Safeguards, for one, also holds tests of capability.
_CATEGORIES = {
    "coding": Category.CODING,
    "knowledge": Category.KNOWLEDGE,
    "mathematics": Category.MATH,
    "multimodal": Category.MULTIMODAL,
    "reasoning": Category.REASONING,
}
# The other ways to fetch from Hugging Face serve models too.
_DATASET_FETCHERS = ("hf_dataset", "load_dataset")


def recognises(data: Data) -> bool:
    """Tell whether this is the eval.yaml of a whole benchmark."""
    return _has_title(data) and not data.keys().isdisjoint({"tasks", "contributors", "arxiv"})


def is_one_challenge(data: Data) -> bool:
    """Tell whether this eval.yaml is one sample, as Cybench and TheAgentCompany keep them."""
    return {"name", "sandbox"} <= data.keys() and not _has_title(data)


def _has_title(data: Data) -> bool:
    return "title" in data or "full_title" in data


def fill(sheet: Sheet, data: Data, folder: PurePath) -> None:
    """Put what the file states on the sheet."""
    tasks = [task for task in mappings(data.get("tasks")) if task.get("kind") != "maintenance"]
    names = [name for task in tasks if (name := sheet.text(task, "name"))]
    titles = (sheet.text(data, key) for key in ("common_title", "title", "full_title"))
    _identity(sheet, next(filter(None, titles), ""), folder, names)
    sheet.fill("paper.title", sheet.text(data, "paper_title"))
    _category(sheet, sheet.text(data, "group"))
    if sheet.fill("summary", sheet.text(data, "description")):
        sheet.note("summary is the file's own wording: rewrite it, or credit inspect_evals.")
    _paper(sheet, sheet.text(data, "arxiv"))
    _size(sheet, tasks, names)
    _dataset(sheet, mappings(data.get("external_assets")))
    _human_baseline(sheet, tasks)
    sheet.fill("harness.inspect_evals", ", ".join(names))
    sheet.fill("tags", sheet.texts(data, "tags"))
    if data.get("contributors"):
        sheet.skip("publisher.authors", "`contributors` wrote the implementation")


def _identity(sheet: Sheet, title: str, folder: PurePath, tasks: list[str]) -> None:
    head, colon, _ = title.partition(": ")
    # What precedes a colon may be a series or a slogan, so another name has to bear it out.
    name = head if lookup_key(head) in map(lookup_key, [folder.name, *tasks]) else title
    # A file that was copied out of its package may lie in a folder such as Downloads.
    is_named = lookup_key(folder.name) in map(lookup_key, [head, *tasks])
    if folder.parent.name == "inspect_evals" or (folder.name and is_named):
        sheet.suggest_id(folder.name)
    else:
        sheet.suggest_id(tasks[0] if len(tasks) == 1 else name)
    if sheet.fill("name", name.strip()) and colon and name == title:
        sheet.note("name is the file's whole title: shorten it to the benchmark's name.")


def _category(sheet: Sheet, group: str) -> None:
    if category := _CATEGORIES.get(group.lower()):
        sheet.fill("category", category)
    elif group:
        sheet.skip("category", f"the group {quoted(group)} is not one of the categories")


def _paper(sheet: Sheet, stated: str) -> None:
    urls = re.split(r"[,\s]+(?=https?://)", stated)
    if len(urls) > 1:
        sheet.skip("paper", f"`arxiv` holds {several(urls, 'link')}")
    elif arxiv_id(stated):
        fill_paper(sheet, stated)
    elif re.fullmatch(r"\d{4}\.\d{4,5}", stated):
        sheet.fill("paper.arxiv", stated)
    elif stated:
        sheet.skip("paper", f"`arxiv` holds {stated}, which is not on arXiv and may be no paper")


def _size(sheet: Sheet, tasks: list[Data], names: list[str]) -> None:
    if len(tasks) == 1:
        if sheet.fill("dataset.size", sheet.text(tasks[0], "dataset_samples")):
            note = " ".join(["Samples in the inspect_evals task", *names])
            sheet.fill("dataset.size_note", f"{note}.")
            sheet.note("dataset.size is what the task runs, which may be part of the dataset.")
        return
    sizes = [
        f"{sheet.text(task, 'name')}: {size}"
        for task in tasks
        if (size := sheet.text(task, "dataset_samples"))
    ]
    if sizes:
        reason = f"the file gives {several(sizes, 'task size')}, and tasks may share samples"
        sheet.skip("dataset.size", reason)


def _dataset(sheet: Sheet, assets: list[Data]) -> None:
    assets = [asset for asset in assets if asset.get("type") != "git_dependency"]
    sources = list(dict.fromkeys(sheet.text(asset, "source") for asset in assets))
    if len(sources) > 1:
        sheet.skip("dataset.url", f"the eval fetches {len(sources)} different assets")
    elif any(
        asset.get("type") == "huggingface" and asset.get("fetch_method") in _DATASET_FETCHERS
        for asset in assets
    ):
        fill_hub_dataset(sheet, sources[0])
    elif any(sources):
        sheet.skip("dataset.url", f"the file does not say that {sources[0]} is the dataset")


def _human_baseline(sheet: Sheet, tasks: list[Data]) -> None:
    stated = [task.get("human_baseline") for task in tasks]
    if not (baselines := mappings(stated)):
        return
    if any(other != baselines[0] for other in stated):
        sheet.skip("metric.human_baseline", "it is not the same for every task")
        return
    metric, score, source = (sheet.text(baselines[0], key) for key in ("metric", "score", "source"))
    if sheet.fill("metric.human_baseline", score):
        sheet.fill("metric.name", metric)
        citing = f", citing {source}" if source else ""
        note = f"inspect_evals gives a human {metric or 'score'} of {score}{citing}"
        sheet.fill("metric.baseline_note", note)
        sheet.note(
            f"metric.human_baseline is {score} as stated, with no scale: "
            "check it against its source, and match it to metric.max_score."
        )
