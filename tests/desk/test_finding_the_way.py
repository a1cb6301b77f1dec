"""The desk speaks of its own controls, and keeps what matters within reach."""

import re

import pytest

from editor.ui.controls import in_desk_words
from tests.desk.test_screens import IDS, form_of, states, texts
from tests.review.test_page_screen import form, threads
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE


@pytest.mark.parametrize(
    ("verb", "sent", "advice"),
    [
        ("comment", {"quote": "say little"}, "number under “Place”"),
        ("comment", {"quote": "schools"}, "Choose summary under “On”"),
        ("comment", {"match": "2"}, "“Words”"),
        ("comment", {"suggestion": "More"}, "Choose a field under “On”"),
        ("comment", {"on": "zzz"}, "“Words”"),
        ("comment", {"digest": "zzz"}, "Reload"),
        ("request-changes", {"note": " "}, "the note is empty"),
        ("retract", {"reason": " "}, "the reason is empty"),
    ],
)
def test_a_refusal_names_controls_and_no_flag(wiki, desk, verb, sent, advice):
    wiki.researched("sums")
    fields = (
        form(desk.get("/pages/sums"), "send-back" if verb == "request-changes" else verb)
        | {"text": "Hm"}
        | sent
    )
    (said,) = texts(desk.post(f"/pages/sums/{verb}", data=fields), ".problem")
    assert advice in said and not re.search("--|benchwiki", said)


def test_a_suggestion_that_cannot_be_applied_names_the_threads_controls(wiki, desk):
    wiki.researched("sums")
    wiki.ok("comment sums Fewer --on dataset.size --suggest 1200 --as amender")
    thread = threads(wiki)[0]["id"]
    sent = form(desk.get("/pages/sums"), f"apply-{thread}")
    wiki.ok(f"comment sums No --reply {thread} --resolve --as amender")
    sent["read"] = f"{thread}:2"
    (said,) = texts(desk.post("/pages/sums/apply", data=sent), ".problem")
    assert "“Reopen”" in said and "--" not in said


def test_advice_about_an_unknown_flag_is_left_out_and_the_pages_words_are_not():
    assert in_desk_words("Mend it. Or add --force.") == "Mend it."
    for kept in (
        '"run --reason it" is not in the text',
        "  1. line 3: use --on it",
        "git gc --auto",
    ):
        assert in_desk_words(kept) == kept


def test_an_answer_is_new_until_its_reader_sends_the_page_back_again(wiki, desk, open_desk):
    wiki.researched("sums")
    wiki.ok("comment sums Source? --on dataset.size --as reviewer")
    wiki.ok("review sums --request-changes Recount --as reviewer")
    wiki.ok(f"comment sums Counted --reply {threads(wiki)[0]['id']} --resolve --as researcher")
    wiki.edit("sums", "1319", "1320")
    wiki.sign("sums", reviewer=None)
    wiki.ok("comment sums Also --on summary --as reviewer")
    for reader in (desk, open_desk("colleague")):
        assert "Counted" in texts(reader.get("/pages/sums"), "#threads > .thread-card .new")
    wiki.ok("review sums --request-changes Again --as reviewer")
    shown = desk.get("/pages/sums")
    assert texts(shown, ".new") == [] and "Counted" in texts(shown, "#resolved .said")


def test_a_search_keeps_the_chosen_filters(wiki, desk):
    wiki.researched("sums")
    chosen = {"show": "waiting", "state": "researched", "category": "math", "sort": "page"}
    sent = form_of(desk.get("/", params=chosen | {"q": "old", "part": "2"}))
    assert sent == {name: [value] for name, value in chosen.items()}


def test_the_queue_says_that_evidence_waits(wiki, desk):
    wiki.approved("sums")
    assert texts(desk.get("/"), "main a[href='/evidence']") == []
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, EXAMPLE)
    wiki.commit()
    shown = desk.get("/")
    assert texts(shown, "main a[href='/evidence']") == ["Review the evidence"]
    assert "Nothing waits" not in shown.text


@pytest.mark.long
def test_history_takes_every_label_that_the_page_and_its_history_show(wiki, desk):
    def changed(label):
        return texts(desk.get("/pages/sums/history", params={"field": label}), "ins")

    wiki.approved("sums")
    wiki.edit("sums", "1319", "1320")
    wiki.edit("sums", "About lineage", "Of lineage")
    wiki.edit("sums", "---\n\n## ", "---\n\nFirst words.\n\n## ")
    wiki.commit()
    labels = texts(desk.get("/pages/sums"), ".paper :is(dt, h2, h3)")
    for label in {*labels, *texts(desk.get("/pages/sums/history"), "dt")}:
        assert desk.get("/pages/sums/history", params={"field": label}).status_code == 200, label
    assert changed("Size")[0] == changed("dataset size")[0] == "1320"
    assert (changed("§ Lineage")[0], changed("§ (opening)")) == ("Of", ["First words."])
    refused = desk.get("/pages/sums/history?field=zzz")
    assert refused.status_code == 400 and 'value="zzz"' in refused.text


def test_a_groups_approval_is_a_few_keys_away(wiki, browse):
    wiki.approved(*IDS)
    for page_id in IDS:
        wiki.edit(page_id, "1319", "1391")
    wiki.ok(["amend", *IDS, "--as", "amender", "--reason", "Recount"])
    page = browse("/groups/sums", viewport={"width": 390, "height": 800})
    page.get_by_role("link", name="Decide").press("Enter")
    page.keyboard.press("Tab")
    assert page.inner_text(":focus") == "Approve 3 pages"
    page.get_by_label("The sums test").focus()
    for key in ("Space", "d", "Tab", "Enter"):
        page.keyboard.press(key)
    page.wait_for_selector("text=Approved 2 pages")


def test_a_decision_on_evidence_drops_no_typed_words(wiki, browse):
    wiki.approved("sums")
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, EXAMPLE)
    before, page = wiki.commit(), browse("/evidence/sums")
    page.fill("[name=text]", "Which setup?")
    page.click("text=Approve the evidence")
    assert "not sent" in page.evaluate("document.activeElement.validationMessage")
    page.fill("[name=text]", "")
    page.fill("[name=note]", "Which setup?")
    page.click("text=Approve the evidence")
    assert "an approval keeps none" in page.inner_text(".problem")
    assert (page.input_value("[name=note]"), wiki.head) == ("Which setup?", before)


@pytest.mark.long
def test_two_writers_approve_a_group_jointly(upgraded, open_desk):
    upgraded.approved(*IDS)
    for name, old, new in ("researcher", "1319", "1391"), ("reviewer", "schools", "colleges"):
        for page_id in IDS:
            upgraded.edit(page_id, old, new)
        upgraded.ok(["amend", *IDS, "--as", name, "--reason", "Recount"])
    first, second = open_desk("researcher"), open_desk("reviewer")
    shown = first.get("/groups/sums")
    assert texts(shown, "button[value=approve]") == ["Approve the ticked pages jointly"]
    sent = form_of(shown, decision="approve")
    assert first.post("/groups/sums", data=sent | {"jointly": ""}).status_code == 409
    (said,) = texts(first.post("/groups/sums", data=sent), "[role=status]")
    assert said.startswith("Half approved 3 pages") and states(upgraded) == ["amended"] * 3
    second.post("/groups/sums", data=form_of(second.get("/groups/sums"), decision="approve"))
    assert states(upgraded) == ["approved"] * 3
    assert upgraded.rules_broken() == []
