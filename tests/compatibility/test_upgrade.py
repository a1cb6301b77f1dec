"""`init` upgrades both stored wikis, and leaves what they publish as it was."""

import json
import tomllib

import pytest

from editor import api
from editor.release.jobs.editions import build_edition, possible_editions
from editor.release.manifest import Build
from tests.compatibility.test_5053678 import BRANCHES, STATES, dispositions, published
from tests.compatibility.test_stored_wiki import COMMITS, needs_ssh, states
from tests.support.older import OlderWiki, upgrade
from tests.support.wiki import TODAY, files_below

RELEASED = [
    ("879b341", "main", "first"),
    ("5053678", "main", "first"),
    pytest.param("5053678", "signed", "second", marks=needs_ssh),
]


@pytest.fixture
def commit():
    return "5053678"


def records(folder):
    found = {name: json.loads(data) for name, data in files_below(folder / "benchmarks").items()}
    return {name: each | {"build": None} for name, each in found.items()}


@pytest.mark.parametrize(("commit", "branch", "tag"), RELEASED)
def test_an_upgrade_keeps_states_records_and_tags(old_wiki, stored, branch, tag, tmp_path):
    old_wiki.git("switch", branch)
    before, head = states(old_wiki), old_wiki.head
    assert "Every page keeps its state and its published words." in old_wiki.ok("init").stdout
    assert (old_wiki.head, old_wiki.git("status", "--porcelain", "pages")) == (head, "")
    settings = tomllib.loads(old_wiki.read("benchwiki.toml"))
    assert settings["format"] == 2 and "evidence_signoff" not in settings
    once = old_wiki.files()
    assert old_wiki.ok("init --format json").json["upgraded"] == []
    assert old_wiki.files() == once
    old_wiki.commit()

    assert states(old_wiki) == before
    notes = old_wiki.ok(f"release --dry-run --since {tag} --format json").json["notes"]
    assert "##" not in notes, notes
    shallow = old_wiki.clone(tmp_path / "shallow", "--depth=1")
    shallow.release()
    assert records(shallow.out) == records(stored / tag)
    old_wiki.ok(["verify", shallow.out])

    old_wiki.ok(["verify", stored / tag, "--tag", tag])
    old_wiki.ok(["release", "--rebuild", tag, "--out", old_wiki.out])
    assert files_below(old_wiki.out) == files_below(stored / tag)


@pytest.mark.long
@needs_ssh
@pytest.mark.parametrize("commit", ["879b341"])
def test_typed_evidence_is_not_bound_where_signatures_are_required(old_wiki, stored):
    old_wiki.git("switch", "signed")
    before, words = states(old_wiki), published(old_wiki)
    assert [
        (each["id"], each["before"]["disposition"], each["after"]["disposition"])
        for each in upgrade(old_wiki)
    ] == [("merged", "alias", "unverified"), ("sums", "active", "unverified")]
    assert (states(old_wiki), published(old_wiki)) == (before, words)
    notes = old_wiki.ok("release --dry-run --since second --format json").json["notes"]
    assert "the review was typed by hand" in notes
    old_wiki.ok(["verify", stored / "second", "--tag", "second"])


@pytest.mark.long
def test_notes_against_an_old_tag_and_both_sites_show_what_was_approved_since(old_wiki, stored):
    upgrade(old_wiki)
    old_wiki.ok("review pending --approve --as reviewer")
    old_wiki.edit("sums", "1319", "7")
    old_wiki.commit()
    old_wiki.release()
    notes = old_wiki.out.with_name(f"{old_wiki.out.name}-notes.md").read_text()
    assert [name for name in STATES if f"`{name}`" in notes] == ["pending"] and "1320" in notes
    old_wiki.ok("review new_name --approve --as reviewer")
    old_wiki.edit("pending", "1320", "7")
    old_wiki.commit()
    old_wiki.release()
    assert old_wiki.manifest["pages"]["pending"]["source_commit"] is None
    for release, size in ((stored / "first", "1319"), (old_wiki.out, "1320")):
        old_wiki.ok(["site", release])
        (page,) = (old_wiki.root / "site").glob("**/pending/index.html")
        assert size in page.read_text()


@pytest.mark.long
@pytest.mark.parametrize("commit", COMMITS)
def test_what_the_list_of_retractions_barred_stays_barred(old_wiki):
    listed = old_wiki.read("retractions.yaml")
    upgrade(old_wiki)
    assert old_wiki.read("retractions.yaml") == listed
    assert old_wiki.run("review retracted --approve --as reviewer").exit_code == 1
    old_wiki.edit("retracted", "1319", "1320")
    old_wiki.sign("retracted")
    assert old_wiki.release()["retracted"]["page"]["dataset"]["size"] == 1320


def test_a_typed_review_of_evidence_counts_again(old_wiki):
    upgrade(old_wiki)
    assert dispositions(old_wiki)["github"] == "active"


def merge(wiki, branch, into):
    wiki.git("switch", into)
    wiki.git("merge", "main" if into == branch else branch)


@pytest.mark.long
@pytest.mark.parametrize("into_main", [True, False])
@pytest.mark.parametrize("branch", BRANCHES)
def test_a_branch_that_was_open_merges_either_way(old_wiki, branch, into_main):
    before = published(old_wiki)
    upgrade(old_wiki)
    merge(old_wiki, branch, "main" if into_main else branch)
    assert states(old_wiki) == STATES | BRANCHES[branch]
    assert published(old_wiki) == before
    (page,) = BRANCHES[branch]
    if branch == "sent-back":
        old_wiki.edit(page, "several steps", "many steps")
        old_wiki.ok(f"research {page} --as researcher")
    old_wiki.ok(f"review {page} --approve --as reviewer")
    assert old_wiki.release()[page]["page"]["measures"] == "Arithmetic in many steps."


@pytest.mark.long
@pytest.mark.parametrize("into", ["main", "topic"])
def test_what_older_code_approved_on_an_open_branch_is_never_passed_over(old_wiki, into):
    older = OlderWiki(old_wiki.root, old_wiki.calendar)
    older.git("switch", "--create", "topic")
    older.approved("fresh")
    older.edit("corrected", "1319", "8500")
    older.sign("corrected")
    old_wiki.git("switch", "main")
    upgrade(old_wiki)
    merge(old_wiki, "topic", into)
    released = old_wiki.release()
    assert "fresh" in released and "corrected" not in released
    reason = "it carries an approval that its approved copy does not know"
    assert {"id": "corrected", "reason": reason} in old_wiki.manifest["left_out"]
    old_wiki.ok("review corrected --approve --as reviewer")
    assert old_wiki.release()["corrected"]["page"]["dataset"]["size"] == 8500


@pytest.mark.parametrize("commit", COMMITS)
@pytest.mark.parametrize("every", [7, pytest.param(1, marks=pytest.mark.long)])
def test_copies_choose_what_the_old_reader_chose_at_each_commit(old_wiki, stored, every):
    tips = old_wiki.git("rev-list", "--exclude=signed", "--branches").split()[::every]
    if (bundle := stored / "histories.bundle").exists():
        old_wiki.git("fetch", str(bundle), "refs/tags/*:refs/tags/histories/*")
        tips += old_wiki.git("rev-list", "--no-walk", "--tags=histories").split()
    with api.Wiki.open(old_wiki.root) as opened:
        for tip in tips:
            built = build_edition(opened, Build(tip, old_wiki.calendar.now(), TODAY))
            editions = possible_editions(built)
            new, old = next(editions), next(editions)
            assert (new.pages, new.behind, new.left_out) == (old.pages, old.behind, old.left_out)
