import pytest

TEST = "splits: [{name: test, num_examples: 40}]"


@pytest.fixture
def card(prefill):
    return lambda front="", body="": prefill(
        {"README.md": f"---\n{front}\n---\n# Dataset Card\n{body}"}
    )


def test_a_whole_card(prefill):
    result = prefill(
        {
            "README.md": """\
        ---
        pretty_name: Marée QA+
        license: cc-by-4.0
        language: [en, no]
        tags: tides
        dataset_info:
          splits:
            - {name: train, num_bytes: 9000, num_examples: 200}
            - {name: test, num_bytes: 999, num_examples: 40}
          dataset_size: 9999
        ---
        - **Homepage:** <https://example.org/tides>.
        - **Repository:** [https://example.org/code](https://example.org/code)
        - **Paper [optional]:** [Tides](https://arxiv.org/abs/2401.00010)
        - **Leaderboard:** [More Information Needed]
        """
        }
    )
    assert result.kind == "Hugging Face dataset card"
    assert result.values == {
        "id": "maree_qa_plus",
        "name": "Marée QA+",
        "dataset.license": "cc-by-4.0",
        "dataset.languages": ["en", "no"],
        "dataset.splits": "train (200), test (40)",
        "dataset.size": 40,
        "dataset.size_note": "Examples in the test split.",
        "publisher.url": "https://example.org/tides",
        "repo_url": "https://example.org/code",
        "paper.arxiv": "2401.00010",
        "paper.url": "https://arxiv.org/abs/2401.00010",
        "tags": ["tides"],
    }
    assert result.notes == ["`dataset_size` and `download_size` are ignored: they count bytes."]


@pytest.mark.parametrize(
    ("front", "reason"),
    [
        ("dataset_info: {dataset_size: 9999}", "count bytes"),
        ("size_categories: [1K<n<10K]", "a range"),
        (f"dataset_info: [{{{TEST}}}, {{{TEST}}}]", "2 configurations"),
        (
            f"dataset_info: {{{TEST}}}\nconfigs: [{{config_name: a}}, {{config_name: b}}]",
            "2 config",
        ),
        ("dataset_info: {splits: [{name: a, num_examples: 1}, {name: b}]}", "named test"),
        ("dataset_info: {splits: [{name: test, num_examples: -1}]}", "not a count"),
    ],
)
def test_no_size_is_worked_out(card, front, reason):
    result = card(front)
    assert "dataset.size" not in result.values
    assert reason in result.notes[0]


def test_splits_that_every_configuration_shares(card):
    values = card(f"dataset_info: [{{{TEST}}}, {{{TEST}}}]").values
    assert values == {"dataset.splits": "test (40) in each of 2 configurations"}


def test_an_only_split_gives_the_size(card):
    values = card("dataset_info: {splits: [{name: train, num_examples: 7}]}").values
    assert (values["dataset.size"], values["dataset.size_note"]) == (
        7,
        "Examples in the train split.",
    )


@pytest.mark.parametrize(
    ("front", "licence"),
    [
        ("license: [mit, cc0-1.0]", "mit, cc0-1.0"),
        ("license: other\nlicense_name: harbour-1.0", "harbour-1.0"),
        ("licenses: [mit]", "mit"),
        ("license: other", None),
        ("license: [unknown]", None),
    ],
)
def test_licences(card, front, licence):
    assert card(front).values.get("dataset.license") == licence


def test_links_in_comments_and_code_are_not_the_cards_own(card):
    link = "- **Repository:** https://example.org/code"
    assert card(body=f"<!--\n{link}\n-->\n```\n{link}\n```\n").values == {}


def test_neither_of_two_papers_is_chosen(card):
    result = card(body="- **Paper:** https://example.org/a and https://example.org/b")
    assert result.values == {}
    assert result.notes == [
        "paper.url is not filled: the card gives 2 links "
        "(https://example.org/a, https://example.org/b)."
    ]
