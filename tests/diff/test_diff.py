"""`benchwiki diff`: which revisions it compares, and what it says of each page."""

import re

import pytest

from editor.store.snapshot import Snapshot
from tests.support.wiki import page_text, typed_signoffs


def resized(old, new):
    return [("changed", "dataset.size", old, new)]


def pages(wiki, arguments=""):
    return wiki.ok(f"diff --format json {arguments}").json["pages"]


def test_revisions_are_spelled_as_in_git(wiki):
    wiki.draft()
    first = wiki.commit("Start")
    wiki.git("tag", "--annotate", "v1", "--message", "One")
    wiki.git("switch", "--quiet", "--create", "topic/licence")
    wiki.edit("sums", "MIT", "CC0")
    wiki.commit()
    wiki.git("switch", "--quiet", "main")
    wiki.edit("sums", "1319", "2")
    wiki.commit()
    wiki.edit("sums", "size: 2", "size: 3")
    licence = [("changed", "dataset.license", "MIT", "CC0")]
    expected = {
        "": resized(2, 3),
        "sums": resized(2, 3),
        "@ pages/sums.md": resized(2, 3),
        **dict.fromkeys(["HEAD~1", "main^", "v1", first[:8], ":/Start"], resized(1319, 3)),
        **dict.fromkeys(["v1..main", "v1..", "v1 main", "main@{1}..HEAD sums"], resized(1319, 2)),
        "main..topic/licence": resized(2, 1319) + licence,
        "main...topic/licence": licence,
        "...topic/licence": licence,
    }
    assert {spelling: wiki.changes(spelling) for spelling in expected} == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nowhere..HEAD", 'no revision "nowhere"'),
        ("HEAD~9", 'no revision "HEAD~9"'),
        ("summs", 'Did you mean "sums"?'),
        ("HEAD --since-review", "takes no revision"),
        ("--files pages/sums.md", "compares two files"),
        ("--files pages/sums.md absent.md", "absent.md cannot be opened"),
    ],
)
def test_a_wrong_call_is_named(wiki, arguments, message):
    wiki.draft()
    wiki.commit()
    result = wiki.run(f"diff {arguments}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_page_wins_over_a_branch_of_its_name(wiki):
    wiki.draft("sums")
    wiki.draft("other")
    wiki.commit()
    wiki.git("branch", "sums")
    for page_id in ("sums", "other"):
        wiki.edit(page_id, "1319", "2")
    assert [page["id"] for page in pages(wiki, "sums")] == ["sums"]


def test_before_the_first_commit_every_page_is_new(wiki):
    wiki.draft()
    assert [(page["id"], page["status"]) for page in pages(wiki)] == [("sums", "added")]


@pytest.mark.parametrize("is_committed", [False, True])
def test_added_deleted_and_renamed_pages_are_named(wiki, is_committed):
    wiki.draft("sums")
    wiki.write("pages/gone.md", "---\nid: gone\nname: Gone\ncategory: safety\n---\nAway it went.\n")
    wiki.commit()
    wiki.write("pages/adding.md", wiki.text("sums").replace("id: sums", "id: adding"))
    wiki.write("pages/fresh.md", "---\nid: fresh\nname: Fresh\ncategory: coding\n---\n")
    wiki.write("pages/README.md", "No page.\n")
    for page_id in ("sums", "gone"):
        (wiki.root / f"pages/{page_id}.md").unlink()
    if is_committed:
        wiki.commit()
    revisions = "HEAD~1..HEAD" if is_committed else ""
    assert [(p["id"], p["status"], p.get("old_id")) for p in pages(wiki, revisions)] == [
        ("adding", "renamed", "sums"),
        ("fresh", "added", None),
        ("gone", "deleted", None),
    ]
    assert wiki.changes(f"{revisions} sums") == [("changed", "id", "sums", "adding")]


def test_a_file_renamed_without_its_id_is_still_named(wiki):
    wiki.approved("sums")
    wiki.git("mv", "pages/sums.md", "pages/adding.md")
    (page,) = pages(wiki)
    assert (page["status"], page["old_id"]) == ("renamed", "sums")
    assert "invalid" in page["effect"]


def test_the_exit_code_tells_of_meaning_alone(wiki):
    wiki.researched("sums")
    wiki.edit("sums", "About lineage, the", "About  lineage,\nthe")
    assert pages(wiki, "--exit-code") == []
    wiki.ok("review sums --approve --no-commit")
    (page,) = pages(wiki, "--exit-code")
    assert page["changes"] == []
    assert "freshness.reviewed_by" in [change["path"] for change in page["signoff"]]
    assert page["effect"] == "Its state goes from researched to approved."
    wiki.edit("sums", "1319", "1320")
    assert (wiki.run("diff").exit_code, wiki.run("diff --exit-code").exit_code) == (0, 1)


def test_each_page_says_what_the_change_does_to_its_signoffs(wiki):
    wiki.approved("approved", "void")
    wiki.researched("researched")
    wiki.draft("draft")
    wiki.draft("typed", freshness=typed_signoffs())
    wiki.edit("void", "MIT", "CC0")
    wiki.commit()
    expected = {
        "approved": "voids its approval",
        "draft": "no sign-offs yet",
        "researched": "voids its research sign-off",
        "typed": "do not cover this change",
        "void": "void already",
    }
    for page_id in expected:
        wiki.edit(page_id, "1319", "1320")
    for page, words in zip(pages(wiki), expected.values(), strict=True):
        assert words in page["effect"]


def test_a_revision_that_does_not_parse_is_compared_by_lines(wiki):
    wiki.approved("sums")
    wiki.edit("sums", "size: 1319", "size: many")
    assert wiki.changes() == [("changed", "line 8", "  size: 1319", "  size: many")]
    assert "the new revision does not parse (line 8" in pages(wiki)[0]["unparsed"]


def test_since_review_reaches_back_past_later_commits_and_research(wiki):
    wiki.approved("sums", "untouched")
    wiki.researched("pending")
    wiki.edit("sums", "1319", "1320")
    wiki.ok("research sums")
    wiki.edit("sums", "1320", "1321")
    assert wiki.changes("--since-review") == resized(1319, 1321)
    assert wiki.ok("diff --since-review --format json").json["never_approved"] == ["pending"]
    assert pages(wiki, "--since-review untouched") == []


def test_two_files_need_no_repository(wiki, tmp_path):
    (tmp_path / "old.md").write_text(page_text())
    (tmp_path / "new.md").write_text(page_text().replace("1319", "1320"))
    (tmp_path / "broken.md").write_text(page_text().replace("1319", "[1320"))
    wiki.root = tmp_path
    assert wiki.changes("--files old.md new.md") == resized(1319, 1320)
    (page,) = pages(wiki, "--files old.md broken.md")
    assert (page["id"], page["status"]) == ("sums", "modified")


def test_records_compare_with_records_and_with_pages(wiki):
    wiki.approved("sums", front="owner_id: private\n")
    wiki.write("old.json", wiki.release()["sums"])
    assert pages(wiki, "--files old.json pages/sums.md") == []
    wiki.edit("sums", "1319", "1320")
    assert wiki.changes("--files old.json pages/sums.md") == resized(1319, 1320)
    wiki.sign("sums")
    wiki.write("new.json", wiki.release()["sums"])
    assert wiki.changes("--files old.json new.json") == resized(1319, 1320)
    (page,) = pages(wiki, "--files old.json new.json")
    assert [change["path"] for change in page["derived"]] == ["build.commit"]


@pytest.mark.parametrize("revisions", ["HEAD~1..HEAD", "HEAD~1"])
def test_a_range_that_touches_3_pages_of_1100_reads_only_those(wiki, monkeypatch, revisions):
    touched = ["p0007", "p0500", "p1099"]
    for number in range(1100):
        wiki.draft(f"p{number:04}", front="lineage: {predecessor: ancestor}\n")
    wiki.commit()
    for page_id in touched:
        wiki.edit(page_id, "1319", "1320")
    wiki.commit()
    read, paths = Snapshot.read, []
    monkeypatch.setattr(Snapshot, "read", lambda self, path: paths.append(path) or read(self, path))
    assert [page["id"] for page in pages(wiki, revisions)] == touched
    assert sorted(p for p in paths if p.startswith("pages/")) == sorted(
        f"pages/{page_id}.md" for page_id in touched * 2
    )


def real_edit(shared_data, name):
    return "--files " + " ".join(f"'{shared_data}/revisions/{name}.{s}.md'" for s in ("old", "new"))


def test_a_real_refinement_added_under_a_typed_review(wiki, shared_data):
    (page,) = pages(wiki, real_edit(shared_data, "arabic_legal"))
    assert [(c["kind"], c["path"].partition("[")[0]) for c in page["changes"]] == [
        ("added", "refinements")
    ]
    assert "do not cover this change" in page["effect"]


def test_real_edits_in_rewrapped_text(wiki, shared_data):
    arguments = real_edit(shared_data, "automationbench")
    changes = wiki.changes(arguments)
    assert ("changed", "saturation.top_score", 41.4, 42.47) in changes
    assert {"last_updated", "saturation.note"} < {path for _, path, _, _ in changes}
    shown = " ".join(wiki.ok(f"diff {arguments}").stdout.split())
    replacements = re.findall(r"\[-(.*?)-\]\{\+(.*?)\+\}", shown)
    assert replacements
    assert all(old.split() != new.split() for old, new in replacements)
    texts = [(old, new) for _, _, old, new in changes if isinstance(old, str) and new]
    assert all(old.split() != new.split() for old, new in texts)
