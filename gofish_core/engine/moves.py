"""What a player may do, judged only from what that player can see."""

from collections.abc import Sequence
from typing import NamedTuple

from .cards import Cards, plural
from .errors import Refusal
from .rules import Rule


class Ask(NamedTuple):
    """Ask the player in seat `target` for all their cards of the rank `wanted`."""

    target: int
    wanted: str


class IllegalMove(Refusal):
    """A move that breaks `rule`."""

    def __init__(self, message: str, rule: Rule = Rule.ASK) -> None:
        super().__init__(message)
        self.rule = rule


def targets(seat: int, hand_sizes: Sequence[int]) -> list[int]:
    """Opponents who have cards or, if none has, all of them."""
    with_cards = [other for other, size in enumerate(hand_sizes) if size and other != seat]
    return with_cards or [other for other in range(len(hand_sizes)) if other != seat]


def legal_asks(seat: int, hand: Cards, hand_sizes: Sequence[int]) -> list[Ask]:
    ranks = {card.rank: None for card in hand}
    return [Ask(target, rank) for target in targets(seat, hand_sizes) for rank in ranks]


def check_ask(ask: Ask, seat: int, hand: Cards, hand_sizes: Sequence[int]) -> None:
    target, wanted = ask
    if type(target) is not int or not 0 <= target < len(hand_sizes):
        raise IllegalMove(
            f"There is no player {target!r}. Ask one of the seats 0 to {len(hand_sizes) - 1}.",
            Rule.ASK_A_PLAYER,
        )
    if target == seat:
        raise IllegalMove("You can't ask yourself. Ask another player.", Rule.ASK_ANOTHER)
    if wanted not in [card.rank for card in hand]:
        raise IllegalMove(
            f"You have no {plural(wanted)}. Ask for a rank that you hold.", Rule.HOLD_THE_RANK
        )
    if not hand_sizes[target] and target not in targets(seat, hand_sizes):
        raise IllegalMove(
            "That player has no cards. Ask someone who has some.", Rule.ASK_WHO_HAS_CARDS
        )
