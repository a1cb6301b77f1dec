import pytest

from tests.support.wiki import typed_signoffs


@pytest.fixture
def wiki(wiki):
    wiki.draft(freshness=typed_signoffs())
    wiki.commit("Research and review by hand")
    return wiki


def adopt(wiki):
    return {page["id"]: page for page in wiki.ok("adopt --format json").json["pages"]}


def test_an_untouched_page_becomes_approved_by_two_added_lines(wiki):
    assert adopt(wiki)["sums"]["bound"] == "both"
    assert wiki.state() == "approved"
    assert wiki.git("diff", "--numstat") == "2\t0\tpages/sums.md"
    before = wiki.files()
    assert (adopt(wiki), wiki.files()) == ({}, before)


def test_a_page_edited_after_its_review_is_found_out(wiki):
    wiki.edit("sums", "1319", "1320")
    wiki.commit()
    assert "1 edited after the review: sums" in wiki.ok("adopt").stdout
    wiki.commit("Adopt")
    assert wiki.state() == "changed"
    assert wiki.changes("--since-review") == [("changed", "dataset.size", 1319, 1320)]
    assert wiki.release()["sums"]["page"]["dataset"]["size"] == 1319


def test_both_are_bound_at_the_reviews_commit(wiki):
    wiki.draft("late", freshness=typed_signoffs(reviewed=None))
    wiki.commit()
    wiki.draft("late", freshness=typed_signoffs(), front="status: active\n")
    reviewed_in = wiki.commit()
    assert adopt(wiki)["late"]["commit"] == reviewed_in
    assert wiki.state("late") == "approved"


def test_later_research_clears_the_superseded_review(wiki):
    wiki.edit("sums", "researched: 2026-09-01", "researched: 2026-09-05")
    wiki.edit("sums", "1319", "1320")
    researched_in = wiki.commit()
    page = adopt(wiki)["sums"]
    assert (page["bound"], page["commit"]) == ("research-over-review", researched_in)
    assert (wiki.state(), wiki.status()["reviewed_by"]) == ("researched", "")


def test_research_alone_is_bound_at_its_own_commit(wiki):
    wiki.draft("lone", freshness=typed_signoffs(reviewed=None))
    wiki.commit()
    wiki.edit("lone", "1319", "1320")
    assert adopt(wiki)["lone"]["edited_since"]
    assert wiki.state("lone") == "changed"


@pytest.mark.parametrize(
    ("old", "new"), [("reviewed: 2026-09-02", "reviewed: '2026/9/2'"), ("size: 1319", "size: [")]
)
def test_a_respelled_date_or_a_broken_revision_is_no_new_review(wiki, old, new):
    sound = wiki.text("sums")
    wiki.edit("sums", old, new)
    wiki.commit()
    wiki.write("pages/sums.md", sound.replace("say little", "say much"))
    wiki.commit()
    adopt(wiki)
    assert wiki.state() == "changed"


def test_a_rename_is_no_new_review(wiki):
    wiki.git("mv", "pages/sums.md", "pages/totals.md")
    wiki.edit("totals", "id: sums", "id: totals")
    wiki.commit()
    adopt(wiki)
    assert wiki.state("totals") == "changed"


def test_a_review_on_a_branch_does_not_cover_what_the_merge_added(wiki):
    wiki.git("switch", "--create", "review")
    wiki.edit("sums", "reviewed: 2026-09-02", "reviewed: 2026-09-03")
    reviewed_in = wiki.commit()
    wiki.git("switch", "main")
    wiki.edit("sums", "category: math", "category: coding")
    wiki.commit()
    wiki.git("merge", "review")
    assert adopt(wiki)["sums"]["commit"] == reviewed_in
    assert wiki.state() == "changed"


def test_invalid_and_uncommitted_pages_are_skipped_and_listed(wiki):
    wiki.draft("broken", freshness=typed_signoffs(), front="colour: red\n")
    wiki.commit()
    wiki.draft("fresh", freshness=typed_signoffs())
    wiki.edit("sums", "reviewed_by: reviewer", "reviewed_by: another")
    before = wiki.files()
    skipped = wiki.ok("adopt --format json").json["skipped"]
    assert ([page["id"] for page in skipped], wiki.files()) == (["broken", "fresh", "sums"], before)


def test_a_dry_run_writes_nothing(wiki):
    assert "Would bind the sign-offs of 1 page" in wiki.ok("adopt --dry-run").stdout
    assert wiki.git("status", "--porcelain") == ""


def test_a_shallow_clone_is_refused(wiki, tmp_path):
    wiki.commit()
    assert "git fetch --unshallow" in wiki.clone(tmp_path / "c", "--depth=1").run("adopt").stderr


FLOW = (
    "freshness: {researched: 2026-09-01, researched_by: one, "
    "reviewed: 2026-09-02, reviewed_by: %s}\n"
)
SLIPS = [
    (FLOW % "desk, batch 7", FLOW % '"desk, batch 7"'),
    (typed_signoffs(reviewer="desk: batch 7"), typed_signoffs(reviewer="'desk: batch 7'")),
    ("subcategory: a: b\n" + typed_signoffs(), 'subcategory: "a: b"\n' + typed_signoffs()),
]


@pytest.mark.parametrize(
    ("slip", "mended"), [*SLIPS, (typed_signoffs(reviewed="02/09/2026"), typed_signoffs())]
)
def test_mending_an_error_does_not_approve_the_edits_before_it(wiki, slip, mended):
    wiki.draft("odd", freshness=slip)
    wiki.commit()
    wiki.edit("odd", "say little", "say UNREVIEWED")
    wiki.commit()
    wiki.edit("odd", slip, mended)
    wiki.commit()
    adopt(wiki)
    wiki.commit()
    assert wiki.state("odd") in ("changed", "unbound")
    assert "UNREVIEWED" not in str(wiki.release())


@pytest.mark.parametrize(("slip", "mended"), SLIPS)
def test_a_page_that_only_needed_quotes_keeps_its_review(wiki, slip, mended):
    wiki.draft("odd", freshness=slip)
    wiki.commit()
    wiki.edit("odd", slip, mended)
    wiki.commit()
    adopt(wiki)
    assert wiki.state("odd") == "approved"


def test_deleting_and_restoring_a_page_is_no_new_review(wiki):
    wiki.edit("sums", "1319", "1320")
    wiki.commit()
    wiki.git("rm", "pages/sums.md")
    wiki.git("revert", wiki.commit())
    adopt(wiki)
    assert wiki.state() == "changed"


def test_the_reviewed_revision_is_found_after_the_folder_moved(wiki):
    wiki.edit("sums", "1319", "1320")
    wiki.commit()
    wiki.git("mv", "pages", "benchmarks")
    wiki.write("benchwiki.toml", 'pages = "benchmarks"')
    wiki.commit()
    adopt(wiki)
    wiki.commit()
    assert wiki.release()["sums"]["page"]["dataset"]["size"] == 1319


def test_status_points_to_adopt(wiki):
    assert "benchwiki adopt" in wiki.ok("status").stdout


def test_a_review_by_someone_who_edited_after_the_research_is_not_bound(wiki):
    wiki.draft("late", freshness=typed_signoffs(reviewed=None))
    wiki.commit()
    wiki.identify("reviewer")
    wiki.draft("late", freshness=typed_signoffs(), front="status: active\n")
    wiki.commit()
    assert adopt(wiki)["late"]["bound"] == "research-over-review"
    wiki.commit("Adopt")
    wiki.ok("research late --as researcher")
    assert wiki.run("review late --approve --format json").json["error"]["code"] == "own-work"
