"""Plays the run of short games. The next game is an action, so the page never loads again."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Self

from ...engine import Ask, Game, Refusal, saves
from ...render.narration import NAMES
from ...render.sight import Viewer
from ...render.templating import render
from ..activity import Progress, one_of
from ..board.timeline import Timeline, end_of_deal
from . import deals
from .deals import CHILD, Dealt
from .games import FIRST, FORMAT, GAMES, ShortGame
from .small_table import SmallTable, suits_small_table
from .telling import Beat, Storyteller, Tap


def first_game() -> "FirstGame":
    """A run of short games for a small child. The first is guided, and can't be lost."""
    return begun(FIRST, FIRST.first_deal())


def begun(short: ShortGame, dealt: Dealt) -> "FirstGame":
    line, remembers = Timeline.at_end(dealt.game), short.idea is deals.can_remember
    table = FirstGame(line=line, short=short, luck=dealt.luck, known_cards=remembers)
    return table if table.beat.tap else table.on_next()


@dataclass(frozen=True, kw_only=True, repr=False)
class FirstGame(SmallTable):
    moves: ClassVar[frozenset[str]] = frozenset()  # A stale tap is never refused.

    short: ShortGame
    luck: int  # seeds the bots

    def __repr__(self) -> str:
        return "<A first game of Go Fish>"

    @property
    def key(self) -> str:
        return "first-game"

    @cached_property
    def storyteller(self) -> Storyteller:
        return Storyteller(self.line.game.rules, NAMES[: self.line.game.players])

    @property
    def narrator(self) -> Storyteller:
        return self.storyteller

    def may_look(self, viewer: Viewer) -> bool:
        return viewer == CHILD

    @property
    def _recalls(self) -> bool:
        """Is there a card to remember, in the game that is about that?"""
        return bool(self.known_cards and self.chooser) and deals.can_remember(self.line.game)

    @property
    def beat(self) -> Beat:
        beat, line = super().beat, self.storyteller.line
        if self._recalls:
            return beat._replace(caption=line("recall", self.advice.target, self.advice.wanted))
        opening = self.narrator.say(f"first_openings.{self.short.key}", None, 1)
        if beat.tap is Tap.ASK and not self.line.game.moves:
            return beat._replace(caption=opening)
        if beat.tap and self.short.first != CHILD and self.last_tap is None:
            return beat._replace(caption=f"{opening} {beat.caption}")
        return beat

    @property
    def hand_delay(self) -> int:
        is_new = self.beat.tap in self.short.new_taps or self._recalls
        return 0 if is_new and self.line.moves_shown < 10 else self.short.hand_delay

    def stepped(self) -> Self:
        line = self.line
        if not line.all_shown:
            return self.moved_to(line.forward())
        if line.due in (CHILD, None):
            return self
        return self.made(Dealt(line.game, self.short.bots, self.luck).bots_move())

    def moved_to(self, line: Timeline) -> Self:
        """Going back drops the later moves, and stops at the end of the deal."""
        if line.shown < self.line.shown:
            line = line.jump(max(line.shown, self.progress().first))
            line = Timeline.at(line.game_here, line.shown)
        return super().moved_to(line)

    def on_again(self) -> "FirstGame":
        return begun(self.short, self.short.fresh_deal(Random())) if self._ended else self

    def on_next_game(self) -> "FirstGame":
        """Someone who is replaying games gets a fresh deal of the next one too."""
        following = self.short.following
        if not (following and self._ended):
            return self
        is_replay = self.luck != self.short.seed
        return begun(
            following, following.fresh_deal(Random()) if is_replay else following.first_deal()
        )

    @property
    def _ended(self) -> bool:
        return self.sight.view.over

    def progress(self) -> Progress:
        return super().progress()._replace(first=end_of_deal(self.line.game))

    def entrances(self) -> list[str]:
        return [it.link.partition("=")[2] for it in GAMES[1:]]

    def html(self) -> str:
        return render(
            "first_game/page",
            **self.small_frame(),
            table=self._table(self.controls()),
            narrator=self.narrator,
            short=self.short,
            is_first=self.short is FIRST,
        )

    def bookmark(self) -> dict[str, Any]:
        game, shown = self.line.game.to_data(), self.line.shown
        return saves.stamped(FORMAT, key=self.short.key, game=game, luck=self.luck, shown=shown)

    def resume(self, data: object) -> "FirstGame":
        with saves.reading("link"):
            saved = saves.check_stamp(data, FORMAT)
            if "key" not in saved:
                return _after_asks(list(saved["asks"]), saved["shown"])
            keyed = {it.key: it for it in GAMES}
            short = keyed[one_of(saved["key"], keyed, "game")]
            if "game" not in saved:
                fresh = saved.get("fresh")
                return begun(short, short.fresh_deal(Random()) if fresh else short.first_deal())
            game = Game.from_data(saved["game"])
            if _setting(game) != _setting(short.first_deal().game):
                raise Refusal("That link is damaged: its cards are from another game.")
            table = begun(short, Dealt(game.rewind(0), short.bots, int(saved["luck"])))
            table = replace(table, line=Timeline.at_end(game)).on_jump(int(saved["shown"]))
            return table if table.beat != Beat() else table.on_next()


def _setting(game: Game) -> object:
    """A link outlasts a change of its game's creatures, but not of these."""
    return game.players, game.start.first, suits_small_table(game.rules, game.players)


def _after_asks(asks: list[str], shown: int) -> FirstGame:
    """The first game's place, from a link that holds only the child's asks."""
    table = first_game()
    while table.line.shown < shown and not table.sight.view.over:
        table = table.made(Ask(1, asks.pop(0))) if table.may_ask else table.on_next()
    return table
