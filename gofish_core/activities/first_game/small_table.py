"""A board that a small child plays at: it waits for their taps, and refuses none."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from ...bots.simple import best_remembered
from ...engine import Ask, Rules, View
from ...engine.events import Asked
from ...render.looks import look_of
from ...render.table import STILL, Controls
from ..activity import Download
from ..board.board import Board
from .telling import SILENT, Beat, Storyteller, Tap

MOST_PLAYERS = 3
_CHOICES = ("ask", "ask_for", "pick", "hold", "put_down")


def is_for_children(rules: Rules) -> bool:
    """The quick game, pairs and make-ten."""
    return rules.book_size == 2


def suits_small_table(rules: Rules, players: int) -> bool:
    """It has no words for house rules or named cards, and no room for a crowd."""
    only_the_deck = rules.changes().keys() <= {"cards", "ranks", "book_size", "hand_size"}
    return only_the_deck and not look_of(rules).named and players <= MOST_PLAYERS


@dataclass(frozen=True, kw_only=True, repr=False)
class SmallTable(Board):
    """It is an ordinary board unless it `is_small`."""

    @property
    def is_small(self) -> bool:
        return True

    def stepped(self) -> Self:
        """One event on, which may be a bot's move. Unchanged if it is the child's turn to ask."""
        raise NotImplementedError

    @cached_property
    def storyteller(self) -> Storyteller:
        raise NotImplementedError

    @property
    def beat(self) -> Beat:
        return self.storyteller.beat(self.sight.view)

    @property
    def hand_delay(self) -> int:
        """Milliseconds that the pointing hand leaves the child to find the tap alone."""
        return 0 if self.line.moves_shown < 4 else 4000

    def act(self, action: Mapping[str, object]) -> Self | Download:
        """A choice that comes too early or too late counts as a tap anywhere."""
        if not (self.is_small and action.get("do") in _CHOICES):
            return super().act(action)
        if self.beat.tap is Tap.LISTEN and action["do"] == "ask":
            return self.on_next()
        if self.beat.tap is not Tap.ASK:
            return self.on_hurry()
        after = super().act(action)
        # Only a sum that isn't ten needs an answer. For the rest, the caption says what to tap.
        is_slip = isinstance(after, Board) and after.remark and "wanted" not in action
        return self if is_slip else after

    def on_next(self) -> Self:
        moved = self.stepped()
        if not self.is_small or moved.line == self.line or moved.beat != Beat():
            return moved
        return moved.on_next()

    def on_hurry(self) -> Self:
        """Cuts a pause short, and never makes the child's tap for them."""
        return self.on_next() if self.is_small and not self.beat.tap else self

    @property
    def last_tap(self) -> int | None:
        """Where the table last waited for the child."""
        earlier = range(self.line.shown - 1, 0, -1)
        return next((at for at in earlier if self.storyteller.beat(self._seen(at)).tap), None)

    def _seen(self, shown: int) -> View:
        return self.line.game.view(self.seat, shown)

    def on_back(self) -> Self:
        """To the last tap: anything else would move on again by itself."""
        if not self.is_small:
            return super().on_back()
        return self if (at := self.last_tap) is None else self.on_jump(at)

    @property
    def advice(self) -> Ask:
        """Where the hand points: the best ask that remembering finds, for the cards picked up."""
        view, picked, held = self.sight.view, self.choosing.picked, self.choosing.holding
        asks, shown_by = [*best_remembered(view), *view.legal_asks()], view.rules.asking.shown_by
        if picked:
            return next((it for it in asks if it.wanted == picked), asks[0])
        return next((it for it in asks if held in shown_by(it.wanted)), asks[0])

    def controls(self) -> Controls:
        if not self.is_small:
            return super().controls()
        beat = self.beat
        ranks = tuple(card.rank for card in beat.cards)
        match beat.tap, self.sight.last:
            case Tap.ASK, _:
                return replace(super().controls(), guide=self.advice)
            case Tap.GIVE | Tap.SHOW | Tap.LAY, _:
                return Controls(offering=ranks, offer=beat.caption)
            case Tap.DRAW, _:
                return Controls(tap_ocean=True, guide_ocean=True)
            case Tap.LISTEN, Asked(_, target, wanted):
                ask = Ask(target, wanted)
                return Controls(tap_players="ask", picked=wanted, guide=ask, inviting=(target,))
        return STILL

    @property
    def ask_caption(self) -> str:
        """What it says while the child chooses."""
        if self.choosing.picked:
            return self.storyteller.line("whom")
        return self.remark or (self.prompt if self.choosing.holding else self.beat.caption)

    def small_frame(self) -> dict[str, Any]:
        """What small_table.html needs, besides `frame`."""
        beat = self.beat
        return {
            "view": self.sight.view,
            "beat": beat._replace(caption=self.ask_caption) if beat.tap is Tap.ASK else beat,
            "pause": beat.pause or SILENT,
            "Tap": Tap,
            "hand_delay": self.hand_delay,
            "begun": self.last_tap is not None,
        }
