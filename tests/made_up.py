"""A made-up language with longer words and no plain Latin letter, so that any English shows."""

import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from string import ascii_letters
from tempfile import TemporaryDirectory
from unittest import mock

from babel.messages.catalog import Catalog
from bs4 import BeautifulSoup

from gofish_core.activities.players import CLASSMATES
from gofish_core.locale import languages, speaking, store
from gofish_core.locale.upkeep import faults, files, sources

CODE = "eo"
NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
_ACCENTED = "àƀçðéƒĝĥîĵķĺɱñöþɋŕšţûṽŵẋýžÀƁÇÐÉƑĜĤÎĴĶĹṀÑÖÞɊŔŠŢÛṼŴẊÝŽ"
_LETTERS = str.maketrans(ascii_letters, _ACCENTED)
# Placeholders, and in Markdown the addresses, code and tags, stay as they are.
_KEPT = r"\{[^{}]*\}|\]\([^)]*\)|\]\[[^\]]*\]|`[^`]*`|</?\w[^<>]*>|&\w+;"


def made_up(text):
    def word(found):
        letters = found["word"]
        return (letters + letters[: len(letters) // 3]).translate(_LETTERS) if letters else found[0]

    return re.sub(rf"{_KEPT}|(?P<word>[A-Za-z]+)", word, text)


@cache
def english():
    return sources.template(NOTEBOOKS)


@cache
def compiled():
    catalogue = Catalog(CODE, fuzzy=False)
    for it in english():
        if it.id:
            texts = tuple(map(made_up, faults.forms(it.id)))
            catalogue.add(it.id, texts if it.pluralizable else texts[0], context=it.context)
    return files.compiled(catalogue)


@contextmanager
def speaking_made_up():
    """The language is added as any other would be: as one catalogue beside the rest."""
    with TemporaryDirectory() as folder:
        for real in files.FOLDER.glob("*.mo"):
            (Path(folder) / real.name).write_bytes(real.read_bytes())
        (Path(folder) / f"{CODE}.mo").write_bytes(compiled())
        with mock.patch.object(store, "FOLDER", Path(folder)):
            languages.cache_clear()
            try:
                with speaking(CODE):
                    yield
            finally:
                languages.cache_clear()


_READ_OUT = ("aria-label", "title", "alt", "placeholder", "data-speak", "label")


def english_in(html, allowed=()):
    """Each text on a page that has a word of plain letters, outside what is marked as not ours."""
    page = BeautifulSoup(str(html), "html.parser")
    for element in page.select("script, style, code, pre, kbd, textarea, [lang=en]"):
        element.extract()
    texts = [*page.stripped_strings]
    texts += [it[name] for it in page.find_all() for name in _READ_OUT if it.has_attr(name)]
    known = {*CLASSMATES, *allowed}
    return {text for text in texts if set(re.findall(r"\b[A-Za-z]{2,}\b|\ds\b", text)) - known}
