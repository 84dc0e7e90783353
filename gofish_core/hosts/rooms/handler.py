"""What the rooms' handlers share."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from tornado.web import RequestHandler

from ...engine import Refusal
from ...locale import N_
from ..web.language import language_for
from .hub import Hub

SOMETHING_WRONG = N_("Something went wrong on the host's computer. Nothing was changed.")


@dataclass(frozen=True)
class Hosting:
    """One server's rooms, where they are found, and who may open one."""

    hub: Hub
    base_url: str  # begins and ends with a slash
    may_host: Callable[[Any], bool]
    public_address: str | None
    home: str | None = None  # the site's front page, if there is one that needs no login


class RoomsHandler(RequestHandler):
    def initialize(self, hosting: Hosting) -> None:
        self.hosting = hosting

    @property
    def address(self) -> str:
        return self.request.remote_ip or ""

    @property
    def language(self) -> str:
        return language_for(self)

    def comes_from_our_page(self) -> bool:
        """False if another web site made the browser send this.

        A proxy may move the Host header to X-Forwarded-Host, which no other site can set.
        """
        headers = self.request.headers
        if "Origin" not in headers or headers.get("Sec-Fetch-Hosting") == "same-origin":
            return True
        hosts = (self.request.host, headers.get("X-Forwarded-Host", "").partition(",")[0].strip())
        try:
            host = urlsplit(headers["Origin"]).netloc.lower()
        except ValueError:
            return False
        return bool(host) and host in map(str.lower, hosts)


def parsed(message: str | bytes) -> object:
    try:
        return json.loads(message)
    except (ValueError, RecursionError):
        raise Refusal("The page sent something that can't be understood. Reload it.") from None
