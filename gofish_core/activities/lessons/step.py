"""What a lesson needs from any step. A new kind overrides only what it does differently.

A step is fixed by its author. What the learner has done in it is kept by the lesson, in
`choice`, `notes` and `beat`, and each method is handed that lesson. Its words stay as they were
written, and are `looked_up` as they are drawn.
"""

from collections import ChainMap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from inspect import get_annotations, signature
from typing import Any, ClassVar, NamedTuple, Protocol, Self, TypeVar, runtime_checkable

from markupsafe import Markup

from ...engine import Ask, Game, IllegalMove, ImpossibleGame, Refusal, Unreadable, View
from ...engine.events import Event
from ...engine.misuse import misfit
from ...engine.moves import Move
from ...engine.notation import read_rank
from ...locale.direction import authored
from ...locale.notebooks import looked_up
from ...render.moves_told import moves_told
from ...render.narration import NAMES, Narrator
from ...render.scene import Scene
from ...render.sight import EVERYTHING, SPECTATOR, Sight, Viewer, view_of
from ...render.table import Controls
from ..activity import Part
from ..board.board import Board
from ..board.inspector import Inspector
from ..board.timeline import Timeline
from ..proofs.showing import Showing
from ..questions.question import Question
from ..slide import Slide
from .learner import Learner
from .record import SHOWN
from .written import Seat, matching, seat_of

# A number of events from the very start, or a kind of event: just after the first such.
Mark = int | type[Event] | None
Words = str | Callable[[Game], str]
L = TypeVar("L", bound=Learner)
_READ_FREELY = ("name", "player", "rank")  # as a word or as a number


def spoken(words: Words, game: Game) -> str:
    return authored(looked_up(words if isinstance(words, str) else words(game)))


def praised(words: Words, game: Game, narrator: Narrator) -> str:
    return spoken(words, game) or narrator.say("step.praise")


class Choice(NamedTuple):
    label: str  # the same in every language
    chosen: bool = False
    tone: str = "plain"

    @property
    def shown(self) -> str:
        return looked_up(self.label)


class Cue(NamedTuple):
    """What the bar under the table says and offers."""

    kind: str
    text: str
    narration: str = ""
    reply: str = ""
    tone: str = "plain"
    choices: Sequence[Choice] = ()
    again: str = ""
    how: str = ""  # said after `text`, but only to whoever has the buttons
    running: bool = False  # the step is at work, and moves on without a press


@runtime_checkable
class Picture(Protocol):
    """Something to draw in place of the table."""

    def html(self, opening: View, view: View, narrator: Narrator, revealed: bool) -> Markup:
        """`opening` is the view at the start of the step, and `view` the one on show."""


@dataclass(frozen=True)
class Step:
    """`text` is shown over `position`; the learner sits in seat 0."""

    kind: ClassVar[str]
    quick: ClassVar[bool] = False  # its buttons stay where they are, so every quick tap counts
    has_table: ClassVar[bool] = True  # or else its position only stands in for one
    takes_moves: ClassVar[bool] = False  # its task is to play on from its position

    text: str
    position: Game
    moves: Sequence[Move] = ()
    _: KW_ONLY
    name: str = ""  # what links and stars call the step, however it is moved or reworded
    title: str = ""  # shown before its words, in place of `kind`
    how: str = ""  # what to tap or press, which pupils who only watch are not told
    start: Mark = None  # by default, just before `moves`
    stop: Mark = None  # by default, after them
    seen_by: Viewer = 0
    tab: str = ""  # the tab of the inspector to open
    picture: Picture | None = None
    names: Sequence[str] = ()  # of the players, in place of You, Bo, Cy…
    hints: Sequence[str] = ()  # offered one at a time while the step waits for an answer
    closed: bool = False  # the learner can't play on, or look at cards that `seen_by` can't see

    def __new__(cls, *values: object, **options: object) -> Self:
        if len(values) >= cls.__init__.__code__.co_argcount:
            raise ImpossibleGame.as_is(
                f"{cls.__name__} takes its words, a position and one list of asks in [ ]. "
                "Anything else needs its name, as in answer=… or won=…"
            )
        try:
            if values or options:  # A copy is made with neither.
                signature(cls.__init__).bind(cls, *values, **options)
        except TypeError as unbound:
            raise ImpossibleGame.as_is(f"{cls.__name__}: {unbound}.") from unbound
        return super().__new__(cls)

    def __post_init__(self) -> None:
        self._check_options()
        if self.first > self.last:
            raise self.flaw("the step stops before it starts.")

    def _check_options(self) -> None:
        if not isinstance(self.text, str):
            raise ImpossibleGame.as_is("A step takes its words first, and then its position.")
        self._settle(hints=_listed(self.hints, str), moves=_listed(self.moves, Move))
        ours = (it for it in type(self).__mro__ if it.__module__.startswith("gofish_core."))
        kinds = ChainMap(*map(get_annotations, ours))
        for name, value in vars(self).items():
            if name not in _READ_FREELY and (cause := misfit(name, value, kinds.get(name, object))):
                raise self.flaw(cause)
        if self.names and len(self.names) != self.position.players:
            raise self.flaw("names has one name for each player.")
        seen_by = matching(self.seen_by, (SPECTATOR, EVERYTHING))
        seat = seat_of(self.seen_by, self.position.players, self.names)
        if seen_by is None and seat is None:
            raise self.flaw("seen_by is a seat, 'spectator' or 'everything'.")
        tab = matching(self.tab, ("", *Board.tabs))
        if tab is None:
            raise self.flaw(f"the tabs are {', '.join(Board.tabs)}.")
        self._settle(name=str(self.name), hints=tuple(self.hints), seen_by=seen_by or seat, tab=tab)
        self._settle(moves=[self._move(it) for it in self.moves])

    def flaw(self, cause: str) -> ImpossibleGame:
        """An error for the author, that says which step is at fault."""
        return ImpossibleGame.as_is(f"“{self.text}”: {cause}")

    def _settle(self, **options: object) -> None:
        """While the step is being made, swap options as they were written for what they mean."""
        for name, value in options.items():
            object.__setattr__(self, name, value)

    def _seat(self, written: Seat) -> int:
        seat = seat_of(written, self.position.players, self.names)
        if seat is None:
            names = ", ".join(self.names or NAMES[: self.position.players])
            raise self.flaw(f"{written!r} is not at this table. The players are {names}.")
        return seat

    def _move(self, written: Move) -> Move:
        if isinstance(written, Ask) and type(written.target) is not int:
            return written._replace(target=self._seat(written.target))
        return written

    def _played(self, game: Game, *moves: Move) -> Game:
        """An illegal move is refused with its place in the list, and whose turn it was."""
        for number, move in enumerate(moves, 1):
            try:
                game = game.play(self._move(move))
            except (IllegalMove, Unreadable) as error:
                which = f"move {number}" if len(moves) > 1 else "the move"
                name = (self.names or NAMES)[game.turn or 0]
                by = f" by {name}" if game.turn else ""
                raise self.flaw(f"{which}, {move!r}, can't be made{by}: “{error}”") from None
        return game

    def _rank(self, written: str | int) -> str:
        ranks = self.position.rules.ranks
        rank = matching(written, ranks) or read_rank(written)
        if rank not in ranks:
            raise self.flaw(f"{written!r} is not in this deck. The ranks are {', '.join(ranks)}.")
        return rank

    @cached_property
    def game(self) -> Game:
        return self._played(self.position, *self.moves).as_scripted()

    @cached_property
    def first(self) -> int:
        return self._find(self.start, len(self.position.events))

    @cached_property
    def last(self) -> int:
        return self._find(self.stop, len(self.game.events))

    def opening(self, choice: str | None = None) -> Timeline:
        """The script, from its first event to its last. The learner's choice may swap it."""
        return Timeline(self.game, self.first, self.last)

    def _find(self, mark: Mark, default: int) -> int:
        events = self.game.events
        if mark is None:
            return default
        if isinstance(mark, int):
            if 0 <= mark <= len(events):
                return mark
            raise self.flaw(f"this game has only {len(events)} events.")
        for index in range(len(self.position.events) if self.moves else 0, len(events)):
            if isinstance(events[index], mark):
                return index + 1
        raise self.flaw(f"no {mark.__name__} event happens in this step.")

    def view(self, at: int) -> View:
        """What the step's own viewer knows, whoever the inspector is looking through."""
        return view_of(self.game, self.seen_by, at)

    # Next and Back

    def extra_beats(self, lesson: Learner) -> int:
        """How many presses follow the answer and the moves. `lesson.beat` counts them."""
        return 0

    def proof(self, lesson: Learner) -> Showing | None:
        """The clue that this beat shows. It takes the place of the stage and of the reply."""
        return None

    def next_beat(self, lesson: L) -> L | None:
        """After a press of the clicker, which does the learner's part too. None at the end."""
        return self.revealed(lesson) if lesson.unanswered else lesson.stepped()

    def revisited(self, lesson: L) -> L:
        """Where Back lands, coming from the following step."""
        ended = lesson.on_jump(lesson.end)
        return ended if ended.unanswered else replace(ended, beat=self.extra_beats(ended))

    # Its task

    def verdict(self, game: Game) -> bool | None:
        """Whether the learner's line of play won, or None while there is nothing to say."""
        return None

    def awaits_answer(self, lesson: Learner) -> bool:
        """While this is true, Next reveals the answer and goes no further."""
        return False

    def has_task(self, lesson: Learner) -> bool:
        return lesson.unanswered

    def seen_through(self, lesson: Learner) -> bool:
        """Has a step with nothing to solve earned its star?"""
        return False

    def veils(self, lesson: Learner) -> bool:
        """Would the Knowledge tab give the answer away?"""
        return lesson.unanswered

    def question(self, lesson: Learner) -> Question | None:
        return None

    def picked(self, lesson: Learner) -> int | None:
        """Which choice of `question` the learner has taken, or `SHOWN`, or None so far."""
        asked = None if lesson.choice is None else self.question(lesson)
        if asked is None:
            return None
        return asked.choices.index(lesson.choice) if lesson.choice in asked.choices else SHOWN

    # What the learner does

    def chosen(self, lesson: L, label: str) -> L:
        """After a button in the bar."""
        raise Refusal("There is no such choice.")

    def revealed(self, lesson: L) -> L:
        """After the teacher asks for the answer to `question`."""
        return lesson.answered("", right=False)

    def covered(self, lesson: L) -> L:
        """With a revealed answer taken back, or else the same lesson."""
        asking = replace(lesson, choice=None)
        if self.awaits_answer(lesson) or not self.awaits_answer(asking):
            return lesson
        return asking.moved_to(Timeline(self.game, self.first, self.first))

    def marked(self, lesson: L, index: int) -> L:
        """After a tap on a part of the stage."""
        raise Refusal("There is nothing to mark in this step.")

    def part(self, lesson: Learner) -> Part | None:
        """A part of the stage with actions of its own. Each is handed the view on show."""
        return None

    def chore(self, lesson: Learner) -> Callable[[], None] | None:
        """Slow work for the host to do while the learner reads."""
        return None

    def resumed(self, lesson: L, choice: str | None, notes: tuple[int, ...]) -> L:
        """With whatever still fits from a bookmark: the author may have edited the step."""
        return lesson

    # What is drawn

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """In a notebook, a step shows the table that it opens on."""
        if not self.has_table:
            return {"text/plain": self.text}
        line = self.opening()
        narrator = narrator_of(line.game, self.names)
        return Scene(Sight.at(line.game, self.seen_by, line.shown), narrator, self.text).bundle()

    def inspector(self, current: Inspector) -> Inspector:
        if self.tab:
            return Inspector(True, self.tab)
        return replace(current, open=False) if self.staged or self.closed else current

    @property
    def staged(self) -> bool:
        return self.picture is not None

    def stage(self, lesson: Learner) -> Markup:
        """What stands in place of the table, if `staged`."""
        if self.picture is None:
            raise NotImplementedError
        views = self.view(self.first), self.view(lesson.line.shown)
        return self.picture.html(*views, lesson.narrator, not lesson.unanswered)

    def clues(self, lesson: Learner) -> list[str]:
        """The moves to list with the step's words. A stage lists them itself."""
        return self._moves_before(lesson) if self.tab == "Log" and not self.staged else []

    def _moves_before(self, lesson: Learner) -> list[str]:
        return moves_told(self.view(self.first), lesson.narrator)

    def controls(self, lesson: Learner, usual: Controls) -> Controls:
        return usual

    def cue(self, lesson: Learner, usual: Cue) -> Cue:
        return usual

    def slide(self, lesson: Learner, usual: Slide) -> Slide:
        """The still picture for the wall, pupils and paper. `usual` comes from the other hooks."""
        return usual


def _listed(written: Any, kind: Any) -> Any:
    """One item stands for a list of one."""
    return [written] if isinstance(written, kind) else written


def narrator_of(game: Game, names: Sequence[str]) -> Narrator:
    return Narrator(game.rules, (*names, *NAMES[len(names) :])[: game.players])


def steps_in(written: Iterable[object]) -> tuple[Step, ...]:
    """The steps in order, whether they come one by one or in lists."""
    steps: list[Step] = []
    for item in written:
        if isinstance(item, Step):
            steps.append(item)
        elif isinstance(item, list | tuple):
            steps += steps_in(item)
        else:
            kind = type(item).__name__
            raise ImpossibleGame.as_is(
                f"A lesson takes a title, then steps such as Watch, not a {kind}."
            )
    return tuple(steps)
