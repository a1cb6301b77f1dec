"""A release tells what changed since the tagged one before it, and what is retracted."""

import json
import shutil

import pytest

from editor.page.record import json_bytes
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE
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


def corrected(wiki):
    """The ids and new values of each release's corrections, the latest first."""
    releases = [told(wiki), *told(wiki)["earlier"]]
    return [(c["id"], c["changes"][0]["new"]) for each in releases for c in each["corrected"]]


@pytest.mark.parametrize("is_released_meanwhile", [True, False])
def test_a_page_that_is_back_tells_of_its_retraction_without_the_words(wiki, is_released_meanwhile):
    correct(wiki, "1319", "987654")
    wiki.release("--tag v2")
    wiki.ok("retract sums --reason Wrong")
    if is_released_meanwhile:
        wiki.release("--tag v3")
    wiki.edit("sums", "987654", "1320")
    wiki.sign("sums")

    wiki.release("--tag v4")

    assert not any(b"987654" in data for data in files_below(wiki.out).values())
    releases = [told(wiki), *told(wiki)["earlier"]]
    assert [r["reason"] for each in releases for r in each["retracted"]] == ["Wrong"]


@pytest.mark.parametrize("how", ["merged", "deleted"])
def test_the_corrections_of_one_page_are_not_given_to_another(wiki, how):
    correct(wiki, "1319", "1320")
    wiki.release("--tag v2")
    if how == "merged":
        wiki.ok("rename sums --into wrong --as amender")
        wiki.ok("review wrong --approve --as reviewer")
    else:
        wiki.git("rm", "pages/sums.md", ".approved/sums.*")
        wiki.commit()
        wiki.release("--tag v3")
        wiki.approved("sums")

    wiki.release()

    assert corrected(wiki) == []


def test_a_renamed_page_keeps_its_corrections_when_its_id_is_used_again(wiki):
    correct(wiki, "1319", "1320")
    wiki.release("--tag v2")
    wiki.ok("rename sums totals --as amender")
    wiki.ok("review totals --approve --as reviewer")
    wiki.approved("sums")

    wiki.release()

    assert (told(wiki)["added"], corrected(wiki)) == (["sums"], [("totals", 1320)])


def test_a_correction_made_while_a_page_was_withheld_is_told(wiki):
    correct(wiki, "1319", "1320")
    wiki.release("--tag v2")
    wiki.calendar.advance(200)
    for page_id in ("quiz", "sums"):
        wiki.draft(page_id)
        wiki.edit(page_id, "2026-09-01", str(wiki.calendar.today))
        wiki.edit(page_id, "1319", "1321")
        wiki.sign(page_id)
        wiki.release(f"--stale withhold --tag with-{page_id}")

    assert corrected(wiki) == [("sums", 1321), ("sums", 1320)]
    wiki.ok(["verify", wiki.out])


def test_a_retraction_has_the_name_that_readers_know(wiki):
    correct(wiki, "The sums test", "An unreleased name")
    for page_id in ("sums", "wrong"):
        wiki.ok(f"retract {page_id} --reason No")
    wiki.git("rm", "pages/wrong.md")
    wiki.commit()
    for tag in ("v2", "v3"):
        wiki.release(f"--tag {tag}")
        names = [each["name"] for each in told(wiki, "retractions.json")["retractions"]]
        assert names == ["The sums test", "The wrong test"]


def test_a_clone_that_lacks_earlier_releases_is_warned(wiki, tmp_path):
    for tag in ("v2", "v3"):
        wiki.commit()
        wiki.release(f"--tag {tag}")
    wiki.commit()
    assert "--unshallow" in wiki.clone(tmp_path / "shallow", "--depth=1").ok("release").stderr
    message = wiki.git("tag", "--list", "--format=%(contents)", "v2")
    wiki.git(
        "tag", "-f", "-m", message.replace('"corrected": []', '"corrected": [1]'), "v2", "v2^{}"
    )
    assert "corrections up to v2 are not told" in wiki.ok("release").stderr


def test_a_release_stripped_of_its_retractions_does_not_pass_for_an_older_one(wiki):
    wiki.ok("retract wrong --reason No")
    wiki.release()
    manifest = wiki.manifest
    del manifest["previous"]
    for name in ("changes.json", "retractions.json"):
        (wiki.out / name).unlink()
        del manifest["files"][name]
    (wiki.out / "manifest.json").write_bytes(json_bytes(manifest))

    assert "removed: retractions.json" in wiki.run(["verify", wiki.out]).stdout


def test_the_retraction_of_a_page_that_was_published_unreviewed_is_told(wiki):
    wiki.write("benchwiki.toml", 'format = 2\npublish = "researched"\n')
    wiki.commit()
    wiki.researched("quiz")
    wiki.release("--tag v2")
    wiki.ok("retract quiz --reason No")

    wiki.release()

    assert [each["name"] for each in told(wiki)["retracted"]] == ["The quiz test"]


def test_evidence_without_a_review_is_not_quoted(wiki):
    evidence = json.loads(EXAMPLE.replace("lab-a", "embargoed"))
    alias = evidence | {"candidate_id": "wrong", "canonical_id": "embargoed"}
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, evidence)
    wiki.write(EVIDENCE.replace("sums", "wrong"), alias)
    wiki.commit()

    assert wiki.release()["sums"]["disposition"]["reasons"] == ["the evidence has no review"]
    assert not any(b"embargoed" in data for data in files_below(wiki.out).values())
