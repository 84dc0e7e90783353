"""What cards are called in a sentence, in the reader's language."""

import tomllib
from importlib.resources import files
from typing import Any

from ..locale import per_language, pgettext
from ..locale.nouns import kind_of, of_kind
from ..locale.phrases import translated
from .cards import Card


@per_language()
def table(name: str) -> Any:
    """One of this folder's tables of phrases."""
    return translated(tomllib.loads((files(__package__) / f"{name}.toml").read_text("utf-8")))


def _names() -> Any:
    return table("card_names")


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


def member_name(member: str, short: bool = False) -> str:
    return str(_names()["short_member" if short else "member"][member])


@per_language(1024)
def card_name(card: Card) -> str:
    """'7♥', 'Red Joker' or 'Mum Turtle'."""
    if card.suit in _names()["joker"]:
        return str(_names()["joker"][card.suit])
    if card.suit in _names()["member"]:
        facts = {"member": member_name(card.suit), "family": rank_name(card.rank)}
        return pgettext("one exact card", "{member} {family}", **facts)
    return of_kind(repr(card), kind_of(rank_name(card.rank)))


def number(count: int) -> str:
    """'two', or figures for a number too large to spell."""
    spelt = _names()["numbers"]
    return str(spelt[count] if count < len(spelt) else count)
