from editor.diff.jobs.records import compare_contents, published_side
from editor.page.reader import read_sound_page
from editor.page.record import json_bytes, published_fields
from editor.page.schema.schema import STANDARD, Schema
from tests.rules.samples import REVIEW, page, signed

SCHEMA = Schema(frozenset(["own", "dataset.split"]))
TEXT = signed(page("dataset: {size: 1319}"), review=REVIEW)


def read(text):
    return read_sound_page(text.encode(), "sample.md", SCHEMA)


def record(**fields):
    sample = read(TEXT)
    published = {"page": published_fields(sample) | fields, "body": sample.document.clean_body}
    return "sample.json", json_bytes(published)


def test_what_is_published_means_what_its_page_means():
    sample = read(page("own: {count: 3, list: [b, a]}\ndataset: {size: 7, split: test}"))
    side = published_side(published_fields(sample), sample.document.clean_body, SCHEMA)
    assert side.meaning == sample.meaning


def test_a_page_does_not_differ_from_its_record_by_its_digests():
    assert compare_contents(record(), ("sample.md", TEXT.encode()), STANDARD).is_empty


def test_a_record_with_a_bad_value_is_compared_by_lines():
    diff = compare_contents(record(), record(category="sums"), STANDARD)
    assert "the new revision does not parse" in diff.unparsed
    assert [(c.old, c.new) for c in diff.changes] == [("category: math", "category: sums")]
