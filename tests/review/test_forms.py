"""A form signs only what was read, and acts once however often it is sent."""

import pytest

from tests.support.desk import serving
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE

IDS = ["adds", "sums"]
with_and_without_script = pytest.mark.parametrize("script", [True, False])


def amend(wiki, old, new):
    for page_id in IDS:
        wiki.edit(page_id, old, new)
    wiki.ok(["amend", *IDS, "--as", "amender", "--reason", "Recount"])


@pytest.fixture
def waiting(wiki):
    wiki.approved(*IDS)
    amend(wiki, "1319", "1391")
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, EXAMPLE)
    wiki.commit()
    return wiki


@with_and_without_script
@pytest.mark.parametrize("is_restarted", [False, True])
@pytest.mark.parametrize("path", ["/pages/sums", "/groups/sums", "/evidence/sums"])
def test_a_reload_signs_nothing_that_changed_unseen(waiting, browse, path, is_restarted, script):
    def change_and_reload():
        amend(waiting, "1391", "1400")
        waiting.write(EVIDENCE, EXAMPLE.replace('"task": "', '"task": "Quickly '))
        waiting.commit()
        page.reload()
        page.reload()
        before = waiting.head
        assert (
            page.get_by_text("Changed while it was on your screen")
            .or_(page.get_by_text("Changed since you read it"))
            .is_visible()
        )
        sent = page.locator("form:has(button.primary:text('Approve'))").evaluate(
            "form => [form.action, [...new FormData(form)]]"
        )
        refused = desk.post(sent[0], data=dict(sent[1], decision="approve"))
        assert (refused.status_code, waiting.head) == (400, before)
        page.reload()
        page.locator("[type=checkbox]:is([required], [name=page])").first.check()
        page.click("button.primary:has-text('Approve')")
        page.wait_for_selector("[role=status]:has-text('Approved')")
        page.close()

    with serving(waiting.root) as desk:
        page, port = browse(path, at=desk, java_script_enabled=script), desk.base_url.port
        if not is_restarted:
            return change_and_reload()
        address = page.url
        page.goto("about:blank")
    with serving(waiting.root, port=port) as desk:
        page.goto(f"/?token={desk.server.token}")
        page.goto(address)
        return change_and_reload()


def test_an_open_tab_is_told_of_a_change_that_a_new_desk_never_saw(waiting, chromium):
    with chromium.new_context() as context:
        with serving(waiting.root) as desk:
            page, port = context.new_page(), desk.base_url.port
            page.goto(f"{desk.server.origin}/pages/sums?token={desk.server.token}")
        amend(waiting, "1391", "1400")
        with serving(waiting.root, port=port) as desk:
            context.new_page().goto(f"{desk.server.origin}/?token={desk.server.token}")
            page.wait_for_selector("#meanwhile:has-text('read the page again')")
            assert page.evaluate("new FormData(document.forms.approve).get('digest')") is None


FORMS = {
    "approve": ("/pages/sums", None, "#approve button"),
    "send back": ("/pages/sums", "#send-back textarea", "#send-back button"),
    "comment": ("/pages/sums", "#comment [name=text]", "#comment button"),
    "reply": ("/pages/sums", "[id^=reply-] textarea", "[id^=reply-] button"),
    "apply": ("/pages/sums", None, "[id^=apply-] button"),
    "retract": ("/pages/sums", "#retract textarea", "#retract button"),
    "approve a group": ("/groups/sums", None, "[value=approve]"),
    "send a group back": ("/groups/sums", "[name=note]", "[value=send-back]"),
    "approve evidence": ("/evidence/sums", None, ".decision button"),
}


@with_and_without_script
@pytest.mark.parametrize("form", FORMS)
def test_a_double_click_and_a_second_tab_write_once(waiting, browse, form, script):
    path, box, button = FORMS[form]
    waiting.ok("comment sums Older --on summary --quote schools --suggest colleges --as colleague")
    before, tabs = waiting.head, [browse(path, java_script_enabled=script) for _ in range(2)]
    for tab in tabs:
        tab.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
        if box:
            tab.locator(box).evaluate("box => { box.closest('details')?.setAttribute('open', '') }")
            tab.fill(box, "My words")
    for tab in tabs:
        tab.set_default_timeout(20_000)
        tab.locator(button).first.dblclick(delay=30)
        tab.locator("[role=status], .thread-card .said:has-text('My words')").first.wait_for()
        assert tab.locator(".problem, #meanwhile").count() == 0
        assert tab.locator("[role=status]").count() <= 1
    assert waiting.git("rev-parse", "HEAD~") == before


@pytest.mark.parametrize(
    ("field", "words", "instead", "result"),
    [
        ("summary", "9.5K", "8.5K", 'summary: "8.5K problems for schools."'),
        ("publisher.authors", "Author Two", "Author Three", "[Author One, Author Three]"),
    ],
)
def test_selected_words_of_a_field_are_replaced_alone(wiki, browse, field, words, instead, result):
    wiki.draft(front="publisher:\n  authors: [Author One, Author Two]\n")
    wiki.edit("sums", "Word problems", "9.5K problems")
    page = browse("/pages/sums")
    page.locator(f"[data-path='{field}']").get_by_text(words).evaluate(
        "({ firstChild: text }, size) => getSelection().setBaseAndExtent(text, 0, text, size)",
        len(words),
    )
    page.click("#selected")
    page.wait_for_function("() => document.forms.comment.quote.value")
    page.fill("#comment [name=text]", "See the paper.")
    page.fill("#comment [name=suggestion]", instead)
    page.click("#comment button")
    assert instead in page.inner_text(".preview ins")
    assert page.inner_text(".paper mark.thread") == words
    page.click("text=Apply the suggestion")
    page.wait_for_selector("#resolved")
    page.reload()
    assert result in wiki.text("sums") and not page.locator("#meanwhile").count()
