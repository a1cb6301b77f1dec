import os
import shlex
import shutil
import sys

import pytest

from tests.safety.keys import Keys
from tests.safety.saboteur import Saboteur


@pytest.fixture(scope="session")
def saboteur():
    if sys.platform != "linux":
        pytest.skip("only Linux lets a test adopt the processes that a command leaves behind")
    server = Saboteur()
    yield server
    server.close()


@pytest.fixture
def keys(tmp_path, monkeypatch):
    if not shutil.which("ssh-keygen"):
        pytest.skip("OpenSSH is not installed")
    ring = Keys(tmp_path / "keys", monkeypatch)
    yield ring
    ring.close()


@pytest.fixture
def installed(tmp_path, wiki, monkeypatch):
    """`benchwiki` on the PATH, for hooks and aliases, under the fixed clock."""
    wiki.hook("benchwiki", f'exec {shlex.join(wiki.command_line(""))} "$@"', "../bin")
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
