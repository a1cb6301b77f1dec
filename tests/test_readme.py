"""The README's commands as they stand there, with this checkout in place of an installation."""

import shlex
import shutil
from datetime import date

import pytest

from tests.support.readme import README, commands_in, run, take_the_tour
from tests.support.wiki import PROJECT


def set_up_venv(wiki, folder):
    """Make a `.venv` that counts as installed, whose `benchwiki` runs under the fixed clock."""
    wiki.write(folder / ".venv/bin/activate", f'PATH="{folder}/.venv/bin:$PATH"\n')
    launch = f"PYTHONPATH={shlex.quote(str(PROJECT))} exec {shlex.join(wiki.command_line(''))}"
    wiki.hook("benchwiki", f'{launch} "$@"', folder / ".venv/bin")
    shutil.copy(PROJECT / "pyproject.toml", folder / ".venv/site.stamp")


@pytest.mark.long
def test_every_line_of_the_tour_runs_and_does_what_it_says(wiki, tmp_path, monkeypatch):
    set_up_venv(wiki, tmp_path)
    take_the_tour(tmp_path, monkeypatch)


@pytest.mark.long
def test_the_main_command_ends_with_a_site_twice_in_a_row_and_years_from_now(wiki):
    for folder in ("pages", "scripts"):
        shutil.copytree(PROJECT / folder, wiki.root / folder)
    for file in ("pyproject.toml", ".gitignore"):
        shutil.copy(PROJECT / file, wiki.root)
    wiki.commit()
    for year in (2027, 2040):
        wiki.calendar.today = date(year, 1, 1)
        set_up_venv(wiki, wiki.root)
        shown = run("sh", "-ec", commands_in(README).splitlines()[0], cwd=wiki.root)
        assert "site/index.html" in shown
        catalogue = wiki.read("site/index.html")
        assert sum(page.stem in catalogue for page in PROJECT.glob("pages/*.md")) == 5
        assert f"{year}-01-01" in wiki.read("release/manifest.json")
        assert wiki.git("status", "--porcelain") == ""
