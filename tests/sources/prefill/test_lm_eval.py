import pytest

BASE = """\
dataset_path: example/tides
output_type: generate_until
test_split: test
fewshot_split: dev
metric_list:
  - {metric: wer, higher_is_better: False}
"""


def test_a_task_and_its_template(prefill):
    task = "include: ../_base\ntask: Tides-North\ndescription: Answer briefly.\ntest_split: north"
    result = prefill({"tides/north/task.yaml": task, "tides/_base": BASE})
    assert result.kind == "lm-evaluation-harness task"
    assert result.values == {
        "id": "tides_north",
        "harness.lm_eval": "Tides-North",
        "dataset.url": "https://huggingface.co/datasets/example/tides",
        "dataset.splits": "lm-evaluation-harness uses north for testing, dev for few-shot examples",
        "task_format": "Text generation.",
        "metric.name": "wer",
        "metric.direction": "lower_is_better",
    }
    assert result.notes == ["summary is not filled: `description` is part of the prompt."]


def test_a_group(prefill):
    text = "group: tides\ntask: [ebb, flow]\naggregate_metric_list: [{metric: acc}]"
    values = prefill({"group.yaml": text}).values
    assert values == {"id": "tides", "harness.lm_eval": "tides", "metric.name": "acc"}


def test_a_task_in_a_group_goes_by_its_own_name(prefill):
    assert prefill({"a.yaml": "group: tides\ntask: ebb"}).values["harness.lm_eval"] == "ebb"


@pytest.mark.parametrize(
    ("lines", "field", "reason"),
    [
        ("dataset_path: !function where/now", "dataset.url", "has a YAML tag"),
        ("dataset_path: &a # why\n  !function where/now", "dataset.url", "has a YAML tag"),
        ("x: &a !function where/now\ndataset_path: *a", "dataset.url", "has a YAML tag"),
        ("dataset_path: a/b\ndataset_path: c/d", "dataset.url", "is written twice"),
        ("dataset_path: json", "dataset.url", "owner/name"),
        ("dataset_path: ./data", "dataset.url", "owner/name"),
        ("dataset_path: data/tides.py", "dataset.url", "owner/name"),
        ("custom_dataset: !function utils.load", "dataset.url", "code of its own"),
        ("metric_list: [{metric: !function utils.score}]", "metric.name", "has a YAML tag"),
        ("metric_list: !!python/object/apply:list [acc]", "metric.name", "has a YAML tag"),
        ("metric_list: [{metric: acc}, {metric: f1}]", "metric.name", "2 metrics (acc, f1)"),
        ("metric_list: [{metric: acc, higher_is_better: maybe}]", "metric.direction", "plainly"),
        ("output_type: dance", "task_format", '"dance" is not known'),
        ("task_alias: north", "name", "only labels a row"),
    ],
)
def test_what_is_left_out_gets_a_note_and_is_not_inherited(prefill, lines, field, reason):
    result = prefill({"task.yaml": f"include: _base\ntask: ebb\n{lines}\n", "_base": BASE})
    assert field not in result.values
    [note] = result.notes
    assert reason in note


@pytest.mark.parametrize("null", ["null", "!!null", "!!null null"])
def test_null_clears_an_included_value(prefill, null):
    task = f"include: _base\ntask: ebb\nfewshot_split: {null}\n"
    result = prefill({"task.yaml": task, "_base": BASE})
    assert result.values["dataset.splits"] == "lm-evaluation-harness uses test for testing"
    assert result.notes == []


def test_merge_keys_are_followed(prefill):
    text = "x: &x {task: flow, dataset_path: a/b}\n<<: *x\ntask: ebb"
    values = prefill({"task.yaml": text}).values
    assert (values["id"], values["dataset.url"]) == ("ebb", "https://huggingface.co/datasets/a/b")


@pytest.mark.parametrize(
    ("metric", "direction"),
    [
        ("{metric: word_perplexity}", "lower_is_better"),
        ("{metric: bits_per_byte}", "lower_is_better"),
        ("{metric: ter, higher_is_better: true}", "higher_is_better"),
        ("{metric: acc}", None),
    ],
)
def test_an_unmarked_metric_has_the_harness_own_direction(prefill, metric, direction):
    result = prefill({"task.yaml": f"task: ebb\nmetric_list: [{metric}]\n"})
    assert result.values.get("metric.direction") == direction
