"""The page that an invite opens. It needs no kernel and no login."""

from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import allow_unauthenticated

from ...engine import Refusal
from ...locale import gettext, speaking
from ..jupyter_internals import count_as_activity
from ..web.assets import assets
from ..web.templating import environment
from . import limits
from .handler import SOMETHING_WRONG, RoomsHandler
from .invites import CODE_LENGTH, tidy_code
from .store import Gone

_TEMPLATES = environment(Path(__file__).parent, autoescape=True)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)


class _Public(RoomsHandler):
    def set_default_headers(self) -> None:
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Referrer-Policy", "same-origin")

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        with speaking(self.language):
            self.finish(gettext(SOMETHING_WRONG) if status_code >= 500 else self._reason)


class Alive(_Public):
    """Tells a page that has lost its line that this address is still ours."""

    @allow_unauthenticated
    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_status(204)


class Assets(_Public):
    @allow_unauthenticated
    def get(self, name: str) -> None:
        if name not in assets():
            self.send_error(404)
            return
        asset = assets()[name]
        self.set_header("Content-Type", f"{asset.content_type}; charset=utf-8")
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        self.set_header("Vary", "Accept-Encoding")
        zipped = "gzip" in self.request.headers.get("Accept-Encoding", "")
        if zipped:
            self.set_header("Content-Encoding", "gzip")
        self.finish(asset.zipped if zipped else asset.plain)


class GuestPage(_Public):
    @allow_unauthenticated
    async def get(self, in_path: str | None) -> None:
        with speaking(self.language):
            await self._draw(in_path)

    async def _draw(self, in_path: str | None) -> None:
        typed = in_path or self.get_query_argument("code", "")
        code, kind, problem = tidy_code(typed), "", ""
        if len(code) == CODE_LENGTH and code != in_path:
            self.redirect(f"{self.hosting.base_url}gofish/join/{code}")
            return
        try:
            if len(code) == CODE_LENGTH:
                kind = (await self.hosting.hub.find(code, self.address)).room.kind
                count_as_activity(self)
            elif typed:
                raise Gone(
                    "A code has {length} letters and digits. Check it and try again.",
                    length=CODE_LENGTH,
                )
        except Refusal as refusal:
            self.set_status({Gone: 404, limits.TooMany: 429}.get(type(refusal), 503))
            problem = str(refusal)
        self.set_header("Cache-Control", "no-store")
        page = _TEMPLATES.get_template("guest.html").render(
            base=self.hosting.base_url,
            home=self.hosting.home,
            code=code if len(code) == CODE_LENGTH else "",
            typed=typed[:40],
            kind=kind,
            problem=problem,
            hours=limits.KEEP_HOURS,
        )
        self.finish(page)
