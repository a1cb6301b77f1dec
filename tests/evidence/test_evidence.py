import json
import re
import shutil
import subprocess

import pytest

from editor.check.jobs.check import check
from editor.errors import Code, Refused
from editor.evidence.binding import content_digest, review_digest
from editor.evidence.jobs.review import approve_evidence, brief_evidence, evidence_queue
from editor.evidence.model import EvidenceReview
from editor.evidence.reading import evidence_in
from editor.evidence.scales import Scale
from editor.evidence.views.review import evidence_brief_text
from editor.ui.lines import render
from editor.wiki.wiki import Wiki
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE
from tests.support.terminal import Terminal
from tests.support.wiki import PROJECT

DOCS = (PROJECT / "docs/reference/eligibility.md").read_text()
TYPED = {"reviewer": "reviewer", "reviewed_at": "2026-09-03", "verdict": "approved"}
CARD = "---\nmodel_id: lab/a\nbenchmarks:\n  scores:\n    sums: {}\n---\n"


@pytest.fixture
def wiki(wiki):
    wiki.draft(front="metric: {unit: percent, max_score: 100}\n")
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, EXAMPLE)
    wiki.identify("researcher")
    wiki.commit()
    wiki.identify("maintainer")
    return wiki


def call(wiki, job, *arguments, **options):
    with Wiki.open(wiki.root) as opened:
        return job(opened, *arguments, **options)


def approve(wiki, name="reviewer", **options):
    return call(wiki, approve_evidence, ["sums"], name=name, **options)


def edit(wiki, old="71.5", new="81.5", path=EVIDENCE):
    assert old in wiki.read(path)
    wiki.write(path, wiki.read(path).replace(old, new))


def type_review(wiki, **changes):
    wiki.write(EVIDENCE, json.loads(wiki.read(EVIDENCE)) | {"review": TYPED | changes})


def row(wiki):
    return wiki.ok("eligibility --format json").json["rows"][0]


def since(wiki, base, require=None):
    found = call(wiki, check, since=base, require=require).findings
    return [(each.severity, each.message) for each in found if not each.path.startswith("pages/")]


def test_the_documented_vector():
    content, digest, _, signed = re.search(r"(?s)```text\n(.*?)```", DOCS)[1].splitlines()
    written = json.loads(content)[1] | {"identity": {}, "metric": "", "$schema": "x"}
    evidence = evidence_in(json.dumps(written, indent=2).encode())
    review = EvidenceReview.model_validate(TYPED | {"reviewed_at": "2026-09-09"})
    assert (content_digest(evidence), review_digest(evidence, review)) == (digest, signed)


@pytest.mark.parametrize("text", [EXAMPLE, "\ufeff" + EXAMPLE.replace("\n", "\r\n")])
def test_signing_keeps_the_layout_and_survives_reformatting(wiki, text):
    wiki.write(EVIDENCE, text)
    assert call(wiki, evidence_queue) == ["sums"]
    approve(wiki, "first")
    assert approve(wiki).commit == wiki.head
    assert re.sub(r'(?s),\s*"review": \{.*?\}', "", wiki.read(EVIDENCE)) == text
    wiki.write(EVIDENCE, json.dumps(json.loads(wiki.read(EVIDENCE).encode()), sort_keys=True))
    edit(wiki, "71.5", "7.150e1")
    assert (row(wiki)["status"], call(wiki, evidence_queue)) == ("active", [])


def test_an_edit_voids_the_review_and_the_next_reviewer_sees_it(wiki):
    read = call(wiki, brief_evidence, "sums").digest
    base = approve(wiki, expect=[read]).commit
    edit(wiki)
    assert row(wiki)["reasons"] == ["the evidence has changed since its review"]
    assert [severity for severity, _ in since(wiki, base)] == ["warning"]
    assert [severity for severity, _ in since(wiki, base, "approved")] == ["error"]
    shown = render(
        evidence_brief_text(call(wiki, brief_evidence, "sums", "reviewer"), 80), colour=False
    )
    assert "71.5 → 81.5" in shown
    with pytest.raises(Refused) as refusal:
        approve(wiki, expect=[read])
    assert refusal.value.code is Code.CHANGED_MEANWHILE
    wiki.commit()
    approve(wiki)
    assert since(wiki, base, "approved") == []


def test_nobody_approves_what_they_researched_or_edited(wiki):
    with pytest.raises(Refused, match="researched"):
        approve(wiki, "Researcher")
    approve(wiki)
    edit(wiki)
    for _ in ("uncommitted", "committed"):
        with pytest.raises(Refused, match="edited"):
            approve(wiki, "maintainer")
        wiki.commit()
    edit(wiki, '"researcher": "researcher"', '"researcher": "maintainer"')
    assert approve(wiki, "researcher").ids == ["sums"]


def test_a_branch_fails_if_its_editor_approved_it(wiki):
    base = approve(wiki).commit
    edit(wiki)
    approve(wiki, "editor", commit=False)
    wiki.identify("editor")
    wiki.commit()
    assert since(wiki, base) == [("error", 'the evidence is approved by "editor", who edited it')]


@pytest.mark.parametrize(("was_bound", "words"), [(True, "now typed"), (False, "under a typed")])
def test_a_branch_cannot_hide_an_edit_under_a_typed_review(wiki, was_bound, words):
    (approve if was_bound else type_review)(wiki)
    base = wiki.commit()
    edit(wiki)
    type_review(wiki)
    result = wiki.run(f"check --since {base}")
    assert (result.exit_code, words in result.stdout) == (1, True)


@pytest.mark.parametrize(
    "settings", ["", 'evidence_signoff = "typed"', 'evidence_signoff = "bound"']
)
def test_a_typed_review_counts_for_nothing(wiki, settings):
    wiki.write("benchwiki.toml", settings)
    type_review(wiki)
    assert (row(wiki)["status"], "evidence-unbound" in wiki.rules_broken()) == ("unverified", True)


@pytest.mark.parametrize(("is_edited", "status"), [(False, "active"), (True, "unverified")])
def test_adoption_binds_the_revision_that_was_reviewed(wiki, is_edited, status):
    type_review(wiki)
    wiki.commit()
    if is_edited:
        edit(wiki)
    base = wiki.commit()
    assert wiki.ok("adopt --format json").json["evidence"] == [EVIDENCE]
    assert row(wiki)["status"] == status
    assert "error" not in dict(since(wiki, base, "approved"))
    wiki.commit()
    wiki.ok("keep-unsigned")
    assert wiki.read("unsigned-signoffs.txt").count(EVIDENCE) == 1  # for its copy, if it is edited


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs OpenSSH")
def test_where_signatures_are_required_a_digest_alone_is_not_enough(wiki, tmp_path):
    approve(wiki)
    key = tmp_path / "key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    wiki.write("signers", f"reviewer {key.with_suffix('.pub').read_text()}")
    wiki.write("benchwiki.toml", 'signers = "signers"')
    wiki.git("config", "benchwiki.signingkey", str(key))
    base = wiki.commit()
    assert row(wiki)["status"] == "unverified"
    with pytest.raises(Refused, match="not listed"):
        approve(wiki, "stranger")
    approve(wiki)
    assert (row(wiki)["status"], since(wiki, base, "approved")) == ("active", [])


def test_impossible_scores_are_warnings_that_refuse_a_signoff(wiki):
    edit(wiki, "71.5", "999")
    wiki.write("models/a.md", CARD.format(101))
    wiki.write("models/b.md", CARD.format(1))
    for _ in ("cold", "cached"):
        findings = wiki.ok("check --format json").json["findings"]
        assert [
            (f["path"], f["line"], f["rule"]) for f in findings if "pages/" not in f["path"]
        ] == [
            (EVIDENCE, 13, "result-range"),
            ("models/a.md", 2, "repeated-model"),
            ("models/a.md", 5, "result-range"),
            ("models/b.md", 2, "repeated-model"),
        ]
    with pytest.raises(Refused, match="999 is above"):
        approve(wiki)


def test_limits_hold_only_in_their_own_unit():
    assert not Scale("", 0, 1).in_unit("%").objection(84)
    assert not Scale("%", 0, 100).in_unit("Elo").objection(1400)
    assert not Scale("%", None, 400).in_unit("percent").objection(120)
    assert Scale().in_unit("normalized percent").objection(-1)


def test_diff_and_check_tell_of_evidence_reference_set_and_cards(wiki):
    wiki.write("models/a.md", CARD.format(1))
    approve(wiki)
    base = wiki.commit()
    edit(wiki)
    edit(wiki, "Lab B", "Lab C", REFERENCE)
    wiki.write("models/a.md", CARD.format(2))
    files = wiki.ok("diff --format json").json["files"]
    assert [change["path"] for file in files for change in file["changes"]] == [
        "results[lab-a/large-1].score",
        "models[lab-b/open-1].organization",
        "scores.sums",
    ]
    for form in ("text", "markdown", "html"):
        result = wiki.run(f"diff --exit-code --format {form}")
        assert (result.exit_code, "81.5" in result.stdout) == (1, True)
    assert wiki.rules_broken(f"--since {base}").count("scores-changed") == 2


def test_the_notes_tell_of_a_changed_unit_and_a_repeated_card(wiki):
    wiki.sign("sums")
    wiki.write("models/a.md", CARD.format(1))
    approve(wiki)
    wiki.commit()
    assert "sha256" not in json.dumps(wiki.release("--tag v1"))
    edit(wiki, '"%"', '"points"')
    wiki.write("models/b.md", CARD.format(1))
    approve(wiki)
    wiki.commit()
    notes = wiki.ok("release --dry-run --format json").json["notes"]
    assert "<del>%</del> → <ins>points</ins>" in notes
    assert "| none | 1 |" in notes


def test_the_shared_files_raise_no_alarm(wiki, shared_data):
    shutil.rmtree(wiki.root / "eligibility")
    for folder in ("eligibility", "models", "pages"):
        shutil.copytree(shared_data / folder, wiki.root / folder, dirs_exist_ok=True)
    assert not {"result-range", "repeated-model"} & set(wiki.rules_broken())


def test_a_script_signs_the_digest_that_it_was_shown(wiki):
    (shown,) = wiki.ok("review --evidence --format json").json["evidence"]
    signed = wiki.ok(f"review --evidence sums --approve --expect {shown['digest']} --format json")
    assert (signed.json["signed"], row(wiki)["status"]) == (["sums"], "active")


@pytest.mark.long
def test_a_reviewer_reads_and_approves_the_queue_in_a_terminal(wiki):
    terminal = Terminal(wiki, "review --evidence --as reviewer")
    terminal.sees("https://example.org/board")
    terminal.answers("sums (1 of 1)", "a")
    terminal.sees("Approved the evidence for sums")
    assert (terminal.exit_code(), row(wiki)["status"]) == (0, "active")


@pytest.mark.parametrize("name", ["sum", "su_ms", "the_sums_test"])
def test_evidence_that_just_misses_its_page_is_warned_of(wiki, name):
    wiki.write(EVIDENCE, EXAMPLE.replace('"sums"', f'"{name}"'))
    for options in ("", "--since HEAD"):
        (found,) = wiki.ok(f"check --format json {options}").json["findings"][-1:]
        assert (found["rule"], found["path"], found["line"]) == ("evidence-id", EVIDENCE, 3)
        assert '"sums"' in found["fix"]


@pytest.mark.parametrize("name", ["riddles", "sums2"])
def test_evidence_of_a_benchmark_that_has_no_page_yet_is_fine(wiki, name):
    wiki.write(EVIDENCE, EXAMPLE.replace('"sums"', f'"{name}"'))
    assert "evidence-id" not in wiki.rules_broken()


def test_a_page_with_evidence_of_its_own_is_not_taken_for_the_one_that_was_meant(wiki):
    wiki.write(EVIDENCE.replace("sums", "sum"), EXAMPLE.replace('"sums"', '"sum"'))
    assert "evidence-id" not in wiki.rules_broken()
