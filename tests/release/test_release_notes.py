"""No change to a published file can be missing from the notes."""

import json
import random
from copy import deepcopy
from dataclasses import dataclass

from pydantic import ValidationError

from editor.diff.jobs.comparison import PageDiff, PageStatus
from editor.diff.views.markdown import page_sections
from editor.page.schema.schema import STANDARD
from editor.release.jobs.differences import differing_files, record_changes
from editor.release.manifest import Build
from tests.support.wiki import PROJECT

RECORD = json.loads(
    (PROJECT / "tests/compatibility/879b341/first/benchmarks/sums.json").read_text()
)
RECORD["amendments"] = [{"by": "amender", "reason": "A typo."}, {"by": "other", "reason": "More."}]
RECORD["not_invented_yet"] = {"flag": True, "nothing": None, "list": [1, 2]}


def places(value, at=()):
    steps = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for step in steps:
        yield (*at, step)
        yield from places(value[step], (*at, step))


def mutations(value, chance):
    if isinstance(value, list):
        return [value[::-1], value[1:], value + value[:1]]
    if isinstance(value, str):
        return [f"{value}{chance.choice('xyz')}", f"{value} ", "2025-01-02"]
    if isinstance(value, bool):
        return [not value, int(value)]
    if isinstance(value, dict):
        return [value | {"new_key": None}]
    return [chance.randrange(2, 99)] if value is None else [value + 1, float(value), None]


def test_any_change_to_any_value_of_a_record_is_told():
    chance, told = random.Random(1), 0
    for *parents, last in places(RECORD):
        changed = holder = deepcopy(RECORD)
        for step in parents:
            holder = holder[step]
        for mutated in mutations(holder[last], chance):
            holder[last] = mutated
            if json.dumps(changed) == json.dumps(RECORD):
                continue
            try:
                changes = record_changes(RECORD, changed, STANDARD)
            except ValidationError:  # no release holds such a page
                assert [*parents, last][0] == "page"
                continue
            sections = page_sections([PageDiff("sums", PageStatus.MODIFIED, changes)], "#")
            assert "| Where |" in "".join(sections), (parents, last, holder[last])
            told += 1
    assert told > 200


@dataclass
class Files:
    content: dict
    pages: dict
    build: Build = None

    def files(self):
        return ((path, json.dumps(value).encode()) for path, value in self.content.items())


def test_files_that_are_no_records_are_compared_too():
    old = Files({"benchmarks/a.json": {"x": 1}, "gone.json": {"y": 1}}, {"a": None})
    new = Files({"redirects.json": {"a": "b"}, "benchmarks/b.json": {"x": 1}}, {"b": None})
    assert list(differing_files(old, new, {})) == [
        ("redirects.json", {}, {"a": "b"}),
        ("gone.json", {"y": 1}, {}),
    ]
