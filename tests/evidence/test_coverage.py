import pytest
import yaml

from editor.errors import Unreadable
from editor.evidence.coverage import Coverage, read_card


def card(front):
    return read_card(f"---\n{front}\n---\n".encode(), "models/lab/card.md")


def scored(name, score):
    return card(f"model_id: {name}\nbenchmarks: {{scores: {{sample: {score}}}}}")


def test_a_card_with_only_an_id_and_a_score_gets_the_fallbacks():
    assert Coverage([scored("m1", 7)]).rows("sample") == [
        {
            "model_id": "m1",
            "display_name": "m1",
            "provider": "lab",
            "provider_display": "lab",
            "score": 7,
            "as_of": None,
            "source": None,
            "attribution": "unverified-legacy",
        }
    ]


def test_rows_go_by_score_and_then_by_name_in_any_case():
    cards = [scored("low", 0), scored("B", "9.0"), scored("a", 9), scored("top", 10)]
    rows = Coverage(cards).rows("sample")
    assert [f"{row['model_id']} {row['score']}" for row in rows] == [
        "top 10",
        "a 9",
        "B 9.0",
        "low 0",
    ]


@pytest.mark.parametrize("score", ["null", "true", ".nan", ".inf", "1e999", "'7'", "n/a", "[7]"])
def test_only_a_finite_number_is_a_score(score):
    assert scored("m1", score).scores == {}


@pytest.mark.parametrize(
    "text", ["# About these cards\n", "---\ntitle: About\n---\n", "---\n---\n"]
)
def test_a_file_without_a_model_id_is_no_card(text):
    assert read_card(text.encode(), "models/README.md") is None


def test_the_rest_of_a_card_is_left_unjudged():
    read = card(
        "size: !big 7\nsize: {deep: [&best 80.5]}\nmodel_id: m1\n"
        "benchmarks: {note: a, note: b, benchmark_as_of: 2026-04, scores: {sample: *best}}"
    )
    assert (read.scores, read.details["as_of"]) == ({"sample": 80.5}, "2026-04")


@pytest.mark.parametrize(
    "line",
    [
        "benchmarks: {scores: {sample: 1, sample: 2}}",
        "benchmarks: {scores: {sample: 1}, scores: {sample: 2}}",
        "model_id: m2",
        "notes: a: b",
    ],
)
def test_a_card_that_cannot_be_read_for_sure_is_refused_at_its_line(line):
    with pytest.raises(Unreadable, match=r"card.md:3:\d+: error\[model-card\]"):
        card(f"model_id: m1\n{line}")


@pytest.mark.parametrize("page_id", ["gsm8k", "arena_elo_coding"])
def test_coverage_agrees_with_a_plain_reading_of_the_real_cards(shared_data, page_id):
    files = sorted(shared_data.glob("models/**/*.md"))
    expected = []
    for file in files:
        front = yaml.load(file.read_text("utf-8").split("\n---")[0], yaml.CSafeLoader)
        benchmarks = front.get("benchmarks") or {}
        if (score := (benchmarks.get("scores") or {}).get(page_id)) is not None:
            names = ("model_id", "display_name", "provider", "provider_display")
            expected.append(
                {name: front[name] for name in names}
                | {key: benchmarks.get(f"benchmark_{key}") or None for key in ("as_of", "source")}
                | {"score": score, "attribution": "unverified-legacy"}
            )
    expected.sort(key=lambda row: (-row["score"], row["display_name"].lower()))
    cards = [read_card(file.read_bytes(), file.as_posix()) for file in files]
    assert len(expected) > 5
    assert Coverage(cards).rows(page_id) == expected
