import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.errors import Unreadable
from editor.page.reader import read_sound_page
from editor.page.record import json_bytes, published_fields, read_record
from editor.page.schema.schema import Schema
from tests.support.strategies import PATH, pages, render, seeds

HEAD = "---\nid: sample\nname: Sample\ncategory: math\n"


def published(fields=""):
    return published_fields(
        read_sound_page(f"{HEAD}{fields}\n---\n".encode(), PATH, Schema(frozenset(["own"])))
    )


def as_record(page):
    return json_bytes({"page": published_fields(page), "body": page.document.clean_body})


def imported(record):
    return read_sound_page(read_record(record, "record.json").as_page(), PATH)


def test_json_has_sorted_keys_an_indent_of_one_ascii_and_no_final_newline():
    assert json_bytes({"b": [1.0], "a": "é"}) == b'{\n "a": "\\u00e9",\n "b": [\n  1.0\n ]\n}'


def test_standard_fields_that_are_left_out_are_published_empty():
    fields = published()
    assert (fields["summary"], fields["tags"], fields["status"]) == ("", [], "unknown")
    assert fields["paper"] == {"title": "", "arxiv": "", "url": "", "year": None}


def test_optional_fields_are_published_only_when_written():
    bare, full = published(), published("domains: []\nown: 1\nmetric: {min_score: 0}")
    assert full.keys() - bare.keys() == {"domains", "own"}
    assert full["metric"].keys() - bare["metric"].keys() == {"min_score"}


def test_private_fields_are_never_published():
    private = "owner_id: a\nslug_aliases: b\nfreshness: {reviewed_digest: c, changes_requested: d}"
    assert published(private) == published()


def test_text_lists_and_numbers_are_published_as_written():
    fields = published(
        "summary: |\n  a  b\n  c\ntags: [z, a]\nmetric: {max_score: 100, human_baseline: 1.0}"
    )
    assert (fields["summary"], fields["tags"]) == ("a  b\nc\n", ["z", "a"])
    assert str([fields["metric"][key] for key in ("max_score", "human_baseline")]) == "[100, 1.0]"


@given(pages(), seeds)
def test_any_page_comes_back_from_its_record(data, seed):
    page = read_sound_page(render(data, seed).encode(), PATH)
    again = imported(as_record(page))
    assert again.meaning == page.meaning
    assert as_record(again) == as_record(page)


PIECES = ("word ", "x" * 50, "\n", "  ", "---", "#", ": ", '"', "\\", "\t", "\r", "\x85", "\u2028")


@given(st.lists(st.sampled_from([*PIECES, "null", "\0", "😀", "<<<<<<< HEAD"])).map("".join))
def test_any_text_comes_back_from_a_record_with_its_white_space(text):
    record = json_bytes({"page": published() | {"measures": text}, "body": ""})
    assert imported(record).fields.measures == text


@pytest.mark.parametrize("name", ["anima", "moru"])
def test_a_real_record_comes_back_byte_for_byte(shared_data, name):
    data = (shared_data / "records" / f"{name}.json").read_bytes()
    assert json_bytes(json.loads(data) | json.loads(as_record(imported(data)))) == data


@pytest.mark.parametrize("text", ["[]", '{"page": {}}', '{"page": [], "body": ""}'])
def test_other_json_is_no_record(text):
    with pytest.raises(Unreadable, match=r"error\[record\] this is not a record"):
        read_record(text.encode(), "catalogue.json")


def test_a_file_of_a_release_is_what_the_standard_library_would_write():
    leaves = [None, True, False, 0, -0.0, 1e16, 1e-7, 10**30, "", 'é"\\\n\x7f😀\ud800', [], {}, ()]
    value = {"z": leaves, "é": {"b": (leaves, [[1]]), "B": [{"": {}}]}, "a": published()}
    assert json_bytes(value) == json.dumps(value, sort_keys=True, indent=1).encode()
