"""The kinds of step that are played at the table. Each holds a real position for the engine."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

from ...engine import Ask, Game, ImpossibleGame
from ...engine.events import Dealt, Event, Moved
from ...engine.moves import Claim, Move, allies
from ...render.narration import NAMES, Narrator, listed
from ...render.sight import EVERYTHING
from ...render.table import Controls
from ..activity import one_of
from ..board.timeline import Timeline
from ..question import Question
from .learner import Learner
from .step import Choice, Cue, L, Mark, Step, Words, spoken
from .written import Label, matching, replies_by_label

Kind = TypeVar("Kind", bound=Event)


def latest(game: Game, kind: type[Kind]) -> Kind | None:
    """The first event of this kind that the last move led to, if there was one."""
    since = game.events[_last_move(game) :]
    return next((event for event in since if isinstance(event, kind)), None)


def last_answer(game: Game) -> str:
    """How the last ask was answered: "Bo hands you two 7s.", for example."""
    return Narrator(game.rules, NAMES[: game.players]).event(game.events, _last_move(game) + 1)


def _last_move(game: Game) -> int:
    if not game.moves:
        raise ImpossibleGame("Nobody has asked yet in this game.")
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


def _praise(words: Words, game: Game, narrator: Narrator) -> str:
    return spoken(words, game) or narrator.say("step.praise")


@dataclass(frozen=True)
class Watch(Step):
    """Each press of Next shows one event of `moves`."""

    kind = "Watch"


@dataclass(frozen=True, kw_only=True)
class Predict(Step):
    """The learner bets on what will happen, then watches `moves`."""

    kind = "Predict"

    choices: Mapping[Any, str] | Collection[Label]  # the labels, or each one and the reply it gets
    answer: object  # the right label or labels, or a function that reads them off the game

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.choices, str) or not isinstance(self.choices, Iterable):
            raise self.flaw('the choices are a list, such as ["Kings", "Queens"].')
        self._settle(choices=replies_by_label(self.choices))
        if not self.right:
            raise self.flaw("the answer is empty, which is not a choice.")

    @cached_property
    def replies(self) -> dict[str, str]:
        return replies_by_label(self.choices)

    @cached_property
    def right(self) -> set[str]:
        answer = self.answer(self.game) if callable(self.answer) else self.answer
        if (label := matching(answer, self.replies)) is not None:
            return {label}
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            answer = [answer]
        return set(map(self._label, answer))

    def _label(self, answer: object) -> str:
        label = matching(answer, self.replies)
        if label is None:
            labels = listed([f"“{it}”" for it in self.replies] or ["missing"])
            raise self.flaw(f"the answer “{answer}” is not a choice. The choices are {labels}.")
        return label

    def reply(self, label: str, narrator: Narrator) -> str:
        """The author's reply to this choice, or else one that gives the answer."""
        if self.replies[label]:
            return self.replies[label]
        right = [it for it in self.replies if it in self.right]
        key = "answer" if len(right) == 1 else "answers"
        answer = narrator.say(f"step.{key}", answer=listed([f"“{it}”" for it in right]))
        return answer if label in right else narrator.say("prompt.not_quite", reason=answer)

    def opening(self) -> Timeline:
        return Timeline(self.game, self.first, self.first)

    def awaits_answer(self, lesson: Learner) -> bool:
        return lesson.choice is None

    def question(self, lesson: Learner) -> Question:
        reason, revealed = self.reply(min(self.right), lesson.narrator), lesson.choice is not None
        return Question(self.text, tuple(self.replies), frozenset(self.right), reason, revealed)

    def chosen(self, lesson: L, label: str) -> L:
        return lesson.answered(one_of(label, self.choices, "choice"), label in self.right)

    def resumed(self, lesson: L, choice: str | None, notes: tuple[int, ...]) -> L:
        return replace(lesson, choice=choice) if choice in ("", *self.choices) else lesson

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        if lesson.moved:
            return usual
        if lesson.choice is None:
            return usual._replace(choices=[Choice(label) for label in self.replies])
        tones = {lesson.choice: "wrong", **dict.fromkeys(self.right, "right")}
        label = lesson.choice or min(self.right)
        choices = [Choice(it, it == lesson.choice, tones.get(it, "plain")) for it in self.replies]
        reply = self.reply(label, lesson.narrator)
        return usual._replace(narration="", reply=reply, tone=tones[label], choices=choices)


@dataclass(frozen=True, kw_only=True)
class Do(Step):
    """The learner makes up to `asks` moves, and wins with any line of play that passes `won`."""

    kind = "Your turn"

    won: Callable[[Game], object] | type[Event] | Move | Collection[Move]
    praise: Words = ""
    why_not: Words = ""  # by default, how the ask was answered
    asks: int = 1
    guide: Ask | None = None  # arrows point out this move
    other_ranks: bool = False  # also offer ranks that the learner doesn't hold

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.game.turn != 0:
            raise self.flaw("it must be the turn of seat 0, the learner.")
        if self.guide:
            self._settle(guide=self.game.play(self.guide).moves[-1])
        if callable(self.won):
            return
        moves = [self.won] if isinstance(self.won, Move) else self.won
        if not (
            moves and isinstance(moves, Collection) and all(isinstance(it, Move) for it in moves)
        ):
            raise self.flaw(
                'won is an ask such as Ask(1, "K"), an event such as HandedOver, '
                "or a function of the game."
            )
        self._settle(won=[self._as_played(move) for move in moves])

    def _as_played(self, move: Move) -> Move:
        """With its rank as the engine spells it. Unless more asks come first, it must be legal."""
        if self.asks > 1 and isinstance(move, Ask):
            return Ask(move.target, self.game.rules.asking.read(move.wanted))
        return self.game.play(move).moves[-1]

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
        games = {
            say("stage.ask", move.target, wanted=name(move.wanted)): self.game.play(move)
            for move in self.game.legal_asks()
        }
        return {label: self.win_from(game) for label, game in games.items()}

    def revealed(self, lesson: L) -> L:
        wins = {label: win for label, win in self._lines(lesson.narrator).items() if win}
        return replace(lesson.moved_to(Timeline.at_end(wins[min(wins)])), solved=lesson.solved)

    def covered(self, lesson: L) -> L:
        return lesson if lesson.line.game == self.game else lesson.moved_to(self.opening())

    def question(self, lesson: Learner) -> Question | None:
        if self.guide:
            return None  # the arrows, and often the words, give the answer
        lines = self._lines(lesson.narrator)
        wins = {label: win for label, win in lines.items() if win}
        if not wins:
            return None  # it takes a claim or a pass
        reason = _praise(self.praise, wins[min(wins)], lesson.narrator)
        revealed = lesson.verdict is not None
        return Question(self.text, tuple(lines), frozenset(wins), reason, revealed)

    def clues(self, lesson: Learner) -> list[str]:
        hidden = self.seen_by != EVERYTHING and not self.staged
        return self.moves_before(lesson) if hidden else super().clues(lesson)

    def slip(self, game: Game, narrator: Narrator) -> str:
        """Which part was wrong in the ask that lost this game: the player, the rank or both."""
        before, move = self.game, None
        for move in game.moves[len(self.game.moves) :]:
            if not self.win_from(after := before.play(move)):
                break
            before = after
        if not isinstance(move, Ask):
            return ""
        asks = before.legal_asks()
        wins = [ask for ask in asks if self.win_from(before.play(ask))]
        if not wins or len({ask.target for ask in asks}) == 1:
            return ""  # it took a claim or a pass, or there was no player to choose
        if any(ask.wanted == move.wanted for ask in wins):
            part = "player"
        else:
            part = "rank" if any(ask.target == move.target for ask in wins) else "both"
        wanted = game.rules.asking.name(move.wanted)
        return narrator.say(f"slip.{part}", move.target, wanted=wanted)

    def allows(self, moves: tuple[Move, ...], script: tuple[Move, ...]) -> bool:
        return moves[: len(script)] == script

    def has_task(self, lesson: Learner) -> bool:
        return lesson.may_ask

    def warns_of_skipping(self, lesson: Learner) -> bool:
        return not (lesson.verdict or lesson.strayed)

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
            praise = _praise(self.praise, game, lesson.narrator)
            return usual._replace(narration="", reply=praise, tone="right")
        why_not = spoken(self.why_not or last_answer, game)
        reason = f"{self.slip(game, lesson.narrator)} {why_not}".strip()
        reply = lesson.narrator.say("prompt.not_quite", reason=reason)
        return usual._replace(narration="", reply=reply, tone="wrong", again="Try again")


@dataclass(frozen=True, kw_only=True)
class DealOut(Step):
    """The learner deals the cards from `start` to `stop`, by tapping who gets each one."""

    kind = "Your turn"
    quick = True

    praise: Words = ""
    start: Mark = 0

    def verdict(self, game: Game) -> bool:
        return True

    def revisited(self, lesson: L) -> L:
        return lesson

    def has_task(self, lesson: Learner) -> bool:
        return self._next_to_get_a_card(lesson) is not None

    def dealt_to(self, lesson: L, target: int) -> L:
        events, shown = lesson.line.game.events, lesson.line.shown
        due = self._next_to_get_a_card(lesson)
        if due is None or target == due:
            return lesson if due is None else lesson.moved_to(lesson.line.forward())
        if shown == 0:
            return lesson.remarking("prompt.deal_first", due)
        last = events[shown - 1]
        twice = isinstance(last, Dealt) and last.player == target
        return lesson.remarking("prompt.deal_twice" if twice else "prompt.deal_skipped", due)

    def controls(self, lesson: Learner, usual: Controls) -> Controls:
        if not self.has_task(lesson):
            return usual
        return Controls(tap_players="deal_to", inviting=tuple(range(self.game.players)))

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        if not lesson.verdict:
            return usual
        praise = _praise(self.praise, lesson.line.game, lesson.narrator)
        return usual._replace(narration="", reply=praise, tone="right")

    def _next_to_get_a_card(self, lesson: Learner) -> int | None:
        if lesson.line.shown >= lesson.end:
            return None
        event = lesson.line.game.events[lesson.line.shown]
        return event.player if isinstance(event, Dealt) else None


@dataclass(frozen=True, kw_only=True)
class Explore(Step):
    """Buttons swap `position` for other games."""

    kind = "Try it"
    quick = True

    games: Mapping[str, Game]
    caption: Words = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        games = self.games
        if not (isinstance(games, Mapping) and all(isinstance(it, Game) for it in games.values())):
            raise self.flaw('games gives each button a game, as in {"Two": Game.deal(2, seed=1)}.')
        self._settle(games={str(label): game for label, game in games.items()})

    def showing(self, label: str) -> Timeline:
        step = Watch(self.text, self.games[label], start=self.start, stop=self.stop)
        return step.opening()

    def script(self, lesson: Learner) -> Timeline:
        return self.showing(lesson.choice) if lesson.choice else self.opening()

    def end(self, lesson: Learner) -> int:
        return self.script(lesson).reached

    def chosen(self, lesson: L, label: str) -> L:
        chosen = replace(lesson, choice=one_of(label, self.games, "choice"), seen_by=self.seen_by)
        return chosen.moved_to(self.showing(label))

    def resumed(self, lesson: L, choice: str | None, notes: tuple[int, ...]) -> L:
        return self.chosen(lesson, choice) if choice and choice in self.games else lesson

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        game = lesson.line.game
        choices = [Choice(label, it == game) for label, it in self.games.items()]
        narration = spoken(self.caption, game) or usual.narration
        return usual._replace(narration=narration, choices=choices)
