"""What a reader learns of changes, finds by searching, compares and cites."""

import json
import shutil
from xml.etree import ElementTree

import pytest
from selectolax.lexbor import LexborHTMLParser

from editor import api
from tests.site.test_site import BASE, MARKUP, dead_links, html
from tests.support.wiki import Calendar, Wiki, files_below

_PAGES = {
    "gsm8k": ("GSM8K", "aliases: [Grade School Maths]\n"),
    "gsm8k_hard": ("A harder GSM8K", "saturation:\n  status: saturated\n  top_score: 99.5\n"),
    "fix_bench": ("FIX-bench", "domains:\n  - id: plumbing\nstatus: active\n"),
    "last_quiz": ("Pupil\u2019s Last Quiz", "task_format: Run `quiz.py` by Al & co.\n"),
    "sums": ("Sums_{100%}", "metric:\n  name: accuracy\n  unit: '%'\n"),
    "old": ("Old", ""),
    "wrong": ("WT (Wrong Test)", ""),
}
_made = {}


@pytest.fixture
def site(tmp_path):
    """The site of a third release, after a correction, a rename and a retraction in the second."""
    if not _made:
        wiki = Wiki.create(tmp_path / "wiki", Calendar())
        wiki.write("benchwiki.toml", "format = 2\n")
        for page_id, (name, front) in _PAGES.items():
            wiki.draft(page_id, front=front)
            wiki.edit(page_id, f"The {page_id} test", json.dumps(name))
        wiki.commit()
        wiki.sign(*_PAGES)
        wiki.release("--tag v1")
        wiki.edit("sums", "1319", "1320")
        wiki.ok(["amend", "sums", "--reason", MARKUP, "--as", "amender"])
        wiki.ok("rename old new --as amender")
        wiki.ok("review sums new --approve --as reviewer")
        wiki.ok(["retract", "wrong", "--reason", "It was made up"])
        wiki.release("--tag v2")
        wiki.approved("fresh")
        wiki.researched("embargoed_waiting", "embargoed_pulled")
        wiki.ok("retract embargoed_pulled --reason embargoed")
        wiki.draft("embargoed_draft")
        wiki.edit("gsm8k", "Word problems", "embargoed words")
        wiki.ok("amend gsm8k --reason embargoed --as amender")
        wiki.commit()
        wiki.release("--tag v3")
        _made.update(files_below(api.site(wiki.out, out=tmp_path / "made", base_url=BASE).out))
        shutil.rmtree(tmp_path / "made")
    copy = Wiki(tmp_path / "site", None)
    for name, data in _made.items():
        copy.write(name, data)
    return copy.root


@pytest.fixture
def screen(site, server, chromium):
    for name, data in files_below(site).items():
        server.serve(f"/{name}", data)
    with chromium.new_context(base_url=server.url("/")) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        page.clock.set_fixed_time("2026-09-10T12:00:00Z")
        yield page
        assert errors == []


@pytest.mark.long
def test_unpublished_work_is_named_nowhere(site):
    files = files_below(site)
    assert [name for name, data in files.items() if b"embargoed" in data + name.encode()] == []
    assert "An update is pending" in html(site, "gsm8k").css_first(".notice").text()
    assert "pending" not in html(site, "sums").text()
    assert dead_links(site) == []


def test_a_retracted_address_says_when_and_why(site):
    notice = html(site, "wrong").css_first(".notice").text()
    assert notice == "Retracted on 2026-09-09 by maintainer: It was made up"
    assert not (site / "benchmarks/wrong.json").exists()


def test_a_correction_stays_on_its_page_the_list_of_changes_and_the_feed(site):
    changes = LexborHTMLParser((site / "changes.html").read_text())
    for part in (html(site, "sums").css_first("#corrections"), changes.css(".news")[1]):
        assert part.css_first(".changes").text().strip() == "Dataset: Size\n1319 → 1320"
        assert MARKUP in part.text() and not part.css("img")
    assert changes.css_first(".added").text().strip() == "The fresh test"
    entries = ElementTree.parse(site / "feed.xml").findall("{*}entry")
    feed = [(each.findtext("{*}title"), each.findtext("{*}summary")) for each in entries]
    assert feed[:3] == [
        ("The fresh test", "Word problems for schools."),
        ("Retracted: WT (Wrong Test)", "It was made up"),
        ("Corrected: Sums_{100%}", f"{MARKUP}. Dataset: Size: 1319 → 1320."),
    ]


def test_a_renamed_page_is_retracted_once_and_says_so_when_it_is_back(upgraded, monkeypatch):
    monkeypatch.setattr("editor.site.jobs.has_pagefind", lambda: False)
    upgraded.approved("old")
    upgraded.ok("rename old sums --as amender")
    upgraded.ok("review sums --approve --as reviewer")
    upgraded.release("--tag v1")
    upgraded.ok("retract sums --reason Miscounted")
    upgraded.edit("sums", "1319", "1320")
    upgraded.sign("sums")
    upgraded.release()

    site = api.site(upgraded.out, out=upgraded.out.with_name("site")).out

    for name in ("benchmarks/sums/index.html", "changes.html", "feed.xml"):
        text = (site / name).read_text()
        assert text.count("Miscounted") == 1 and " replace" in text, name


def test_a_page_names_its_release_for_people_tex_and_search_engines(site):
    page = html(site, "sums")
    assert f"release v3, 2026-09-09. {BASE}benchmarks/sums/" in page.css_first("#cite").text()
    assert (
        r"title = {{Sums\_\textbraceleft{}100\%\textbraceright{}}}" in page.css_first("pre").text()
    )
    assert "release v3 of" in page.css_first("footer").text()
    data = json.loads(page.css_first('[type="application/ld+json"]').text())
    assert (data["@type"], data["name"], data["license"]) == ("Dataset", "Sums_{100%}", "MIT")
    assert data["mainEntityOfPage"]["version"] == "v3"


def test_code_in_a_field_shows_no_backticks(site):
    task = html(site, "last_quiz").css_first('[data-path="task_format"] dd')
    assert (task.text(), task.css_first("code").text()) == ("Run quiz.py by Al & co.", "quiz.py")


def test_search_finds_a_name_however_it_is_typed_or_says_that_there_is_none(screen):
    def found(query):
        screen.fill("[name=q]", query)
        screen.wait_for_function("() => !document.querySelector('output').value.includes('…')")
        rows = screen.locator(".entries li:visible").all()
        return [each.get_attribute("data-id") for each in rows]

    screen.goto("index.html")
    assert found("GSM-8K") == found("gsm 8k") == ["gsm8k", "gsm8k_hard"]
    for query, first in {
        "fixbench": "fix_bench",
        "plumbing": "fix_bench",
        "pupil's last quiz": "last_quiz",
        "grade-school maths": "gsm8k",
        "old": "new",
    }.items():
        assert found(query)[0] == first
    assert len(found("math")) == 7 and screen.is_hidden("#unknown")
    assert (found("AlpineEval"), screen.inner_text("#unknown")) == (
        [],
        "No benchmark is called “AlpineEval”.",
    )
    found("wrong test")
    assert screen.locator(".notice:visible").all_inner_texts() == [
        "WT (Wrong Test) was retracted on 2026-09-09."
    ]
    screen.select_option("[name=status]", "saturated")
    assert found("") == ["gsm8k_hard"]


def test_an_earlier_id_keeps_its_section(screen):
    screen.goto("benchmarks/old/index.html#page-lineage")
    screen.wait_for_url("**/benchmarks/new/index.html#page-lineage")
    assert screen.inner_text(":target") == "Lineage"


def test_up_to_four_are_compared_at_an_address_that_can_be_shared(screen):
    def row(label):
        return screen.locator(f"tr:has(th:text-is('{label}')) td").all_inner_texts()

    screen.goto("index.html")
    for page_id in ("sums", "gsm8k_hard"):
        screen.check(f"[data-id={page_id}] .pick input")
    screen.click("#tray a")
    screen.fill("#adder input", "fixbench")
    screen.keyboard.press("Enter")
    assert screen.url.endswith("compare.html?ids=sums,gsm8k_hard,fix_bench")
    screen.reload()
    assert row("Size") == ["1,320", "1,319", "1,319"]
    assert row("Saturation")[1] == "saturated\ntop score 99.5"
    assert row("Reviewed")[0] == "2026-09-09\nholds until 2027-03-08"

    screen.goto("compare.html?ids=old,wrong,constructor,sums,gsm8k,fresh,last_quiz")
    assert screen.locator("thead a").count() == 4
    said = "wrong was retracted. No benchmark is called “constructor”. Only four fit"
    assert screen.inner_text("#said").startswith(said)


@pytest.mark.parametrize("width", [1280, 375])
def test_every_kind_of_page_fits_and_passes_axe(screen, axe, width):
    screen.set_viewport_size({"width": width, "height": 700})
    pages = (f"benchmarks/{name}/index.html" for name in ("sums", "gsm8k", "wrong"))
    lists = ("index.html?q=s", "changes.html", "compare.html?ids=sums,gsm8k,new,fresh")
    for path in (*pages, *lists):
        screen.goto(path)
        assert screen.evaluate("document.documentElement.scrollWidth") <= width, path
        axe(screen)
