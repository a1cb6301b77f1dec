"""What commit 879b341 stored opens whole, and every stored release verifies byte for byte."""

import json
import shutil

import pytest

from tests.support.wiki import files_below

needs_ssh = pytest.mark.skipif(
    not shutil.which("ssh-keygen"), reason="ssh-keygen is needed to check signatures"
)
RELEASES = ["first", pytest.param("second", marks=needs_ssh)]
COMMITS = ["879b341", "5053678"]
STATES = {
    "adopted": "approved",
    "adopted_edited": "changed",
    "behind": "changed",
    "draft": "draft",
    "expired": "stale",
    "github": "approved",
    "merged": "approved",
    "restored": "approved",
    "retracted": "retracted",
    "sent_back": "changes-requested",
    "sums": "approved",
    "sums_easy": "approved",
    "typed": "unbound",
    "waiting": "researched",
}


def states(wiki):
    return {page["id"]: page["state"] for page in wiki.ok("status --format json").json["pages"]}


def old_digest(stored, page_id):
    pages = json.loads((stored / "answers.json").read_text())["status"]["output"]["pages"]
    return next(page["digest"] for page in pages if page["id"] == page_id)


def test_every_page_is_in_the_state_that_it_was_left_in(old_wiki):
    assert states(old_wiki) == STATES
    assert old_wiki.git("status", "--porcelain") == ""


@needs_ssh
def test_signatures_and_the_list_of_unsigned_signoffs_still_count(old_wiki):
    old_wiki.git("switch", "signed")
    signed = {"signed": "approved", "waiting": "approved", "unreviewed": "researched"}
    assert states(old_wiki) == STATES | signed
    old_wiki.write("allowed_signers", old_wiki.read("allowed_signers").splitlines()[0] + "\n")
    assert old_wiki.state("signed") == "unbound"


@pytest.mark.parametrize("commit", COMMITS)
@pytest.mark.parametrize("tag", RELEASES)
def test_a_release_verifies_against_its_tag(old_wiki, stored, tag):
    result = old_wiki.run(["verify", stored / tag, "--tag", tag])
    assert result.exit_code == 0, result.stdout + result.stderr


@pytest.mark.parametrize("commit", COMMITS)
@pytest.mark.parametrize("tag", RELEASES)
def test_a_release_is_rebuilt_from_its_tag(old_wiki, stored, tag):
    old_wiki.ok(["release", "--rebuild", tag, "--out", old_wiki.out])
    assert files_below(old_wiki.out) == files_below(stored / tag)


def test_a_release_with_one_more_byte_does_not_verify(old_wiki, stored):
    shutil.copytree(stored / "first", old_wiki.root / "copy")
    old_wiki.write("copy/benchmarks/sums.json", old_wiki.read("copy/benchmarks/sums.json") + "\n")
    result = old_wiki.run("verify copy --tag first --format json")
    assert result.exit_code == 1
    assert [found["path"] for found in result.json["differences"]] == ["benchmarks/sums.json"]


def test_a_new_release_publishes_the_same_pages_with_the_same_words(old_wiki, stored):
    old = [json.loads(data) for data in files_below(stored / "first/benchmarks").values()]
    new = old_wiki.release()
    assert {page_id: record["body"] for page_id, record in new.items()} == {
        record["page"]["id"]: record["body"] for record in old
    }
    assert new["behind"]["page"]["dataset"]["size"] == 1319
    assert new["github"]["page"]["mirrors"] == ["north", "south", "north", "1.10", 2, True]


def test_an_old_signoff_survives_rewrapping_but_not_an_edit(old_wiki):
    old_wiki.edit("github", "The test split has", "The test\nsplit has")
    assert old_wiki.state("github") == "approved"
    old_wiki.edit("github", "1,319 items", "1,320 items")
    assert old_wiki.state("github") == "changed"


def test_old_research_is_approved_with_the_digest_that_status_gave_for_it(old_wiki, stored):
    approve = "review waiting --approve --as reviewer --expect"
    assert old_wiki.run(f"{approve} {old_digest(stored, 'sums')}").exit_code == 1
    old_wiki.ok(f"{approve} {old_digest(stored, 'waiting')}")
    assert old_wiki.state("waiting") == "approved"


def test_an_old_digest_can_be_expected_of_new_research(old_wiki, stored):
    old_wiki.ok("research draft --as researcher")
    old_wiki.ok(f"review draft --approve --as reviewer --expect {old_digest(stored, 'draft')}")
    assert old_wiki.state("draft") == "approved"


def test_an_old_record_is_imported_as_approved(wiki, stored):
    wiki.ok(["import", stored / "first/benchmarks/sums.json"])
    assert wiki.state("sums") == "approved"
