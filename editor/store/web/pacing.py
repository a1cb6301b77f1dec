"""Spaces out the requests to one host, tries them again, and knows when to leave it alone."""

import os
from asyncio import Semaphore, sleep
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import TypeVar

from editor.store.copies import NOT_TRIED
from editor.store.web import github_token
from editor.store.web.addresses import is_loopback
from editor.store.web.failure import (
    Blocked,
    Busy,
    Failure,
    Limited,
    NoConnection,
    NotTried,
    Transient,
)
from editor.store.web.hosts import rate_limits_for

_T = TypeVar("_T")
ATTEMPTS = 3
_AT_ONCE_UNPACED = 4
_FAILED_CONNECTIONS = 2 * ATTEMPTS  # in a row, after which a host counts as down


class Pacer:
    """Gives requests to one host their turns.

    All pacers of a run share `blocks`, which tells why an owner's hosts are left alone.
    """

    def __init__(self, host: str, blocks: dict[str, str]) -> None:
        self._host, self._limits, self._blocks = host, rate_limits_for(host), blocks
        self._is_paced = os.environ.get("BENCHWIKI_PACING") != "off" and not is_loopback(host)
        self.at_once = 1 if self._is_paced else _AT_ONCE_UNPACED
        self._turns = Semaphore(self.at_once)
        self._not_before = 0.0
        self._failed_connections = 0
        self._given_up = ""  # why nothing more is asked in this run

    async def run(self, path: str, request: Callable[[], Awaitable[_T]]) -> _T:
        """Make the request for this path in its turn, and again after a transient failure."""
        gap = self._limits.gap_after(path) if self._is_paced else 0
        async with self._turns:
            for attempt in range(1, ATTEMPTS + 1):
                if why := await self._wait():
                    raise NotTried(f"{NOT_TRIED}: {why}") if attempt == 1 else Limited(why)
                try:
                    result = await request()
                except Failure as failure:
                    self._heed(failure, is_last=attempt == ATTEMPTS)
                    self._hold_off(gap * 2**attempt)
                else:
                    self._failed_connections = 0
                    break
                finally:
                    self._hold_off(gap)
        return result

    async def _wait(self) -> str:
        """Wait for the next turn, or say why there is none."""
        while not (why := self._given_up or self._blocks.get(self._limits.owner, "")):
            if (left := self._not_before - monotonic()) <= 0:
                break
            await sleep(left)
        return why

    def _heed(self, failure: Failure, is_last: bool) -> None:
        """Note what a failure says of the host, and raise unless it is to be tried again."""
        is_down = isinstance(failure, NoConnection)
        self._failed_connections = self._failed_connections + 1 if is_down else 0
        if self._failed_connections >= _FAILED_CONNECTIONS:
            self._given_up = failure.why
        if isinstance(failure, Blocked):
            self._given_up = failure.why
            if self._limits.owner:
                self._blocks[self._limits.owner] = failure.why
        if isinstance(failure, Busy):
            self._back_off(failure, is_last)
        if is_last or not isinstance(failure, Transient):
            raise failure

    def _back_off(self, busy: Busy, is_last: bool) -> None:
        """Arrange to wait as the host asks, or else leave it alone."""
        why = busy.why
        if (busy.seconds or 0) > self._limits.patience:
            why = f"its host asks for a pause of {(busy.seconds or 0) / 60:.0f} min"
        elif not is_last and not (busy.seconds is None and self._limits.owner):
            self._hold_off(busy.seconds or 0)
            return
        if self._host == "api.github.com" and not github_token.token():
            why += f"; with {github_token.VARIABLE} set, it allows more requests"
        self._given_up = why
        raise Limited(why)

    def _hold_off(self, seconds: float) -> None:
        self._not_before = max(self._not_before, monotonic() + seconds)
