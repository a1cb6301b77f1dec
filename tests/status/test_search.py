import pytest

from editor.errors import UsageError
from editor.status.jobs.search import search
from editor.wiki.wiki import Wiki


def hits(wiki, words):
    with Wiki.open(wiki.root) as opened:
        return [(hit.id, hit.where, hit.snippet) for hit in search(opened, words).hits]


def test_names_rank_above_prose_whatever_the_case_and_accents(wiki):
    wiki.draft("adding")
    wiki.edit("adding", "## Lineage\n", "## Lineage\n\nIt follows\nGödel's puzzles.\n\n")
    wiki.draft("logic", front="aliases: [GÖDEL Set]\n")
    assert hits(wiki, "godel") == [
        ("logic", "alias", "GÖDEL Set"),
        ("adding", "body", "It follows Gödel's puzzles."),
    ]
    assert [hit[0] for hit in hits(wiki, "puzzle gödel")] == ["adding"]
    assert [hit[0] for hit in hits(wiki, "godelset")] == ["logic"]
    assert hits(wiki, "odel") == hits(wiki, "aliases") == hits(wiki, "[a-z]+") == []


def test_signers_and_unreadable_pages_are_found(wiki):
    wiki.approved("sums")
    wiki.write("pages/broken.md", b"No front matter, \xff but zebras.")
    assert hits(wiki, "reviewer") == [("sums", "person", "reviewer")]
    assert [hit[0] for hit in hits(wiki, "zebra")] == ["broken"]
    with pytest.raises(UsageError, match="no word"):
        hits(wiki, ' "" ')
