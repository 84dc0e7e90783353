"""A network between the browser and a server on loopback: slow, counted, and perhaps filtered."""

import asyncio
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from tests.browser import harness

_PACKET = 1460
_QUEUE = 0.05  # seconds of packets that the link holds


@dataclass
class Link:
    """All connections share its rate. TCP's slow start and TLS are not imitated."""

    bits_per_second: float = float("inf")
    round_trip: float = 0
    websockets: str = "pass"  # or "refuse", or "swallow"
    received: int = 0  # bytes, by the browser
    requests: int = 0

    def __post_init__(self):
        self._free_at = {"up": 0.0, "down": 0.0}

    async def _carry(self, reader, writer, way, opened, browser):
        loop, arrived = asyncio.get_running_loop(), None

        async def deliver(data, when, previous):
            if previous:
                await previous
            await asyncio.sleep(when - loop.time())
            if not data:
                writer.close()
            elif not writer.is_closing():
                writer.write(data)

        while True:
            data = b""
            with suppress(ConnectionError):
                data = await reader.read(_PACKET)
            if way == "down":
                self.received += len(data)
            elif data.startswith((b"GET /", b"POST /")):
                self.requests += 1
                if b"upgrade: websocket" in data.lower() and self.websockets != "pass":
                    if self.websockets == "refuse":
                        browser.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
                    continue
            sent = max(loop.time(), self._free_at[way]) + 8 * len(data) / self.bits_per_second
            self._free_at[way] = sent
            when = max(sent, opened) + self.round_trip / 2
            arrived = asyncio.create_task(deliver(data, when, arrived))
            if not data:
                return await arrived
            # Connections take turns, a packet each, and one that is closed sends no more.
            await asyncio.sleep(sent - _QUEUE - loop.time())
            if writer.is_closing():
                return await arrived

    async def _serve(self, port, to, listening):
        async def connect(from_browser, browser):
            opened = asyncio.get_running_loop().time() + self.round_trip  # TCP's handshake
            from_server, server = await asyncio.open_connection("127.0.0.1", to)
            with suppress(asyncio.CancelledError):
                await asyncio.gather(
                    self._carry(from_browser, server, "up", opened, browser),
                    self._carry(from_server, browser, "down", opened, browser),
                )
            server.close()
            browser.close()

        self._loop, self._cut = asyncio.get_running_loop(), asyncio.Event()
        door = await asyncio.start_server(connect, "127.0.0.1", port)
        listening.set()
        await self._cut.wait()
        door.close()

    @contextmanager
    def to(self, server):
        """Gives the server as it is reached over this link."""
        port, real, listening = harness.free_port(), urlsplit(server.url).port, threading.Event()
        thread = threading.Thread(target=asyncio.run, args=[self._serve(port, real, listening)])
        thread.start()
        assert listening.wait(10)
        try:
            yield replace(server, url=server.url.replace(f":{real}/", f":{port}/"))
        finally:
            self._loop.call_soon_threadsafe(self._cut.set)
            thread.join()
