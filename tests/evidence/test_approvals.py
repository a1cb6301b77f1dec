"""What is published of evidence, who may approve it, and what bars an approval."""

import json
import shutil
import subprocess

import pytest

from editor.evidence.jobs.history import EvidenceHistory
from tests.support.branches import diverge
from tests.support.desk import serving
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE
from tests.support.terminal import Terminal
from tests.support.wiki import run_in

COPY = ".approved/evidence/sums.jsonl"
APPROVE = "review --evidence sums --approve"
SEND_BACK = "review --evidence sums --request-changes Wrong. --as objector"


@pytest.fixture
def wiki(upgraded):
    upgraded.approved("sums")
    upgraded.write(REFERENCE, MODELS)
    upgraded.write(EVIDENCE, EXAMPLE)
    commit_as(upgraded, "researcher")
    return upgraded


def commit_as(wiki, name):
    wiki.identify(name)
    wiki.commit()
    wiki.identify("maintainer")


def edit(wiki, old="71.5", new="81.5", by="researcher"):
    wiki.write(EVIDENCE, wiki.read(EVIDENCE).replace(old, new))
    commit_as(wiki, by)


def approve(wiki, name="reviewer", options=""):
    return wiki.ok(f"{APPROVE} --as {name} {options}")


def row(wiki):
    return wiki.ok("eligibility sums --format json").json["rows"][0]


def score(wiki):
    return next((each["score"] for each in row(wiki)["verified_results"]), None)


def queue(wiki, name="reviewer"):
    shown = wiki.ok(f"review --evidence --as {name} --format json").json["evidence"]
    return [each["id"] for each in shown]


def test_the_last_approval_is_published_while_an_edit_waits_and_no_history_is_read(
    wiki, monkeypatch
):
    approve(wiki)
    edit(wiki)
    with monkeypatch.context() as patched:
        patched.delattr(EvidenceHistory, "edits")
        published = json.dumps(wiki.release())
        assert ("71.5" in published, "81.5" in published) == (True, False)
        assert (wiki.status()["disposition"], row(wiki)["behind"]) == ("active", True)
        assert "approved evidence is published for sums" in wiki.ok("release --dry-run").stderr
    assert "Evidence waiting" in wiki.ok("").stdout
    assert "71.5 → 81.5" in wiki.ok("review --evidence sums --as reviewer").stdout
    approve(wiki)
    assert score(wiki) == 81.5
    wiki.git("revert", "--no-edit", "HEAD")
    assert score(wiki) == 71.5


def test_a_copy_without_its_file_counts_for_nothing(wiki):
    approve(wiki)
    wiki.git("rm", EVIDENCE)
    assert row(wiki)["status"] == "unassessed"


@pytest.mark.parametrize("how", ["does not know", "taken off"])
def test_one_review_settles_a_contradiction(wiki, how):
    approve(wiki)
    if how == "taken off":
        wiki.write(EVIDENCE, EXAMPLE)
    else:
        old = wiki.read(COPY)
        edit(wiki)
        approve(wiki)
        wiki.write(COPY, old)
    wiki.commit()
    assert how in row(wiki)["reasons"][0]
    assert (wiki.run("check").exit_code, queue(wiki)) == (1, ["sums"])
    approve(wiki)
    assert (row(wiki)["status"], wiki.run("check").exit_code) == ("active", 0)


def test_a_damaged_copy_is_an_error_and_publishes_nothing(wiki):
    approve(wiki)
    wiki.write(COPY, wiki.read(COPY).replace("71.5", "99.5"))
    assert (score(wiki), wiki.rules_broken().count("approved-copy")) == (None, 1)


@pytest.mark.parametrize("is_moved", [False, True])
def test_whoever_added_the_file_is_a_writer(wiki, is_moved):
    path = EVIDENCE.replace("sums", "other")
    wiki.write(path, EXAMPLE.replace('"sums"', '"other"'))
    commit_as(wiki, "copier")
    if is_moved:
        wiki.git("mv", path, path.replace("other", "moved"))
        wiki.commit()
    refused = wiki.run("review --evidence other --approve --as copier")
    assert (refused.exit_code, "edited" in refused.stderr) == (1, True)
    assert (queue(wiki, "copier"), queue(wiki, "maintainer")) == (["sums"], ["other", "sums"])


def is_barred(wiki, name):
    refused = wiki.run(f"{APPROVE} --as {name}")
    return refused.exit_code == 1 and "edited" in refused.stderr


@pytest.mark.parametrize("is_first", [True, False])
def test_a_writer_stays_barred_when_the_approval_is_reverted(wiki, is_first):
    if not is_first:
        approve(wiki)
    edit(wiki, by="editor")
    approve(wiki)
    wiki.git("revert", "--no-edit", "HEAD")
    assert is_barred(wiki, "editor")


def test_a_writer_stays_barred_when_the_approval_meets_an_objection(wiki):
    edit(wiki, by="editor")
    diverge(wiki, lambda: approve(wiki), lambda: wiki.ok(SEND_BACK))
    wiki.git("merge", "--no-edit", "main")
    assert is_barred(wiki, "editor")


def test_a_writer_stays_barred_when_two_approvals_are_in_dispute(wiki):
    approve(wiki)
    diverge(
        wiki,
        lambda: (edit(wiki, by="first"), approve(wiki)),
        lambda: (edit(wiki, "48.5", "58.5", by="second"), approve(wiki)),
    )
    wiki.git("merge", "--no-commit", "main", check=False)
    wiki.write(EVIDENCE, wiki.git("show", f"main:{EVIDENCE}").replace("48.5", "58.5") + "\n")
    wiki.run("check --fix")
    wiki.commit()
    assert (is_barred(wiki, "first"), is_barred(wiki, "second")) == (True, True)


def test_whoever_puts_back_a_corrected_score_cannot_approve_it(wiki):
    approve(wiki)
    old = wiki.read(EVIDENCE)
    edit(wiki, by="editor")
    approve(wiki)
    wiki.write(EVIDENCE, old)
    commit_as(wiki, "restorer")
    assert is_barred(wiki, "restorer")
    approve(wiki, "editor")
    assert score(wiki) == 71.5


def test_a_clone_that_is_too_shallow_to_tell_the_writers_is_refused(wiki, tmp_path):
    approve(wiki)
    edit(wiki, by="reviewer")
    edit(wiki, "48.5", "49.5")
    wiki.git("clone", "--depth=1", wiki.root.as_uri(), str(tmp_path / "shallow"))
    wiki.git("-C", str(tmp_path / "shallow"), "config", "user.name", "maintainer")
    wiki.git("-C", str(tmp_path / "shallow"), "config", "user.email", "maintainer@example.org")
    refused = run_in(tmp_path / "shallow", f"{APPROVE} --as reviewer")
    assert (refused.exit_code, "--unshallow" in refused.stderr) == (2, True)
    assert "71.5" in run_in(tmp_path / "shallow", "eligibility").stdout


def test_two_writers_approve_jointly(wiki):
    base = wiki.head
    assert wiki.run(f"{APPROVE} --as researcher --jointly").exit_code == 1
    edit(wiki, by="editor")
    for _ in ("once", "twice"):
        assert "half" in approve(wiki, "editor", "--jointly").stdout
    assert (score(wiki), queue(wiki, "editor"), queue(wiki, "researcher")) == (None, [], ["sums"])
    approve(wiki, "researcher", "--jointly")
    assert score(wiki) == 81.5
    wiki.ok(f"check --since {base} --require approved")


def test_an_edit_voids_the_first_half(wiki):
    edit(wiki, by="editor")
    approve(wiki, "editor", "--jointly")
    edit(wiki, "48.5", "49.5")
    approve(wiki, "researcher", "--jointly")
    assert score(wiki) is None


def test_a_request_for_changes_voids_the_first_half(wiki):
    edit(wiki, by="editor")
    approve(wiki, "editor", "--jointly")
    wiki.ok("review --evidence sums --request-changes Wrong. --as editor")
    approve(wiki, "researcher", "--jointly")
    assert score(wiki) is None
    approve(wiki, "editor", "--jointly")
    assert score(wiki) == 81.5


def test_sending_an_edit_back_spares_the_approval_before_it(wiki):
    approve(wiki)
    edit(wiki)
    wiki.ok(SEND_BACK)
    assert (score(wiki), queue(wiki)) == (71.5, [])
    edit(wiki, "81.5", "72.5")
    assert "Wrong." in wiki.ok("review --evidence --as reviewer").stdout
    approve(wiki, "objector")
    assert (score(wiki), wiki.ok("threads --format json").json["pages"]) == (72.5, [])


def test_an_objection_blocks_an_approval_from_another_branch(wiki):
    wiki.git("checkout", "-b", "objecting")
    wiki.ok(SEND_BACK)
    wiki.git("checkout", "-")
    approve(wiki)
    wiki.git("merge", "--no-edit", "objecting")
    assert (score(wiki), "evidence-signoff" in wiki.rules_broken()) == (None, True)
    approve(wiki)
    assert score(wiki) == 71.5


@pytest.mark.parametrize(
    ("old", "new", "published"), [("2026-09-02", "2026-09-03", None), ("71.5", "81.5", 81.5)]
)
def test_a_new_visit_does_not_get_past_an_objection(wiki, old, new, published):
    diverge(wiki, lambda: (edit(wiki, old, new), approve(wiki)), lambda: wiki.ok(SEND_BACK))
    wiki.git("merge", "--no-edit", "main")
    assert score(wiki) == published


def test_a_rival_approval_is_refused_before_the_merge(wiki):
    approve(wiki)
    diverge(
        wiki,
        lambda: (edit(wiki), approve(wiki)),
        lambda: (edit(wiki, new="91.5"), approve(wiki)),
    )
    refused = wiki.run("check --since main")
    assert (refused.exit_code, wiki.rules_broken("--since main")) == (1, ["rival-approval"])
    assert "81.5" in refused.stdout and "91.5" in refused.stdout
    assert "benchwiki review --evidence sums" in refused.stdout


def test_two_approvals_of_the_same_evidence_are_no_rivals(wiki):
    diverge(wiki, lambda: approve(wiki), lambda: approve(wiki, "second"))
    assert wiki.rules_broken("--since main") == []


@pytest.mark.parametrize("is_first", [True, False])
def test_undoing_an_approval_says_what_is_published_then(wiki, is_first):
    if not is_first:
        approve(wiki)
    start = wiki.head
    edit(wiki)
    approve(wiki)
    assert wiki.rules_broken(f"--since {start}") == []
    wiki.git("revert", "--no-commit", f"{start}..")
    shown = wiki.ok("check --since HEAD").stdout
    assert wiki.rules_broken("--since HEAD") == ["approval-undone"]
    assert ("no approval of it is left" in shown, "71.5" in shown) == (is_first, not is_first)


def test_an_objection_may_be_cleared_only_by_an_approval(wiki):
    wiki.ok(SEND_BACK)
    since = f"--since {wiki.head}"
    (file,) = wiki.root.glob("threads/evidence/sums/*.objection.json")
    altered = file.read_text().replace('"words": "', '"words": "x')
    for harm in (lambda: file.write_text(altered), file.unlink):
        harm()
        assert (wiki.run(f"check {since}").exit_code, wiki.rules_broken(since)) == (
            1,
            ["objection-removed"],
        )
        wiki.git("restore", ".")
    for old, new in (("71.5", "81.5"), ("81.5", "91.5")):
        edit(wiki, old, new)
        approve(wiki, "objector")
        assert (file.exists(), wiki.rules_broken(since)) == (False, [])


def test_a_comment_that_came_after_the_reading_stops_the_approval(wiki):
    (shown,) = wiki.ok("review --evidence --as reviewer --format json").json["evidence"]
    thread = wiki.ok("comment --evidence sums Why? --format json").json["id"]
    assert wiki.run(f"{APPROVE} --as reviewer --expect {shown['digest']}").exit_code == 1
    assert f"benchwiki comment evidence/sums TEXT --reply {thread}" in wiki.ok("threads").stdout
    assert "No threads" in wiki.ok("threads sums").stdout
    wiki.ok(f"comment evidence/sums Because. --reply {thread} --resolve")
    assert "1 resolved" in wiki.ok("threads --evidence sums").stdout
    assert "thread" not in wiki.rules_broken()


def test_retracted_evidence_comes_back_only_corrected_and_approved(wiki):
    approve(wiki)
    wiki.ok("retract --evidence sums --reason Wrong.")
    assert "retracted" in row(wiki)["reasons"][0]
    assert ("71.5" in json.dumps(wiki.release()), wiki.status()["state"]) == (False, "approved")
    edit(wiki, '"2026-09-02"', '"2026-09-03"')
    assert "retracted as it stands" in wiki.run(f"{APPROVE} --as reviewer").stderr
    edit(wiki)
    assert score(wiki) is None
    approve(wiki)
    assert score(wiki) == 81.5


def test_retracted_evidence_does_not_come_back_under_its_pages_new_id(wiki):
    approve(wiki)
    wiki.ok("retract --evidence sums --reason Wrong.")
    wiki.ok("rename sums totals")
    edit(wiki, '"sums"', '"totals"')
    command = "review --evidence totals --approve --as reviewer"
    assert "retracted as it stands" in wiki.run(command).stderr
    edit(wiki)
    wiki.ok(command)


def test_adoption_copies_the_revision_in_which_the_review_was_typed(wiki):
    typed = {"reviewer": "reviewer", "reviewed_at": "2026-09-03", "verdict": "approved"}
    wiki.write(EVIDENCE, json.loads(EXAMPLE) | {"review": typed})
    wiki.commit()
    edit(wiki)
    assert score(wiki) is None
    wiki.ok("adopt")
    assert score(wiki) == 71.5


@pytest.mark.long
def test_a_reviewer_comments_and_sends_back_in_a_terminal(wiki):
    terminal = Terminal(wiki, "review --evidence --as reviewer")
    terminal.answers("sums (1 of 1)", "c")
    terminal.answers("Your comment", "Which split?")
    terminal.sees("Commented on")
    terminal.answers("sums (1 of 1)", "r")
    terminal.answers("What has to change?", "The split.")
    terminal.sees("Sent back")
    assert (terminal.exit_code(), "2 open" in wiki.ok("threads").stdout) == (0, True)


def test_a_reviewer_comments_and_sends_back_at_the_desk(wiki, browse):
    page = browse("/evidence/sums")
    page.get_by_label("Comment on this evidence").fill("Which <b>split</b>?")
    page.get_by_role("button", name="Comment").click()
    page.get_by_text("Which <b>split</b>?").wait_for()
    page.get_by_label("Or say what has to change").fill("The split.")
    page.get_by_role("button", name="Request changes").click()
    page.get_by_text("Sent back the evidence for sums.").wait_for()
    assert row(wiki)["reasons"] == ["a reviewer sent the evidence back"]


def test_two_writers_approve_jointly_at_the_desk(wiki, browse):
    edit(wiki, by="editor")
    for name, notice in (("editor", "Gave half"), ("researcher", "Approved the evidence")):
        with serving(wiki.root, name) as desk:
            page = browse("/evidence/sums", at=desk)
            if name == "editor":
                page.get_by_role("link", name="review it jointly").click()
            page.get_by_role("button", name="Approve the evidence").click()
            page.get_by_text(notice).wait_for()
    assert score(wiki) == 81.5


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs OpenSSH")
def test_a_copy_counts_only_with_the_signatures_of_both_halves(wiki, tmp_path):
    lines = []
    for name in ("editor", "researcher"):
        subprocess.run(
            ["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", tmp_path / name], check=True
        )
        lines.append(f"{name} {(tmp_path / f'{name}.pub').read_text()}")
    wiki.write("signers", "".join(lines))
    wiki.write("benchwiki.toml", 'format = 2\nsigners = "signers"\n')
    edit(wiki, by="editor")
    for name in ("editor", "researcher"):
        wiki.git("config", "benchwiki.signingkey", str(tmp_path / name))
        approve(wiki, name, "--jointly")
    edit(wiki, "81.5", "91.5")
    assert score(wiki) == 81.5
    wiki.write("signers", lines[1])
    assert row(wiki)["reasons"] == ["the review is not signed with a key listed for its reviewer"]


def test_until_the_upgrade_an_edit_leaves_the_benchmark_unverified(wiki):
    wiki.write("benchwiki.toml", "")
    approve(wiki)
    edit(wiki)
    assert row(wiki)["reasons"] == ["the evidence has changed since its review"]


def test_fixing_empties_the_copy_of_deleted_evidence_and_no_other(wiki):
    approve(wiki)
    wiki.ok("check --fix")
    assert (wiki.root / COPY).exists()
    wiki.git("rm", EVIDENCE)
    wiki.write(EVIDENCE.replace("sums", "other"), EXAMPLE.replace('"sums"', '"other"'))
    wiki.commit()
    wiki.ok("check --fix")
    assert "text" not in json.loads(wiki.read(COPY))


def test_the_revert_of_a_revert_brings_back_the_writer(wiki):
    approve(wiki)
    edit(wiki, by="editor")
    wiki.git("revert", "HEAD")
    wiki.git("revert", "HEAD")
    assert "edited the evidence" in wiki.run(f"{APPROVE} --as editor").stderr


@pytest.mark.parametrize("command", ["adopt", "init"])
@pytest.mark.parametrize(("editor", "published"), [("typist", None), ("researcher", 81.5)])
def test_a_review_that_a_writer_typed_is_not_bound(wiki, command, editor, published):
    if command == "init":
        wiki.write("benchwiki.toml", "")
    edit(wiki, by=editor)
    review = {"reviewer": "Typist", "reviewed_at": "2026-09-09", "verdict": "approved"}
    wiki.write(EVIDENCE, json.loads(wiki.read(EVIDENCE)) | {"review": review})
    commit_as(wiki, "typist")
    edit(wiki, "81.5", "91.5", by="typist")
    wiki.ok(command)
    assert score(wiki) == published


@pytest.mark.parametrize("is_approved", [False, True])
def test_a_squash_keeps_the_writers_and_makes_no_writer_of_its_reviewer(wiki, is_approved):
    start = wiki.head
    wiki.git("switch", "--create", "topic")
    edit(wiki, by="editor")
    if is_approved:
        wiki.identify("reviewer")
        approve(wiki)
        wiki.identify("maintainer")
    wiki.git("switch", "main")
    wiki.git("merge", "--squash", "topic")
    wiki.git("commit")
    if is_approved:
        wiki.ok(f"check --since {start}")
    else:
        assert is_barred(wiki, "editor")
