"""`owner_id` decides whose list an expiring page or a moved source is on."""

import pytest

from editor import api
from editor.status.jobs.status import worklist
from editor.status.listing import Filters
from editor.status.tools import list_pages
from editor.ui.tools import Session
from editor.watch.jobs.last_watch import MovedFact, remember_watch


def lists_of(wiki, name):
    """Return a person's upkeep in a bare `benchwiki`, and their pages in every other door."""
    with api.Wiki.open(wiki.root) as opened:
        tasks = api.to_json(api.next_steps(opened, name))["tasks"]
        rows = worklist(opened, filters=Filters(person=name, sort="page")).listing.rows
    pages = sorted(wiki.ok(["status", "--person", name, "--format", "ids"]).stdout.split())
    items = list_pages(Session(wiki.root, "agent"), person=name)["items"]
    assert pages == [row.page.id for row in rows] == sorted(each["id"] for each in items)
    return {task: ids for task, ids in tasks.items() if task != "release"}, pages


def test_what_expires_or_moves_is_its_owners_alone(wiki):
    wiki.approved("owned", front="owner_id: keeper\n")
    wiki.approved("sums")
    assert lists_of(wiki, "keeper") == ({}, ["owned"])
    assert lists_of(wiki, "researcher") == ({}, ["owned", "sums"])
    assert wiki.ok("status --person researcher --due 200 --format ids").stdout == "sums\n"
    assert list_pages(Session(wiki.root, "agent"), due=30)["items"] == []
    for days, task in ((160, "expiring"), (40, "expired")):
        wiki.calendar.advance(days)
        assert lists_of(wiki, "keeper") == ({task: ["owned", "sums"]}, ["owned"])
        assert lists_of(wiki, "researcher") == ({task: ["sums"]}, ["sums"])
    assert "looked after by keeper" in wiki.ok("status").stdout
    wiki.calendar.advance(-200)
    with api.Wiki.open(wiki.root) as opened:
        fact = MovedFact("https://example.org/owned", "dataset.size", "1319", "1400")
        remember_watch(opened.working(), {"owned": [fact]})
    assert lists_of(wiki, "keeper") == ({"moved": ["owned"]}, ["owned"])
    assert lists_of(wiki, "researcher") == ({}, ["sums"])


@pytest.mark.parametrize("owner", ["KEEPER", "old name", "k@example.org", "Keeper <x@example.org>"])
def test_an_owner_is_known_as_the_mailmap_knows_them(wiki, owner):
    wiki.write(".mailmap", "keeper <k@example.org> old name <k@example.org>\n")
    wiki.approved("sums", front=f"owner_id: {owner}\n")
    wiki.calendar.advance(200)
    wiki.identify("keeper")
    assert "Expired: sums" in wiki.ok("").stdout
    assert wiki.ok("status --person keeper --format ids").stdout == "sums\n"
