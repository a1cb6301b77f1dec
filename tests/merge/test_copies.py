"""Approved copies under real Git, with our merge driver and without it, as on a server."""

import re

import pytest

from editor.rules.copies import ApprovedCopy, merged, read_copy
from tests.support.branches import COPY, approve_size, diverge, published_size, unmerged
from tests.support.variants import mostly_long

long = pytest.mark.long


@pytest.fixture(params=["lines", pytest.param("driver", marks=long)])
def wiki(wiki, request):
    wiki.write("benchwiki.toml", "format = 2\n")
    wiki.approved("sums", "other")
    if request.param == "driver":
        wiki.ok("init")
    wiki.commit("Set up")
    wiki.has_driver = request.param == "driver"
    return wiki


def finish(wiki, command):
    """Run a Git command as a user would: mend the copies, and take our side of any page."""
    wiki.git(*command.split(), check=False)
    wiki.run("check --fix")
    for path in unmerged(wiki):
        assert path.startswith("pages/")
        wiki.git("checkout", "--ours", path)
    wiki.commit("Finish")
    if (wiki.root / ".git/rebase-merge").exists():
        finish(wiki, "rebase --continue")


@pytest.mark.parametrize("command", mostly_long(["merge main", "rebase main"], every=2))
def test_approvals_of_different_pages_never_conflict(wiki, command):
    diverge(wiki, lambda: approve_size(wiki, 1), lambda: approve_size(wiki, 2, "other"))
    wiki.git(*command.split())
    assert (published_size(wiki), published_size(wiki, "other")) == (1, 2)


@pytest.mark.long
@pytest.mark.parametrize(
    "command", mostly_long(["merge main", "rebase main", "cherry-pick main"], every=3)
)
def test_two_approvals_of_the_same_research_stay_published(wiki, command):
    wiki.edit("sums", "1319", "7")
    wiki.sign("sums", reviewer=None)
    diverge(
        wiki,
        lambda: wiki.ok("review sums --approve --as first"),
        lambda: wiki.ok("review sums --approve --as second"),
    )
    assert wiki.rules_broken("--since main") == []
    if wiki.has_driver:
        wiki.git(*command.split())
    else:
        finish(wiki, command)
    assert published_size(wiki) == 7
    assert wiki.state() == "approved" and wiki.rules_broken("--since main") == []


@pytest.mark.parametrize("command", mostly_long(["merge main", "rebase main"], every=2))
def test_rival_words_are_left_out_until_one_review(wiki, command):
    diverge(wiki, lambda: approve_size(wiki, 1), lambda: approve_size(wiki, 2))
    finish(wiki, command)
    assert published_size(wiki) is None
    approve_size(wiki, 3)
    assert published_size(wiki) == 3 and wiki.rules_broken("--since main") == []


@long
@pytest.mark.parametrize("option", ["-X ours", "-s ours", "-X theirs"])
def test_a_strategy_cannot_pass_off_one_rival_as_the_later(wiki, option):
    diverge(wiki, lambda: approve_size(wiki, 1), lambda: approve_size(wiki, 2))
    finish(wiki, f"merge {option} main")
    if option == "-X theirs" and not wiki.has_driver:
        assert published_size(wiki) == 1 and wiki.rules_broken("--since main") == []
    else:
        assert "rival-approval" in wiki.rules_broken("--since main")


@long
def test_a_cherry_pick_of_a_later_approval_brings_its_copy(wiki):
    diverge(wiki, lambda: (approve_size(wiki, 1), approve_size(wiki, 2)), lambda: None)
    finish(wiki, "cherry-pick main")
    assert published_size(wiki) == 2


@long
def test_a_revert_beneath_a_later_approval_leaves_that_standing(wiki):
    approve_size(wiki, 1)
    first = wiki.head
    approve_size(wiki, 2)
    finish(wiki, f"revert --no-edit {first}")
    assert published_size(wiki) == 2


@long
@pytest.mark.parametrize("command", ["merge main", "rebase main"])
@pytest.mark.parametrize("order", [1, -1])
def test_an_edit_follows_a_renamed_page_and_not_its_copy(wiki, command, order):
    def rename():
        wiki.ok("rename sums totals")
        wiki.sign("totals")

    diverge(wiki, *[rename, lambda: wiki.edit("sums", "About lineage,", "On lineage,")][::order])
    wiki.git(*command.split())
    assert "On lineage," in wiki.text("totals")
    assert "On lineage," not in wiki.read(".approved/totals.jsonl")
    assert published_size(wiki, "totals") == 1319


@long
@pytest.mark.parametrize("order", [1, -1])
def test_an_approval_across_a_rename_is_a_dispute_that_one_review_settles(wiki, order):
    def rename():
        wiki.ok("rename sums totals")
        wiki.sign("totals")

    diverge(wiki, *[rename, lambda: approve_size(wiki, 2)][::order])
    finish(wiki, "merge main")
    renamed = "id: totals\nformer_ids: [sums]"  # taking one side's page whole may undo that
    wiki.write("pages/totals.md", wiki.text("totals").replace("id: sums", renamed))
    wiki.commit()
    assert not {"sums", "totals"} & set(wiki.release())
    approve_size(wiki, 3, "totals")
    assert published_size(wiki, "totals") == 3 and not (wiki.root / COPY).exists()


@long
def test_a_checkout_with_crlf_merges_and_publishes_the_same(wiki):
    wiki.git("config", "core.autocrlf", "true")
    diverge(wiki, lambda: approve_size(wiki, 1), lambda: approve_size(wiki, 1, reviewer="second"))
    (wiki.root / COPY).unlink()
    wiki.git("checkout", COPY)
    assert wiki.read(COPY).endswith("\r\n") and wiki.rules_broken() == []
    finish(wiki, "merge main")
    assert published_size(wiki) == 1


def copy(approval, *supersedes, **parts):
    return ApprovedCopy(approval, f"words of {approval}", supersedes, **parts)


A, B, C = copy("a"), copy("b", "a"), copy("c", "a", "b")


@pytest.mark.parametrize(
    ("base", "one", "other", "expected"),
    [
        (B, A, C, C),
        (C, A, B, A),
        (B, A, B._replace(withdrawn="taken_off"), A),
        (B, A, B._replace(rivals=("r",)), A._replace(rivals=("r",), withdrawn="disputed")),
        (B, copy("d", "a"), B._replace(withdrawn="taken_off"), copy("d", "a")),
        (None, A, B, B),
    ],
)
def test_a_reverted_approval_stays_undone_unless_a_later_one_stands(base, one, other, expected):
    assert merged(base, one, other) == merged(base, other, one) == expected


def test_the_driver_merges_copies_larger_than_a_page(upgraded):
    later = B._replace(text="é" * 2**20)
    for name, side in (("base", b""), ("ours", A.content), ("theirs", later.content)):
        upgraded.write(name, side)
    upgraded.ok(f"merge-driver --path={COPY} base ours theirs")
    assert read_copy(upgraded.read("ours").encode(), COPY) == later


def test_a_correction_is_not_lost_when_a_merge_drops_the_former_id(wiki):
    start = wiki.head
    approve_size(wiki, 2)
    corrected = wiki.read(COPY)
    wiki.git("reset", "--hard", start)
    wiki.ok("rename sums totals --as renamer")
    wiki.ok("review totals --approve --as reviewer")
    wiki.write(COPY, corrected)
    wiki.write("pages/totals.md", re.sub(r"former_ids:.*\n( +- .*\n)*", "", wiki.text("totals")))
    wiki.run("check --fix")
    wiki.commit()
    assert (wiki.root / COPY).exists()
    assert set(wiki.release()) == {"other"}


def test_of_two_pending_amendments_the_driver_keeps_the_side_with_the_later_approval(wiki):
    wiki.ok("init")
    wiki.edit("sums", "1319", "2")
    wiki.ok("amend sums --reason Size --as amender")
    wiki.commit()

    def approve_and_amend():
        wiki.ok("review sums --approve --as reviewer")
        wiki.edit("sums", "several steps", "many steps")
        wiki.ok("amend sums --reason Steps --as amender")

    def amend():
        wiki.edit("sums", "MIT", "Apache-2.0")
        wiki.ok("amend sums --reason Licence --as amender")

    diverge(wiki, approve_and_amend, amend)
    wiki.git("merge", "main")
    assert published_size(wiki) == 2
