from contextlib import suppress
from pathlib import PurePath

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from editor.errors import BenchwikiError
from editor.page.schema.schema import STANDARD
from editor.sources.prefill.reading import read_prefill


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("empty.yaml", ""),
        ("list.yaml", "- task"),
        ("compose.yaml", "services: {web: {image: example}}"),
        ("notes.md", "# Notes"),
        ("page.md", "---\nid: tides\nname: Tides\ncategory: math\ntags: [sea]\n---\n"),
        ("model.md", "---\nlicense: mit\npipeline_tag: text-generation\n---\n"),
    ],
)
def test_other_files_are_refused(refusal, path, text):
    finding = refusal({path: text})
    assert (finding.path, finding.rule) == (path, "unknown-kind")


def test_bad_yaml_in_a_card_is_shown_at_its_line_in_the_file(refusal):
    finding = refusal({"README.md": "\n---\nlicense: mit\npretty_name: a: b\n---\n"})
    assert (finding.line, finding.column, finding.rule) == (4, 15, "yaml")


def test_a_file_that_is_not_utf8(refusal):
    assert refusal({"a.yaml": b"task: mar\xe9e"}).rule == "encoding"


def test_with_no_suffix_the_content_tells_the_kind(prefill):
    card = prefill({"card": b"\xef\xbb\xbf---\r\nlicense: mit\r\n---\r\n"})
    assert card[:3] == ("Hugging Face dataset card", {"dataset.license": "mit"}, [])
    assert prefill({"task": "---\ntask: ebb\ndoc_to_text: q"}).values["harness.lm_eval"] == "ebb"


KEYS = st.sampled_from(
    [
        *("title", "tasks", "name", "dataset_samples", "human_baseline", "score", "arxiv", "tags"),
        *("external_assets", "source", "type", "group", "task", "include", "dataset_path"),
        *("metric_list", "metric", "dataset_info", "splits", "num_examples", "license"),
    ]
)
VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


@given(
    st.dictionaries(KEYS, VALUES, max_size=8), st.sampled_from(["title", "doc_to_text", "configs"])
)
def test_any_shape_gives_clean_values_or_an_explained_error(data, marker):
    text = yaml.safe_dump({marker: "x", "tasks": None} | data)
    path, text = ("a.md", f"---\n{text}---\n") if marker == "configs" else ("a.yaml", text)
    values = {}
    with suppress(BenchwikiError):
        values = read_prefill(PurePath(path), lambda _: text.encode()).values
    for name, value in values.items():
        spec = STANDARD.spec_at(tuple(name.split(".")))
        items = value if spec.is_list else [value]
        assert [spec.kind.read(item) for item in items] == items
