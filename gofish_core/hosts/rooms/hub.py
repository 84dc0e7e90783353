"""All the rooms of one server: opening, finding and expiring them."""

import asyncio
from collections import Counter
from contextlib import suppress

from ...engine import Refusal
from ...locale import N_, gettext
from ...rooms.kinds import KINDS
from ...rooms.room import HOST
from . import limits
from .invites import CODE_LENGTH, fingerprint, new_secret
from .live import LiveRoom, farewell
from .store import Gone, Removed, Store, StoredRoom, Unavailable
from .workers import Workers

SWEEP_SECONDS = 60
CROWD = 40  # connections
LOST = N_("This room has ended, or was lost when the host's file of rooms was damaged.")


class Hub:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.connections = 0
        self.strangers: Counter[str] = Counter()
        self._guesses = limits.Guesses()
        self._live: dict[str, LiveRoom] = {}
        self._workers = Workers(lambda: self.connections > CROWD)
        store.in_use = lambda: {
            code: it.record for code, it in self._live.items() if not it.is_closed
        }

    async def open(self, kind: str, wishes: object) -> tuple[str, str]:
        """A new room's code, and its host's secret."""
        if kind not in KINDS:
            raise Refusal("There is no such kind of room.")
        room = await self._workers.think(lambda: KINDS[kind].opened(wishes))
        secret = new_secret()
        return await self.store.add(StoredRoom(room, {fingerprint(secret): HOST})), secret

    async def find(self, code: str, address: str) -> LiveRoom:
        """The room with a code, for someone who may be guessing."""
        await self._guesses.wait_turn(address)
        live = await self._load(code)
        if live is None:
            self._guesses.count_wrong(address)
            raise Gone("No room has that code. Check it with the host: the room may have ended.")
        return live

    async def recognise(self, code: str, secret: str, address: str) -> tuple[LiveRoom, int]:
        """The room and the member that a secret belongs to. A right one never waits."""
        live = await self._load(code)
        if live is None or live.member_with(secret) is None:
            await self._guesses.wait_turn(address)
            if live := await self._load(code):
                await live.reload()
        member = live.member_with(secret) if live else None
        if live is None or member is None:
            with suppress(limits.TooMany):
                self._guesses.count_wrong(address)
            if live:
                raise Removed.as_is(farewell("removed"))
            raise Gone.as_is(gettext(LOST) if self.store.was_damaged else farewell("lost"))
        return live, member

    async def sweep(self) -> None:
        """Delete the rooms whose time is up, and put away those that nobody is in."""
        self._guesses.forget_idle()
        loaded = dict(self._live)
        with suppress(Unavailable):
            kept = await self.store.expire()
            for code, live in loaded.items():
                if code not in kept or live.is_idle:
                    self._live.pop(code, None)
                    live.close()

    async def sweep_for_ever(self) -> None:
        while True:
            await self.sweep()
            await asyncio.sleep(SWEEP_SECONDS)

    async def _load(self, code: str) -> LiveRoom | None:
        if code in self._live and self._live[code].is_closed:
            del self._live[code]
        if code not in self._live and len(code) == CODE_LENGTH:
            record = await self.store.load(code)
            if record and code not in self._live:
                self._live[code] = LiveRoom(code, record, self.store, self._workers)
        return self._live.get(code)
