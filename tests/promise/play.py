"""Plays games by their seeds. For seeds 0 to 1999 on two processes:

python -m tests.promise.play 0 2000 --processes 2
"""

import argparse
import os
import shutil
import sys
import tempfile
import traceback
from collections import Counter
from functools import partial
from multiprocessing import Pool
from pathlib import Path
from random import Random
from unittest.mock import patch

from tests.promise import moves
from tests.promise.game import Game
from tests.promise.judge import PAGES
from tests.support.wiki import Calendar, Wiki

ROUNDS = 2


def play(seed, folder, calendar):
    """Play one game, and count what happened in it. Games that share a folder share their start."""
    is_older = seed % 5 == 0
    game = _start(folder, calendar, Random(seed), is_older)
    try:
        for move in _moves(game, is_older):
            game.story.append(f"{move.__name__} on {game.branch}")
            game.seen[move.__name__] += 1
            move(game)
            if move is not Game.switch:
                game.judge()
    except Exception as error:
        error.add_note("\n".join([f"In game {seed}:", *game.story]))
        raise
    return game.seen


def _moves(game, is_older):
    """In each round, people work on both branches, and Git is then used on the outcome."""
    for number in range(ROUNDS):
        for _ in range(game.pick(1, 2, 2, 3)):
            yield game.pick(*moves.EDITS)
            if game.pick(True, True, False):
                yield Game.switch
        if is_older and number == 0:
            yield moves.upgrade
        else:
            yield game.pick(*moves.MERGES, *moves.REWRITES)
    yield game.pick(moves.let_a_writer_approve, moves.merge, moves.squash)


_starts = {}


def _start(folder, calendar, random, is_older):
    """Begin with two approved pages. An older wiki has neither copies nor a format."""
    start, root = folder / f"start-{is_older}", folder / "game" / "wiki"
    if start not in _starts:
        first = Game(Wiki.create(start, calendar), random=None)
        first.wiki.ok("init")
        for page in PAGES:
            first.wiki.draft(page)
        first.wiki.commit()
        for page in PAGES:
            assert first.sign(page, "lead editor") and first.approve(page, "checker")
        if is_older:
            first.wiki.write("benchwiki.toml", "")
            shutil.rmtree(start / ".approved")
            first.wiki.commit()
        first.git("branch", "topic")
        first.git("gc", "--quiet")
        _starts[start] = first.deeds["main"]
    shutil.rmtree(root.parent, ignore_errors=True)
    shutil.copytree(start, root)
    game = Game(Wiki(root, calendar), random)
    game.wiki.git("update-index", "--refresh")
    game.deeds = dict.fromkeys(game.deeds, _starts[start])
    return game


def _outcome(folder, seed):
    calendar = Calendar()
    with patch("editor.store.clock.now", calendar.now):
        try:
            return seed, play(seed, folder / str(os.getpid()), calendar), ""
        except Exception:
            return seed, Counter(), traceback.format_exc(limit=-3)


def main():
    parser = argparse.ArgumentParser(description="Play the games from FIRST up to END.")
    parser.add_argument("first", type=int)
    parser.add_argument("end", type=int, help="the first seed that is not played")
    parser.add_argument("--processes", type=int, default=1)
    options = parser.parse_args()
    os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
    seeds, seen, failed = range(options.first, options.end), Counter(), []
    with tempfile.TemporaryDirectory() as folder, Pool(options.processes) as pool:
        outcomes = pool.imap_unordered(partial(_outcome, Path(folder)), seeds)
        for count, (seed, counts, failure) in enumerate(outcomes, 1):
            seen += counts
            if failure:
                failed.append(seed)
                print(failure, flush=True)
            if count % 20 == 0:
                print(f"{count} of {len(seeds)} played, {len(failed)} failed", flush=True)
        pool.close()
        pool.join()
    print(", ".join(f"{what}: {count}" for what, count in sorted(seen.items())))
    print(f"{len(seeds)} games, {len(failed)} failed", *sorted(failed))
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
