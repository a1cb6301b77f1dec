"""Groups, evidence, history and fetching."""

import os
import shutil
import subprocess
import threading

import pytest
from selectolax.lexbor import LexborHTMLParser

from editor.review.jobs.queue import ReviewQueue
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE
from tests.support.server import Reply

IDS = ["adds", "sums", "takes"]
MARKUP = "<img src=x onerror=alert(1)>"


def form_of(answer, **more):
    """The fields that a browser would send."""
    fields = {}
    for node in LexborHTMLParser(answer.text).css("input[type=hidden], input[checked]"):
        fields.setdefault(node.attributes["name"], []).append(node.attributes["value"])
    return fields | more


def texts(answer, selector):
    return [node.text().strip() for node in LexborHTMLParser(answer.text).css(selector)]


def states(wiki):
    return [wiki.state(page_id) for page_id in IDS]


@pytest.fixture
def amended(wiki):
    wiki.approved(*IDS)
    for page_id in IDS:
        wiki.edit(page_id, "say little", "say nothing")
        wiki.edit(page_id, "1319", "1391")
    wiki.ok(["amend", *IDS, "--as", "amender", "--reason", f"Recount {MARKUP}"])
    return wiki


@pytest.fixture
def evidence(wiki):
    wiki.approved("sums")
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, EXAMPLE.replace('"task": "', f'"task": "{MARKUP}'))
    wiki.commit()
    return wiki


def test_a_group_is_approved_in_one_commit_without_the_page_left_out(amended, browse):
    before, page = amended.head, browse("/groups")
    page.click("text=One change on 3 pages")
    assert all(f"the sources on {each} say" in page.inner_text(".flow") for each in IDS)
    page.get_by_label("The sums test").uncheck()
    page.get_by_label("The sums test").press("Enter")
    assert amended.head == before
    page.click("text=Approve 2 pages")
    assert page.inner_text("[role=status]") == "Approved 2 pages in one commit. Left out: sums."
    assert states(amended) == ["approved", "amended", "approved"]
    assert amended.git("rev-parse", "HEAD~") == before
    page.reload()
    assert page.locator("[role=status]").count() == 0


@pytest.mark.long
@pytest.mark.parametrize("is_signed", [False, True])
def test_a_page_that_moved_on_refuses_the_group_and_the_note_is_kept(amended, desk, is_signed):
    form = form_of(desk.get("/groups/sums"), decision="send-back", note="Count </textarea> again")
    amended.edit("sums", "Word problems", "Hard problems")
    if is_signed:
        amended.ok("amend sums --as amender --reason More")
    before, refused = amended.head, desk.post("/groups/sums", data=form)
    assert (refused.status_code, amended.head) == (409, before)
    assert "Hard" in texts(refused, "ins")[0] and texts(refused, "textarea") == [form["note"]]
    assert form_of(refused)["page"] == ["adds", "takes"]
    desk.post("/groups/adds", data=form_of(refused, decision="send-back", note=form["note"]))
    assert states(amended)[::2] == ["changes-requested"] * 2


def test_a_first_review_is_counted_each_time_and_briefed_once(amended, desk, monkeypatch):
    amended.researched("fresh")
    first, briefed, brief = desk.get("/groups").text, [], ReviewQueue.brief
    monkeypatch.setattr(
        ReviewQueue, "brief", lambda self, id: briefed.append(id) or brief(self, id)
    )
    assert "One change on 3 pages" in first and "1 page waits to be read alone" in first
    assert (desk.get("/groups").text, briefed) == (first, IDS)


def test_an_unclear_decision_signs_nothing(amended, desk):
    before, form = amended.head, form_of(desk.get("/groups/sums"), decision="approve")
    for flaw in ({"page": []}, {"digest:sums": ""}, {"note": "But…"}, {"decision": "send-back"}):
        assert desk.post("/groups/sums", data=form | flaw).status_code == 400
    assert amended.head == before


@pytest.mark.long
def test_a_comment_that_came_meanwhile_is_shown_before_the_approval(amended, desk):
    form = form_of(desk.get("/groups/sums"), decision="approve")
    amended.ok(["comment", "sums", "Not so fast", "--as", "colleague"])
    refused = desk.post("/groups/sums", data=form)
    assert refused.status_code == 409 and "Not so fast" in refused.text
    desk.post("/groups/sums", data=form_of(refused, decision="approve"))
    assert states(amended) == ["approved"] * 3


@pytest.mark.long
def test_renewals_are_one_group_but_for_one_whose_source_says_more(wiki, desk, server, calendar):
    said = "The {} test has 1,319 problems{}. It is under the MIT license.\n"
    for page_id in IDS:
        wiki.draft(page_id)
        url = server.serve(f"/{page_id}.txt", said.format(page_id, ""))
        wiki.edit(page_id, f"https://example.org/{page_id}", url)
    wiki.ok("sources fetch --allow-private")
    wiki.sign(*IDS)
    calendar.advance(170)
    server.serve("/sums.txt", said.format("sums", " for <b>young pupils"))
    wiki.ok(["renew", *IDS, "--allow-private", "--as", "researcher"])
    assert "for <b>young pupils" in texts(desk.get("/pages/sums"), ".grounds blockquote")[-1]
    group = f"/groups/{min(set(IDS) - {'sums'})}"
    shown = desk.get(group)
    assert texts(shown, "h1") == ["Renewal of 2 pages"]
    desk.post(group, data=form_of(shown, decision="approve"))
    assert [page_id for page_id in IDS if wiki.state(page_id) != "approved"] == ["sums"]


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="OpenSSH is not installed")
def test_a_locked_key_says_what_it_needs_and_an_open_one_signs(wiki, desk, tmp_path):
    def use_key_of(name):
        wiki.git("config", "user.signingKey", str(tmp_path / name))

    lines, key = "", tmp_path / "reviewer"
    for name in ("researcher", "amender", "reviewer"):
        command = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", tmp_path / name]
        subprocess.run(command, check=True)
        lines += f"{name} {(tmp_path / f'{name}.pub').read_text()}"
    wiki.write("benchwiki.toml", 'signers = "signers"\n')
    wiki.write("signers", lines)
    wiki.commit()
    use_key_of("researcher")
    wiki.researched(*IDS)
    use_key_of("reviewer")
    wiki.ok(["review", *IDS, "--approve", "--as", "reviewer"])
    for page_id in IDS:
        wiki.edit(page_id, "1319", "1391")
    use_key_of("amender")
    wiki.ok(["amend", *IDS, "--as", "amender", "--reason", "Recount"])
    use_key_of("reviewer")
    form = form_of(desk.get("/groups/sums"), decision="approve")
    relock = ["ssh-keygen", "-q", "-p", "-a", "1", "-f", key]
    subprocess.run([*relock, "-P", "", "-N", "a long phrase"], check=True)
    assert "run `ssh-add` first" in desk.post("/groups/sums", data=form).text
    assert os.environ["SSH_ASKPASS_REQUIRE"] == "force" and states(wiki) == ["amended"] * 3
    subprocess.run([*relock, "-P", "a long phrase", "-N", ""], check=True)
    desk.post("/groups/sums", data=form)
    assert states(wiki) == ["approved"] * 3 and "signature:" in wiki.text("sums")


def test_evidence_is_signed_only_as_it_was_shown(evidence, desk):
    assert "/evidence/sums" in desk.get("/evidence").text
    form = form_of(desk.get("/evidence/sums"))
    assert desk.post("/evidence/sums").status_code == 400
    evidence.write(EVIDENCE, evidence.read(EVIDENCE).replace(MARKUP, "Quickly "))
    before, refused = evidence.commit(), desk.post("/evidence/sums", data=form)
    assert (refused.status_code, evidence.head) == (409, before)
    assert "Quickly" in texts(refused, "ins")[0]
    assert "expect" not in form_of(refused)
    box = LexborHTMLParser(refused.text).css_first("[name=expect]")
    done = desk.post("/evidence/sums", data={"expect": box.attributes["value"]})
    assert "Approved the evidence for sums" in done.text and "No evidence waits" in done.text
    assert '"reviewer": "reviewer"' in evidence.read(EVIDENCE)


def test_the_history_is_newest_first_and_narrows_to_a_field(amended, desk):
    whole = texts(desk.get("/pages/sums/history"), "h2")
    assert [subject.split()[0] for subject in whole] == ["Amend", "Approve", "Research"]
    assert texts(desk.get("/pages/sums/history?field=dataset.size"), "ins") == ["1391", "1319"]


def test_a_fetch_shows_its_progress_without_script(wiki, open_desk, browse, server):
    go_on = threading.Event()
    slow = (b"The sums test has 1,319 problems.\n" for _ in [1] if go_on.wait(60))
    wiki.draft()
    wiki.edit("sums", "https://example.org/sums", server.serve("/sums.md", Reply(slow)))
    desk = open_desk(allow_private=True)
    for _ in range(2):
        assert desk.post("/pages/sums/fetch").headers["refresh"] == "1"
    page = browse("/pages/sums/fetch", at=desk, java_script_enabled=False)
    page.get_by_text("0 of 1").wait_for()
    go_on.set()
    page.get_by_text("There is a copy of 1 of 1").wait_for()
    assert [request.path for request in server.requests].count("/sums.md") == 1


def test_no_form_can_allow_a_private_address(wiki, desk, server):
    wiki.draft()
    wiki.edit("sums", "https://example.org/sums", server.serve("/sums.md", "Private."))
    answer = desk.post("/pages/sums/fetch?allow_private=1", data={"allow_private": "1"})
    while "refresh" in answer.headers:
        answer = desk.get("/pages/sums/fetch")
    assert "private" in texts(answer, ".members")[0] and not server.requests


@pytest.fixture
def screens(amended, desk, tmp_path):
    """Each screen, with the words that stand before markup on it."""
    amended.write(REFERENCE, MODELS)
    amended.write(EVIDENCE, EXAMPLE.replace('"task": "', f'"task": "{MARKUP}'))
    amended.commit()
    (copy := tmp_path / "copy.txt").write_text(f"The sums test has 1,319 problems {MARKUP}.\n")
    amended.ok(["sources", "add", "https://example.org/sums", copy])
    amended.ok(["comment", "sums", f"Cleared {MARKUP}", "--as", "reviewer"])
    amended.ok(["review", *IDS, "--approve", "--as", "reviewer"])
    for page_id in IDS:
        amended.edit(page_id, "1391", "1329")
    amended.ok(["amend", *IDS, "--as", "amender", "--reason", f"Recount {MARKUP}"])
    amended.ok(["comment", "sums", f"Really? {MARKUP}", "--as", "colleague"])
    amended.draft("odd")
    amended.edit("odd", "---\n", f"---\n{MARKUP}: [\n")
    desk.post("/pages/odd/fetch")
    while "refresh" in desk.get("/pages/odd/fetch").headers:
        pass
    return {
        "/groups": ["Recount "],
        "/groups/sums": ["Recount ", "Really? ", "1,319 problems "],
        "/evidence": [],
        "/evidence/sums": [""],
        "/pages/sums/history": ["Recount ", "Cleared "],
        "/pages/odd/fetch": [],
        f"/pages/sums/history?field={MARKUP}": [""],
    }


@pytest.mark.long
def test_text_stays_text(screens, desk):
    for path, leads in screens.items():
        answer = desk.get(path)
        for lead in leads:
            assert lead + MARKUP in texts(answer, "main")[0], path
        assert texts(answer, "img") == [], path


def test_each_screen_fits_a_phone_and_axe_finds_nothing_serious(axe, screens, browse):
    page = browse("/evidence")
    phone = browse("/evidence", viewport={"width": 390, "height": 800})
    for path, leads in screens.items():
        phone.goto(path)
        assert all(lead + MARKUP in phone.inner_text("main") for lead in leads), path
        assert phone.evaluate("document.documentElement.scrollWidth") == 390, path
        page.goto(path)
        axe(page)
