import json
from datetime import date, timedelta

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from editor.errors import Refused
from editor.evidence.gate import judge
from editor.evidence.jobs.signing import bound
from editor.evidence.reading import read_evidence_set
from editor.rules.settings import Settings
from editor.rules.signoffs.people import People

AS_OF = date(2026, 9, 9)
MODELS = {
    "big": ("north lab", "frontier", "closed"),
    "bigger": ("east lab", "frontier", "closed"),
    "free": ("south lab", "open", "open_weight"),
    "free sibling": ("North  Lab", "open", "open_source"),
    "misfiled": ("west lab", "open", "closed"),
}


def ago(days):
    return str(AS_OF - timedelta(days))


def result(model, age=10, **changes):
    return {
        "model_id": model,
        "benchmark_version": "1",
        "configuration": "no tools",
        "score": 50,
        "unit": "%",
        "source_url": "https://example.org",
        "evidence_date": ago(age),
        "date_type": "evaluated",
        "verified_at": ago(2),
        "source_kind": "independent_evaluator",
    } | changes


def review(**changes):
    return {"reviewer": "reviewer", "reviewed_at": ago(1), "verdict": "approved"} | changes


def evidence(**changes):
    return {
        "candidate_id": "sample",
        "canonical_id": "sample",
        "domain": "general",
        "researcher": "researcher",
        "identity": {"rationale": "It has its own paper."},
        "task": "sums",
        "metric": "accuracy",
        "protocol": "one try",
        "usefulness": {"verdict": "useful"},
        "results": [result("big"), result("free")],
        "review": review(),
    } | changes


def reference(age=5, models=MODELS):
    keys = ("organization", "cohort", "openness")
    listed = [
        {"model_id": name, "domain": "general", **dict(zip(keys, MODELS[name], strict=True))}
        for name in models
    ]
    return {"as_of": ago(age), "models": listed}


def dossier(*files, models=None):
    def file(name, value):
        return name, json.dumps(value, indent=1).encode()

    named = [file(f"{index}.json", value) for index, value in enumerate(files)]
    return read_evidence_set(named, models and file("models.json", models))


def verdict(on=AS_OF, reference_age=5, settings=None, **changes):
    read = dossier(evidence(**changes), models=reference(reference_age))
    return judge(
        signed(read.evidence["sample"]), read.reference, settings or Settings(), on, People()
    )


def signed(typed):
    return typed.model_copy(update={"review": typed.review and bound(typed, typed.review)})


def reasons(verdict):
    return verdict.as_published()["reasons"]


def models(verdict):
    return [result.model_id for result in verdict.results]


def test_an_active_row_publishes_its_results_whole_with_scores_as_floats():
    published = verdict().as_published()
    assert published == {
        "status": "active",
        "canonical_id": "sample",
        "reasons": [],
        "verified_results": [result("big"), result("free")],
    }
    assert '"score": 50.0' in json.dumps(published)


@pytest.mark.parametrize(("age", "status"), [(60, "active"), (61, "historical")])
def test_a_result_is_current_through_60_days(age, status):
    found = verdict(results=[result("big"), result("free", age)])
    assert (found.status, models(found)) == (status, ["big", "free"])
    assert found.eligible_until == (AS_OF if age == 60 else None)


@pytest.mark.parametrize(
    ("age", "status"), [(-1, "unverified"), (0, "active"), (30, "active"), (31, "unverified")]
)
def test_the_reference_set_is_fresh_from_its_date_through_30_days(age, status):
    assert verdict(reference_age=age).status == status


def test_both_ages_are_settings():
    settings = Settings(result_max_age_days=70, reference_max_age_days=40)
    old = [result("big"), result("free", 70)]
    assert verdict(reference_age=40, settings=settings, results=old).status == "active"


@pytest.mark.parametrize(
    ("measured", "verified", "reviewed", "reason"),
    [
        (0, 0, 0, None),
        (1, 2, 0, "verified before its own date"),
        (2, 1, 2, "verified after the review"),
        (2, 2, -1, "the review is dated 2026-09-10, after the as-of date"),
    ],
)
def test_each_date_in_the_chain_may_equal_the_next_but_not_pass_it(
    measured, verified, reviewed, reason
):
    results = [result("big"), result("free", measured, verified_at=ago(verified))]
    found = verdict(results=results, review=review(reviewed_at=ago(reviewed)))
    if reason:
        assert (found.status, models(found)) == ("unverified", [])
        assert reason in reasons(found)[0]
    else:
        assert found.status == "active"


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"review": None}, "has no review"),
        ({"review": review(verdict="needs_work")}, "needs work"),
        ({"review": review(reviewer=" RESEARCHER")}, "its own researcher"),
        ({"identity": {"rationale": " "}}, "no rationale"),
        ({"task": ""}, "the task is not given"),
        ({"metric": None}, "the metric is not given"),
        ({"protocol": " "}, "the protocol is not given"),
        ({"usefulness": {"verdict": "unknown"}}, "judged unknown"),
        ({"domain": "law"}, "not in the reference set for law"),
        ({"results": [result("big"), result("free sibling")]}, "fewer than two organizations"),
        ({"results": [result("big"), result("bigger")]}, "of the open cohort"),
        ({"results": [result("free"), result("free sibling")]}, "of the frontier cohort"),
        ({"results": [result("big"), result("misfiled")]}, "closed but in the open cohort"),
        *[
            ({"results": [result("big"), result("free", **{key: "2"})]}, "share version")
            for key in ("benchmark_version", "configuration", "unit")
        ],
    ],
)
def test_one_unmet_condition_leaves_a_row_unverified_and_is_named(changes, reason):
    found = verdict(**changes)
    assert (found.status, models(found), found.eligible_until) == ("unverified", [], None)
    assert reason in reasons(found)[0]


def test_every_unmet_condition_is_named():
    assert reasons(verdict(reference_age=31, review=None, task="", results=[result("big")])) == [
        "the evidence has no review",
        "the reference set is out of date: it was fresh through 2026-09-08",
        "the task is not given",
        "no result counts for a model of the open cohort",
        "the results that count come from fewer than two organizations",
    ]


def test_without_a_reference_set_nothing_is_verified():
    found = judge(signed(dossier(evidence()).evidence["sample"]), None, Settings(), AS_OF, People())
    assert (found.status, reasons(found)[0]) == ("unverified", "there is no reference set")


def test_the_first_group_that_covers_is_reported_whole_and_in_order():
    results = [
        result("big", unit="points"),
        *(result(name) for name in ("free", "unlisted", "bigger", "big")),
        result("free sibling", age=61),
        *(result(name, benchmark_version="2") for name in ("big", "free")),
    ]
    assert models(verdict(results=results)) == ["free", "bigger", "big"]


def test_a_saturated_benchmark_is_historical_and_prefers_its_current_group():
    old = [result(name, 90, benchmark_version="0") for name in ("bigger", "free")]
    found = verdict(usefulness={"verdict": "saturated"}, results=old + evidence()["results"])
    assert (found.status, models(found)) == ("historical", ["big", "free"])
    assert reasons(found) == ["its usefulness is judged saturated"]


def test_an_alias_needs_only_to_be_vouched_for():
    found = verdict(canonical_id="other", task="")
    assert (found.status, found.canonical_id, models(found)) == ("alias", "other", [])
    assert verdict(canonical_id="other", review=None).status == "unverified"


@pytest.mark.parametrize(
    ("age", "until", "first"),
    [(10, date(2026, 10, 4), "the reference set"), (50, date(2026, 9, 19), "the result for free")],
)
def test_an_active_row_says_what_runs_out_first(age, until, first):
    found = verdict(results=[result("big"), result("free", age)])
    assert (found.eligible_until, found.runs_out_first) == (until, first)


current = st.integers(2, 60)
results = st.builds(
    result,
    st.sampled_from(list(MODELS)),
    st.integers(2, 70),
    benchmark_version=st.sampled_from("12"),
)


@given(current, current, st.lists(results, max_size=8), st.integers(0, 30))
@example(59, 59, [result(name, 50, benchmark_version="2") for name in ("big", "free")], 0)
def test_a_row_is_active_on_its_last_day_and_not_on_the_next(one, other, more, reference_age):
    listed = [result("big", one), result("free", other), *more]
    last = verdict(AS_OF, reference_age, results=listed).eligible_until
    assert last >= AS_OF
    assert verdict(last, reference_age, results=listed).status == "active"
    assert verdict(last + timedelta(1), reference_age, results=listed).status != "active"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (
            [evidence(), evidence()],
            "1.json:2:18: error[evidence] 0.json is evidence for sample too",
        ),
        (
            [
                evidence(canonical_id="second"),
                evidence(candidate_id="second", canonical_id="third"),
            ],
            "0.json:3:18: error[evidence] second is itself an alias, of third",
        ),
        (
            [evidence(results=[result("big", score=True)])],
            'results[0].score "true" is not a number',
        ),
        ([evidence(results=[result("big", score=float("nan"))])], "not a finite number"),
        ([evidence(results=[result("big", date_type="guessed")])], "evaluated, published"),
        ([evidence(review={"verdict": "approved"})], "review.reviewer is missing"),
        ([evidence(protocl="x")], 'Did you mean "protocol"?'),
        ([["a list"]], "the file needs keys and values"),
    ],
)
def test_malformed_evidence_is_refused_by_file_and_key(files, message):
    with pytest.raises(Refused) as error:
        dossier(*files)
    assert message in str(error.value)


def test_a_model_may_be_listed_only_once_for_a_domain():
    with pytest.raises(Refused, match='"big" is listed twice for "general"'):
        dossier(models=reference(models=["big", "big"]))


def test_the_real_evidence_gives_that_wikis_own_outcome(shared_data):
    folder = shared_data / "eligibility"
    expected = json.loads((folder / "expected.json").read_bytes())
    files = [(file.name, file.read_bytes()) for file in folder.glob("evidence/*.json")]
    read = read_evidence_set(
        files, ("models.json", (folder / "reference-models.json").read_bytes())
    )
    as_of = date.fromisoformat(expected["as_of"])
    found = [
        judge(signed(e), read.reference, Settings(), as_of, People())
        for e in read.evidence.values()
    ]
    assert len(found) == 15
    assert expected["rows"] == {
        v.id: {"status": v.status, "canonical_id": v.canonical_id, "verified_models": models(v)}
        for v in found
    }
