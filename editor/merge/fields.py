"""Merges their changes into our front matter, by field and by list item."""

from collections import Counter
from itertools import groupby
from typing import Any, Literal, NamedTuple

from editor.page.align import common, gaps
from editor.page.matching import item_keys
from editor.page.meaning import normal_value
from editor.page.reader import FrontMatter
from editor.page.schema.spec import FieldSpec
from editor.page.schema.traits import Trait
from editor.page.yamltext import tree as yamltree
from editor.page.yamltext.scalars import is_empty
from editor.page.yamltext.tree import Mapping, Path, Sequence
from editor.text import canonical_json

# Each splice parses the front matter again. A field that would need more is written out whole.
_MAX_BYTES_PARSED = 2_000_000
# In these groups, these members make one statement: each says what the others are true of.
_ONE_STATEMENT: dict[Path, tuple[str, ...]] = {
    ("saturation",): ("top_score", "as_of", "note"),
    ("dataset",): ("size", "size_note"),
}


class _Edit(NamedTuple):
    action: Literal["set", "append", "remove"]
    path: Path
    value: Any = None


class FieldMerge:
    """Merges three front matters into `data`. A conflict goes to the side that wins."""

    def __init__(
        self, base: FrontMatter, ours: FrontMatter, theirs: FrontMatter, *, theirs_win: bool
    ) -> None:
        self._ours, self._theirs, self._theirs_win = ours, theirs, theirs_win
        self.schema = ours.schema
        self._edits: list[_Edit] = []
        sides = ({**page.data, "freshness": None} for page in (base, ours, theirs))
        self.data = self._group((), self.schema.fields, *sides)

    def text(self) -> str:
        """Return our front matter, edited until it holds `data`."""
        document = self._ours.document
        splicer = self._ours.splicer()
        most = _MAX_BYTES_PARSED // (len(document.front) + len(self._theirs.document.front))
        for name, group in groupby(self._edits, lambda edit: str(edit.path[0])):
            if len(edits := list(group)) > max(most, 2):
                edits = [_Edit("set", (name,), self.data[name])]
            for action, path, value in edits:
                if action == "remove":
                    splicer.remove(path)
                else:
                    write = splicer.set if action == "set" else splicer.append
                    write(path, _without_blanks(value))
        return splicer.text

    def _value(self, path: Path, spec: FieldSpec | None, base: Any, ours: Any, theirs: Any) -> Any:
        was, mine, other = (_normal(side, spec) for side in (base, ours, theirs))
        if other in (was, mine):
            return ours
        if (
            isinstance(ours, dict)
            and isinstance(theirs, dict)
            and (spec or _only_adds(base, ours, theirs))
        ):
            base = base if isinstance(base, dict) else _defaults(spec)
            return self._group(path, spec.members if spec else {}, base, ours, theirs)
        if isinstance(ours, list) and isinstance(theirs, list):
            base = base if isinstance(base, list) else []
            if spec and not spec.has(Trait.ORDERED):
                return self._unordered(path, spec, base, ours, theirs)
            is_own = spec is None or spec.has(Trait.OWN)
            if (merged := _ordered(base, ours, theirs, apart=is_own)) is not None:
                return self._write(path, merged)
        return self._write(path, theirs) if mine == was or self._theirs_win else ours

    def _group(
        self, path: Path, specs: dict[str, FieldSpec], *sides: dict[str, Any]
    ) -> dict[str, Any]:
        base, ours, theirs = sides
        tied = _ONE_STATEMENT.get(path, ())
        disputed = [n for n in tied if _differ(ours.get(n), theirs.get(n), specs[n])]
        if all(
            any(_differ(base.get(n), side.get(n), specs[n]) for n in disputed)
            for side in (ours, theirs)
        ):
            # With the loser's values as the base, the winner's statement is taken whole.
            loser = ours if self._theirs_win else theirs
            sides = base | {name: loser.get(name) for name in disputed}, ours, theirs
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
        first_edit = len(self._edits)
        kept = {}
        for index, (key, item) in enumerate(zip(keys, ours, strict=True)):
            if key in other:
                kept[index] = self._item((*path, index), spec, was.get(key), item, other[key])
            elif key not in was or (_differ(was[key], item, spec) and not self._theirs_win):
                kept[index] = item
        own = set(keys)
        added = [
            item
            for key, item in other.items()
            if key not in own
            and (key not in was or (_differ(was[key], item, spec) and self._theirs_win))
        ]
        # Additions come before any removal, so that the list keeps its style.
        self._edits += (_Edit("append", path, item) for item in added)
        gone = sorted(set(range(len(ours))) - kept.keys(), reverse=True)
        self._edits += (_Edit("remove", (*path, index)) for index in gone)
        merged = [*kept.values(), *added]
        node = yamltree.find(self._ours.tree, path)
        if not (isinstance(node, Sequence) and len(node.items) == len(ours)):
            self._write_instead(first_edit, path, merged)  # no index leads to the right item
        return merged

    def _item(self, path: Path, spec: FieldSpec | None, *sides: Any) -> Any:
        first_edit = len(self._edits)
        merged = self._value(path, spec, *sides)
        if not isinstance(yamltree.find(self._ours.tree, path), Mapping):
            self._write_instead(first_edit, path, merged)  # a bare URL has no keys to edit
        return merged

    def _write_instead(self, first_edit: int, path: Path, value: Any) -> None:
        if len(self._edits) > first_edit:
            self._edits[first_edit:] = [_Edit("set", path, value)]

    def _write(self, path: Path, value: Any) -> Any:
        is_in_item = any(isinstance(step, int) for step in path)
        is_deleted = is_empty(value) if is_in_item else not self._theirs.is_written(path)
        self._edits.append(_Edit("remove", path) if is_deleted else _Edit("set", path, value))
        return value


def _normal(value: Any, spec: FieldSpec | None) -> str:
    normal = normal_value(value, spec)
    return canonical_json(None if is_empty(normal) else normal)


def _only_adds(base: Any, *sides: dict[str, Any]) -> bool:
    """Tell whether the sides only added keys. In a wiki's own field even an empty one counts."""
    had = base.keys() if isinstance(base, dict) else set()
    return all(
        had <= side.keys() and not any(is_empty(side[k]) for k in side.keys() - had)
        for side in sides
    )


def _differ(one: Any, other: Any, spec: FieldSpec | None) -> bool:
    return _normal(one, spec) != _normal(other, spec)


def _defaults(spec: FieldSpec | None) -> dict[str, Any]:
    return {name: member.default for name, member in spec.members.items()} if spec else {}


def _without_blanks(value: Any) -> Any:
    if isinstance(value, dict):
        return {k: _without_blanks(item) for k, item in value.items() if not is_empty(item)}
    return list(map(_without_blanks, value)) if isinstance(value, list) else value


def _ordered(
    base: list[Any], ours: list[Any], theirs: list[Any], *, apart: bool
) -> list[Any] | None:
    """Return a list whose order matters with both sides' edits, or None if they clash.

    With `apart`, edits also clash if they touch: a wiki's own list may be a pair or a range.
    """
    was, mine, other = (item_keys(side, None) for side in (base, ours, theirs))
    edits = {
        (left.start, left.stop, tuple(side[right.start : right.stop]))
        for side in (mine, other)
        for left, right in gaps(common(was, side), len(was), len(side))
    }
    merged: list[str] = []
    done, previous = 0, None
    for start, stop, keys in sorted(edits):
        if start < done or (start, stop) == previous or (apart and previous and start == done):
            return None
        merged += [*was[done:start], *keys]
        done, previous = stop, (start, stop)
    merged += was[done:]
    # A move is a removal and an addition, which must neither double a name nor bring one back.
    is_doubled = Counter(merged) - (Counter(mine) | Counter(other))
    if is_doubled or set(merged) & (set(was) - (set(mine) & set(other))):
        return None
    spellings = dict(zip([*was, *other, *mine], [*base, *theirs, *ours], strict=True))
    return [spellings[key] for key in merged]
