import json
import pickle
from collections import defaultdict

import jsonschema
import pytest

from editor import api
from editor.errors import UsageError
from editor.page.digest_v1 import canonical_v1
from editor.page.reader import read_page
from editor.page.record import published_fields
from editor.page.schema.own import TYPES
from editor.rules.settings import read_settings
from tests.support.wiki import page_text

SETTINGS = """categories = ["tool-use"]
[fields.license_url]
type = "url"
description = "Where the licence is."
[fields.dataset.format]
choices = ["JSONL", "parquet"]
[fields."metric.shots"]
type = "list of integer"
[fields.gated]
type = "boolean"
"""
UNTYPED = 'extra_fields = ["x"]'


def typed(name, choices=("a", "b")):
    listed = f"choices = {json.dumps(choices)}" if name.endswith("choice") else ""
    return f'[fields.x]\ntype = "{name}"\n{listed}'


def schema_of(settings):
    return read_settings(settings.encode(), "benchwiki.toml").page_schema


def page_with(front, schema):
    return read_page(page_text(front=f"{front}\n").encode(), "sums.md", schema)


def settle(wiki, settings):
    wiki.write("benchwiki.toml", settings)
    wiki.commit()


@pytest.mark.parametrize(
    ("name", "written", "value"),
    [
        ("text", "12", "12"),
        ("integer", "1,319", 1319),
        ("number", "0.50", 0.5),
        ("boolean", "no", False),
        ("date", "March 2024", "2024-03"),
        ("choice", "A", "a"),
        ("list", "one", ["one"]),
        ("list of choice", "[B, a, b]", ["b", "a", "b"]),
    ],
)
def test_values_are_read_as_the_standard_ones_are(name, written, value):
    page = page_with(f"x: {written}", schema_of(typed(name)))
    assert json.dumps(published_fields(page)["x"]) == json.dumps(value)


@pytest.mark.parametrize(
    ("front", "field", "line", "fix"),
    [
        ("license_url: MIT", "license_url", 11, "https://"),
        ("licence_url: https://example.org", "licence_url", 11, 'Did you mean "license_url"?'),
        ("metric:\n  shots:\n  - 1\n  -\n  - few", "metric.shots[2]", 15, "digits"),
        ("gated: [true]", "gated", 11, "quotes"),
    ],
)
def test_a_fault_has_its_place_and_fix(front, field, line, fix):
    (flaw,) = page_with(front, schema_of(SETTINGS)).flaws
    assert (flaw.field, flaw.line) == (field, line)
    assert fix in flaw.fix


@pytest.mark.parametrize(
    "written",
    [
        *("", '""', "[]", "{}", '" "', "null", "unknown", "0", "1", "1.0", "1.00", '"1.0"', "2024"),
        *("true", "yes", "a", "A", '" a "', '"a  b"', '" https://example.org "', "2024-03-01"),
        *("[a, '', b]", "[b, a, b]", "[1.0, 1]", "['1.0']", "[null]", "[[]]", "[' a']"),
    ],
)
def test_no_settings_give_one_digest_two_records_or_one_record_two_digests(written):
    names = [*TYPES, *(f"list of {name}" for name in TYPES)]
    pages = [page_with(f"x: {written}", schema_of(s)) for s in [UNTYPED, *map(typed, names)]]
    records, meanings = defaultdict(set), defaultdict(set)
    for page in (page for page in pages if not page.flaws):
        record, meaning = json.dumps(published_fields(page)), page.meaning.canonical()
        records[meaning].add(record)
        meanings[record].add((meaning, canonical_v1(page)))
        if canonical_v1(page) == canonical_v1(pages[0]):
            assert record == json.dumps(published_fields(pages[0]))
    assert {len(found) for found in (*records.values(), *meanings.values())} == {1}


@pytest.mark.long
def test_giving_a_key_a_type_keeps_changes_or_refuses_each_page_by_its_value(wiki):
    settle(wiki, UNTYPED)
    for name, value in {"same": "true", "other": "yes", "unfit": "maybe"}.items():
        wiki.approved(name, front=f"x: {value}\n")
    wiki.approved("without")
    before = wiki.release()
    settle(wiki, typed("boolean"))
    states = [wiki.state(name) for name in ("same", "without", "other", "unfit")]
    assert states == ["approved", "approved", "changed", "invalid"]
    wiki.ok(["verify", str(wiki.out)])
    after = {name: record["page"] for name, record in wiki.release().items()}
    assert after == {name: before[name]["page"] for name in ("same", "without")}
    assert "x" not in after["without"]
    settle(wiki, UNTYPED)
    assert wiki.release().keys() == before.keys()


def test_a_diff_spans_a_change_of_choices(wiki):
    wiki.draft(front="x: a\n")
    settle(wiki, typed("choice"))
    wiki.write("benchwiki.toml", typed("choice", ["c"]))
    wiki.edit("sums", "x: a", "x: c")
    assert [change[1:] for change in wiki.changes()] == [("x", "a", "c")]


def test_new_page_templates_and_updates_follow(wiki):
    wiki.write("benchwiki.toml", SETTINGS)
    wiki.write("templates/own.md", "---\ngated: no\n---\nIt comes as {{ dataset.format }}.\n")
    values = "--set name=Tools --set category=Tool_Use --set dataset.format=jsonl"
    wiki.ok(f"new-page tools --template own {values} --set metric.shots=5,0")
    assert "It comes as JSONL." in wiki.text("tools")
    assert "license_url" not in wiki.text("tools")
    with api.Wiki.open(wiki.root) as opened:
        api.update_page(opened, "tools", {"gated": "yes"})
        with pytest.raises(UsageError, match="cannot be"):
            api.update_page(opened, "tools", {"dataset.format": "xml"})
        fields = api.read_fields(opened, "tools")
    assert (fields["category"], fields["gated"]) == ("tool-use", True)
    assert fields["metric"]["shots"] == [5, 0]


@pytest.mark.long
def test_own_values_are_merged_released_and_imported(wiki):
    wiki.ok("init")
    wiki.draft(front="gated: no\nmetric:\n  shots: [5, 3]\n")
    wiki.edit("sums", "category: math", "category: tool-use")
    settle(wiki, SETTINGS)
    wiki.git("switch", "--create", "other")
    wiki.edit("sums", "[5, 3]", "[5, 3, 0]")
    wiki.commit()
    wiki.git("switch", "-")
    wiki.edit("sums", "gated: no\nmetric:\n  shots: [5", "gated: yes\nmetric:\n  shots: [8, 5")
    wiki.commit()
    wiki.git("merge", "--no-edit", "other")
    wiki.sign("sums")
    page = wiki.release()["sums"]["page"]
    assert (page["category"], page["gated"]) == ("tool-use", True)
    assert page["metric"]["shots"] == [8, 5, 3, 0]
    record = str(wiki.out / "benchmarks/sums.json")
    compared = wiki.ok(["diff", "--files", "pages/sums.md", record, "--format", "json"]).json
    assert not any(each["changes"] for each in compared["pages"])
    wiki.git("rm", "pages/sums.md")
    wiki.ok(["import", record])
    assert wiki.state() == "approved"


def test_the_json_schema_follows(wiki):
    wiki.write("benchwiki.toml", SETTINGS)
    schema = wiki.ok("schema").json
    is_valid = jsonschema.Draft202012Validator(schema).is_valid
    page = {"id": "sums", "name": "Sums", "category": "tool-use"}
    assert is_valid(page | {"dataset": {"format": "JSONL"}, "metric": {"shots": [1]}})
    for wrong in ({"gated": 3}, {"dataset": {"format": "xml"}}, {"metric": {"shots": ["few"]}}):
        assert not is_valid(page | wrong)
    assert schema["properties"]["license_url"]["description"] == "Where the licence is."


def test_a_schema_is_a_value():
    schema = schema_of(SETTINGS)
    assert schema.read_categories(["Tool use"]) == ["tool-use"]
    assert pickle.loads(pickle.dumps(schema)) == schema == schema | schema
    others = [UNTYPED, typed("text"), typed("list"), typed("choice"), typed("choice", ["a"]), ""]
    assert len({schema_of(each).fingerprint for each in [*others, 'categories = "x"']}) == 7


@pytest.mark.parametrize(
    ("settings", "line", "words"),
    [
        ('[fields.summary]\ntype = "text"', 1, "is a standard field"),
        ('[fields.a]\ntype = "url"\n[fields.dataset.size]\ntype = "text"', 3, "standard field"),
        ('[fields."freshness.x"]\ntype = "text"', 1, "cannot be inside"),
        ('[fields."a b"]\ntype = "text"', 1, "is not a field's name"),
        ('[fields.a]\ntype = "url"\n[fields.x]\ntype = "interger"', 4, 'Did you mean "integer"'),
        ('[fields.x]\ntype = "number"\nchoices = [\n"1"]', 3, "cannot go with the type number"),
        ('[fields.x]\ntype = "text"\ndefault = "a"', 3, "would change what is published"),
        ('[fields.x]\ntype = "choice"', 1, "nothing to choose from"),
        ('[fields.x]\nchoices = ["a-b", "A B"]', 2, "lists both"),
        ('[fields.x]\ndescription = "Words."', 1, "type is missing"),
        ('[fields]\nx = "url"', 2, "is not a table"),
        ('[fields.x]\ntype = "url"\ncategories = ["a"]', 3, "Move it above"),
        ('\ncategories = ["long_context"]', 2, "is a standard category"),
        ('[tool.benchwiki.fields.x]\n# type\ntype = "link"', 3, "Use one of"),
    ],
)
def test_bad_settings_are_located_and_explained(settings, line, words):
    with pytest.raises(UsageError) as raised:
        schema_of(settings)
    (finding,) = raised.value.findings
    assert finding.line == line
    assert words in f"{finding.message} {finding.fix}"


@pytest.mark.parametrize(
    ("value", "before", "after"),
    [
        ("yes", UNTYPED, typed("boolean")),
        ("yes", typed("boolean"), UNTYPED),
        ("maybe", UNTYPED, typed("boolean")),
    ],
)
@pytest.mark.long
def test_a_new_type_does_not_bring_back_an_earlier_approval(wiki, value, before, after):
    settle(wiki, before)
    wiki.approved("sums", "other")
    wiki.edit("sums", "tags:", f"x: {value}\ntags:")
    wiki.sign("sums")
    wiki.release("--tag first")
    settle(wiki, after)
    assert list(wiki.release()) == ["other"]
    wiki.edit("sums", f"x: {value}", "x: false")
    wiki.sign("sums")
    assert wiki.release()["sums"]["page"]["x"] is False
