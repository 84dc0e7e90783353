"""The kernels behind other devices' pages: how many there may be, and what they may be told."""

import asyncio
import json
from typing import Any

from jupyter_server import CallContext
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from tornado.web import HTTPError
from traitlets import Int
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from ...engine import saves
from .page_kernels import PageKernels

PAGES_PER_DEVICE = 4
SOCKETS_PER_PAGE = 4
MESSAGE_BYTES = 2 * saves.MAX_BYTES  # a saved game comes as base64
MESSAGES_PER_SECOND = 100
BYTES_PER_SECOND = 1_000_000

_PROTOCOL = "v1.kernel.websocket.jupyter.org"
# A frame starts with how many offsets follow: a channel, four parts, no buffers, and the end.
_FRAME_START = (6).to_bytes(8, "little")


class CappedKernels(PageKernels):
    """Starts only so many kernels for other devices. This computer's own are not counted."""

    max_pages = Int(0).tag(config=True)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._devices: dict[str, str] = {}

    async def start_kernel(self, *, kernel_id: str, **kwargs: Any) -> str:  # type: ignore[override]
        handler = CallContext.get(CallContext.JUPYTER_HANDLER)
        request = handler.request
        # The query is the visitor's own text, and no page needs it in its kernel.
        kwargs["env"] |= {"QUERY_STRING": "", "VOILA_REQUEST_URL": request.path}
        if not handler.settings["access"].is_this_computer(request):
            self._take_place(kernel_id, request.remote_ip)
        await super().start_kernel(kernel_id=kernel_id, **kwargs)
        return kernel_id

    def _take_place(self, kernel_id: str, device: str) -> None:
        share = min(PAGES_PER_DEVICE, max(1, self.max_pages // 2))
        if list(self._devices.values()).count(device) >= share:
            raise HTTPError(429)
        if len(self._devices) >= self.max_pages:
            raise HTTPError(503)
        self._devices[kernel_id] = device

    def _forget(self, kernel_id: str) -> None:
        self._devices.pop(kernel_id, None)
        super()._forget(kernel_id)


def is_page_message(frame: str | bytes) -> bool:
    """Is this something that one of our pages says? Voila alone lets a browser make any widget."""
    # Jupyter's reader would loop for as long as the frame's first number tells it to.
    if not isinstance(frame, bytes) or not frame.startswith(_FRAME_START):
        return False
    try:
        channel, parts = deserialize_msg_from_ws_v1(frame)  # type: ignore[no-untyped-call]
        header, _parent, _metadata, content = map(json.loads, parts)
    except (ValueError, RecursionError):
        return False
    match channel, header, content:
        case "shell", {"msg_type": "kernel_info_request" | "comm_info_request" | "comm_close"}, _:
            return True
        case "shell", {"msg_type": "comm_open"}, {"target_name": "jupyter.widget.control"}:
            return True
        case "shell", {"msg_type": "comm_msg"}, {"data": {"method": method}}:
            return method in ("custom", "request_state", "request_states")
    return False


class KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]  # Voila has no type hints.
    @property
    def max_message_size(self) -> int:
        return MESSAGE_BYTES if self._is_visitor else int(super().max_message_size)

    @property
    def _is_visitor(self) -> bool:
        return not self.settings["access"].is_this_computer(self.request)

    async def pre_get(self) -> None:
        # Jupyter checks the origin only after it has closed the page's own connection.
        if not self.check_origin():
            raise HTTPError(403)
        sockets = self.kernel_manager.kernel_model(self.kernel_id)["connections"]
        if self._is_visitor and sockets >= SOCKETS_PER_PAGE:
            raise HTTPError(429)
        await super().pre_get()

    async def on_message(self, frame: str | bytes) -> None:
        if not self._is_visitor:
            super().on_message(frame)
            return
        if self.selected_subprotocol == _PROTOCOL and is_page_message(frame):
            super().on_message(frame)
        # Tornado reads no more until this returns.
        await asyncio.sleep(max(1 / MESSAGES_PER_SECOND, len(frame) / BYTES_PER_SECOND))
