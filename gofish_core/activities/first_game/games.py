"""The run of short games, in order. Each adds one idea. A key is stored, so it never changes."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from ...bots import Bot
from ...bots.cast import CAST
from ...engine import Ask, Game, Rules, View, saves
from ...render.narration import say
from .. import links
from . import deals
from .deals import Dealt, Idea
from .telling import Tap

FORMAT = "gofish-first-game"
PAGE = "first_game.ipynb"
QUICK_RULES = Rules("2 3 4 5 6 7", book_size=2, hand_size=4)


def _lowest_card(view: View, _: Random) -> Ask:
    return view.legal_asks()[0]


@dataclass(frozen=True)
class ShortGame:
    key: str
    rules: Rules
    idea: Idea
    seed: int  # of its first deal, which is the same for everyone
    opponents: Sequence[str] = ("forgetful",)
    first: int = deals.CHILD  # who starts
    new_taps: Sequence[Tap] = ()  # The hand points at these at once,
    hand_delay: int = 3000  # and at the others after this many milliseconds.

    @property
    def title(self) -> str:
        return say(f"first_titles.{self.key}")

    @property
    def picture(self) -> str:
        """A CSS class."""
        return f"gf-art-game-{self.key}"

    @property
    def star(self) -> str:
        return "won" if self is FIRST else self.key

    @property
    def link(self) -> str:
        return self._link()

    @property
    def replay_link(self) -> str:
        """Each visit gets a fresh deal."""
        return self._link(fresh=True)

    def _link(self, **fields: object) -> str:
        return f"{PAGE}#first-game={links.pack(saves.stamped(FORMAT, key=self.key, **fields))}"

    @property
    def following(self) -> "ShortGame | None":
        return next(iter(GAMES[GAMES.index(self) + 1 :]), None)

    @property
    def bots(self) -> Sequence[Bot]:
        return [_lowest_card] if self is FIRST else [CAST[it].bot for it in self.opponents]

    def shuffled(self, seed: int) -> Dealt:
        game = Game.deal(len(self.opponents) + 1, seed, self.rules, self.first)
        return Dealt(game, self.bots, seed)

    def first_deal(self) -> Dealt:
        if self is not FIRST:
            return self.shuffled(self.seed)
        game = Game.arrange(["4 4 4 6", "4 6 8 8"], ocean="8 6 6 8", rules=self.rules)
        return Dealt(game, self.bots, self.seed)

    def fresh_deal(self, rng: Random) -> Dealt:
        while not deals.is_good(dealt := self.shuffled(rng.getrandbits(32)), self.idea):
            pass
        return dealt


_TWO_BOTS = ("forgetful", "random")
FIRST = ShortGame("first", Rules("4 6 8", hand_size=4), deals.wins, 0, hand_delay=0)
GAMES = (
    FIRST,
    ShortGame(
        "choose",
        Rules("A 2 4 5 6", hand_size=4),
        deals.has_a_choice,
        seed=1,
        new_taps=(Tap.DRAW, Tap.GIVE, Tap.SAY_GO_FISH, Tap.SHOW, Tap.LAY),
    ),
    ShortGame(
        "give",
        Rules("2 3 6 7 8", hand_size=5),
        deals.hands_over,
        seed=6,
        first=1,
        new_taps=(Tap.GIVE, Tap.SAY_GO_FISH),
    ),
    ShortGame(
        "lucky",
        Rules("A 3 5 9 10", hand_size=4),
        deals.draws_luckily,
        seed=16,
        new_taps=(Tap.SHOW,),
    ),
    ShortGame(
        "three",
        Rules("2 4 7 8 9", hand_size=4),
        deals.hears_bots_ask,
        seed=12,
        opponents=_TWO_BOTS,
        new_taps=(Tap.ASK, Tap.LISTEN),
    ),
    ShortGame(
        "remember",
        Rules("A 3 5 6 10", hand_size=4),
        deals.can_remember,
        seed=7,
        opponents=_TWO_BOTS,
        first=1,
        hand_delay=4000,
    ),
    ShortGame("pairs", QUICK_RULES, deals.makes_a_book, seed=8, hand_delay=5000),
    ShortGame(
        "whole",
        Rules("8 9 10 J Q K", hand_size=5),
        deals.has_a_choice,
        seed=5,
        opponents=_TWO_BOTS,
        hand_delay=8000,
    ),
    ShortGame(
        "ten",
        Rules.named("make-ten", ranks="A 2 5 8 9", hand_size=3),
        deals.makes_a_book,
        seed=45,
        hand_delay=5000,
    ),
)
