import re

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from editor.sources.jobs.library import Library
from tests.support.statements import SIZE, SOURCE, URL, add_copy, back, statement, statements

MARKUP = "<img src=x onerror=alert(1)>"
SCRIPT = {"X-Script": "yes"}
PHONE = {"viewport": {"width": 390, "height": 800}}


@pytest.fixture
def size(upgraded):
    """The id of a researched page's size, which has a quote that a copy confirms."""
    upgraded.researched("sums")
    add_copy(upgraded)
    name = statement(upgraded, "dataset.size")["id"]
    back(upgraded, name, passage=SIZE)
    return name


@pytest.fixture
def backed(upgraded, size):
    """The ids of all of the page's statements. But for its size, they are its own judgement."""
    ids = [each["id"] for each in statements(upgraded)]
    back(upgraded, *(each for each in ids if each != size))
    return ids


def screen(desk):
    return LexborHTMLParser(desk.get("/pages/sums").text)


def send(desk, tree, form_id, verb=None, **more):
    """Send a form as a browser without script would."""
    form = tree.css_first(f"#{form_id}")
    inputs = [*form.css("input[type=hidden]"), *tree.css(f"input[form={form_id}][checked]")]
    data = {each.attrs["name"]: each.attrs["value"] for each in inputs} | more
    return desk.post(f"/pages/sums/{verb}" if verb else form.attrs["action"], data=data)


def agree(desk, name, **more):
    return send(desk, screen(desk), f"agree-{name}", **more)


def standing(desk, name):
    return screen(desk).css_first(f"#at-statement-{name}").attrs["title"]


def steps(desk):
    cards = sorted(screen(desk).css("[data-step]"), key=lambda card: int(card.attrs["data-step"]))
    return [card.attrs["data-id"] for card in cards]


def checked(wiki):
    return [each["id"] for each in statements(wiki) if each["checked_by"]]


def test_a_quote_is_shown_in_context_with_its_values_and_its_link(size, desk):
    card = screen(desk).css_first(f"#statement-{size}")
    assert card.css_first(".quote").text() == SIZE
    assert [each.text() for each in card.css("mark.value")] == ["1319", "1,319"]
    assert "MIT licence" in card.css(".around")[-1].text()
    assert card.css_first(".origin a").attrs["href"].startswith(f"{URL}#:~:text=The%20sums")
    assert "Confirmed by your copy" in card.text() and "added by hand" in card.text()


def test_without_a_copy_a_quote_is_unconfirmed(upgraded, desk):
    upgraded.researched("sums")
    name = statement(upgraded, "dataset.size")["id"]
    back(upgraded, name, passage=SIZE)
    assert "Unconfirmed" in screen(desk).css_first(f"#statement-{name}").text()


def test_a_quote_that_the_copy_lacks_comes_first_and_cannot_be_agreed_with(upgraded, size, desk):
    add_copy(upgraded, SOURCE.replace("1,319", "1,391"))
    assert (steps(desk)[0], standing(desk, size)) == (size, "doubtful")
    assert not screen(desk).css(f"#agree-{size}")


def test_an_agreement_outlives_the_desk_and_can_be_undone(upgraded, size, desk, open_desk):
    before = upgraded.head
    assert standing(desk, size) == "quoted"
    agree(desk, size)
    assert (standing(open_desk(), size), upgraded.head) == ("agreed", before)
    assert standing(open_desk("third"), size) == "quoted"
    agree(desk, size, verb="undo")
    assert standing(desk, size) == "quoted"


@pytest.mark.parametrize("form", ["approve", "send-back", "check"])
def test_progress_is_committed_with_a_decision_or_alone(upgraded, size, desk, form):
    agree(desk, size)
    answer = send(desk, screen(desk), form, **({"note": "More."} if form == "send-back" else {}))
    assert "Committed 1 check." in answer.text
    assert (checked(upgraded), standing(desk, size)) == ([size], "checked")


def test_an_approved_page_is_checked_with_its_sign_offs_untouched(upgraded, size, desk):
    upgraded.ok("review sums --approve --as third")
    text = upgraded.text("sums")
    agree(desk, size)
    send(desk, screen(desk), "check")
    assert (checked(upgraded), upgraded.text("sums")) == ([size], text)


@pytest.mark.long
def test_a_proposal_is_taken_for_an_unbacked_statement(upgraded, size, desk):
    name = statement(upgraded, "dataset.license")["id"]
    assert agree(desk, name, backing="").status_code == 409
    assert agree(desk, name, backing="{").status_code == 400
    agree(desk, name)
    send(desk, screen(desk), "check")
    licence = statement(upgraded, "dataset.license")
    assert licence["checked_by"] == ["reviewer"]
    assert "MIT licence" in licence["quotes"][0]["passage"]


def test_an_agreement_with_another_backing_than_was_shown_is_refused(upgraded, size, desk):
    shown = screen(desk)
    back(upgraded, size, turn=2)
    answer = send(desk, shown, f"agree-{size}")
    assert (answer.status_code, standing(desk, size)) == (409, "own")


def test_a_step_reads_no_source(size, desk, monkeypatch):
    version = screen(desk).css_first(f"#statement-{size}").attrs["data-version"]
    monkeypatch.delattr(Library, "document")
    answer = desk.post("/pages/sums/agree", data={"statement": version}, headers=SCRIPT)
    assert "saved" in answer.json()


def test_an_objection_takes_back_the_agreement_and_can_be_withdrawn(size, desk):
    agree(desk, size)
    answer = send(desk, screen(desk), f"object-{size}", text="Which split?")
    assert (answer.url.fragment, standing(desk, size)) == (f"statement-{size}", "objected")
    send(desk, screen(desk), f"withdraw-{size}")
    assert standing(desk, size) == "quoted"


def test_a_writer_is_told_that_someone_else_has_to_check(size, open_desk):
    tree = screen(open_desk("researcher"))
    assert "among its writers" in tree.css_first(f"#statement-{size}").text()
    assert not tree.css(".agreeing")


@pytest.mark.parametrize(
    ("decision", "signing"),
    [
        ("--approve", "amend sums --reason Licence --as amender"),
        ("--request-changes Licence", "research sums --as researcher"),
    ],
)
def test_only_what_lost_its_check_is_walked_beside_the_diff(
    upgraded, backed, desk, decision, signing
):
    upgraded.ok(f"review sums --checked {','.join(backed)} {decision} --as reviewer")
    upgraded.edit("sums", "license: MIT", "license: Apache-2.0")
    upgraded.ok(signing)
    assert steps(desk) == [statement(upgraded, "dataset.license")["id"]]
    assert screen(desk).css_first("#changes del").text() == "MIT"


def test_a_moved_source_leads_to_its_statement_while_the_page_waits(upgraded, desk, server):
    upgraded.draft()
    upgraded.edit("sums", URL, url := server.serve("/sums.txt", f"{SIZE}\n"))
    upgraded.ok("sources fetch --allow-private")
    upgraded.sign("sums", reviewer=None)
    name = statement(upgraded, "dataset.size")["id"]
    upgraded.ok(["cite", "sums", "--statement", name, "--url", url, "--passage", SIZE])
    server.serve("/sums.txt", SIZE.replace("1,319", "1,400"))
    upgraded.run("sources watch sums --allow-private")
    notice = screen(desk).css_first(".notice.moved")
    assert "1,400" in notice.text()
    assert notice.css_first("a").attrs["href"] == f"#statement-{name}"


def test_text_of_statements_passages_and_objections_stays_text(upgraded, desk):
    said = f"Sums holds `{MARKUP}` problems."
    upgraded.draft()
    upgraded.edit("sums", "say little.", f"say little. {said}")
    upgraded.sign("sums", reviewer=None)
    add_copy(upgraded, f"`{MARKUP}` comes first. {said} Then comes `{MARKUP}`.\n")
    (name,) = (each["id"] for each in statements(upgraded) if MARKUP in each["text"])
    tree = LexborHTMLParser(send(desk, screen(desk), f"object-{name}", text=MARKUP).text)
    assert not tree.css("img")
    assert MARKUP in tree.css_first(f"#statement-{name} .quote").text()


def hold_saves(page):
    """Keep the desk from hearing of agreements. Return the function that lets them through."""
    page.evaluate("""() => {
        const { fetch } = window, held = new Promise((resolve) => { window.release = resolve; });
        window.fetch = async (url, ...rest) => {
            if (/agree|undo/.test(url)) await held;
            return fetch(url, ...rest);
        };
    }""")
    return lambda: page.evaluate("release()")


def test_a_decision_waits_for_every_key_before_it(upgraded, backed, desk, browse):
    order, page = steps(desk), browse("/pages/sums")
    release = hold_saves(page)
    page.keyboard.type("aaaauuanad")
    expect(page.locator("[data-count=done]")).to_have_text("4")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    release()
    page.wait_for_url(re.compile(r"\d/$"))
    assert upgraded.state() == "approved"
    assert set(checked(upgraded)) == {*order[:3], order[4]}


def test_a_walk_by_keyboard_on_a_phone(upgraded, backed, desk, browse):
    order, page = steps(desk), browse("/pages/sums", **PHONE)
    current = page.locator(".statement-card.current")
    page.keyboard.type("aaoIt says no such thing.\n")  # the first key only brings the card up
    page.wait_for_selector(".statement-card.current[data-objected]")
    expect(current).to_have_attribute("data-id", order[1])
    expect(current.locator(".withdraw")).to_be_in_viewport()
    page.keyboard.type("naoNor this.\nnoNor that.\nna")
    expect(page.locator("[data-count=objected]")).to_have_text("3")
    expect(current).to_have_attribute("data-id", order[6])
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    page.keyboard.press("Escape")
    expect(current).to_be_hidden()
    again = browse("/pages/sums")
    expect(again.locator(".statement-card.current")).to_have_attribute("data-id", order[6])
    expect(again.locator("[data-count=done]")).to_have_text("6")


def test_a_chosen_backing_and_typing_outlast_a_redrawing(upgraded, size, browse):
    name = statement(upgraded, "dataset.license")["id"]
    page = browse("/pages/sums")
    page.click(f"#at-statement-{name}")
    page.keyboard.type("0oHalf")
    drawn = page.get_attribute("#walk", "data-drawn")
    upgraded.git("commit", "--allow-empty", "--message", "Draw the screen again")
    expect(page.locator("#walk")).not_to_have_attribute("data-drawn", drawn)
    page.keyboard.type(" a thought")
    assert page.input_value(f"#object-{name} textarea") == "Half a thought"
    page.fill(f"#object-{name} textarea", "")
    page.keyboard.press("Escape")
    page.keyboard.press("a")
    page.click("#check button")
    page.wait_for_selector("text=Committed 1 check.")
    assert statement(upgraded, "dataset.license")["backing"] == "own"


def test_a_save_that_fails_is_shown_and_not_counted(backed, browse):
    page = browse("/pages/sums")
    page.route("**/agree", lambda route: route.fulfill(status=403, body="No token"))
    page.keyboard.type("aa")
    expect(page.locator("#unsaved li")).to_have_count(2)
    expect(page.locator("[data-count=done]")).to_have_text("0")
    page.unroute("**/agree")
    page.locator("#unsaved a").first.click()
    page.keyboard.type("aa")
    expect(page.locator("#unsaved")).to_be_hidden()


def test_the_walk_works_without_script(backed, desk, browse):
    order, page = steps(desk), browse("/pages/sums", java_script_enabled=False)
    page.click("[data-walk=start]")
    page.click(".agree:visible")
    expect(page.locator(".statement-card:visible")).to_have_attribute("data-id", order[1])
    assert standing(desk, order[0]) == "agreed"


def test_axe_finds_nothing_serious_in_the_walk(size, browse, axe):
    page = browse("/pages/sums", **PHONE)
    page.keyboard.type("no")
    axe(page)
