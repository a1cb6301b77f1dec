import pytest


def test_the_last_include_wins_and_two_may_share_a_third(prefill):
    files = {
        "task.yaml": "include: [one, sub/two]\ntask: ebb",
        "one": "include: base\ndataset_path: example/one",
        "sub/two": "include: ../base\ndataset_path: example/two",
        "base": "test_split: test",
    }
    values = prefill(files).values
    assert values["dataset.url"] == "https://huggingface.co/datasets/example/two"
    assert values["dataset.splits"] == "lm-evaluation-harness uses test for testing"


def test_a_cycle_is_shown_where_it_closes(refusal):
    finding = refusal({"t/a.yaml": "include: b", "t/b": "task: ebb\ninclude: ../t/a.yaml"})
    assert (finding.path, finding.line, finding.column) == ("t/b", 2, 10)
    assert finding.message == "the includes go round in a circle: a.yaml → b → a.yaml"


def test_a_missing_include_is_shown_where_it_is_named(refusal):
    finding = refusal({"t/a.yaml": "task: ebb\ninclude: _base"})
    assert (finding.path, finding.line, finding.rule) == ("t/a.yaml", 2, "include")
    assert finding.message.startswith("t/_base cannot be opened")


def test_bad_yaml_is_shown_in_the_included_file(refusal):
    finding = refusal({"a.yaml": "include: b", "b": "task: ebb\n\toutput_type: x"})
    assert (finding.path, finding.line, finding.rule) == ("b", 2, "yaml")


@pytest.mark.parametrize("value", ["!function utils.base", "{a: b}", '"a\\0b"', "''"])
def test_an_include_must_name_a_file(refusal, value):
    assert refusal({"a.yaml": f"include: {value}"}).message == "include does not name a file"


def test_includes_that_multiply_are_stopped(refusal):
    files = {f"f{n}": f"include: [f{n + 1}, f{n + 1}]" for n in range(30)} | {"f30": "task: ebb"}
    assert refusal(files).message == "the task is over the limit of 50 includes"
