"""Slow work, kept off the loop that answers clicks."""

import asyncio
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import TypeVar

T = TypeVar("T")

THREADS = 4
CHORES_SHARE = 0.25  # of the time, on a crowded server


class Workers:
    """Threads share Python's lock with the loop, and slow it while they run.

    So chores, which no game waits for, go one at a time, and in a crowd they rest in between.
    """

    def __init__(self, is_crowded: Callable[[], bool]) -> None:
        self._is_crowded = is_crowded
        self._threads = ThreadPoolExecutor(THREADS, "gofish-think")
        self._chore_turn = asyncio.Lock()
        self._rested_at = 0.0

    async def think(self, job: Callable[[], T]) -> T:
        # While a thread runs, each write to a socket waits this long for the lock.
        sys.setswitchinterval(0.0002)
        return await asyncio.wrap_future(self._threads.submit(copy_context().run, job))

    async def chore(self, job: Callable[[], T]) -> T:
        async with self._chore_turn:
            if not self._is_crowded():
                return await self.think(job)
            await asyncio.sleep(self._rested_at - time.monotonic())
            start = time.monotonic()
            result = await self.think(job)
            self._rested_at = start + (time.monotonic() - start) / CHORES_SHARE
            return result
