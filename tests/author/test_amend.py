"""Amendments, from the edit to the record."""

import json
import re

import pytest
import yaml

from editor.diff.jobs.log import log
from editor.diff.views.wording import amendment_changes
from editor.page.reader import read_page
from editor.rules.signoffs.digest import Digests, Version
from editor.rules.signoffs.stamps import Signoffs
from editor.rules.signoffs.writing import with_signoffs
from editor.wiki.wiki import Wiki
from tests.support.variants import mostly_long
from tests.support.wiki import page_text, typed_signoffs


def amend(wiki, old="MIT", new="Apache-2.0", name="amender", reason="Respell the licence"):
    wiki.edit("sums", old, new)
    return wiki.ok(["amend", "sums", "--reason", reason, "--as", name])


def approve(wiki, name="researcher"):
    return wiki.ok(["review", "sums", "--approve", "--as", name])


def test_an_amendment_is_published_once_approved_and_changes_no_other_sign_off(wiki):
    wiki.approved("sums")
    before, expires = wiki.release()["sums"], wiki.status()["expires"]
    assert "amendments" not in before
    wiki.calendar.advance(3)
    amend(wiki)
    assert wiki.state() == "amended"
    pending = wiki.release()["sums"]
    assert pending["page"] == before["page"]
    assert "amendments" not in pending
    assert "amended sums" in wiki.run("review sums --approve --as amender").stderr
    wiki.calendar.advance(1)
    approve(wiki)
    record = wiki.release()["sums"]
    assert (wiki.state(), wiki.status()["expires"]) == ("approved", expires)
    assert record["page"]["dataset"]["license"] == "Apache-2.0"
    assert record["page"]["freshness"] == before["page"]["freshness"]
    assert record["amendments"] == [
        {
            "date": "2026-09-12",
            "by": "amender",
            "reason": "Respell the licence",
            "reviewed": "2026-09-13",
            "reviewed_by": "researcher",
        }
    ]
    amend(wiki, "1319", "1320")
    behind = wiki.release()["sums"]
    assert (behind["page"], behind["amendments"]) == (record["page"], record["amendments"])
    wiki.ok(["verify", wiki.out])


@pytest.fixture
def page(wiki):
    wiki.approved("sums")
    return wiki


def refusal(wiki, options=""):
    before = wiki.files()
    result = wiki.run(f"amend sums --reason Respell --as amender {options}")
    assert (result.exit_code, wiki.files()) == (1, before)
    return result.stderr


def licence(wiki):
    return wiki.release()["sums"]["page"]["dataset"]["license"]


def rewritten(text, change=lambda chain: None):
    _, front, body = text.split("---\n", 2)
    fields = yaml.safe_load(front)
    change(fields["freshness"]["amendments"])
    return f"---\n{yaml.safe_dump(fields, default_flow_style=True)}---\n{body}"


@pytest.mark.long
def test_any_edit_of_the_chain_shows_and_reformatting_does_not(page):
    amend(page)
    amend(page, "1319", "1320")
    approve(page)
    text = page.text("sums")
    changes = [list.reverse, list.clear, list.pop, lambda chain: chain.pop(0)]
    for index, entry in enumerate(
        yaml.safe_load(text.split("---\n")[1])["freshness"]["amendments"]
    ):
        changes += [lambda c, i=index, k=key: c[i].update({k: "2026-09-08"}) for key in entry]
    edits = [rewritten(text, change) for change in changes]
    edits += [text.replace("1320", "1321"), rewritten(text.replace("1320", "1319"), list.pop)]
    for edit in edits:
        page.write("pages/sums.md", edit)
        assert page.state() == "changed"
    page.write("pages/sums.md", rewritten(text))
    assert page.state() == "approved"


def test_what_cannot_be_amended_is_refused_with_the_cause(wiki):
    wiki.researched("sums")
    assert "it has no approved copy" in refusal(wiki)
    approve(wiki, "reviewer")
    approved = wiki.head
    assert "does not differ" in refusal(wiki)
    wiki.edit("sums", "size: 1319", "size: many")
    assert "dataset.size" in refusal(wiki)
    wiki.edit("sums", "many", "1320")
    assert "changed since you read it" in refusal(wiki, "--expect sha256-v2:00")
    assert "benchwiki amend sums" in wiki.ok("research sums --as other").stdout
    wiki.edit("sums", "MIT", "BSD")
    assert "its research is not the one" in refusal(wiki)
    wiki.git("reset", "--hard", approved)
    wiki.git("revert", "--no-edit", "HEAD")
    wiki.edit("sums", "MIT", "BSD")
    assert "was reverted" in refusal(wiki)


def test_a_retraction_bars_an_amended_page_and_no_amendment_lifts_it(page):
    amend(page)
    page.ok("retract sums --reason Wrong")
    assert page.state() == "retracted"
    assert "retracted" in page.run("review sums --approve --as reviewer").stderr
    page.edit("sums", "1319", "1320")
    assert "retracted" in refusal(page)
    page.sign("sums")
    amend(page, "1320", "1321")
    approve(page)
    assert len(page.release()["sums"]["amendments"]) == 1


def test_an_amendment_is_sent_back_amended_again_and_dropped(page):
    approved = page.text("sums")
    amend(page)
    sent = page.ok("review sums --request-changes Which? --as reviewer")
    assert "benchwiki amend sums" in sent.stdout
    assert page.status()["next_step"] == "benchwiki amend sums --reason TEXT"
    assert licence(page) == "MIT"
    amend(page, "Apache-2.0", "BSD")
    assert (page.state(), len(page.status()["amendments"])) == ("amended", 2)
    assert "Restored sums" in amend(page, "BSD", "MIT").stdout
    assert page.text("sums") == approved


def test_two_amenders_are_told_the_way_out(page):
    amend(page, name="researcher")
    amend(page, "1319", "1320", name="reviewer")
    for name in ("researcher", "reviewer"):
        assert "--jointly" in page.run(f"review sums --approve --as {name}").stderr
        page.ok(f"review sums --approve --jointly --as {name}")
    reviewers = [each["reviewed_by"] for each in page.status()["amendments"]]
    assert (page.state(), reviewers) == ("approved", ["researcher and reviewer"] * 2)


def test_a_reviewer_expects_the_amender_and_the_reason_too(page):
    research = re.search(r"researched_digest: \W?([\w:-]+)", page.text("sums"))[1]
    amend(page)
    read = page.status()["amendments"][-1]["digest"]
    page.ok("amend sums --reason Other --as amender")
    (entry,) = page.status()["amendments"]
    review = "review sums --approve --as reviewer --expect "
    assert [page.run(review + d).exit_code for d in (research, read, entry["digest"])] == [1, 1, 0]


def test_an_expired_review_is_renewed_on_the_amended_words(page):
    page.write("benchwiki.toml", "review_max_age_days = 10\n")
    page.commit()
    amend(page)
    page.calendar.advance(11)
    approve(page)
    assert page.state() == "stale"
    approve(page, "other")
    assert page.state() == "approved"
    renewed = page.text("sums")
    amend(page, "1319", "1320")
    assert page.release()["sums"]["page"]["freshness"]["reviewed_by"] == "other"
    approve(page)
    assert page.release()["sums"]["page"]["dataset"]["size"] == 1320
    page.write("pages/sums.md", rewritten(renewed.replace("Apache-2.0", "MIT"), list.clear))
    assert page.state() == "changed"


@pytest.mark.parametrize("by_hand", [False, True])
def test_reverting_the_approval_of_an_amendment_withdraws_it(page, by_hand):
    page.approved("other")
    amend(page)
    approve(page)
    page.git("revert", "--no-commit", "HEAD")
    page.commit("Undo") if by_hand else page.git("commit", "--no-edit")
    assert list(page.release()) == ["other"]


def test_a_squashed_chain_holds_and_meets_the_requirement_once_approved(page):
    base = page.head
    amend(page)
    gate = f"check --since {base} --require "
    assert [page.run(gate + state).exit_code for state in ("researched", "approved")] == [0, 1]
    approve(page)
    page.ok(gate + "approved")
    amend(page, "1319", "1320")
    page.git("reset", "--soft", base)
    page.commit("Squash")
    amend(page, "1320", "1321")
    approve(page, "reviewer")
    approvers = [each["reviewed_by"] for each in page.release()["sums"]["amendments"]]
    assert approvers == ["researcher", "reviewer", "reviewer"]


@pytest.mark.long
@pytest.mark.parametrize("join", mostly_long(["merge", "rebase"], every=2))
def test_two_approved_branches_need_only_an_amendment(page, join):
    page.ok("init")
    page.commit()
    page.git("branch", "topic")
    for branch, old, new in (("main", "MIT", "BSD"), ("topic", "1319", "1320")):
        page.git("switch", "--quiet", branch)
        amend(page, old, new, reason=f"Work on {branch}")
        approve(page)
    page.git(join, "main")
    assert page.status()["next_step"] == "benchwiki amend sums --reason TEXT"
    page.ok("amend sums --reason Merge --as merger")
    approve(page)
    record = page.release()["sums"]
    assert (record["page"]["dataset"]["size"], licence(page)) == (1320, "BSD")
    assert record["amendments"][-1]["by"] == "merger"


def test_a_record_with_amendments_is_imported_whole_and_guarded_by_verify(page, tmp_path):
    for old, new in (("MIT", "BSD"), ("1319", "1320")):
        amend(page, old, new)
        approve(page)
    record, file = page.release()["sums"], page.out / "benchmarks/sums.json"
    other = page.create(tmp_path / "other", page.calendar)
    other.ok(["import", file])
    other.commit()
    assert other.release()["sums"] | {"build": record["build"]} == record
    record["amendments"][0]["by"] = "someone"
    file.write_text(json.dumps(record))
    assert "someone" in page.run(["verify", page.out]).stdout
    file.write_text(json.dumps(record | {"amendments": [7]}))
    assert "not approved amendments" in other.run(["import", file]).stderr


def test_an_adopted_page_can_be_amended(wiki):
    wiki.draft(freshness=typed_signoffs())
    wiki.commit()
    wiki.edit("sums", "MIT", "BSD")
    wiki.commit()
    wiki.ok("adopt")
    wiki.commit()
    wiki.ok("amend sums --reason Respell --as amender")
    approve(wiki)
    assert licence(wiki) == "BSD"


def test_the_log_holds_each_amendment_and_its_approval(page):
    amend(page)
    approve(page)
    with Wiki.open(page.root) as opened:
        approval, amendment = (entry.diff for entry in log(opened, "sums").entries[:2])
    assert [*amendment_changes(amendment), *amendment_changes(approval)] == [
        "amended by amender on 2026-09-09: Respell the licence",
        "amendment 1 approved by researcher on 2026-09-09",
    ]


def test_v1_sign_offs_are_carried_on_even_over_what_only_v1_takes_for_a_change(wiki):
    text = page_text(freshness=typed_signoffs()) + "\nSee https://example.org for more.\n"
    typed = read_page(text.encode(), "pages/sums.md")
    bound = Signoffs.of(typed.fields.freshness).bound_to(Digests.of(typed), (Version.V1,) * 2)
    wiki.write("pages/sums.md", with_signoffs(typed, bound))
    wiki.commit()
    amend(wiki, "See https://example.org ", "See <https://example.org> ")
    approve(wiki, "reviewer")
    assert bound.review.digest in wiki.text("sums")
    assert "<https://example.org>" in wiki.release()["sums"]["body"]


def test_two_amendments_may_give_one_reason(wiki):
    wiki.approved("sums")
    for old, new in [(1319, 5), (5, 6)]:
        wiki.edit("sums", f"size: {old}", f"size: {new}")
        wiki.ok("amend sums --reason Typo --as amender")
    assert "repeated-item" not in wiki.rules_broken()


def test_the_refusal_names_a_field_whose_settings_changed_as_a_cause(wiki):
    wiki.write("benchwiki.toml", '[fields.rows]\ntype = "integer"\n')
    wiki.approved("sums", front="rows: 1,319\n")
    wiki.write("benchwiki.toml", '[fields.rows]\ntype = "text"\n')
    wiki.commit()
    refusal = " ".join(wiki.run("amend sums --reason Retyped --as amender").stderr.split())
    assert "the settings of a field changed" in refusal
    assert "benchwiki research sums" in refusal
