"""`gofish serve`: Voila on its own, which shows the notebooks' pages and runs no visitor's code."""

import logging
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPServerRequest
from tornado.ioloop import IOLoop
from tornado.routing import Matcher
from tornado.web import HTTPError, RedirectHandler
from traitlets.config import Config
from voila.app import Voila

from gofish_core.hosts import jupyter_internals, rooms, tutorial
from gofish_core.hosts.server import pages, windows
from gofish_core.hosts.server.network import open_in_browser
from gofish_core.hosts.server.page_handler import WordedErrors
from gofish_core.hosts.server.sharing import Access
from gofish_core.hosts.server.visitor_kernels import CappedKernels, KernelSocket

_REQUEST_BYTES = 1_000_000
_OPEN_FILES = 8192


class _Refusal(WordedErrors):
    def initialize(self, status: int, **kwargs: Any) -> None:
        super().initialize(**kwargs)
        self._refusal = status

    async def prepare(self) -> None:
        await super().prepare()
        raise HTTPError(self._refusal)


class _Unless(Matcher):
    """Matches every request that fails a test, whichever handler it was meant for."""

    def __init__(self, test: Callable[[HTTPServerRequest], bool]) -> None:
        self._test = test

    def match(self, request: HTTPServerRequest) -> dict[str, Any] | None:
        return None if self._test(request) else {}


class _Server(Voila):  # type: ignore[misc]  # Voila has no type hints.
    access: Access
    on_listening: Callable[[], None]

    def _refusal(self, status: int) -> dict[str, Any]:
        return {"status": status, "voila_configuration": self.voila_configuration}

    def init_settings(self) -> dict[str, Any]:
        return {
            **super().init_settings(),
            "access": self.access,
            "compress_response": True,
            "websocket_compression_options": {},
            "kernel_websocket_connection_class": jupyter_internals.PromptConnection,
            "default_handler_class": _Refusal,
            "default_handler_args": self._refusal(404),
        }

    def init_handlers(self) -> list[Any]:
        front_page = {"url": f"/voila/render/{tutorial.INDEX}", "permanent": False}
        # So a link that is made for a static site opens here too.
        site_page = {"url": "/voila/render/{0}.ipynb", "permanent": False}
        shared_at = self.access.shared_at and f"http://{self.access.shared_at}:{self.port}"
        return [
            (_Unless(self.access.is_our_name), _Refusal, self._refusal(403)),
            (r"/(\w+)\.html", RedirectHandler, site_page),
            (_Unless(self.access.admits), _Refusal, self._refusal(404)),
            (r"/(?:voila(?:/render|/tree)?/?)?", RedirectHandler, front_page),
            *pages.routes("/", self.config, self.voila_configuration),
            *rooms.handlers("/", lambda it: self.access.is_this_computer(it.request), shared_at),
            *jupyter_internals.routes_without_files(super().init_handlers(), KernelSocket),
        ]

    def listen(self) -> None:
        """In place of Voila's, which takes one address and would hold 100 MB for a request."""
        self.ioloop = IOLoop.current()
        server = HTTPServer(self.app, max_body_size=_REQUEST_BYTES, idle_connection_timeout=60)
        try:
            for address in self.access.addresses:
                server.listen(self.port, address)
            self.ioloop.add_callback(self.on_listening)
            self.ioloop.start()
        except KeyboardInterrupt:
            pass
        finally:
            # Voila removes its folder before it ends the kernels, and stops short if that has gone.
            Path(self.connection_dir).mkdir(parents=True, exist_ok=True)
            self.stop()


def _allow_many_sockets() -> None:
    """A class needs more than the 256 open files that macOS starts with, or Linux's 1,024."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
        if 0 <= now < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def run(
    notebooks: Path,
    port: int,
    *,
    open_browser: bool,
    shared_at: str | None,
    max_pages: int,
    greeting: str,
) -> None:
    """Serve until interrupted: on loopback, and at `shared_at` if there is one."""
    _allow_many_sockets()
    # Tornado warns about Jupyter's ping timeout, which Jupyter enforces by itself.
    logging.getLogger("tornado.general").addFilter(
        lambda record: "websocket_ping_timeout" not in record.getMessage()
    )
    config = Config()
    pages.configure(config)
    config.VoilaConfiguration.multi_kernel_manager_class = CappedKernels
    config.CappedKernels.max_pages = max_pages
    server = _Server(
        config=config,
        config_file_paths=[],  # Voila would run any voila.py in the current folder.
        root_dir=str(notebooks),
        port=port,
        log_level=logging.ERROR,
    )
    server.initialize([])
    windows.correct_file_types()
    windows.use_a_loop_for_a_class()  # Not sooner: Voila has just reset the loop.

    def announce() -> None:
        print(greeting, flush=True)
        if open_browser:
            open_in_browser(port)

    server.access, server.on_listening = Access(notebooks, shared_at), announce
    server.start()
