"""`release --rebuild` writes a tagged release again, or nothing."""

import shutil

import pytest

from editor import api
from tests.support.wiki import files_below


@pytest.mark.parametrize("options", ["--strict", "--stale publish --as-of 2028-01-01"])
def test_a_lost_release_comes_back_byte_for_byte(wiki, options):
    wiki.approved("sums")
    wiki.release(f"--tag v1 {options}")
    files, tags = files_below(wiki.out), wiki.git("show-ref", "--tags")
    shutil.rmtree(wiki.out)
    wiki.calendar.advance(400)
    wiki.ok("retract sums --reason Wrong")
    result = wiki.ok(["release", "--rebuild", "v1", "--out", wiki.out])
    assert (files_below(wiki.out), wiki.git("show-ref", "--tags")) == (files, tags)
    assert "lacks the retraction of sums" in result.stderr
    assert "git push" not in result.stdout


def test_the_api_rebuilds_a_release_with_its_notes(wiki):
    wiki.approved("sums")
    wiki.release("--tag v1")
    wiki.approved("other")
    with api.Wiki.open(wiki.root) as opened:
        made = api.release(opened, tag="v2")
        wiki.calendar.advance(1)
        again = api.release(opened, rebuild="v2")
    assert (again.is_rebuilt, again.notes.since, again.notes.added) == (True, "v1", ["other"])
    assert api.notes_markdown(again.notes) == api.notes_markdown(made.notes)


def test_nothing_is_written_unless_it_is_what_the_tag_describes(wiki):
    wiki.approved("sums")
    wiki.release("--tag v1")
    message = wiki.git("tag", "--list", "--format=%(contents)", "v1")
    wiki.git("tag", "--message", message.replace("stale: block", "stale: publish"), "-f", "v1")
    wiki.git("tag", "plain")
    wiki.approved("other")
    wiki.git("tag", "--message", message, "moved")
    for arguments, exit_code, words in [
        ("v1", 1, "does not give the release"),
        ("moved", 1, "not on the commit"),
        ("plain", 2, "not made by release --tag"),
        ("v9", 2, "git fetch --tags"),
        ("v1 --as-of 2026-09-10", 2, "cannot be combined with --as-of"),
    ]:
        result = wiki.run(f"release --out again --rebuild {arguments}")
        assert (result.exit_code, words in result.stderr) == (exit_code, True), result.stderr
    assert not (wiki.root / "again").exists()
