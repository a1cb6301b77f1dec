import pytest

from editor.errors import UsageError
from editor.upgrade.settings import with_format

ADDED = "# How the wiki is stored. `benchwiki init` keeps this up to date.\nformat = 2\n"
OLD = (
    "# Evidence counts only once `benchwiki review --evidence` has signed it. The default is"
    ' "typed".\nevidence_signoff = "bound"\n'
)
FIELD = 'fields.shelf]\ntype = "text"\n'
PROJECT = '[project]\ndescription = """\n[tool.benchwiki]\nformat = 1\n"""\n'
OWN, OTHER = "[tool.benchwiki]  # ours\n", "[tool.other]\nformat = 7\n"


@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("is_ended", [True, False])
@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("benchwiki.toml", 'stale  =  "block" # why\n', f'{ADDED}\nstale  =  "block" # why\n'),
        ("benchwiki.toml", f"[{FIELD}", f"{ADDED}\n[{FIELD}"),
        ("benchwiki.toml", f"# Ours.\n\n{OLD}", f"# Ours.\n\n{ADDED}"),
        ("benchwiki.toml", f'"format" = 1\n{OLD}ignore = []\n', "format = 2\nignore = []\n"),
        ("benchwiki.toml", OWN, OWN + ADDED),
        ("pyproject.toml", PROJECT + OWN + OTHER, PROJECT + OWN + ADDED + OTHER),
        ("pyproject.toml", OTHER + OWN + OLD, OTHER + OWN + ADDED),
        (
            "pyproject.toml",
            f"{OTHER}[tool.benchwiki.{FIELD}",
            f"{OTHER}[tool.benchwiki]\n{ADDED}\n[tool.benchwiki.{FIELD}",
        ),
    ],
)
def test_the_format_is_added_and_the_layout_kept(path, old, new, start, newline, is_ended):
    def saved(text):
        return (start + (text if is_ended else text[:-1]).replace("\n", newline)).encode()

    if "\n" not in old[:-1] and not is_ended:  # such a file shows no line ending
        newline = "\n"
    assert with_format(saved(old), path) == saved(new)


def test_an_empty_file_gets_only_the_format():
    assert with_format(b"", "benchwiki.toml") == ADDED.encode()


def test_settings_in_an_inline_table_are_refused_with_the_fix():
    with pytest.raises(UsageError) as refused:
        with_format(b'tool = {benchwiki = {stale = "block"}}\n', "benchwiki.toml")
    assert "on a line of its own" in refused.value.fix
