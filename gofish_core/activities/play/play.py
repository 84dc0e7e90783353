"""A whole game, or a match, between people sharing one device and bots."""

import base64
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
from ...render.table import default_faces
from ...render.templating import render
from ..activity import Child, Download, one_of
from ..advice.hint import Hint
from ..board import bot_turn
from ..board.board import Board
from ..board.knowledge import Focus
from ..board.timeline import Timeline
from ..players import PACES, PERSON, Player, seated
from ..review.review import EXITS, Review, review_of
from ..shelf import MOST, worth_keeping
from . import page, table_links
from . import saves as play_saves
from .guests import with_guests
from .options import Options
from .snapshot import Snapshot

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
) -> "Play":
    """A table of (name, kind) players. A kind is "person", a bot's name, or your own bot."""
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
    )
    return table.seating(kinds, line)


@dataclass(frozen=True, kw_only=True, repr=False)
class Play(Board):
    moves: ClassVar[frozenset[str]] = Board.moves | OWN_MOVES
    panels: ClassVar[tuple[str, ...]] = (*Board.panels, "setup", "save", "rules", "earlier")

    players: tuple[Player, ...]
    arguments: str
    by_chance: bool  # whether the notebook left the deal to chance
    luck: int  # seeds the bots
    options: Options
    cast: Mapping[str, Character]
    earlier: tuple[Snapshot, ...] = ()  # the games set aside
    review: Review | None = None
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

    @property
    def front(self) -> Board:
        return self.review or self

    def children(self) -> Iterator[Child]:
        if self.review:
            yield Child(self.review, lambda review: replace(self, review=review))
        else:
            yield Child(self.options, lambda options: replace(self, options=options))
            if self.hint and self.panel == "hint":
                yield Child(self.hint, lambda hint: replace(self, hint=hint))
            yield from super().children()

    def answers(self, name: str) -> bool:
        return name in EXITS if self.review else super().answers(name)

    @property
    def narrator(self) -> Narrator:
        return self.snapshot.narrator

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(
            default_faces(seat + 1)[seat] if player.kind == PERSON else self.cast[player.kind].face
            for seat, player in enumerate(self.players)
        )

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
        """Has this deal been seen to its end, so that it has no secrets left?"""
        return self.line.game.over and self.line.reached == len(self.line.game.events)

    def seating(self, players: Sequence[tuple[str, str]], line: Timeline) -> Self:
        """These players at this game, with no hand showing unless only one person is there."""
        if len(players) != line.game.players:
            raise Refusal(
                f"These cards were dealt to {line.game.players} players. "
                f"For {len(players)}, choose a new deal."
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
        return table

    def on_see(self, value: str) -> Self:
        seen = super().on_see(value)
        harmless = seen.viewer == self.viewer or not shows_others(seen.viewer, self.seat)
        if harmless or len(self.people) < 2 or self.finished:
            return seen
        return replace(self, panel="peek", peeking=seen.viewer)

    def on_peek(self) -> Self:
        return replace(self.seen_as(self.peeking), panel="") if self.panel == "peek" else self

    def on_next(self) -> Self:
        line = self.line
        if not line.all_shown:
            return self.moved_to(line.forward())
        if not self.can_next or line.due is None:
            return self
        rng = bot_turn.dice(self.luck, len(line.game.moves))
        name, kind = self.players[line.due]
        called = self.narrator.say("bot.called", name=name, title=self.cast[kind].title)
        try:
            return self.made(guarded_move(self.cast[kind].bot, line.game, rng, called))
        except BotFault as fault:
            return replace(self.afresh(), fault=str(fault))

    def on_pick(self, wanted: str) -> Self:
        return self._caught_up().forward("pick", wanted)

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
        return self._giving_way_to(self._restored(old))

    def on_review(self) -> Self:
        return replace(self, review=review_of(self, self.people))

    def on_leave_review(self) -> Self:
        return replace(self, review=None)

    def on_retry(self) -> Self:
        if self.review is None or self.review.current is None:
            raise Refusal("Choose an ask in the review first.")
        game = self.line.game.rewind(self.review.current.move - 1)
        return self._starting(game, self.players, self.match).on_leave_review()

    def on_new_deal(self) -> Self:
        return self._new_match(self.players, self.match.deals, self.line.game.rules)

    def on_quick_game(self) -> Self:
        rules = table_links.QUICK_RULES
        young = self._restored(self.snapshot.for_the_young())
        return self._giving_way_to(young._new_match(table_links.usual_players(rules), 1, rules))

    def on_same_deal(self) -> Self:
        return self._starting(self.line.game.rewind(0), self.players, self.match)

    def on_next_deal(self) -> Self:
        match = self.match.after(self.line.game)
        table = self._starting(match.next_deal(), self.players, match)
        play_saves.check_size(table.snapshot)
        return table

    def on_setup(self, form: dict[str, str]) -> Self:
        players, deals = page.players_in(form), page.deals_in(form)
        options = replace(self.options, wording=one_of(form.get("wording"), WORDINGS, "wording"))
        table = replace(self, options=options)
        if variant := form.get("variant"):
            if form.get("then") != "deal":
                raise Refusal("Another game needs other cards. Choose a new deal.")
            rules = Rules.named(variant)
            players += [("", "memory")] * (rules.player_counts[0] - len(players))
            table = replace(self, options=replace(options, young=False))
            return self._giving_way_to(table._new_match(players, deals, rules))
        if form.get("then") == "deal":
            return self._giving_way_to(table._new_match(players, deals, self.line.game.rules))
        match = Match(max(deals, len(self.match.finished) + 1), self.match.finished)
        if form.get("then") == "again":
            return self._giving_way_to(table._starting(self.line.game.rewind(0), players, match))
        return replace(table, match=match).seating(players, self.line)

    def _new_match(self, players: Sequence[tuple[str, str]], deals: int, rules: Rules) -> Self:
        game = table_links.fresh_deal(len(players), rules, self.options.young)
        return self._starting(game, players, Match(deals))

    def _starting(self, game: Game, players: Sequence[tuple[str, str]], match: Match) -> Self:
        table = replace(self, match=match).seating(players, Timeline.at_end(game))
        return self._giving_way_to(table)

    def _giving_way_to(self, table: Self) -> Self:
        """The other table, with this one set aside if it has anything that the other lacks."""
        return table._with_set_aside((self.snapshot, *self.earlier))

    def _with_set_aside(self, tables: Sequence[Snapshot]) -> Self:
        kept = worth_keeping(tables, self.snapshot, Snapshot.holds, Snapshot.untouched)
        return replace(self, earlier=kept)

    @cached_property
    def snapshot(self) -> Snapshot:
        review = {"review": self.review.bookmark()} if self.review else {}
        return Snapshot(
            self.line, self.match, self.players, self.luck, self.options, self.inspector, review
        )

    def _restored(self, old: Snapshot) -> Self:
        table = replace(
            self, match=old.match, luck=old.luck, options=old.options, inspector=old.inspector
        ).seating(old.players, old.line)
        review = review_of(table, table.people).resume(old.review["review"]) if old.review else None
        return replace(table, review=review)

    def _opened(self, data: object) -> Self:
        with saves.reading("saved game"):
            return self._restored(play_saves.read(data, self.snapshot, self.cast))

    def on_save(self) -> Download:
        return Download("go-fish.json", play_saves.as_file(self.snapshot))

    def on_open(self, value: str) -> Self:
        with saves.reading("file"):
            return self._giving_way_to(self._opened(saves.loads(base64.b64decode(value))))

    def bookmark(self) -> dict[str, Any]:
        return play_saves.with_set_aside(self.snapshot, self.earlier)

    def shared(self) -> dict[str, Any]:
        return self.snapshot.data

    def resume(self, data: object) -> Self:
        table = self._opened(data)
        assert isinstance(data, dict)
        with saves.reading("saved game"):
            earlier = [self._opened(saved).snapshot for saved in data.get("earlier", [])[:MOST]]
        return table._with_set_aside(earlier)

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
