import json
import os

import pytest

from editor.page.schema.schema import STANDARD
from editor.store.cache import Cache
from editor.store.snapshot import Snapshot
from tests.support.wiki import page_text


@pytest.fixture
def cache_file(wiki):
    wiki.approved("sums")
    wiki.draft("odd", front="colour: red\n")
    wiki.run("check")
    return wiki.root / ".git/benchwiki/pages.json"


def test_a_warm_run_reads_only_the_pages_that_changed(wiki, cache_file, monkeypatch):
    from editor.rules import summary

    read, read_page = [], summary.read_page
    monkeypatch.setattr(
        summary, "read_page", lambda *args: read.append(args[1]) or read_page(*args)
    )
    wiki.edit("sums", "1319", "1320")
    assert wiki.rules_broken() == ["unknown-key", "changed"]
    assert read == ["pages/sums.md"] * 2  # the page, and its approved copy


def test_a_settled_file_is_opened_only_once_it_has_changed(wiki, cache_file, monkeypatch):
    monkeypatch.setattr("editor.store.snapshot._SETTLED_SECONDS", -60)
    wiki.run("check")
    opened, read = [], Snapshot.read
    monkeypatch.setattr(
        Snapshot, "read", lambda self, path: opened.append(path) or read(self, path)
    )
    assert wiki.rules_broken() == ["unknown-key"]
    assert "pages/sums.md" not in opened
    page = wiki.root / "pages/sums.md"
    before = page.stat()
    wiki.edit("sums", "1319", "1320")
    os.utime(page, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert wiki.rules_broken() == ["unknown-key", "changed"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-20], lambda data: data.replace(b"error", b"warning")],
)
def test_a_damaged_cache_changes_no_result(wiki, cache_file, damage):
    expected = wiki.run("check --format json").json
    cache_file.write_bytes(damage(cache_file.read_bytes()))
    assert wiki.run("check --format json").json == expected


def test_the_cache_follows_the_settings(wiki, cache_file):
    wiki.write("benchwiki.toml", 'extra_fields = ["colour"]')
    assert wiki.rules_broken() == []


def test_a_release_does_not_trust_even_a_well_sealed_cache(wiki, cache_file):
    approved_digest = wiki.status()["digest"]
    wiki.edit("sums", "1319", "1320")
    wiki.commit()
    wiki.run("check")
    forged = Cache(cache_file, STANDARD.fingerprint)
    rows = (
        cache_file.read_text().partition("\n")[2].replace(wiki.status()["digest"], approved_digest)
    )
    for key, row in json.loads(rows).items():
        forged.put(key, row)
    forged.save()
    assert "1 approved" in wiki.ok("status").stdout
    assert wiki.release()["sums"]["page"]["dataset"]["size"] == 1319


def test_a_large_wiki_gives_the_same_findings_on_several_cores(wiki):
    for number in range(160):
        wiki.write(
            f"pages/p{number}.md",
            page_text(f"p{number}", front="colour: red\n" * (number % 50 == 0)),
        )
    findings = wiki.run_apart("check --format json").json["findings"]
    assert [f["path"] for f in findings] == [f"pages/p{n}.md" for n in (0, 100, 150, 50)]
