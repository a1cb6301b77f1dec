import random

import pytest

from editor.errors import Unreadable
from editor.page.document import has_front_matter, split
from editor.page.yamltext.parser import parse
from editor.page.yamltext.skim import skim
from editor.page.yamltext.tree import as_data, walk

KEYS = ("model_id", "benchmarks", "<<")
ENTRIES = [
    "model_id: m1\n",
    "model_id: 'one\nsize: 7\nline: end'\n",
    "model_id: |+\n  kept\n\n",
    "model_id: *name\n",
    "benchmarks:\n  scores:\n    sums: 7\n",
    "benchmarks: {\nsums: 7,\nmore: 8\n}\n",
    "size: 7\n",
    "tags:\n- a\n- b: https://example.org\n  c: []\n",
    "cost:\n  input:\n    unit: ''\n",
    "cost:\n  name: &name m2\n",
    'notes: &name "one\nsize: 7\nline: end"\n',
    'notes: "one\nmodel_id: m3\nline: end"\n',
    "base: &base\n  model_id: m4\n",
    "<<: *base\n",
    "notes: a: b\n",
    "size: 7\n model_id: m5\n",
    "# a comment\n",
]


def whole(text, keys):
    return parse(text, any_tag=True, only=keys)


def outcome(read, text):
    try:
        root = read(text, KEYS)
    except Unreadable as error:
        return error.finding
    repeated = [key.start for key, _ in getattr(root, "repeated", ())]
    return as_data(root), [(path, node.start) for path, node in walk(root)], repeated


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_skimming_gives_the_values_places_and_errors_of_parsing(newline):
    chance = random.Random(1)
    texts = ["".join(chance.choices(ENTRIES, k=4)) for _ in range(500)]
    for text in [*texts, "{\nsize: 7,\nmodel_id: m1\n}\n"]:
        saved = text.replace("\n", newline)
        assert outcome(skim, saved) == outcome(whole, saved), saved


def test_a_simple_value_of_another_key_is_not_parsed():
    assert as_data(skim("cost:\n    a: 1\n  b: 2\nmodel_id: m1\n", KEYS)) == {"model_id": "m1"}


def test_skimming_agrees_with_parsing_on_the_real_cards(shared_data):
    texts = [file.read_text("utf-8") for file in shared_data.glob("models/**/*.md")]
    fronts = [split(text, "").front for text in texts if has_front_matter(text)]
    assert fronts
    for front in fronts:
        assert outcome(skim, front) == outcome(whole, front)
