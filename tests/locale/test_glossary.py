"""Pages use one word for each thing. Only the words that are wrong wherever they stand are here."""

import re

import pytest

from gofish_core.locale.upkeep import files
from gofish_core.locale.upkeep.faults import forms
from tests.made_up import english

NOT_SHOWN = re.compile(r"\{[^}]*\}|\]\([^)]*\)|`[^`]*`")  # placeholders, addresses and code


def using(pattern, texts):
    return [text for text in texts if re.search(pattern, NOT_SHOWN.sub("", text), re.IGNORECASE)]


@pytest.mark.parametrize(
    "banned",
    [
        r"\bstudents?\b",  # pupil
        r"\bkit\b",  # Teach
        r"(?<!Google )\bclass ?room\b",  # the desk, or a live class
        r"\bbox(es)?\b|\b(tap|each) (a )?cell of\b|\btap a cell\b",  # square
        r"\b(the|these|many|\d+) cases\b",  # ways
        r"\b(the|our|no) odds\b",  # chances
    ],
)
def test_the_english_keeps_to_the_glossary(banned):
    assert using(banned, [text for it in english() if it.id for text in forms(it.id)]) == []


@pytest.mark.parametrize(
    "banned",
    [
        r"\bpetici[oó]n",  # pedir
        r"(^|[.¡:] ?|así que )seguro que\b",  # reads as "I bet": tiene que
        r"\bsala de clase\b",  # sala virtual
        r"\b(este|compartir un) equipo\b",  # dispositivo
        r"\bkit\b",
    ],
)
def test_the_spanish_keeps_to_the_glossary(banned):
    spanish = [text for it in files.read("es") if it.id for text in forms(it.string)]
    assert using(banned, spanish) == []
