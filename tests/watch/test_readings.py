import json

import pytest

from editor.claims.batch import Quote
from editor.claims.claim import Verdict
from editor.claims.ledger import Ledger
from editor.claims.quoting import SourceText
from editor.claims.verdicts import judge
from editor.page.reader import read_page
from editor.sources.document import CUT
from editor.sources.readers.reading import read_source
from editor.watch.compare import compare
from editor.watch.facts import Facts
from editor.watch.recording import Opened, Recorder
from editor.watch.top_scores import TOP_SCORE

URL = "https://example.org/quiz"
PAGE = """---
id: quiz
name: Quiz
metric: {name: accuracy}
saturation: {top_score: 71.5, note: Ant leads on Quiz accuracy.}
---
"""
SCORES = {"Ant": 71.5, "Bee": 64.0, "Cat": 58.2}


def facts():
    return Facts(read_page(PAGE.encode(), "pages/quiz.md"), Ledger({}), [URL])


def read(text, suffix=".json"):
    return read_source(text.encode(), url=URL + suffix)


def record_of(document, *, literally=False):
    text = SourceText(URL, document.as_written() if literally else document)
    record = Recorder(facts()).record(Opened("1", "2026-09-01", text))
    return record.model_copy(update={"reader": 0}) if literally else record


def outcome(record, document):
    standing = compare(URL, record, document, facts())
    return standing.moved[0].now if standing.moved else standing.status


def each(scores, make):
    return {name: make(score) for name, score in scores.items()}


KEYED = {
    "model": lambda s: each(s, lambda x: {"accuracy": {"quiz": x, "other": 99 - x}, "size": 7}),
    "deep": lambda s: {"data": {"results": each(s, lambda x: {"quiz": {"accuracy": x}})}},
    "flat": lambda s: {"quiz": {"accuracy": s}},
    "metric": lambda s: {"accuracy": s, "loss": each(s, lambda x: 170 - x)},
    "benchmark": lambda s: {"quiz": s, "other": each(s, lambda x: 160 - x)},
    "both": lambda s: {
        "quiz": each(s, lambda x: {"accuracy": x, "size": 700}),
        "other": each(s, lambda x: {"accuracy": 160 - x, "size": 700}),
    },
    "maker": lambda s: {f"{n}s": {n: {"quiz accuracy": x}} for n, x in s.items()},
    "dated": lambda s: {"quiz accuracy": s | {"on": "May"}},
    "runs": lambda s: each(s, lambda x: {"quiz accuracy": x, "runs": [{"seed": 1}]}),
    "long": lambda s: [
        {"model": n, "benchmark": b, "accuracy": y}
        for n, x in s.items()
        for b, y in (("Quiz", x), ("Other", 160 - x))
    ],
}


@pytest.mark.parametrize("form", KEYED)
@pytest.mark.parametrize(("score", "expected"), [(80.1, "80.1"), (30.1, "holds")])
def test_a_top_score_is_beaten_however_the_json_is_keyed(form, score, expected):
    before, after = (read(json.dumps(KEYED[form](s))) for s in (SCORES, SCORES | {"Doe": score}))
    assert outcome(record_of(before), after) == expected


@pytest.mark.parametrize(("score", "expected"), [(80.1, "80.1"), (30.1, "holds")])
def test_the_only_entry_may_be_beaten_by_the_second(score, expected):
    boards = ({"Ant": 71.5}, {"Ant": 71.5, "Doe": score})
    before, after = (read(json.dumps(each(s, lambda x: {"quiz accuracy": x}))) for s in boards)
    assert outcome(record_of(before), after) == expected


def test_a_score_on_another_split_beats_nothing():
    def board(easy):
        splits = {"full": SCORES, "easy": {"Ant": 9.5, "Bee": easy}}
        rows = each(splits, lambda s: [{"model": n, "accuracy": x} for n, x in s.items()])
        return read(json.dumps(rows))

    assert outcome(record_of(board(8.5)), board(88.5)) == "holds"


@pytest.mark.parametrize(("score", "expected"), [(80.1, "80.1"), (30.1, "holds")])
def test_a_record_of_the_literal_reading_tells_only_real_moves(score, expected):
    before, after = (read(json.dumps(KEYED["model"](s))) for s in (SCORES, SCORES | {"Doe": score}))
    assert outcome(record_of(before, literally=True), after) == expected


@pytest.mark.parametrize(
    ("suffix", "text", "words"),
    [
        (".json", json.dumps(KEYED["model"](SCORES)), "Ant.accuracy.quiz: 71.5"),
        (".html", "<html><p>It has <i hidden>09</i>12 items.", "It has 0912 items."),
        (".rst", "It has `12 <https://a.test>`_ items.", "It has `12 <https://a.test>`_ items."),
        (".csv", "Quiz\nModel,Score\nAnt,71.5\nBee,64.0", "Quiz: Ant | 71.5"),
    ],
)
def test_a_stored_quote_of_the_literal_reading_is_confirmed(suffix, text, words):
    source = SourceText(URL, read(text, suffix))
    assert words not in [passage.text for passage in source.document.passages]
    assert source.standing(Quote(source=URL, passage=words)) == "confirmed"
    assert source.standing(Quote(source=URL, passage=words.replace("1", "3"))) == "not-in-copy"


def verdict_on(document):
    claims = [claim for claim in facts().claims if claim.path == TOP_SCORE]
    return judge(facts().page, claims, {URL: document})[0].verdict


def test_nothing_is_missing_from_a_source_that_was_cut_and_it_does_not_hold():
    said = "Ant leads on Quiz, with an accuracy of 71.5."
    cut = read("# Quiz\n\nWords.", ".md")._replace(truncated=True)
    assert verdict_on(cut) is Verdict.NO_SOURCE
    assert SourceText(URL, cut).standing(Quote(source=URL, passage=said)) == "unconfirmed"
    whole = read(said, ".md")
    for document in (cut, whole._replace(truncated=True)):
        standing = compare(URL, record_of(whole), document, facts())
        assert (standing.status, standing.why, standing.gone) == ("unreachable", CUT, ())


def test_no_value_is_found_in_a_jumbled_table_and_a_new_row_does_not_hold():
    table = "Quiz accuracy\nAnt   71.5\nBee   64.0\n"
    assert verdict_on(read(table, ".txt")) is Verdict.UNSURE
    said = "Ant leads on Quiz, with an accuracy of 71.5.\n\n"
    record = record_of(read(said + table, ".txt"))
    assert outcome(record, read(f"{said}{table}Doe   80.1\n", ".txt")) == "changed"
