"""What commit 5053678 stored opens whole."""

import json
import shutil

import pytest

from tests.compatibility.test_stored_wiki import needs_ssh, states

STATES = {
    "adopted": "approved",
    "board": "approved",
    "corrected": "approved",
    "discussed": "researched",
    "disputed": "changes-requested",
    "draft": "draft",
    "edited": "changed",
    "expired": "stale",
    "github": "approved",
    "invalid": "invalid",
    "merged": "approved",
    "new_name": "amended",
    "pending": "amended",
    "retracted": "retracted",
    "returned": "changes-requested",
    "sums": "approved",
    "sums_easy": "approved",
    "totals": "approved",
    "typed": "unbound",
    "waiting": "researched",
}
BRANCHES = {
    "pending-amendment": {"corrected": "amended"},
    "sent-back": {"waiting": "changes-requested"},
}


@pytest.fixture
def commit():
    return "5053678"


def dispositions(wiki):
    return {row["id"]: row["status"] for row in wiki.ok("eligibility --format json").json["rows"]}


def threads(wiki, page_id):
    (page,) = wiki.ok(f"threads {page_id} --format json").json["pages"]
    return page["threads"]


def published(wiki):
    return {page_id: (each["page"], each["body"]) for page_id, each in wiki.release().items()}


def test_pages_threads_citations_and_evidence_are_as_they_were_left(old_wiki):
    assert states(old_wiki) == STATES
    assert [(each["state"], each["suggestion"]) for each in threads(old_wiki, "discussed")] == [
        ("open", "1320"),
        ("resolved", None),
        ("open", "On running it"),
    ]
    (page,) = old_wiki.ok("claims sums --format json").json["pages"]
    claims = page["claims"]
    assert "The sums test has 1,319 problems." in [
        c["cited"]["passage"] for c in claims if c["cited"]
    ]
    assert [claim["text"] for claim in claims if claim["derived"]] == [
        "All parts make 8,792 together."
    ]
    assert dispositions(old_wiki) == {
        "candidate": "unverified",
        "github": "unverified",  # its review is typed
        "sums": "active",
        "totals": "active",
    }
    assert old_wiki.git("status", "--porcelain") == ""


@needs_ssh
def test_signatures_of_pages_amendments_and_evidence_still_count(old_wiki):
    old_wiki.git("switch", "signed")
    assert states(old_wiki) == STATES | {"signed": "approved", "edited": "approved"}
    assert dispositions(old_wiki)["candidate"] == "active"
    assert dispositions(old_wiki)["github"] == "unverified"  # typed, where "bound" is set
    old_wiki.write("allowed_signers", old_wiki.read("allowed_signers").splitlines()[0] + "\n")
    assert states(old_wiki) == STATES | {"signed": "unbound", "edited": "unbound"}
    assert dispositions(old_wiki)["candidate"] == "unverified"


def test_a_pending_rename_is_approved_and_released_with_its_redirects(old_wiki):
    old_wiki.ok("review new_name --approve --as reviewer")
    reasons = [each["reason"] for each in old_wiki.release()["new_name"]["amendments"]]
    assert reasons == ["Rename old_name to new_name", "Merge twin into new_name"]
    redirects = {"adding": "totals", "copy": "totals", "old_name": "new_name", "twin": "new_name"}
    assert json.loads((old_wiki.out / "redirects.json").read_text()) == redirects


@pytest.mark.parametrize("branch", BRANCHES)
def test_an_unmerged_branch_opens_and_its_merge_publishes_nothing_new(old_wiki, branch):
    before = published(old_wiki)
    old_wiki.git("switch", branch)
    assert states(old_wiki) == STATES | BRANCHES[branch]
    old_wiki.git("switch", "main")
    old_wiki.git("merge", branch)
    assert states(old_wiki) == STATES | BRANCHES[branch]
    assert published(old_wiki) == before


def test_a_merged_amendment_is_published_once_someone_else_approves_it(old_wiki):
    old_wiki.git("merge", "pending-amendment")
    assert old_wiki.release()["corrected"]["page"]["measures"] == "Arithmetic in several steps."
    assert old_wiki.run("review corrected --approve --as amender").exit_code == 1
    old_wiki.ok("review corrected --approve --as reviewer")
    record = old_wiki.release()["corrected"]
    assert record["page"]["measures"] == "Arithmetic in many steps."
    assert [(each["by"], each["reason"]) for each in record["amendments"]] == [
        ("amender", "Write many steps")
    ]


def test_a_merged_send_back_keeps_its_note_until_the_page_is_researched_again(old_wiki):
    old_wiki.git("merge", "sent-back")
    (note,) = threads(old_wiki, "waiting")
    assert [each["text"] for each in note["comments"]] == ["Say who counted."]
    assert "waiting" not in old_wiki.release()
    old_wiki.edit("waiting", "1319", "1320")
    old_wiki.sign("waiting")
    assert old_wiki.release()["waiting"]["page"]["dataset"]["size"] == 1320


def test_an_answered_send_back_and_an_applied_suggestion_keep_their_comments(old_wiki):
    told = [[each["action"] for each in one["comments"]] for one in threads(old_wiki, "returned")]
    assert ["request-changes", None] in told
    assert [None, "apply"] in told


def test_a_stored_suggestion_on_words_is_applied(old_wiki):
    old_wiki.ok(f"threads --apply {threads(old_wiki, 'discussed')[-1]['id']} --as researcher")
    assert "On running it, the sources" in old_wiki.text("discussed")


def test_the_wikis_own_template_and_mailmap_still_apply(old_wiki):
    old_wiki.ok("new-page fresh --template puzzle --set name=Fresh --no-input")
    assert "format: csv  # as most puzzles are" in old_wiki.text("fresh")
    old_wiki.ok("research waiting --as 'Review Desk'")
    assert old_wiki.run("review waiting --approve --as reviewer").exit_code == 1


def test_copies_added_by_hand_and_the_last_watch_are_still_read(old_wiki, stored):
    assert "74.5" not in old_wiki.ok("status board --format json").stdout
    shutil.copytree(stored / "private", old_wiki.root / ".git/benchwiki", dirs_exist_ok=True)
    assert "74.5" in old_wiki.ok("status board --format json").stdout
    assert "has 1,319 problems" in old_wiki.ok("sources show https://example.org/sums").stdout
    pages = old_wiki.run("sources watch board sums --offline --format json").json["pages"]
    assert {page["id"]: page["status"] for page in pages} == {"board": "moved", "sums": "unchanged"}


def test_a_stored_release_is_imported_as_approved(wiki, stored):
    wiki.ok(
        ["import", *(stored / f"first/benchmarks/{name}.json" for name in ("merged", "totals"))]
    )
    assert states(wiki) == {"merged": "approved", "totals": "approved"}
