"""The rooms' addresses, and who may open a room."""

import re
from collections.abc import Callable
from typing import Any

from jupyter_server.base.handlers import APIHandler
from tornado.ioloop import IOLoop
from tornado.web import RequestHandler, authenticated

from ...engine import Refusal
from ...locale import N_, gettext, speaking
from ..binder import front_page
from ..jupyter_internals import count_as_activity
from . import limits
from .connection import Connection
from .guest_page import Alive, Assets, GuestPage
from .handler import SOMETHING_WRONG, Hosting, RoomsHandler, parsed
from .hub import Hub
from .store import Store, Unavailable, default_path

Route = tuple[str, type[RequestHandler], dict[str, Any]]

_ONLY_THE_HOST = N_(
    "A room can be opened only on the computer that runs Go Fish, from its own page."
)
_LOG_IN = N_("Only someone who is logged in to this Jupyter can open a room. Reload and try again.")


class Opening(RoomsHandler):
    refusal = _ONLY_THE_HOST

    async def post(self) -> None:
        if not (self.comes_from_our_page() and self.hosting.may_host(self)):
            self.send_error(403)
            return
        with speaking(self.language):
            await self._open()

    async def _open(self) -> None:
        try:
            if len(self.request.body) > limits.HOST_MESSAGE_BYTES:
                raise Refusal(
                    "That is too long: the limit is {most:,} bytes.", most=limits.HOST_MESSAGE_BYTES
                )
            match parsed(self.request.body):
                case {"kind": str(kind), **rest}:
                    code, secret = await self.hosting.hub.open(kind, rest.get("wishes"))
                case _:
                    raise Refusal("Say which kind of room to open.")
        except Refusal as refusal:
            self.set_status(503 if isinstance(refusal, Unavailable) else 400)
            self.finish({"notice": str(refusal)})
            return
        count_as_activity(self)
        self.set_header("Cache-Control", "no-store")
        self.finish({"code": code, "secret": secret})

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        notices = {403: self.refusal, 500: SOMETHING_WRONG}
        with speaking(self.language):
            notice = gettext(notices[status_code]) if status_code in notices else self._reason
        self.finish({"notice": notice})


class JupyterOpening(Opening, APIHandler):
    """Takes Jupyter's login and its XSRF check."""

    refusal = _LOG_IN

    @authenticated
    async def post(self) -> None:  # type: ignore[override]
        await super().post()


def routes(hosting: Hosting, opening: type[Opening] = Opening) -> list[Route]:
    paths: dict[str, type[RequestHandler]] = {
        r"join(?:/([^/]+))?/?": GuestPage,
        r"assets/([^/]+)": Assets,
        r"alive": Alive,
        r"rooms": opening,
        r"rooms/([^/]+)/socket": Connection,
    }
    IOLoop.current().spawn_callback(hosting.hub.sweep_for_ever)
    prefix = re.escape(f"{hosting.base_url}gofish/")
    return [(prefix + path, handler, {"hosting": hosting}) for path, handler in paths.items()]


def handlers(
    base_url: str, may_host: Callable[[RequestHandler], bool], public_address: str | None
) -> list[Route]:
    """The rooms for a server without logins.

    `may_host` says whether a request may open a room. `public_address` is the origin at which
    other devices reach the server; without one, invites use the address in the host's browser.
    """
    hub = Hub(Store(default_path()))
    return routes(Hosting(hub, base_url, may_host, public_address, home=base_url))


def mount_in_jupyter(server: Any) -> None:
    def may_host(request: APIHandler) -> bool:
        # A room takes the same right as a kernel. An authorizer that has to be awaited is refused.
        user = request.current_user
        return request.authorizer.is_authorized(request, user, "execute", "kernels") is True

    hosting = Hosting(Hub(Store(default_path())), server.base_url, may_host, None, front_page())
    server.web_app.add_handlers(".*$", routes(hosting, JupyterOpening))
