"""The files that served pages share. An address changes with its file, so browsers keep them."""

import gzip
import zlib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from ...render.style import stylesheet
from .script import script, source, widget_module

_TYPES = {"css": "text/css", "js": "text/javascript"}


class Asset(NamedTuple):
    content_type: str
    plain: bytes
    zipped: bytes
    version: int


@cache
def assets() -> dict[str, Asset]:
    texts = {
        "table.css": stylesheet(),
        "table.js": widget_module(),
        "guest.css": stylesheet() + (files(__package__) / "guest.css").read_text("utf-8"),
        "guest.js": script("rooms/guest"),
        "old_browser.js": source("old_browser"),
    }
    return {name: _asset(name, text.encode()) for name, text in texts.items()}


def _asset(name: str, plain: bytes) -> Asset:
    return Asset(_TYPES[name.rpartition(".")[2]], plain, gzip.compress(plain), zlib.crc32(plain))


def address(name: str, base_url: str) -> str:
    return f"{base_url}gofish/assets/{name}?v={assets()[name].version:x}"
