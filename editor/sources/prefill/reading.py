"""Detects what kind of file was given, and reads it as that kind."""

from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

from editor.errors import Unreadable
from editor.findings import Finding, Place
from editor.page import document
from editor.sources.prefill import dataset_card, inspect_evals, lm_eval, readme
from editor.sources.prefill.includes import with_includes
from editor.sources.prefill.sheet import Sheet
from editor.sources.prefill.source import Data, Source
from editor.text import decode


class Prefill(NamedTuple):
    """Holds the values that one file gives, and notes on what it could not give."""

    kind: str
    values: dict[str, object]  # by dotted field name; the id is a suggestion
    notes: list[str]
    words: dict[str, str]  # by field: how the file itself states the value, if it does


def read_prefill(path: PurePath, read: Callable[[PurePath], bytes]) -> Prefill:
    """Return what a file states about a benchmark. `read` fetches it and its includes."""
    text, sheet = decode(read(path), str(path)), Sheet()
    if _is_markdown(path, text):
        kind = _fill_from_markdown(sheet, path, text)
    else:
        kind = _fill_from_yaml(sheet, path, text, read)
    return Prefill(kind, sheet.values, sheet.notes, sheet.words)


def _is_markdown(path: PurePath, text: str) -> bool:
    suffix = path.suffix.lower()
    if suffix in (".md", ".markdown", ".bib", ".yaml", ".yml") or _is_readme(path):
        return suffix not in (".yaml", ".yml")
    # YAML may open with `---` too, but only front matter is closed by another.
    return document.has_front_matter(text) and "\n---" in text.partition("---")[2]


def _is_readme(path: PurePath) -> bool:
    return "readme" in path.name.lower()


def _fill_from_markdown(sheet: Sheet, path: PurePath, text: str) -> str:
    data: Data = {}
    if document.has_front_matter(text):
        card = document.split(text, str(path))
        data, text = Source(str(path), card.front, card.opening).data, card.body
    if dataset_card.recognises(data, text):
        dataset_card.fill(sheet, data, text)
        readme.fill(sheet, text, only_citation=True)
        return dataset_card.KIND
    readme.fill(sheet, text)
    # Other front matter is that of a model's card, or of a page.
    if data or not (sheet.values or sheet.notes or _is_readme(path)):
        raise _unrecognised(path)
    return readme.KIND


def _fill_from_yaml(
    sheet: Sheet, path: PurePath, text: str, read: Callable[[PurePath], bytes]
) -> str:
    source = Source(str(path), text)
    if inspect_evals.recognises(source.data):
        inspect_evals.fill(sheet, source.data, path.parent)
        return inspect_evals.KIND
    if inspect_evals.is_one_challenge(source.data):
        message = "this file describes one challenge of a benchmark, not the benchmark"
        fix = "Use the eval.yaml with a `title`, in a folder above this one."
        raise source.error("name", "one-challenge", message, fix)
    data = with_includes(source, path, read)
    if not lm_eval.recognises(data):
        raise _unrecognised(path)
    lm_eval.fill(sheet, data)
    return lm_eval.KIND


def _unrecognised(path: PurePath) -> Unreadable:
    message = "this is not a kind of file that can pre-fill a page"
    fix = (
        "Give an eval.yaml of inspect_evals, a task file of lm-evaluation-harness, "
        "or the README.md of a repository or a Hugging Face dataset."
    )
    return Unreadable(Finding.error(str(path), Place(), "unknown-kind", message, fix))
