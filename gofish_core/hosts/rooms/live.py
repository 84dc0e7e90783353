"""A room while browsers are connected to it: changes are stored, then shown to everyone."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Literal, Protocol, cast

from ...engine import Refusal
from ...locale import N_, gettext, speaking
from ...rooms.kinds import page_for
from ...rooms.room import HOST, Invite, Page, Room, Timer
from ..session import Reply, Session
from . import limits
from .invites import fingerprint, new_secret
from .store import Store, StoredRoom
from .workers import Workers

log = logging.getLogger(__name__)

ENDED = N_("This room has ended: the host closed it, or it was idle for {hours} hours.")
CLOSED = N_("The host has ended this room. Thanks for playing!")
REMOVED = N_(
    "The host has removed you from this room, or someone has moved your seat to another browser."
)
ELSEWHERE = N_("This room is open in too many of your windows, so this one has stopped.")
RETRY_SECONDS = 3

# Why a window must leave. After the first two there is no room to join again.
Cause = Literal["closed", "lost", "removed", "elsewhere"]


def farewell(cause: Cause) -> str:
    reasons = {"closed": CLOSED, "lost": ENDED, "removed": REMOVED, "elsewhere": ELSEWHERE}
    return gettext(reasons[cause], hours=limits.KEEP_HOURS)


class BrowserLine(Protocol):
    """The way to one browser."""

    @property
    def is_backed_up(self) -> bool: ...

    def send(self, reply: Reply) -> object: ...

    def dismiss(self, reason: str, cause: Cause) -> None: ...


class Window:
    """One browser's page in a room."""

    def __init__(self, line: BrowserLine, member: int, page: Page) -> None:
        self.line, self.member = line, member
        self.session = Session(page, explains_errors=False)
        self.seen: tuple[Room, frozenset[int]] | None = None
        self.shown: object = None  # what the last drawing that was sent looked like
        self.is_open = False  # it has asked for its first drawing
        self.is_working = False

    @property
    def page(self) -> Page:
        return cast(Page, self.session.activity)

    @property
    def looks(self) -> object:
        with speaking(self.session.language):
            return self.page.looks, self.session.moment

    def send(self, reply: Reply) -> None:
        if "html" in reply:
            self.shown, self.is_open = self.looks, True
        self.line.send(reply)


class LiveRoom:
    def __init__(self, code: str, record: StoredRoom, store: Store, workers: Workers) -> None:
        self.code, self.record = code, record
        self.windows: list[Window] = []
        self.is_closed = False
        self._store, self._workers = store, workers
        self._online: frozenset[int] = frozenset()
        self._turn = asyncio.Lock()  # one change at a time
        self._chore_turn = asyncio.Lock()  # so that one room can't fill the queue
        self._tasks: set[asyncio.Task[None]] = set()
        self._timers: dict[object, asyncio.Task[None]] = {}
        self._stale = self._showing = False

    @property
    def room(self) -> Room:
        return self.record.room

    @property
    def is_idle(self) -> bool:
        return not self.windows and not self._turn.locked()

    def member_with(self, secret: str) -> int | None:
        return self.record.keys.get(fingerprint(secret))

    async def join(self, name: str) -> tuple[int, str]:
        """A new guest's id and secret."""
        async with self._turn:
            room, member = self.room.joined(name)
            secret = new_secret()
            await self._keep(room, {fingerprint(secret): member})
            return member, secret

    def enter(
        self, line: BrowserLine, member: int, invite: Invite, *, invited: bool = False
    ) -> Window:
        """`invited` is for the page that the invite opens, which the host may open too."""
        page = page_for(self.room, member, invite)
        window = Window(line, member, page.at_the_invite() if invited else page)
        own = [it for it in self.windows if it.member == member]
        if len(own) >= (limits.WINDOWS_PER_HOST if member == HOST else limits.WINDOWS_PER_GUEST):
            self._dismiss(own[0], "elsewhere")
        self.windows.append(window)
        self._count_heads()
        self._set_timers()
        return window

    def leave(self, window: Window) -> None:
        if window in self.windows:
            self.windows.remove(window)
            self._count_heads()

    async def receive(self, window: Window, message: object) -> None:
        if message == {"chore": True}:
            if not window.is_working:
                window.is_working = True
                self._start(self._work(window))
            return
        async with self._turn:
            if window not in self.windows or not self.room.has(window.member):
                return
            self._catch_up(window)
            # Tried on a copy, so that nothing has changed if the store fails.
            # A new session, or a bookmark would be opened in the room as it first was.
            trial, before = Session(window.page, explains_errors=False), window.page.room
            trial.moment, trial.language = window.session.moment, window.session.language
            reply = trial.receive(message)
            after = cast(Page, trial.activity).room
            if after is not before:
                await self._keep(after)
            window.session.activity, window.session.moment = trial.activity, trial.moment
            window.session.language, window.seen = trial.language, None
            window.send(reply)

    def refresh(self, window: Window) -> None:
        """Send a window the room as it is now, if that looks different.

        One that is backed up is skipped, and refreshed when it has drained.
        """
        if not self.room.has(window.member):
            self._dismiss(window, "removed")
        elif window.is_open and not window.line.is_backed_up:
            try:
                self._catch_up(window)
                if window.looks != window.shown:
                    window.send({**window.session.drawing(), "pushed": True})
            except Exception:
                log.exception("A room's page could not be drawn")

    def close(self, cause: Cause = "lost") -> None:
        self.is_closed = True
        for window in list(self.windows):
            self._dismiss(window, cause)
        for task in self._tasks:
            task.cancel()

    async def reload(self) -> None:
        """Take up what another server on the same file has done to this room."""
        async with self._turn:
            await self._reload()

    async def _reload(self) -> None:
        record = await self._store.load(self.code)
        if record is None:
            self.close()
        elif record.revision != self.record.revision:
            self._adopt(record)

    async def _keep(self, room: Room, new_keys: dict[str, int] | None = None) -> None:
        if not room.has(HOST):
            await self._store.delete(self.code)
            self.close("closed")
            return
        keys = self.record.keys
        if new_keys or room.members != self.room.members:
            keys = {key: it for key, it in (keys | (new_keys or {})).items() if room.has(it)}
        record = StoredRoom(room, keys, self.record.revision + 1)
        if not await self._store.replace(self.code, record):
            await self._reload()
            raise Refusal("The room had already moved on, so that was left out. Try again.")
        is_erasing = room.has_erased(self.room)
        self._adopt(record)
        if is_erasing:
            await self._store.scrub()

    def _adopt(self, record: StoredRoom) -> None:
        self.record = record
        self._show_everyone()
        self._set_timers()

    def _dismiss(self, window: Window, cause: Cause) -> None:
        self.leave(window)
        with speaking(window.session.language):
            window.line.dismiss(farewell(cause), cause)

    def _count_heads(self) -> None:
        online = frozenset(window.member for window in self.windows)
        if online != self._online:
            self._online = online
            self._show_everyone()

    def _catch_up(self, window: Window) -> None:
        seen = window.seen
        if seen is None or seen[0] is not self.room or seen[1] is not self._online:
            window.session.follow(window.page.seeing(self.room, self._online))
            window.seen = self.room, self._online

    def _show_everyone(self) -> None:
        self._stale = True
        if not self._showing:
            self._showing = True
            self._start(self._show_until_fresh())

    async def _show_until_fresh(self) -> None:
        """Changes that come during one round share the next, so a burst of votes costs little."""
        loop = asyncio.get_running_loop()
        try:
            while self._stale:
                self._stale = False
                pause_at = loop.time() + 0.005
                for window in list(self.windows):
                    self.refresh(window)
                    if loop.time() > pause_at:  # Other rooms get their turn.
                        await asyncio.sleep(0)
                        pause_at = loop.time() + 0.005
        finally:
            self._showing = False

    async def _work(self, window: Window) -> None:
        async with self._chore_turn:
            if window in self.windows:
                redraw = await self._workers.chore(window.session.work)
                window.is_working = False
                window.send(redraw())

    def _set_timers(self) -> None:
        due = self.room.timers()
        for key in self._timers.keys() - due.keys():
            self._timers.pop(key).cancel()
        for key in due.keys() - self._timers.keys():
            self._timers[key] = self._start(self._run_timer(due[key]))

    async def _run_timer(self, timer: Timer) -> None:
        """Tries until the timer is no longer due, which cancels this."""
        await asyncio.sleep(timer.seconds)
        while True:
            try:
                change = await self._workers.think(timer.think)
                # A change that has reached the store must reach `record` too.
                await asyncio.shield(self._apply(change))
            except Exception:
                log.exception("A room could not make its own move")
            await asyncio.sleep(RETRY_SECONDS)

    async def _apply(self, change: Callable[[Room], Room]) -> None:
        async with self._turn:
            room = change(self.room)
            if room is not self.room:
                await self._keep(room)

    def _start(self, job: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(job)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
