"""Answers a request for a page.

Voila's own handler starts a kernel whether or not there is code, and goes on after the browser
has left. This one drives the same renderer.
"""

import asyncio
import logging
import os
import re
from collections.abc import Callable
from posixpath import dirname
from typing import Any, cast

from jupyter_server.base.handlers import JupyterHandler
from tornado.web import HTTPError, authenticated
from voila import __version__ as voila_version
from voila.handler import BaseVoilaHandler, VoilaHandler
from voila.notebook_renderer import NotebookRenderer

from ...locale import language, speaking
from .. import jupyter_internals
from ..lab_notice import PAGE_LANGUAGE
from ..web.language import language_for
from ..web.templating import add_words, needs_kernel
from .page_kernels import PageKernels

_LAST_KERNEL = "gofish-kernel"
_CHANGED_LINK = re.compile(r"\.ipynb(?![\w.-]*[a-z\d])", re.IGNORECASE)
_UNHEARD = logging.Logger("unheard", logging.CRITICAL)


class WordedErrors(BaseVoilaHandler):  # type: ignore[misc]  # Voila has no type hints.
    def render_template(self, name: str, **facts: Any) -> Any:
        add_words(jupyter_internals.error_templates(self))
        with speaking(language_for(self)):
            return super().render_template(name, **facts)


class StillReading(JupyterHandler):
    """Hears from pages that are in use, with or without a kernel."""

    @authenticated
    def get(self) -> None:
        jupyter_internals.count_as_activity(self)
        self.set_header("Cache-Control", "no-store")
        self.set_status(204)


class PageHandler(WordedErrors, VoilaHandler):  # type: ignore[misc]
    _has_left = False
    _stop_sending: Callable[[], None] | None = None

    @authenticated
    async def get(self, path: str) -> None:
        if not path.lower().endswith(".ipynb"):
            if _CHANGED_LINK.search(path):
                raise HTTPError(404)  # That page's script puts the address right.
            self.redirect_to_file(path)
            return
        with speaking(language_for(self)):
            await self._answer(path)

    async def _answer(self, path: str) -> None:
        self.set_header("Cache-Control", "no-store")
        jupyter_internals.count_as_activity(self)
        renderer = jupyter_internals.renderer_for(self, path)
        await renderer.initialize()
        add_words(jupyter_internals.page_templates(renderer))
        if not needs_kernel(renderer.notebook):
            self.finish(await renderer.generate_content_str())
            return

        kernels = cast(PageKernels, self.kernel_manager)
        kernel_id = renderer.page_config["kernelId"] = await kernels.start_for_page(
            self.get_cookie(_LAST_KERNEL),
            lambda: not self._has_left,
            kernel_name=renderer.notebook.metadata.kernelspec.name,
            path=dirname(path),
            env=self._environment(),
        )
        self.set_cookie(_LAST_KERNEL, kernel_id, path=self.base_url, httponly=True, samesite="Lax")
        is_whole = False
        try:
            is_whole = await self._send_while_wanted(renderer, kernel_id)
        finally:
            (kernels.page_sent if is_whole else kernels.abandon)(kernel_id)

    def on_connection_close(self) -> None:
        self._has_left = True
        if self._stop_sending:
            self._stop_sending()

    async def _send_while_wanted(self, renderer: NotebookRenderer, kernel_id: str) -> bool:
        async def send() -> None:
            kernel = self.kernel_manager.get_kernel(kernel_id)
            async for html, _ in renderer.generate_content_generator(kernel_id, kernel):
                if self._has_left:  # Voila's renderer may swallow the cancellation.
                    return
                self.write(html)
                self.flush()

        def stop() -> None:
            renderer.log = _UNHEARD  # It would report this as a kernel's death.
            sending.cancel()

        if self._has_left:
            return False
        sending, self._stop_sending = asyncio.create_task(send()), stop
        try:
            patience = self.voila_configuration.http_keep_alive_timeout
            while (await asyncio.wait([sending], timeout=patience))[1]:
                self.write("\n")  # A proxy would give up on a slow cell.
                self.flush()
            if not sending.cancelled():
                sending.result()
        finally:
            self._stop_sending = None  # It holds the renderer, and we last as long as the kernel.
            jupyter_internals.disconnect(renderer)
        return not self._has_left

    def _environment(self) -> dict[str, Any]:
        """What Voila tells a notebook about its page."""
        request = self.request
        port = request.host.lower().removeprefix(request.host_name).removeprefix(":")
        return {
            **os.environ,
            PAGE_LANGUAGE: language(),
            "PATH_INFO": "",
            "QUERY_STRING": request.query,
            "SCRIPT_NAME": request.path,
            "SERVER_NAME": request.host_name,
            "SERVER_PORT": port,
            "SERVER_PROTOCOL": request.version,
            "SERVER_SOFTWARE": f"voila/{voila_version}",
            "VOILA_APP_PORT": port,
            "VOILA_BASE_URL": self.base_url,
            "VOILA_PREHEAT": "False",
            "VOILA_REQUEST_URL": request.full_url(),
            "VOILA_SERVER_URL": self.settings.get("server_url", "/"),
        }
