import pytest

from editor.claims.claim import Verdict
from editor.claims.extraction import claims_of
from editor.claims.statement import statements_of
from editor.claims.verdicts import hints
from tests.claims.test_verdicts import OTHER, URL, card, copy, judged, page

SOURCE = """# Riddler

Riddler has 2,468 riddles. The sister set PuzzleBox has 8,642 riddles.
Judges marked 460 answers by hand.

```
step 5120 loss 0.31
```

| Split | Riddles |
| --- | --- |
| validation | 1,357 |
| test | 1,111 |

## Results

| Model | Accuracy |
| --- | --- |
| Owl-9B | 61.4 |
| Owl-9B-Chat | 66.8 |
| Wren 2 | 73.5 |

| Method | Recall |
| --- | --- |
| Sieve (2029) | 0.58 |
| Net (2030) | 0.27 |

## Changelog

### v1.2

Removed 146 duplicate riddles.

### v1.1

Rewrote the hints in plain words.

## Citation

```
@misc{a,
  title={Grading Essays With Small Models},
  eprint={2903.11111},
}
@misc{b,
  title={Riddler: Hard Riddles For Machines},
  eprint={3107.54321},
}
```
"""


def verdict(value, body="", **fields):
    return judged(body, {URL: copy(SOURCE)}, **fields)[value].verdict


@pytest.mark.parametrize(
    ("value", "wrong", "right"),
    [
        ("66.8", "Owl-9B has an accuracy of 66.8.", "Owl-9B-Chat has an accuracy of 66.8."),
        ("73.5", "Wren 3 has an accuracy of 73.5.", "Wren 2 has an accuracy of 73.5."),
        ("0.58", "Net has a recall of 0.58.", "Sieve has a recall of 0.58."),
        ("5120", "It has 5120 riddles.", "The log ends at step 5120."),
        ("146", "In v1.1, 146 riddles were removed.", "In v1.2, 146 riddles were removed."),
        ("v1.1", "In v1.1, duplicates were removed.", "In v1.1, the hints were rewritten."),
        ("1,357", "The test split has 1,357 riddles.", "The validation split has 1,357 riddles."),
    ],
)
def test_a_value_is_found_only_for_what_the_source_says_it_of(value, wrong, right):
    assert verdict(value, wrong) in (Verdict.UNSURE, Verdict.DIFFERS)
    assert verdict(value, right) is Verdict.FOUND


def test_an_arxiv_id_is_found_only_beside_its_papers_title():
    title = "Riddler: Hard Riddles For Machines"
    assert verdict("3107.54321", paper={"title": title, "arxiv": "3107.54321"}) is Verdict.FOUND
    assert verdict("2903.11111", paper={"title": title, "arxiv": "2903.11111"}) is Verdict.UNSURE


@pytest.mark.parametrize("note", ["", "1,111 test riddles, plus a validation set of 1,357."])
def test_the_size_of_a_side_split_is_not_the_datasets(note):
    it = page(dataset={"size": 1357, "size_note": note})
    (size,) = (each for each in statements_of(it.meaning) if each.path == "dataset.size")
    assert hints(it, {URL: copy(SOURCE)})[size.id] is Verdict.UNSURE


def test_a_near_miss_differs_even_while_another_source_has_no_copy():
    result = judged("Judges marked 640 answers.", {URL: copy(SOURCE), OTHER: None})["640"]
    assert (result.verdict, result.sightings[0].value) == (Verdict.DIFFERS, "460")


def test_a_short_number_that_is_not_found_is_shown_no_other_by_chance():
    result = judged("Scores fell by 8 points.", {URL: copy("Riddler: Ann has 2 points, Bo 5.")})
    assert (result["8"].verdict, result["8"].sightings) == (Verdict.NOT_FOUND, ())


def test_a_long_count_of_the_same_things_is_found_in_a_source_that_has_no_name():
    sources = {URL: copy("We release a dataset containing 27315 examples.")}
    assert judged("There are 27,315 examples.", sources)["27,315"].verdict is Verdict.FOUND


def test_the_usual_end_of_a_scale_is_no_claim():
    assert claims_of(page(metric={"max_score": 100})) == []
    assert [each.value for each in claims_of(page(metric={"max_score": 7}))] == ["7"]


def test_a_statements_hint_is_the_worst_verdict_on_its_values():
    it = page("It has 2,468 riddles and 640 marked answers. It has 2,468 riddles. It is hard.")
    hinted = hints(it, {URL: copy(SOURCE)})
    found = [hinted.get(each.id) for each in statements_of(it.meaning) if each.is_in_body]
    assert found == [Verdict.DIFFERS, Verdict.FOUND, None]


def test_the_size_of_a_split_does_not_contradict_the_whole():
    sources = {URL: copy(SOURCE), OTHER: card("dataset.size", "1111")}
    assert judged("", sources, dataset={"size": 2468})["2468"].verdict is Verdict.FOUND
    assert judged("", sources, dataset={"size": 2478})["2478"].sightings[0].value == "2,468"


def test_a_very_long_run_of_letters_is_no_part_of_a_label():
    assert verdict("2,468", f"It has 2,468 riddles {'Aa' * 20_000}.") is Verdict.FOUND
