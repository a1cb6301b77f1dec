import pytest

from tests.support.wiki import typed_signoffs


def test_a_page_goes_from_draft_to_approved_with_one_commit_for_each_sign_off(wiki):
    wiki.draft()
    assert wiki.status()["next_step"] == "benchwiki research sums"
    wiki.ok("research sums")
    assert wiki.state() == "researched"
    assert wiki.git("log", "-1", "--format=%B") == "Research sums\n\nResearched-by: maintainer"
    wiki.ok("review sums --approve --as reviewer")
    assert wiki.git("log", "-1", "--format=%(trailers)") == "Reviewed-by: reviewer"
    assert (wiki.state(), wiki.status()["expires"]) == ("approved", "2027-03-08")
    assert wiki.git("status", "--porcelain") == ""


def test_research_lists_all_that_is_missing(wiki):
    wiki.ok("new-page sums --set name=Sums --set category=math")
    before = wiki.files()
    result = wiki.run("research sums")
    assert (result.exit_code, wiki.files()) == (1, before)
    for missing in (
        "summary is empty",
        "no dated source",
        '"Lineage" is empty',
        "in place of the template's guidance",
    ):
        assert missing in result.stderr


def test_a_sign_off_commits_only_its_page(wiki):
    wiki.draft()
    wiki.write("staged.txt", "a")
    wiki.git("add", "staged.txt")
    wiki.write("staged.txt", "b")
    wiki.ok("research sums")
    assert wiki.git("show", "--name-only", "--format=") == "pages/sums.md"
    assert wiki.git("status", "--porcelain") == "AM staged.txt"


def test_no_commit_leaves_the_change(wiki):
    wiki.draft()
    head = wiki.commit()
    assert wiki.ok("research sums --no-commit --format json").json["commit"] is None
    assert (wiki.head, wiki.state()) == (head, "researched")


def test_research_clears_the_review(wiki):
    wiki.approved("sums")
    wiki.ok("research sums --as other")
    assert (wiki.state(), wiki.status()["reviewed_by"]) == ("researched", "")


@pytest.mark.parametrize("name", ["researcher", " RESEARCHER ", "Re searcher", "Old Name"])
def test_nobody_reviews_their_own_research(wiki, name):
    wiki.write(".mailmap", "researcher <r@example.org> Old Name <old@example.org>\n")
    wiki.researched("sums")
    result = wiki.run(["review", "sums", "--approve", "--as", name])
    assert result.exit_code == 1
    assert "cannot review it" in result.stderr


def test_a_reviewer_cannot_approve_their_own_edit(wiki):
    wiki.researched("sums")
    wiki.edit("sums", "size: 1319", "size: 1320")
    result = wiki.run("review sums --approve --as reviewer")
    assert result.exit_code == 1
    assert "benchwiki research sums" in result.stderr
    wiki.ok("research sums --as reviewer")
    assert wiki.run("review sums --approve --as reviewer").exit_code == 1


def test_typed_research_cannot_be_reviewed(wiki):
    wiki.draft(freshness=typed_signoffs(reviewed=None))
    assert "typed by hand" in wiki.run("review sums --approve").stderr


def test_expect_refuses_a_page_that_changed_since_it_was_read(wiki):
    wiki.researched("sums")
    read = wiki.status()["digest"]
    wiki.edit("sums", "1319", "1320")
    wiki.ok("research sums --as researcher")
    assert "changed since you read it" in wiki.run(f"review sums --approve --expect {read}").stderr
    wiki.ok(f"review sums --approve --expect {wiki.status()['digest']}")


def test_expired_research_cannot_be_reviewed(wiki, calendar):
    wiki.researched("sums", "other")
    calendar.advance(180)
    wiki.ok("review sums --approve")
    calendar.advance(1)
    assert "has expired" in wiki.run("review other --approve").stderr


def test_a_fresh_review_renews_an_expired_one(wiki, calendar):
    wiki.write("benchwiki.toml", "review_max_age_days = 30")
    wiki.approved("sums")
    calendar.advance(31)
    assert (wiki.state(), wiki.status()["next_step"]) == ("stale", "benchwiki review sums")
    wiki.ok("review sums --approve")
    assert wiki.state() == "approved"


def test_a_page_that_is_sent_back_waits_for_new_research(wiki):
    wiki.researched("sums")
    wiki.ok(["review", "sums", "--request-changes", 'Size: "wrong", see #3\nReviewed-by: x'])
    assert wiki.state() == "changes-requested"
    assert 'maintainer asks: Size: "wrong", see #3 Reviewed-by: x' in wiki.ok("status").stdout
    assert wiki.git("log", "-1", "--format=%(trailers)") == "Changes-requested-by: maintainer"
    assert wiki.run("review sums --approve --as reviewer").exit_code == 1
    wiki.ok("research sums --as researcher")
    assert wiki.state() == "researched"
    assert "changes_requested" not in wiki.text("sums")


def test_changes_are_not_requested_of_an_approved_page(wiki):
    wiki.approved("sums")
    assert "benchwiki retract sums" in wiki.run("review sums --request-changes No").stderr


@pytest.mark.parametrize(
    ("command", "state"), [("research", "researched"), ("review --approve", "approved")]
)
def test_several_pages_are_signed_all_or_none_unless_told_to_keep_going(wiki, command, state):
    wiki.researched("good", "bad")
    wiki.edit("bad", "category: math", "category: nonsense")
    before = wiki.files()
    assert "1 of 2 pages cannot be signed" in wiki.run(f"{command} good bad").stderr
    assert wiki.files() == before
    result = wiki.run(f"{command} good bad --keep-going --format json")
    assert (result.exit_code, result.json["signed"]) == (1, ["good"])
    assert [page["id"] for page in result.json["refused"]] == ["bad"]
    assert wiki.state("good") == state
    assert wiki.git("status", "--porcelain") == " M pages/bad.md"


def test_an_address_is_never_published(wiki):
    wiki.draft()
    assert wiki.run("research sums --as desk@example.org").exit_code == 2
    wiki.ok("research sums --as 'Batch 7 <desk@example.org>'")
    assert wiki.status()["researched_by"] == "Batch 7"


def test_the_shared_pages_go_through_with_only_their_sign_off_lines_changed(
    wiki, shared_data, calendar
):
    calendar.advance(60)
    for page in (shared_data / "pages").iterdir():
        wiki.write(f"pages/{page.name}", page.read_bytes())
    start = wiki.commit()
    errors = [
        f for f in wiki.run("check --format json").json["findings"] if f["severity"] == "error"
    ]
    assert {error["path"] for error in errors} == {"pages/obqa.md"}
    assert all("unquoted comma" in error["fix"] for error in errors)
    ids = [path.stem for path in (wiki.root / "pages").iterdir() if path.stem != "obqa"]
    wiki.sign(*ids)
    assert len(wiki.release()) == 8
    changed = [
        line for line in wiki.git("diff", "-U0", start, "pages").splitlines() if line[0] in "+-"
    ]
    assert all("researched" in line or "reviewed" in line or "/pages/" in line for line in changed)


@pytest.mark.parametrize("digest", ["zz", "''"])
def test_expect_with_something_that_is_no_digest_is_a_wrong_call(wiki, digest):
    wiki.researched("sums")
    assert wiki.run(f"review sums --approve --expect {digest}").exit_code == 2
