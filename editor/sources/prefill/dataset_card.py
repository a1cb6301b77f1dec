"""Reads a Hugging Face dataset card's front matter and labelled links."""

import re
from collections.abc import Iterator

from editor.sources.prefill.links import fill_paper
from editor.sources.prefill.sheet import Sheet, several
from editor.sources.prefill.source import Data, as_list, mappings

KIND = "Hugging Face dataset card"

_DATASET_KEYS = {"dataset_info", "configs", "pretty_name", "size_categories", "task_categories"}
_SHARED_KEYS = {"license", "licenses", "language", "languages"}
_MODEL_KEYS = {"base_model", "datasets", "library_name", "model-index", "model_id", "pipeline_tag"}
_TITLE = re.compile(r"^# +Dataset Card\b", re.IGNORECASE | re.MULTILINE)
_LABELLED = re.compile(
    r" {0,3}(?:[-*+] +)?\*\*(homepage|repository|paper|leaderboard)(?: \[optional\])?"
    r"(?::\*\*|\*\*:)(.*)",
    re.IGNORECASE,
)
_URL = re.compile(r"https?://(?:[^\s<>()\[\]\"`*]|\([^\s()]*\))+")
_PLACEHOLDER = re.compile(r"\[More Information Needed\]\([^()]*\)", re.IGNORECASE)
_LINK_FIELDS = {
    "homepage": "publisher.url",
    "repository": "repo_url",
    "paper": "paper.url",
    "leaderboard": "leaderboard_url",
}


def recognises(data: Data, body: str) -> bool:
    """Tell a dataset's card from a model's, and from other Markdown."""
    keys = data.keys()
    if keys & _DATASET_KEYS or _TITLE.search(body):
        return True
    return bool(keys & _SHARED_KEYS) and not keys & _MODEL_KEYS


def fill(sheet: Sheet, data: Data, body: str) -> None:
    """Put what the card states on the sheet."""
    name = sheet.text(data, "pretty_name")
    sheet.suggest_id(sheet.text(data, "paperswithcode_id") or name)
    sheet.fill("name", name)
    _licence(sheet, data)
    sheet.fill("dataset.languages", sheet.texts(data, "language") or sheet.texts(data, "languages"))
    _splits(sheet, mappings(data.get("dataset_info")), len(as_list(data.get("configs"))))
    _links(sheet, body)
    sheet.fill("tags", sheet.texts(data, "tags"))
    if data.get("size_categories") and "dataset.size" not in sheet.values:
        sheet.note("`size_categories` is ignored: it is a range, not a count.")
    if data.get("task_categories"):
        sheet.skip("category", "`task_categories` name a task's form, not what it tests")


def _licence(sheet: Sheet, data: Data) -> None:
    stated = sheet.texts(data, "license") or sheet.texts(data, "licenses")
    own = sheet.text(data, "license_name")
    names = [(own or name) if name.lower() == "other" else name for name in stated] or [own]
    if {"other", "unknown"}.isdisjoint(name.lower() for name in names):
        sheet.fill("dataset.license", ", ".join(names))
    else:
        sheet.skip("dataset.license", f'the card says "{", ".join(names)}"')


def _splits(sheet: Sheet, infos: list[Data], configurations: int) -> None:
    if any("dataset_size" in info or "download_size" in info for info in infos):
        sheet.note("`dataset_size` and `download_size` are ignored: they count bytes.")
    counts = [_counts(sheet, info) for info in infos]
    if not any(counts):
        return
    first, total = counts[0], max(len(infos), configurations)
    described = ", ".join(f"{name} ({count})" if count else name for name, count in first.items())
    if total == 1:
        sheet.fill("dataset.splits", described)
        _size(sheet, first)
        return
    sheet.skip("dataset.size", f"the card has {total} configurations, which may share items")
    if counts == [first] * total:
        sheet.fill("dataset.splits", f"{described} in each of {total} configurations")
    else:
        sheet.skip("dataset.splits", "the card does not give every configuration the same")


def _counts(sheet: Sheet, info: Data) -> dict[str, str]:
    return {
        name: sheet.text(split, "num_examples")
        for split in mappings(info.get("splits"))
        if (name := sheet.text(split, "name"))
    }


def _size(sheet: Sheet, counts: dict[str, str]) -> None:
    names = list(counts)
    if "test" not in names and len(names) > 1:
        sheet.skip("dataset.size", f"none of the {several(names, 'split')} is named test")
        return
    name = "test" if "test" in names else names[0]
    if sheet.fill("dataset.size", counts[name]):
        sheet.fill("dataset.size_note", f"Examples in the {name} split.")


def _links(sheet: Sheet, body: str) -> None:
    found: dict[str, dict[str, None]] = {}
    for line in _shown_lines(body):
        if match := _LABELLED.match(_PLACEHOLDER.sub("", line)):
            urls = (url.rstrip(".,;") for url in _URL.findall(match[2]))
            found.setdefault(match[1].lower(), {}).update(
                dict.fromkeys(filter(str.isprintable, urls))
            )
    for label, links in found.items():
        if len(links) > 1:
            sheet.skip(_LINK_FIELDS[label], f"the card gives {several([*links], 'link')}")
        elif links and label == "paper":
            fill_paper(sheet, *links)
        elif links:
            sheet.fill(_LINK_FIELDS[label], *links)


def _shown_lines(body: str) -> Iterator[str]:
    """Yield the lines outside comments and code blocks, where cards keep mere examples."""
    fence = ""
    for line in re.sub(r"<!--.*?(?:-->|\Z)", "", body, flags=re.DOTALL).splitlines():
        if fence:
            fence = "" if line.lstrip().startswith(fence) else fence
        elif opening := re.match(r"\s*(`{3,}(?!.*`)|~{3,})", line):
            fence = opening[1]
        else:
            yield line
