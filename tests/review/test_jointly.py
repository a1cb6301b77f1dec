"""Two writers approve a page together, each vouching for the other's words."""

import pytest

from editor import api
from tests.support.terminal import Terminal


def written_by_two(wiki):
    wiki.researched("sums")
    wiki.edit("sums", "size: 1319", "size: 1320")
    wiki.ok("research sums --as reviewer")


@pytest.fixture
def pair(upgraded):
    written_by_two(upgraded)
    return upgraded


def queue_of(wiki, name, flags=""):
    pages = wiki.ok(f"review --queue --as {name} --format json {flags}").json["pages"]
    return [page["id"] for page in pages]


def tasks_of(wiki, name):
    with api.Wiki.open(wiki.root) as opened:
        return api.to_json(api.next_steps(opened, name))["tasks"]


def test_a_writer_is_refused_and_told_of_the_joint_way(pair):
    result = pair.run("review sums --approve --as researcher")
    assert result.exit_code == 1
    assert "--jointly" in result.stderr
    shown = pair.ok("show sums --as researcher --format json").json
    assert shown["writers"] == ["reviewer", "researcher"]
    assert (shown["review"]["allowed"], shown["review"]["jointly_with"]) == (False, ["reviewer"])
    assert queue_of(pair, "researcher") == []
    assert queue_of(pair, "researcher", "--jointly") == ["sums"]


def test_one_half_publishes_nothing_and_waits_where_both_writers_see_it(pair):
    said = pair.ok("review sums --approve --jointly --as researcher").stdout
    assert said.startswith("Half approved sums as researcher")
    assert "another of its writers runs benchwiki review sums --approve --jointly" in said
    assert (pair.state(), pair.status()["half_approved_by"]) == ("researched", ["researcher"])
    assert "half approved by researcher" in pair.ok("status").stdout
    assert "half approved by researcher" in pair.ok("log sums").stdout
    assert (queue_of(pair, "researcher"), queue_of(pair, "reviewer")) == ([], ["sums"])
    assert tasks_of(pair, "researcher") == {"half_approved": ["sums"]}
    assert tasks_of(pair, "reviewer") == {"review": ["sums"]}
    again = pair.ok("review sums --approve --jointly --as researcher --format json").json
    assert (again["half_approved"], pair.state()) == (["sums"], "researched")


def test_both_halves_approve_the_page_under_both_names(pair):
    for name in ("researcher", "reviewer"):
        pair.ok(f"review sums --approve --jointly --as {name}")
    status, both = pair.status(), "researcher and reviewer"
    assert (status["state"], status["reviewed_by"]) == ("approved", both)
    assert status["half_approved_by"] == []
    assert f"approved jointly by {both}" in pair.ok("status").stdout
    assert f"reviewed by {both}" in pair.ok("show sums").stdout
    assert pair.release()["sums"]["page"]["freshness"]["reviewed_by"] == both


def test_a_half_does_not_carry_over_to_other_words(pair):
    pair.ok("review sums --approve --jointly --as researcher")
    pair.edit("sums", "size: 1320", "size: 1321")
    pair.ok("research sums --as reviewer")
    assert pair.status()["half_approved_by"] == []
    pair.ok("review sums --approve --jointly --as reviewer")
    assert pair.state() == "researched"


def test_the_only_writer_cannot_approve_jointly(upgraded):
    upgraded.researched("sums")
    result = upgraded.run("review sums --approve --jointly --as researcher --format json")
    assert result.json["error"]["code"] == "own-work"


@pytest.mark.long
def test_each_half_can_be_given_in_a_terminal(pair):
    for command in ("review sums --jointly --as researcher", "review --as reviewer"):
        terminal = Terminal(pair, command)
        terminal.sees("You wrote some of this")
        terminal.answers("sums (1 of 1)", "a")
        assert terminal.exit_code() == 0
    assert pair.state() == "approved"


@pytest.mark.long
def test_each_half_can_be_given_at_the_desk(pair, open_desk):
    form = {"digest": pair.ok("show sums --format json").json["review"]["digest"], "jointly": "yes"}
    first, second = open_desk("researcher"), open_desk("reviewer")
    assert "Approve jointly as researcher" in first.get("/pages/sums").text
    assert "Your half waits" in first.post("/pages/sums/approve", data=form).text
    assert 'href="/pages/sums"' in second.get("/").text
    assert "Half approved by <b>researcher</b>" in second.get("/pages/sums").text
    second.post("/pages/sums/approve", data=form)
    assert pair.state() == "approved"
