"""How much one server takes on. docs/hosting.md states each of these."""

import asyncio
import time

from ...engine import Refusal
from ...locale import N_

ROOMS = 200
KEEP_HOURS = 24  # after a room's last change

CONNECTIONS = 800
STRANGERS_PER_ADDRESS = 300  # connections that have not yet said who they are
WINDOWS_PER_GUEST = 4
WINDOWS_PER_HOST = 20
GREETING_SECONDS = 10
STALLED_SECONDS = 20

GUEST_MESSAGE_BYTES = 4_000
HOST_MESSAGE_BYTES = 500_000
MESSAGE_BURST = 60
MESSAGES_PER_SECOND = 30

WRONG_CODES = 30
WRONG_CODES_PER_SECOND = 0.5
SLOWED_TRIES_PER_SECOND = 5
LONGEST_WAIT_SECONDS = 30


class TooMany(Refusal):
    def __init__(self) -> None:
        super().__init__(
            N_("Too many wrong codes were tried from here. Check yours, and try again.")
        )


class Allowance:
    """A token bucket: a burst, then a steady rate."""

    def __init__(self, burst: float, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._left, self._counted = burst, time.monotonic()

    @property
    def left(self) -> float:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._per_second)
        self._counted = now
        return self._left

    def take(self) -> bool:
        if self.left < 1:
            return False
        self._left -= 1
        return True


class Guesses:
    """Slows an address that has tried many wrong codes.

    A whole class may share that address, so a right code still gets in. It waits in the same
    queue as the wrong ones, or a quick answer would give it away.
    """

    def __init__(self) -> None:
        self._wrong: dict[str, Allowance] = {}
        self._next_turn: dict[str, float] = {}

    async def wait_turn(self, address: str) -> None:
        now = time.monotonic()
        turn = max(now, self._next_turn.get(address, now))
        if turn == now and (address not in self._wrong or self._wrong[address].left >= 1):
            return
        if turn - now > LONGEST_WAIT_SECONDS:
            raise TooMany
        self._next_turn[address] = turn = turn + 1 / SLOWED_TRIES_PER_SECOND
        await asyncio.sleep(turn - now)

    def count_wrong(self, address: str) -> None:
        fresh = Allowance(WRONG_CODES, WRONG_CODES_PER_SECOND)
        if not self._wrong.setdefault(address, fresh).take():
            raise TooMany

    def forget_idle(self) -> None:
        self._wrong = {key: it for key, it in self._wrong.items() if it.left < WRONG_CODES}
        self._next_turn = {key: it for key, it in self._next_turn.items() if key in self._wrong}
