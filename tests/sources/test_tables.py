import json

import pytest

from editor.sources.readers.reading import read_source

ROWS = ["Model: Ant | Score: 71.5", "Model: Bee | Score: 64.0"]


def read(text, name, content_type=""):
    data = text.encode() if isinstance(text, str) else text
    return read_source(data, url=f"https://a.test/{name}", content_type=content_type)


def texts(text, name, kind="row"):
    return [each.text for each in read(text, name).passages if each.kind == kind]


@pytest.mark.parametrize(
    "text",
    [
        "Results\nModel,Score\nAnt,71.5\nBee,64.0\n",
        "Results of 2031,\n,\nModel,Score\nAnt,71.5\n,\nBee,64.0\n",
        "# Scores, by model\nUpdated:,2031-01-02\n\nModel,Score\nAnt,71.5\nBee,64.0\n",
        "Run by,us\nModel,Score\nAnt,71.5\nBee,64.0\n",
        "sep=;\r\nModel;Score\r\nAnt;71,5\r\nBee;64,0\r\n",
        "Results, so far\nModel;Score\nAnt;71,5\nBee;64,0\n",
        'Model,Score\nAnt,"71,5"\nBee,"64,0"\n',
        "Model, Score\nAnt, 7.15E+01\nBee, 6.40e1\n",
        "Model\tScore\nAnt\t7,15E+01\nBee\t64,0\n",
    ],
)
def test_csv_is_read_as_people_save_it(text):
    assert texts(text, "a.csv") == ROWS


@pytest.mark.parametrize("head", ["Model,Test,\n,Easy,Hard", ",Test,Test\nModel,Easy,Hard"])
def test_a_csv_header_may_have_two_rows(head):
    rows = texts(f"{head}\nAnt,1.5,2.5\nBee,3.5,4.5\n", "a.csv")
    assert rows[0] == "Model: Ant | Test / Easy: 1.5 | Test / Hard: 2.5"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.csv", "Model,Score\nAnt,71,5\nBee,64,0\n", "'Ant' has more cells"),
        ("a.csv", "Model;Score\nAnt;71,500\nBee;64,000\n", "decimals or thousands"),
        ("a.txt", "Model  Score\nAnt    71.5\nBee    64.0\n", "told apart"),
        ("a.md", "| Model | Score |\n| Ant | 71.5 |\n| Bee | 64.0 |\n", "told apart"),
        ("a.rst", "=== ===\nAnteater 71.5\nBee 64.0\n=== ===\n", "told apart"),
    ],
)
def test_a_table_whose_rows_are_in_doubt_is_text_and_says_why(name, text, cause):
    document = read(text, name)
    assert cause in document.gap
    assert all(each.is_jumbled and not each.cells for each in document.passages)


@pytest.mark.parametrize(
    "text",
    [
        "=====  =====\nModel  Score\n=====  =====\nAnt    71.5\nBee    64.0\n=====  =====\n",
        "+-----+-----+\n|Model|Score|\n+=====+=====+\n|Ant  |71.5 |\n+-----+-----+\n"
        "|Bee  |64.0 |\n+-----+-----+\n",
        ".. csv-table:: Scores\n   :header: Model, Score\n\n   Ant, **71.5**\n   Bee, 64.0\n",
    ],
)
@pytest.mark.parametrize("name", ["README.rst", "readme"])
def test_restructured_text_has_rows(text, name):
    assert texts(text, name) == ROWS


def test_restructured_text_opens_no_file(tmp_path):
    (path := tmp_path / "private").write_text("Unpublished,1\n")
    text = (
        f".. include:: {path}\n\n.. raw:: html\n   :file: {path}\n\n"
        f".. csv-table::\n   :file: {path}\n\n.. versionadded:: 2\n   It has 500 items.\n"
    )
    said = " ".join(each.text for each in read(text, "a.rst").passages)
    assert "Unpublished" not in said
    assert "It has 500 items." in said


def test_a_table_of_spans_has_rows():
    def row(*cells):
        spans = (f'<span class="ltx_td {kind}">{text}</span>' for text, kind in cells)
        return f'<span class="ltx_tr">{"".join(spans)}</span>'

    head = row(("Model", "ltx_th ltx_rowspan_2"), ("Test", "ltx_th ltx_colspan_2"))
    head += row(("Easy", "ltx_th"), ("Hard", "ltx_th"))
    body = row(("Ant", ""), ("1.5", ""), ("2.5", ""))
    page = f'<html><p><span><span class="ltx_tabular"><span class="ltx_thead">{head}</span>{body}'
    assert texts(page, "") == ["Model: Ant | Test / Easy: 1.5 | Test / Hard: 2.5"]


@pytest.mark.parametrize(
    "data",
    [
        [["Model", "Score"], ["Ant", 71.5], ["Bee", 64.0]],
        {"columns": ["Model", "Score"], "index": [0, 1], "data": [["Ant", 71.5], ["Bee", 64.0]]},
        {"Model": {"0": "Ant", "1": "Bee"}, "Score": {"0": 71.5, "1": 64.0}},
        {"Model": ["Ant", "Bee"], "Score": [71.5, 64.0]},
    ],
)
def test_json_is_read_as_programs_save_a_table(data):
    assert texts(json.dumps(data), "a.json") == ROWS


def test_keyed_json_has_a_row_for_each_name():
    text = '{"on": "May", "Ant": {"pass@1": {"quiz": 7.15e1}}, "Bee": {"pass@1": {"quiz": 64.0}}}'
    assert texts(text, "a.json") == ["Ant | pass@1 / quiz: 71.5", "Bee | pass@1 / quiz: 64.0"]
    assert texts(text, "a.json", "value") == ["on: May"]


@pytest.mark.parametrize(
    "hiding",
    ["hidden", 'style="color:red; DISPLAY: none"', "style=visibility:hidden", "class=key"],
)
def test_hidden_text_is_not_read(hiding):
    style = "<style>p .key, q { display: none } @media print { .on { display: none } }</style>"
    page = f"<html>{style}<p class=on>It has <span {hiding}><b>000</b>9</span>1,319 items."
    assert texts(page, "", "sentence") == ["It has 1,319 items."]


def test_a_tab_is_read_though_it_is_not_in_front():
    page = "<html><div role=tabpanel hidden>It has 9 items.</div>"
    assert texts(page, "", "sentence") == ["It has 9 items."]


@pytest.mark.parametrize("charset", ["ISO-8859-1", "us-ascii", "windows-1252"])
def test_a_dash_is_decoded_as_a_browser_does(charset):
    document = read(b"It takes 10\x9620 steps.", "", f"text/plain; charset={charset}")
    assert document.passages[0].text == "It takes 10\u201320 steps."
