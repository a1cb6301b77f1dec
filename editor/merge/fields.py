"""Bringing their changes of fields into our front matter, by field and by list item."""

from typing import Any

from editor.page import yamltree
from editor.page.align import common, gaps
from editor.page.fields import FIELDS, FieldSpec
from editor.page.matching import item_keys
from editor.page.meaning import normal_value
from editor.page.reader import FrontMatter
from editor.page.schema import Trait
from editor.page.splice import Splicer
from editor.page.values import is_empty
from editor.page.yamltree import Mapping, Path, Sequence
from editor.text import canonical_json


class FieldMerge:
    """`data` is the merged fields and `text` their YAML. A conflict goes to the side that wins."""

    def __init__(
        self, base: FrontMatter, ours: FrontMatter, theirs: FrontMatter, *, theirs_win: bool
    ) -> None:
        self._splicer = Splicer(ours.document.front, ours.document.newline)
        self._theirs_win = theirs_win
        sides = ({**page.data, "freshness": None} for page in (base, ours, theirs))
        self.data = self._group((), FIELDS, *sides)
        self.text = self._splicer.text

    def _value(self, path: Path, spec: FieldSpec | None, base: Any, ours: Any, theirs: Any) -> Any:
        was, mine, other = (_normal(side, spec) for side in (base, ours, theirs))
        if other in (was, mine):
            return ours
        if isinstance(ours, dict) and isinstance(theirs, dict):
            base = base if isinstance(base, dict) else _defaults(spec)
            return self._group(path, spec.members if spec else {}, base, ours, theirs)
        if isinstance(ours, list) and isinstance(theirs, list):
            base = base if isinstance(base, list) else []
            if not (spec and spec.has(Trait.ORDERED)):
                return self._unordered(path, spec, base, ours, theirs)
            if (merged := _ordered(base, ours, theirs)) is not None:
                return self._write(path, merged)
        return self._write(path, theirs) if mine == was or self._theirs_win else ours

    def _group(
        self, path: Path, specs: dict[str, FieldSpec], *sides: dict[str, Any]
    ) -> dict[str, Any]:
        names = dict.fromkeys(name for side in sides for name in side)
        return {
            name: self._value((*path, name), specs.get(name), *(side.get(name) for side in sides))
            for name in names
        }

    def _unordered(
        self,
        path: Path,
        spec: FieldSpec | None,
        base: list[Any],
        ours: list[Any],
        theirs: list[Any],
    ) -> list[Any]:
        was, other = (dict(zip(item_keys(s, spec), s, strict=True)) for s in (base, theirs))
        keys = item_keys(ours, spec)
        if not self._is_written_in_full(path, ours):
            self._splicer.set(path, ours)
        kept = {}
        for index, (key, item) in enumerate(zip(keys, ours, strict=True)):
            if key in other:
                kept[index] = self._value((*path, index), spec, was.get(key), item, other[key])
            elif key not in was or (_differ(was[key], item, spec) and not self._theirs_win):
                kept[index] = item
        added = [
            item
            for key, item in other.items()
            if key not in keys
            and (key not in was or (_differ(was[key], item, spec) and self._theirs_win))
        ]
        for item in added:  # before any removal, so that the list keeps its style
            self._splicer.append(path, _without_blanks(item) if spec else item)
        for index in sorted(set(range(len(ours))) - kept.keys(), reverse=True):
            self._splicer.remove((*path, index))
        return [*kept.values(), *added]

    def _is_written_in_full(self, path: Path, items: list[Any]) -> bool:
        """Whether indexes and keys lead to the items: none is blank or in a short form."""
        node = yamltree.find(self._splicer.tree, path)
        if not isinstance(node, Sequence):
            return not items
        shapes = [isinstance(yamltree.resolve(item), Mapping) for item in node.items]
        return shapes == [isinstance(item, dict) for item in items]

    def _write(self, path: Path, value: Any) -> Any:
        self._splicer.set(path, value)
        return value


def _normal(value: Any, spec: FieldSpec | None) -> str:
    normal = normal_value(value, spec)
    return canonical_json(None if is_empty(normal) else normal)


def _differ(one: Any, other: Any, spec: FieldSpec | None) -> bool:
    return _normal(one, spec) != _normal(other, spec)


def _defaults(spec: FieldSpec | None) -> dict[str, Any]:
    return {name: member.default for name, member in spec.members.items()} if spec else {}


def _without_blanks(item: Any) -> Any:
    return {key: value for key, value in item.items() if value} if isinstance(item, dict) else item


def _ordered(base: list[str], ours: list[str], theirs: list[str]) -> list[str] | None:
    """Both sides' edits of a list whose order matters; None if two edits touch."""
    was = item_keys(base, None)
    edits = {
        (left.start, left.stop, tuple(side[right.start : right.stop]))
        for side in (ours, theirs)
        for left, right in gaps(common(was, item_keys(side, None)), len(base), len(side))
    }
    merged: list[str] = []
    end = -1
    for start, stop, items in sorted(edits):
        if start <= end:
            return None
        merged += [*base[max(end, 0) : start], *items]
        end = stop
    merged += base[max(end, 0) :]
    is_doubled = any(
        merged.count(item) > max(ours.count(item), theirs.count(item)) for item in merged
    )
    return None if is_doubled else merged
