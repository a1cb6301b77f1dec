import hashlib
import json
import os

import pytest

from tests.support.wiki import files_below, page_text, typed_signoffs


def size_in(records, page_id="sums"):
    return records[page_id]["page"]["dataset"]["size"]


def reasons(wiki, kind):
    return {entry["id"]: entry["reason"] for entry in wiki.manifest[kind]}


def test_a_release_stamps_its_records_and_lists_them(wiki, monkeypatch):
    wiki.approved("sums", front="owner_id: private\n")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1788973010")
    record = wiki.release("--as-of 2026-09-10")["sums"]
    build = {
        "commit": wiki.head,
        "built_at": "2026-09-09T16:56:50+00:00",
        "eligibility_as_of": "2026-09-10",
    }
    assert record.keys() == {"build", "page", "body", "disposition", "models_covered"}
    assert record["build"] == build == json.loads((wiki.out / "build.json").read_text())
    assert record["disposition"]["status"] == "unassessed"
    assert record["page"]["freshness"].keys() == {
        "researched",
        "researched_by",
        "reviewed",
        "reviewed_by",
    }
    assert "owner_id" not in record["page"]
    assert json.loads((wiki.out / "catalogue.json").read_text())["counts"] == {"unassessed": 1}
    files = files_below(wiki.out)
    del files["manifest.json"]
    assert wiki.manifest["files"] == {k: hashlib.sha256(v).hexdigest() for k, v in files.items()}


def test_an_edit_after_review_stays_out_until_it_is_reviewed(wiki):
    wiki.approved("sums")
    wiki.edit("sums", "1319", "1320")
    wiki.commit()
    assert size_in(wiki.release()) == 1319
    assert "changed" in reasons(wiki, "behind")["sums"]
    assert wiki.manifest["pages"]["sums"]["source_commit"] is None
    wiki.ok("research sums --as researcher")
    assert size_in(wiki.release()) == 1319
    wiki.ok("review sums --approve --as reviewer")
    assert (size_in(wiki.release()), wiki.manifest["behind"]) == (1320, [])


@pytest.mark.parametrize("damage", ["size: [", "size: 1319\n  colour: red", "size: many"])
def test_a_broken_newest_revision_leaves_the_approved_one_published(wiki, damage):
    wiki.approved("sums")
    wiki.edit("sums", "size: 1319", damage)
    wiki.commit()
    assert size_in(wiki.release()) == 1319


def test_a_reformatted_page_is_published_as_it_was_approved(wiki):
    wiki.approved("sums")
    body = wiki.text("sums").partition("\n---\n")[2]
    wiki.edit("sums", "say little.", "say\nlittle.")
    wiki.commit()
    assert wiki.release("--strict")["sums"]["body"] == body


def test_typed_sign_offs_publish_nothing(wiki):
    wiki.approved("sums")
    wiki.draft("typed", freshness=typed_signoffs())
    wiki.edit("sums", "reviewed_by: reviewer", "reviewed_by: someone grander")
    wiki.commit()
    records = wiki.release()
    assert records.keys() == {"sums"}
    assert records["sums"]["page"]["freshness"]["reviewed_by"] == "reviewer"
    assert "typed by hand" in reasons(wiki, "left_out")["typed"]


def test_the_working_tree_plays_no_part_and_the_release_says_so(wiki):
    wiki.approved("sums")
    wiki.edit("sums", "1319", "1320")
    wiki.draft("new")
    for command in ("research", "review --approve --as reviewer"):
        wiki.ok(f"{command} sums new --no-commit")
    wiki.write("benchwiki.toml", "this is not TOML")
    result = wiki.ok("release --format json")
    assert result.json["published"] == ["sums"]
    assert '"size": 1319' in wiki.read("release/benchmarks/sums.json")
    assert "uncommitted" in result.stderr
    assert "pages/sums.md" in result.stderr


def test_a_revision_that_fails_todays_checks_is_left_out(wiki):
    wiki.approved("sums")
    wiki.draft("other")
    wiki.sign("other", reviewer="third")
    wiki.write(".mailmap", "researcher <r@example.org> reviewer <v@example.org>\n")
    wiki.commit()
    assert wiki.release().keys() == {"other"}
    assert "self-review" in reasons(wiki, "left_out")["sums"]


def test_a_page_with_a_new_id_starts_afresh(wiki):
    wiki.approved("sums", "other")
    wiki.git("mv", "pages/sums.md", "pages/totals.md")
    wiki.edit("totals", "id: sums", "id: totals")
    wiki.commit()
    assert wiki.release().keys() == {"other"}


def test_a_deleted_page_is_not_published_and_a_new_one_starts_afresh(upgraded):
    upgraded.approved("sums", "other")
    upgraded.git("rm", "pages/sums.md")
    upgraded.commit()
    assert upgraded.release().keys() == {"other"}
    upgraded.ok("new-page sums --set name=Sums --set category=math")
    upgraded.commit()
    assert upgraded.release().keys() == {"other"}


def test_ref_publishes_another_commit(wiki):
    wiki.approved("sums")
    first = wiki.head
    wiki.approved("other")
    records = wiki.release("--ref HEAD~2")
    assert (list(records), records["sums"]["build"]["commit"]) == (["sums"], first)


def test_the_stale_gate_blocks_withholds_or_flags(wiki, calendar):
    wiki.approved("old")
    calendar.advance(151)
    wiki.approved("new")
    assert "expire within 30 days: old (2027-03-08)" in wiki.ok("release --dry-run").stderr
    calendar.advance(29)
    wiki.ok("release --dry-run")
    calendar.advance(1)
    result = wiki.run("release")
    assert result.exit_code == 1
    assert "old: expired after 2027-03-08" in result.stderr
    assert not (wiki.root / "release").exists()
    assert wiki.release("--stale withhold").keys() == {"new"}
    wiki.write("benchwiki.toml", 'stale = "publish"')
    wiki.commit()
    assert wiki.release().keys() == {"old", "new"}
    assert [page["stale"] for page in wiki.manifest["pages"].values()] == [False, True]


def test_strict_and_an_empty_release_write_nothing(wiki):
    wiki.researched("pending")
    assert "nothing to publish" in wiki.run("release").stderr
    wiki.approved("sums")
    before = wiki.files()
    result = wiki.run("release --strict")
    assert (result.exit_code, wiki.files()) == (1, before)
    assert "pending: it waits for its first review" in result.stderr


def test_a_dry_run_shows_the_notes_and_writes_nothing(wiki):
    wiki.approved("sums")
    before = wiki.files()
    assert "## Added (1)" in wiki.ok("release --dry-run --tag v1").stdout
    assert (wiki.files(), wiki.git("tag")) == (before, "")


def test_out_is_replaced_whole_and_only_if_it_is_a_release(wiki):
    wiki.approved("sums", "other")
    wiki.release()
    wiki.git("rm", "pages/other.md")
    wiki.commit()
    assert wiki.release().keys() == {"sums"}
    (wiki.out / "mine.txt").write_text("Keep me.")
    for out in (wiki.out, "pages", ".", "pages/sums.md"):
        assert wiki.run(["release", "--out", out]).exit_code == 2
    assert (wiki.out / "mine.txt").exists()


def test_the_notes_never_replace_someone_elses_file(wiki):
    wiki.approved("sums")
    wiki.write("release-notes.md", "Mine.")
    assert "the notes were not saved" in wiki.ok("release").stderr
    assert wiki.read("release-notes.md") == "Mine."
    for _ in range(2):
        assert wiki.ok("release --notes notes.md").stderr == ""
    assert "`sums`" in wiki.read("notes.md")


def test_a_shallow_clone_publishes_the_approved_words_of_an_edited_page(upgraded, tmp_path):
    upgraded.approved("sums")
    upgraded.edit("sums", "1319", "1320")
    upgraded.commit()
    assert size_in(upgraded.clone(tmp_path / "shallow", "--depth=1").release()) == 1319


def test_publish_researched_ships_only_pages_that_never_had_a_review(wiki):
    wiki.write("benchwiki.toml", 'publish = "researched"')
    wiki.approved("reviewed")
    wiki.researched("fresh", "edited", "returned")
    wiki.ok("review returned --request-changes No")
    wiki.edit("edited", "1319", "1320")
    wiki.edit("reviewed", "1319", "1320")
    wiki.ok("research reviewed")
    wiki.commit()
    records = wiki.release()
    assert (records.keys(), size_in(records, "reviewed")) == ({"fresh", "reviewed"}, 1319)
    states = {name: page["state"] for name, page in wiki.manifest["pages"].items()}
    assert states == {"fresh": "researched", "reviewed": "approved"}


@pytest.mark.long
def test_two_clones_in_different_surroundings_release_the_same_bytes(wiki, tmp_path):
    wiki.write("pages/sums.md", page_text().replace("little", "très peu, 少し"))
    wiki.sign("sums")
    wiki.approved("behind")
    wiki.edit("behind", "1319", "1320")
    wiki.write("models/lab/a.md", "---\nmodel_id: É\nbenchmarks: {scores: {sums: 1.5}}\n---\n")
    wiki.commit()
    releases = []
    for name, zone, locale, crlf in (
        ("a", "Pacific/Kiritimati", "C", "true"),
        ("b é", "America/Adak", "C.UTF-8", "false"),
    ):
        clone = wiki.clone(tmp_path / name, "--config", f"core.autocrlf={crlf}")
        env = os.environ | {"TZ": zone, "LC_ALL": locale, "PYTHONHASHSEED": str(len(name))}
        assert clone.run_apart("release", env=env).exit_code == 0
        releases.append(files_below(clone.root / "release"))
    assert releases[0] == releases[1]
    assert len(releases[0]) == 7


@pytest.mark.parametrize(
    ("old", "new"),
    [("MIT}", "MIT, but not for sale}"), ("MIT}", "MIT, retired: []}"), ("1.10", "1.1")],
)
def test_every_word_and_digit_of_a_wikis_own_field_is_covered_by_the_review(wiki, old, new):
    wiki.write("benchwiki.toml", 'extra_fields = ["notes"]')
    wiki.approved("sums", front="notes: {version: 1.10, licence: MIT}\n")
    wiki.edit("sums", old, new)
    assert wiki.changes() != []
    wiki.commit()
    assert wiki.release()["sums"]["page"]["notes"] == {"version": "1.10", "licence": "MIT"}


def test_an_older_commit_that_lacks_a_retraction_is_warned_of(wiki):
    wiki.approved("sums")
    wiki.ok("retract sums --reason Wrong")
    assert "lacks the retraction of sums" in wiki.ok("release --ref HEAD~1").stderr
    assert "Retracted by maintainer on 2026-09-09: Wrong" in wiki.ok("log sums").stdout


def test_the_notes_tell_of_a_first_review_and_survive_a_second_build(wiki):
    wiki.write("benchwiki.toml", 'publish = "researched"')
    wiki.commit()
    wiki.researched("sums")
    wiki.ok("release --tag v1")
    wiki.ok("review sums --approve")
    for command in ("release --tag v2", "release"):
        wiki.ok(command)
        assert "## Now reviewed (1)" in wiki.read("release-notes.md")
