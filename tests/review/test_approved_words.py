"""What was approved is read from the tree, whatever happened to the history."""

import re

import pytest

from editor import api
from tests.support.branches import diverge

HISTORY = re.compile(r".* (?:log|rev-list|blame|merge-base|describe) .*")
SIZE, STEPS = ("size: 1319", "size: 1400"), ("several steps", "many steps")


def published_size(wiki):
    record = wiki.release().get("sums")
    return record and record["page"]["dataset"]["size"]


def squash(wiki, branch):
    wiki.git("switch", "main")
    wiki.git("merge", "--squash", branch)
    wiki.commit("Squash")


def test_show_approved_gives_the_approved_words_of_an_edited_page(upgraded):
    upgraded.approved("sums")
    approved = upgraded.text("sums")
    assert upgraded.ok("show sums --approved --format json").json["is_current"]
    upgraded.edit("sums", *STEPS)
    text = upgraded.ok("show sums --approved").stdout
    assert "several steps" in text and "many steps" not in text
    shown = upgraded.ok("show sums --approved --format json").json
    assert (shown["text"], shown["is_current"]) == (approved, False)
    assert shown["fields"]["measures"] == "Arithmetic in several steps."
    with api.Wiki.open(upgraded.root) as wiki:
        assert api.to_json(api.show_approved(wiki, "sums")) == shown


def test_show_approved_refuses_a_page_on_which_no_approval_stands(upgraded):
    upgraded.approved("sums")
    upgraded.researched("other")
    upgraded.ok("retract sums --reason Wrong")
    for page_id, why in (("sums", "it was retracted"), ("other", "never been approved")):
        result = upgraded.run(f"show {page_id} --approved")
        assert (result.exit_code, why in result.stderr) == (1, True)


@pytest.mark.parametrize(
    "command",
    [
        "status",
        "show sums",
        "show other",
        "show sums --approved",
        "amend sums --reason Wording",
        "diff --since-review",
        "release",
    ],
)
def test_no_history_is_read(upgraded, command):
    upgraded.approved("sums", "other", "renewed")
    upgraded.calendar.advance(1)
    upgraded.ok("research renewed --as researcher")
    upgraded.edit("other", *SIZE)
    upgraded.ok("amend other --reason Size")
    upgraded.ok("review other --request-changes Why? --as reviewer")
    if command != "release":
        upgraded.edit("sums", *STEPS)
    before = upgraded.head
    ran = upgraded.ok(f"--verbose {command}").stderr
    own_commit = f"{before}..{upgraded.head}"  # which a writer looks at, in case a hook changed it
    assert [line for line in HISTORY.findall(ran) if own_commit not in line] == []


def test_verbose_shows_a_command_that_reads_history(upgraded):
    upgraded.approved("sums")
    assert HISTORY.search(upgraded.ok("--verbose log sums").stderr)


def test_a_squash_keeps_an_approved_correction(upgraded):
    upgraded.approved("sums")
    upgraded.git("switch", "-c", "fix")
    upgraded.edit("sums", *SIZE)
    upgraded.ok("amend sums --reason Size --as researcher")
    upgraded.ok("review sums --approve --as reviewer")
    upgraded.edit("sums", *STEPS)
    upgraded.ok("amend sums --reason Wording --as researcher")
    squash(upgraded, "fix")
    assert published_size(upgraded) == 1400


def test_a_new_page_that_was_edited_and_squashed_is_published_and_can_be_amended(upgraded):
    upgraded.git("switch", "-c", "new")
    upgraded.approved("sums")
    upgraded.edit("sums", *SIZE)
    upgraded.commit()
    squash(upgraded, "new")
    assert published_size(upgraded) == 1319
    assert upgraded.status()["next_step"] == "benchwiki amend sums --reason TEXT"
    upgraded.ok("amend sums --reason Size")
    assert upgraded.state() == "amended"


def test_a_merge_that_keeps_our_approval_keeps_their_objection(upgraded):
    upgraded.approved("other")
    upgraded.researched("sums")
    upgraded.git("switch", "-c", "objection")
    upgraded.ok("review sums --request-changes Wrong --as second")
    upgraded.git("switch", "main")
    upgraded.ok("review sums --approve --as reviewer")
    upgraded.git("merge", "-X", "ours", "objection")
    assert (upgraded.state(), published_size(upgraded)) == ("changes-requested", None)


def test_a_retraction_bars_research_from_another_clone(upgraded, tmp_path):
    upgraded.approved("sums", "other")
    clone = upgraded.clone(tmp_path / "clone")
    upgraded.ok("retract sums --reason Wrong")
    clone.edit("sums", *STEPS)
    clone.sign("sums", researcher="third", reviewer="fourth")
    upgraded.git("pull", "--no-rebase", "--no-edit", str(clone.root), "main")
    assert (upgraded.state(), published_size(upgraded)) == ("retracted", None)


def test_an_amendment_cannot_rewrite_a_page_under_its_old_reviewer(upgraded):
    upgraded.approved("sums")
    text = upgraded.text("sums").replace("the sources on sums say little", "much is now known")
    upgraded.write("pages/sums.md", text.replace("About ", "Entirely new words concerning "))
    assert "more than half" in upgraded.run("amend sums --reason Typo").stderr


def test_an_objection_holds_when_a_merge_moves_its_file_to_another_page(upgraded):
    upgraded.researched("sums", "other")
    diverge(
        upgraded,
        lambda: upgraded.ok("review sums --approve --as reviewer"),
        lambda: upgraded.ok("review sums --request-changes Wrong. --as objector"),
    )
    upgraded.git("mv", "threads/sums", "threads/other")
    upgraded.commit()
    upgraded.git("merge", "main")
    upgraded.ok("review other --approve --as reviewer")
    assert set(upgraded.release()) == {"other"}
