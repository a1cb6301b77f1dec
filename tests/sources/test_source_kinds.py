import json

import pytest

from editor.sources.document import Cell
from editor.sources.readers.reading import read_source


def read(text, name="", content_type=""):
    document = read_source(text.encode(), url=f"https://a.test/{name}", content_type=content_type)
    assert not document.unreadable
    return document


def texts(document, kind=None):
    return [passage.text for passage in document.passages if kind in (None, passage.kind)]


def fields(document):
    return [(passage.field, passage.value) for passage in document.passages if passage.field]


def test_a_page_is_read_without_its_furniture():
    document = read(
        "<!-- built --><!DOCTYPE html><title>Quiz</title><style>p{}</style>"
        '<meta name="citation_author" content="Rivera, J."><nav><nav>Home</nav></nav>'
        "<h1>Quiz</h1><h2>Size</h2><p>It has <b>1,3</b>19 items. Top: 84.2<sup>1</sup> or "
        '<math alttext="9.5\\%"><mn>9.5</mn></math>.<script>x=7</script>'
        "<h2>Terms</h2><dl><dt>Licence:<dd>MIT</dl><footer>2031</footer>"
    )
    assert fields(document) == [("publisher.authors", "Rivera, J.")]
    assert [(p.text, p.headings) for p in document.passages if p.kind == "sentence"] == [
        ("It has 1,319 items.", ("Quiz", "Size")),
        ("Top: 84.2^1 or 9.5%.", ("Quiz", "Size")),
        ("Licence: MIT", ("Quiz", "Terms")),
    ]


@pytest.mark.parametrize("head", ["th", "td"])
def test_cells_are_bound_to_two_levels_of_headings(head):
    document = read(
        "<html><figure><figcaption>Scores</figcaption><table>"
        "<tr><H rowspan=2>Model<H colspan=2>Test<tr><H>Easy<H><table><tr><td>Hard</table>"
        "<tr><td colspan=3>Open<tr><td rowspan=2>Ant<td>1.5<td>2.5<tr><td>3.5<td>4.5"
        "</table></figure>".replace("<H", f"<{head}")
    )
    last = document.passages[-1]
    assert last.cells == (("Model", "Ant"), ("Test / Easy", "3.5"), ("Test / Hard", "4.5"))
    assert last.headings == ("Scores", "Open")


def test_a_table_of_labelled_values_has_no_header():
    document = read("<html><table><tr><th>Licence<td>MIT<tr><th>Items<td>500</table>")
    assert texts(document) == ["Licence | MIT", "Items | 500"]


@pytest.mark.parametrize("content_type", ["text/plain", "text/plain; charset=utf-8", ""])
def test_plain_text_is_not_taken_for_markdown(content_type):
    text = "A grid has 2*3*4 cells, or 2**5 at most.\n\n    Write <answer> after\n    the last one."
    assert texts(read(text, "NOTES", content_type)) == [
        "A grid has 2*3*4 cells, or 2**5 at most.",
        "Write <answer> after the last one.",
    ]


@pytest.mark.parametrize(
    ("name", "text", "last"),
    [
        ("README.md", "It has *500* items.", "It has 500 items."),
        ("raw", "# Quiz\n\nIt has *500* items.", "It has 500 items."),
        ("raw", "It has **500** items.", "It has 500 items."),
        ("raw", "Model | Score\n--- | --:\nAnt | 1.5", "Model: Ant | Score: 1.5"),
        ("raw", "| Model | Score |\n|:-|-|\n| Ant | 1.5 |", "Model: Ant | Score: 1.5"),
    ],
)
def test_markdown_that_is_served_as_plain_text_is_known(name, text, last):
    assert texts(read(text, name, "text/plain"))[-1] == last


def test_markdown_with_a_card_a_badge_a_table_and_bibtex():
    document = read(
        "---\nlicense: mit\ndataset_info:\n  splits:\n  - {name: dev, num_examples: 50}\n"
        "  - {name: test, num_examples: 50}\n---\n# Quiz\n"
        "![x](https://img.shields.io/badge/Licence-CC--BY_4.0-blue)\n\n"
        "A [paper](https://a.test/p) is\nout.\n\n|Model|Score|\n|-|-|\n|Ant|**0.50**|\n\n"
        "```\n@misc{q,\n year={2024}}\n```\n",
        content_type="application/vnd.github.raw+json",
    )
    assert fields(document) == [("dataset.size", "50"), ("dataset.license", "mit")]
    assert document.passages[0].text == "dataset_info.splits.test.num_examples: 50"
    assert texts(document, "sentence") == ["Licence: CC-BY 4.0", "A paper is out."]
    assert texts(document, "link") == ["paper (https://a.test/p)"]
    assert texts(document, "row")[-1] == "Model: Ant | Score: 0.50"
    assert texts(document, "code") == ["@misc{q,", "year={2024}}"]


@pytest.mark.parametrize("name", ["eval.yaml?raw=1", ""])
def test_a_harness_file_states_fields(name):
    document = read("title: Quiz\nversion: 1.10\ntasks:\n- name: q\n  dataset_samples: 7\n", name)
    assert fields(document) == [("dataset.size", "7"), ("harness.inspect_evals", "q")]
    assert "version: 1.10" in texts(document)


@pytest.mark.parametrize(
    ("answer", "stated"),
    [
        ({"full_name": "a/b", "html_url": "", "license": {"spdx_id": "MIT"}}, ["MIT"]),
        ({"full_name": "a/b", "html_url": "", "license": {"spdx_id": "NOASSERTION"}}, []),
        ({"id": "a/b", "cardData": {"license": ["cc-by-4.0"]}}, ["cc-by-4.0"]),
    ],
)
def test_an_api_answer_states_the_licence(answer, stated):
    assert fields(read(json.dumps(answer))) == [("dataset.license", name) for name in stated]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '[{"model": "Ant", "acc": 0.50}, {"model": "Bee", "acc": 0.70}]'),
        ("a.jsonl", '{"model": "Ant", "acc": 0.50}\n{"model": "Bee", "acc": 0.70}\n'),
        ("a.csv", "\ufeffmodel,acc\r\nAnt,0.50\r\nBee,0.70\r\n"),
        ("a.tsv", "model\tacc\nAnt\t0.50\nBee\t0.70\n"),
    ],
)
def test_like_records_are_a_table(name, text):
    assert read(text, name).passages[1].cells == (Cell("model", "Bee"), Cell("acc", "0.70"))


def test_an_arxiv_feed():
    document = read(
        '<?xml version="1.0"?>\n<feed xmlns="http://www.w3.org/2005/Atom"><entry>'
        "<id>http://arxiv.org/abs/2401.00010v2</id><title>A\n Quiz</title><published>2024-01-02"
        "</published><author><name>J. Rivera</name></author><summary>Hard.</summary></entry></feed>"
    )
    assert dict(fields(document)) == {
        "paper.arxiv": "2401.00010",
        "paper.title": "A Quiz",
        "paper.year": "2024",
        "publisher.authors": "J. Rivera",
    }


def test_code_is_read_by_line_and_its_comments_by_sentence():
    document = read('"""It has 9\nitems. All hard."""\n# Five\n# shots.\nSHOTS = 5\n', "a.py")
    assert texts(document) == ["It has 9 items.", "All hard.", "Five shots.", "SHOTS = 5"]


def test_a_licence_is_unwrapped():
    document = read("MIT License\n\n    Use is\n    free.\n", "LICENSE")
    assert texts(document, "sentence") == ["MIT License", "Use is free."]
