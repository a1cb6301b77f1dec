"""Builds a page whose statements have a source, and backs them."""

from editor.claims.batch import Backing, Batch, Quote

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
