"""Comments, threads and their sheets, in a browser at a desktop's width and a phone's."""

import pytest
from playwright.sync_api import expect

PHONE, DESKTOP = {"width": 390, "height": 800}, {"width": 1280, "height": 800}
at_both_widths = pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
_SELECT = """(ends) => {
    const texts = document.createTreeWalker(document.querySelector(".paper"), NodeFilter.SHOW_TEXT);
    const [from, to] = ends.map((words) => {
        if (words !== ends[0]) texts.nextNode();
        while (!texts.currentNode.data?.includes(words) && texts.nextNode());
        return [texts.currentNode, texts.currentNode.data.indexOf(words)];
    });
    getSelection().setBaseAndExtent(...from, to[0], to[1] + ends[1].length);
}"""
_IS_ON_TOP = """(each) => {
    const box = each.getClientRects()[0], sheet = document.querySelector("dialog[open]");
    const floor = sheet && !sheet.contains(each) ? sheet.getBoundingClientRect().top : innerHeight;
    return box.top >= 0 && box.bottom <= floor;
}"""


def comment_on(page, first, last=None):
    page.evaluate(_SELECT, [first, last or first])
    with page.expect_response("**/locate"):
        page.keyboard.press("c")


def threads(wiki):
    return wiki.ok("threads sums --format json").json["pages"][0]["threads"]


@pytest.fixture
def waiting(wiki):
    wiki.draft()
    wiki.edit("sums", "lineage, the sources on sums say little.", "lineage, it grew by 17 items.")
    wiki.sign("sums", reviewer=None)
    return wiki


@at_both_widths
def test_a_decision_asks_before_it_drops_a_typed_comment(waiting, browse, size):
    page = browse("/pages/sums", viewport=size)
    comment_on(page, "17 items")
    page.keyboard.type("It is 71.")
    page.keyboard.press("Escape")
    page.click("#approve button")
    expect(page.get_by_role("dialog")).to_contain_text("It is 71.")
    page.click("text=Go back to it")
    expect(page.locator("#comment [name=text]")).to_be_focused()
    assert waiting.state() == "researched"
    page.keyboard.press("Escape")
    page.click("#approve button")
    page.click("text=Discard it and decide")
    page.wait_for_selector("text=Approved sums")
    page.goto("/pages/sums")
    page.wait_for_selector("html.script")
    assert page.input_value("#comment [name=text]") == ""


def test_an_approval_asks_before_it_drops_a_typed_note(waiting, browse):
    page = browse("/pages/sums")
    page.click("#sending-back > summary")
    page.fill("#send-back [name=note]", "Count again")
    page.click("#approve button")
    expect(page.get_by_role("dialog")).to_contain_text("Count again")
    page.keyboard.press("Escape")
    page.click("text=Send it back")
    page.wait_for_selector("text=Sent sums back")


@at_both_widths
def test_an_abandoned_suggestion_stays_with_its_words(waiting, browse, size):
    page = browse("/pages/sums", viewport=size)
    comment_on(page, "17 items")
    page.keyboard.type("Swapped")
    page.fill("#comment [name=suggestion]", "71 items")
    page.check("#comment [name=delete]")
    page.keyboard.press("Escape")
    comment_on(page, "schools")
    page.keyboard.type("Which?")
    page.keyboard.press("Control+Enter")
    page.wait_for_selector(".thread-card.chosen")
    (said,) = threads(waiting)[0]["comments"]
    assert (said["text"], said["suggestion"]) == ("Which?", None)
    page.keyboard.press("Escape")
    comment_on(page, "17 items")
    assert page.input_value("#comment [name=suggestion]") == "71 items"
    page.click("#comment >> text=Discard")
    page.click("#approve button")
    page.wait_for_selector("text=Approved sums")


@at_both_widths
def test_a_selection_across_a_heading_is_quoted_and_marked(waiting, browse, size):
    page = browse("/pages/sums", viewport=size)
    comment_on(page, "17 items", "Abo")
    page.keyboard.type("These clash.")
    page.keyboard.press("Control+Enter")
    page.wait_for_selector(".thread-card.chosen, #refusal")
    quote = "17 items. Saturation and contamination About"
    assert [thread["quote"] for thread in threads(waiting)] == [quote]
    assert " ".join(page.locator(".paper mark.chosen").all_inner_texts()) == quote


@at_both_widths
def test_round_two_opens_on_its_changes_and_a_thread_leads_to_its_sentence(waiting, browse, size):
    waiting.ok("comment sums Swapped --quote 17 --as reviewer")
    for title in ("name", "summary", "measures", "tags"):
        waiting.ok(f"comment sums Why? --on {title} --as reviewer")
    waiting.ok("review sums --request-changes Recount --as reviewer")
    waiting.edit("sums", "by 17", "by 71")
    waiting.ok(f"comment sums Mended --reply {threads(waiting)[0]['id']} --resolve --as researcher")
    waiting.sign("sums", reviewer=None)
    page = browse("/pages/sums", viewport=size)
    assert page.locator("#changes ins").evaluate(_IS_ON_TOP)
    card = page.locator(".thread-card", has_text="Mended")
    expect(card.locator(".badge", has_text="new")).to_be_visible()
    card.get_by_role("link", name="17", exact=True).click()
    mark = page.locator(".paper p", has_text="it grew by").locator("mark.chosen").first
    assert mark.evaluate(_IS_ON_TOP)


@pytest.mark.parametrize("opener", ["#threads blockquote a", "#selected"])
def test_a_sheet_takes_focus_keeps_it_and_gives_it_back(waiting, browse, opener):
    waiting.ok("comment sums Swapped --quote 17 --as amender")
    page = browse("/pages/sums", viewport=PHONE)
    sheet = page.get_by_role("dialog")
    for close in (lambda: page.keyboard.press("Escape"), sheet.get_by_label("Close").click):
        page.evaluate(_SELECT, ["schools", "schools"])
        page.click(opener)
        for key in ["Shift"] + ["Tab"] * 12 + ["Shift+Tab"] * 12:
            page.keyboard.press(key)
            assert page.evaluate("!!document.activeElement.closest('dialog:modal')")
        close()
        expect(sheet).to_have_count(0)
        assert page.evaluate("!!document.activeElement.closest('#screen')")


@at_both_widths
def test_a_refusal_is_in_sight_beside_what_was_typed(waiting, browse, size):
    page = browse("/pages/sums", viewport=size)
    comment_on(page, "17 items")
    page.keyboard.type("Which?")
    page.fill("#comment [name=quote]", "say little")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#refusal")).to_be_focused()
    assert page.locator("#comment #refusal p").first.evaluate(_IS_ON_TOP)
    page.fill("#comment [name=match]", "2")
    page.keyboard.press("Control+Enter")
    expect(page.locator(".thread-card.chosen")).to_contain_text("Which?")


def test_a_sheet_stays_open_while_the_page_is_drawn_again(waiting, browse):
    page = browse("/pages/sums", viewport=PHONE)
    comment_on(page, "17 items")
    page.keyboard.type("Half")
    waiting.edit("sums", "for schools", "for colleges")
    page.wait_for_selector("#meanwhile")
    page.keyboard.type(" done")
    assert page.input_value("dialog:modal [name=text]") == "Half done"
