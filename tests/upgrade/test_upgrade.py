"""`init` on histories that the stored wikis of tests/compatibility do not have."""

import json

import pytest

from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE
from tests.support.older import upgrade

MENTION = "This wiki is not upgraded yet"
TYPED = {"reviewer": "reviewer", "reviewed_at": "2026-09-05", "verdict": "approved"}


def sizes(wiki):
    return {name: each["page"]["dataset"]["size"] for name, each in wiki.release().items()}


def amend(wiki, old, new):
    wiki.edit("sums", old, new)
    wiki.ok("amend sums --reason Recount --as amender")


def test_a_new_wiki_starts_upgraded(wiki):
    assert wiki.run("init --format json").json["upgraded"] == []
    assert "\nformat = 2\n" in wiki.read("benchwiki.toml")


def test_a_wiki_is_told_once_until_it_is_upgraded(wiki):
    def mentions():
        results = [wiki.run(command) for command in ("status", "", "release --dry-run")]
        return [(each.stdout + each.stderr).count(MENTION) for each in results]

    wiki.approved("sums")
    assert mentions() == [1, 1, 1]
    upgrade(wiki)
    assert mentions() == [0, 0, 0]


def test_a_shallow_clone_is_set_up_and_told_how_to_upgrade(wiki, tmp_path):
    wiki.approved("sums")
    clone = wiki.clone(tmp_path / "shallow", "--depth=1")
    assert "git fetch --unshallow, then benchwiki init" in clone.ok("init").stdout
    assert "format" not in clone.read("benchwiki.toml")
    assert not (clone.root / ".approved").exists()
    assert clone.git("config", "merge.benchwiki.driver")
    clone.git("fetch", "--unshallow")
    upgraded = clone.ok("init --format json").json["upgraded"]
    assert upgraded == [".approved/sums.jsonl", "benchwiki.toml"]


def test_nothing_is_written_if_one_file_cannot_be(wiki):
    wiki.approved("sums")
    wiki.write("benchwiki.toml", 'tool = {benchwiki = {stale = "block"}}\n')
    before = wiki.files()
    assert wiki.run("init").exit_code == 2
    assert wiki.files() == before


def test_a_number_whose_correction_a_squash_lost_is_withdrawn_and_listed(wiki):
    wiki.approved("sums", "other")
    wiki.git("switch", "--create", "topic")
    amend(wiki, "1319", "8500")
    wiki.ok("review sums --approve --as reviewer")
    amend(wiki, "MIT", "CC0-1.0")
    wiki.git("switch", "main")
    wiki.git("merge", "--squash", "topic")
    wiki.commit()
    assert sizes(wiki) == {"sums": 1319, "other": 1319}
    assert "no longer published: the revision that its newest review" in wiki.run("init").stdout
    wiki.git("clean", "--force", "-d")
    (changed,) = upgrade(wiki)
    assert (changed["id"], changed["after"]["published"]) == ("sums", None)
    assert sizes(wiki) == {"other": 1319}
    wiki.run("research sums --as researcher")
    wiki.run("review sums --approve --as reviewer")
    assert sizes(wiki) == {"sums": 8500, "other": 1319}


def test_a_reverted_approval_stays_withdrawn(wiki):
    wiki.approved("sums", "other")
    wiki.edit("sums", "1319", "9999")
    wiki.sign("sums")
    wiki.git("revert", "HEAD")
    assert upgrade(wiki) == []
    assert sizes(wiki) == {"other": 1319}
    assert wiki.manifest["left_out"] == [{"id": "sums", "reason": "its last approval was reverted"}]


@pytest.mark.parametrize("is_answered", [False, True])
def test_round_two_still_shows_what_changed_since_the_send_back(wiki, is_answered):
    wiki.researched("sums")
    wiki.send_back("sums", "Count again.")
    wiki.edit("sums", "1319", "1320")
    if is_answered:
        wiki.ok("research sums --as researcher")
        (objection,) = wiki.root.glob("threads/sums/*")
        comment = json.loads(objection.read_text())
        del comment["objection"]
        objection.unlink()
        wiki.write(str(objection).replace(".objection", ""), comment)
    wiki.commit()
    assert upgrade(wiki) == []
    assert len(list(wiki.root.glob("threads/sums/*"))) == 1
    if not is_answered:
        assert wiki.status()["note"] == "reviewer asks: Count again."
        wiki.ok("research sums --as researcher")
    (page,) = wiki.ok("review sums --as reviewer --format json").json["groups"][0]["pages"]
    changes = page["sent_back"]["changes"]
    assert [(each["old"], each["new"]) for each in changes] == [(1319, 1320)]
    assert wiki.run("review sums --approve --as reviewer").exit_code == 0
    assert sizes(wiki) == {"sums": 1320}


def test_a_send_back_that_was_answered_with_the_same_words_stays_answered(wiki):
    wiki.researched("sums")
    researched = wiki.text("sums")
    wiki.send_back("sums", "Count again.")
    wiki.write("pages/sums.md", researched)
    wiki.commit()
    assert (upgrade(wiki), wiki.state()) == ([], "researched")


def test_a_review_that_research_of_the_same_day_cleared_is_listed_and_given_again(wiki):
    wiki.approved("sums", "other")
    wiki.git("revert", "--no-commit", "HEAD")
    wiki.git("restore", "--source=HEAD", "pages/other.md")
    wiki.commit("Research sums\n\nResearched-by: researcher")
    assert [each["id"] for each in upgrade(wiki)] == ["sums"]
    assert wiki.run("review sums --approve --as reviewer").exit_code == 0
    assert sizes(wiki) == {"sums": 1319, "other": 1319}


def test_a_renewal_that_was_sent_back_spares_the_approval(wiki):
    wiki.write("benchwiki.toml", 'review_max_age_days = 10\nstale = "publish"\n')
    wiki.approved("sums")
    wiki.calendar.advance(11)
    wiki.send_back("sums", "Look again.")
    assert (upgrade(wiki), sizes(wiki)) == ([], {"sums": 1319})


def typed_evidence(wiki):
    wiki.approved("sums")
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, json.loads(EXAMPLE) | {"review": TYPED})
    wiki.commit()


def test_a_score_that_was_edited_under_a_typed_review_stops_counting_and_is_listed(wiki):
    typed_evidence(wiki)
    wiki.write(EVIDENCE, wiki.read(EVIDENCE).replace("71.5", "72.5"))
    wiki.commit()
    (changed,) = upgrade(wiki)
    assert (changed["before"]["scores"][0], changed["after"]["scores"][0]) == (72.5, 71.5)
    assert wiki.release()["sums"]["disposition"]["verified_results"][0]["score"] == 71.5


def test_a_typed_review_that_did_not_count_is_not_bound(wiki):
    wiki.write("benchwiki.toml", 'evidence_signoff = "bound"\n')
    typed_evidence(wiki)
    assert upgrade(wiki) == []
    assert json.loads(wiki.read(EVIDENCE))["review"] == TYPED
