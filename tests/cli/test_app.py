import re
from importlib import import_module
from inspect import getmembers, isfunction, signature
from pathlib import Path

import editor
from editor.cli.app import every_command
from tests.support.wiki import run_in


def test_every_command_that_a_feature_defines_is_registered():
    registered = {command.callback.__name__ for command in every_command().values()}
    defined = {
        name
        for file in Path(editor.__file__).parent.glob("*/commands.py")
        for name, function in getmembers(
            import_module(f"editor.{file.parent.name}.commands"), isfunction
        )
        if function.__module__ == f"editor.{file.parent.name}.commands"
        and re.search(r"Annotated", str(signature(function)))
    }
    assert registered == defined


def test_check_imports_neither_rich_nor_another_command_s_job(wiki, monkeypatch):
    wiki.draft()
    monkeypatch.setenv("PYTHONVERBOSE", "1")
    imports = wiki.run_apart("check").stderr
    assert "import 'editor.check.jobs.check'" in imports
    assert "import 'rich" not in imports
    assert "import 'editor.status.jobs.status'" not in imports


def test_the_help_lists_every_command_once_by_who_uses_it(wiki):
    sections = dict(re.findall(r"(?m)^(For .*):\n((?:  .*\n)+)", wiki.ok("--help").stdout))
    names = {who: re.findall(r"(?m)^  (\S+)", rows) for who, rows in sections.items()}
    assert len(names["For researchers, the five to learn first"]) == 5
    assert names["For reviewers"] == ["review", "desk"]
    listed = [name for each in names.values() for name in each]
    for_git = ["merge-driver", "textconv"]
    assert sorted(listed + for_git) == sorted({words.split()[0] for words in every_command()})


def test_no_description_is_cut_short(wiki):
    assert "..." not in wiki.ok("--help").stdout.partition("\n")[2]
    assert "..." not in wiki.ok("sources --help").stdout.partition("\n")[2]


def test_outside_a_wiki_the_bare_command_shows_the_help_and_how_to_start(wiki, tmp_path):
    (tmp_path / "plain").mkdir()
    for folder in (tmp_path / "plain", wiki.root):
        result = run_in(folder, "")
        assert result.exit_code == 0
        assert "For reviewers:" in result.stdout and "benchwiki init" in result.stdout
    wiki.draft()
    assert "Your drafts: sums" in run_in(tmp_path, "-C wiki").stdout
