"""Renders a page's fields and sources under readable labels, with their changes in place."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

from editor.page.align import common, gaps
from editor.page.changes.location import FieldPath, ListItem
from editor.page.matching import item_keys
from editor.page.meaning import Meaning
from editor.page.schema.spec import FieldSpec
from editor.page.schema.traits import Trait
from editor.text import canonical_json
from editor.ui.article.changes import overlaid
from editor.ui.article.links import Options
from editor.ui.article.marks import Places
from editor.ui.article.tree import Element, Line, Span, tag
from editor.ui.changes import value_text

_LABELS = {
    "aliases": "Also known as",
    "page_kind": "Kind",
    "leaderboard_url": "Leaderboard",
    "repo_url": "Code",
    "owner_id": "Owner",
    "metric.min_score": "Minimum",
    "metric.max_score": "Maximum",
    "dataset.license": "Licence",
    "publisher.org": "Organization",
    "paper.arxiv": "arXiv",
    "harness": "Harnesses",
    "harness.lm_eval": "lm-eval",
    "harness.inspect_evals": "Inspect",
    "harness.helm": "HELM",
    "harness.opencompass": "OpenCompass",
    "harness.bigbench": "BIG-bench",
}
_LEAD = ("summary", "measures", "task_format")
_SINGLE_FIELDS = "Overview"
_TITLE = ("id", "name")  # the caller's heading shows these
_TELLING_DEFAULTS = ("metric.direction",)
_CODE = re.compile(r"(?<!`)(`{1,3})([^`]+)\1(?!`)")
_LONG = 100  # characters: in a narrow column, such a value goes below its label

_Values = Mapping[str, Any]


@lru_cache(1024)
def label_of(path: str) -> str:
    """Return what people call a field within its group, such as `Top score`."""
    words = path.rpartition(".")[2].replace("_", " ").split(" ")
    text = " ".join("URL" if word == "url" else word for word in words)
    return _LABELS.get(path, text[:1].upper() + text[1:])


def code_spans(text: str) -> list[Span]:
    """Split a field's text at its backticks, between which people write code as in Markdown."""
    if "`" not in text:
        return [Span(text)]
    parts = _CODE.split(text)
    del parts[1::3]  # the backticks
    return [Span(part, (tag("code"),) * (at % 2)) for at, part in enumerate(parts) if part]


def fields_called(label: str, names: Sequence[str]) -> list[str]:
    """List the fields that a page shows under this label, with or without their group's."""

    def labels(name: str) -> Iterator[str]:
        yield from (name, label_of(name), name.rpartition(".")[2])
        if group := name.rpartition(".")[0]:
            yield from (f"{label_of(group)} {label_of(name)}", name.replace(".", " "))
        elif name not in (*_LEAD, "sources") and not any(n.startswith(f"{name}.") for n in names):
            yield _SINGLE_FIELDS

    return [name for name in names if label.casefold() in map(str.casefold, labels(name))]


class Facts:
    """Lays out the fields of `new`, over those of `old`."""

    def __init__(self, old: Meaning, new: Meaning, options: Options, places: Places) -> None:
        self._old, self._new, self._options, self._places = old.fields, new.fields, options, places
        self._specs = (new.schema if old is new else old.schema | new.schema).fields

    def lead(self) -> Iterator[Element]:
        """Yield the fields that say in prose what the benchmark is."""
        if rows := [row for name in _LEAD for row in self._top(name)]:
            yield Element(tag("dl", "lead"), *rows)

    def groups(self) -> Iterator[Element]:
        """Yield the single fields as one group, and then each group of fields."""
        single: list[Element] = []
        groups = []
        for name in _names(self._specs, self._old, self._new):
            old, new = self._old.get(name), self._new.get(name)
            if name in (*_LEAD, "sources") or (name in _TITLE and old == new):
                continue
            if not all(value is None or isinstance(value, dict) for value in (old, new)):
                single += self._top(name)
            elif rows := list(self._members(name, old or {}, new or {}, self._specs.get(name))):
                groups.append(self._group(name, label_of(name), Element(tag("dl"), *rows)))
        if single:
            yield self._group("", _SINGLE_FIELDS, Element(tag("dl"), *single))
        yield from groups

    def sources(self) -> Iterator[Element]:
        """Yield the list of sources, if there are any to show."""
        spec = self._specs["sources"]
        sides = (fields.get("sources", []) for fields in (self._old, self._new))
        old, new = (dict(zip(item_keys(side, spec), side, strict=True)) for side in sides)
        items = [self._source(key, old.get(key, {}), new.get(key, {})) for key in new | old]
        if items := [item for item in items if self._is_wanted(item)]:
            yield self._group("sources", "Sources", Element(tag("ul"), *items), "sources")

    def _group(self, path: str, title: str, content: Element, classes: str = "") -> Element:
        label = self._places.add_label(path, Line([Span(title, is_aside=True)]))
        heading = Element(tag(self._options.heading()), label)
        return Element(tag("section", classes, data_path=path), heading, content)

    def _top(self, name: str) -> Iterator[Element]:
        return self._field(name, self._old.get(name), self._new.get(name), self._specs.get(name))

    def _members(
        self, path: str, old: _Values, new: _Values, spec: FieldSpec | None
    ) -> Iterator[Element]:
        specs = spec.members if spec else {}
        for name in _names(specs, old, new):
            inner, member = f"{path}.{name}", specs.get(name)
            default = member.default if member and inner in _TELLING_DEFAULTS else None
            # Under a key that no schema chose, an empty value is published too.
            was, now = (
                "(empty)"
                if side.get(name, "") is None
                else side.get(name, default)
                if side
                else None
                for side in (old, new)
            )
            yield from self._field(inner, was, now, member)

    def _field(self, path: str, old: Any, new: Any, spec: FieldSpec | None) -> Iterator[Element]:
        is_private = spec and spec.has(Trait.PRIVATE) and not self._options.shows_unseen
        if (old is None and new is None) or is_private:
            return
        if spec and spec.default and path not in _TELLING_DEFAULTS:
            old, new = (spec.default if value is None else value for value in (old, new))
        if isinstance(old, list) or isinstance(new, list):
            value: Element | Line = Element(tag("ul"), *self._items(path, old, new))
        else:
            value = self._value(path, old, new)
        label = self._places.add_label(path, Line([Span(label_of(path), is_aside=True)]))
        term = Element(tag("dt", title=spec.help if spec else ""), label)
        is_long = any(len(value_text(each)) > _LONG for each in (old, new))
        holder = tag("div", "long" * is_long, data_path=path)
        row = Element(holder, term, Element(tag("dd", dir="auto"), value))
        if old is not new and not value.is_changed and canonical_json(old) != canonical_json(new):
            # Two values can read alike, as 1 and "1" do.
            written = overlaid(*([Span(canonical_json(v), is_aside=True)] for v in (old, new)))
            row.children.append(Element(tag("dd", "as-written"), "As written: ", written))
        if self._is_wanted(row):
            yield row

    def _items(self, path: str, old: Any, new: Any) -> Iterator[Element]:
        was, now = _listed(old), _listed(new)
        sides = (list(map(canonical_json, side)) for side in (was, now))
        kept = [(at, at) for at in range(len(now))] if old is new else common(*sides)
        pairs = [((j, 1), was[i], now[j]) for i, j in kept]
        for gone, come in gaps(kept, len(was), len(now)):
            pairs += [((come.start, 0), was[i], None) for i in gone]
            pairs += [((j, 1), None, now[j]) for j in come]
        for _, before, after in sorted(pairs, key=lambda pair: pair[0]):
            yield Element(tag("li"), Element(tag("bdi"), self._value(path, before, after)))

    def _value(self, path: str, old: Any, new: Any) -> Line:
        now = self._spans(path, new)
        return self._places.add(path, overlaid(now if old is new else self._spans(path, old), now))

    def _spans(self, path: str, value: Any) -> list[Span]:
        if value is None:
            return []
        text, links = value_text(value), self._options.links
        if isinstance(value, bool):
            text = "yes" if value else "no"
        elif path == "metric.direction":
            text = text.replace("_", " ")
        elif path in ("domains", "refinements") and isinstance(value, dict) and "id" in value:
            rest = [value_text(item) for key, item in value.items() if key != "id"]
            text = value["id"] + (f" ({', '.join(rest)})" if rest else "")
        is_page = path.startswith("lineage.")
        link = links.to_page(text) if is_page else links.to_address(text)
        # A reviewer reads a field as it is written.
        return [Span(text, link)] if link or self._options.shows_unseen else code_spans(text)

    def _source(self, key: str, old: _Values, new: _Values) -> Element:
        path = FieldPath(("sources", ListItem(key))).path
        item = Element(tag("li", data_path=path))
        for name in _names(dict.fromkeys(("title", "url", "accessed")), old, new):
            if name in old or name in new:
                inner, kind = f"{path}.{name}", name if name in ("title", "url") else "detail"
                line = self._value(inner, old.get(name), new.get(name))
                for each in (path, inner):
                    self._places.add_label(each, line)
                label = [f"{label_of(name)} "] if kind == "detail" else []
                part = tag("span", f"source-{kind}", dir="auto", data_path=inner)
                item.children.append(Element(part, *label, line, " "))
        return item

    def _is_wanted(self, element: Element) -> bool:
        return not self._options.only_changes or element.is_changed


def _names(known: _Values, old: _Values, new: _Values) -> list[str]:
    """List the schema's fields in its order, and then a wiki's untyped ones."""
    return [*known, *sorted({*old, *new} - {*known})]


def _listed(value: Any) -> Sequence[Any]:
    if isinstance(value, list):
        return ["(empty)" if item is None else item for item in value]
    return [] if value is None else [value]
