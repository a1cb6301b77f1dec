import posixpath
from pathlib import PurePosixPath
from textwrap import dedent

import pytest

from editor.errors import Unreadable, UsageError
from editor.sources.prefill.reading import read_prefill


@pytest.fixture
def prefill():
    """Reads the first file of a dict of paths to text."""

    def run(files):
        def read(path):
            content = files.get(posixpath.normpath(path))
            if content is None:
                raise UsageError(f"{path} cannot be opened: No such file or directory")
            return content if isinstance(content, bytes) else dedent(content).encode()

        return read_prefill(PurePosixPath(next(iter(files))), read)

    return run


@pytest.fixture
def refusal(prefill):
    def run(files):
        with pytest.raises(Unreadable) as caught:
            prefill(files)
        assert caught.value.finding.fix
        return caught.value.finding

    return run
