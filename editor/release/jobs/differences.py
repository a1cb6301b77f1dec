"""Compares the files of two releases. Whatever differs in a record gives a change."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from editor.diff.jobs.comparison import compare
from editor.diff.jobs.records import derived_changes, published_side
from editor.page.changes.change import Change
from editor.page.changes.data import leaf_changes
from editor.page.changes.location import FieldPath
from editor.page.record import record_path
from editor.page.schema.schema import Schema
from editor.release.citations import citations_path
from editor.release.edition import Edition
from editor.release.manifest import CHANGES, MANIFEST, RETRACTIONS

Json = dict[str, Any]

# These only repeat the stamp and the records.
_SUMMARIES = ("build.json", "catalogue.json", MANIFEST, CHANGES, RETRACTIONS)


def differing_files(
    old: Edition, new: Edition, old_ids: Mapping[str, str]
) -> Iterator[tuple[str, Json, Json]]:
    """Yield the path and both contents of each file that differs in more than its stamp.

    `old_ids` gives the earlier id of each renamed page, whose record comes under its new path.
    The records of added and withdrawn pages are left out. Any other missing file is empty.
    """
    moved = {record_path(was): record_path(now) for now, was in old_ids.items()}
    unpaired = {*old.pages.keys() ^ new.pages.keys(), *old_ids.values()} - {*old_ids}
    skipped = {*_SUMMARIES, *map(record_path, unpaired), *map(citations_path, new.pages)}
    files = replace(old, build=new.build).files()
    earlier = ((to, data) for path, data in files if (to := moved.get(path, path)) not in skipped)
    unmatched: dict[str, bytes] = {}  # both come in much the same order, so this stays small
    for path, data in new.files():
        if path in skipped:
            continue
        while path not in unmatched and (file := next(earlier, None)):
            unmatched[file[0]] = file[1]
        if (before := unmatched.pop(path, b"{}")) != data:
            yield path, json.loads(before), json.loads(data)
    for path, before in (*unmatched.items(), *earlier):
        yield path, json.loads(before), {}


def record_changes(old: Json, new: Json, schema: Schema) -> list[Change]:
    """List the changes between two records: those of meaning, and then all that those leave out."""
    changes: list[Change] = []
    if (old["page"], old["body"]) != (new["page"], new["body"]):
        was, now = (published_side(each["page"], each["body"], schema) for each in (old, new))
        changes += compare(was, now).changes
    told = {_field(change) for change in changes}
    if old["body"] != new["body"] and not any(change.is_in_body for change in changes):
        changes.append(
            Change.between(FieldPath(("body",)), None, "a new layout, and no new meaning")
        )
    changes += (c for c in leaf_changes(old["page"], new["page"]) if not _is_among(c, told))
    return changes + derived_changes(old, new)


def _is_among(change: Change, told: set[FieldPath]) -> bool:
    return any(_field(change).is_within(field) for field in told if field.steps)


def _field(change: Change) -> FieldPath:
    return FieldPath(change.field_steps).without_items()
