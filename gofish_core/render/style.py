"""The stylesheet, with the art inlined so that a page needs no other file."""

import re
from functools import cache
from importlib.resources import files
from urllib.parse import quote

_HERE = files(__package__)
# Safari 16 or Chrome 112 knows these properties only by their -webkit- names.
_NEEDS_PREFIX = re.compile(
    r"(?<=[{;\s])(backdrop-filter|box-decoration-break|hyphens|mask(-image)?|print-color-adjust"
    r"|user-select):[^;}]+"
)


def _css(name: str) -> str:
    css = (_HERE / "styles" / f"{name}.css").read_text("utf-8")
    return _NEEDS_PREFIX.sub(r"-webkit-\g<0>; \g<0>", css)


def _names(folder: str, suffix: str) -> list[str]:
    found = (file.name for file in (_HERE / folder).iterdir())
    return sorted(name.removesuffix(suffix) for name in found if name.endswith(suffix))


@cache
def _art(name: str) -> str:
    svg = " ".join((_HERE / "art" / f"{name}.svg").read_text("utf-8").split())
    address = "data:image/svg+xml," + quote(svg, safe=" =/:,.-")
    return f'.gf .gf-art-{name}{{background-image:url("{address}")}}'


@cache
def stylesheet() -> str:
    sheets = ["base", *(name for name in _names("styles", ".css") if name != "base")]
    return "\n".join([*map(_css, sheets), *map(_art, _names("art", ".svg"))])


def stylesheet_for(html: str, *sheets: str) -> str:
    """Only what a still picture needs, since a notebook stores a copy with each one."""
    used = sorted(set(re.findall(r"gf-art-([\w-]+)", html)).intersection(_names("art", ".svg")))
    return "\n".join([*map(_css, ("base", *sheets)), *map(_art, used)])
