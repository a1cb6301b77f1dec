import hashlib
import json

import pytest

from tests.support.wiki import page_text


@pytest.fixture
def wiki(wiki):
    wiki.approved("sums", "other")
    wiki.write("models/lab/a.md", "---\nmodel_id: lab/a\nbenchmarks: {scores: {sums: 41.4}}\n---\n")
    wiki.commit()
    wiki.ok("release --tag v1")
    return wiki


def alter(wiki, path, old, new):
    """As a careful forger would: with the manifest altered to match."""
    before = wiki.read(f"release/{path}")
    assert old in before
    after = before.replace(old, new)
    wiki.write(f"release/{path}", after)
    hashes = (hashlib.sha256(text.encode()).hexdigest() for text in (before, after))
    wiki.write("release/manifest.json", wiki.read("release/manifest.json").replace(*hashes))


def test_a_release_is_verified_years_later_whatever_happened_since(wiki, calendar):
    wiki.write("pages/sums.md", page_text().replace("1319", "1"))
    wiki.git("commit", "--all", "--message", "Later")
    calendar.advance(1000)
    assert "The tag v1 holds the same stamp" in wiki.ok("verify release").stdout


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [("1319", "1318", "1319 → 1318"), ("41.4", "91.4", "models_covered[lab/a].score")],
)
def test_one_changed_digit_is_named_even_if_the_manifest_matches(wiki, old, new, shown):
    alter(wiki, "benchmarks/sums.json", f": {old}", f": {new}")
    result = wiki.run("verify release")
    assert result.exit_code == 1
    assert "altered: benchmarks/sums.json" in result.stdout
    assert shown in result.stdout


def test_added_removed_and_damaged_files_are_named(wiki):
    (wiki.root / "release/benchmarks/other.json").rename(wiki.root / "release/benchmarks/x.json")
    wiki.write("release/benchmarks/sums.json", b"{\xff")
    (wiki.root / "release/manifest.json").unlink()
    differences = wiki.run("verify release --format json").json["differences"]
    assert {each["path"]: each["kind"] for each in differences} == {
        "benchmarks/other.json": "removed",
        "benchmarks/sums.json": "altered",
        "benchmarks/x.json": "added",
        "manifest.json": "removed",
    }


def test_the_tag_holds_the_stamp_and_the_manifests_hash(wiki):
    message = wiki.git("tag", "--list", "--format=%(contents)", "v1")
    assert hashlib.sha256(wiki.read("release/manifest.json").encode()).hexdigest() in message
    assert f"commit: {wiki.git('rev-parse', 'v1^{commit}')}" in message


def test_a_tag_is_never_moved(wiki):
    before, tagged = wiki.files(), wiki.git("rev-parse", "v1")
    wiki.git("commit", "--allow-empty", "--message", "Later")
    assert wiki.run("release --tag v1").exit_code == 1
    assert (wiki.files(), wiki.git("rev-parse", "v1")) == (before, tagged)


def test_a_release_of_another_day_does_not_match_the_tag(wiki):
    wiki.ok("release --as-of 2026-09-10")
    wiki.ok("verify release")
    assert "another stamp" in wiki.run("verify release --tag v1").stdout


def test_a_missing_tag_or_commit_fails(wiki):
    wiki.git("tag", "--delete", "v1")
    assert "git fetch --tags" in wiki.run("verify release").stdout
    manifest = json.loads(wiki.read("release/manifest.json"))
    manifest["build"]["commit"] = "0" * 40
    wiki.write("release/manifest.json", manifest)
    assert "not in this repository" in wiki.run("verify release").stderr


def test_a_folder_that_is_no_release_is_a_wrong_call(wiki):
    assert [wiki.run(f"verify {name}").exit_code for name in ("pages", "nowhere")] == [2, 2]
