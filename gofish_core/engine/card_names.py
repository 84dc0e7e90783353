"""What cards are called in a sentence, in the reader's language."""

import tomllib
from importlib.resources import files
from typing import Any

from ..locale import per_language
from ..locale.phrases import translated


@per_language()
def _names() -> Any:
    text = (files(__package__) / "card_names.toml").read_text("utf-8")
    return translated(tomllib.loads(text))


def _form(rank: str, form: str) -> str:
    forms = _names()["rank"].get(rank)
    return str(forms[form]) if forms else rank


def rank_name(rank: str) -> str:
    """'7' or 'King'."""
    return _form(rank, "name")


def a_card(rank: str) -> str:
    """'a 7' or 'an Ace'."""
    return _form(rank, "a")


def plural(rank: str) -> str:
    """'7s' or 'Kings'."""
    return _form(rank, "many")


def member_name(member: str) -> str:
    return str(_names()["member"][member])


def number(count: int) -> str:
    """'two', or figures for a number too large to spell."""
    spelt = _names()["numbers"]
    return str(spelt[count] if count < len(spelt) else count)
