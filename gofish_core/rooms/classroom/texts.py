"""Words that a class room keeps in every language, since a reader may come with any."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ...locale import ENGLISH, language, languages, speaking


@dataclass(frozen=True)
class Translated:
    """`str` gives the reader's version, and so does a template."""

    versions: tuple[tuple[str, str], ...]  # each a language and its words

    def __str__(self) -> str:
        versions = dict(self.versions)
        return versions.get(language(), versions[ENGLISH])


Text = str | Translated  # a plain string reads the same to everyone
Stored = str | dict[str, str]


def text_of(versions: str | Mapping[str, str]) -> Text:
    """From words by language, with English among them, or from what `stored` gave."""
    if isinstance(versions, str):
        return versions
    if len(set(versions.values())) == 1:
        return str(versions[ENGLISH])
    return Translated(tuple((code, str(words)) for code, words in versions.items()))


def in_every_language(word: Callable[[], str]) -> Text:
    return text_of({code: speaking(code)(word)() for code in languages()})


def stored(text: Text) -> Stored:
    return text if isinstance(text, str) else dict(text.versions)
