import json

import pytest

from tests.support.wiki import Wiki, page_text


@pytest.fixture
def record(tmp_path, calendar):
    origin = Wiki.create(tmp_path / "origin", calendar)
    front = 'metric: {max_score: 1.0, min_score: 0}\ntask_format: " odd \\n\\n gap "\ndomains: []\n'
    origin.write("pages/sums.md", page_text(front=front))
    origin.sign("sums")
    origin.release()
    return origin.out / "benchmarks/sums.json"


def round_trip(wiki, records):
    result = wiki.ok(["import", *records])
    wiki.commit()
    wiki.release("--as-of 2026-09-09")
    for record in records:
        commit = json.loads(record.read_text())["build"]["commit"]
        expected = record.read_bytes().replace(commit.encode(), wiki.head.encode())
        assert (wiki.out / "benchmarks" / record.name).read_bytes() == expected
    return result.stdout


def test_a_record_comes_back_byte_for_byte(wiki, record):
    said = round_trip(wiki, [record])
    assert "researched by researcher on 2026-09-09, reviewed by reviewer on 2026-09-09" in said
    assert "Dispositions and model coverage are not imported" in said


def test_the_shared_records_come_back_byte_for_byte(wiki, shared_data, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1788973010")
    assert "Imported 2 pages" in round_trip(wiki, sorted((shared_data / "records").iterdir()))


def test_import_is_safe_to_repeat_and_never_overwrites(wiki, record):
    wiki.ok(["import", record])
    assert "was there already" in wiki.ok(["import", record]).stdout
    wiki.edit("sums", "1319", "1320")
    assert "never overwritten" in wiki.run(["import", record]).stderr
    assert "1320" in wiki.text("sums")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"id": "sums"', '"id": "../sums"', "page.id is not a page id"),
        ('"size": 1319', '"size": "many"', 'dataset.size "many" is not a number'),
        ('"body"', '"text"', "this is not a record"),
        ('"body":', '"body"', "not valid JSON"),
    ],
)
def test_one_bad_record_stops_them_all(wiki, record, old, new, message):
    bad = record.with_name("bad.json")
    bad.write_text(record.read_text().replace(old, new))
    result = wiki.run(["import", record, bad])
    assert (result.exit_code, wiki.files()) == (1, {})
    assert message in result.stderr
    assert "bad.json:" in result.stderr
