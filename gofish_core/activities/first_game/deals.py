"""Finds a deal in which a game's idea comes up whatever the child taps, by trying the choices.

Only the dealer looks ahead. Once the cards are dealt, each bot plays from its own view.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from ...bots import Bot
from ...bots.recall import recall
from ...bots.simple import best_remembered
from ...engine import Game, Move
from ...engine import events as ev
from ..board.bot_turn import dice

CHILD = 0
EARLY = 3  # An idea comes up within this many of the child's asks,
FOR_LUCK = 8  # or this many if it is a lucky draw, which few deals can promise sooner.
TRIALS = 6  # games by a child who taps at random
MOST_MOVES = 28  # in any of those, which keeps a game under four minutes

Idea = Callable[[Game], bool]


class Dealt(NamedTuple):
    game: Game
    bots: Sequence[Bot]  # for the seats after the child's
    luck: int  # seeds them

    def bots_move(self) -> Move:
        game = self.game
        assert game.turn
        return self.bots[game.turn - 1](game.view(game.turn), dice(self.luck, len(game.moves)))

    def after(self, *moves: Move) -> "Dealt":
        """These moves, and then the bots', until it is the child's turn or the game is over."""
        dealt = self._replace(game=self.game.play(*moves))
        return dealt if dealt.game.turn in (CHILD, None) else dealt.after(dealt.bots_move())

    def always(self, idea: Idea, asks: int) -> bool:
        """Does the idea come up within so many of the child's asks, whichever they are?"""
        if idea(self.game):
            return True
        choices = self.game.legal_asks() if asks else []
        return bool(choices) and all(self.after(it).always(idea, asks - 1) for it in choices)

    def played_out(self, rng: Random | None) -> Game:
        """By a child who taps at random or, with no `rng`, follows the pointing hand."""
        dealt = self
        while not (game := dealt.game).over:
            ask = rng.choice(game.legal_asks()) if rng else best_remembered(game.view(CHILD))[0]
            dealt = dealt.after(ask)
        return game


def is_good(dealt: Dealt, idea: Idea) -> bool:
    """Nobody starts with a book, the idea comes up, and the child's choices decide who wins."""
    if any(dealt.game.books):
        return False
    begun = dealt.after()
    if idea is wins:
        return len(begun.game.legal_asks()) > 1 and begun.always(wins, MOST_MOVES)
    asks = FOR_LUCK if idea is draws_luckily else EARLY
    if not begun.always(idea, asks) or not wins(guided := begun.played_out(None)):
        return False
    ends = [begun.played_out(Random(trial)) for trial in range(TRIALS)]
    is_short = all(len(game.moves) <= MOST_MOVES for game in (guided, *ends))
    return is_short and 0 < sum(CHILD not in game.winners for game in ends) <= TRIALS // 2


def wins(game: Game) -> bool:
    return game.winners == (CHILD,)


def has_a_choice(game: Game) -> bool:
    """Of the child's first asks, one would catch and another would miss."""
    if game.turn != CHILD or game.moves:
        return False
    given = game.rules.asking.given
    return len({bool(given(game.hands[it.target], it.wanted)) for it in game.legal_asks()}) == 2


def hands_over(game: Game) -> bool:
    """The game opens with it, and the child has cards left to choose among."""
    answers = (it for it in game.events if isinstance(it, ev.HandedOver | ev.ToldToFish))
    return isinstance(next(answers, None), ev.HandedOver) and len(game.legal_asks()) > 1


def draws_luckily(game: Game) -> bool:
    return any(isinstance(it, ev.Showed) and it.player == CHILD for it in game.events)


def hears_bots_ask(game: Game) -> bool:
    asks = (it for it in game.events if isinstance(it, ev.Asked))
    return any(CHILD not in (it.player, it.target) for it in asks)


def can_remember(game: Game) -> bool:
    """It is the child's turn, and an earlier ask gave away a card that they want."""
    if game.turn != CHILD:
        return False
    holds, _ = recall(game.view(CHILD))
    return any(ask.wanted in holds[ask.target] for ask in game.legal_asks())


def makes_a_book(game: Game) -> bool:
    return bool(game.books[CHILD])
