"""Which language a browser is answered in, and what its scripts need of that language.

Each host takes the language from its own source:

- A served page, or a room: The cookie `gofish-language`, which the top bar sets, or else
  `Accept-Language`
- The static site: That cookie, or else the browser's languages
- JupyterLab: The same, for tables. The notebook around them, and pictures that a cell draws, stay
  in English.

Changing the language reloads the page at the same place. Read aloud uses a voice of that language
which is on the device, and says so if there is none. Jupyter's own pages, such as its login, are
not translated.

On Binder the cookie is for the whole host, so it lasts into a new session there.
"""

import json
import re
from functools import cache
from typing import TYPE_CHECKING

from ...locale import best_language, gettext, language, languages, per_language, pgettext, speaking
from ...locale.store import catalogue
from .script import every_source

if TYPE_CHECKING:  # Every kernel imports this module, and has no other use for a web server.
    from tornado.web import RequestHandler

COOKIE = "gofish-language"  # js/table/chosen_language.js sets it
_WISH = re.compile(r"([A-Za-z][\w-]*)\s*(?:;\s*q\s*=\s*(\d(?:\.\d*)?))?[^,]*")
_SENTENCE = re.compile(r'\b(?:gettext|N_)\(\s*("(?:[^"\\]|\\.)*")')


def language_for(handler: "RequestHandler") -> str:
    """The one that was chosen on that device, or else the browser's."""
    accepted = handler.request.headers.get("Accept-Language", "")
    return best_language([handler.get_cookie(COOKIE, ""), *in_order(accepted)])


def in_order(accepted: str) -> list[str]:
    """The languages of an Accept-Language header, the most wanted first."""
    wishes = [(code, float(weight or 1)) for code, weight in _WISH.findall(accepted)]
    return [code for code, weight in sorted(wishes, key=lambda it: -it[1]) if weight]


@cache
def script_sentences() -> list[str]:
    return sorted({json.loads(it) for code in every_source() for it in _SENTENCE.findall(code)})


@per_language()
def script_words() -> dict[str, object]:
    """For js/table/words.js."""
    found = {it: catalogue().gettext(it) for it in script_sentences()}
    return {"language": language(), "words": {it: to for it, to in found.items() if to != it}}


def every_script_words() -> list[dict[str, object]]:
    """For JupyterLab, where no page of ours brings them and only the browser knows which."""
    return [speaking(code)(script_words)() for code in languages()]


def offered() -> list[dict[str, str]]:
    """Each language as it describes itself."""
    return [speaking(code)(_described)() for code in languages()]


def _described() -> dict[str, str]:
    return {
        "code": language(),
        # Translators: the name of your own language, in that language.
        "name": pgettext("this language", "English"),
        # Translators: replace this with who made your translation, and who has reviewed it.
        "origin": gettext("The original text."),
        # Translators: the same, but write it in English, for a teacher who can't read yours.
        "in_english": pgettext("in English", "The original text."),
    }
