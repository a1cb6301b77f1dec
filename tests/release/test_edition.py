import hashlib
import json
from datetime import UTC, date, datetime

import pytest

from editor.errors import Refused
from editor.evidence.coverage import Card, Coverage
from editor.evidence.gate import Disposition, Verdict
from editor.release.edition import Content, Edition, Omission, Published
from editor.release.manifest import Build, Options, TagRecord, TagStamp, read_manifest

BUILD = Build("a" * 40, datetime(2026, 9, 9, 16, 56, 50, tzinfo=UTC), date(2026, 9, 9))
OPTIONS = Options("publish", "approved")


def published(page_id, expires):
    fields = {"id": page_id, "name": "N", "category": "math", "summary": "S", "aliases": []}
    return Published(page_id, "b" * 40, "digest", True, expires, Content.pack(fields, "\n"))


@pytest.fixture
def files():
    pages = [published("fresh", date(2026, 9, 9)), published("old", date(2026, 9, 8))]
    active = Verdict("fresh", Disposition.ACTIVE, "fresh", eligible_until=date(2026, 10, 1))
    edition = Edition(
        BUILD,
        OPTIONS,
        pages={page.id: page for page in pages},
        behind=[],
        left_out=[Omission("draft", "it has no review")],
        verdicts={"fresh": active, "no_page": active._replace(id="no_page")},
        coverage=Coverage([Card({"display_name": "M"}, {"fresh": 1})]),
    )
    return dict(edition.files())


def test_a_record_without_evidence_is_unassessed(files):
    record = json.loads(files["benchmarks/old.json"])
    assert list(record) == ["body", "build", "disposition", "models_covered", "page"]
    assert record["build"] == {
        "built_at": "2026-09-09T16:56:50+00:00",
        "commit": "a" * 40,
        "eligibility_as_of": "2026-09-09",
    }
    assert record["disposition"] == {
        "canonical_id": "old",
        "reasons": [],
        "status": "unassessed",
        "verified_results": [],
    }


def test_the_catalogue_counts_only_published_pages(files):
    catalogue = json.loads(files["catalogue.json"])
    assert catalogue["active_ids"] == ["fresh"]
    assert catalogue["counts"] == {"active": 1, "unassessed": 1}
    assert [row["models_covered"] for row in catalogue["benchmarks"]] == [1, 0]


def test_the_manifest_hashes_every_other_file_and_flags_what_is_stale(files):
    manifest = json.loads(files.pop("manifest.json"))
    assert manifest["files"] == {path: hashlib.sha256(d).hexdigest() for path, d in files.items()}
    assert [(page["stale"], page["eligible_until"]) for page in manifest["pages"].values()] == [
        (False, "2026-10-01"),
        (True, None),
    ]
    assert manifest["left_out"] == [{"id": "draft", "reason": "it has no review"}]


def test_a_manifest_gives_back_what_is_needed_to_build_again(files):
    manifest = read_manifest(files.pop("manifest.json"))
    assert manifest == (BUILD, OPTIONS, set(files), False, None)


@pytest.mark.parametrize("data", [None, b"[]", b"\xff", b'{"name": "a web app"}'])
def test_someone_elses_manifest_is_not_taken_for_ours(data):
    assert read_manifest(data) is None


def test_a_manifest_whose_commit_could_pass_for_an_option_is_not_ours(files):
    assert read_manifest(files["manifest.json"].replace(b"a" * 40, b"--output=x")) is None


def test_a_later_format_asks_for_an_upgrade():
    with pytest.raises(Refused, match="Upgrade"):
        read_manifest(b'{"format_version": 2}')


def test_a_tags_message_gives_back_its_stamp(files):
    stamp = TagStamp.of(BUILD, OPTIONS, files["manifest.json"])
    assert TagStamp.from_message(stamp.message("v1", TagRecord(None, {}, []))) == stamp
    assert TagStamp.from_message("Version 1\n") is None
