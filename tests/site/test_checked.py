"""How the site shows checked statements."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from editor import api
from editor.errors import Refused
from tests.support.statements import URL, back, statements

QUOTE = "It is hard <img src=x onerror=alert(1)>."
BODY = "It is hard. Some say: It is hard. See [the list](https://example.org/list). It is hard."


@pytest.fixture
def release(upgraded, monkeypatch):
    """A release in which a twin, a sentence with a link and a reworded field are checked."""
    monkeypatch.setattr("editor.site.jobs.has_pagefind", lambda: False)
    upgraded.draft("sums", front="metric:\n  direction: lower_is_better\n")
    upgraded.edit("sums", "About lineage, the sources on sums say little.", BODY)
    upgraded.draft("other")
    upgraded.sign("sums", "other")
    ids = {each["text"]: each["id"] for each in statements(upgraded)}
    checked = [ids[text] for text in ("It is hard.", "See the list.", "lower_is_better")]
    back(upgraded, *checked, passage=QUOTE)
    upgraded.ok(f"review sums --checked {','.join(checked)} --as reviewer")
    upgraded.release()
    return upgraded.out


def page(release, page_id="sums"):
    site = api.site(release, out=release.with_name("site")).out
    return LexborHTMLParser((site / f"benchmarks/{page_id}/index.html").read_text())


def test_each_tick_leads_to_the_passage_its_source_and_its_checker(release):
    html = page(release)
    entries = [html.css_first(f"#{tick.attributes['popovertarget']}") for tick in html.css(".tick")]
    assert len(entries) == 3
    for entry in entries:
        assert entry.css_first("blockquote").text() == QUOTE
        assert entry.css_first("figcaption a").attributes["href"].startswith(f"{URL}#:~:text=")
        assert "Checked by reviewer" in entry.text()
    assert not html.css("img")


def test_the_same_words_elsewhere_are_not_marked(release):
    paragraph = next(each for each in page(release).css(".prose p") if "hard" in each.text())
    assert paragraph.html.partition("<mark")[0].endswith("It is hard. Some say: It is hard. ")
    assert paragraph.css("mark")[-1].text() == "It is hard."


def test_a_page_without_checks_shows_none(release):
    html = page(release, "other")
    assert not html.css("mark, .tick")
    assert "No statement checked" in html.css_first(".opening").text()


@pytest.mark.parametrize("width", [1280, 375])
def test_one_click_or_key_shows_the_passage_without_javascript(release, chromium, axe, width):
    page(release)
    address = (release.with_name("site") / "benchmarks/sums/index.html").as_uri()
    size = {"width": width, "height": 700}
    with chromium.new_context(java_script_enabled=False, viewport=size) as context:
        screen = context.new_page()
        screen.goto(address)
        assert screen.locator(".check:visible").count() == 0
        screen.click(".prose mark >> text=It is hard.")
        assert screen.locator(".check:visible blockquote").all_inner_texts() == [QUOTE]
        screen.keyboard.press("Escape")
        screen.locator(".facts .tick").press("Enter")
        assert "Checked by reviewer" in screen.inner_text(".check:visible")
    with chromium.new_context(viewport=size) as context:
        screen = context.new_page()
        screen.goto(address)
        screen.click(".prose .tick")
        axe(screen)


def test_changed_citations_are_refused(release):
    file = release / "citations/sums.json"
    file.write_text(file.read_text().replace("reviewer", "third"))
    with pytest.raises(Refused, match=r"citations/sums\.json has changed"):
        page(release)


@pytest.mark.parametrize(
    ("body", "words", "nth", "before"),
    [
        ("| a | b |\n|-|-|\n| 1 | 1 |\n| 1 | 1 |", "1 | 1", 1, "Lineageab11"),
        ("| yes | no |\n|-|-|\n| yes | no |", "yes | no", 0, "Lineageyesno"),
        ("### Lineage", "Lineage", 0, "Lineage"),
    ],
)
def test_a_tick_stands_at_its_own_statement(upgraded, monkeypatch, body, words, nth, before):
    monkeypatch.setattr("editor.site.jobs.has_pagefind", lambda: False)
    upgraded.draft("sums")
    upgraded.edit("sums", "About lineage, the sources on sums say little.", f"{body}\n\nSo it is.")
    upgraded.sign("sums")
    checked = [each["id"] for each in statements(upgraded) if each["text"] == words][nth]
    back(upgraded, checked)
    upgraded.ok(f"review sums --checked {checked} --as reviewer")
    upgraded.release()
    section = page(upgraded.out).css_first('[data-path="body[Lineage]"]').html
    start, mark, _ = section.partition("<mark")
    assert mark and LexborHTMLParser(start).text() == before
