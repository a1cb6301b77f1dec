"""Fetches many sources: several hosts at once, and each host at its own pace."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import NamedTuple

import httpx

from editor.store.copies import Outcome
from editor.store.web.client import Client, open_http
from editor.store.web.failure import Failure, Limited, NotTried
from editor.store.web.hosts import Part, Request, requests_for
from editor.store.web.pacing import Pacer

_AT_ONCE = 12
_WAITING = 8  # answers that may wait for the caller, which bounds the memory
_BAD_URL = (ValueError, httpx.InvalidURL)

Held = Callable[[str], list[Part]]


class Answer(NamedTuple):
    """The files that a URL gave, or why it gave none."""

    url: str
    outcome: Outcome
    why: str = ""
    parts: tuple[Part, ...] = ()
    is_limited: bool = False  # its host is left alone for the rest of the run
    is_tried: bool = True


def fetch_all(
    urls: Sequence[str], held: Held, *, allow_private: bool
) -> Generator[Answer, None, None]:
    """Yield an answer for each URL as it comes. `held` gives the files of a URL's last copy.

    Requests run in a thread of their own, so a slow caller makes none of them time out.
    Closing the iterator cancels them.
    """
    answers: SimpleQueue[Answer | BaseException] = SimpleQueue()
    room = asyncio.Semaphore(_WAITING)

    async def work(client: Client, lanes: Iterator[Iterator[str]]) -> None:
        for lane in lanes:
            for url in lane:
                answer = await _fetch(client, url, held)
                await room.acquire()
                answers.put(answer)

    async def run() -> None:
        try:
            async with open_http() as http, asyncio.TaskGroup() as group:
                client = Client(http, allow_private=allow_private)
                lanes = _lanes(client, urls)
                for _ in range(_AT_ONCE):
                    group.create_task(work(client, lanes))
        except Exception as error:
            answers.put(error.exceptions[0] if isinstance(error, ExceptionGroup) else error)

    loop = asyncio.new_event_loop()
    task = loop.create_task(run())
    thread = threading.Thread(target=_run_until_done, args=(loop, task), daemon=True)
    thread.start()
    try:
        for _ in urls:
            if isinstance(answer := answers.get(), BaseException):
                raise answer
            loop.call_soon_threadsafe(room.release)
            yield answer
    except BaseException:
        loop.call_soon_threadsafe(task.cancel)
        raise
    finally:
        thread.join()
        loop.close()


def _run_until_done(loop: asyncio.AbstractEventLoop, task: asyncio.Task[None]) -> None:
    with suppress(asyncio.CancelledError):
        loop.run_until_complete(task)
    loop.run_until_complete(loop.shutdown_asyncgens())


def _lanes(client: Client, urls: Sequence[str]) -> Iterator[Iterator[str]]:
    """Yield each host's URLs once for each request that it takes at a time, busiest first."""
    by_host: dict[Pacer | None, list[str]] = defaultdict(list)
    for url in urls:
        try:
            by_host[client.pacer(httpx.URL(requests_for(url)[0].url))].append(url)
        except _BAD_URL:
            by_host[None].append(url)
    for pacer, own in sorted(by_host.items(), key=lambda item: -len(item[1])):
        yield from [iter(own)] * (pacer.at_once if pacer else 1)


async def _fetch(client: Client, url: str, held: Held) -> Answer:
    try:
        known = {part.served_at: part for part in held(url)}
        return Answer(url, Outcome.OK, parts=await _parts(client, url, known))
    except Failure as failure:
        is_limited, is_tried = isinstance(failure, Limited), not isinstance(failure, NotTried)
        return Answer(url, failure.outcome, failure.why, (), is_limited, is_tried)
    except _BAD_URL:
        return Answer(url, Outcome.UNREACHABLE, "it is not a web address, or redirects to none")


async def _parts(client: Client, url: str, known: dict[str, Part]) -> tuple[Part, ...]:
    main, *others = requests_for(url)
    try:
        parts = [await client.get(main, known)]
    except Failure as failure:
        if main.url == url or failure.outcome is Outcome.UNREACHABLE:
            raise
        # A repository without a README is not dead. Only the cited URL can say that.
        try:
            return (await client.get(Request(url), known),)
        except Failure as second:
            # A gated repository's page can answer just as a missing one's does.
            raise (failure if second.outcome is Outcome.DEAD else second) from None
    for request in others:
        try:
            parts.append(await client.get(request, known))
        except Failure as failure:
            # Without a part that is only out of reach, its facts would seem to have gone.
            if failure.outcome is not Outcome.DEAD:
                raise
    return tuple(parts)
