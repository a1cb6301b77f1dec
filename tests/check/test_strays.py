import pytest

from tests.support.variants import mostly_long
from tests.support.wiki import page_text


def move(wiki, old, new):
    wiki.write(new, wiki.read(old))
    (wiki.root / old).unlink()
    wiki.commit()


@pytest.mark.parametrize("path", ["two.MD", "math/two.md", "two.markdown", "two", "two.md.txt"])
def test_a_misplaced_page_does_not_vanish_without_a_word(wiki, path):
    wiki.approved("sums", "two")
    move(wiki, "pages/two.md", f"pages/{path}")
    checked = wiki.run("check --strict")
    assert checked.exit_code == 1
    assert "Move it to pages/two.md" in checked.stdout
    assert f"pages/{path}" in wiki.ok("release").stderr
    assert wiki.run("release --strict").exit_code == 1


@pytest.mark.parametrize("path", ["Pages/two.md", "docs/old/two.md", "two.md"])
def test_a_signed_page_is_recognised_outside_the_folder_of_pages(wiki, path):
    wiki.approved("sums", "two")
    move(wiki, "pages/two.md", path)
    assert wiki.rules_broken() == ["stray-file"]
    assert "Move it to pages/two.md" in wiki.run("release --strict").stderr
    move(wiki, path, "_archive/two.md")
    wiki.ok("release --strict")


def test_files_that_are_set_aside_or_are_no_pages_are_left_in_peace(wiki):
    wiki.approved("sums")
    for path in ("_old/two.md", "_two.md", ".two.md.swp"):
        wiki.write(f"pages/{path}", page_text("two"))
    wiki.write("pages/sums.md.orig", wiki.text("sums"))
    wiki.write("pages/images/plot.png", b"\x89PNG")
    wiki.write("pages/notes/plan.md", "# Plan\n\nid: later\n")
    wiki.write("docs/intro.md", "---\nid: intro\npage: sums\n---\n")
    wiki.write("docs/menu.yaml", "- page: sums\n  title: Sums\n")
    wiki.write("docs/retracting.md", "How to retract.\n")
    wiki.commit()
    wiki.ok("check --strict")
    wiki.ok("release --strict")


@pytest.mark.parametrize("path", ["eligibility/evidence/sums.JSON", "models/lab/one.MD"])
def test_misnamed_evidence_and_cards_are_pointed_out(wiki, path):
    wiki.approved("sums")
    wiki.write(path, "{}")
    assert wiki.rules_broken() == ["stray-file"]


@pytest.mark.parametrize(
    "path",
    mostly_long(
        ["retractions.yml", "Retracted.yaml", "old/retractions.yaml", "withdrawn.yaml", "a/b.txt"],
        every=2,
    ),
)
def test_moving_the_retractions_does_not_publish_a_retracted_page(wiki, path):
    wiki.approved("sums", "two")
    wiki.write("retractions.yaml", "- page: two\n  date: 2026-09-09\n")
    wiki.commit()
    move(wiki, "retractions.yaml", path)
    assert "stray-rules" in wiki.rules_broken()
    refused = wiki.run("release")
    assert refused.exit_code == 1
    assert "Move its entries to retractions.yaml" in refused.stderr


@pytest.mark.parametrize(
    "target", mostly_long(["old/two/{}.json", "retractions/two/{}.json.bak"], every=2)
)
def test_moving_a_retraction_does_not_publish_its_page(upgraded, target):
    upgraded.approved("sums", "two")
    upgraded.ok("retract two --reason 'It is wrong'")
    assert upgraded.rules_broken().count("stray-rules") == 0
    (file,) = upgraded.root.glob("retractions/two/*")
    home = f"retractions/two/{file.name}"
    move(upgraded, home, target.format(file.stem))
    assert "stray-rules" in upgraded.rules_broken()
    refused = upgraded.run("release")
    assert refused.exit_code == 1 and f"Move it to {home}" in refused.stderr


def test_misnamed_settings_stop_a_release(wiki):
    wiki.approved("sums")
    wiki.write(".benchwiki.toml", 'signers = "signers"')
    wiki.commit()
    assert wiki.rules_broken() == ["stray-rules"]
    assert wiki.run("release").exit_code == 1
