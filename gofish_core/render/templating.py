"""The template environment. It escapes everything, so that users' text stays text."""

import json
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from typing import Any

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound
from markupsafe import Markup

from ..engine.card_names import plural, rank_name
from ..engine.rules import STANDARD
from ..locale import per_language
from .looks import Look
from .resources import by_name, resources
from .template_cache import TemplateCache
from .translating import install_translations

_STILL = ContextVar("still", default=False)


@contextmanager
def stills() -> Iterator[None]:
    """Draw for those who only watch. A template asks `still()`, and leaves out its controls."""
    before = _STILL.set(True)
    try:
        yield
    finally:
        _STILL.reset(before)


def do(name: str, /, **arguments: object) -> Markup:
    """The attribute that makes an element send an action. A still sends none."""
    if _STILL.get():
        return Markup()
    return _sending(json.dumps({"do": name, **arguments}))


@lru_cache(maxsize=1024)  # A page has dozens of these, and escaping them was a tenth of a click.
def _sending(action: str) -> Markup:
    return Markup('data-do="{}"').format(action)


def link_to(address: str) -> Markup:
    """The attributes of a link to another notebook, which each host opens in its own way."""
    return Markup('href="{}" data-notebook').format(address)


class _Loader(BaseLoader):
    """A feature's templates lie beside its Python, and are named by its folder: "play/page"."""

    def __init__(self) -> None:
        found = resources(".html")
        names = (path.partition("/")[2].removeprefix("templates/") for path in found)
        self._files = by_name("template", zip(names, found.values(), strict=True))

    def get_source(self, environment: Environment, template: str) -> tuple[str, str, None]:
        if template not in self._files:
            raise TemplateNotFound(template)
        return self._files[template].read_text("utf-8"), str(self._files[template]), None

    def list_templates(self) -> list[str]:
        return sorted(self._files)


class _Templates(Environment):
    def make_globals(self, own: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own chain of globals is searched at every import: a tenth of a drawing."""
        return super().make_globals(own) if own else self.globals


ENVIRONMENT = _Templates(
    loader=_Loader(),
    autoescape=True,
    extensions=["jinja2.ext.i18n"],
    auto_reload=False,
    bytecode_cache=TemplateCache(__file__),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
ENVIRONMENT.globals.update(do=do, link_to=link_to, still=_STILL.get, STANDARD_LOOK=Look(STANDARD))
ENVIRONMENT.globals["remembered"] = per_language(2048)  # for a macro that a page calls by the dozen
ENVIRONMENT.filters.update(plural=plural, rank_name=rank_name)
install_translations(ENVIRONMENT)


def render(template: str, **context: object) -> Markup:
    return Markup(ENVIRONMENT.get_template(f"{template}.html").render(context))
