import pytest

from editor.sources.prefill.bibtex import authors, entries_in, plain
from editor.sources.prefill.reading import read_prefill

OWN = (
    "@article{a,\n  title={Tides: Ebb and Flow},\n  journal={arXiv preprint arXiv:2401.00010}\n}\n"
)
OTHER = "@misc{b, title={Waves}, eprint={2301.00001}, year=2023}\n"


@pytest.mark.parametrize(
    ("tex", "words"),
    [
        (r"{T}ides \& {\"U}ber-Mar\'{e}e at 50%", "Tides & Über-Marée at 50%"),
        (r"\v{S}\c c{\ss}\o{} \'\i~{\L}", "Šçßø í Ł"),
        (r"$\tau$-\textsc{Tide}: \emph{all} \unknown it", r"τ-Tide: all \unknown it"),
    ],
)
def test_tex_is_read_as_words(tex, words):
    assert plain(tex) == words


@pytest.mark.parametrize(
    ("tex", "names"),
    [
        ("Author, First and Second Author and others", ["First Author", "Second Author", "et al."]),
        ("{Ebb and Flow, Inc.} and Author, Jr, First", ["Ebb and Flow, Inc.", "First Author Jr"]),
        ("An Author, A Second, A Third", ["An Author", "A Second", "A Third"]),
    ],
)
def test_authors_are_parted_and_turned_round(tex, names):
    assert authors(tex) == names


def test_an_entry_is_read_up_to_its_fault():
    text = '@misc{\nkey,\n TITLE = "A {"}B{"}\n c", month=jun, year = 2024,\n author={Never closed'
    (entry,) = entries_in(text)
    assert {k: f.text for k, f in entry.items()} == {
        "title": 'A "B" c',
        "month": "jun",
        "year": "2024",
    }


@pytest.mark.parametrize(
    ("field", "arxiv"),
    [
        ("eprint={2401.00010v2}", "2401.00010"),
        ("journal={arXiv preprint arXiv:2401.00010}", "2401.00010"),
        ("url={https://arxiv.org/abs/2401.00010}", "2401.00010"),
        ("volume={abs/2401.00010}", "2401.00010"),
        ("doi={10.48550/ARXIV.2401.00010}", "2401.00010"),
        ("doi={10.1000/2401.00010}", None),
    ],
)
def test_the_arxiv_id_is_found_in_each_usual_place(prefill, field, arxiv):
    values = prefill({"CITATION.bib": f"@misc{{a, title={{Tides}}, {field}}}"}).values
    assert values.get("paper.arxiv") == arxiv


@pytest.mark.parametrize(
    ("opening", "title"),
    [
        ("# Tides", "Tides: Ebb and Flow"),
        ("# Code\n\n[Paper](https://arxiv.org/pdf/2301.00001)", "Waves"),
        ("# Task\n\nTitle: `Waves`", "Waves"),
        ("# Code", None),
        ("# Tides\n\n[Paper](https://arxiv.org/abs/2501.00002)", None),
    ],
)
def test_one_of_several_entries_is_taken_only_if_it_is_clearly_the_own(prefill, opening, title):
    found = prefill({"README.md": f"{opening}\n\n```\n{OTHER}{OWN}```\n"})
    assert found.values.get("paper.title") == title
    assert bool(title) != any("benchmark's own" in note for note in found.notes)


def test_links_count_by_their_label_or_their_name(prefill):
    text = """\
        # Tides: a test
        [![arXiv](https://example.org/badge.svg)](https://arxiv.org/abs/2401.00010) | [🤗 Data][d]

        It needs [a library](https://github.com/lab/waves), and is on the
        [Ocean Leaderboard](https://example.org/leaderboard).

        - **Homepage:** [here](https://example.org/tides)

        <!-- [Code](https://github.com/lab/old) @misc{a, title={Old}} -->

            git clone git@github.com:lab/Tides.git

        [d]: https://example.org/data.zip
        """
    assert prefill({"README.md": text}).values == {
        "paper.arxiv": "2401.00010",
        "paper.url": "https://arxiv.org/abs/2401.00010",
        "repo_url": "https://github.com/lab/Tides",
        "dataset.url": "https://example.org/data.zip",
        "publisher.url": "https://example.org/tides",
    }


def test_neither_of_two_links_is_chosen(prefill):
    found = prefill({"README": "[Code](https://example.org/a) [Code](https://example.org/b)"})
    assert not found.values and "repo_url is not filled" in found.notes[0]


def test_a_cards_citation_is_read_and_its_placeholders_are_not(prefill):
    paper = "- **Paper:** [More Information Needed](https://example.org/how-to)"
    values = prefill({"README.md": f"# Dataset Card\n\n{paper}\n\n{OWN}"}).values
    assert values == {"paper.title": "Tides: Ebb and Flow", "paper.arxiv": "2401.00010"}


@pytest.mark.parametrize(
    ("file", "arxiv", "year"),
    [
        ("sources/gsm8k-README.md", "2110.14168", 2021),
        ("sources/mmlu-README.md", "2009.03300", 2021),
        ("sources/lmeval-mmlu-README.md", "2009.03300", 2021),
        ("sources/openbookqa-README.md", None, 2018),
        ("sources/scicode-README.md", "2407.13168", 2024),
        ("statements/sources/swde-README.md", None, None),
    ],
)
def test_real_readmes(shared_data, file, arxiv, year):
    values = read_prefill(shared_data / file, lambda path: path.read_bytes()).values
    assert (values.get("paper.arxiv"), values.get("paper.year")) == (arxiv, year)
