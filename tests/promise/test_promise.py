"""The promise, held against random play by several people in a real repository.

The same files give the same records. Every published word was approved by someone who did not write
it. No objection is lost, and no retracted words return. A superseded approval comes back only by a
revert, or by a merge that `check --since` refuses. An approval that nothing contests is published.

`play.py` says how to play more games.
"""

import pytest

from tests.promise.play import play

# Rival approvals in a merge, and a cherry-pick of which nothing is kept.
SETTLED = [pytest.param(seed, marks=pytest.mark.long) for seed in (893, 978)]


@pytest.mark.parametrize("seed", [*range(5), *SETTLED])
def test_the_promise_holds_in_a_random_game(seed, tmp_path, calendar):
    assert play(seed, tmp_path, calendar)["releases"]
