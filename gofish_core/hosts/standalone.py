"""`gofish serve`: Voila on its own, which shows the notebooks' pages and runs no visitor's code."""

import logging
import threading
import webbrowser
from pathlib import Path
from typing import Any

from tornado.ioloop import IOLoop
from tornado.web import HTTPError, RedirectHandler
from traitlets.config import Config
from voila.app import Voila
from voila.handler import BaseVoilaHandler
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.contentshandler import VoilaContentsHandler
from voila.tornado.treehandler import TornadoVoilaTreeHandler

from gofish_core.hosts import pages, tutorial

_FILE_BROWSING = (AllowListFileHandler, TornadoVoilaTreeHandler, VoilaContentsHandler)


class _NotFound(BaseVoilaHandler):  # type: ignore[misc]  # Voila has no type hints.
    def get(self) -> None:
        raise HTTPError(404)


class _Server(Voila):  # type: ignore[misc]
    def init_settings(self) -> dict[str, Any]:
        return {
            **super().init_settings(),
            "compress_response": True,
            "kernel_websocket_connection_class": pages.PromptConnection,
            "ws_ping_timeout": 30_000,  # Tornado cuts Jupyter's default to this, with a warning.
            # Refuses a web site that points its own name at this computer.
            "allow_remote_access": False,
            "default_handler_class": _NotFound,
            "default_handler_args": {"voila_configuration": self.voila_configuration},
        }

    def init_handlers(self) -> list[Any]:
        front_page = {"url": f"/voila/render/{tutorial.INDEX}", "permanent": False}
        return [
            (r"/(?:voila(?:/render|/tree)?/?)?", RedirectHandler, front_page),
            *(rule for rule in super().init_handlers() if rule[1] not in _FILE_BROWSING),
        ]


def run(notebooks: Path, host: str, port: int, *, open_browser: bool) -> None:
    """Serve until interrupted."""
    config = Config()
    pages.configure(config)
    server = _Server(
        config=config,
        config_file_paths=[],  # Voila would run any voila.py in the current folder.
        root_dir=str(notebooks),
        ip=host,
        port=port,
        port_retries=0,
        open_browser=False,
        log_level=logging.ERROR,
    )
    server.initialize([])

    def announce() -> None:
        url = server.connection_url
        print(f"Go Fish is at {url}\nNotebooks: {notebooks}\nPress Ctrl+C to stop.", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    IOLoop.current().add_callback(announce)
    server.start()
