"""Builds a page whose statements have a source, and backs them."""

import json

from editor import api
from editor.claims.batch import Backing, Batch, Check, Checks, Quote
from editor.claims.jobs.ledger import backed_statements, read_ledger

URL = "https://example.org/sums"
SOURCE = """# The sums test

The sums test holds 1,319 word problems for schools. It is released under the MIT licence.

Each problem takes several steps of arithmetic. Calculators are not allowed.
"""
SIZE = "The sums test holds 1,319 word problems for schools."


def add_copy(wiki, text=SOURCE, url=URL):
    """Give the clone a copy of a source, as `sources add` does."""
    file = wiki.root.with_name("saved.md")
    file.write_text(text)
    wiki.ok(["sources", "add", url, str(file)])


def statements(wiki, page="sums"):
    return wiki.ok(f"claims {page} --format json").json["pages"][0]["statements"]


def statement(wiki, path, page="sums"):
    """The first statement at a path."""
    return next(each for each in statements(wiki, page) if each["path"] == path)


def back(wiki, *ids, passage=None, turn=1, page="sums"):
    """Write a batch by hand, whatever the source says. Without a passage, they are `own`."""
    quotes = (Quote(source=URL, passage=passage),) if passage else ()
    kind = "quoted" if passage else "own"
    backings = tuple(Backing(statement=each, kind=kind, quotes=quotes) for each in ids)
    batch = Batch(turn=turn, backings=backings)
    wiki.write(f"citations/{page}/{batch.name}", batch.content)
    wiki.commit("Back statements")


def checkers(wiki, page="sums"):
    """Who checked the statements that have a check, by their paths."""
    return {s["path"]: s["checked_by"] for s in statements(wiki, page) if s["checked_by"]}


def check_by_hand(wiki, path, name, *, jointly=False, date="2026-09-10", sign=lambda digest: ""):
    """Write a check with the right digests, whoever it names."""
    with api.Wiki.open(wiki.root) as opened:
        view = opened.working()
        page = view.summary("sums")
        ledger, context = read_ledger(view, page)[0], view.context(wiki.calendar.now().date())
        found = backed_statements(ledger, view.page("sums"), page, context)
    backed = next(each for each in found if each.statement.path == path)
    check = Check(statement=backed.statement.id, of=backed.digest, jointly=jointly)
    made = Checks(page="sums", by=name, date=date, checks=(check,))
    sealed = {"digest": made.expected_digest, "signature": sign(made.expected_digest)}
    batch = Batch(turn=ledger.next_turn, checks=(made.model_copy(update=sealed),))
    wiki.write(f"citations/sums/{batch.name}", batch.content)


def edit_batch(wiki, key, change):
    """Change the first of the `backings` or `checks`, in the one file that has any."""
    (file,) = (f for f in wiki.root.glob("citations/sums/*") if key in json.loads(f.read_bytes()))
    batch = json.loads(file.read_bytes())
    change(batch[key][0])
    file.write_text(json.dumps(batch))
