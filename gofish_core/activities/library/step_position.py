"""A position as a step keeps it, in about a hundred characters."""

from dataclasses import dataclass
from functools import cached_property
from string import ascii_letters
from typing import Any

from ...engine import Ask, Game, Refusal, Rules, View
from ...engine.deal import Deal
from ...render.narration import Narrator
from ...render.sight import SPECTATOR, Viewer, view_of, viewers
from ..board.timeline import Timeline
from ..names import told_apart

MAX_MOVES = 500


@dataclass(frozen=True)
class StepPosition:
    """A game after its first `shown` events. Later moves are dropped."""

    game: Game
    names: tuple[str, ...]
    shown: int
    seen_by: Viewer = SPECTATOR

    def __post_init__(self) -> None:
        game = self.game
        names = tuple(told_apart(self.names)) if len(self.names) == game.players else ()
        if game.rules != Rules(game.rules.ranks):
            raise Refusal("A step keeps only positions of the standard game, on any ranks.")
        if not (names and all(names)):
            raise Refusal("Each player needs a name.")
        if type(self.shown) is not int or not 0 <= self.shown <= len(game.events):
            raise Refusal("That game has no such moment.")
        if type(self.seen_by) not in (int, str) or self.seen_by not in viewers(game.players):
            raise Refusal("There is no such viewer.")
        object.__setattr__(self, "names", names)
        object.__setattr__(self, "game", Timeline.at(game, self.shown).game_here.as_scripted())
        _check_length(len(self.game.moves))

    @property
    def view(self) -> View:
        return view_of(self.game, self.seen_by, self.shown)

    @property
    def narrator(self) -> Narrator:
        return Narrator(self.game.rules, self.names)

    @property
    def options(self) -> dict[str, Any]:
        """The arguments of a `Step` that stands here, with its hidden cards kept hidden."""
        return {
            "position": self.game,
            "names": self.names,
            "start": self.shown,
            "stop": self.shown,
            "seen_by": self.seen_by,
            "closed": True,
        }

    @cached_property
    def _deck(self) -> str:
        letters = dict(zip(self.game.rules.deck, ascii_letters, strict=False))
        return "".join(letters[card] for card in self.game.start.deck)

    def to_data(self) -> dict[str, Any]:
        """A card is a letter, by its place in the unshuffled deck. So is an ask's rank."""
        rules, deal = self.game.rules, self.game.start
        asks = [move for move in self.game.moves if isinstance(move, Ask)]
        return {
            "names": list(self.names),
            "ranks": " ".join(rules.ranks),
            "deck": self._deck,
            "hands": list(deal.hand_sizes),
            "first": deal.first,
            "asks": "".join(f"{to}{ascii_letters[rules.ranks.index(it)]}" for to, it in asks),
            "shown": self.shown,
            "seen_by": self.seen_by,
        }

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "StepPosition":
        rules, asks = Rules(data["ranks"]), data["asks"]
        _check_length(len(asks) // 2)
        deck = tuple(rules.deck[ascii_letters.index(letter)] for letter in data["deck"])
        moves = [
            Ask(int(target), rules.ranks[ascii_letters.index(letter)])
            for target, letter in zip(asks[::2], asks[1::2], strict=True)
        ]
        game = Game.begin(rules, Deal(deck, tuple(data["hands"]), data["first"])).play(*moves)
        return cls(game, tuple(data["names"]), data["shown"], data["seen_by"])


def _check_length(moves: int) -> None:
    if moves > MAX_MOVES:
        raise Refusal("That is too many moves for a step: the limit is {most}.", most=MAX_MOVES)
