import json

import pytest

from editor.claims.batch import Quote
from editor.claims.quoting import SourceText
from editor.sources.document import Document
from tests.sources.test_pdf import pdf, read

PROSE = [
    "The quiz was written by hand over one long winter and",
    "then checked by people who had not seen it, so that it has",
    "ninety items in all, and each of them asks for a short sum",
    "that a child could do on paper without any help at all,",
    "which is why the low scores came as such a surprise.",
]
SCORES = [["Model", "Easy", "Hard"], ["Ant", "1.5", "2.5"], ["Bee", "3.5", "4.5"]]
SCORE_ROWS = ["Model: Ant | Easy: 1.5 | Hard: 2.5", "Model: Bee | Easy: 3.5 | Hard: 4.5"]


def table(rows, lefts=(50, 150, 230, 310, 390), top=700):
    return [
        (x, top - 14 * at, 10, text)
        for at, row in enumerate(rows)
        for x, text in zip(lefts, row, strict=False)
        if text
    ]


def prose(left=50):
    return table([[line] for line in PROSE], [left])


def texts(page, kind="row"):
    return [passage.text for passage in read(pdf(page)).passages if passage.kind == kind]


def line_by_line(page):
    return sorted(page, key=lambda item: (-item[1], item[0]))


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r"2.5 \261 0.1", "2.5 ± 0.1"),
        (r"2.5\261 0.1", "2.5± 0.1"),
        ("2.5 +/- 0.1", "2.5 +/- 0.1"),
        ("2.5 [2.1, 2.9]", "2.5 [2.1, 2.9]"),
        ("2.5**", "2.5**"),
    ],
)
def test_a_figure_keeps_its_error_and_marks_beside_an_empty_column(written, shown):
    rows = [
        ["Domain", "Topic", "Ant", "Bee"],
        ["", "Long sums", "1.5", written],
        ["", "Shapes", "", written],
    ]
    assert texts(table(rows)) == [
        f"Topic: Long sums | Ant: 1.5 | Bee: {shown}",
        f"Topic: Shapes | Bee: {shown}",
    ]


def test_headings_that_start_above_their_group_cover_all_of_it():
    rows = [
        ["", "Test", "", "Dev"],
        ["Model", "Easy", "Hard", "Easy", "Hard"],
        ["Ant", "-", "-", "-", "-"],
        ["Bee", "", "2.5", "", "4.5"],
        ["Cow", "5.5", "", "7.5", ""],
    ]
    assert texts(table(rows))[1] == "Model: Bee | Test / Hard: 2.5 | Dev / Hard: 4.5"


def test_years_can_be_headings():
    rows = [["Bird", "2023", "2024"], *SCORES[1:]]
    assert texts(table(rows))[0] == "Bird: Ant | 2023: 1.5 | 2024: 2.5"


@pytest.mark.parametrize(
    "labels", [["Open", "", "", "Shut", "", ""], ["", "Open", "", "", "Shut", ""]]
)
def test_a_label_that_spans_rows_is_given_to_each(labels):
    rows = [[label, f"Ant-{at}", f"{at}.5"] for at, label in enumerate(labels)]
    found = texts(table([["Kind", "Model", "Score"], *rows]))
    assert [row.split(" | ")[0] for row in found] == ["Kind: Open"] * 3 + ["Kind: Shut"] * 3


def test_a_label_that_wraps_stays_in_its_row():
    rows = [*SCORES[:2], [r"\(large\)"], SCORES[2]]
    assert texts(table(rows)) == ["Model: Ant (large) | Easy: 1.5 | Hard: 2.5", SCORE_ROWS[1]]


def test_a_table_that_is_drawn_by_columns_has_rows():
    assert texts(sorted(table(SCORES), key=lambda item: item[0])) == SCORE_ROWS


@pytest.mark.parametrize("order", [list, line_by_line])
@pytest.mark.parametrize("top", [700, 695])
@pytest.mark.parametrize(("text", "lefts"), [(40, (330, 420, 500)), (310, (40, 130, 210))])
def test_a_table_is_parted_from_the_prose_beside_it(order, top, text, lefts):
    page = order(prose(text) + table(SCORES, lefts, top))
    assert texts(page) == SCORE_ROWS
    assert texts(page, "sentence") == [" ".join(PROSE)]


@pytest.mark.parametrize(
    "rows",
    [
        [*SCORES, ["", "5.5", "6.5"]],
        [*SCORES, ["Cow", "5.5 6.5 7.5 8.5 9.5 10.5"]],
        [["Antelope", "1.5", "2.5"], ["Bee", "3.5", "4.5"]],
        [["Scores 1.5 2.5 3.5 4.5"]],
    ],
    ids=["a row has no name", "cells do not line up", "no headings", "a heap of numbers"],
)
def test_a_table_in_doubt_is_jumbled_text(rows):
    passages = [
        each for each in read(pdf(prose() + table(rows, top=500))).passages if "3.5" in each.text
    ]
    assert [(each.is_jumbled, each.cells) for each in passages] == [(True, ())]


@pytest.mark.parametrize("order", [list, line_by_line])
@pytest.mark.parametrize("margin", [20, 560])
def test_line_numbers_are_left_out(order, margin):
    numbers = table([[str(number)] for number in range(101, 110)], [margin])
    page = order(prose() + table(SCORES, top=616) + numbers)
    assert [each.text for each in read(pdf(page)).passages] == [" ".join(PROSE), *SCORE_ROWS]


def test_ranks_are_not_line_numbers():
    rows = [["Rank", "Model", "Score"], *([str(at), "Ant", "1.5"] for at in range(1, 12))]
    assert texts(table(rows))[-1] == "Rank: 11 | Model: Ant | Score: 1.5"


def test_a_quote_is_confirmed_with_its_own_line_numbers_and_no_others():
    numbers = table([[str(number)] for number in range(11, 16)], [20])
    document = read(pdf(line_by_line(prose() + numbers)))
    assert Document.from_json(json.loads(json.dumps(document))) == document
    copy = SourceText("https://a.test/paper", document)
    words = " ".join(f"{number} {line}" for number, line in enumerate(PROSE, 11))
    assert copy.standing(Quote(source=copy.url, passage=words)) == "confirmed"
    altered = Quote(source=copy.url, passage=words.replace("13", "14"))
    assert copy.standing(altered) == "not-in-copy"


def test_a_label_between_two_rows_spans_both():
    rows = [["Kind", "Model", "Score"], *(["", f"Ant-{at}", f"{at}.5"] for at in range(4))]
    found = texts(line_by_line([*table(rows), (50, 679, 10, "Open"), (50, 651, 10, "Shut")]))
    assert [row.split(" | ")[0] for row in found] == ["Kind: Open"] * 2 + ["Kind: Shut"] * 2


def test_a_captioned_table_of_words_has_rows():
    rows = [["Table 1: Terms."], ["Name", "Licence"], ["Ant", "MIT"], ["Bee", "Apache"]]
    assert texts(table(rows)) == ["Name: Ant | Licence: MIT", "Name: Bee | Licence: Apache"]
