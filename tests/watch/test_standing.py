import pytest

from editor.claims.batch import Batch, Recorded, read_batch
from editor.claims.claim import Claim, Kind, Sighting
from editor.claims.ledger import Ledger
from editor.claims.quoting import SourceText
from editor.claims.statement import Statement
from editor.page.reader import read_page
from editor.sources.document import Document, Passage
from editor.sources.readers.reading import read_source
from editor.watch.citation import Citation, short_passage
from editor.watch.compare import compare
from editor.watch.facts import Facts
from editor.watch.recording import Opened, Recorder
from tests.support.wiki import page_text

URL = "https://example.org/sums"


def read(text, suffix=".md"):
    return read_source(text.encode(), url=URL + suffix, content_type="")


def outcome(before, after, value, kind=Kind.NUMBER, suffix=".md"):
    """What becomes of a value that was recorded in the first passage that has it."""
    claim = Claim("dataset.size", value, value, kind)
    passage = next(each for each in read(before, suffix).passages if value in each.text)
    citation = Citation.of(claim, Sighting(URL, passage, value, True))
    record = Recorded(url=URL, hash="1", date="2026-09-01", found=(citation.stored(URL, False),))
    facts = Facts(page_with(1), Ledger({}), [URL])
    facts.values = {Statement("", claim.path, value): [claim]}
    standing = compare(URL, record, read(after, suffix), facts)
    return standing.moved[0].now if standing.moved else standing.status


SPLITS = "# Data\n\nThe train split has 7,473 problems.\n\nThe test split has 1,319 problems.\n"
TEST = "The test split has 1,319 problems."


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (SPLITS.replace("1,319", "1,419"), "1,419"),
        (SPLITS.replace("1,319 problems", "1,419 problems (up from 1,319)"), "1,419"),
        (SPLITS.replace("1,319", "1,419") + f"\n# Changelog\n\n{TEST}\n", "1,419"),
        (SPLITS.replace("1,319", "1,419") + f"\n# Old notes\n\n{TEST}\n", "1,419"),
        (
            "# Data\n\nThe train split has 1,319 problems. The test split has 7,473 problems.",
            "7,473",
        ),
        (SPLITS.replace("1,319", "1319"), "holds"),
        (SPLITS.replace("# Data", "# The numbers"), "holds"),
        (SPLITS.replace(TEST, "There are 1,319 problems in the test split."), "holds"),
        (SPLITS.replace(TEST, f"# Testing\n\n{TEST}"), "holds"),
        ("# Data\n\n| Split | Problems |\n|--|--|\n| train | 7473 |\n| test | 1319 |\n", "holds"),
        (SPLITS.replace(TEST, ""), "changed"),
        (SPLITS.replace(TEST, "It has 1,319 stars on its host."), "changed"),
        (SPLITS.replace(TEST, f"# Changelog\n\n{TEST}"), "changed"),
    ],
)
def test_a_sentence_moves_only_when_its_place_has_another_value(after, expected):
    assert outcome(SPLITS, after, "1,319") == expected


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("It has 1,319 test and 7,473 training problems.", "holds"),
        ("It has 1,319 training and 7,473 test problems.", "7,473"),
        ("It has 8,000 training and 1,500 test problems.", "1,500"),
    ],
)
def test_a_value_is_bound_to_the_words_beside_it(after, expected):
    assert outcome("It has 7,473 training and 1,319 test problems.", after, "1,319") == expected


def test_the_heir_of_a_line_is_not_its_twin():
    tail = "and score all the answers with the usual grader at its usual settings for 3 epochs."
    before = f"Run the large model {tail}\n\nRun the small model {tail}\n"
    assert outcome(before, before.replace("3", "7", 1), "3") == "7"


def test_a_mistyped_date_has_moved():
    before = "It was released on 2024-09-26."
    assert outcome(before, before.replace("26", "96"), "2024-09-26", Kind.DATE) == "2024-09-96"


def table(*rows, head="Model | Accuracy | Cost"):
    rule = "|".join("--" for _ in head.split("|"))
    return "# Results\n\n" + "".join(f"| {row} |\n" for row in (head, rule, *rows))


BOARD = table("Large | 71.5 | 3.0", "Large mini | 60.2 | 1.0", "Small | 40.1 | 0.5")


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (BOARD.replace("71.5", "70.5"), "70.5"),
        (table("Large (new) | 71.5 | 2.0"), "changed"),
        (table("Large | 60.2 | 3.0", "Large mini | 71.5 | 1.0"), "60.2"),
        (table("Large | 3.0 | 71.5"), "3.0"),
        (
            table(
                "1 | Small | 0.5 | 40.1",
                "2 | Large | 3.0 | 71.5%",
                head="# | Model | Cost | Accuracy",
            ),
            "holds",
        ),
        (table("Accuracy | 71.5 | 40.1", head="Metric | Large | Small"), "holds"),
        (BOARD.replace("Large |", "Large (new) |"), "holds"),
        (table("Large mini | 60.2 | 1.0", "Small | 71.5 | 0.5"), "changed"),
    ],
)
def test_a_cell_is_known_by_its_row_and_column(after, expected):
    assert outcome(BOARD, after, "71.5") == expected


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("version: 3-B\nwas: 2-A\n", "3-B"),
        ("a: 1\nversion: '2-A'\n", "holds"),
        ("a: 1\n", "changed"),
    ],
)
def test_a_value_of_a_data_file_is_known_by_its_key(after, expected):
    assert outcome("version: 2-A\na: 1\n", after, "2-A", Kind.VERSION, ".yaml") == expected


def test_a_name_may_be_reordered_but_not_replaced():
    before = "Run the task sums_hard with the harness of your choice."
    assert outcome(before, f"Read on. {before}", "sums_hard", Kind.IDENTIFIER) == "holds"
    after = before.replace("sums_hard", "sums_easy")
    assert outcome(before, after, "sums_hard", Kind.IDENTIFIER) == "sums_easy"


def page_with(top, direction="higher_is_better"):
    front = f"metric:\n  direction: {direction}\nsaturation:\n  top_score: {top}\n"
    return read_page(page_text(front=front).encode(), "pages/sums.md")


def watched(page, before, after):
    facts = Facts(page, Ledger({}), [URL])
    made = Recorder(facts).record(Opened("1", "2026-09-01", SourceText(URL, read(before))))
    (record,) = read_batch(Batch(sources=(made,)).content, "").sources
    return compare(URL, record, after, facts)


@pytest.mark.parametrize(
    ("top", "direction", "row", "now"),
    [
        (71.5, "higher_is_better", "Huge | 80.3 | 9.0", ["80.3"]),
        (71.5, "higher_is_better", "Tiny | 12.0 | 99.0", []),
        (71.5, "higher_is_better", "Human experts | 95.0 | 9.0", []),
        (40.1, "lower_is_better", "Huge | 80.3 | 9.0", []),
        (40.1, "lower_is_better", "Tiny | 12.0 | 0.1", ["12.0"]),
    ],
)
def test_a_top_score_moves_when_its_column_has_a_better_one(top, direction, row, now):
    standing = watched(page_with(top, direction), BOARD, read(f"{BOARD}| {row} |\n"))
    assert [move.now for move in standing.moved] == now
    assert standing.status == ("moved" if now else "holds")


def test_a_top_score_is_beaten_though_its_row_is_gone():
    assert watched(page_with(71.5), BOARD, read(table("Huge | 80.3 | 9.0"))).moved[0].now == "80.3"


def test_an_unreadable_copy_says_nothing():
    assert watched(page_with(71.5), BOARD, Document(unreadable="a wall")).status == "unreachable"


def test_a_long_passage_is_cut_to_whole_words_around_its_value():
    short = short_passage(Passage("before " * 100 + "is 42 and " + "after " * 100), "42").text
    assert len(short) <= 280
    assert set(short.split()) == {"before", "is", "42", "and", "after"}


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("Large reaches 29.6% without tools and 44.1% with tools.", "holds"),
        ("Large reaches 44.1% without tools and 29.6% with tools.", "changed"),
        ("Large reaches 44.1% without tools.", "changed"),
        ("Large previously reached 44.1% with tools. It now gets 50%.", "changed"),
    ],
)
def test_a_value_is_bound_to_its_clause(after, expected):
    assert (
        outcome("Large reaches 44.1% with tools and 29.6% without tools.", after, "44.1%")
        == expected
    )


def test_what_is_struck_out_is_not_stated():
    assert outcome(BOARD, BOARD.replace("71.5", "~~71.5~~ 70.5"), "71.5") == "70.5"


HUGE = table("Huge | 80.3 | 9.0")


@pytest.mark.parametrize(
    ("before", "after", "now"),
    [
        (BOARD, f"{BOARD}| Huge | 80.3 | 9.0 |\n".replace("Accuracy", "Score"), ["80.3"]),
        (BOARD, BOARD + HUGE.replace("Results", "Results of closed models"), ["80.3"]),
        (BOARD, BOARD + HUGE.replace("Results", "Another test"), []),
        (BOARD + HUGE.replace("Results", "Easy results"),) * 2 + ([],),
    ],
)
def test_a_top_score_is_beaten_under_a_new_header_or_in_a_sibling_table(before, after, now):
    assert [move.now for move in watched(page_with(71.5), before, read(after)).moved] == now


def test_a_passage_that_was_there_already_is_no_heir_of_a_deleted_one():
    lines = ["The dataset has 1,319 problems.", "The dataset has 1,319 problems in English."]
    page, before = page_with(71.5), "\n\n".join(lines)
    statuses = {watched(page, before, read(line)).status for line in lines}
    assert statuses == {"holds", "changed"}
