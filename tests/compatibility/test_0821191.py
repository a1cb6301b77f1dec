"""What commit 0821191 stored opens whole."""

import json

import pytest

from tests.compatibility.test_stored_wiki import needs_ssh, states

STATES = {
    "discussed": "researched",
    "edited": "changed",
    "github": "approved",
    "merged": "approved",
    "new_name": "amended",
    "pending": "amended",
    "retracted": "retracted",
    "sums": "approved",
    "totals": "approved",
}


@pytest.fixture
def commit():
    return "0821191"


def dispositions(wiki):
    return {row["id"]: row["status"] for row in wiki.ok("eligibility --format json").json["rows"]}


def test_pages_threads_citations_and_evidence_are_as_they_were_left(old_wiki):
    assert states(old_wiki) == STATES
    (page,) = old_wiki.ok("threads --format json").json["pages"]
    assert [(thread["state"], thread["suggestion"]) for thread in page["threads"]] == [
        ("open", "1320"),
        ("resolved", None),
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
        "sums": "active",
        "totals": "active",
    }
    assert old_wiki.git("status", "--porcelain") == ""


@needs_ssh
def test_signatures_of_pages_amendments_and_evidence_still_count(old_wiki):
    old_wiki.git("switch", "signed")
    assert states(old_wiki) == STATES | {"signed": "approved", "edited": "approved"}
    assert dispositions(old_wiki)["candidate"] == "active"
    old_wiki.write("allowed_signers", old_wiki.read("allowed_signers").splitlines()[0] + "\n")
    assert states(old_wiki) == STATES | {"signed": "unbound", "edited": "unbound"}
    assert dispositions(old_wiki)["candidate"] == "unverified"


def test_a_pending_rename_is_approved_and_released_with_its_redirects(old_wiki):
    old_wiki.ok("review new_name --approve --as reviewer")
    reasons = [each["reason"] for each in old_wiki.release()["new_name"]["amendments"]]
    assert reasons == ["Rename old_name to new_name", "Merge twin into new_name"]
    redirects = {"adding": "totals", "copy": "totals", "old_name": "new_name", "twin": "new_name"}
    assert json.loads((old_wiki.out / "redirects.json").read_text()) == redirects


def test_a_stored_release_is_imported_as_approved(wiki, stored):
    wiki.ok(
        ["import", *(stored / f"first/benchmarks/{name}.json" for name in ("merged", "totals"))]
    )
    assert states(wiki) == {"merged": "approved", "totals": "approved"}
