import pytest

from editor.author.jobs.sections import read_section, replace_section
from editor.errors import BenchwikiError, Code, Refused
from editor.wiki.wiki import Wiki

FRONT = "---\nid: sums\nname:   Sums # kept\ncategory: math\n---\n"
BODY = "Lead.\n\n## What it measures\n\nOld [a].\n\n\n## lineage\nKin.\n\n[a]: https://example.org"


@pytest.fixture
def opened(wiki):
    wiki.write("pages/sums.md", FRONT + BODY)
    with Wiki.open(wiki.root) as opened:
        yield opened


def stored(wiki):
    return (wiki.root / "pages/sums.md").read_bytes().decode()


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_only_the_text_of_the_section_changes(wiki, opened, newline):
    wiki.write("pages/sums.md", (FRONT + BODY).replace("\n", newline).encode())
    old = read_section(opened, "sums", "§ WHAT it measures")
    text = "## What it measures\r\n\r\nNew.\n\n### Part\n"
    new = replace_section(opened, "sums", old.title, text, expect=[old.digest])
    assert (old.text, new.text) == ("Old [a].", "New.\n\n### Part")
    assert stored(wiki) == (FRONT + BODY.replace(old.text, new.text)).replace("\n", newline)
    with pytest.raises(Refused) as refusal:
        replace_section(opened, "sums", old.title, "Late.", expect=[old.digest])
    assert refusal.value.code is Code.CHANGED_MEANWHILE


def test_missing_standard_sections_are_added_in_their_places(wiki, opened):
    assert read_section(opened, "sums", "dataset and license").text == ""
    replace_section(opened, "sums", "dataset and license", "Data.")
    replace_section(opened, "sums", "How to run it", "Run.")
    body = BODY.replace("## lineage", "## Dataset and licence\n\nData.\n\n## lineage")
    assert stored(wiki) == f"{FRONT}{body}\n\n## How to run it\n\nRun.\n"


@pytest.mark.parametrize(
    ("title", "text", "why"),
    [
        ("What it measures", "One.\n\n## Two", "line 3 of the text starts a section"),
        ("What it measures", "Two\n---", "starts a section"),
        ("What it measures", "```\ncode", "swallow"),
        ("Lineage", "<!-- open", "swallow"),
        ("Lineage", "No definition.", "another section"),
        ("Lineage", "\ud800", "Unicode"),
        ("Linage", "Text.", 'Did you mean "Lineage"'),
    ],
)
def test_text_that_would_reach_beyond_its_section_is_refused(wiki, opened, title, text, why):
    with pytest.raises(BenchwikiError, match=why):
        replace_section(opened, "sums", title, text)
    assert stored(wiki) == FRONT + BODY
