import re

import pytest

from tests.support.wiki import typed_signoffs


@pytest.fixture
def wiki(wiki):
    wiki.write("benchwiki.toml", "format = 2\n")
    wiki.commit()
    wiki.approved("sums", "other")
    return wiki


def test_a_retracted_page_is_left_out_with_the_reason(wiki):
    wiki.ok("retract sums --reason 'The size: wrong'")
    assert re.fullmatch(r"retractions/sums/\w+\.json", wiki.git("show", "--name-only", "--format="))
    assert wiki.state() == "retracted"
    assert wiki.release().keys() == {"other"}
    reason = "it was retracted on 2026-09-09: The size: wrong"
    assert wiki.manifest["left_out"] == [{"id": "sums", "reason": reason}]


def test_retracting_first_publishes_neither_the_wrong_number_nor_its_correction(wiki):
    wiki.ok("retract sums --reason Wrong")
    wiki.edit("sums", "1319", "1320")
    wiki.ok("research sums")
    assert wiki.release().keys() == {"other"}
    wiki.ok("review sums --approve --as reviewer")
    assert wiki.release()["sums"]["page"]["dataset"]["size"] == 1320


def test_reverting_to_any_earlier_approval_does_not_bring_it_back(wiki):
    first = wiki.text("sums")
    wiki.edit("sums", "1319", "1320")
    wiki.sign("sums")
    wiki.ok("retract sums --reason Wrong")
    wiki.write("pages/sums.md", first)
    wiki.commit()
    assert list(wiki.release()) == ["other"]
    assert wiki.status()["next_step"] == "benchwiki research sums"


def test_the_retracted_words_never_return_whoever_signs_them_and_whenever(wiki, calendar):
    wiki.ok("retract sums --reason Wrong")
    assert "was retracted" in wiki.run("review sums --approve --as third").stderr
    calendar.advance(1)
    wiki.edit("sums", "accessed: 2026-09-01", "accessed: 2026-09-10")
    assert "these very words of sums were retracted" in wiki.run("research sums --as third").stderr
    wiki.edit("sums", "1319", "1320")
    wiki.sign("sums")
    assert "sums" in wiki.release()


def test_the_retracted_words_do_not_return_under_another_id(wiki):
    wiki.ok("retract sums --reason Wrong")
    wiki.ok("rename sums totals")
    assert "these very words of totals were retracted" in wiki.run("research totals").stderr


def test_a_retraction_holds_where_researched_pages_are_published(wiki):
    wiki.write("benchwiki.toml", 'format = 2\npublish = "researched"')
    wiki.commit()
    wiki.researched("pending")
    assert "pending" in wiki.release()
    wiki.ok("retract pending --reason Wrong")
    wiki.edit("pending", "1319", "1320")
    wiki.ok("research pending")
    assert "pending" not in wiki.release()


def test_adoption_does_not_revive_retracted_typed_sign_offs(wiki):
    wiki.draft("typed", freshness=typed_signoffs("2026-09-09", "2026-09-09"))
    wiki.commit()
    wiki.ok("retract typed --reason Wrong")
    wiki.ok("adopt")
    assert wiki.state("typed") == "retracted"


def test_a_broken_page_can_be_retracted(wiki):
    wiki.write("pages/sums.md", "<<<<<<< HEAD\n")
    wiki.ok("retract sums --reason Wrong")
    assert wiki.release().keys() == {"other"}
    assert wiki.text("sums") == "<<<<<<< HEAD\n"


def test_a_retraction_needs_a_reason_and_something_to_retract(wiki):
    wiki.draft("draft")
    assert wiki.run("retract sums --reason ' '").exit_code == 2
    assert "never been signed" in wiki.run("retract draft --reason Wrong").stderr


def test_a_broken_retractions_file_stops_a_release_and_is_a_finding(wiki):
    wiki.write("retractions.yaml", "- pgae: sums\n")
    wiki.commit()
    assert "retractions.yaml:1" in wiki.run("release").stderr
    assert wiki.rules_broken() == ["retractions"]


@pytest.mark.parametrize("where", ["branch", "remote-tracking branch", "renamed file"])
def test_an_approval_of_the_same_day_on_an_unmerged_branch_is_barred(wiki, where):
    wiki.git("switch", "--quiet", "--create", "topic")
    if where == "renamed file":
        wiki.ok("rename sums totals")
    page_id = "totals" if where == "renamed file" else "sums"
    wiki.edit(page_id, "1319", "1320")
    wiki.sign(page_id)
    approved = wiki.head
    wiki.git("switch", "--quiet", "main")
    if where == "remote-tracking branch":
        wiki.git("update-ref", "refs/remotes/origin/topic", approved)
        wiki.git("branch", "-D", "topic")
    wiki.ok("retract sums --reason Wrong")
    wiki.git("merge", "--quiet", approved)
    assert wiki.state(page_id) == "retracted"
    assert not {"sums", "totals"} & set(wiki.release())


def test_later_research_from_a_clone_that_never_saw_it_is_barred_once_merged(wiki, tmp_path):
    clone = wiki.clone(tmp_path / "clone")
    wiki.ok("retract sums --reason Wrong")
    wiki.calendar.advance(3)
    clone.edit("sums", "several steps", "many steps")
    clone.sign("sums")
    wiki.git("pull", "--quiet", "--no-rebase", str(clone.root), "main")
    assert wiki.release().keys() == {"other"}


def test_a_shallow_clone_can_retract(wiki, tmp_path):
    clone = wiki.clone(tmp_path / "clone", "--depth=1")
    clone.ok("retract sums --reason Wrong")
    assert clone.release().keys() == {"other"}


def test_a_correction_made_before_the_retraction_can_be_signed_on_the_same_day(wiki):
    wiki.edit("sums", "1319", "1320")
    wiki.ok("retract sums --reason Wrong")
    wiki.sign("sums", researcher="Researcher")
    assert wiki.state() == "approved"
