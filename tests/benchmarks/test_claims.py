"""The measures must fail a checker that deserves it, and pass one that does not."""

import json
import re
from importlib import import_module

import pytest

from benchmarks.claims.accuracy import Scores
from benchmarks.claims.data import Data
from benchmarks.claims.labels import Labelling, Layout
from benchmarks.claims.wice import measure_ranking
from editor.claims.claim import Claim, Judged, Kind, Sighting, Verdict
from editor.sources.document import Passage

PAGE = "---\nid: quiz\n---\n\n## Size\n\nIt has 640 items, 125 topics and 640 graders.\n"
LABELS = {"Size": {"stated": "640 (1) | 125", "unstated": "640 (2)"}}
SOURCE = {"items": "640", "topics": "125"}


def scores_of(verdict_of, labels=LABELS):
    def check(text, part):
        sentence = text.splitlines()[-1]
        for match in re.finditer(r"(\d+) (\w+)", sentence):
            claim = Claim("body[Size]", sentence, match[1], Kind.NUMBER, match.start())
            true = SOURCE.get(match[2], "")
            sighting = Sighting("url", Passage(true), true, true == match[1])
            yield Judged(claim, verdict_of(match[1], true), (sighting,))

    scores = Scores()
    scores.add("quiz", PAGE, list(Layout(PAGE).labels(labels)), check, seed=0)
    return scores


def missed(scores):
    return {name for name, measure in vars(scores).items() if measure.is_missed}


def careful(value, true):
    return Verdict.FOUND if value == true else Verdict.DIFFERS if true else Verdict.NOT_FOUND


def credulous(value, true):
    return Verdict.FOUND


def blind_to_labels(value, true):
    return Verdict.FOUND if value in SOURCE.values() else Verdict.DIFFERS


def contrary(value, true):
    return Verdict.DIFFERS


@pytest.mark.parametrize(
    ("checker", "targets"),
    [
        (careful, set()),
        (credulous, {"precision", "digits", "borrowed", "swaps", "half_swaps", "differs"}),
        (blind_to_labels, {"precision", "borrowed", "swaps", "half_swaps"}),
        (contrary, {"precision", "doubtful"}),
    ],
)
def test_a_checker_misses_the_targets_that_it_should(checker, targets):
    assert missed(scores_of(checker)) == targets


def test_a_found_without_a_label_is_reported_and_counted_as_wrong():
    scores = scores_of(careful, {"Size": {"stated": "125"}})
    assert scores.unlabelled.failures == ["quiz body[Size] 640"]
    assert scores.precision.row() == "| `found` is right | 1 of 2 | 50.0% | ≥ 98%, missed |"


def test_ranking_misses_when_the_marked_sentence_is_not_first(tmp_path):
    evidence = ["Owls hunt mice.", "They hunt after dark."]
    case = {"label": "supported", "claim": "Owls hunt", "evidence": evidence}
    (file := tmp_path / "claims.jsonl").write_text(
        json.dumps(case | {"supporting_sentences": [[1]]})
    )
    assert [measure.is_missed for measure in measure_ranking(file, held_out=False)] == [True, False]


@pytest.mark.parametrize("name", ["tuning", "held_out"])
def test_every_label_has_a_place_of_its_own_in_its_page(shared_data, name):
    labelling = Labelling.named(name)
    for page_id in labelling.labels:
        spans = [
            label.span for label in labelling.of(page_id, Layout(Data(shared_data).text(page_id)))
        ]
        assert len(spans) == len(set(spans)) > 0


@pytest.mark.parametrize("name", ["__main__", "watching", "speed"])
def test_each_benchmark_says_what_its_data_folder_lacks(name, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.argv", [name, "--data", str(tmp_path)])
    with pytest.raises(SystemExit, match=r"has no sources/index\.json"):
        import_module(f"benchmarks.claims.{name}").main()
