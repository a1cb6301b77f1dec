"""Reads `models_covered` from model cards. Others write those, so only a few keys are read."""

import math
import re
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from editor.errors import in_file
from editor.findings import Place
from editor.page.document import has_front_matter, split
from editor.page.yamltext import parser as yamlparser
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.skim import skim
from editor.page.yamltext.tree import Mapping, Node, Scalar
from editor.text import decode

_KEYS = frozenset({"model_id", "display_name", "provider", "provider_display", "benchmarks", "<<"})
_BENCHMARK_KEYS = ("scores", "benchmark_as_of", "benchmark_source")
_NUMBER = re.compile(r"[-+]?([0-9]{1,99}\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


class Card(NamedTuple):
    """What a release takes from one model card."""

    details: dict[str, str | None]  # what all of its rows share
    scores: dict[str, int | float]


class Coverage:
    """The models that have a score on each benchmark."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self._by_page: dict[str, list[Card]] = {}
        for card in cards:
            for page_id in card.scores:
                self._by_page.setdefault(page_id, []).append(card)

    def rows(self, page_id: str) -> list[dict[str, Any]]:
        """Return a page's `models_covered`, as it is published."""
        cards = self._by_page.get(page_id, [])
        rows: list[dict[str, Any]] = [{**c.details, "score": c.scores[page_id]} for c in cards]
        return sorted(rows, key=lambda row: (-row["score"], row["display_name"].lower()))


def read_card(data: bytes, path: str) -> Card | None:
    """Read a model card, or return None for a Markdown file that is no card."""
    text = decode(data, path)
    if not has_front_matter(text):
        return None
    document = split(text, path)
    with in_file(path, lines_above=document.lines_above_front, rule="model-card"):
        return _card(document.front, path)


def place_in_card(data: bytes, path: str, at: yamltree.Path) -> Place:
    """Find where a readable card writes a value."""
    document = split(decode(data, path), path)
    root = skim(document.front, _KEYS)
    line, column = Place.at(document.front, yamltree.offset_of(root, at))
    return Place(line + document.lines_above_front, column)


def _card(front: str, path: str) -> Card | None:
    root = skim(front, _KEYS)
    if not (model_id := _text(root, "model_id")):
        return None
    provider = _text(root, "provider") or PurePosixPath(path).parent.name
    details = {
        "model_id": model_id,
        "display_name": _text(root, "display_name") or model_id,
        "provider": provider,
        "provider_display": _text(root, "provider_display") or provider,
        "as_of": _text(root, "benchmarks", "benchmark_as_of"),
        "source": _text(root, "benchmarks", "benchmark_source"),
        "attribution": "unverified-legacy",
    }
    node = yamltree.find(root, ("benchmarks", "scores"))
    scores = yamltree.resolve(node) if node else None
    benchmarks = yamltree.find(root, ("benchmarks",))
    for holder in (root, benchmarks, scores):
        for key, _ in holder.repeated if isinstance(holder, Mapping) else ():
            if holder is not benchmarks or key.text in _BENCHMARK_KEYS:
                raise yamlparser.error_at(
                    front, key.start, f"{key.text} is written twice", "Keep one of the two."
                )
    written = yamltree.members(scores) if isinstance(scores, Mapping) else {}
    numbers = {page_id: _number(value) for page_id, (_, value) in written.items()}
    return Card(details, {page_id: n for page_id, n in numbers.items() if n is not None})


def _text(root: Node, *path: str) -> str | None:
    node = yamltree.find(root, path)
    value = yamltree.as_data(node) if node else None
    return value if value and isinstance(value, str) else None


def _number(node: Node) -> int | float | None:
    node = yamltree.resolve(node)
    if not isinstance(node, Scalar) or node.style or not _NUMBER.fullmatch(node.text):
        return None
    number = int(node.text) if node.text.lstrip("+-").isdigit() else float(node.text)
    return number if math.isfinite(number) else None
