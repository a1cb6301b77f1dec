"""The README's commands, run by a real shell."""

import re
import subprocess

from tests.support.wiki import PROJECT

README = (PROJECT / "README.md").read_text()


def commands_in(markdown):
    return "".join(re.findall(r"(?s)```\w*\n(.*?)```", markdown))


def run(*command, **options):
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def take_the_tour(folder, monkeypatch):
    """Run every line of the tour from a folder with a `.venv`. Return the wiki that it made."""
    (folder / "gitconfig").write_text("[user]\nname = newcomer\nemail = desk@example.org\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(folder / "gitconfig"))
    (folder / "tour").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder / "tour"))
    tour = commands_in(README.split("## A five-minute tour")[1].split("\n## ")[0])
    # `sh -e` overlooks a failure to the left of `&&`.
    shown = run("sh", "-ec", tour.replace(" && ", "; ") + "pwd", cwd=folder)
    promised = (
        "The page says 1391, the source 1,319",
        "Verified.",
        '"passage": "Sums is a set of 1,319 word problems."',
        "Your unsigned edits: sums",
        "Behind (1)",
    )
    assert [words for words in promised if words not in shown] == []
    assert re.findall(r'"measures": "Arithmetic in (\w+)', shown) == ["several", "many"]
    wiki = folder / shown.splitlines()[-1]
    assert any("in many steps" in page.read_text() for page in wiki.glob("site/**/*.html"))
    return wiki
