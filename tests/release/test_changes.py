"""A release tells what changed since the tagged one before it, and what is retracted."""

import json
import shutil

import pytest

from tests.support.wiki import files_below


def told(wiki, name="changes.json"):
    return json.loads((wiki.out / name).read_text())


def correct(wiki, old, new, reason="Recounted"):
    wiki.edit("sums", old, new)
    wiki.ok(["amend", "sums", "--reason", reason, "--as", "amender"])
    wiki.ok("review sums --approve --as reviewer")


@pytest.fixture
def wiki(upgraded):
    upgraded.approved("sums", "wrong", "deleted")
    upgraded.release("--tag v1")
    return upgraded


def test_it_has_new_pages_corrections_and_retractions(wiki):
    assert (wiki.manifest["previous"], told(wiki)["added"]) == (None, ["deleted", "sums", "wrong"])
    wiki.edit("sums", "About lineage, the sources on sums say little.", "It has none.")
    wiki.edit("sums", "accessed: 2026-09-01", "accessed: 2026-09-08")
    correct(wiki, "1319", "1320")
    wiki.ok("retract wrong --reason 'Made up'")
    wiki.git("rm", "pages/deleted.md")
    wiki.commit()
    wiki.approved("quiz")

    wiki.release()

    changes = told(wiki)
    assert wiki.manifest["previous"]["tag"] == changes["since"] == "v1"
    assert (changes["added"], changes["withdrawn"]) == (["quiz"], ["deleted"])
    lineage = {"old": "About lineage, the sources on sums say little.", "new": "It has none."}
    values = [
        {"path": "dataset.size", "old": 1319, "new": 1320},
        {"path": "body[Lineage]"} | lineage,
    ]
    assert changes["corrected"] == [{"id": "sums", "changes": values, "reasons": ["Recounted"]}]
    notice = {"id": "wrong", "name": "The wrong test", "date": "2026-09-09", "by": "maintainer"}
    assert told(wiki, "retractions.json")["retractions"] == [notice | {"reason": "Made up"}]
    wiki.ok(["verify", wiki.out])


def test_later_releases_keep_them_and_are_rebuilt_from_their_tags(wiki):
    correct(wiki, "1319", "1320")
    wiki.ok("retract wrong --reason 'Made up'")
    wiki.release("--tag v2")
    wiki.ok("rename sums totals --as amender")
    wiki.ok("review totals --approve --as reviewer")
    wiki.release("--tag v3")
    files, changes = files_below(wiki.out), told(wiki)

    assert (changes["added"], changes["corrected"], changes["retracted"]) == ([], [], [])
    assert [each["id"] for each in changes["earlier"][0]["corrected"]] == ["totals"]
    assert [each["id"] for each in told(wiki, "retractions.json")["retractions"]] == ["wrong"]
    wiki.git("tag", "--delete", "v1")
    shutil.rmtree(wiki.out)
    wiki.ok(["release", "--rebuild", "v3", "--out", wiki.out])
    assert files_below(wiki.out) == files
    wiki.git("tag", "--delete", "v2")
    assert "git fetch --tags" in wiki.run(["verify", wiki.out]).stderr


def test_words_that_were_retracted_do_not_live_on_in_earlier_corrections(wiki):
    correct(wiki, "1319", "987654")
    wiki.release("--tag v2")
    wiki.ok("retract sums --reason Wrong")

    wiki.release("--tag v3")

    assert not any(b"987654" in data for data in files_below(wiki.out).values())


@pytest.mark.parametrize("is_tagged", [True, False])
def test_the_retraction_of_what_readers_never_had_is_not_told(wiki, is_tagged):
    if not is_tagged:
        wiki.git("tag", "--delete", "v1")
    wiki.researched("unreviewed")
    wiki.approved("unreleased")
    for page_id in ("unreviewed", "unreleased", "wrong"):
        wiki.ok(f"retract {page_id} --reason No")

    wiki.release()

    # With no tag, any approved page may have been released.
    expected = ["wrong"] if is_tagged else ["unreleased", "wrong"]
    assert [each["id"] for each in told(wiki, "retractions.json")["retractions"]] == expected


def test_a_page_that_is_reviewed_again_is_no_longer_retracted(wiki):
    wiki.ok("retract sums --reason Wrong")
    wiki.release("--tag v2")
    wiki.edit("sums", "1319", "1320")
    wiki.sign("sums")

    wiki.release()

    assert (told(wiki)["added"], told(wiki, "retractions.json")) == (["sums"], {"retractions": []})


def test_verify_notices_a_false_old_value_or_a_tag_with_another_record(wiki):
    correct(wiki, "1319", "1320")
    wiki.release("--tag v2")
    message = wiki.git("tag", "--list", "--format=%(contents)", "v2")
    wiki.git("tag", "--force", "--message", message.replace('"old": 1319', '"old": 1'), "v2")
    file = wiki.out / "changes.json"
    file.write_text(file.read_text().replace("1319", "1"))

    said = wiki.run(["verify", wiki.out]).stdout

    assert "altered: changes.json" in said
    assert "records other changes" in said
