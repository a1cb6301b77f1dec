"""Digest v1 and v2 side by side: each sign-off is judged by its own, and no edit goes unsaid."""

import pytest

from editor.page.reader import read_page
from editor.page.schema.freshness import Stamp
from editor.rules.signoffs.digest import Digests, Version
from editor.rules.signoffs.stamps import Signoffs
from editor.rules.signoffs.writing import with_signoffs
from tests.support.wiki import page_text

PATH = "pages/sums.md"
RESEARCH, REVIEW = Stamp("2026-09-09", "researcher"), Stamp("2026-09-09", "reviewer")
UNSEEN_BY_V1 = {
    "a space in code": ("` A`", "`A`"),
    "ranges": ("5\\~10 to 20\\~30", "5~10 to 20~30"),
    "strikethrough": ("~~x~~", "\\~\\~x\\~\\~"),
    "a footnote": ("[^a]: Two words.", "\\[^a\\]: Two words."),
    "an alert": ("> [!WARNING]\n> Leaked.", "> [!WARNING] Leaked."),
    "a bare URL": ("https://example.org/__init__/x", "https://example.org/**init**/x"),
    "a definition": ("[a]\n\n[a]: /good\n\n> [a]: /bad", "[a]\n\n> [a]: /bad\n\n[a]: /good"),
}
LAYOUT_TO_V2 = ("See https://example.org/a.", "See <https://example.org/a>.")


def digests_of(wiki):
    return Digests.of(read_page(wiki.read(PATH).encode(), PATH))


def commit_signed(wiki, ending, version, review=REVIEW):
    page = read_page(f"{page_text()}\n{ending}\n".encode(), PATH)
    signoffs = Signoffs(RESEARCH, review).bound_to(Digests.of(page), (version, version))
    wiki.write(PATH, with_signoffs(page, signoffs))
    wiki.commit()


def effect(wiki):
    (page,) = wiki.ok("diff --format json").json["pages"]
    return page["effect"]


@pytest.mark.parametrize(("old", "new"), UNSEEN_BY_V1.values(), ids=list(UNSEEN_BY_V1))
def test_an_edit_that_v1_misses_is_shown_and_said_to_be_uncovered(wiki, old, new):
    commit_signed(wiki, old, Version.V1)
    before = digests_of(wiki)
    wiki.edit("sums", old, new)
    assert digests_of(wiki).v2 != before.v2
    assert wiki.state() == "changed"
    assert any(was != now for _, _, was, now in wiki.changes())
    assert "v1 sign-offs cannot see this change" in effect(wiki)
    assert "unseen-edit" in wiki.rules_broken("--since HEAD")


def test_a_copy_shows_an_edit_that_v1_sign_offs_cannot_see(wiki):
    commit_signed(wiki, "` A`", Version.V1)
    wiki.ok("init")
    wiki.commit()
    assert wiki.changes("--since-review") == []
    wiki.edit("sums", "` A`", "`A`")
    assert wiki.changes("--since-review") == wiki.changes() != []
    assert wiki.state() == "changed"


def test_an_unseen_edit_fails_a_required_state_until_it_is_signed_again(wiki):
    commit_signed(wiki, "` A`", Version.V1)
    base = wiki.head
    wiki.edit("sums", "` A`", "`A`")
    assert "changed" in wiki.rules_broken(f"--since {base}")
    assert wiki.run(f"check --since {base} --require approved").exit_code == 1
    wiki.sign("sums")
    assert Version.V1 not in wiki.text("sums")
    wiki.ok(f"check --since {base} --require approved")


def test_a_repeat_in_an_own_list_is_shown_and_voids_a_new_signoff(wiki):
    wiki.write("benchwiki.toml", 'extra_fields = ["splits"]\n')
    wiki.commit()
    wiki.approved("sums", front="splits: [100, 100, 500]\n")
    wiki.edit("sums", "[100, 100, 500]", "[100, 500, 500]")
    assert wiki.changes() == [("changed", "splits", [100, 100, 500], [100, 500, 500])]
    assert wiki.state() == "changed"


def test_layout_keeps_a_v2_signoff(wiki):
    commit_signed(wiki, LAYOUT_TO_V2[0], Version.V2)
    wiki.edit("sums", *LAYOUT_TO_V2)
    assert wiki.state() == "approved"
    assert wiki.ok("diff --format json").json["pages"] == []


def test_layout_that_voids_a_v1_signoff_is_reported(wiki):
    commit_signed(wiki, LAYOUT_TO_V2[0], Version.V1)
    wiki.edit("sums", *LAYOUT_TO_V2)
    assert wiki.state() == "changed"
    assert "voids its v1 sign-offs" in effect(wiki)
    assert "voids its v1 sign-offs" in wiki.ok("diff").stdout
    assert wiki.run("check --since HEAD --require approved").exit_code == 1


def test_a_v1_signoff_expires_as_any_other(wiki):
    commit_signed(wiki, "Words.", Version.V1)
    wiki.calendar.advance(1000)
    assert wiki.state() == "stale"


@pytest.mark.parametrize("version", Version)
def test_expect_takes_either_version(wiki, version):
    commit_signed(wiki, "Words.", Version.V1, review=Stamp())
    approve = "review sums --approve --as reviewer --expect"
    assert wiki.run(f"{approve} {version.of_text('other')}").exit_code == 1
    wiki.ok(f"{approve} {digests_of(wiki).by(version)}")
    assert wiki.state() == "approved"


def test_a_v2_review_of_v1_research_covers_the_v2_meaning(wiki):
    commit_signed(wiki, "` A`", Version.V1, review=Stamp())
    wiki.ok("review sums --approve --as reviewer")
    assert all(version in wiki.text("sums") for version in Version)
    wiki.edit("sums", "` A`", "`A`")
    assert wiki.state() == "changed"
    assert "voids its approval" in effect(wiki)


@pytest.mark.parametrize(("listed", "carried"), [tuple(Version), tuple(Version)[::-1]])
def test_a_retraction_bars_the_same_signoffs_in_either_version(wiki, listed, carried):
    commit_signed(wiki, "Words.", listed)
    wiki.ok("retract sums --reason Wrong --as maintainer")
    commit_signed(wiki, "Words.", carried)
    assert wiki.state() == "retracted"


@pytest.mark.parametrize("then", ["nothing", "edit", "amend", "upgrade", "fix", "no copy"])
def test_an_edit_that_v1_misses_is_never_published(wiki, then):
    if then in ("fix", "no copy"):  # the approval comes from a branch that was open at the upgrade
        wiki.ok("init")
    commit_signed(wiki, "It is ~~not~~ solved.", Version.V1)
    wiki.edit("sums", "~~not~~", "\\~\\~not\\~\\~")
    wiki.commit()
    if then in ("edit", "amend"):
        wiki.edit("sums", "several steps", "many steps")
    commands = {"amend": "amend sums --reason Steps", "upgrade": "init", "fix": "check --fix"}
    if then in commands:
        assert wiki.run(commands[then]).exit_code == (then == "fix")  # the page is `changed`
    wiki.commit()
    assert wiki.release()["sums"]["body"].endswith("It is ~~not~~ solved.\n")
    assert [each["id"] for each in wiki.manifest["behind"]] == ["sums"]
    wiki.ok(["verify", wiki.out])


def test_a_shallow_clone_cannot_tell_what_a_v1_review_covered(wiki, tmp_path):
    commit_signed(wiki, "` A`", Version.V1)
    wiki.commit()
    assert "v1 digest" in wiki.clone(tmp_path / "shallow", "--depth=1").ok("release").stderr
    wiki.ok("init")
    wiki.commit()
    assert "v1 digest" not in wiki.clone(tmp_path / "upgraded", "--depth=1").ok("release").stderr


def test_the_body_is_published_as_its_reviewer_read_it(upgraded):
    read, slipped = "!!! note\n    It is leaked.\n", "!!! note It is leaked.\n"
    upgraded.write(PATH, f"{page_text()}\n{read}")
    upgraded.sign("sums")
    upgraded.edit("sums", read, slipped)
    upgraded.commit()
    assert upgraded.release("--strict")["sums"]["body"].endswith(read)
