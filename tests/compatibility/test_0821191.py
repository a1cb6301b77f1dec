"""What commit 0821191 stored opens whole, and the names that it gave programs keep working."""

import json
import re

import pytest

from tests.compatibility.names import api_names, flags_of, mcp_names
from tests.compatibility.test_interfaces import WORDING, losses
from tests.compatibility.test_stored_wiki import needs_ssh, states
from tests.compatibility.tour import TOURS, take_tour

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


def recorded(stored, name):
    return json.loads((stored / f"{name}.json").read_text())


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


def test_every_command_still_gives_its_json_keys_and_values(old_wiki, stored, commit):
    answers = take_tour(old_wiki, TOURS[commit])
    lost = []
    for command, old in recorded(stored, "answers").items():
        free = WORDING | {"caveat", "commit"}
        lost += losses(old, answers[command], free, (command,))
    assert lost == []


def test_every_command_still_has_its_flags_and_their_choices(wiki, stored):
    for command, flags in recorded(stored, "flags").items():
        offered = flags_of(wiki, command)
        for flag, choices in flags.items():
            assert flag in offered, f"{command} has lost {flag}"
            kept = set(re.findall(r"\w+", choices)) <= set(re.findall(r"\w+", offered[flag]))
            assert kept, f"{command} {flag} has lost one of {choices}"


def missing(old, new):
    """List the names in `old` that `new` lacks, or has without one of their parts."""
    return [name for name, parts in old.items() if name not in new or set(parts) - set(new[name])]


def test_the_api_still_has_its_names_parameters_and_fields(stored):
    assert missing(recorded(stored, "api"), api_names()) == []


@pytest.mark.long
def test_the_mcp_server_still_has_its_tools_and_their_arguments(wiki, stored):
    assert missing(recorded(stored, "mcp"), mcp_names(wiki)) == []
