import pytest

from editor import api


@pytest.fixture
def wiki(wiki, calendar):
    wiki.approved("old")
    calendar.advance(160)
    wiki.draft("code")
    wiki.edit("code", "category: math", "category: coding")
    wiki.sign("code", researcher="@batch | job", reviewer=None)
    wiki.draft("draft")
    return wiki


def test_status_opens_with_a_summary_and_gives_each_next_step(wiki):
    wiki.write("benchwiki.toml", "format = 2\n")
    assert wiki.ok("status").stdout == (
        "3 pages on 2027-02-16: 1 approved, 1 researched, 1 draft. "
        "1 will expire within 30 days.\n\n"
        "page   state       disposition  expires     next step\n"
        "code   researched  unassessed   2027-08-15  benchwiki review code\n"
        "draft  draft       unassessed   -           benchwiki research draft\n"
        "old    approved    unassessed   2027-03-08  benchwiki research old\n"
    )


@pytest.mark.parametrize(
    ("filters", "ids"),
    [
        ("--state draft --state Approved", ["draft", "old"]),
        ("--state draft,researched --category math", ["draft"]),
        ("--person REVIEWER", ["old"]),
        ("--due 19", []),
        ("--due 20", ["old"]),
        ("--due 0 --as-of '1 April 2027'", ["old"]),
    ],
)
def test_filters(wiki, filters, ids):
    assert [page["id"] for page in wiki.ok(f"status --format json {filters}").json["pages"]] == ids


def test_a_mistyped_filter_gets_the_nearest(wiki):
    assert 'Did you mean "approved"?' in wiki.run("status --state aproved").stderr


def test_the_reminder_lists_what_needs_someone_and_mentions_nobody(wiki):
    reminder = wiki.ok("status --format markdown").stdout
    assert "### Waiting for review (1)" in reminder
    assert "### Approved, but expiring (1)" in reminder
    assert (
        "| `code` | <code>&#64;batch</code> \\| job | 2027-08-15 | `benchwiki review code` |"
        in reminder
    )


def test_pages_are_filtered_by_a_category_of_the_wikis_own(wiki):
    wiki.write("benchwiki.toml", 'categories = ["robotics"]\n')
    wiki.draft("arms")
    wiki.draft("sums")
    wiki.edit("arms", "category: math", "category: robotics")
    pages = wiki.ok("status --category robotics --format json").json["pages"]
    assert [page["id"] for page in pages] == ["arms"]


@pytest.mark.parametrize("command", ["research sums", "review sums --approve"])
def test_an_unwritten_section_is_reported_once(wiki, command):
    wiki.researched("sums")
    opening, _, rest = wiki.text("sums").partition("About lineage,")
    wiki.write("pages/sums.md", opening + "<!-- guide: write -->" + rest[rest.index("\n\n") :])
    outcome = wiki.run(command)
    said = outcome.stdout + outcome.stderr
    assert "is empty" in said
    assert "guidance is left in" not in said
    (page,) = api.status(api.Wiki.open(wiki.root), ["sums"]).pages
    assert [each.rule for each in page.findings if each.field == "body"] == ["empty-section"]
