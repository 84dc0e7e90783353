"""Gives templates `_`, `ngettext` and `pgettext`, with the same placeholders as in Python."""

import re
from collections.abc import Container
from typing import Any

from jinja2 import Environment
from markupsafe import Markup, escape

from ..locale import grouped
from ..locale.grammar import sentence
from ..locale.notebooks import looked_up
from ..locale.store import catalogue, language

_CARD = re.compile(r"(?:10|[2-9AJQK])[♠♥♦♣]|[AJQK]")
_UNTRANSLATED = Markup(' translate="no"')


def install_translations(templates: Environment) -> None:
    """The environment needs the extension `jinja2.ext.i18n`."""
    templates.install_gettext_callables(_gettext, _ngettext, pgettext=_pgettext)  # type: ignore[attr-defined]
    templates.globals.update(_=_gettext, language=language)  # Jinja's own `_` costs a second call
    templates.globals["as_is"] = as_is
    templates.filters["grouped"] = grouped
    templates.filters["looked_up"] = looked_up


def as_is(label: object, names: Container[object] = ()) -> str:
    """The attribute that keeps a browser's translator off a label, if it is a name or a card."""
    return _UNTRANSLATED if label in names or _CARD.fullmatch(str(label)) else ""


def _gettext(text: str, /, **facts: Any) -> str:
    return _filled(catalogue().gettext(text), facts)


def _pgettext(context: str, text: str, /, **facts: Any) -> str:
    return _filled(catalogue().pgettext(context, text), facts)


def _ngettext(one: str, many: str, count: int, /, **facts: Any) -> str:
    return _filled(catalogue().ngettext(one, many, count), {"count": count, **facts})


def _filled(text: str, facts: dict[str, Any]) -> str:
    """A catalogue holds no HTML. A fact may, such as a link, and all else is then escaped."""
    for fact in facts.values():
        if isinstance(fact, Markup):
            return Markup(sentence(text).written(facts, escape, escape))
    return sentence(text).format_map(facts)
