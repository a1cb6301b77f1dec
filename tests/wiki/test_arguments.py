"""Every job reads its arguments by its annotations."""

import inspect
from datetime import UTC, date, datetime, timedelta, timezone

import pytest

from editor import api

JOBS = [
    function
    for name in api.__all__
    if inspect.isfunction(function := getattr(api, name))
    and ".jobs" in function.__module__
    and name != "save_notes"
]


@pytest.fixture
def desk(wiki):
    with api.Wiki.open(wiki.root) as opened:
        yield opened


def refusal(job, *arguments, **keywords):
    with pytest.raises(api.UsageError) as caught:
        job(*arguments, **keywords)
    assert caught.value.code == "invalid-argument"
    return f"{caught.value.message}. {caught.value.fix}"


@pytest.mark.parametrize("job", JOBS, ids=lambda job: job.__name__)
def test_every_argument_of_every_job_refuses_a_value_of_another_type(job, desk):
    parameters = inspect.signature(job).parameters
    required = {name: "x" for name, p in parameters.items() if p.default is p.empty}
    required |= {k: v for k, v in {"wiki": desk, "values": {}}.items() if k in required}
    for name in parameters:
        assert refusal(job, **required | {name: object()}).startswith(f"{name} cannot be <object")


@pytest.mark.parametrize(
    ("keywords", "said"),
    [
        ({"states": ["aproved"]}, 'states cannot be "aproved". Did you mean "approved"?'),
        ({"categories": ["maths"]}, 'categories cannot be "maths". Did you mean "math"?'),
        ({"due": -1}, "due cannot be -1. Give a number, 0 or more."),
        ({"due": "30"}, "due cannot be '30'."),
        ({"due": True}, "due cannot be True."),
        ({"as_of": "2026-02-30"}, "is not in the calendar"),
        ({"people": [None]}, "people cannot be None. Give text."),
    ],
)
def test_a_wrong_filter_is_refused_instead_of_finding_nothing(desk, keywords, said):
    assert said in refusal(api.status, desk, **keywords)


def test_none_is_refused_where_it_would_turn_something_off(desk):
    assert refusal(api.research, desk, ["sums"], commit=None).startswith("commit cannot be None")
    assert refusal(api.research, desk, None).startswith("pages cannot be None")
    assert refusal(api.Wiki.open, None).startswith("folder cannot be None")


def test_the_command_and_the_function_give_the_same_error(wiki, desk):
    with pytest.raises(api.UsageError) as caught:
        api.status(desk, states=["aproved"])
    assert caught.value.message in wiki.run("status --state aproved").stderr


def test_lists_and_choices_are_taken_in_every_usual_form(wiki, desk):
    wiki.draft("sums")
    wiki.draft("other")
    for pages in ("sums", {"sums"}, ("sums",), iter(["sums"]), wiki.root.glob("pages/s*.md")):
        found = api.status(desk, pages, states="Draft", categories={"MATH"}, people=None)
        assert [page.id for page in found.pages] == ["sums"]


def test_a_day_may_be_text_or_a_moment(desk):
    east = datetime(2026, 9, 10, 1, tzinfo=timezone(timedelta(hours=9)))
    for as_of in ("2026-09-09", datetime(2026, 9, 9, 23, tzinfo=UTC), east):
        assert api.status(desk, as_of=as_of).as_of == date(2026, 9, 9)


def test_a_choice_in_capitals_still_blocks_a_stale_release(wiki, desk, calendar):
    wiki.approved("sums")
    calendar.advance(200)
    with pytest.raises(api.Refused) as caught:
        api.release(desk, stale="Block")
    assert caught.value.code == "stale"
