import pytest

PATH = "inspect_evals/tide_qa/eval.yaml"
TITLE = "title: 'TideQA: Reading Tide Tables'\n"
BASELINE = "human_baseline: {metric: accuracy, score: 0.75, source: 'https://example.org/study'}"


@pytest.fixture
def with_lines(prefill):
    return lambda lines: prefill({PATH: f"{TITLE}contributors: []\n{lines}\n"})


def test_a_whole_file(prefill):
    result = prefill(
        {
            PATH: f"""\
        title: 'TideQA: Reading Tide Tables'
        description: |
          Questions about
          tide tables.
        arxiv: https://arxiv.org/pdf/2401.00010v2
        group: Mathematics
        contributors: [porter]
        tags: [Tables]
        tasks:
          - name: tide_qa
            dataset_samples: 240
            {BASELINE}
          - {{name: tide_qa_selftest, dataset_samples: 2, kind: maintenance}}
        external_assets:
          - {{type: huggingface, source: example/tides, fetch_method: hf_dataset}}
          - {{type: git_dependency, source: 'https://example.org/library'}}
        """
        }
    )
    assert result.kind == "inspect_evals eval.yaml"
    assert result.values == {
        "id": "tide_qa",
        "name": "TideQA",
        "category": "math",
        "summary": "Questions about tide tables.",
        "paper.arxiv": "2401.00010",
        "paper.url": "https://arxiv.org/pdf/2401.00010v2",
        "dataset.size": 240,
        "dataset.size_note": "Samples in the inspect_evals task tide_qa.",
        "dataset.url": "https://huggingface.co/datasets/example/tides",
        "metric.name": "accuracy",
        "metric.human_baseline": 0.75,
        "metric.baseline_note": (
            "inspect_evals gives a human accuracy of 0.75, citing https://example.org/study"
        ),
        "harness.inspect_evals": "tide_qa",
        "tags": ["Tables"],
    }
    assert type(result.values["category"]) is str
    assert "summary is the file's own wording: rewrite it, or credit inspect_evals." in result.notes
    assert (
        "publisher.authors is not filled: `contributors` wrote the implementation." in result.notes
    )


def test_task_sizes_are_not_added_up(with_lines):
    result = with_lines("tasks: [{name: a, dataset_samples: 30}, {name: b, dataset_samples: 12}]")
    assert result.values == {"id": "tide_qa", "name": "TideQA", "harness.inspect_evals": "a, b"}
    assert result.notes == [
        "dataset.size is not filled: the file gives 2 task sizes (a: 30, b: 12), "
        "and tasks may share samples."
    ]


@pytest.mark.parametrize(
    ("lines", "field", "reason"),
    [
        ("group: Safeguards", "category", '"Safeguards" is not one of the categories'),
        ("description: " + "tide " * 50, "summary", "has 249 characters"),
        ("arxiv: https://example.org/data", "paper", "not on arXiv"),
        (
            "arxiv: https://arxiv.org/abs/2401.00001,https://arxiv.org/abs/2401.00002",
            "paper",
            "2 links",
        ),
        ("tasks: [{name: a, dataset_samples: many}]", "dataset.size", '"many" is not a number'),
        ("tasks: [{name: a, dataset_samples: !count 3}]", "dataset.size", "has a YAML tag"),
        (f"tasks: [{{name: a, {BASELINE}}}, {{name: b}}]", "metric", "not the same for every task"),
        ("external_assets: [{source: a/b}, {source: c/d}]", "dataset.url", "2 different assets"),
        (
            "external_assets: [{type: huggingface, source: a/b, fetch_method: snapshot_download}]",
            "dataset.url",
            "does not say that a/b is the dataset",
        ),
        ("tags: [{a: b}]", "tags", "not a single value"),
        ('description: "\\e[2J"', "summary", "control character"),
    ],
)
def test_what_is_left_out_gets_a_note(with_lines, lines, field, reason):
    result = with_lines(lines)
    assert [name for name in result.values if name.startswith(field)] == []
    [note] = result.notes
    assert reason in note


def test_a_bare_arxiv_id_keeps_every_digit(with_lines):
    assert with_lines("arxiv: 2401.00100").values["paper.arxiv"] == "2401.00100"


def test_a_series_is_not_taken_for_the_name(prefill):
    text = "title: 'Harbour Suite: Tides'\ntasks: [{name: ebb}, {name: flow}]"
    result = prefill({"inspect_evals/hs_tides/eval.yaml": text})
    assert (result.values["id"], result.values["name"]) == ("hs_tides", "Harbour Suite: Tides")
    assert result.notes == ["name is the file's whole title: shorten it to the benchmark's name."]


@pytest.mark.parametrize("path", ["downloads/eval.yaml", "eval.yaml"])
def test_a_copied_file_does_not_take_its_id_from_the_folder(prefill, path):
    values = prefill({path: TITLE + "tasks: [{name: tide_qa}]"}).values
    assert (values["id"], values["name"]) == ("tide_qa", "TideQA")


def test_one_challenge_is_not_a_benchmark(refusal):
    finding = refusal({"locks/eval.yaml": "name: padlock\nsandbox: {type: docker}\n"})
    assert finding.rule == "one-challenge"
    assert "`title`" in finding.fix


@pytest.mark.parametrize("short", ["", "common_title: Tides\n"])
def test_newer_files_have_a_full_title(prefill, short):
    text = f"full_title: 'Tides: ebb and flow'\n{short}paper_title: On tides\ntasks: [name: tides]"
    values = prefill({"eval.yaml": text}).values
    assert (values["name"], values["paper.title"]) == ("Tides", "On tides")
