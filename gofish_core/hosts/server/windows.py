"""What a server of our own has to put right on Windows. Jupyter's has its own ways.

On Windows, scripts get their right type whatever the registry says, and `serve` watches its sockets
in batches, since `select()` takes 512, and wakes twice a second to notice Ctrl+C. This is tested on
Linux with Windows' limits imitated, and has not been tried on Windows.
"""

import asyncio
import mimetypes
import select
import selectors
import sys
import time

HAS_ONLY_SELECT = sys.platform == "win32"
SOCKETS_PER_SELECT = 512  # One more stops the server, and a page takes about a dozen.
_WAKE_SECONDS = 0.5  # Ctrl+C is noticed only between calls of select().
_POLL_SECONDS = 0.005
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}

_Ready = list[tuple[selectors.SelectorKey, int]]


def correct_file_types() -> None:
    """Python asks the registry, where some programs have made scripts plain text."""
    for extension, kind in _TYPES.items():
        mimetypes.add_type(kind, extension)


class BatchedSelector(selectors.SelectSelector):
    """Takes any number of sockets, and never sleeps for long."""

    def select(self, timeout: float | None = None) -> _Ready:
        timeout = _WAKE_SECONDS if timeout is None else min(max(timeout, 0), _WAKE_SECONDS)
        keys = list(self.get_map().values())
        if len(keys) <= SOCKETS_PER_SELECT:
            return super().select(timeout)
        starts = range(0, len(keys), SOCKETS_PER_SELECT)
        ready = [it for at in starts for it in _ready_now(keys[at : at + SOCKETS_PER_SELECT])]
        if not ready:
            time.sleep(min(timeout, _POLL_SECONDS))
        return ready


def _ready_now(keys: list[selectors.SelectorKey]) -> _Ready:
    readers = [key.fd for key in keys if key.events & selectors.EVENT_READ]
    writers = [key.fd for key in keys if key.events & selectors.EVENT_WRITE]
    # Windows reports a failed connection in the third list.
    readable, writable, failed = map(set, select.select(readers, writers, writers, 0))
    writable |= failed
    found = (
        (
            key,
            selectors.EVENT_READ * (key.fd in readable)
            | selectors.EVENT_WRITE * (key.fd in writable),
        )
        for key in keys
    )
    return [(key, events) for key, events in found if events]


def use_a_loop_for_a_class() -> None:
    if HAS_ONLY_SELECT:
        asyncio.set_event_loop(asyncio.SelectorEventLoop(BatchedSelector()))
