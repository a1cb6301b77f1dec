import json
import os
import shutil
import subprocess

import pytest
import yaml

from tests.support.wiki import PROJECT, Wiki, run_in


def test_init_sets_up_a_wiki_in_an_empty_folder(tmp_path, calendar):
    assert run_in(tmp_path, "init").exit_code == 0
    wiki = Wiki(tmp_path, calendar)
    assert {"benchwiki.toml", "CONTRIBUTING.md", "pages/.gitkeep"} <= wiki.files().keys()
    for name in ("benchmark", "family", "subset"):
        assert wiki.read(f"templates/{name}.md") == (PROJECT / f"templates/{name}.md").read_text()
    assert wiki.git("check-attr", "merge", "pages/sums.md").endswith("benchwiki")
    assert wiki.ok("check").stdout == "Checked 0 pages: no findings.\n"


def test_init_overwrites_nothing_and_is_safe_to_repeat(wiki):
    wiki.write("CONTRIBUTING.md", "Ours.\n")
    wiki.write("templates/family.md", "Ours too.\n")
    wiki.write(".gitattributes", "*.png binary")
    assert "CONTRIBUTING.md" in wiki.ok("init --format json").json["kept"]
    once = wiki.files()
    assert wiki.ok("init --format json").json["written"] == []
    assert wiki.files() == once
    assert once["CONTRIBUTING.md"] == b"Ours.\n"
    assert once["templates/family.md"] == b"Ours too.\n"
    assert once[".gitattributes"].decode().splitlines() == [
        "*.png binary",
        "/pages/*.md merge=benchwiki diff=benchwiki",
        "/retractions.yaml merge=benchwiki",
        "/.approved/**/*.jsonl merge=benchwiki linguist-generated",
    ]


def test_init_respects_settings_in_pyproject(wiki):
    wiki.write("pyproject.toml", '[tool.benchwiki]\npages = "our pages"\n')
    wiki.ok("init")
    assert "benchwiki.toml" not in wiki.files()
    assert wiki.git("check-attr", "merge", "our pages/sums.md").endswith("benchwiki")


def test_init_follows_the_pages_and_the_retractions_to_their_new_places(wiki):
    wiki.ok("init")
    wiki.write("benchwiki.toml", 'pages = "benchmarks"\nretractions = "pulled [old].yaml"\n')
    assert "Git merges its pages by meaning" in wiki.ok("init").stdout
    for path in ("benchmarks/sums.md", "pulled [old].yaml"):
        assert wiki.git("check-attr", "merge", path).endswith("benchwiki")
    assert "/pages/" not in wiki.read(".gitattributes")


def test_init_says_when_other_attributes_win(wiki):
    wiki.write("pages/.gitattributes", "*.md merge=union\n")
    said = wiki.ok("init").stdout
    assert "keep Git from using benchwiki for /pages/*.md" in said and "by meaning" not in said
    assert wiki.ok("init --format json").json["written"] == []


@pytest.mark.long
def test_git_shows_pages_by_meaning_only_in_a_clone_that_chose_it(wiki):
    wiki.draft("sums")
    wiki.commit()
    for options, is_on in (("", False), ("--textconv", True), ("", True), ("--no-textconv", False)):
        wiki.ok(f"init {options}")
        assert ("dataset.size: 1319" in wiki.git("blame", "pages/sums.md")) is is_on


def test_init_removes_a_textconv_that_nobody_chose_but_not_the_users_own(wiki):
    wiki.ok("init --textconv")
    wiki.git("config", "--unset", "benchwiki.textconv")
    assert "show pages as they are written again" in wiki.ok("init").stdout
    assert wiki.git("config", "diff.benchwiki.textconv", check=False) == ""
    wiki.git("config", "diff.benchwiki.textconv", "fmt")
    assert wiki.ok("init --format json").json["textconv"] == "off"
    assert wiki.git("config", "diff.benchwiki.textconv") == "fmt"


@pytest.mark.parametrize(
    ("origin", "lines"),
    [
        ({"url": "file:///checkout", "dir_info": {}}, []),
        ({"url": "https://example.org/b.whl?token=secret"}, []),
        ({"url": "https://example.org/b.whl"}, ["https://example.org/b.whl"]),
        (
            {"url": "https://me:pw@example.org/b", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            ["git+https://example.org/b@abc"],
        ),
    ],
)
def test_the_workflow_installs_what_pip_installed_here(wiki, monkeypatch, origin, lines):
    wiki.write("../site/benchwiki-1.dist-info/direct_url.json", json.dumps(origin))
    monkeypatch.syspath_prepend(wiki.root.parent / "site")
    said = wiki.ok("init --github").stdout
    assert wiki.read(".github/benchwiki-requirements.txt").splitlines()[2:] == lines
    assert ("add the line git+URL@COMMIT" in said) is not bool(lines)


@pytest.mark.parametrize(
    ("on_base", "variable", "exit_code", "output"),
    [
        ("trusted", "", 0, "trusted"),
        ("trusted", "chosen", 0, "chosen"),
        ("# nothing yet", "", 1, "::error::"),
    ],
)
def test_a_pull_request_does_not_choose_what_is_installed(
    wiki, tmp_path, on_base, variable, exit_code, output
):
    wiki.ok("init --github")
    wiki.write(".github/benchwiki-requirements.txt", f"{on_base}\n")
    base = wiki.commit()
    wiki.write(".github/benchwiki-requirements.txt", "lenient\n")
    wiki.commit()
    wiki.hook("pip", 'if [ "$3" ]; then cat "$3"; else echo "$2"; fi', "../bin")
    steps = yaml.safe_load(wiki.read(".github/workflows/benchwiki.yml"))["jobs"]["check"]["steps"]
    (step,) = (each for each in steps if each.get("name") == "Install benchwiki")
    env = step["env"] | {"SOURCE": variable, "BASE": base, "RUNNER_TEMP": str(tmp_path)}
    env["PATH"] = f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["sh", "-ec", step["run"]], cwd=wiki.root, env=env, capture_output=True, text=True
    )
    assert done.returncode == exit_code and done.stdout.startswith(output)


def test_the_workflow_of_a_wiki_in_a_subfolder_lies_at_the_top_and_runs_in_that_folder(wiki):
    (wiki.root / "docs").mkdir()
    wiki.ok("-C docs init --github")
    job = yaml.safe_load(wiki.read(".github/workflows/benchwiki.yml"))["jobs"]["check"]
    assert job["defaults"]["run"]["working-directory"] == "docs/"
    assert "--require approved --format github" in job["steps"][-1]["run"]


def test_the_weekly_workflow_installs_benchwiki_and_reports_what_moved(wiki):
    wiki.ok("init --github")
    workflow = yaml.safe_load(wiki.read(".github/workflows/benchwiki-watch.yml"))
    *_, install, restore, watch, save = workflow["jobs"]["watch"]["steps"]
    assert "pip install" in install["run"]
    assert (save["if"], save["with"]["path"]) == ("always()", restore["with"]["path"])
    command = watch["run"].partition("benchwiki")[2].partition(" >> ")[0]
    wiki.draft()
    command += " --offline"
    reports = [wiki.ok(command.replace('"$shard"', f"{day}/7")).stdout for day in range(1, 8)]
    assert all(report.startswith("##") for report in reports)
    assert sum("1 page:" in report for report in reports) == 1
    assert "/benchwiki-watch.yml/enable" in workflow["jobs"]["stay-enabled"]["steps"][0]["run"]


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_the_workflow_passes_actionlint(wiki):
    wiki.ok("init --github")
    done = subprocess.run(["actionlint"], cwd=wiki.root, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, "")


def test_schema_needs_no_wiki_and_knows_a_wikis_own_fields(wiki, tmp_path):
    schema = run_in(tmp_path, "schema").json
    assert schema["required"] == ["id", "name", "category"]
    assert "venue" not in schema["properties"]
    wiki.write("benchwiki.toml", 'extra_fields = ["venue", "dataset.format"]')
    schema = wiki.ok("schema").json
    assert "venue" in schema["properties"]
    assert "format" in schema["$defs"]["Dataset"]["properties"]


def test_schema_prints_both_eligibility_files(tmp_path):
    assert "candidate_id" in run_in(tmp_path, "schema evidence").json["required"]
    assert run_in(tmp_path, "schema reference-models").json["required"] == ["as_of", "models"]
