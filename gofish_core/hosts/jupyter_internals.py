"""What our servers use of Jupyter and Voila that those don't promise to keep.

tests/hosts/test_jupyter_internals.py tries each part on the installed versions, and lists the
methods of theirs that our subclasses replace.
"""

from contextlib import suppress
from datetime import UTC, datetime
from typing import Any, cast

from jinja2 import Environment
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import RequestHandler
from traitlets.config.loader import Config, LazyConfigValue
from voila.handler import VoilaHandler
from voila.notebook_renderer import NotebookRenderer
from voila.static_file_handler import AllowListFileHandler
from voila.tornado.contentshandler import VoilaContentsHandler
from voila.tornado.handler import TornadoVoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler
from voila.tornado.treehandler import TornadoVoilaTreeHandler
from voila.utils import get_page_config

_READ_FILES = (
    AllowListFileHandler,
    TornadoVoilaHandler,
    TornadoVoilaTreeHandler,
    VoilaContentsHandler,
)


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends at once. TCP would hold a reply for 40 ms, behind the "busy" that precedes it."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()

    def write_message(self, message: Any, binary: bool = False) -> None:
        # Nobody awaits this, so a page that left meanwhile would put a traceback in the terminal.
        if sending := self.websocket_handler.write_message(message, binary):
            sending.add_done_callback(lambda it: it.cancelled() or it.exception())


class _Ready(Exception):
    pass


class _Client(AsyncKernelClient):
    """Has no heartbeat thread: stopped as it starts, that runs on and holds up the server."""

    def start_channels(self, *args: Any, **kwargs: Any) -> None:
        super().start_channels(hb=False)

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """Jupyter's goes on to wait for 200 ms of silence, but Voila skips old messages anyway."""
        with suppress(_Ready):
            await super().wait_for_ready(timeout)

    def _handle_kernel_info_reply(self, msg: dict[str, Any]) -> None:
        super()._handle_kernel_info_reply(msg)
        raise _Ready


def fit_for_a_page(kernel: Any) -> None:
    kernel.client_factory = _Client
    # One that dies would come back empty, and of no use to its page.
    kernel._restarter.restart_limit = 0


def has_pending_kernels(kernels: AsyncMappingKernelManager) -> bool:
    """Is one starting or shutting down?"""
    return bool(kernels._pending_kernels)


def count_as_activity(handler: RequestHandler) -> None:
    """Binder shuts down a server that seems idle, and guests and some pages use no kernel."""
    handler.settings.get("last_activity_times", {})["gofish"] = datetime.now(UTC)


def renderer_for(handler: VoilaHandler, path: str) -> NotebookRenderer:
    voila = handler.voila_configuration
    return NotebookRenderer(
        request_handler=handler,
        voila_configuration=voila,
        traitlet_config=handler.traitlet_config,
        notebook_path=path,
        template_paths=handler.template_paths,
        config_manager=handler.config_manager,
        contents_manager=handler.contents_manager,
        base_url=handler.base_url,
        kernel_spec_manager=handler.kernel_spec_manager,
        page_config=get_page_config(handler.base_url, handler.settings, handler.log, voila),
    )


def page_templates(renderer: NotebookRenderer) -> Environment:
    """Those of a renderer that has been initialized."""
    return cast(Environment, renderer.exporter.environment)


def error_templates(handler: RequestHandler) -> Environment:
    return cast(Environment, handler.settings["voila_jinja2_env"])


def disconnect(renderer: NotebookRenderer) -> None:
    """Close its sockets to the kernel. It does that itself only if it runs to the end."""
    if client := getattr(getattr(renderer, "executor", None), "kc", None):
        client.stop_channels()


def routes_without_files(routes: list[Any], socket: type[RequestHandler]) -> list[Any]:
    """Voila's routes, less those that list, send or run files, and with this socket to kernels."""
    return [
        (path, socket if handler is VoilaKernelWebsocketHandler else handler, *rest)
        for path, handler, *rest in routes
        if handler not in _READ_FILES
    ]


def settle(config: Config) -> None:
    """Put in place of each setting that a file appends to, the value that it came to.

    traitlets merges such a list into itself several times for each kernel. With mybinder.org's
    settings, that would fill the session's memory in five pages.
    """
    for name, value in config.items():
        if isinstance(value, Config):
            settle(value)
        elif isinstance(value, LazyConfigValue) and (settled := value.get_value(None)) is not None:
            config[name] = settled
