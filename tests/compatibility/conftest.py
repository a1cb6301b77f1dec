from pathlib import Path

import pytest


@pytest.fixture
def commit():
    """The released commit whose files are opened. A test module may name another."""
    return "879b341"


@pytest.fixture
def stored(commit):
    """The folder of what that commit made."""
    return Path(__file__).with_name(commit)


@pytest.fixture
def old_wiki(wiki, stored):
    """The stored wiki on its branch `main`, with its other branches and both tags."""
    wiki.git("fetch", "--update-head-ok", str(stored / "wiki.bundle"), "refs/*:refs/*")
    wiki.git("reset", "--hard")
    return wiki
