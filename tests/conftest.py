from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

SHARED_DATA = Path(__file__).parents[2] / "shared" / "data"

_untimed = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_untimed)
settings.register_profile("thorough", max_examples=2000, derandomize=True, **_untimed)
settings.load_profile("quick")


@pytest.fixture
def shared_data():
    if not SHARED_DATA.is_dir():
        pytest.skip("the files of the ModelSpec wiki are not beside this checkout")
    return SHARED_DATA
