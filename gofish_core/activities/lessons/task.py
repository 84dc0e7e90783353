"""The step in which the learner asks, and helpers for judging what came of it."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from ...engine import Ask, Game, ImpossibleGame
from ...engine.events import Event, Moved
from ...engine.moves import Claim, Move, allies
from ...locale import gettext
from ...locale.late import late, late_text
from ...locale.notebooks import looked_up
from ...render.narration import NAMES, Narrator
from ...render.sight import EVERYTHING
from ...render.table import Controls
from ..board.timeline import Timeline
from ..questions.question import Question
from .learner import Learner
from .step import Cue, L, Step, Words, praised, spoken

Kind = TypeVar("Kind", bound=Event)


def latest(game: Game, kind: type[Kind]) -> Kind | None:
    """The first event of this kind that the last move led to, if there was one."""
    since = game.events[_last_move(game) :]
    return next((event for event in since if isinstance(event, kind)), None)


def last_answer(game: Game) -> str:
    """How the last ask was answered: "Bo hands you two 7s.", for example."""
    narrator = Narrator(game.rules, NAMES[: game.players])
    return late(lambda: narrator.event(game.events, _last_move(game) + 1))


def _last_move(game: Game) -> int:
    if not game.moves:
        raise ImpossibleGame.as_is("Nobody has asked yet in this game.")
    return max(index for index, event in enumerate(game.events) if isinstance(event, Moved))


def worth_trying(game: Game) -> list[Move]:
    """Every legal ask or pass, and the right claims: there are too many wrong ones to list."""
    seat, hands = game.turn, game.hands
    if seat is None:
        return []
    view = game.view(seat)
    if passes := view.legal_passes():
        return [*passes]
    ours = {card: at for at, hand in enumerate(hands) if allies(seat, at) for card in hand}
    groups = game.rules.pack.groups
    claims = [
        Claim(book, tuple(ours[card] for card in groups[book]))
        for book in view.claimable()
        if all(card in ours for card in groups[book])
    ]
    return [*game.legal_asks(), *claims]


@dataclass(frozen=True, kw_only=True)
class Do(Step):
    """The learner makes up to `asks` moves, and wins with any line of play that passes `won`."""

    kind = late_text("a kind of step", "Your turn")
    takes_moves = True

    won: Callable[[Game], object] | type[Event] | Move | Sequence[Move] | Set[Move]
    praise: Words = ""
    why_not: Words = ""  # by default, how the ask was answered
    asks: int = 1
    guide: Ask | None = None  # a hand points out this move
    other_ranks: bool = False  # also offer ranks that the learner doesn't hold

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.game.turn != 0:
            raise self.flaw("it must be the turn of seat 0, the learner, once any moves are made.")
        if self.asks < 1:
            raise self.flaw("asks is how many the learner may make, so it is 1 or more.")
        if not callable(self.won):
            moves = [self.won] if isinstance(self.won, Move) else self.won
            self._settle(won=[self._as_played(move) for move in moves])
        if self.guide:
            self._settle(guide=self._played(self.game, self.guide).moves[-1])
        # The task may be to make a wrong claim, and those are too many to try.
        if not (self.game.view(0).claimable() or self.win_from(self.game)):
            raise self.flaw("nobody can win it. Change the cards, or what counts as won.")

    def _as_played(self, move: Move) -> Move:
        """With its rank as the engine spells it. Unless more asks come first, it must be legal."""
        if self.asks > 1 and isinstance(move, Ask):
            return Ask(self._seat(move.target), self.game.rules.asking.read(move.wanted))
        return self._played(self.game, move).moves[-1]

    def _wins(self, game: Game) -> bool:
        if isinstance(self.won, type):
            return latest(game, self.won) is not None
        return bool(self.won(game)) if callable(self.won) else game.moves[-1] in self.won

    def verdict(self, game: Game) -> bool | None:
        made = len(game.moves) - len(self.game.moves)
        if made > 0 and self._wins(game):
            return True
        return False if made >= self.asks or game.turn != 0 else None

    def win_from(self, game: Game) -> Game | None:
        """The end of a winning line of play that goes through this game, if there is one."""
        verdict = self.verdict(game)
        if verdict is not None:
            return game if verdict else None
        wins = (self.win_from(game.play(move)) for move in worth_trying(game))
        return next((win for win in wins if win is not None), None)

    def _lines(self, narrator: Narrator) -> dict[str, Game | None]:
        """Each first ask by its label, and the win that it leads to, if any."""
        say, name = narrator.say, self.game.rules.asking.name

        def label(ask: Ask) -> str:
            return say("stage.ask", ask.target, wanted=name(ask.wanted))

        asks = self.game.legal_asks()
        return {late(partial(label, ask)): self.win_from(self.game.play(ask)) for ask in asks}

    def revealed(self, lesson: L) -> L:
        wins = {label: win for label, win in self._lines(lesson.narrator).items() if win}
        return replace(lesson.moved_to(Timeline.at_end(wins[min(wins)])), solved=lesson.solved)

    def next_beat(self, lesson: L) -> L | None:
        if further := lesson.stepped():
            return further
        win = self.win_from(lesson.line.game) if lesson.verdict is None else None
        if win is None:
            return None
        if self.question(lesson) and lesson.line.game == self.game:
            # The whole answer at once, or the class could vote on a move that it has seen.
            return lesson.on_show_answer()
        return lesson.moved_to(Timeline.at(win, lesson.line.shown + 1))

    def covered(self, lesson: L) -> L:
        return lesson if lesson.line.game == self.game else lesson.moved_to(self.opening())

    def question(self, lesson: Learner) -> Question | None:
        if self.guide:
            return None  # the pointing hand, and often the words, give the answer
        narrator = lesson.narrator
        lines = self._lines(narrator)
        wins = {label: win for label, win in lines.items() if win}
        if not wins:
            return None  # it takes a claim or a pass
        replies = tuple(
            praised(self.praise, win, narrator)
            if win
            else self._why_not(self.game.play(ask), narrator)
            for ask, win in zip(self.game.legal_asks(), lines.values(), strict=True)
        )
        reason = praised(self.praise, wins[min(wins)], narrator)
        revealed = lesson.verdict is not None
        text = looked_up(self.text)
        return Question(text, tuple(lines), frozenset(wins), reason, revealed, replies)

    def picked(self, lesson: Learner) -> int | None:
        made, asks = lesson.line.game.moves[len(self.game.moves) :], self.game.legal_asks()
        if lesson.strayed or not made or made[0] not in asks:
            return None
        return asks.index(made[0])

    def _why_not(self, game: Game, narrator: Narrator) -> str:
        why_not = spoken(self.why_not or last_answer, game)
        before, move = self._losing_move(game)
        if not isinstance(move, Ask):
            return why_not
        if len(before.moves) + 1 == len(game.moves):
            return f"{self._slip(before, move, narrator)} {why_not}".strip()
        # `why_not` tells of the last ask, which was not the one at fault.
        wanted = game.rules.asking.name(move.wanted)
        return f"{why_not} {narrator.say('slip.earlier', move.target, wanted=wanted)}"

    def clues(self, lesson: Learner) -> list[str]:
        hidden = self.seen_by != EVERYTHING and not self.staged
        return self._moves_before(lesson) if hidden else super().clues(lesson)

    def _losing_move(self, game: Game) -> tuple[Game, Move | None]:
        """The last position from which this game could be won, and the move made there."""
        before = self.game
        for move in game.moves[len(self.game.moves) :]:
            if not self.win_from(after := before.play(move)):
                return before, move
            before = after
        return before, None

    def _slip(self, before: Game, move: Ask, narrator: Narrator) -> str:
        """Which part of a losing ask was wrong: the player, the rank or both."""
        asks = before.legal_asks()
        wins = [ask for ask in asks if self.win_from(before.play(ask))]
        if not wins or len({ask.target for ask in asks}) == 1:
            return ""  # it took a claim or a pass, or there was no player to choose
        if any(ask.wanted == move.wanted for ask in wins):
            part = "player"
        else:
            part = "rank" if any(ask.target == move.target for ask in wins) else "both"
        wanted = before.rules.asking.name(move.wanted)
        return narrator.say(f"slip.{part}", move.target, wanted=wanted)

    def has_task(self, lesson: Learner) -> bool:
        return lesson.may_ask

    def veils(self, lesson: Learner) -> bool:
        return lesson.verdict is None and not lesson.strayed

    def controls(self, lesson: Learner, usual: Controls) -> Controls:
        if not lesson.may_ask:
            return usual
        guide = self.guide if lesson.line.shown == self.last else None
        return replace(usual, guide=guide, other_ranks=self.other_ranks)

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        game = lesson.line.game
        if lesson.verdict is None:
            return usual._replace(narration=f"{lesson.news} {lesson.prompt}".strip())
        if lesson.verdict:
            praise = praised(self.praise, game, lesson.narrator)
            return usual._replace(narration="", reply=praise, tone="right")
        reason = self._why_not(game, lesson.narrator)
        reply = lesson.narrator.say("prompt.not_quite", reason=reason)
        return usual._replace(narration="", reply=reply, tone="wrong", again=gettext("Try again"))
