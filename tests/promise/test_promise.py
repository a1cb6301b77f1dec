"""The promise, held against random play by several people in a real repository.

Every published word was signed by one person and approved by another, and the record says who and
when. It is the latest approval, and was neither withdrawn nor retracted. Redirects lead to
published records, a duplicate stays published until its merge is approved, and evidence that was
edited since its review vouches for nothing.

Each game is decided by its number. For more of them:

    PROMISE_GAMES=100:200 pytest -m long -s tests/promise
"""

import os
import shutil
from collections import Counter
from random import Random

import pytest

from tests.promise.game import PAGES, Game
from tests.promise.moves import MOVES
from tests.support.evidence import EVIDENCE, EXAMPLE, MODELS, REFERENCE
from tests.support.wiki import Wiki

LONG_RUN = range(*map(int, os.environ.get("PROMISE_GAMES", "0:30").split(":")))
MOVES_IN_A_GAME = 16


@pytest.fixture(scope="module")
def seen():
    counts = Counter()
    yield counts
    print("", *sorted(counts.items()), sep="\n")


def test_only_the_latest_approval_by_two_people_is_published(seen, tmp_path, calendar):
    play(2, seen, tmp_path, calendar)


@pytest.mark.long
@pytest.mark.parametrize("number", LONG_RUN)
def test_the_promise_holds_in_many_games(number, seen, tmp_path, calendar):
    play(number, seen, tmp_path, calendar)


def play(number, seen, tmp_path, calendar):
    wiki = Wiki.create(tmp_path / "game" / "wiki", calendar)
    if number % 3:  # the others merge by lines, as a hosting service does
        wiki.ok("init")
    game = Game(wiki, Random(number), seen)
    for page in PAGES:
        game.draft(page)
    wiki.write(REFERENCE, MODELS)
    wiki.write(EVIDENCE, EXAMPLE)
    wiki.commit()
    game.sign_off("sums", "lead editor", "checker")
    game.sign_evidence("checker")
    wiki.git("branch", "topic")
    played = []
    try:
        for move in game.random.choices(MOVES, k=MOVES_IN_A_GAME):
            played.append(move.__name__)
            move(game)
            game.release_and_judge()
    except Exception as error:
        error.add_note(f"After {', '.join(played)} in {wiki.root}")
        raise
    shutil.rmtree(wiki.root.parent)
