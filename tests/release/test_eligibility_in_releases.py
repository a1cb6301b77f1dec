import json
import shutil

import pytest

from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE
from tests.support.wiki import PROJECT, files_below

APPROVE = "review --evidence sums --approve --as reviewer"


def card(score):
    return f"---\nmodel_id: lab/a\nbenchmarks:\n  scores:\n    sums: {score}\n---\n"


@pytest.fixture
def wiki(upgraded):
    """With the worked example from the docs, so that the example stays true."""
    upgraded.approved("sums", "other")
    upgraded.write(REFERENCE, MODELS)
    upgraded.write(EVIDENCE, EXAMPLE)
    upgraded.write("models/lab/a.md", card(41.4))
    upgraded.commit()
    upgraded.ok(APPROVE)
    return upgraded


def test_eligibility_shows_the_end_date_and_marks_a_self_reported_result(wiki):
    shown = wiki.ok("eligibility").stdout
    assert "sums  active until 2026-09-30, when the result for lab-b/open-1 runs out" in shown
    assert shown.count("self-reported by its provider") == 1
    assert shown in (PROJECT / "docs/reference/eligibility.md").read_text()
    rows = wiki.ok("eligibility sums other --format json").json["rows"]
    assert [(r["status"], r["eligible_until"]) for r in rows] == [
        ("active", "2026-09-30"),
        ("unassessed", None),
    ]
    assert wiki.status()["disposition"] == "active"


def test_each_unmet_condition_comes_with_what_would_meet_it(wiki):
    shown = wiki.ok("eligibility --as-of 2026-10-01").stdout
    assert "was current only through 2026-09-30" in shown
    assert "Add a result from the last 60 days." in shown


def test_a_release_takes_evidence_and_cards_from_the_commit(wiki):
    wiki.write(EVIDENCE, "{")
    wiki.write("models/lab/a.md", card(99))
    record = wiki.release()["sums"]
    assert record["disposition"]["status"] == "active"
    assert [row["score"] for row in record["models_covered"]] == [41.4]
    assert wiki.manifest["pages"]["sums"]["eligible_until"] == "2026-09-30"
    assert json.loads((wiki.out / "catalogue.json").read_text())["active_ids"] == ["sums"]


def test_an_old_reference_set_is_warned_of(wiki):
    assert "reference set is out of date" in wiki.ok("release --as-of 2026-10-02").stderr


@pytest.mark.parametrize(
    ("path", "old", "new", "place"),
    [
        (EVIDENCE, '"useful"', '"usefull"', "usefulness.verdict"),
        ("models/lab/a.md", "41.4", "[", "a.md:"),
    ],
)
def test_bad_evidence_or_a_bad_card_leaves_the_previous_release_whole(wiki, path, old, new, place):
    wiki.release()
    before = files_below(wiki.out)
    wiki.write(path, wiki.read(path).replace(old, new))
    wiki.commit()
    result = wiki.run(["release", "--out", wiki.out])
    assert (result.exit_code, files_below(wiki.out)) == (1, before)
    assert path in result.stderr
    assert place in result.stderr


def test_check_reports_bad_evidence_by_file_and_key_and_status_goes_on(wiki):
    wiki.write(EVIDENCE, wiki.read(EVIDENCE).replace('"useful"', '"usefull"'))
    (finding,) = wiki.run("check --format json").json["findings"]
    assert (finding["path"], finding["field"]) == (EVIDENCE, "usefulness.verdict")
    assert (wiki.state(), wiki.status()["disposition"]) == ("approved", None)


def test_the_notes_tell_what_changed_since_the_previous_tag(wiki, calendar):
    wiki.release("--tag v1")
    calendar.advance(22)
    wiki.approved("fresh")
    wiki.edit("sums", "1319", "1320")
    wiki.sign("sums")
    wiki.ok("retract other --reason 'Ask @desk'")
    wiki.write("models/lab/a.md", card(42.5))
    wiki.commit()
    notes = wiki.ok("release --dry-run --format json").json["notes"]
    assert "Changes since `v1`." in notes
    assert "## Added (1)\n\n`fresh`" in notes
    assert "- `other`: it was retracted on 2026-10-01: Ask <code>&#64;desk</code>" in notes
    assert "| `dataset.size` | <del>1319</del> → <ins>1320</ins> |" in notes
    assert "| `sums` | lab/a | 41.4 | 42.5 |" in notes
    assert "`sums`: active → historical, by the passing of time alone" in notes


def test_a_disposition_that_an_edit_changed_is_not_put_down_to_time(wiki):
    wiki.write(EVIDENCE, wiki.read(EVIDENCE).replace('"useful"', '"saturated"'))
    wiki.commit()
    wiki.ok(APPROVE)
    assert "active → historical (" in wiki.ok("release --dry-run --since HEAD~1").stdout


def test_the_shared_evidence_gives_its_wikis_own_outcome(wiki, shared_data):
    shutil.rmtree(wiki.root / "eligibility")
    shutil.copytree(shared_data / "eligibility", wiki.root / "eligibility")
    wiki.commit()
    wiki.ok("adopt")
    assert (
        "15 benchmarks on 2026-09-09: 7 active, 1 alias, 7 unverified"
        in wiki.ok("eligibility").stdout
    )


def test_evidence_follows_a_rename_without_being_edited(wiki):
    evidence, before = wiki.read(EVIDENCE), wiki.release()["sums"]["disposition"]
    wiki.ok("rename sums adding --as amender")
    assert wiki.release()["sums"]["disposition"] == before
    (row,) = wiki.ok("eligibility sums --format json").json["rows"]
    assert row["status"] == wiki.status("adding")["disposition"] == "active"
    wiki.ok("review adding --approve --as reviewer")
    assert wiki.release()["adding"]["disposition"] == before | {"canonical_id": "adding"}
    assert wiki.read(EVIDENCE) == evidence
