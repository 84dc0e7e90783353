"""What a player may do, judged only from what that player can see."""

from collections.abc import Sequence
from typing import NamedTuple

from .cards import RANKS, Cards, plural
from .errors import Refusal
from .rules import MAX_PLAYERS, Rule

# For each seat, something that is true if it has cards: its hand, or just the size of it.
HasCards = Sequence[Cards] | Sequence[int]


class Ask(NamedTuple):
    """Ask the player in seat `target` for all their cards of the rank `wanted`."""

    target: int
    wanted: str


# Made once, since listing the legal asks is much of the work of a simulation.
_ASKS = {rank: [Ask(target, rank) for target in range(MAX_PLAYERS)] for rank in RANKS}


class IllegalMove(Refusal):
    """A move that breaks `rule`."""

    def __init__(self, message: str, rule: Rule = Rule.ASK) -> None:
        super().__init__(message)
        self.rule = rule


def targets(seat: int, has_cards: HasCards) -> list[int]:
    """Opponents who have cards or, if none has, all of them."""
    with_cards = []
    for other, has in enumerate(has_cards):
        if has and other != seat:
            with_cards.append(other)
    return with_cards or [other for other in range(len(has_cards)) if other != seat]


def legal_asks(seat: int, hand: Cards, has_cards: HasCards) -> list[Ask]:
    ranks = {card.rank: _ASKS[card.rank] for card in hand}.values()
    asks = []
    for target in targets(seat, has_cards):
        for by_target in ranks:
            asks.append(by_target[target])
    return asks


def check_ask(ask: Ask, seat: int, hand: Cards, has_cards: HasCards) -> None:
    target, wanted = ask.target, ask.wanted
    if type(target) is not int or not 0 <= target < len(has_cards):
        raise IllegalMove(
            f"There is no player {target!r}. Ask one of the seats 0 to {len(has_cards) - 1}.",
            Rule.ASK_A_PLAYER,
        )
    if target == seat:
        raise IllegalMove("You can't ask yourself. Ask another player.", Rule.ASK_ANOTHER)
    for card in hand:
        if card.rank == wanted:
            break
    else:
        raise IllegalMove(
            f"You have no {plural(wanted)}. Ask for a rank that you hold.", Rule.HOLD_THE_RANK
        )
    if not has_cards[target] and target not in targets(seat, has_cards):
        raise IllegalMove(
            "That player has no cards. Ask someone who has some.", Rule.ASK_WHO_HAS_CARDS
        )
