"""Lets a notebook show the engine's values, while the engine knows nothing about drawing."""

from collections.abc import Callable
from typing import Any, ClassVar


class Displayable:
    __slots__ = ()

    # Set by the package, which knows both the engine and the renderer.
    as_html: ClassVar[Callable[[Any], str]] = repr
    as_svg: ClassVar[Callable[[Any], str | None]] = repr
    as_text: ClassVar[Callable[[Any], str]] = repr

    def _repr_html_(self) -> str:
        return Displayable.as_html(self)

    def _repr_svg_(self) -> str | None:
        return Displayable.as_svg(self)

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/plain": str(self)}

    def __str__(self) -> str:
        return Displayable.as_text(self)
