"""`benchwiki log`: a page's story."""

import pytest


def story(wiki, arguments):
    entries = wiki.ok(f"log {arguments} --format json").json["entries"]
    return {entry["subject"]: [change["path"] for change in entry["changes"]] for entry in entries}


@pytest.fixture
def wiki(wiki):
    wiki.draft()
    wiki.commit("Create")
    wiki.sign("sums")
    wiki.identify("corrector")
    wiki.edit("sums", "1319", "1320")
    wiki.commit("Resize")
    wiki.edit("sums", "About lineage, the", "About lineage,\nthe")
    wiki.commit("Reformat")
    wiki.git("mv", "pages/sums.md", "pages/adding.md")
    wiki.edit("adding", "id: sums", "id: adding")
    wiki.commit("Rename")
    wiki.edit("adding", "About lineage,", "On its ancestors,")
    wiki.edit("adding", "tags:", "lineage: {predecessor: counting}\ntags:")
    wiki.commit("Trace")
    return wiki


def test_the_story_crosses_a_rename_and_leaves_out_reformatting(wiki):
    told = story(wiki, "adding")
    assert list(told) == ["Trace", "Rename", "Resize", "Approve sums", "Research sums", "Create"]
    assert (told["Rename"], told["Resize"]) == (["id"], ["dataset.size"])
    shown = wiki.ok("log adding").stdout
    for words in ("corrector  Resize", "1319 → 1320", "renamed from sums", "reviewed by reviewer"):
        assert words in shown


def test_a_field_or_section_has_its_own_story(wiki):
    expected = {
        "dataset.size": {"Resize": ["dataset.size"], "Create": ["dataset.size"]},
        "dataset": {"Resize": ["dataset.size"], "Create": ["dataset.size", "dataset.license"]},
        "lineage": {"Trace": ["lineage.predecessor"]},
        "Lineage": {"Trace": ["body[Lineage]"], "Create": ["body[Lineage]"]},
        "'dataset and license'": {"Create": ["body[Dataset and licence]"]},
        "sources.accessed": {"Create": ["sources[https://example.org/sums]"]},
        "freshness.reviewed_by": {"Approve sums": []},
        "paper.year": {},
    }
    assert {field: story(wiki, f"adding {field}") for field in expected} == expected


def test_a_field_of_a_source_is_followed_in_each_source_or_in_one(wiki):
    wiki.edit("adding", "2026-09-01", "2026-09-05")
    wiki.edit("adding", "Its home page", "Its site")
    wiki.commit("Revisit")
    source = "sources[https://example.org/sums]"
    expected = {"Revisit": [f"{source}.accessed"], "Create": [source]}
    assert story(wiki, "adding sources.accessed") == expected
    assert story(wiki, f"adding {source}.accessed") == expected


def test_a_merge_does_not_claim_the_work_of_its_sides(wiki):
    wiki.git("switch", "--quiet", "--create", "topic", "HEAD~2")
    wiki.edit("sums", "About how to run it,", "On running it,")
    wiki.commit("Reword")
    wiki.git("switch", "--quiet", "main")
    wiki.git("merge", "--message", "Join", "topic")
    told = story(wiki, "adding")
    assert told["Reword"] == ["body[How to run it]"]
    assert "Join" not in told


def test_an_edit_slipped_into_a_merge_is_told(wiki):
    wiki.git("switch", "--quiet", "--create", "topic", "HEAD~1")
    wiki.edit("adding", "About how to run it,", "On running it,")
    wiki.commit("Reword")
    wiki.git("merge", "--no-commit", "main")
    wiki.edit("adding", "1320", "9")
    wiki.commit("Join")
    assert story(wiki, "adding")["Join"] == ["dataset.size"]


def test_an_unknown_field_and_an_uncommitted_page_are_named(wiki):
    assert 'Did you mean "dataset.size"?' in wiki.run("log adding dataset.sise").stderr
    wiki.draft("fresh")
    assert "not committed yet" in wiki.run("log fresh").stderr


def test_a_shallow_clone_says_that_the_story_is_cut_off(wiki, tmp_path):
    clone = wiki.clone(tmp_path / "clone", "--depth", "2")
    assert "git fetch --unshallow" in clone.ok("log adding").stdout


def test_a_commit_made_east_of_utc_is_shown_on_its_utc_day(wiki):
    wiki.edit("adding", "1320", "1321")
    wiki.git("commit", "--all", "--message=Early", "--date=2026-09-10T01:00:00+09:00")
    assert "  2026-09-09  " in wiki.ok("log adding").stdout.splitlines()[0]
    newest = wiki.ok("log adding --format json").json["entries"][0]
    assert newest["time"] == "2026-09-09T16:00:00+00:00"


def test_the_log_tells_of_amendments_and_of_threads_that_an_approval_cleared(wiki):
    wiki.approved("sums")
    wiki.ok("comment sums 'The paper says 1320' --on dataset.size --as reviewer")
    wiki.edit("sums", "1319", "1320")
    wiki.ok("amend sums --reason Recounted --as amender")
    wiki.ok("review sums --approve --as reviewer")
    assert wiki.ok("threads --format json").json["pages"] == []
    told = wiki.ok("log sums").stdout
    assert "The paper says 1320" in told
    assert "amender" in told and "Recounted" in told
    (thread,) = wiki.ok("log sums --format json").json["threads"]
    assert thread["path"] == "dataset.size"
