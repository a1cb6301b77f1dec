import compileall
import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support.browser import _launched, axe, chromium  # noqa: F401
from tests.support.desk import browse, desk, open_desk  # noqa: F401
from tests.support.network import keep_to_loopback
from tests.support.server import Server
from tests.support.wiki import PROJECT, Calendar, Wiki

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"

_untimed = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=30, derandomize=True, **_untimed)
settings.register_profile("thorough", max_examples=2000, derandomize=True, **_untimed)
settings.load_profile("quick")


def pytest_sessionstart(session):
    """Under PYTHONDONTWRITEBYTECODE, every process that a test starts would compile the package."""
    if not hasattr(session.config, "workerinput"):  # once, before any worker starts
        compileall.compile_dir(PROJECT / "editor", quiet=2)


@pytest.hookimpl(tryfirst=True)  # before `-m` selects
def pytest_collection_modifyitems(items):
    """Every test in a browser is a long one."""
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.long)


@pytest.fixture
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the files of the ModelSpec wiki are not beside this checkout")
    return SHARED_DATA


@pytest.fixture(autouse=True)
def isolated_environment(monkeypatch, tmp_path_factory):
    """No test sees the machine's Git configuration, agent or terminal settings."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "SSH_", "XDG_")) or name in ("SOURCE_DATE_EPOCH", "NO_COLOR"):
            monkeypatch.delenv(name)
    for name in ("EMAIL", "PAGER", "LESS", "GITHUB_TOKEN", "HF_TOKEN", "BENCHWIKI_PACING"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path_factory.getbasetemp()))


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch, request):
    """A test that reaches beyond this machine is stopped, and fails even if the error is caught."""
    if request.path.name != "test_install.py":  # whose pip may need a proxy
        for name in [name for name in os.environ if name.upper().endswith("_PROXY")]:
            monkeypatch.delenv(name)
    reached = keep_to_loopback(monkeypatch.setattr)
    yield
    assert not reached, f"the test tried to reach {reached}"


@pytest.fixture(autouse=True)
def calendar(monkeypatch):
    """The fixed clock. Set `calendar.today`, or call `calendar.advance(days)`."""
    fixed = Calendar()
    monkeypatch.setattr("editor.store.clock.now", fixed.now)
    return fixed


@pytest.fixture
def wiki(tmp_path, calendar):
    """An empty repository, whose Git user is `maintainer`."""
    return Wiki.create(tmp_path / "wiki", calendar)


@pytest.fixture
def upgraded(wiki):
    """A wiki as `init` starts it, in which nothing is read from history."""
    wiki.write("benchwiki.toml", "format = 2\n")
    wiki.commit("Start the wiki")
    return wiki


@pytest.fixture
def server():
    """A web server on the loopback address. See tests/support/server.py."""
    with Server() as running:
        yield running
