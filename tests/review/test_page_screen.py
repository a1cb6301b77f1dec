import html
import re

import pytest
from selectolax.lexbor import LexborHTMLParser

URL = "https://example.org/sums"
MARKUP = "<img src=x onerror=alert(1)>"


def form(response, form_id):
    """The hidden fields of one form, as a browser would send them."""
    inside = re.search(rf'<form [^>]*id="{form_id}".*?</form>', response.text, re.S)[0]
    fields = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', inside)
    return {name: html.unescape(value) for name, value in fields}


def threads(wiki):
    return wiki.ok("threads sums --format json").json["pages"][0]["threads"]


@pytest.fixture
def sourced(wiki, tmp_path):
    wiki.draft()
    wiki.edit(
        "sums",
        "say little.",
        "say little. Sums is a set of 1,391 word problems, written by teachers.",
    )
    wiki.sign("sums", reviewer=None)
    said = f"Sums is a set of 1,319 word problems, written by teachers {html.escape(MARKUP)} in all"
    (tmp_path / "copy.html").write_text(f"<html><body><h1>Sums</h1><p>{said}.</p></body></html>")
    wiki.ok(["sources", "add", URL, tmp_path / "copy.html"])


def test_an_approval_leads_on_to_the_next_page(wiki, desk):
    wiki.researched("sums", "takeaways")
    shown = desk.get("/pages/sums")
    assert "Fetch the sources" in shown.text
    answer = desk.post("/pages/sums/approve", data=form(shown, "approve"))
    assert (answer.url.path, wiki.state()) == ("/pages/takeaways", "approved")


def test_a_decision_without_a_digest_is_refused(wiki, desk):
    wiki.researched("sums")
    assert desk.post("/pages/sums/approve").status_code == 400
    assert wiki.state() == "researched"


def test_a_changed_page_is_refused_with_the_difference_and_the_text(wiki, desk):
    wiki.researched("sums")
    sent = form(desk.get("/pages/sums"), "send-back") | {"note": "My long note"}
    wiki.edit("sums", "size: 1319", "size: 1400")
    wiki.sign("sums", reviewer=None)
    answer = desk.post("/pages/sums/request-changes", data=sent)
    assert (answer.status_code, wiki.state()) == (409, "researched")
    assert "<del>1319</del><ins>1400</ins>" in answer.text
    assert "My long note</textarea>" in answer.text


def test_approval_passes_no_thread_that_was_not_shown(wiki, desk):
    wiki.researched("sums")
    sent = form(desk.get("/pages/sums"), "approve")
    wiki.ok("comment sums Wait --as amender")
    answer = desk.post("/pages/sums/approve", data=sent)
    assert "It has 1 open thread" in answer.text
    assert wiki.state() == "researched"
    desk.post("/pages/sums/approve", data=form(answer, "approve"))
    assert wiki.state() == "approved"


def test_a_round_from_suggestion_to_retraction(wiki, desk):
    wiki.approved("sums")
    said = {"text": "Fewer", "on": "dataset.size", "suggestion": "1200"}
    shown = desk.post("/pages/sums/comment", data=form(desk.get("/pages/sums"), "comment") | said)
    desk.post("/pages/sums/apply", data=form(shown, f"apply-{threads(wiki)[0]['id']}"))
    wiki.ok("amend sums --reason Recount --as amender")
    shown = desk.get("/pages/sums")
    assert "Recount" in shown.text and "<del>1319</del>" in shown.text
    assert "<del>" not in desk.get("/pages/sums?since=none").text
    sent = form(shown, "send-back") | {"note": "Source?"}
    desk.post("/pages/sums/request-changes", data=sent, follow_redirects=False)
    shown = desk.get("/pages/sums")
    assert "Since it was sent back (0)" in shown.text
    sent = form(shown, "retract") | {"reason": "Wrong"}
    desk.post("/pages/sums/retract", data=sent, follow_redirects=False)
    assert wiki.state() == "retracted"


def test_own_work_and_broken_pages_are_shown_with_the_reason(wiki, open_desk):
    wiki.researched("sums")
    desk = open_desk("researcher")
    shown = desk.get("/pages/sums").text
    assert "You cannot review it now" in shown and 'id="approve"' not in shown
    wiki.edit("sums", "tags: [arithmetic]", "tags: [arithmetic")
    assert re.search(r'<li id="line-\d+" class="bad">', desk.get("/pages/sums").text)
    assert desk.get("/pages/nothing").status_code == 404


def test_text_of_pages_comments_and_sources_stays_text(wiki, desk, sourced):
    wiki.ok(["comment", "sums", MARKUP, "--on", "summary", "--suggest", f"So {MARKUP}"])
    wiki.edit("sums", "name: The sums test", f"name: The sums test {MARKUP}")
    wiki.edit("sums", "by teachers.", f"by teachers. {MARKUP}")
    shown = desk.post("/pages/sums/comment", data={"form": "comment", "text": MARKUP, "on": MARKUP})
    assert "<img" not in shown.text
    assert f"by teachers {MARKUP} in all" in LexborHTMLParser(shown.text).text()


def test_a_review_by_keyboard(wiki, sourced, browse):
    page = browse("/pages/sums", viewport={"width": 390, "height": 800})
    page.locator(".paper mark", has_text="1,391").evaluate(
        "(mark) => getSelection().selectAllChildren(mark)"
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    with page.expect_response("**/locate"):
        page.keyboard.press("c")
    page.keyboard.type("Two digits are swapped.")
    page.keyboard.press("Control+Enter")
    page.wait_for_selector(".thread-card.chosen")
    assert threads(wiki)[0]["quote"] == "Sums is a set of 1,391 word problems, written by teachers."
    for key in ("d", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_url(re.compile(r"\d/$"))
    assert wiki.state() == "approved"


def test_axe_finds_nothing_serious_in_a_thread(wiki, sourced, browse, axe):
    page = browse("/pages/sums", viewport={"width": 390, "height": 800})
    page.keyboard.press("j")
    with page.expect_response("**/locate"):
        page.keyboard.press("c")
    page.keyboard.type("No.")
    page.keyboard.press("Control+Enter")
    page.wait_for_selector(".thread-card.chosen")
    axe(page)


def test_the_selected_twin_is_quoted_and_text_outlives_edits_and_reloads(wiki, browse):
    wiki.draft()
    wiki.edit("sums", "say little.", "say little. Twins here. Twins there.")
    page = browse("/pages/sums")
    page.locator(".prose mark", has_text="Twins there.").evaluate(
        "({ firstChild }) => getSelection().setBaseAndExtent(firstChild, 1, firstChild, 4)"
    )
    with page.expect_response("**/locate"):
        page.click("#selected")
    page.keyboard.type("The second")
    wiki.edit("sums", "for schools", "for colleges")
    page.wait_for_selector("#meanwhile ins:has-text('colleges')")
    page.keyboard.type(" one.")
    page.reload()
    assert page.input_value("#comment [name=text]") == "The second one."
    page.fill("#comment [name=suggestion]", "Pairs")
    page.click("#comment button")
    page.click("text=Apply the suggestion")
    page.click("#resolved > summary")
    assert "Twins here. Pairs there." in wiki.text("sums")
    page.click("text=Reply or reopen")
    page.click("button[value=reopen]")
    page.wait_for_selector("#resolved", state="detached")


def test_a_suggestion_that_was_replaced_unseen_is_not_applied(wiki, desk):
    wiki.researched("sums")
    wiki.ok("comment sums Fewer --on dataset.size --suggest 1200 --as amender")
    thread = threads(wiki)[0]["id"]
    sent = form(desk.get("/pages/sums"), f"apply-{thread}")
    wiki.ok(f"comment sums Rather --reply {thread} --suggest 7 --as amender")
    answer = desk.post("/pages/sums/apply", data=sent)
    assert "size: 1319" in wiki.text("sums")
    desk.post("/pages/sums/apply", data=form(answer, f"apply-{thread}"))
    assert "size: 7" in wiki.text("sums")


def test_approval_passes_no_reply_that_was_not_shown(wiki, desk):
    wiki.researched("sums")
    wiki.ok("comment sums Typo --as amender")
    sent = form(desk.get("/pages/sums"), "approve")
    wiki.ok(f"comment sums Invented --reply {threads(wiki)[0]['id']} --as amender")
    answer = desk.post("/pages/sums/approve", data=sent)
    assert wiki.state() == "researched"
    desk.post("/pages/sums/approve", data=form(answer, "approve"))
    assert wiki.state() == "approved"


def test_a_refused_comment_forgets_a_place_that_may_have_moved(wiki, desk):
    wiki.draft()
    wiki.edit("sums", "say little.", "say little. Twins here. Twins there.")
    sent = form(desk.get("/pages/sums"), "comment") | {"text": "No", "quote": "Twins", "match": "2"}
    wiki.edit("sums", "Twins here.", "Twins first. Twins here.")
    answer = desk.post("/pages/sums/comment", data=sent)
    assert re.search(r'name="match"[^>]* value="(\d*)"', answer.text)[1] == ""


def test_changes_that_a_reader_would_not_see_are_marked_in_place(wiki, desk):
    wiki.draft()
    wiki.edit("sums", "say little.", "say [little](https://example.org/a). <!-- old -->")
    wiki.sign("sums")
    for old, new in ("org/a", "org/elsewhere"), ("- old", "- secret"), ("MIT", '""'):
        wiki.edit("sums", old, new)
    wiki.ok("amend sums --reason Tidy --as amender")
    paper = desk.get("/pages/sums").text.partition('class="paper"')[2]
    marked = " ".join(re.findall(r"<(?:ins|del)>.*?</(?:ins|del)>", paper))
    assert all(word in marked for word in ("elsewhere", "secret", "MIT"))


def test_a_renewal_and_a_retracted_page_are_shown(wiki, desk, server, calendar):
    wiki.draft()
    wiki.edit("sums", URL, server.serve("/sums.txt", "The sums test has 1,319 problems.\n"))
    wiki.ok("sources fetch --allow-private")
    wiki.sign("sums")
    calendar.advance(170)
    server.serve("/sums.txt", "The sums test has 1,319 problems for <b>young pupils.\n")
    wiki.ok("renew sums --allow-private --as researcher")
    shown = desk.get("/pages/sums")
    assert "young" in shown.text and "<b>young" not in shown.text
    desk.post("/pages/sums/approve", data=form(shown, "approve"))
    assert wiki.state() == "approved"
    wiki.ok("retract sums --reason Wrong --as reviewer")
    shown = desk.get("/pages/sums")
    assert shown.status_code == 200 and 'id="approve"' not in shown.text


def test_fetching_selecting_and_a_file_that_moves(wiki, open_desk, server, browse, axe):
    wiki.draft()
    wiki.edit("sums", URL, server.serve("/sums.txt", "The sums test has 1,319 problems.\n"))
    wiki.edit("sums", "say little.", "say little. Twins here. Twins there.")
    page = browse("/pages/sums", at=open_desk(allow_private=True))
    page.click("text=Fetch the sources")
    page.wait_for_selector("text=There is a copy of 1 of 1")
    page.click("text=Back to the page")
    page.wait_for_selector("html.script .statement-card", state="attached")
    axe(page)
    for key in "jjkc":
        page.keyboard.press(key)
    assert page.input_value("#comment [name=on]") == "summary"
    page.keyboard.type("My words")
    page.fill("#comment [name=quote]", "Twins")
    page.fill("#comment [name=match]", "2")
    wiki.edit("sums", "Twins here.", "Twins first. Twins here.")
    page.wait_for_selector("#meanwhile")
    assert page.input_value("#comment [name=match]") == ""
    (file,) = wiki.root.rglob("sums.md")
    text = file.read_text()
    file.unlink()
    page.wait_for_selector("#screen", state="detached")
    assert "My words" in page.inner_text("#orphans")
    page.keyboard.press("d")
    file.write_text(text.replace("for schools", "for colleges"))
    page.wait_for_selector("#meanwhile ins:has-text('colleges')")
    assert page.input_value("#comment [name=text]") == "My words"
