"""The stylesheet, with the art inlined so that a page needs no other file."""

import re
from functools import cache
from urllib.parse import quote

from .resources import by_stem

_SHEETS = by_stem("stylesheet", ".css")
ART = by_stem("drawing", ".svg")
# Safari 16 or Chrome 112 knows these properties only by their -webkit- names.
_NEEDS_PREFIX = re.compile(
    r"(?<=[{;\s])(backdrop-filter|box-decoration-break|hyphens|mask(-image)?|print-color-adjust"
    r"|user-select):[^;}]+"
)
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_SPACED = re.compile(r"\s*([{};])\s*")


def _css(name: str) -> str:
    css = _SHEETS[name].read_text("utf-8")
    return _NEEDS_PREFIX.sub(r"-webkit-\g<0>; \g<0>", css)


@cache
def drawing(name: str) -> str:
    """A piece of art, as SVG on one line."""
    return " ".join(ART[name].read_text("utf-8").split())


@cache
def _art(name: str) -> str:
    """A face's calm look is a layer of its own, which faces.css hides to show a mood."""
    svg = drawing(name)
    rest, _, calm = svg.partition('<g class="calm">')
    layers = [svg[: svg.index(">") + 1] + "<g>" + calm, rest + "</svg>"] if calm else [svg]
    urls = (f'url("data:image/svg+xml,{quote(it, safe=" =/:,.-")}")' for it in layers)
    return f".gf .gf-art-{name}{{background-image:{','.join(urls)}}}"


@cache
def stylesheet() -> str:
    """Without comments or spare spaces, which would add a seventh to what a slow link carries."""
    sheets = ["base", *(name for name in _SHEETS if name != "base")]
    css = _SPACED.sub(r"\1", _COMMENT.sub("", "".join(map(_css, sheets))))
    return "\n".join([css, *map(_art, ART)])


def stylesheet_for(sheet: str, *art: str) -> str:
    """Only what a still picture needs, since a notebook stores a copy with each one."""
    return "\n".join([_css("base"), _css(sheet), *map(_art, art)])
