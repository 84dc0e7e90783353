"""Words that are made before the reader's language is known, or that stand for a choice."""

from collections.abc import Callable
from functools import partial

from . import pgettext
from .store import ENGLISH, speaking


class Late(str):
    """English, to compare, store and send. `looked_up` words it afresh for the reader."""

    word: Callable[[], str]

    def __str__(self) -> str:
        return self


def late(word: Callable[[], str], value: str | None = None) -> Late:
    """What `word` says. It equals `value`, or else what `word` says in English."""
    if value is None:
        with speaking(ENGLISH):
            value = word()
    text = Late(value)
    text.word = word
    return text


def late_text(context: str, text: str) -> Late:
    """`pgettext` for a constant, such as a button that a link may name."""
    return late(partial(pgettext, context, text), text)
