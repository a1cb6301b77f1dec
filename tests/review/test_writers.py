"""Nobody approves words that they wrote, and a reviewer is warned before an edit bars them."""

import shutil

import pytest

from tests.support.branches import diverge
from tests.support.older import upgrade
from tests.support.terminal import Terminal
from tests.support.variants import mostly_long

SIZE, STEPS = ("size: 1319", "size: 9999"), ("several steps", "many steps")


def refusal(wiki, name):
    return wiki.run(f"review sums --approve --as {name} --format json").json["error"]["code"]


def suggestion(wiki):
    command = "comment sums Fewer --on dataset.size --suggest 9999 --as reviewer --format json"
    return wiki.ok(command).json["id"]


def test_an_author_stays_barred_when_another_signs_after_them(upgraded):
    upgraded.researched("sums")
    upgraded.edit("sums", *STEPS)
    upgraded.ok("research sums --as second")
    assert refusal(upgraded, "researcher") == "own-work"
    assert "  writers    second, researcher\n" in upgraded.ok("show sums").stdout


def test_an_author_stays_barred_when_another_renews_the_page(upgraded):
    upgraded.approved("sums")
    upgraded.calendar.advance(1)
    upgraded.ok("research sums --as renewer")
    assert refusal(upgraded, "researcher") == "own-work"


@pytest.mark.parametrize("is_taken_off", [False, True])
def test_an_author_stays_barred_when_the_approval_is_withdrawn(upgraded, is_taken_off):
    upgraded.researched("sums")
    researched = upgraded.text("sums")
    diverge(
        upgraded,
        lambda: upgraded.ok("review sums --request-changes Wrong. --as objector"),
        lambda: upgraded.ok("review sums --approve --as reviewer"),
    )
    if is_taken_off:
        upgraded.write("pages/sums.md", researched)
    else:
        upgraded.git("merge", "--no-edit", "main")
    upgraded.ok("research sums --as second")
    assert refusal(upgraded, "researcher") == "own-work"


def test_whoever_committed_an_edit_cannot_approve_it(upgraded):
    upgraded.approved("sums")
    upgraded.identify("reviewer")
    upgraded.edit("sums", *SIZE)
    upgraded.commit()
    upgraded.identify("researcher")
    upgraded.edit("sums", *STEPS)
    upgraded.ok("amend sums --reason Wording")
    assert refusal(upgraded, "reviewer") == "own-work"


def test_a_history_that_was_too_short_is_read_again_once_it_is_fetched(upgraded, tmp_path):
    upgraded.approved("sums")
    for name, edit in (("first", SIZE), ("second", STEPS)):
        upgraded.identify(name)
        upgraded.edit("sums", *edit)
        upgraded.commit()
    clone = upgraded.clone(tmp_path / "shallow", "--depth=1")
    assert "git fetch --unshallow" in clone.run("research sums --as third").stderr
    clone.git("fetch", "--unshallow")
    clone.ok("research sums --as third")
    assert "  writers    third, first, second\n" in clone.ok("show sums").stdout


@pytest.mark.parametrize(("applier", "exit_code"), [("reviewer", 1), ("researcher", 0)])
def test_a_suggestion_belongs_to_whoever_applies_it(upgraded, applier, exit_code):
    upgraded.approved("sums")
    thread = suggestion(upgraded)
    upgraded.identify(applier)
    said = upgraded.ok(f"threads --apply {thread}").stdout
    assert ("makes you a writer of sums" in said) == bool(exit_code)
    upgraded.ok("amend sums --reason Size --as researcher")
    assert upgraded.run("review sums --approve --as reviewer").exit_code == exit_code


def test_a_shallow_clone_bars_the_same_people(upgraded, tmp_path):
    upgraded.approved("sums")
    upgraded.git("switch", "-c", "size")
    upgraded.edit("sums", *SIZE)
    upgraded.identify("first")
    upgraded.ok("amend sums --reason Size")
    upgraded.git("switch", "main")
    upgraded.identify("second")
    upgraded.edit("sums", *STEPS)
    upgraded.ok("amend sums --reason Wording")
    upgraded.git("merge", "-X", "ours", "size")
    upgraded.ok("amend sums --reason Merge")
    shallow = upgraded.clone(tmp_path / "shallow", "--depth=1")
    assert refusal(shallow, "first") == refusal(upgraded, "first") == "own-work"


@pytest.mark.long
@pytest.mark.parametrize("command", ["research sums", "amend sums --reason Wording"])
def test_a_terminal_asks_before_signing_bars_a_reviewer(upgraded, command):
    upgraded.approved("sums")
    upgraded.edit("sums", *SIZE)
    upgraded.ok("amend sums --reason Size --as researcher")
    upgraded.edit("sums", *STEPS)
    head = upgraded.head
    terminal = Terminal(upgraded, f"{command} --as reviewer")
    terminal.answers("you cannot review it alone. Go on?")
    assert (terminal.exit_code(), upgraded.head) == (1, head)


@pytest.mark.long
def test_an_amender_is_not_asked_about_their_own_work(upgraded):
    upgraded.approved("sums")
    upgraded.edit("sums", *SIZE)
    upgraded.ok("amend sums --reason Size --as amender")
    upgraded.edit("sums", *STEPS)
    terminal = Terminal(upgraded, "amend sums --reason Wording --as amender")
    terminal.sees("Amended sums")
    assert terminal.exit_code() == 0


def test_the_desk_warns_a_reviewer_beside_apply(upgraded, open_desk):
    upgraded.researched("sums")
    suggestion(upgraded)
    assert "could no longer review it alone" in open_desk("reviewer").get("/pages/sums").text
    assert "could no longer review it" not in open_desk("researcher").get("/pages/sums").text


def test_an_edit_that_is_merged_across_a_rename_keeps_its_author(upgraded):
    upgraded.approved("sums")

    def rename():
        upgraded.ok("rename sums totals --as renamer")
        upgraded.ok("review totals --approve --as reviewer")

    def edit():
        upgraded.edit("sums", *STEPS)
        upgraded.git("commit", "--all", "-mEdit", "--author=editor <editor@example.org>")

    diverge(upgraded, rename, edit)
    upgraded.git("merge", "main")
    upgraded.ok("amend totals --reason Steps --as amender")
    refused = upgraded.run("review totals --approve --as editor --format json")
    assert refused.json["error"]["code"] == "own-work"


def commit_edit(wiki, author, change=SIZE):
    wiki.edit("sums", *change)
    wiki.git("commit", "--all", "-mEdit", f"--author={author} <{author}@example.org>")


@pytest.mark.parametrize("is_committed", mostly_long([True, False], every=2))
@pytest.mark.parametrize("command", mostly_long(["amend --reason Why", "research"], every=2))
def test_a_squash_of_two_pending_sign_offs_keeps_both_writers(upgraded, command, is_committed):
    upgraded.approved("sums")

    def sign(name, change):
        upgraded.edit("sums", *change)
        upgraded.ok(f"{command} sums --as {name}")

    diverge(upgraded, lambda: sign("first", SIZE), lambda: sign("second", STEPS))
    upgraded.git("switch", "main")
    upgraded.git("merge", "--squash", "-X", "ours", "topic")
    if is_committed:
        upgraded.commit()
    upgraded.ok(f"{command} sums --as third")
    assert refusal(upgraded, "first") == refusal(upgraded, "second") == "own-work"
    upgraded.ok("review sums --approve --as reviewer")
    assert upgraded.git("ls-files", ".approved") == ".approved/sums.jsonl"


def test_an_amendment_that_was_dropped_bars_nobody(upgraded):
    upgraded.approved("sums")
    approved = upgraded.text("sums")
    upgraded.edit("sums", *SIZE)
    upgraded.ok("amend sums --reason Size --as reviewer")
    upgraded.write("pages/sums.md", approved)
    upgraded.commit()
    commit_edit(upgraded, "amender", STEPS)
    upgraded.ok("amend sums --reason Wording --as amender")
    assert upgraded.run("review sums --approve --as reviewer").exit_code == 0


def test_the_revert_of_a_revert_brings_back_the_writer(upgraded, tmp_path):
    upgraded.approved("sums")
    commit_edit(upgraded, "editor")
    upgraded.git("revert", "HEAD")
    revert = upgraded.head
    upgraded.edit("sums", "About lineage,", "On lineage,")
    upgraded.sign("sums")
    upgraded.git("revert", revert)
    shallow = upgraded.clone(tmp_path / "shallow", "--depth=2")
    assert "--unshallow" in shallow.run("amend sums --reason Size").stderr
    upgraded.ok("amend sums --reason Size --as amender")
    assert refusal(upgraded, "editor") == "own-work"
    upgraded.ok("review sums --approve --as researcher")


@pytest.mark.parametrize("how", ["at once", "in two commits", "without its sign-offs"])
def test_a_rename_by_hand_keeps_the_writers(upgraded, how):
    upgraded.approved("sums")
    commit_edit(upgraded, "editor")
    text = upgraded.text("sums").replace("id: sums", "id: totals")
    if how == "without its sign-offs":
        text = text[: text.index("freshness:")] + text[text.index("\n---\n") + 1 :]
    upgraded.git("rm", "pages/sums.md")
    if how == "in two commits":
        upgraded.commit()
    upgraded.write("pages/totals.md", text)
    upgraded.commit()
    upgraded.ok("research totals --as second")
    refused = upgraded.run("review totals --approve --as editor --format json")
    assert refused.json["error"]["code"] == "own-work"


@pytest.fixture
def pending_at_upgrade(wiki, monkeypatch):
    """Research by `second`, which names none of the writers before it, as 5053678 signed."""
    wiki.draft()
    wiki.commit()
    commit_edit(wiki, "committer", STEPS)
    with monkeypatch.context() as patched:
        patched.setattr("editor.wiki.writers.Writers.of", lambda *_: ())
        wiki.ok("research sums --as researcher")
        commit_edit(wiki, "editor")
        wiki.ok("research sums --as second")
    shutil.rmtree(wiki.root / ".approved", ignore_errors=True)
    upgrade(wiki)
    return wiki


@pytest.mark.long
def test_a_sign_off_from_before_the_upgrade_bars_its_writers(pending_at_upgrade, tmp_path):
    wiki = pending_at_upgrade
    assert refusal(wiki, "editor") == refusal(wiki, "researcher") == "own-work"
    assert refusal(wiki.clone(tmp_path / "shallow", "--depth=1"), "editor") == "needs-history"
    wiki.ok("review sums --approve --jointly --as editor")
    wiki.ok("review sums --approve --jointly --as second")
    assert wiki.state() == "approved"


def test_signing_after_the_upgrade_writes_the_earlier_writers_down(pending_at_upgrade):
    pending_at_upgrade.ok("research sums --as third")
    shown = pending_at_upgrade.ok("show sums --format json").json
    assert sorted(shown["writers"]) == ["editor", "researcher", "second", "third"]


@pytest.mark.parametrize(
    "message",
    ["", "Recount (#7)\n\nCo-authored-by: nick <Desk@example.org>\n"],
    ids=["git", "forge"],
)
def test_a_squash_keeps_the_author_of_an_unsigned_edit(upgraded, message):
    upgraded.approved("sums")
    upgraded.git("switch", "--create", "topic")
    upgraded.identify("editor")
    upgraded.edit("sums", *SIZE)
    upgraded.commit()
    upgraded.identify("maintainer")
    upgraded.git("switch", "main")
    upgraded.git("merge", "--squash", "topic")
    upgraded.git("commit", *(["--message", message] if message else []))
    if message:
        upgraded.write(".mailmap", "editor <desk@example.org> nick <desk@example.org>\n")
        upgraded.commit()
    upgraded.ok("amend sums --reason Size --as researcher")
    assert refusal(upgraded, "editor") == refusal(upgraded, "maintainer") == "own-work"
    assert "desk@" not in upgraded.text("sums")
    upgraded.ok("review sums --approve --as reviewer")


@pytest.mark.parametrize("names", [("researcher", "researcher (agent)"), ("bot (Agent)", "bot")])
def test_someones_agent_is_not_another_person(upgraded, names):
    upgraded.draft()
    upgraded.sign("sums", researcher=names[0], reviewer=None)
    assert refusal(upgraded, repr(names[1])) == "own-work"
