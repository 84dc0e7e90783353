"""A whole game, or a match, between people sharing one device and bots."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from ...bots import Bot
from ...bots.cast import Character
from ...bots.guard import guarded_move
from ...bots.mistakes import BotFault
from ...engine import Ask, Game, Match, Move, Refusal, Rule, Rules, saves
from ...engine import events as ev
from ...engine.deal import Seed
from ...engine.rules import STANDARD
from ...render.narration import NAMES, WORDINGS, Narrator
from ...render.scene import Scene
from ...render.sight import SPECTATOR, Viewer, shows_others
from ...render.table import Controls
from ...render.templating import render
from ..activity import Child, Download, one_of, overrides_child, uploaded
from ..advice.hint import Hint
from ..board import bot_turn
from ..board.board import Board
from ..board.inspector import IF_ROOM, Inspector
from ..board.knowledge import Focus
from ..board.timeline import Timeline
from ..first_game.small_table import SmallTable, suits_small_table
from ..first_game.telling import Storyteller
from ..players import PACES, PERSON, Player, seated
from ..review.reviewable import Reviewable
from ..shelf import MOST, worth_keeping
from . import page
from . import saves as play_saves
from .dealer import Dealer, starting
from .guests import with_guests
from .options import Options
from .snapshot import Snapshot
from .table_links import usual_players

DEFAULT_PLAYERS = ((NAMES[0], PERSON), (NAMES[1], "forgetful"), (NAMES[2], "random"))
OWN_MOVES = {"uncover", "next_deal", "bring_back", "peek", "take_hint"}


def play(
    players: Sequence[tuple[str, str | Bot]] = DEFAULT_PLAYERS,
    *,
    seed: Seed = None,
    rules: Rules = STANDARD,
    game: Game | None = None,
    deals: int = 1,
    pace: str = "steady",
    wording: str = "ocean",
    inspector: bool | None = True,
) -> "Play":
    """A table of (name, kind) players. A kind is "person", a bot's name, or your own bot."""
    if game and players is DEFAULT_PLAYERS and game.players != len(players):
        players = usual_players(game.rules, game.players)
    cast, kinds = with_guests(players)
    line = Timeline.at_end(game or Game.deal(len(players), seed, rules))
    table = Play(
        line=line,
        players=(),
        cast=cast,
        match=Match(deals),
        arguments=repr((kinds, seed, rules, game and game.to_json(), deals, pace, wording)),
        by_chance=seed is None and game is None,
        luck=random.Random(seed).getrandbits(32),
        options=Options(one_of(pace, PACES, "pace"), one_of(wording, WORDINGS, "wording")),
        inspector=IF_ROOM if inspector is None else Inspector(open=inspector),
        spent=line.game.over,
    )
    return table.seating(kinds, line)


@dataclass(frozen=True, kw_only=True, repr=False)
class Play(Reviewable, SmallTable):
    panels: ClassVar[tuple[str, ...]] = (*Board.panels, "new", "setup", "save", "rules", "earlier")

    players: tuple[Player, ...]
    arguments: str
    by_chance: bool  # whether the notebook left the deal to chance
    luck: int  # seeds the bots
    options: Options
    cast: Mapping[str, Character]
    earlier: tuple[Snapshot, ...] = ()  # the games set aside
    cut_short: Snapshot | None = None  # offered back until someone moves, in case of a slip
    spent: bool = False  # whether this deal can earn nothing, since its cards have been seen
    hint: Hint | None = None  # while its panel is open
    fault: str = ""  # what the bot on turn did wrong
    peeking: Viewer = SPECTATOR  # whose eyes the "peek" panel is asking about

    def __repr__(self) -> str:
        return f"<Go Fish table: {', '.join(self.narrator.names)}>"

    @property
    def key(self) -> str:
        return "game"

    @property
    def origin(self) -> str:
        return self.arguments

    def table_children(self) -> Iterator[Child]:
        yield Child(self.options, lambda options: replace(self, options=options))
        now = self.snapshot
        yield Child(Dealer(now, self.cast), lambda dealt: self._going_to(dealt.following(now)))
        if self.hint and self.panel == "hint":
            yield Child(self.hint, lambda hint: replace(self, hint=hint))
        yield from super().table_children()

    @property
    def narrator(self) -> Narrator:
        return self.storyteller if self.is_small else self.snapshot.narrator

    @cached_property
    def storyteller(self) -> Storyteller:
        return Storyteller(self.line.game.rules, self.snapshot.narrator.names, self.options.wording)

    @property
    def is_small(self) -> bool:
        """Is one child playing one deal? The inspector brings the ordinary table with it."""
        game, alone = self.line.game, self.people == [self.viewer]
        is_plain = not (self.inspector.open or self.review or self.fault) and self.match.deals == 1
        is_theirs = self.snapshot.is_for_children and suits_small_table(game.rules, game.players)
        return alone and is_plain and is_theirs

    @property
    def moves(self) -> frozenset[str]:  # type: ignore[override]
        return frozenset(OWN_MOVES) if self.is_small else Board.moves | OWN_MOVES

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.kind == PERSON]

    @property
    def next_person(self) -> int | None:
        """The person who is due to ask but doesn't have the device."""
        due = self.line.due
        return due if due in self.people and due != self.seat else None

    @property
    def covered(self) -> bool:
        return self.line.all_shown and self.next_person is not None

    @property
    def can_next(self) -> bool:
        return not self.line.all_shown or self.line.due not in (None, *self.people)

    @property
    def can_undo(self) -> bool:
        return self.line.last_move_by(self.people) is not None

    @property
    def finished(self) -> bool:
        return self.snapshot.finished

    @property
    def interrupted(self) -> int | None:
        """Where `cut_short` is among the games set aside."""
        return next((at for at, it in enumerate(self.earlier) if it is self.cut_short), None)

    def seating(self, players: Sequence[tuple[str, str]], line: Timeline) -> Self:
        """These players at this game, with no hand showing unless only one person is there."""
        if len(players) != line.game.players:
            raise Refusal(
                "These cards were dealt to {dealt} players. For {seated}, choose a new deal.",
                dealt=line.game.players,
                seated=len(players),
            )
        table = replace(self, players=seated(players, self.cast), seen_by=None, panel="")
        seat = table.people[0] if len(table.people) == 1 else None
        return replace(table, seat=seat).moved_to(line)

    def moved_to(self, line: Timeline) -> Self:
        panel = "" if self.panel == "hint" else self.panel
        moved = replace(super().moved_to(line), fault="", hint=None, panel=panel)
        if self.finished and not moved.finished and len(self.people) > 1:
            moved = replace(moved, seen_by=None)  # The hands are secret again.
        if not moved.covered:
            return moved
        # From here on the device may be in anyone's hands, even if they press Back.
        inspector = replace(self.inspector, focus=Focus(self.inspector.focus.topic))
        return replace(moved, seat=None, seen_by=None, inspector=inspector)

    def made(self, move: Move) -> Self:
        table = self._giving_way_to(super().made(move))
        play_saves.check_size(table.snapshot)
        return replace(table, cut_short=None) if self.line.due in self.people else table

    def seen_as(self, viewer: Viewer) -> Self:
        seen = super().seen_as(viewer)
        peeked = shows_others(viewer, self.seat) and not self.finished
        return replace(seen, spent=True) if peeked else seen

    def on_see(self, value: str) -> Self:
        seen = super().on_see(value)
        harmless = seen.viewer == self.viewer or not shows_others(seen.viewer, self.seat)
        if harmless or len(self.people) < 2 or self.finished:
            return seen
        return replace(self, panel="peek", peeking=seen.viewer)

    def on_peek(self) -> Self:
        return replace(self.seen_as(self.peeking), panel="") if self.panel == "peek" else self

    def stepped(self) -> Self:
        line = self.line
        if not line.all_shown:
            return self.moved_to(line.forward())
        if not self.can_next or line.due is None:
            return self
        rng = bot_turn.dice(self.luck, len(line.game.moves))
        name, kind = self.players[line.due]
        called = f"The bot {self.cast[kind].title}, playing as {name},"  # Its author reads English.
        try:
            return self.made(guarded_move(self.cast[kind].bot, line.game, rng, called))
        except BotFault as fault:
            return replace(self.afresh(), fault=str(fault))

    @overrides_child
    def on_pick(self, wanted: str) -> Self:
        return self._caught_up().forward("pick", wanted)

    @overrides_child
    def on_hold(self, cards: str) -> Self:
        return self._caught_up().forward("hold", cards)

    def _caught_up(self) -> Self:
        """Someone who can see that they go again needn't wait to be told."""
        line = self.line
        going_again = line.game.events[-1] == ev.TookTurn(self.seat or 0, Rule.GO_AGAIN)
        answered = not isinstance(self.sight.last, ev.Asked | ev.ToldToFish)
        if going_again and answered and line.shown == line.reached and not line.all_shown:
            return self.moved_to(Timeline.at_end(line.game))
        return self

    def on_hint(self) -> Self:
        table = self._caught_up()
        if view := table.chooser:
            return replace(table, hint=Hint(view), panel="hint")
        return self.remarking("hint.wait")

    def controls(self) -> Controls:
        if self.hint and self.panel == "hint":
            return replace(super().controls(), lit=self.hint.lit(self.narrator))
        return super().controls()

    def on_take_hint(self, target: int, wanted: str) -> Self:
        return self._chosen(Ask(target, wanted)) if self.chooser else self.remarking("hint.wait")

    def chore(self) -> Callable[[], None] | None:
        return self.hint.chore() if self.hint and self.panel == "hint" else super().chore()

    def on_uncover(self) -> Self:
        return replace(self, seat=self.next_person, seen_by=None) if self.covered else self

    def on_resume_here(self) -> Self:
        return self._giving_way_to(self.moved_to(Timeline.at_end(self.line.game_here)))

    def on_undo(self) -> Self:
        move = self.line.last_move_by(self.people)
        if move is None:
            return self
        return self._giving_way_to(self.moved_to(Timeline.at_end(self.line.game.rewind(move))))

    def on_bring_back(self, index: int) -> Self:
        old = self.earlier[one_of(index, range(len(self.earlier)), "game")]
        return replace(self._going_to(old), cut_short=None)

    def on_review(self) -> Self:
        return replace(self, review=self.review_for(self.people))

    def on_retry(self) -> Self:
        if self.review is None or self.review.current is None:
            raise Refusal("Choose an ask in the review first.")
        game = self.line.game.rewind(self.review.current.move - 1)
        return self._going_to(starting(self.snapshot, game))

    def _going_to(self, other: Snapshot) -> Self:
        table = self._restored(other)
        # New names or words for the game on the table drop nothing.
        return table if other.line is self.line else self._replaced_by(table)

    def _replaced_by(self, table: Self) -> Self:
        old = self.snapshot
        is_next_deal = table.match.finished[-1:] == (old.line.game,)
        # A deal in which only bots have moved doesn't take the place of a person's game.
        matters = old.in_progress and (self.can_undo or self.interrupted is None)
        cut_short = old if matters and not is_next_deal else self.cut_short
        return replace(self._giving_way_to(table), cut_short=cut_short)

    def _giving_way_to(self, table: Self) -> Self:
        """The other table, with this one set aside if it has anything that the other lacks."""
        tables = (self.snapshot, *self.earlier, *table.earlier)
        if any(it.gives_away(table.snapshot) for it in tables):
            table = replace(table, spent=True)
        return table._with_set_aside(tables)

    def _with_set_aside(self, tables: Sequence[Snapshot]) -> Self:
        kept = worth_keeping(tables, self.snapshot, Snapshot.holds, Snapshot.untouched)
        return replace(self, earlier=kept)

    @cached_property
    def snapshot(self) -> Snapshot:
        review = {"review": self.review.bookmark()} if self.review else {}
        game = (self.line, self.match, self.players, self.luck)
        return Snapshot(*game, self.options, self.inspector, review, self.spent)

    def _restored(self, old: Snapshot) -> Self:
        """A game that arrives finished was not won here and now, so it earns nothing."""
        table = replace(self, match=old.match, luck=old.luck, spent=old.spent or old.finished)
        table = replace(table, options=old.options, inspector=old.inspector)
        table = table.seating(old.players, old.line)
        review = table.review_for(table.people).resume(old.review["review"]) if old.review else None
        return replace(table, review=review)

    def _opened(self, data: object) -> Self:
        with saves.reading("saved game"):
            return self._restored(play_saves.read(data, self.snapshot, self.cast))

    def on_save(self) -> Download:
        return Download("go-fish.json", play_saves.as_file(self.snapshot))

    def on_open(self, value: str) -> Self:
        with saves.reading("file"):
            return self._replaced_by(self._opened(saves.loads(uploaded(value))))

    def bookmark(self) -> dict[str, Any]:
        return play_saves.with_set_aside(self.snapshot, self.earlier, self.cut_short)

    def shared(self) -> dict[str, Any]:
        return self.snapshot.data

    def resume(self, data: object) -> Self:
        table = self._opened(data)
        assert isinstance(data, dict)
        with saves.reading("saved game"):
            earlier = [self._opened(saved).snapshot for saved in data.get("earlier", [])[:MOST]]
            cut_short = earlier[data["cut_short"]] if "cut_short" in data else None
        return replace(table._with_set_aside(earlier), cut_short=cut_short)

    def setting_aside(self, old: Self) -> Self | None:
        table = old._replaced_by(self)
        # A review draws no way back, and a long game may not fit in the link.
        is_lost = table.interrupted is not None and "cut_short" not in table.bookmark()
        return None if self.review or is_lost else table

    @property
    def delay(self) -> int:
        """Milliseconds until the game goes on by itself, or 0 if it waits."""
        if self.panel or self.fault or not self.can_next or self.line.shown < self.line.reached:
            return 0
        return self.options.time_for(self.sight.last, self.seat)

    @property
    def thought(self) -> str:
        """Why a bot made the ask on show, as far as the viewer may know."""
        game, ask = self.line.game, self.sight.last
        if not isinstance(ask, ev.Moved) or ask.player in self.people:
            return ""
        may_know = self.finished or self.sight.shows(ask.player)
        seen = game.view(ask.player if may_know else None, self.line.shown - 1)
        made = self.line.moves_shown - 1
        character = self.cast[self.players[ask.player].kind]
        return bot_turn.said(character, seen, game.moves[made], self.luck, made, self.narrator)

    @property
    def caption(self) -> str:
        """The line under the narration."""
        if self.match.deals == 1 or not self.line.public.over:
            return self.prompt or self.thought
        return page.totals(self.match.after(self.line.game), self.narrator)

    @property
    def overheard(self) -> str:
        """What Read aloud says where others are listening: only what a spectator's page says."""
        public = self.seen_as(SPECTATOR)
        cover = self.narrator.say("prompt.cover", self.next_person) if self.covered else ""
        return f"{self.narrator.latest(public.sight.events)} {cover or public.caption}".strip()

    def scene(self) -> Scene:
        return replace(super().scene(), by_chance=self.by_chance)

    def html(self) -> str:
        if self.review:
            return self.review.html()
        frame, ended = self.frame(), self.line.public.over
        if self.panel == "peek":
            # The browser's list has already moved there, and goes back only if the page changes.
            frame["viewer"] = self.peeking
        return render(
            "play/page",
            **frame,
            **page.offers(self.snapshot, self.cast, self.panel),
            **(self.small_frame() if self.is_small else {}),
            play=self,
            narration=self.narrator.latest(self.sight.events),
            prompt=self.caption,
            remark=self.remark,
            ended=ended,
            match=self.match.after(self.line.game) if ended else self.match,
            can_back=self.line.shown > 0,
            can_next=self.can_next,
            urge_next=self.can_next and not self.delay,
        )
