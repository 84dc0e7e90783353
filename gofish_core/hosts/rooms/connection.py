"""One browser's WebSocket: who it is, how much it may send, and whether it keeps up."""

import asyncio
import json
import logging
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from ...engine import Refusal
from ...locale import gettext, speaking
from ...rooms.room import HOST
from ..jupyter_internals import count_as_activity
from ..session import Reply
from . import limits
from .handler import SOMETHING_WRONG, RoomsHandler, parsed
from .invites import invite, tidy_code
from .live import Cause, LiveRoom, Window
from .store import Gone, Removed

log = logging.getLogger(__name__)


class Connection(RoomsHandler, WebSocketHandler):
    _place: tuple[LiveRoom, Window] | None = None
    _writing: asyncio.Future[None] | None = None
    _deadline: asyncio.TimerHandle | None = None
    _is_counted = _is_stranger = _was_skipped = False
    _most_bytes = limits.GUEST_MESSAGE_BYTES

    # Jupyter's settings are for kernels' sockets.
    max_message_size = limits.HOST_MESSAGE_BYTES * 2
    ping_interval = ping_timeout = limits.STALLED_SECONDS

    @allow_unauthenticated
    async def get(self, *args: Any, **kwargs: Any) -> None:
        await super().get(*args, **kwargs)

    def check_origin(self, origin: str) -> bool:
        return self.comes_from_our_page()

    def get_compression_options(self) -> dict[str, Any]:
        # One drawing is much like the last, and a class shares one wireless network.
        return {"compression_level": 1, "mem_level": 6}

    @property
    def language(self) -> str:
        """The browser's, until the page says which it reads."""
        return self._place[1].session.language if self._place else super().language

    def open(self, *args: str, **kwargs: str) -> None:
        self._code = tidy_code(args[0])
        self._allowance = limits.Allowance(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND)
        self._limit_messages(limits.GUEST_MESSAGE_BYTES)
        self.set_nodelay(True)
        with speaking(self.language):
            self._let_in()

    def _let_in(self) -> None:
        hub = self.hosting.hub
        if hub.connections >= limits.CONNECTIONS:
            self._refuse(
                gettext(
                    "The server is full: the limit is {most} connections.", most=limits.CONNECTIONS
                )
            )
        elif hub.strangers[self.address] >= limits.STRANGERS_PER_ADDRESS:
            self._refuse(gettext("Too many people are joining at once. Try again in a moment."))
        else:
            hub.connections += 1
            hub.strangers[self.address] += 1
            self._is_counted = self._is_stranger = True
            self._close_after(limits.GREETING_SECONDS)

    def on_close(self) -> None:
        self._close_after(None)
        self._stop_being_a_stranger()
        if self._is_counted:
            self._is_counted = False
            self.hosting.hub.connections -= 1
        if self._place:
            live, window = self._place
            live.leave(window)

    async def on_message(self, message: str | bytes) -> None:
        """Tornado reads no more from this browser until this returns."""
        if not self._is_counted or self.ws_connection is None:
            return
        with speaking(self.language):
            await self._take(message)
        if self._writing and not self._writing.done():
            await asyncio.wait([self._writing])
        await asyncio.sleep(0)  # Or a browser that sends without a pause would keep the loop.

    async def _take(self, message: str | bytes) -> None:
        answer = self._answer if self._place else self._greet
        refuse = self._tell if self._place else self._refuse
        try:
            if len(message.encode() if isinstance(message, str) else message) > self._most_bytes:
                raise Refusal(
                    "That is too long to send: the limit is {most:,} bytes.", most=self._most_bytes
                )
            await answer(parsed(message))
        except Gone as gone:
            self.dismiss(str(gone), "removed" if isinstance(gone, Removed) else "lost")
        except Refusal as refusal:
            refuse(str(refusal))
        except Exception:
            log.exception("A room could not handle a message")
            refuse(gettext(SOMETHING_WRONG))

    async def _greet(self, message: object) -> None:
        hub, welcome = self.hosting.hub, dict[str, object](welcome=True)
        self._close_after(None)
        match message:
            case {"secret": str(secret)}:
                live, member = await hub.recognise(self._code, secret, self.address)
            case {"name": str(name)}:
                live = await hub.find(self._code, self.address)
                if not self._is_counted:
                    return
                member, welcome["secret"] = await live.join(name)
            case _:
                raise Refusal("Give your name first.")
        if not self._is_counted:
            return
        # The browser knows the address that it used; behind a proxy, the server doesn't.
        own = self.request.headers.get("Origin", f"{self.request.protocol}://{self.request.host}")
        how_to_join = invite(self.hosting.public_address or own, self.hosting.base_url, live.code)
        invited = isinstance(message, dict) and message.get("invited") is True
        self._place = live, live.enter(self, member, how_to_join, invited=invited)
        self._stop_being_a_stranger()
        if member == HOST:
            self._limit_messages(limits.HOST_MESSAGE_BYTES)
            if news := hub.store.take_news():
                welcome["notice"] = news
        count_as_activity(self)
        self.send(welcome)

    async def _answer(self, message: object) -> None:
        assert self._place
        live, window = self._place
        if not self._allowance.take():
            await asyncio.sleep(1 / limits.MESSAGES_PER_SECOND)
            self._allowance.take()
            # Nobody would send these again, so they are only slowed.
            if window.member != HOST and message != {"chore": True}:
                most = limits.MESSAGES_PER_SECOND
                raise Refusal("That was too quick: the limit is {most} clicks a second.", most=most)
        count_as_activity(self)
        await live.receive(window, message)

    @property
    def is_backed_up(self) -> bool:
        backed_up = self._writing is not None and not self._writing.done()
        self._was_skipped |= backed_up
        return backed_up

    def send(self, reply: Reply) -> None:
        try:
            self._writing = self.write_message(json.dumps(reply))
        except WebSocketClosedError:
            return
        self._writing.add_done_callback(self._written)
        if not self._deadline:
            self._close_after(limits.STALLED_SECONDS)

    def _written(self, writing: asyncio.Future[None]) -> None:
        if writing.cancelled() or writing.exception() or writing is not self._writing:
            return
        self._close_after(None)
        if self._was_skipped and self._place:
            self._was_skipped = False
            live, window = self._place
            live.refresh(window)

    def dismiss(self, reason: str, cause: Cause) -> None:
        self.send({"gone": reason, "cause": cause})
        self._hang_up()

    def _tell(self, notice: str) -> None:
        self.send({"notice": notice})

    def _refuse(self, notice: str) -> None:
        self._tell(notice)
        self._hang_up()

    def _hang_up(self) -> None:
        self.close()
        self.on_close()

    def _close_after(self, seconds: float | None) -> None:
        if self._deadline:
            self._deadline.cancel()
        loop = asyncio.get_running_loop()
        self._deadline = None if seconds is None else loop.call_later(seconds, self._hang_up)

    def _limit_messages(self, most_bytes: int) -> None:
        """A message over the limit gets a notice. At twice the limit it isn't even read."""
        self._most_bytes = most_bytes
        protocol: Any = self.ws_connection
        protocol.params.max_message_size = most_bytes * 2

    def _stop_being_a_stranger(self) -> None:
        if self._is_stranger:
            self._is_stranger = False
            strangers = self.hosting.hub.strangers
            strangers[self.address] -= 1
            if not strangers[self.address]:
                del strangers[self.address]
