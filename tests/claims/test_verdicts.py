import pytest

from editor.claims.claim import Kind, Verdict
from editor.claims.extraction import claims_of
from editor.claims.verdicts import ValueFinder, judge, unrelated_sources
from editor.page.document import page_text
from editor.page.reader import read_page
from editor.sources.document import Document, Passage
from editor.sources.readers.reading import read_source

URL, OTHER = "https://example.org/a.md", "https://example.org/b.md"
README = """# Riddler

Riddler has 2,468 riddles in 37 languages. We keep 1,900 for training and 568 for testing.
Each riddle takes 3 to 9 steps. Solvers were paid by the hour.

| Model | Easy | Hard |
| --- | --- | --- |
| Owl-2 | 81.4 | 40.2 |
| Wren-7 | 77.9 | 35.6 |

By Zoë Marsh and T. Okafor.
"""


def page(body="", **fields):
    data = {"id": "riddler", "name": "Riddler", "category": "reasoning", **fields}
    return read_page(page_text(data, body).encode(), "riddler.md")


def copy(text):
    return read_source(text.encode(), url=URL)


def card(field, value):
    passage = Passage(f"Riddler: {value}", key=("value",), field=field, value=value)
    return Document(passages=(passage,))


def judged(body="", sources=None, **fields):
    it = page(body, **fields)
    return {j.claim.value: j for j in judge(it, claims_of(it), sources or {URL: copy(README)})}


def found(body, sources=None):
    return [value for value, j in judged(body, sources).items() if j.verdict is Verdict.FOUND]


def test_claims_come_from_fields_sentences_items_and_cells():
    body = "## Sizes\n\n1. It has 37 languages.\n\n| Model | Hard |\n| - | - |\n| Owl-2 | 40.2 |\n"
    sources = [{"url": URL, "title": "Top 10", "accessed": "2031-05-06"}]
    summary = "As of 2031-05-06 it is one of the harder sets."
    claims = claims_of(page(body, summary=summary, dataset={"size": 2468}, sources=sources))
    assert [(c.path, c.value, c.kind) for c in claims] == [
        ("summary", "", Kind.SENTENCE),
        ("dataset.size", "2468", Kind.NUMBER),
        ("body[Sizes]", "37", Kind.NUMBER),
        ("body[Sizes]", "40.2", Kind.NUMBER),
    ]
    assert all(c.text[c.start :].startswith(c.value) for c in claims)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("There are 2.5K riddles across 37 languages.", ["2.5K", "37"]),
        ("There are 37 riddles across 2,468 languages.", []),
        ("The splits are train (1,900) and test (568).", ["1,900", "568"]),
        ("The splits are train (568) and test (1,900).", []),
        ("A riddle needs three to nine steps.", ["nine"]),  # "three" is too far from "steps"
        ("A riddle needs nine to three steps.", []),
        ("Owl-2 scores 81.4% on easy and 40.2% on hard riddles.", ["81.4%", "40.2%"]),
        ("Owl-2 scores 40.2% on easy and 81.4% on hard riddles.", []),
        ("Wren-7 scores 40.2% on the hard set.", []),
        ("People score 40.2% on the hard set.", []),
        ("Owl-3 scores 40.2% on the hard set.", []),
        ("| Model | Hard |\n| - | - |\n| Owl-2 | 40.2 |\n| Wren-7 | 77.9 |\n", ["40.2"]),
        ("It was written by 37 students.", []),
    ],
)
def test_a_value_is_found_only_under_its_own_label(body, expected):
    assert found(body) == expected


def test_the_same_row_and_column_with_another_value_differs():
    result = judged("On the hard set Owl-2 has 47.2.")["47.2"]
    assert (result.verdict, result.sightings[0].value) == (Verdict.DIFFERS, "40.2")


def test_a_wrong_digit_shows_the_true_value():
    result = judged("It holds 2,488 puzzles.")["2,488"]
    assert (result.verdict, result.sightings[0].value) == (Verdict.NOT_FOUND, "2,468")


def test_a_rounded_source_does_not_vouch_for_exact_digits():
    result = judged("It has 2,468 riddles.", {URL: copy("Riddler has 2.5K riddles.")})
    assert result["2,468"].verdict is Verdict.UNSURE


def test_a_field_is_held_against_the_same_field():
    result = judged(sources={URL: card("dataset.size", "2470")}, dataset={"size": 2468})["2468"]
    assert (result.verdict, result.sightings[0].value) == (Verdict.DIFFERS, "2470")


def test_the_size_of_one_split_does_not_contradict_the_whole():
    dataset = {"size": 2468, "splits": "train 1,900, test 568"}
    result = judged(sources={URL: card("dataset.size", "568")}, dataset=dataset)
    assert result["2468"].verdict is Verdict.NOT_FOUND


def test_sources_that_disagree_are_both_shown():
    sources = {URL: card("dataset.license", "mit"), OTHER: card("dataset.license", "apache-2.0")}
    result = judged(sources=sources, dataset={"license": "MIT"})["MIT"]
    assert result.verdict is Verdict.UNSURE
    assert [(s.source, s.agrees) for s in result.sightings] == [(URL, True), (OTHER, False)]


@pytest.mark.parametrize(
    ("size", "verdict", "derivation"),
    [(2468, Verdict.DERIVED, "1900 + 568"), (2469, Verdict.NOT_FOUND, "")],
)
def test_a_total_is_derived_from_found_parts(size, verdict, derivation):
    sources = {URL: copy("Riddler keeps 1,900 for training and 568 for testing.")}
    result = judged(sources=sources, dataset={"size": size, "splits": "train 1,900, test 568"})
    assert (result[str(size)].verdict, result[str(size)].derivation) == (verdict, derivation)


def test_an_author_is_found_by_the_whole_name():
    result = judged(publisher={"authors": ["Zoe Marsh", "Tunde Okafor", "Ann Marsh"]})
    assert [j.verdict for j in result.values()] == ["found", "unsure", "not-found"]


def test_a_list_of_references_backs_nothing():
    paper = copy("# Riddler\n\n## References\n\nZoe Marsh. Other riddles. Published 2031.\n")
    result = judged(sources={URL: paper}, publisher={"authors": ["Zoe Marsh"]}, released="2031")
    assert {j.verdict for j in result.values()} == {Verdict.UNSURE}


@pytest.mark.parametrize("missing", [None, Document(unreadable="it is drawn by script")])
def test_what_is_not_found_may_be_in_a_source_without_a_copy(missing):
    result = judged(
        "It has 37 languages. It cost 7,777 hours.", {URL: copy(README), OTHER: missing}
    )
    assert [j.verdict for j in result.values()] == [Verdict.FOUND, Verdict.NO_SOURCE]


def test_a_sentence_gets_passages_and_no_verdict():
    result = judged("Its solvers got hourly pay, and were paid well.")[""]
    assert result.verdict is None
    assert result.sightings[0].passage.text == "Solvers were paid by the hour."


def test_a_source_on_something_else_backs_nothing_by_chance_and_is_pointed_out():
    it = page("It spans 12 topics.")
    sources = {URL: copy(README), OTHER: copy("We grade essays on 12 topics.")}
    results = judge(it, claims_of(it), sources)
    assert results[0].verdict is Verdict.UNSURE
    assert unrelated_sources(it, results, sources) == [OTHER]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (README, Verdict.FOUND),
        (README.replace("37", "41"), Verdict.NOT_FOUND),
        (
            README.replace("in 37 languages", "and pays 37 authors of riddle languages"),
            Verdict.UNSURE,
        ),
    ],
)
def test_one_source_alone_gives_a_passage_only_for_what_is_found(text, verdict):
    it = page("It spans 37 languages.")
    (judged,) = judge(it, claims_of(it), {URL: copy(text)})
    ((_, sighting),) = ValueFinder(it, claims_of(it)).found_in(URL, copy(text))
    assert judged.verdict is verdict
    assert sighting == (judged.sightings[0] if verdict is Verdict.FOUND else None)


def test_pasted_data_is_one_sentence_without_a_verdict():
    assert [claim.kind for claim in claims_of(page("It has " + "1 " * 3000))] == [Kind.SENTENCE]
