"""The kernel behind each page: it starts only if there is memory, and ends if no page comes."""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from tempfile import TemporaryDirectory, gettempdir
from typing import Any
from uuid import uuid4

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import IOLoop
from tornado.web import HTTPError

from ...locale import gettext
from .. import jupyter_internals
from . import memory

# From the end of the response. A page connects before it downloads its scripts, so this is ample.
SECONDS_TO_CONNECT = 20
KERNEL_BYTES = 60 * memory.MB
# For the shared libraries, the rooms, and the games that are going on.
RESERVE_BYTES = 120 * memory.MB
# A page keeps its kernel until the next one arrives, so turning a page takes two for a moment.
PLACES_TO_TURN_PAGES = 2
SECONDS_IN_LINE = 50  # A proxy gives up after a minute.
# Nearly all that a page's imports make is kept, and searching it for garbage took 30 ms.
_COLLECT_SELDOM = "--IPKernelApp.code_to_run=__import__('gc').set_threshold(20_000)"


class MemoryNearlyUsed(HTTPError):
    is_about_memory = True  # for the 503 template

    def __init__(self) -> None:
        super().__init__(503)


@dataclass
class _Page:
    is_sent: bool = False
    has_connected: bool = False


def _new_folder() -> TemporaryDirectory[str]:
    """For one kernel's files. One that all shared would lie empty, and be cleaned away."""
    try:
        os.makedirs(gettempdir(), mode=0o700, exist_ok=True)
        return TemporaryDirectory(ignore_cleanup_errors=True)
    except OSError as error:
        words = gettext(
            "Go Fish can’t write to its temporary folder: {cause}.", cause=error.strerror
        )
        raise HTTPError(500, "%s", words) from error


class PageKernels(AsyncMappingKernelManager):
    """Looks after the kernels of pages. Those of notebooks in JupyterLab are left alone."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)  # type: ignore[no-untyped-call]
        self._pages: dict[str, _Page] = {}
        self._turning, self._newcomers = asyncio.Lock(), asyncio.Lock()
        self._folders: dict[str, TemporaryDirectory[str]] = {}

    def pre_start_kernel(self, kernel_name: str | None, kwargs: Any) -> Any:
        """A port is chosen a second before its kernel takes it, and in a crowd it may be gone.

        The kernel can then hang. Socket files can't clash, but Windows has none.
        """
        kernel, name, kernel_id = super().pre_start_kernel(kernel_name, kwargs)
        if folder := self._folders.get(kernel_id):
            kernel.connection_file = os.path.join(folder.name, f"kernel-{kernel_id}.json")
            if sys.platform != "win32":  # A socket's path may have only about 100 bytes.
                kernel.transport, kernel.ip = "ipc", os.path.join(folder.name, "socket")
        return kernel, name, kernel_id

    async def start_for_page(
        self, earlier_page: str | None, is_wanted: Callable[[], bool], **kwargs: Any
    ) -> str:
        """Start a kernel, or raise 503. `earlier_page` is the last kernel that this browser had."""
        await self._wait_for_memory(earlier_page in self._pages, is_wanted)
        # Nothing is awaited in between, so pages that come together can't share a place.
        kernel_id = str(uuid4())
        self._folders[kernel_id] = _new_folder()
        self._pages[kernel_id] = _Page()
        try:
            await self.start_kernel(
                kernel_id=kernel_id, extra_arguments=[_COLLECT_SELDOM], **kwargs
            )
        except BaseException:
            self._forget(kernel_id)
            self._remove_folder(kernel_id)
            raise
        jupyter_internals.fit_for_a_page(self.get_kernel(kernel_id))
        return kernel_id

    async def _wait_for_memory(self, is_turning: bool, is_wanted: Callable[[], bool]) -> None:
        """Someone who has a page open may use places that newcomers can't, and waits for one.

        A newcomer waits only while kernels are coming or going, as when a class reloads.
        """
        places = 1 if is_turning else 1 + PLACES_TO_TURN_PAGES
        if self._has_room(places):
            return
        give_up = time.monotonic() + SECONDS_IN_LINE
        async with self._turning if is_turning else self._newcomers:
            while is_wanted() and time.monotonic() < give_up:
                if self._has_room(places):
                    return
                if not (is_turning or self._is_in_flux()):
                    break
                await asyncio.sleep(0.25)
        raise MemoryNearlyUsed

    def _is_in_flux(self) -> bool:
        is_loading = not all(it.is_sent for it in self._pages.values())
        return is_loading or jupyter_internals.has_pending_kernels(self)

    def _has_room(self, places: int) -> bool:
        if not self._pages:
            return True  # There is no class to protect.
        growing = (kernel_id for kernel_id, page in self._pages.items() if not page.is_sent)
        promised = sum(max(0, KERNEL_BYTES - self._size(kernel_id)) for kernel_id in growing)
        return memory.spare() - promised >= RESERVE_BYTES + places * KERNEL_BYTES

    def _size(self, kernel_id: str) -> int:
        pid = kernel_id in self and getattr(self.get_kernel(kernel_id).provisioner, "pid", None)
        return memory.used_by(pid) if pid else 0

    def page_sent(self, kernel_id: str) -> None:
        if page := self._pages.get(kernel_id):
            page.is_sent = True
            IOLoop.current().call_later(SECONDS_TO_CONNECT, self._end_if_unused, kernel_id, page)

    def _end_if_unused(self, kernel_id: str, page: _Page) -> None:
        if not page.has_connected:
            self.abandon(kernel_id)

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)  # type: ignore[no-untyped-call]
        if page := self._pages.get(kernel_id):
            page.has_connected = True

    def abandon(self, kernel_id: str) -> None:
        """End the kernel of a page that will never use it."""

        async def end() -> None:
            with suppress(HTTPError):  # The page's own farewell came first.
                # Jupyter would interrupt it first, and a starting kernel prints a traceback then.
                if provisioner := self.get_kernel(kernel_id).provisioner:
                    await provisioner.kill()
                await self.shutdown_kernel(kernel_id, now=True)  # type: ignore[no-untyped-call]

        if kernel_id in self._pages:
            self._forget(kernel_id)
            IOLoop.current().spawn_callback(end)

    def remove_kernel(self, kernel_id: str) -> Any:
        self._forget(kernel_id)
        self._remove_folder(kernel_id)
        return super().remove_kernel(kernel_id)

    def _remove_folder(self, kernel_id: str) -> None:
        if folder := self._folders.pop(kernel_id, None):
            folder.cleanup()

    def _forget(self, kernel_id: str) -> None:
        self._pages.pop(kernel_id, None)
