"""The queue, and the dashboard that has to agree with it."""

import html
import re

import pytest
from playwright.sync_api import expect

from editor.review.jobs.queue import review_queue
from editor.status import screens as screen
from editor.status.jobs.status import worklist
from editor.status.listing import Filters
from editor.watch.jobs.last_watch import MovedFact, remember_watch
from editor.wiki.wiki import Wiki
from tests.support.wiki import page_text

SCRIPT = "<script>document.title='taken'</script><img src=x>"
SEARCHES = {
    "batch 7": ["old"],
    "BATCH-007": ["old"],
    "batch": ["new", "old"],
    "zoe": ["soon"],
    "Zoë": ["soon"],
    "atch": [],
    "math batch": [],
    "<script>": ["odd"],
    "שרה": ["expired"],
    "?": [],
}


@pytest.fixture
def busy(wiki, calendar):
    for page_id, researcher, reviewer, days in [
        ("expired", "שרה", "reviewer", 25),
        ("soon", "Zoë", "reviewer", 150),
        ("old", "batch 7", None, 10),
        ("new", "batch 70", None, 0),
        ("own", "reviewer", None, 0),
    ]:
        wiki.draft(page_id)
        wiki.sign(page_id, researcher=researcher, reviewer=reviewer)
        calendar.advance(days)
    wiki.write("pages/odd.md", page_text("odd").replace("The odd test", SCRIPT))
    return wiki


def ids(answer):
    return re.findall(r'<th scope="row"><a href="/pages/([^"]+)"', answer.text)


@pytest.mark.long
def test_the_queue_opens_on_my_reviews_in_the_order_of_every_door(busy, desk):
    assert ids(desk.get("/")) == ["old", "new"]
    with Wiki.open(busy.root) as opened:
        fact = MovedFact("https://example.org/new", "dataset.size", "1319", "1320")
        remember_watch(opened.working(), {"new": [fact]})
        in_order = [page.id for page in review_queue(opened, "reviewer")]
    assert ids(desk.get("/")) == in_order == ["new", "old"]
    assert "dataset.size 1319 → 1320" in desk.get("/").text
    busy.edit("new", "1319", "1320")
    assert ids(desk.get("/")) == ["old"]
    assert ids(desk.get("/?state=changed")) == ["new"]
    assert ids(desk.get("/?show=expiring")) == ["soon"]
    assert ids(desk.get("/?person=batch+7")) == ["old"]


@pytest.mark.long
def test_a_search_finds_a_phrase_and_each_count_is_what_its_link_lists(busy, desk):
    with Wiki.open(busy.root) as opened:
        for phrase, expected in SEARCHES.items():
            rows = worklist(opened, "reviewer", Filters(q=phrase, sort="page")).listing.rows
            assert [row.page.id for row in rows] == expected, phrase
    text = desk.get("/?show=waiting&state=researched").text
    links = re.findall(
        r'<(?:li><)?a href="([^"]+)" data-facet="\w+" data-value="[^"]*"(.*?)<b>(\d+)', text
    )
    others = [(url, int(count)) for url, rest, count in links if "aria-current" not in rest]
    assert len(others) > 10
    assert [(url, len(ids(desk.get(html.unescape(url))))) for url, _ in others] == others


def test_a_long_list_comes_in_parts(wiki, desk, monkeypatch):
    monkeypatch.setattr(screen, "ROWS_AT_ONCE", 2)
    for page_id in "abc":
        wiki.draft(page_id)
    assert 'rel="next" href="/?show=all&amp;part=2"' in desk.get("/?show=all").text
    parts = [ids(desk.get(f"/?show=all&part={part}")) for part in ("x", 0, 2, 99)]
    assert parts == [["a", "b"], ["a", "b"], ["c"], ["c"]]


def test_an_empty_list_a_wrong_filter_and_broken_evidence_are_explained(wiki, desk):
    assert "no pages yet" in desk.get("/").text
    wiki.draft("sums")
    assert "See all that waits (1)" in desk.get("/").text
    assert "Look in all pages (1)" in desk.get("/?show=review&q=sums").text
    wrong = desk.get("/?state=aproved")
    assert (wrong.status_code, "approved" in wrong.text) == (400, True)
    assert "evidence has errors" not in desk.get("/").text
    wiki.write("eligibility/evidence/sums.json", "{")
    assert "evidence has errors" in desk.get("/").text
    assert "evidence has errors" in wiki.run("status --format html").stdout


def test_pages_amended_for_one_reason_point_to_the_groups(wiki, desk):
    wiki.approved("one", "two")
    for page_id, is_shared in (("one", False), ("two", True)):
        wiki.edit(page_id, "1319", "1320")
        wiki.ok(f"amend {page_id} --reason Recount --as amender")
        assert ("Read each change once" in desk.get("/").text) is is_shared


def test_the_queue_works_on_a_phone_without_script(busy, browse):
    page = browse("/", java_script_enabled=False, viewport={"width": 390, "height": 900})
    rows = page.locator("tbody th a")
    page.get_by_role("searchbox").fill("zoe")
    page.keyboard.press("Enter")
    expect(rows).to_have_text(["soon"])
    expect(rows).to_be_in_viewport(ratio=1)
    expect(page.locator("td:last-child time")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    page.go_back()
    expect(rows).to_have_text(["old", "new"])


def test_the_dashboard_shows_what_the_queue_does_and_keeps_its_view(busy, browse, axe):
    (file := busy.root / "desk.html").write_text(busy.ok("status --format html").stdout)
    served = browse("/?show=all&state=researched")
    axe(served)
    page, problems = served.context.new_page(), []
    page.on("pageerror", problems.append)
    page.on("request", lambda asked: asked.url.startswith("file:") or problems.append(asked.url))
    page.goto(file.as_uri())
    axe(page)
    rows = page.locator("tbody th a")
    assert SCRIPT in page.inner_text("tbody")
    assert rows.first.evaluate("link => link.href") == (busy.root / "pages/old.md").as_uri()

    page.click("[data-value=researched]")
    page.reload()
    expect(rows).to_have_text(["old", "new", "own"])
    assert page.inner_text(".listing") == served.inner_text(".listing")
    page.go_back()
    expect(rows).to_have_count(6)
    page.click("[data-sort=expiry]")
    expect(rows).to_have_text(["expired", "soon", "old", "new", "own", "odd"])
    for phrase, expected in SEARCHES.items():
        page.get_by_role("searchbox").fill(phrase)
        assert sorted(rows.all_inner_texts()) == expected, phrase
    assert problems == []
