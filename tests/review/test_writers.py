"""Nobody approves words that they wrote, and a reviewer is warned before an edit bars them."""

import pytest

from tests.support.branches import diverge
from tests.support.terminal import Terminal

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
