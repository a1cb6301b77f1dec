"""`check` reports what is wrong with approved copies, and `check --fix` mends it."""

import json

import pytest

from tests.support.branches import COPY, approve_size, diverge, published_size, unmerged
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE
from tests.support.variants import mostly_long

long = pytest.mark.long


@pytest.fixture
def wiki(wiki):
    wiki.write("benchwiki.toml", "format = 2\n")
    wiki.approved("sums", "other")
    wiki.commit("Set up")
    return wiki


def approve_on_both(wiki, page_id="sums"):
    wiki.edit(page_id, "1319", "7")
    wiki.sign(page_id, reviewer=None)
    reviews = (f"review {page_id} --approve --as {name}" for name in ("first", "second"))
    diverge(wiki, lambda: wiki.ok(next(reviews)), lambda: wiki.ok(next(reviews)))
    wiki.git("merge", "main", check=False)
    wiki.git("checkout", "--ours", f"pages/{page_id}.md")
    wiki.git("add", "pages")


@pytest.mark.parametrize("style", mostly_long(["diff3", "merge", "zdiff3"], every=3))
@pytest.mark.parametrize("is_committed", mostly_long([True, False], every=2))
def test_a_conflict_in_any_style_is_settled(wiki, style, is_committed):
    wiki.git("config", "merge.conflictStyle", style)
    approve_on_both(wiki)
    if is_committed:
        wiki.commit()
    failed = wiki.run("check")
    assert failed.exit_code == 1 and failed.stdout.count("has a merge conflict") == 1
    assert "check --fix" in failed.stdout
    assert "settled the merge conflict" in wiki.ok("check --fix").stdout
    assert unmerged(wiki) == [] and len(json.loads(wiki.read(COPY))["rivals"]) == 1
    wiki.commit()
    assert published_size(wiki) == 7


def test_a_copy_that_both_sides_added_is_settled_but_not_in_a_dry_run(wiki):
    wiki.draft("new")
    approve_on_both(wiki, "new")
    before = wiki.files()
    assert "Would repair 1 file" in wiki.run("check --fix --dry-run").stdout
    assert wiki.files() == before and unmerged(wiki) == [".approved/new.jsonl"]
    wiki.ok("check --fix")
    assert unmerged(wiki) == [] and wiki.state("new") == "approved"


@long
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("keeps_page", [True, False])
def test_a_copy_that_one_side_deleted_lives_as_long_as_its_page(wiki, order, keeps_page):
    plays = [lambda: wiki.git("rm", COPY, "pages/sums.md"), lambda: approve_size(wiki, 2)]
    diverge(wiki, *plays[::order])
    wiki.git("merge", "main", check=False)
    wiki.git("add" if keeps_page else "rm", "pages/sums.md")
    assert "approved-copy" in wiki.rules_broken()
    wiki.ok("check --fix")
    assert unmerged(wiki) == [] and ("text" in json.loads(wiki.read(COPY))) == keeps_page


@long
def test_a_merge_that_damaged_a_copy_is_mended_from_both_its_sides(wiki):
    diverge(wiki, lambda: approve_size(wiki, 1), lambda: approve_size(wiki, 2))
    wiki.git("merge", "-X", "ours", "--no-commit", "main")
    wiki.write(COPY, "")
    wiki.commit()
    wiki.run("check --fix")
    assert json.loads(wiki.read(COPY))["withdrawn"] == "disputed"


def test_a_replacement_across_the_tree_is_undone_in_the_copy_alone(wiki):
    sound = wiki.read(COPY)
    for old, new in (("1319", "1320"), ("MIT", "CC0")):
        for path in (COPY, "pages/sums.md"):
            wiki.write(path, wiki.read(path).replace(old, new))
        wiki.commit()
    assert "approved-copy" in wiki.rules_broken()
    assert "restored its last sound version" in wiki.run("check --fix").stdout
    assert wiki.read(COPY) == sound and "1320" in wiki.text("sums")


def test_a_formatter_does_no_damage(wiki):
    laid_out = json.dumps(json.loads(wiki.read(COPY)), indent=2, sort_keys=True)
    wiki.write(COPY, "\ufeff" + laid_out.replace("\n", "\r\n"))
    assert wiki.rules_broken() == wiki.rules_broken("--since HEAD") == []


@long
def test_a_shallow_clone_does_not_guess_at_a_damaged_copy(wiki, tmp_path):
    wiki.write(COPY, "{}")
    wiki.commit()
    assert "--unshallow" in wiki.clone(tmp_path / "clone", "--depth=1").run("check --fix").stderr


def test_an_orphan_is_emptied_and_a_missing_copy_written(wiki):
    sound = wiki.read(COPY)
    wiki.git("rm", COPY, "pages/other.md")
    wiki.commit()
    assert sorted(wiki.rules_broken()) == ["missing-copy", "orphan-copy"]
    wiki.ok("check --fix --strict")
    assert "text" not in json.loads(wiki.read(".approved/other.jsonl"))
    assert wiki.read(COPY) == sound


def test_the_copy_of_evidence_is_mended_too(wiki):
    path, evidence = ".approved/evidence/sums.jsonl", json.loads(EXAMPLE)
    evidence.pop("review", None)
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, evidence)
    start = wiki.commit()
    wiki.ok("review --evidence sums --approve --as second")
    sound = wiki.read(path)
    assert wiki.rules_broken(f"--since {start}") == []
    for rule, harm in (
        ("approved-copy", lambda: wiki.write(path, sound.replace("second", "third"))),
        ("missing-copy", (wiki.root / path).unlink),
    ):
        harm()
        assert wiki.rules_broken() == [rule]
        wiki.ok("check --fix")
        assert wiki.read(path) == sound
    wiki.write(EVIDENCE, evidence | {"candidate_id": "other"})
    assert "orphan-copy" in wiki.rules_broken()
    wiki.ok("check --fix")
    assert "text" not in json.loads(wiki.read(path))


def test_before_the_upgrade_no_copy_is_missed(wiki):
    wiki.git("rm", COPY, "pages/other.md", "benchwiki.toml")
    assert wiki.rules_broken() == []
    assert "`format` is lowered" in wiki.run("check --since HEAD").stdout


def test_the_copy_of_a_renamed_page_that_cannot_be_read_is_no_orphan(wiki):
    wiki.ok("rename sums totals")
    before = wiki.files().keys()
    wiki.edit("totals", "tags:", "<<<<<<< ours\ntags:")
    wiki.run("check --fix")
    assert wiki.files().keys() == before


def test_a_rival_approval_is_refused_before_the_merge(wiki):
    diverge(wiki, lambda: approve_size(wiki, 1), lambda: approve_size(wiki, 2))
    refused = wiki.run("check --since main")
    assert refused.exit_code == 1 and "rival-approval" in refused.stdout
    assert "dataset.size 1 → 2" in refused.stdout


@pytest.mark.parametrize("is_deleted", mostly_long([False, True], every=2))
def test_undoing_an_approval_shows_the_words_that_come_back(wiki, is_deleted):
    start = wiki.head
    approve_size(wiki, 2)
    assert wiki.rules_broken(f"--since {start}") == []
    wiki.git("revert", "--no-commit", f"{start}..")
    if is_deleted:
        wiki.git("rm", "--force", COPY)
    shown = wiki.ok("check --since HEAD").stdout
    assert "approval-undone" in shown and "dataset.size 2 → 1319" in shown


@pytest.fixture
def objection(wiki):
    approve_size(wiki, 2, reviewer=None)
    wiki.ok("review sums --request-changes 'Check the size' --as reviewer")
    wiki.git("switch", "--quiet", "--create", "topic")
    (file,) = wiki.root.glob("threads/sums/*.objection.json")
    return file


def test_an_objection_may_not_be_removed_or_altered(wiki, objection):
    objection.write_text(objection.read_text().replace('"words": "', '"words": "x'))
    assert "objection-removed" in wiki.rules_broken("--since main")
    objection.unlink()
    assert "objection-removed" in wiki.rules_broken("--since main")


@long
def test_an_objection_may_move_with_its_page_and_be_cleared_by_an_approval(wiki, objection):
    wiki.ok("rename sums totals")
    assert "objection-removed" not in wiki.rules_broken("--since main")
    for size in (3, 4):
        approve_size(wiki, size, "totals")
        assert not list(wiki.root.glob("threads/*/*.json"))
        assert wiki.rules_broken("--since main") == []


def test_an_objection_and_a_retraction_open_with_a_bom_and_crlf(wiki, objection):
    wiki.ok("retract other --reason 'It is wrong'")
    before = wiki.rules_broken("--since HEAD")
    for file in (objection, *wiki.root.glob("retractions/other/*")):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert wiki.rules_broken("--since HEAD") == before == []
    assert wiki.state() == "changes-requested"


def test_a_removed_retraction_is_noticed(wiki):
    wiki.ok("retract sums --reason 'It is wrong'")
    (file,) = wiki.root.glob("retractions/sums/*")
    file.unlink()
    assert f"retractions/sums/{file.name}:1:1: warning[rules-changed]" in (
        wiki.run("check --since HEAD").stdout
    )


@pytest.fixture
def corrected(wiki):
    """The file as it was approved before a correction."""
    older = wiki.text("sums")
    approve_size(wiki, 2)
    return older


@pytest.mark.parametrize(
    "command", ["check --fix", "new-page sums --set name=S --set category=math"]
)
def test_an_older_file_of_a_deleted_page_waits_for_a_review(wiki, corrected, command):
    wiki.git("rm", "pages/sums.md")
    wiki.ok(command)
    assert "size" not in wiki.read(COPY) and "orphan-copy" not in wiki.rules_broken()
    base = wiki.commit()
    wiki.write("pages/sums.md", corrected)
    wiki.commit()
    assert published_size(wiki) is None
    assert "contradicts-copy" in wiki.rules_broken(f"--since {base}")
    wiki.ok("review sums --approve --as reviewer")
    assert published_size(wiki) == 1319 and wiki.rules_broken(f"--since {base}") == []


def test_an_older_file_is_shown_even_if_its_copy_was_deleted_by_hand(wiki, corrected):
    wiki.git("rm", "pages/sums.md", COPY)
    base = wiki.commit()
    wiki.write("pages/sums.md", corrected)
    assert "dataset.size 2 → 1319" in wiki.run(f"check --since {base}").stdout
    wiki.run("check --fix")
    wiki.commit()
    assert published_size(wiki) == 2
