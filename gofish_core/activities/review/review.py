"""A walk through one player's asks in a finished game, on the table as it stood."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from markupsafe import Markup

from ...engine import Ask, Game, Move, Refusal, View, saves
from ...engine.events import Event
from ...locale import gettext
from ...render.match import in_match
from ...render.narration import Narrator
from ...render.table import STILL, Controls
from ...render.templating import render
from ..activity import Child, one_of
from ..advice.comparison import PAGES, Comparison
from ..board.board import Board
from ..board.inspector import Inspector
from ..board.timeline import Timeline
from ..questions import words
from ..questions.question import Verdict
from . import notes, tab
from .findings import OwnAsk
from .guess import Guess, question
from .habits import Habit
from .study import Study
from .weighed import WeighedAsk

FORMAT = "gofish-review"
TAB = "Review"
NOTES = Inspector(tab=TAB)


def review(game: Game, names: tuple[str, ...], seat: int, seats: Sequence[int] = ()) -> "Review":
    """Opens on the summary. `seats` are the players to choose between."""
    if not game.over:
        raise Refusal("A game can be reviewed once it is over.")
    seat = one_of(seat, seats or range(game.players), "player")
    line, seats = Timeline.at_end(game), tuple(seats or [seat])
    return Review(line=line, seat=seat, names=names, seats=seats)


@dataclass(frozen=True, kw_only=True, repr=False)
class Review(Board):
    """The summary stands at the game's end. Anywhere else, the latest ask is under review."""

    tabs: ClassVar[tuple[str, ...]] = (TAB, "Knowledge", "Log")

    seat: int = 0
    inspector: Inspector = NOTES
    names: tuple[str, ...]
    known_as: tuple[str, ...] = ()
    seats: tuple[int, ...]
    wording: str = "ocean"
    exits: bool = False  # whether a page around this one answers `retry` and `leave_review`
    retries: bool = True
    guess: Guess | None = None  # while an ask is set as a puzzle
    comparison: Comparison = field(default_factory=Comparison)
    # By seat. Filled by the chore, and shared by every state of this review.
    studies: dict[int, Study] = field(default_factory=dict, compare=False)

    def __repr__(self) -> str:
        return f"<Go Fish review: {self.names[self.seat]}>"

    @property
    def key(self) -> str:
        return "review"

    @property
    def origin(self) -> str:
        return self.line.game.to_json()

    @property
    def narrator(self) -> Narrator:
        game = self.line.game
        narrator = Narrator(game.rules, self.names, self.wording, known_as=self.known_as)
        return in_match(narrator, self.match, game)

    @property
    def may_ask(self) -> bool:
        return self.choice is not None and self.hiding and super().may_ask

    @property
    def study(self) -> Study:
        if self.seat not in self.studies:
            self.studies.setdefault(self.seat, Study(self.line.game.view(self.seat)))
        return self.studies[self.seat]

    @property
    def asks(self) -> list[OwnAsk]:
        return self.study.asks

    @property
    def choice(self) -> WeighedAsk | None:
        """The ask under review, once its figures are final."""
        choice = self.study.choices.get(self.current) if self.current else None
        waiting = self.guess and self.study.opening is None  # it may be a drill
        return choice if choice and choice.analysis.final and not waiting else None

    @property
    def hiding(self) -> bool:
        """Is a puzzle waiting for its answer?"""
        return self.guess is not None and not self.verdict.right

    @property
    def verdict(self) -> Verdict:
        """On the puzzle's answer so far."""
        choice = self.choice
        if choice and self.guess and (ask := self.guess.answer(choice, self.drilled)):
            label = words.named(ask, choice.analysis.view, self.narrator)
            return question(choice, self.drilled, self.narrator).judge(label)
        return Verdict(None, "")

    @property
    def habit(self) -> Habit | None:
        return self.study.opening and self.study.opening.to_change

    @property
    def drilled(self) -> Habit | None:
        """The habit to change, if the ask under review shows it."""
        return self.habit if self.habit and self.current in self.habit.moments else None

    @property
    def puzzles(self) -> list[OwnAsk]:
        """The habit's moves, for one of them and for the summary. Otherwise the marked ones."""
        habit = self.drilled if self.current else self.habit
        drill = list(self.habit.moments) if self.habit else []
        return drill if habit else [own for own in self.study.marked if own not in drill]

    @cached_property
    def current(self) -> OwnAsk | None:
        if self.line.all_shown or not self.asks:
            return None
        begun = [own for own in self.asks if own.start <= self.line.shown]
        return begun[-1] if begun else self.asks[0]

    @property
    def compared(self) -> tuple[Comparison, View] | None:
        """The ask under review beside its best rival, and the view before it, if on show."""
        own, on_show = self.current, self.inspector.open and self.inspector.tab == TAB
        if own is None or not on_show or self.hiding or not self.study.covered:
            return None
        better = [self.study.choices[own].better] if own in self.study.marked else []
        better = [self.drilled.moments[own].better] if self.drilled else better
        asks = self.comparison.asks or (own.ask, *better)
        mark = (own.ask, self.narrator.say("review.asked"))
        comparison = replace(self.comparison, asks=asks, mark=mark)
        return comparison, self.study.view.at(own.start)

    def children(self) -> Iterator[Child]:
        yield from super().children()
        if self.compared:
            comparison, view = self.compared
            yield Child(comparison, lambda state: replace(self, comparison=state), (view,))

    def moved_to(self, line: Timeline) -> Self:
        return replace(super().moved_to(line), guess=None, comparison=Comparison())

    def made(self, move: Move) -> Self:
        assert isinstance(move, Ask)
        self.line.play(move)  # only to refuse an illegal ask
        return replace(self.afresh(), guess=Guess(move))

    def on_puzzle(self) -> Self:
        """Set the ask under review as a puzzle or, from the summary, the first of `puzzles`."""
        own = self.current or next(iter(self.puzzles), None)
        if own is None or not self.study.covered:
            raise Refusal("This review has no ask to retry as a puzzle.")
        return self._puzzle_at(own)

    def _puzzle_at(self, own: OwnAsk | None) -> Self:
        there = own and replace(self.on_jump(own.start), guess=Guess(), seen_by=None)
        return there or self.on_summary()

    def on_give_up(self) -> Self:
        return replace(self.afresh(), guess=Guess(given_up=True)) if self.guess else self

    def on_next(self) -> Self:
        if self.guess:
            ahead = (own for own in self.puzzles if own.start > self.line.shown)
            return self._puzzle_at(min(ahead, default=None))
        shown = 0 if self.line.all_shown else self.line.shown
        later = (own.start for own in self.asks if own.start > shown)
        return self.on_jump(min(later, default=self.line.reached))

    def on_back(self) -> Self:
        if self.guess:
            behind = (own for own in self.puzzles if own.start < self.line.shown)
            return self._puzzle_at(max(behind, default=None))
        earlier = (own.start for own in self.asks if own.start < self.line.shown)
        return self.on_jump(max(earlier, default=self.line.reached))

    def on_summary(self) -> Self:
        return replace(self, inspector=NOTES).on_jump(self.line.reached)

    def on_whose(self, value: str) -> Self:
        seat = int(one_of(value, map(str, self.seats), "player"))
        return replace(self, seat=seat, seen_by=None).on_summary()

    def bookmark(self) -> dict[str, Any]:
        puzzle = {"puzzle": True} if self.guess else {}
        return saves.stamped(FORMAT, seat=self.seat, shown=self.line.shown, **puzzle)

    def resume(self, data: object) -> Self:
        with saves.reading("review"):
            saved = saves.check_stamp(data, FORMAT)
            there = self.on_whose(str(saved["seat"])).on_jump(int(saved["shown"]))
            return there.on_puzzle() if saved.get("puzzle") and there.current else there

    def chore(self) -> Callable[[], None] | None:
        compared = self.compared
        comparing = compared[0].chore(compared[1]) if compared else None
        return super().chore() or comparing or self.study.chore(self.current)

    def controls(self) -> Controls:
        own, choice = self.current, self.choice
        if self.may_ask:
            return super().controls()
        on_show = own and own.start == self.line.shown and self.sight.shows(self.seat)
        if self.hiding or not (own and on_show):
            return STILL
        ask = self.guess.answer(choice, self.drilled) if self.guess and choice else own.ask
        return Controls(picked=ask.wanted, guide=ask) if ask else STILL

    @property
    def _clues_on_cards(self) -> bool | None:
        """A puzzle shows them, since nobody remembers the game up to that move."""
        return bool(self.guess and self.known_cards is None) or super()._clues_on_cards

    def tab_html(self) -> Markup:
        if self.inspector.tab != TAB:
            return super().tab_html()
        if self.hiding:
            return tab.puzzle_html(self.drilled, self.narrator)
        if own := self.current:
            compared, narrator = self.compared, self.narrator
            # One idea at a time: the opening's moves have theirs, in place of the comparison's.
            named = any(it and own in it.moments for it in self.study.opening or ())
            pages = tuple(page for page in PAGES if not named or page != "why")
            comparison = compared[0].html(compared[1], narrator, pages) if compared else Markup()
            return tab.ask_html(self.study, own, comparison, narrator)
        return tab.summary_html(self.study, self.narrator)

    @property
    def logged(self) -> tuple[Event, ...]:
        return self.sight.events if self.hiding else super().logged

    def _status(self) -> tuple[str, str]:
        narrator, own = self.narrator, self.current
        if self.guess:
            habit = self.drilled
            lead = gettext(habit.idea.sentence) if habit else narrator.say("review.puzzle_lead")
            if self.choice is None:
                return narrator.say("review.working"), ""
            reply = "" if self.choosing.begun else self.verdict.reply
            return lead, self.remark or reply or self.prompt
        if own and own.start == self.line.shown:
            finding = self.study.findings.get(own)
            detail = notes.outcome(finding, narrator) if finding else ""
            return narrator.event(self.study.view.events, own.start), detail
        if not self.line.all_shown:
            return narrator.latest(self.sight.events), ""
        return narrator.say("review.heading", self.seat), narrator.say("review.intro")

    def html(self) -> str:
        lead, detail = self._status()
        return render(
            "review/review",
            **self.frame(),
            review=self,
            own=self.current,
            lead=lead,
            detail=detail,
            people=[(seat, self.narrator.shown[seat]) for seat in self.seats],
            can_back=bool(self.asks),
            can_next=bool(self.asks),
            urge_next=not self.hiding and bool(self.current or not self.habit),
        )
