"""Which revision a release publishes, after all that people do with Git."""

import pytest

from tests.support.variants import mostly_long
from tests.support.wiki import typed_signoffs

REVERTED = "its last approval was reverted"
SENT_BACK = "a reviewer sent back the research that its last approval covers"
DISPUTED = "it was approved differently on two branches, and not since their merge"
LOST = "the revision that its newest review covers is not in its history"


@pytest.fixture
def wiki(wiki):
    """`sums` is approved at 1319 on main and on topic. Every commit has the same time."""
    wiki.approved("sums", "other")
    wiki.git("branch", "topic")
    return wiki


def outcome(wiki):
    """The size that is published, or the reason for leaving the page out."""
    if record := wiki.release().get("sums"):
        return record["page"]["dataset"]["size"]
    return next(each["reason"] for each in wiki.manifest["left_out"] if each["id"] == "sums")


def correct(wiki, old, new, reviewer="reviewer"):
    wiki.edit("sums", f"size: {old}", f"size: {new}")
    wiki.commit()
    wiki.sign("sums", reviewer=reviewer)
    return wiki.head


def typo(wiki):
    wiki.edit("sums", "say little", "say less")
    return wiki.commit()


def merge(wiki, other, *options, text=None):
    """Merge a branch. `text` is what a person settles the page on."""
    wiki.git("merge", "--no-commit", *(options or ["--no-ff"]), other, check=False)
    if text:
        wiki.write("pages/sums.md", text)
    return wiki.commit("Merge")


@pytest.mark.parametrize("how", mostly_long(["--no-ff", "--ff", "--squash"], every=2))
@pytest.mark.parametrize("has_driver", [True, False])
def test_an_old_signoff_that_a_merge_brings_back_counts_for_nothing(wiki, how, has_driver):
    if has_driver:
        wiki.set_up()
        wiki.commit()
        wiki.git("branch", "--force", "topic")
    approved_in = correct(wiki, 1319, 8500)
    wiki.git("switch", "topic")
    typo(wiki)
    merge(wiki, "main")
    assert outcome(wiki) == 8500
    wiki.git("switch", "main")
    merge(wiki, "topic", how)
    assert outcome(wiki) == 8500
    assert wiki.manifest["pages"]["sums"]["source_commit"] == approved_in
    assert [kind for kind, path, *_ in wiki.changes("--since-review") if "size" in path] == []


def test_a_merge_that_keeps_unapproved_words_does_not_undo_an_approval(wiki):
    correct(wiki, 1319, 8500)
    wiki.git("switch", "topic")
    typo(wiki)
    merge(wiki, "main", "--strategy=ours")
    assert outcome(wiki) == 8500


def test_reformatting_on_a_branch_does_not_renew_an_old_approval(wiki):
    correct(wiki, 1319, 8500)
    typo(wiki)
    wiki.git("switch", "topic")
    wiki.edit("sums", "[arith", "[ arith")
    wiki.commit()
    merge(wiki, "main")
    assert outcome(wiki) == 8500


@pytest.mark.long
def test_of_two_rival_approvals_none_is_published_until_a_merge_chooses(wiki):
    ours = correct(wiki, 1319, 8500)
    wiki.git("switch", "topic")
    theirs = correct(wiki, 1319, 7000)
    chosen = wiki.text("sums")
    merge(wiki, ours, text=chosen.replace("7000", "7750"))
    assert outcome(wiki) == DISPUTED
    wiki.git("switch", "main")
    merge(wiki, theirs, text=chosen)
    typo(wiki)
    assert outcome(wiki) == 7000
    merge(wiki, "topic", "--strategy=ours")  # criss-cross
    assert outcome(wiki) == 7000


def test_the_same_approval_on_two_branches_is_one_approval(wiki):
    correct(wiki, 1319, 8500)
    wiki.git("switch", "topic")
    wiki.commit("Elsewhere")
    wiki.git("cherry-pick", "topic..main")
    typo(wiki)
    merge(wiki, "main", "--strategy=ours")
    assert outcome(wiki) == 8500


@pytest.mark.long
def test_a_reverted_approval_is_withdrawn_until_it_is_given_again(wiki):
    wiki.git("revert", correct(wiki, 1319, 9999))
    assert outcome(wiki) == REVERTED
    wiki.send_back("sums", "Wrong")
    assert outcome(wiki) == SENT_BACK
    correct(wiki, 9999, 8500)
    typo(wiki)
    assert outcome(wiki) == 8500


@pytest.mark.parametrize(("back", "expected"), [(1, REVERTED), (2, REVERTED), (3, 1319)])
def test_putting_back_an_earlier_file_is_a_revert(wiki, back, expected):
    correct(wiki, 1319, 9999)
    wiki.git("restore", f"--source=HEAD~{back}", "pages")
    wiki.commit()
    assert outcome(wiki) == expected


def test_a_revert_counts_even_if_the_merge_driver_keeps_the_signoffs(wiki):
    wiki.git("switch", "topic")
    correct(wiki, 1319, 9999)
    wiki.git("switch", "main")
    wiki.set_up()
    wiki.commit()
    merged = merge(wiki, "topic")
    typo(wiki)
    wiki.git("revert", "--mainline=1", merged)
    assert outcome(wiki) == REVERTED


def test_research_that_is_signed_again_on_the_same_day_withdraws_nothing(wiki):
    wiki.ok("research sums --as researcher")
    assert (wiki.state(), outcome(wiki)) == ("researched", 1319)


@pytest.mark.parametrize("keeps_both", [False, True])
def test_research_that_was_sent_back_on_another_branch_is_withdrawn(wiki, keeps_both):
    correct(wiki, 1319, 9999, reviewer=None)
    wiki.git("branch", "--force", "topic")
    wiki.ok("review sums --approve --as reviewer")
    approved = wiki.text("sums")
    wiki.git("switch", "topic")
    wiki.send_back("sums", "Wrong")
    text = wiki.text("sums")
    request = text[text.index("  changes_requested") : text.index("\n---\n")]
    both = approved.replace("\n---\n", f"\n{request}\n---\n", 1)
    merge(wiki, "main", text=both if keeps_both else text)
    assert outcome(wiki) == SENT_BACK


@pytest.mark.parametrize(
    ("name", "days", "size", "expected"),
    [
        ("researcher", 0, 1319, SENT_BACK),
        ("Re Searcher", 0, 1319, SENT_BACK),
        ("Re Searcher", 1, 1319, 1319),
        ("Re Searcher", 0, 9999, 1319),
        ("amender", 0, 1319, 1319),
    ],
)
def test_the_very_research_has_the_same_words_day_and_person(wiki, name, days, size, expected):
    wiki.calendar.advance(days)
    wiki.write("pages/sums.md", wiki.text("sums").replace("size: 1319", f"size: {size}"))
    wiki.sign("sums", researcher=name, reviewer=None)
    wiki.send_back("sums", "Wrong")
    assert outcome(wiki) == expected


def test_sending_back_a_renewal_or_newer_research_withdraws_nothing(wiki):
    wiki.write("benchwiki.toml", "review_max_age_days = 10")
    wiki.commit()
    wiki.calendar.advance(11)
    wiki.send_back("sums", "Look")
    assert "sums" in wiki.release("--stale publish")
    correct(wiki, 1319, 9999, reviewer=None)
    wiki.send_back("sums", "Wrong")
    assert wiki.release("--stale publish")["sums"]["page"]["dataset"]["size"] == 1319


def test_an_approval_that_a_squash_left_behind_never_arrived(wiki):
    wiki.git("switch", "topic")
    correct(wiki, 1319, 8500)
    typo(wiki)
    wiki.git("switch", "main")
    merge(wiki, "topic", "--squash")
    assert outcome(wiki) == 1319


def test_an_approval_that_todays_fields_cannot_read_is_not_passed_over(wiki):
    wiki.write("benchwiki.toml", 'extra_fields = ["splits"]')
    wiki.edit("sums", "tags:", "splits: 3\ntags:")
    correct(wiki, 1319, 8500)
    wiki.git("rm", "benchwiki.toml")
    wiki.commit()
    assert outcome(wiki) == LOST


def test_a_page_that_is_restored_with_other_words_starts_afresh(wiki):
    text = wiki.text("sums")
    wiki.git("rm", "pages/sums.md")
    wiki.commit()
    wiki.write("pages/sums.md", text.replace("1319", "1320"))
    wiki.commit()
    assert outcome(wiki) == "it was deleted since its last approval, and came back changed"


@pytest.mark.parametrize("publish", ["approved", "researched"])
@pytest.mark.parametrize("away", ["rm pages/sums.md", "mv pages/sums.md pages/totals.md"])
def test_a_page_that_is_put_back_keeps_its_approval(wiki, publish, away):
    wiki.write("benchwiki.toml", f'publish = "{publish}"')
    correct(wiki, 1319, 9999, reviewer=None)
    wiki.git(*away.split())
    wiki.git("revert", wiki.commit())
    assert outcome(wiki) == 1319


def test_putting_a_page_back_does_not_undo_a_revert(wiki):
    wiki.git("revert", correct(wiki, 1319, 9999))
    wiki.git("rm", "pages/sums.md")
    wiki.git("revert", wiki.commit())
    assert outcome(wiki) == REVERTED


@pytest.mark.parametrize(
    ("research", "expected"),
    [
        ("Research third", REVERTED),
        ("Research sums_hard", REVERTED),
        ("Research 4 pages\n\n- a\n- b\n- c\n- d", REVERTED),
        ("Research third, sums", 1319),
        ("Research 4 pages\n\n- a\n- sums\n- c\n- d", 1319),
        ("Research 101 pages\n\n- a\n- and 1 more", 1319),
    ],
)
def test_only_research_of_the_page_itself_explains_a_cleared_review(wiki, research, expected):
    wiki.git("revert", "--no-commit", wiki.git("log", "-1", "--format=%H", "--", "pages/sums.md"))
    wiki.git("restore", "--source=HEAD", "pages/other.md")
    wiki.commit(f"Withdraw sums\n\n* {research}\n\nResearched-by: researcher")
    assert outcome(wiki) == expected


def test_an_adopted_revision_is_published_though_its_digests_came_later(wiki):
    wiki.draft("sums", freshness=typed_signoffs())
    wiki.edit("sums", "1319", "8500")
    wiki.commit()
    wiki.edit("sums", "8500", "8501")
    wiki.commit()
    wiki.ok("adopt")
    wiki.commit()
    assert outcome(wiki) == 8500


def test_a_moved_folder_is_followed_whatever_git_is_told(wiki):
    correct(wiki, 1319, 8500, reviewer=None)
    wiki.git("mv", "pages", "benchmarks")
    wiki.write("benchwiki.toml", 'pages = "benchmarks"')
    wiki.write("benchmarks/sums.md", wiki.read("benchmarks/sums.md").replace("the ", "some "))
    wiki.write(".git/info/grafts", wiki.commit() + "\n")
    wiki.git("config", "diff.renameLimit", "1")
    wiki.git("config", "log.showSignature", "true")
    assert outcome(wiki) == 1319


def test_a_shallow_clone_gives_the_same_answer_or_none(wiki, tmp_path):
    correct(wiki, 1319, 8500)
    typo(wiki)
    assert outcome(wiki.clone(tmp_path / "enough", "--depth=3")) == 8500
    assert "--unshallow" in wiki.clone(tmp_path / "short", "--depth=2").run("release").stderr
    wiki.git("restore", "--source=HEAD~3", "pages")
    wiki.commit()
    assert outcome(wiki) == REVERTED
    assert "--unshallow" in wiki.clone(tmp_path / "blind", "--depth=4").run("release").stderr
