"""Spaces out the requests to one host, tries them again, and knows when to leave it alone."""

import os
from asyncio import Semaphore, sleep
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import TypeVar

from editor.store.web import github_token
from editor.store.web.addresses import is_loopback
from editor.store.web.failure import Busy, Failure, NoConnection, Transient
from editor.store.web.hosts import rate_limits_for

_T = TypeVar("_T")
ATTEMPTS = 3
_AT_ONCE_UNPACED = 4
_FAILED_CONNECTIONS = 2 * ATTEMPTS  # in a row, after which a host counts as down


class Pacer:
    """Gives requests to one host their turns."""

    def __init__(self, host: str) -> None:
        self._host = host
        self._limits = rate_limits_for(host)
        is_paced = os.environ.get("BENCHWIKI_PACING") != "off" and not is_loopback(host)
        self._gap = self._limits.gap if is_paced else 0
        self.at_once = 1 if is_paced else _AT_ONCE_UNPACED
        self._turns = Semaphore(self.at_once)
        self._not_before = 0.0
        self._refusals = self._failed_connections = 0
        self._given_up = ""  # why nothing more is asked in this run

    async def run(self, request: Callable[[], Awaitable[_T]]) -> _T:
        """Make the request in its turn, and again after a transient failure."""
        async with self._turns:
            for attempt in range(1, ATTEMPTS):
                try:
                    return await self._attempt(request)
                except Transient:
                    self._hold_off(self._gap * 2**attempt)
            return await self._attempt(request)

    async def _attempt(self, request: Callable[[], Awaitable[_T]]) -> _T:
        while not self._given_up and (left := self._not_before - monotonic()) > 0:
            await sleep(left)
        if self._given_up:
            raise Failure(self._given_up)
        try:
            result = await request()
        except Busy as busy:
            raise self._back_off(busy) from None
        except NoConnection as failure:
            self._failed_connections += 1
            if self._failed_connections >= _FAILED_CONNECTIONS:
                self._given_up = failure.why
            raise
        finally:
            self._hold_off(self._gap)
        self._refusals = self._failed_connections = 0
        return result

    def _back_off(self, busy: Busy) -> Failure:
        """Arrange to wait as the host asks, or else return a failure that is not tried again."""
        seconds = self._limits.pause if busy.seconds is None else busy.seconds
        if seconds <= self._limits.patience:
            self._hold_off(seconds)
            return busy
        why = f"its host asks for a pause of {seconds / 60:.0f} min"
        if self._host == "api.github.com" and not github_token.token():
            why += f"; with {github_token.VARIABLE} set, it allows more requests"
        self._refusals += 1
        if self._refusals >= self._limits.refusals:
            self._given_up = why
        return Failure(why)

    def _hold_off(self, seconds: float) -> None:
        self._not_before = max(self._not_before, monotonic() + seconds)
