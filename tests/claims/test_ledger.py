"""Whose checks count, when their files are made or edited by hand."""

import json

import pytest

from tests.support.statements import (
    SIZE,
    back,
    check_by_hand,
    checkers,
    edit_batch,
    statement,
)


@pytest.fixture
def size(upgraded):
    """The id of an approved page's size, which has a quote."""
    upgraded.approved("sums")
    name = statement(upgraded, "dataset.size")["id"]
    back(upgraded, name, passage=SIZE)
    return name


def amend_licence(wiki, name="amender"):
    wiki.edit("sums", "license: MIT", "license: Apache-2.0")
    wiki.ok(f"amend sums --reason Licence --as {name}")
    back(wiki, licence := statement(wiki, "dataset.license")["id"])
    return licence


@pytest.mark.parametrize(
    ("names", "jointly", "counted"),
    [
        (["third"], False, ["third"]),
        (["researcher"], False, []),
        (["Re-searcher"], False, []),
        ([" "], False, []),
        (["researcher"], True, []),
        (["researcher", "Re-searcher"], True, []),
        (["researcher", "third"], True, []),
    ],
)
def test_a_writer_cannot_check_by_hand(upgraded, size, names, jointly, counted):
    for name in names:
        check_by_hand(upgraded, "dataset.size", name, jointly=jointly)
    assert checkers(upgraded).get("dataset.size", []) == counted


def test_two_writers_check_jointly(upgraded):
    upgraded.researched("sums")
    upgraded.edit("sums", "license: MIT", "license: Apache-2.0")
    upgraded.ok("research sums --as second")
    back(upgraded, size := statement(upgraded, "dataset.size")["id"], passage=SIZE)
    upgraded.ok(f"review sums --checked {size} --jointly --as researcher")
    assert checkers(upgraded) == {}
    upgraded.ok(f"review sums --checked {size} --jointly --as second")
    assert checkers(upgraded) == {"dataset.size": ["researcher", "second"]}


@pytest.mark.parametrize("is_approved", [False, True])
def test_of_an_amended_page_each_checks_only_the_others_words(upgraded, size, is_approved):
    amend_licence(upgraded)
    if is_approved:
        upgraded.ok("review sums --approve --as reviewer")
    for path in ("dataset.size", "dataset.license"):
        for name in ("researcher", "amender"):
            check_by_hand(upgraded, path, name)
    assert checkers(upgraded) == {"dataset.size": ["amender"], "dataset.license": ["researcher"]}


def test_what_an_amendment_brought_cannot_be_edited(upgraded, size):
    licence = amend_licence(upgraded)
    upgraded.ok("review sums --approve --as reviewer")
    upgraded.edit("sums", licence, size)
    assert upgraded.state() != "approved"


def test_an_amendment_that_only_deletes_bars_its_maker_from_nothing(upgraded, size):
    upgraded.ok(f"review sums --checked {size} --as reviewer")
    upgraded.edit("sums", "  license: MIT\n", "")
    upgraded.ok("amend sums --reason Unknown --as reviewer")
    upgraded.ok("review sums --approve --as researcher")
    assert checkers(upgraded) == {"dataset.size": ["reviewer"]}


def test_where_nothing_says_what_an_amendment_brought_both_are_writers(upgraded):
    upgraded.approved("sums")
    upgraded.edit("sums", "license: MIT", "license: Apache-2.0")
    upgraded.ok("amend sums --reason Licence --as amender")
    upgraded.ok("review sums --approve --as reviewer")
    back(upgraded, size := statement(upgraded, "dataset.size")["id"], passage=SIZE)
    for name in ("researcher", "amender"):
        assert upgraded.run(f"review sums --checked {size} --as {name}").exit_code == 1
        upgraded.ok(f"review sums --checked {size} --jointly --as {name}")
    assert checkers(upgraded) == {"dataset.size": ["researcher", "amender"]}


def test_a_checker_who_becomes_the_researcher_loses_their_checks(upgraded, size):
    upgraded.ok(f"review sums --checked {size} --as reviewer")
    upgraded.edit("sums", "MIT", "Apache-2.0")
    upgraded.ok("research sums --as reviewer")
    assert checkers(upgraded) == {}


def test_a_checker_who_renews_the_page_keeps_their_checks(upgraded, size):
    upgraded.ok(f"review sums --checked {size} --approve --as reviewer")
    upgraded.calendar.advance(170)
    upgraded.ok("research sums --as reviewer")
    assert checkers(upgraded) == {"dataset.size": ["reviewer"]}


@pytest.mark.parametrize(
    "change",
    [
        {"passage": "The sums test holds no problems."},
        {"under": ["Another test"]},
        {"row": [["Split", "train"]]},
        {"key": ["size"]},
        {"page": 3},
        {"by_hand": True},
    ],
    ids=json.dumps,
)
def test_a_check_does_not_follow_an_edited_quote(upgraded, size, change):
    upgraded.ok(f"review sums --checked {size} --as reviewer")
    edit_batch(upgraded, "backings", lambda backing: backing["quotes"][0].update(change))
    assert checkers(upgraded) == {}
