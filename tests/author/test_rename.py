import json

import pytest

CARD = "---\nmodel_id: {}\nbenchmarks:\n  scores: {{{}}}\n---\n"
APPROVE = "review {} --approve --as reviewer"


@pytest.fixture
def linked(wiki):
    """Two approved pages, of which `later` names `sums` in its lineage and in a link."""
    wiki.draft("sums")
    wiki.draft("later", front="lineage:\n  predecessor: sums  # the first\n  variants: [sums]\n")
    wiki.edit("later", "say little.", "say [little](sums.md#top).")
    wiki.write("models/lab/one.md", CARD.format("lab/one", "sums: 50"))
    wiki.commit()
    wiki.sign("sums", "later")
    return wiki


def redirects(wiki):
    file = wiki.out / "redirects.json"
    assert file.exists() == (file.name in wiki.manifest["files"])
    return json.loads(file.read_text()) if file.exists() else None


def rename(wiki, arguments):
    return wiki.ok(f"rename {arguments} --as amender --format json").json


def test_the_old_id_is_published_until_the_review_and_redirects_afterwards(linked):
    wiki, start = linked, linked.head
    before = wiki.release()
    assert rename(wiki, "sums adding")["amended"] == ["adding", "later"]
    assert wiki.git("rev-parse", "HEAD~") == start and not wiki.git("status", "--porcelain")
    assert "predecessor: adding  # the first" in wiki.text("later")
    assert wiki.status("sums")["id"] == "adding" and wiki.state("pages/sums.md") == "amended"
    waiting = wiki.release()
    assert {k: v["page"] for k, v in waiting.items()} == {k: v["page"] for k, v in before.items()}
    assert redirects(wiki) is None

    wiki.ok(APPROVE.format("sums later"))
    after = wiki.release()
    assert set(after) == {"adding", "later"} and redirects(wiki) == {"sums": "adding"}
    assert after["adding"]["models_covered"] == before["sums"]["models_covered"] != []
    assert after["adding"]["page"]["freshness"] == before["sums"]["page"]["freshness"]
    assert "(adding.md#top)" in after["later"]["body"]
    wiki.ok(["verify", wiki.out])
    wiki.ok(f"check --since {start} --require approved")
    assert "Research" in wiki.ok("log sums").stdout
    (wiki.out / "redirects.json").write_text('{"sums": "later"}')
    assert wiki.run(["verify", wiki.out]).exit_code == 1


@pytest.mark.parametrize(
    ("approved", "expected"), [("adding", {"sums": "adding"}), ("later", {"adding": "sums"})]
)
def test_no_lineage_dangles_whichever_page_is_approved_first(linked, approved, expected):
    rename(linked, "sums adding")
    linked.ok(APPROVE.format(approved))
    records = linked.release()
    assert redirects(linked) == expected
    assert expected[records["later"]["page"]["lineage"]["predecessor"]] in records


@pytest.mark.long
def test_chains_collapse_and_a_page_can_be_renamed_back(linked):
    rename(linked, "sums adding")
    rename(linked, "adding totals")
    assert "sums" in linked.release()
    linked.ok(APPROVE.format("totals later"))
    linked.release()
    assert redirects(linked) == {"sums": "totals", "adding": "totals"}
    rename(linked, "totals sums")
    assert "totals" in linked.release()
    linked.ok(APPROVE.format("sums later"))
    assert linked.release()["sums"]["models_covered"]
    assert redirects(linked) == {"totals": "sums", "adding": "sums"}


def test_the_renamer_signs_nobody_elses_changes(linked):
    linked.edit("later", "size: 1319", "size: 9")
    linked.draft("draft", front="lineage: {predecessor: sums}\n")
    result = rename(linked, "sums adding")
    assert result["amended"] == ["adding"]
    assert result["edited"] == [
        {"id": "draft", "state": "draft"},
        {"id": "later", "state": "changed"},
    ]
    assert "amender" not in linked.text("later") and "adding" in linked.text("draft")


def test_a_pending_amendment_stays_its_authors(linked):
    linked.edit("later", "size: 1319", "size: 9")
    linked.ok("amend later --reason Recount --as researcher")
    rename(linked, "sums adding")
    linked.ok(APPROVE.format("adding later"))
    signed = [(each["by"], each["reason"]) for each in linked.release()["later"]["amendments"]]
    assert signed == [("researcher", "Recount")] and redirects(linked) == {"sums": "adding"}


def test_an_uncommitted_draft_can_be_renamed(linked):
    linked.draft("draft")
    rename(linked, "draft sketch")
    assert linked.state("draft") == "draft" and not linked.git("status", "--porcelain")


@pytest.mark.parametrize(
    ("arguments", "exit_code"),
    [
        ("sums adding --dry-run", 0),
        ("sums --into later --dry-run", 0),
        ("sums later", 1),
        ("sums ../x", 2),
        ("sums sums", 2),
        ("sums", 2),
        ("sums adding --into later", 2),
        ("sums --into sums", 2),
        (f"sums adding --expect sha256-v2:{'0' * 64}", 1),
    ],
)
def test_a_dry_run_or_a_refusal_writes_nothing(linked, arguments, exit_code):
    before = linked.files(), linked.head
    assert linked.run(f"rename {arguments}").exit_code == exit_code
    assert (linked.files(), linked.head) == before


def test_a_score_under_an_earlier_id_is_still_held_to_its_range(wiki):
    wiki.approved("sums", front="metric: {max_score: 100}\n")
    wiki.write("models/lab/one.md", CARD.format("lab/one", "sums: 999"))
    before = wiki.rules_broken()
    rename(wiki, "sums adding")
    assert "999" in wiki.run("check").stdout and wiki.rules_broken() == before


def test_a_failed_commit_puts_everything_back(linked):
    linked.hook("pre-commit", "exit 1")
    before = linked.files()
    assert linked.run("rename sums adding").exit_code
    assert linked.files() == before and not linked.git("status", "--porcelain")


def test_threads_move(linked):
    linked.ok("comment sums 'Is the size right?' --as reviewer")
    assert rename(linked, "sums adding")["moved"] == ["threads"]
    (page,) = linked.ok("threads sums --format json").json["pages"]
    assert (page["id"], len(page["threads"])) == ("adding", 1)


def test_a_rename_does_not_escape_a_retraction(linked):
    linked.ok("retract sums --reason Wrong")
    rename(linked, "sums adding")
    linked.edit("adding", "former_ids: [sums]\n", "")
    assert "retracted" in linked.run("amend adding --reason Rename").stderr
    assert set(linked.release()) == {"later"}


def test_a_retraction_pulls_the_old_id_while_the_rename_waits(linked):
    rename(linked, "sums adding")
    linked.ok("retract adding --reason Wrong")
    assert set(linked.release()) == {"later"}


def test_a_retraction_from_another_branch_bars_the_renamed_page(linked):
    linked.git("switch", "--create", "pull")
    linked.ok("retract sums --reason Wrong")
    linked.git("switch", "main")
    rename(linked, "sums adding")
    linked.ok(APPROVE.format("adding later"))
    linked.git("merge", "pull")
    assert linked.state("adding") == "retracted" and set(linked.release()) == {"later"}


@pytest.mark.parametrize("how", ["--squash", "--no-ff"])
def test_a_waiting_rename_survives_a_merge(linked, how):
    linked.git("switch", "--create", "side")
    rename(linked, "sums adding")
    linked.git("switch", "main")
    linked.git("merge", how, "side")
    linked.commit()
    assert set(linked.release()) == {"sums", "later"}


def test_an_objection_on_another_branch_follows_the_page(wiki):
    wiki.approved("other")
    wiki.researched("sums")
    wiki.git("switch", "--create", "objection")
    wiki.ok("review sums --request-changes Wrong --as checker")
    wiki.git("switch", "main")
    wiki.ok(APPROVE.format("sums"))
    rename(wiki, "sums adding")
    wiki.git("merge", "-X", "ours", "objection")
    assert set(wiki.release()) == {"other"}
    assert "sent back" in wiki.manifest["left_out"][0]["reason"]


def test_taking_a_deleted_pages_id_does_not_revive_its_words(linked):
    linked.approved("gone")
    linked.git("rm", "pages/gone.md")
    linked.draft("draft")
    linked.commit()
    rename(linked, "draft gone")
    assert set(linked.release()) == {"sums", "later"}


def test_a_duplicate_is_published_until_its_merge_is_approved(linked):
    linked.draft("twin", front="lineage: {variants: [sums]}\n")
    linked.edit("twin", "size: 1319", "size: 1320")
    linked.write("models/lab/two.md", CARD.format("lab/two", "sums: 1, twin: 70"))
    linked.commit()
    linked.sign("twin")
    lost = rename(linked, "sums --into twin")["not_carried_over"]
    assert "dataset.size" in lost and "dataset.license" not in lost
    assert set(linked.release()) == {"sums", "twin", "later"}
    linked.ok(APPROVE.format("twin later"))
    records = linked.release()
    assert set(records) == {"twin", "later"} and redirects(linked) == {"sums": "twin"}
    assert [row["score"] for row in records["twin"]["models_covered"]] == [70, 50]
    assert records["twin"]["page"]["lineage"]["variants"] == []


def test_an_unreviewed_claim_revives_no_deleted_page(linked):
    linked.write("benchwiki.toml", "format = 2\n")
    linked.git("rm", "pages/later.md")
    linked.ok("check --fix")
    linked.commit()
    linked.edit("sums", "tags:", "merged_ids: [later]\ntags:")
    linked.commit()
    assert set(linked.release()) == {"sums"} and redirects(linked) is None


def test_a_new_page_cannot_quietly_take_an_earlier_id(linked):
    rename(linked, "sums adding")
    made = linked.run("new-page sums --set name=Sums --set category=math --no-input")
    assert made.exit_code == 1 and "earlier id" in made.stderr
    assert "earlier id" in linked.run("rename later sums").stderr
    linked.draft("sums")
    assert "taken-id" in linked.rules_broken()


def test_a_rename_by_hand_fails_the_check(linked):
    linked.git("mv", "pages/sums.md", "pages/adding.md")
    linked.edit("adding", "id: sums", "id: adding")
    findings = linked.run("check --since HEAD --format json").json["findings"]
    (found,) = (each for each in findings if each["rule"] == "still-needed")
    assert "links in later; the lineage of later; scores in 1 model card" in found["message"]
    assert "benchwiki rename sums adding" in found["fix"]


def test_a_page_that_nothing_needs_may_be_deleted(linked):
    linked.git("rm", "pages/later.md")
    linked.ok("check --since HEAD")


def test_dropping_an_earlier_id_that_cards_use_fails_the_check(linked):
    rename(linked, "sums adding")
    linked.edit("adding", "former_ids: [sums]\n", "")
    assert "still-needed" in linked.rules_broken("--since HEAD")
