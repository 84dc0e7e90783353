"""A whole game, or a match, between people sharing one device and bots."""

import base64
import json
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from ..bots import Bot
from ..bots.cast import CAST, Character, guest
from ..engine import Game, Match, Refusal, Rule, Rules, saves
from ..engine import events as ev
from ..engine.deal import Seed
from ..engine.match import MAX_DEALS
from ..engine.rules import MAX_PLAYERS, STANDARD
from ..render.narration import NAMES, PHRASES, WORDINGS, Narrator
from ..render.sight import EVERYTHING
from ..render.templating import render
from . import thoughts
from .activity import Download, one_of
from .board import Board
from .knowledge import TOPICS
from .players import MAX_NAME, PERSON, Player, seated, spare_names
from .review_opening import Reviewable
from .timeline import Timeline

# Each pace's label, and the milliseconds that an event stays up.
PACES = {
    "step": ("Step by step", 0),
    "slow": ("Slow", 2400),
    "steady": ("Steady", 1300),
    "quick": ("Quick", 450),
}
DEFAULT_PLAYERS = ((NAMES[0], PERSON), (NAMES[1], "forgetful"), (NAMES[2], "random"))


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
    cast, kinds = dict(CAST), []
    for name, kind in players:
        if callable(kind):
            known = [key for key, character in cast.items() if character.bot is kind]
            key = known[0] if known else f"own bot {len(cast) - len(CAST) + 1}"
            cast.setdefault(key, guest(kind))
            kind = key
        kinds.append((name, kind))
    line = Timeline.at_end(game or Game.deal(len(players), seed, rules))
    table = Play(
        line=line,
        players=(),
        cast=cast,
        match=Match(deals),
        arguments=repr((kinds, seed, rules, game and game.to_json(), deals, pace, wording)),
        luck=random.Random(seed).getrandbits(32),
        pace=one_of(pace, PACES, "pace"),
        wording=one_of(wording, WORDINGS, "wording"),
    )
    return table.seating(kinds, line)


@dataclass(frozen=True, kw_only=True, repr=False)
class Play(Reviewable):
    moves: ClassVar[frozenset[str]] = Board.moves | {"uncover", "next_deal"}
    panels: ClassVar[tuple[str, ...]] = (*Board.panels, "setup", "save")
    topics: ClassVar[tuple[str, ...]] = TOPICS

    players: tuple[Player, ...]
    match: Match  # the deals before this one
    arguments: str
    luck: int  # seeds the bots
    pace: str
    wording: str
    cast: Mapping[str, Character]
    replaced: "Play | None" = None  # the game that a new deal swept away, for undo

    def __repr__(self) -> str:
        return f"<Go Fish table: {', '.join(self.narrator.names)}>"

    @property
    def key(self) -> str:
        return "game"

    @property
    def origin(self) -> str:
        return self.arguments

    @property
    def narrator(self) -> Narrator:
        names = tuple(player.name for player in self.players)
        return Narrator(self.line.game.rules, names, self.wording)

    @property
    def faces(self) -> tuple[str, ...]:
        return tuple(
            str(seat) if player.kind == PERSON else self.cast[player.kind].face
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
        return self._last_ask_by_a_person() is not None or self.replaced is not None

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
        moved = super().moved_to(line)
        # From here on the device may be in anyone's hands, even if they press Back.
        return replace(moved, seat=None, seen_by=None) if moved.covered else moved

    def on_next(self) -> Self:
        line = self.line
        if not line.all_shown:
            return self.moved_to(line.forward())
        if not self.can_next or line.due is None:
            return self
        rng = thoughts.dice(self.luck, len(line.game.moves))
        bot = self.cast[self.players[line.due].kind].bot
        return self.moved_to(line.play(bot(line.game.view(line.due), rng)))

    def on_pick(self, wanted: str) -> Self:
        line = self.line
        going_again = line.game.events[-1] == ev.TookTurn(self.seat or 0, Rule.GO_AGAIN)
        answered = not isinstance(self.sight.last, ev.Asked | ev.ToldToFish)
        if going_again and answered and line.shown == line.reached and not line.all_shown:
            # Someone who can see that they go again needn't wait to be told.
            return self.moved_to(Timeline.at_end(line.game)).on_pick(wanted)
        return super().on_pick(wanted)

    def on_uncover(self) -> Self:
        return replace(self, seat=self.next_person, seen_by=None) if self.covered else self

    def on_resume_here(self) -> Self:
        return self.moved_to(Timeline.at_end(self.line.game_here))

    def on_undo(self) -> Self:
        move = self._last_ask_by_a_person()
        if move is not None:
            return self.moved_to(Timeline.at_end(self.line.game.rewind(move)))
        if not isinstance(old := self.replaced, type(self)):
            return self
        return old.seating(old.players, old.line)

    def _last_ask_by_a_person(self) -> int | None:
        askers = [event.player for event in self.line.public.events if type(event) is ev.Asked]
        people = self.people
        # Undoing past the place where a retry began brings back the finished game.
        first = self.replaced.moves_before_retry if self.replaced and self.replaced.review else 0
        return max((at for at in range(first, len(askers)) if askers[at] in people), default=None)

    def on_retry(self) -> Self:
        game = self.line.game.rewind(self.moves_before_retry)
        return self._starting(game, self.players, self.match).on_leave_review()

    def on_pace(self, value: str) -> Self:
        return replace(self, pace=one_of(value, PACES, "pace"))

    def on_new_deal(self) -> Self:
        return self._new_match(self.players, self.match.deals)

    def on_same_deal(self) -> Self:
        return self._starting(self.line.game.rewind(0), self.players, self.match)

    def on_next_deal(self) -> Self:
        match = self.match.after(self.line.game)
        return self._starting(match.next_deal(), self.players, match)

    def on_setup(self, form: dict[str, str]) -> Self:
        rows = [(form.get(f"name{row}", ""), form.get(f"kind{row}")) for row in range(MAX_PLAYERS)]
        players = [(name, kind) for name, kind in rows if kind]
        deals = int(one_of(form.get("deals"), map(str, range(1, MAX_DEALS + 1)), "match length"))
        table = replace(self, wording=one_of(form.get("wording"), WORDINGS, "wording"))
        if form.get("then") == "deal":
            return table._new_match(players, deals)
        match = Match(max(deals, len(self.match.finished) + 1), self.match.finished)
        if form.get("then") == "again":
            return table._starting(self.line.game.rewind(0), players, match)
        return replace(table, match=match).seating(players, self.line)

    def _new_match(self, players: Sequence[tuple[str, str]], deals: int) -> Self:
        game = Game.deal(len(players), rules=self.line.game.rules)
        return self._starting(game, players, Match(deals))

    def _starting(self, game: Game, players: Sequence[tuple[str, str]], match: Match) -> Self:
        table = replace(self, match=match, replaced=replace(self, replaced=None))
        return table.seating(players, Timeline.at_end(game))

    def on_save(self) -> Download:
        return Download("go-fish.json", json.dumps(self.bookmark()) + "\n")

    def on_open(self, value: str) -> Self:
        with saves.reading("file"):
            opened = self.resume(saves.loads(base64.b64decode(value)))
        return replace(opened, replaced=replace(self, replaced=None))

    def bookmark(self) -> dict[str, Any]:
        """A saved game, which `Game.from_json` reads, with the table added."""
        table = {
            "players": self.players,
            "shown": self.line.shown,
            "reached": self.line.reached,
            "deals": self.match.deals,
            "finished": [game.to_data() for game in self.match.finished],
            "luck": self.luck,
            "pace": self.pace,
            "wording": self.wording,
        }
        return {**self.line.game.to_data(), "table": table, **self.review_bookmark()}

    def resume(self, data: object) -> Self:
        game = Game.from_data(data)
        assert isinstance(data, dict)
        if "table" not in data:
            players = [(NAMES[0], PERSON), *((name, "memory") for name in NAMES[1 : game.players])]
            table = replace(self, match=Match(), review=None)
            return table.seating(players, Timeline.at_end(game))
        with saves.reading("saved game"):
            saved = data["table"]
            if len(saved["finished"]) >= min(saved["deals"], MAX_DEALS):
                raise Refusal("Its match has too many deals.")
            match = Match(saved["deals"], tuple(map(Game.from_data, saved["finished"])))
            if any(earlier.players != game.players for earlier in match.finished):
                raise Refusal("Its deals have different numbers of players.")
            table = replace(
                self,
                match=match,
                luck=int(saved["luck"]),
                pace=one_of(saved["pace"], PACES, "pace"),
                wording=one_of(saved["wording"], WORDINGS, "wording"),
            )
            line = Timeline.at(game, saved["shown"], saved["reached"])
            # A bot from somebody's notebook can't travel in a save.
            absent = {kind for _, kind in saved["players"] if kind.startswith("own bot")} - {
                *self.cast
            }
            players = [
                (name, "memory" if kind in absent else kind) for name, kind in saved["players"]
            ]
            return table.seating(players, line).resume_review(data)

    @property
    def delay(self) -> int:
        """Milliseconds until the game goes on by itself, or 0 if it waits."""
        if self.panel or not self.can_next or self.line.shown < self.line.reached:
            return 0
        last, beat = self.sight.last, PACES[self.pace][1]
        if isinstance(last, ev.TookTurn):
            return beat // 2
        own_draw = isinstance(last, ev.Drew) and last.player == self.seat
        return beat * 3 // 2 if own_draw or isinstance(last, ev.Booked) else beat

    @property
    def thought(self) -> str:
        """Why a bot made the ask on show, as far as the viewer may know."""
        game, ask = self.line.game, self.sight.last
        if not isinstance(ask, ev.Asked) or ask.player in self.people:
            return ""
        finished = game.over and self.line.reached == len(game.events)
        may_know = finished or self.viewer in (ask.player, EVERYTHING)
        seen = game.view(ask.player if may_know else None, self.line.shown - 1)
        made = self.line.moves_shown - 1
        character = self.cast[self.players[ask.player].kind]
        return thoughts.said(character, seen, game.moves[made], self.luck, made, self.narrator)

    def html(self) -> str:
        if self.review:
            return self.review.html()
        ended = self.line.public.over
        match = self.match.after(self.line.game) if ended else self.match
        prompt = self.prompt or self.thought
        if match.over and match.deals > 1:
            key = "prompt.match_win" if len(match.winners) == 1 else "prompt.match_tie"
            prompt = self.narrator.result(key, match.winners, max(match.totals))
        elif ended and not match.over:
            scores = zip(self.narrator.names, match.totals, strict=True)
            totals = ", ".join(f"{name} {total}" for name, total in scores)
            prompt = self.narrator.say("prompt.match_so_far", totals=totals)
        rows = [*self.players, *(Player(name, "") for name in spare_names(self.players))]
        bots = [(key, f"{bot.title} ({key})") for key, bot in self.cast.items()]
        return render(
            "play",
            **self.frame(self.match.totals),
            play=self,
            faces=self.faces,
            narration=self.narrator.latest(self.sight.events),
            prompt=prompt,
            remark=self.remark,
            ended=ended,
            match=match,
            next_person=self.next_person,
            delay=self.delay,
            can_back=self.line.shown > 0,
            can_next=self.can_next,
            urge_next=self.can_next and not self.delay,
            paces=[(key, label) for key, (label, _) in PACES.items()],
            rows=rows[:MAX_PLAYERS],
            kinds=[(PERSON, "A person on this device"), *bots, ("", "Nobody")],
            cast=self.cast.values(),
            wordings=PHRASES["wording"],
            max_name=MAX_NAME,
            max_deals=MAX_DEALS,
            max_bytes=saves.MAX_BYTES,
        )
