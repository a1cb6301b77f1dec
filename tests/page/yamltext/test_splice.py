import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.page.meaning import meaning_of
from editor.page.reader import read_sound_page
from editor.page.schema.schema import STANDARD
from editor.page.yamltext.splice import Splicer
from tests.support.strategies import PATH, days, names, pages, render, scores, seeds, texts

# Anything a person may answer, including what YAML would read as structure.
awkward_texts = texts | st.text(" \n\t#:-'\"\\[]{},*&é\u2028\x85\x1b😀a1", max_size=100)
SETTINGS = st.one_of(
    st.tuples(st.just(("measures",)), awkward_texts | texts.map(lambda text: f"{text} " * 9 + ".")),
    st.tuples(st.just(("saturation", "note")), awkward_texts),
    st.tuples(st.just(("saturation", "top_score")), scores | st.none()),
    st.tuples(st.just(("dataset", "public_test_set")), st.booleans()),
    st.tuples(st.just(("publisher", "authors")), names | st.just([])),
    st.tuples(st.just(("released",)), days),
)


def read(text):
    return read_sound_page(text.encode(), PATH)


def spliced(page, edit):
    splicer = page.splicer()
    edit(splicer)
    return read(page.document._replace(front=splicer.text).text)


def holder_of(data, path):
    for step in path[:-1]:
        data = data[step]
    return data


def assert_other_fields_keep_their_bytes(before, after, top_key):
    """Each line outside the edited top-level field is still there, in its order."""
    front = before.document.front
    start = end = 0
    if top_key in before.tree.entries:
        key, value = before.tree.entries[top_key]
        start, end = front.rfind("\n", 0, key.start) + 1, front.index("\n", value.end) + 1
    remaining = iter(after.document.front.split("\n"))
    assert all(line in remaining for line in (front[:start] + front[end:]).split("\n"))
    if before.document.newline == "\r\n":
        assert "\n" not in after.document.front.replace("\r\n", "")


@given(pages(), seeds, SETTINGS, st.booleans())
def test_setting_a_value_changes_nothing_else(page, seed, setting, one_line):
    path, value = setting
    before = read(render(page, seed))
    after = spliced(before, lambda splicer: splicer.set(path, value, one_line=one_line))
    expected = copy.deepcopy(before.data)
    holder_of(expected, path)[path[-1]] = value
    assert after.data == expected
    assert_other_fields_keep_their_bytes(before, after, path[0])


@given(pages(), seeds, st.sampled_from([("tags",), ("dataset", "languages"), ("sources",)]), texts)
def test_appending_an_item_changes_nothing_else(page, seed, path, text):
    item = {"url": "https://example.org/new", "title": text, "accessed": "2026-09-08"}
    item = item if path == ("sources",) else text
    before = read(render(page, seed))
    after = spliced(before, lambda splicer: splicer.append(path, item))
    expected = copy.deepcopy(before.data)
    holder_of(expected, path)[path[-1]].append(item)
    assert after.data == expected
    assert_other_fields_keep_their_bytes(before, after, path[0])


def removable(data, path=()):
    for step, value in data.items() if isinstance(data, dict) else enumerate(data):
        if step not in ("id", "name", "category"):
            yield (*path, step)
            if isinstance(value, dict | list):
                yield from removable(value, (*path, step))


@given(pages(), seeds, st.data())
def test_removing_a_key_or_an_item_changes_nothing_else(page, seed, data):
    page.fields.setdefault("tags", ["alpha"])
    before = read(render(page, seed))
    path = data.draw(st.sampled_from(list(removable(page.fields))))
    after = spliced(before, lambda splicer: splicer.remove(path))
    expected = copy.deepcopy(before.data)  # its lists are in the layout's order
    del holder_of(expected, path)[path[-1]]
    assert after.meaning == meaning_of(expected, before.blocks, STANDARD)
    assert_other_fields_keep_their_bytes(before, after, path[0])


@pytest.mark.parametrize(
    ("before", "path", "value", "after"),
    [
        ("a:   1   # why\n", ("a",), 2, "a:   2   # why\n"),
        ("a:  # why\nb: 1\n", ("a",), "x", "a: x  # why\nb: 1\n"),
        ("a: {b: 1,  c: 2}\n", ("a", "b"), "x, y", 'a: {b: "x, y",  c: 2}\n'),
        ("a: {b: , c}\n", ("a", "c"), 1, "a: {b: , c: 1}\n"),
        ("a:\n    b: 1\nc: 2\n", ("a", "d"), "no", 'a:\n    b: 1\n    d: "no"\nc: 2\n'),
        ("a: >\n  old\n  text\n\nb: 1\n", ("a",), "new", "a: new\n\nb: 1\n"),
        ("a: >- # why\n  old\nb: 1\n", ("a",), "new", "a: new # why\nb: 1\n"),
        ("a: # why\n  - x\nb: 1\n", ("a",), [], "a: [] # why\nb: 1\n"),
        ("id: x\ntags: []\n", ("name",), "N1", "id: x\nname: N1\ntags: []\n"),
        ("a: [url: x]\n", ("a", 0, "title"), "T1", "a: [{url: x, title: T1}]\n"),
        ("a: {b: 1}\n", ("a", "c", "d"), 2, "a: {b: 1, c: {d: 2}}\n"),
        ("a: é😀\nb: 1\n", ("b",), 2, "a: é😀\nb: 2\n"),
        ("a: &n 1\nb: *n\n", ("a",), 2, "a: 2\nb: 1\n"),
        ("a: &n {x: 1}\nb: *n\n", ("b", "x"), 2, "a: &n {x: 1}\nb: {x: 2}\n"),
    ],
)
def test_a_value_is_set_in_the_style_around_it(before, path, value, after):
    splicer = Splicer(before, "\n", STANDARD.members_at)
    splicer.set(path, value)
    assert splicer.text == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a: [x]\n", "a: [x, z]\n"),
        ("a: [\n  x,\n]\n", "a: [\n  x,\n  z,\n]\n"),
        ("a:\n- x # why\n# next\nb: 1\n", "a:\n- x # why\n- z\n# next\nb: 1\n"),
        ("a: x\n", "a:\n  - x\n  - z\n"),
        ("a: 1.10\n", 'a:\n  - "1.10"\n  - z\n'),
    ],
)
def test_an_item_is_appended_in_the_style_of_its_list(before, after):
    splicer = Splicer(before, "\n", STANDARD.members_at)
    splicer.append(("a",), "z")
    assert splicer.text == after


def test_writing_out_an_alias_keeps_every_digit():
    page = read(
        "---\nid: sample\nname: S\ncategory: math\n"
        "subcategory: &id 2310.06770\npaper: {arxiv: *id}\n---\n"
    )
    after = spliced(page, lambda splicer: splicer.set(("subcategory",), "algebra"))
    assert (after.fields.subcategory, after.fields.paper.arxiv) == ("algebra", "2310.06770")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("a:\n  - b: 1\n    c: 2\n", "a:\n  - c: 2\n"),
        ("a:\n  - b: 1\n    # why\n    c: 2\n", "a:\n  - \n    # why\n    c: 2\n"),
    ],
)
def test_removing_the_first_key_of_an_item_keeps_its_dash(before, after):
    splicer = Splicer(before, "\n", STANDARD.members_at)
    splicer.remove(("a", 0, "b"))
    assert splicer.text == after


def test_removing_what_is_not_written_does_nothing():
    splicer = Splicer("a: {b: 1}\n", "\n", STANDARD.members_at)
    splicer.remove(("a", "c"))
    assert splicer.text == "a: {b: 1}\n"
