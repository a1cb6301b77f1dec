"""Links and crafted names stay inside the wiki, and no argument becomes an option of Git's."""

import shutil

import pytest

from tests.support.variants import mostly_long
from tests.support.wiki import files_below, page_text

SECRET = "kept-outside"
COMMANDS = [
    *("init --github", "new-page quiz --set name=Quiz --set category=math", "check", "status"),
    *("diff", "diff HEAD~1..HEAD", "diff --since-review", "check --since HEAD~1", "log sums"),
    *("release", "adopt", "keep-unsigned", "eligibility", "research sums"),
    *("review sums --approve --as reviewer", "retract sums --reason Wrong"),
]


@pytest.fixture
def outside(wiki):
    wiki.write("../outside/sums.md", page_text("sums").replace("The sums test", SECRET))
    wiki.write(
        "../outside/card.md", f"---\nmodel_id: {SECRET}\nbenchmarks:\n  scores:\n    sums: 1\n---\n"
    )
    wiki.write("../outside/file", f"{SECRET} = 1\n[tool.benchwiki]\n{SECRET} = 1\n")
    (wiki.root / "../outside/empty").mkdir()
    return wiki.root.with_name("outside")


@pytest.mark.parametrize(
    ("link", "target"),
    mostly_long(
        [
            *[("pages/sums.md", "sums.md"), ("pages/quiz.md", "missing"), ("pages", ".")],
            *[("models/lab/card.md", "card.md"), ("models/lab", "."), ("templates", ".")],
            *[("benchwiki.toml", "file"), ("retractions.yaml", "file"), (".gitattributes", "file")],
            *[("release", "empty"), (".release.benchwiki", "empty"), ("release-notes.md", "file")],
            *[("pages/.sums.md.benchwiki", "file"), (".github", "empty")],
        ],
        every=5,
    ),
)
def test_no_command_follows_a_committed_link_out_of_the_wiki(wiki, outside, link, target):
    wiki.approved("sums")
    place = wiki.root / link
    shutil.rmtree(place) if place.is_dir() else place.unlink(missing_ok=True)
    place.parent.mkdir(parents=True, exist_ok=True)
    place.symlink_to(outside / target)
    wiki.commit()
    before = files_below(outside)
    for command in COMMANDS:
        result = wiki.run(command)
        assert SECRET not in result.stdout + result.stderr, command
        assert files_below(outside) == before, command
    assert SECRET.encode() not in b"".join(files_below(wiki.root / "release").values())


def test_a_linked_page_is_a_finding_and_the_rest_is_published(wiki, outside):
    wiki.approved("quiz")
    (wiki.root / "pages/sums.md").symlink_to(outside / "sums.md")
    wiki.commit()
    assert "symbolic link" in wiki.run("check").stdout
    assert set(wiki.release()) == {"quiz"}


@pytest.mark.parametrize("name", ["../../outside/sums", "../outside/sums.md", "{}/sums.md", "a/b"])
def test_a_crafted_id_names_no_file(wiki, outside, name):
    wiki.approved("sums")
    record = wiki.release()["sums"]
    record["page"]["id"] = name = name.format(outside)
    wiki.write("record.json", record)
    before = files_below(wiki.root.parent)
    for command in (
        ["new-page", name, "--set", "name=Sums", "--set", "category=math"],
        ["new-page", "quiz", "--template", name, "--set", "name=Quiz", "--set", "category=math"],
        ["import", "record.json"],
        ["retract", name, "--reason", "Wrong"],
        *([verb, name] for verb in ("research", "status", "check", "log", "diff")),
    ):
        result = wiki.run(command)
        assert result.exit_code in (1, 2) and SECRET not in result.stdout, command
    assert files_below(wiki.root.parent) == before


@pytest.mark.parametrize("setting", ["pages", "templates", "models", "signers", "retractions"])
def test_a_setting_cannot_point_out_of_the_wiki(wiki, setting):
    wiki.write("benchwiki.toml", f'{setting} = "../outside"\n')
    result = wiki.run("status")
    assert result.exit_code == 2 and "inside the wiki" in result.stderr


@pytest.mark.parametrize("word", ["--output=written", "--all", "-h"])
def test_a_revision_or_tag_that_starts_with_a_dash_is_refused(wiki, word):
    wiki.approved("sums")
    before = wiki.files()
    for command in (
        *(f"release --{flag}={word}" for flag in ("ref", "since", "tag")),
        *(f"diff -- {range_}" for range_ in (word, f"{word}..HEAD", f"HEAD...{word}")),
        f"check --since={word}",
        f"log -- {word}",
    ):
        result = wiki.run(command)
        assert result.exit_code == 2 and f'"{word}"' in result.stderr, command
    assert (wiki.files(), wiki.git("tag")) == (before, "")


def test_names_and_folders_that_start_with_a_dash_are_only_names(wiki):
    wiki.write("benchwiki.toml", 'pages = "--all"\n')
    wiki.commit()
    wiki.write("--all/sums.md", page_text("sums"))
    wiki.write("staged.txt", "Staged.\n")
    wiki.git("add", "staged.txt")
    wiki.ok("research sums --as=--amend")
    wiki.ok("review sums --approve --as=-n")
    assert wiki.release()["sums"]["page"]["freshness"]["researched_by"] == "--amend"
    assert wiki.git("rev-list", "--count", "HEAD") == "3"
    assert wiki.git("status", "--short") == "A  staged.txt"
