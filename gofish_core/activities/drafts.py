"""What the forms for rules share: typing that is kept even while it makes no game."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..engine import Game, ImpossibleGame, Refusal, Rules
from ..engine.word_lists import LONGEST_LIST

MAX_TITLE = 40

Draft = tuple[tuple[str, str], ...]  # a form's fields and what they hold


class DraftRules(NamedTuple):
    """The game that a draft describes, or else why there is none."""

    rules: Rules | None = None
    players: int = 0
    problem: str = ""


def kept(form: Mapping[str, str], names: Iterable[str]) -> Draft:
    draft = tuple((name, form[name]) for name in names if name in form)
    for _, text in draft:
        if type(text) is not str:
            raise Refusal("A form holds only text.")
    if (size := sum(len(text) for _, text in draft)) > LONGEST_LIST:
        raise Refusal(
            "That makes {size:,} characters. The form holds {limit:,}.",
            size=size,
            limit=LONGEST_LIST,
        )
    return draft


def number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 4):
        raise Refusal("“{text}” is not one of the form's numbers.", text=text[:20])
    return int(text)


def title_of(draft: Draft) -> str:
    return " ".join(dict(draft).get("title", "").split())


def checked(rules: Rules, players: int, draft: Draft) -> DraftRules:
    """Deals a game, so that whatever the engine would refuse at the table is refused now."""
    Game.deal(players=players, seed=0, rules=rules)
    if len(title_of(draft)) > MAX_TITLE:
        raise ImpossibleGame(
            "The name is too long: the limit is {limit} characters.", limit=MAX_TITLE
        )
    return DraftRules(rules, players)
