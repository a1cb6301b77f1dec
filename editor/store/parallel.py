"""Spreads work over the machine's cores."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, starmap
from typing import Any, TypeVar

from editor.store.interrupts import uninterrupted

Result = TypeVar("Result")
Batch = list[tuple[Any, ...]]

_BATCH = 16
_WORTH_A_FORK = 64
_MAX_WORKERS = 8
_function: Callable[..., Any] | None = None  # in a worker, what it was forked to run


def map_on_all_cores(
    function: Callable[..., Result], calls: Iterable[tuple[Any, ...]], count: int
) -> Iterator[Result]:
    """Yield `function(*call)` for each call, in order, holding few calls in memory at a time.

    The function is not pickled, so it may read whatever it can reach, such as a view. What it
    changes in memory is lost. A small job runs in the calling thread, as does any job where a
    fork is unsafe.
    """
    workers = min(_cores(), _MAX_WORKERS)
    if not _can_fork() or workers < 2 or count < _WORTH_A_FORK:
        return starmap(function, calls)
    return _forked(function, iter(calls), workers)


def at_end_of_worker(action: Callable[[], None]) -> None:
    """In a worker, have this done as it ends. It never leaves its parent's `with` blocks."""
    if _function:
        from multiprocessing.util import Finalize

        Finalize(None, action, exitpriority=0)


def _can_fork() -> bool:
    return sys.platform == "linux" and threading.enumerate() == [threading.current_thread()]


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _forked(
    function: Callable[..., Result], calls: Iterator[tuple[Any, ...]], workers: int
) -> Iterator[Result]:
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    # The first call is made here, so that all workers inherit what it imports and looks up.
    pending = deque([Future[list[Result]]()])
    pending[0].set_result(list(starmap(function, islice(calls, 1))))
    with ProcessPoolExecutor(workers, get_context("fork"), _start_worker, (function,)) as pool:
        while batch := list(islice(calls, _BATCH)):
            with uninterrupted():  # also for a worker that has not set its own handlers yet
                pending.append(pool.submit(_run, batch))
            if len(pending) > 3 * workers:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()


def _run(batch: Batch) -> list[Any]:
    assert _function
    return list(starmap(_function, batch))


def _start_worker(function: Callable[..., Any]) -> None:
    """Make a forked worker leave Ctrl-C to its parent, and end if the parent is killed."""
    from multiprocessing import parent_process

    global _function
    _function = function

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    gc.freeze()  # a collection would touch, and so copy, all that is shared with the parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=end_with_parent, daemon=True).start()
