import pytest

from tests.support.older import OlderWiki


@pytest.fixture
def wiki(tmp_path, calendar):
    """An empty repository, in which signing leaves what it left before there were copies."""
    return OlderWiki.create(tmp_path / "wiki", calendar)
