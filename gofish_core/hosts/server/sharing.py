"""Who is asking `gofish serve` for something, and what another device may have."""

import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from tornado.httputil import HTTPServerRequest

from .. import course
from .network import LOOPBACK

_FORWARDED = ("Forwarded", "X-Forwarded-For", "X-Real-Ip")
_PAGES = "/voila/render/"
_OPEN_TO_ALL = re.compile(
    r"/|/voila(/render)?/?"
    r"|/gofish/.*"
    r"|/voila/(static|labextensions|api/themes)/.*"
    r"|/api/kernels/[\w-]+(/channels)?|/voila/api/shutdown/[\w-]+"
)


@dataclass(frozen=True)
class Access:
    notebooks: Path
    shared_at: str | None = None  # this computer's address on the network

    @property
    def addresses(self) -> list[str]:
        return [LOOPBACK, self.shared_at] if self.shared_at else [LOOPBACK]

    def is_this_computer(self, request: HTTPServerRequest) -> bool:
        # A proxy or tunnel on this computer makes every visitor's connection look like our own.
        forwarded = any(header in request.headers for header in _FORWARDED)
        return request.remote_ip in self.addresses and not forwarded

    def is_our_name(self, request: HTTPServerRequest) -> bool:
        """False for a web site that points its own name at this computer."""
        return request.host_name in {"localhost", "[::1]", *self.addresses}

    def admits(self, request: HTTPServerRequest) -> bool:
        if self.is_this_computer(request) or _OPEN_TO_ALL.fullmatch(request.path):
            return True
        if not request.path.startswith(_PAGES):
            return False
        return unquote(request.path.removeprefix(_PAGES)) in course.read(self.notebooks).published
