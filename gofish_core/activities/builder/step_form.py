"""A step while it is being written. What is typed is kept, whether or not it makes a step."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

from ...engine import Refusal
from ...engine.events import Asked
from ...locale import grouped, per_language
from ...locale.notebooks import looked_up
from ...render.narration import say
from ...render.sight import EVERYTHING, SPECTATOR, Viewer, viewers
from ..desk.prediction import answers, suggestions
from ..library.step_position import StepPosition
from ..library.steps import SolverText
from ..own_lesson.own_lesson import OwnLesson
from ..own_lesson.own_step import MAX_CHOICES, Kind, Option, OwnStep, Shipped
from ..own_lesson.steps import step_of
from ..questions.certain import MAYBE, Spot
from ..questions.question import Question

MAX_TYPED = 20_000  # characters, in all the fields together
ABOUT_A_CELL = Kind.MUST, Kind.LIKELY
_WORDS = "name", "words", "hint", "notes"
_ROWS = range(MAX_CHOICES)
_TICKS = frozenset(f"right{row}" for row in _ROWS)
_FIELDS = frozenset(
    {"kind", "shown", "seen_by", "start", *_WORDS, *ABOUT_A_CELL, *_TICKS}
    | {f"{part}{row}" for part in ("label", "reply") for row in _ROWS}
)


class Solution(NamedTuple):
    """What the solver makes of a step, or else why it refuses."""

    usual_words: str = ""  # those that the teacher's own would replace
    question: Question | None = None
    problem: str = ""


def spot_name(spot: Spot) -> str:
    return "{} {}".format(*spot)


@dataclass(frozen=True)
class StepForm:
    """A field that lists choices falls back on the first of them, so it can't be wrong."""

    source: StepPosition | Shipped  # a game as far as it goes: the field "shown" says where to stop
    fields: Mapping[str, str] = field(default_factory=dict)
    id: str = ""  # of the step that it changes, unless it is a new one

    def __post_init__(self) -> None:
        kept = {name: text for name, text in self.fields.items() if name in _FIELDS}
        if not all(type(text) is str for text in kept.values()):
            raise Refusal("A form holds only text.")
        if sum(map(len, kept.values())) > MAX_TYPED:
            raise Refusal.as_is(say("builder.too_much", most=grouped(MAX_TYPED)))
        object.__setattr__(self, "fields", kept)

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    @classmethod
    def of(cls, step: OwnStep) -> Self:
        fields = {name: getattr(step, name) for name in _WORDS} | {"kind": step.kind.value}
        if isinstance(step.source, StepPosition):
            fields |= {"shown": str(step.source.shown), "seen_by": str(step.source.seen_by)}
            fields["start"] = str(step.start)
        if step.spot:
            fields[step.kind.value] = spot_name(step.spot)
        for row, (label, right, reply) in enumerate(step.choices):
            fields |= {f"label{row}": label, f"right{row}": "on" * right, f"reply{row}": reply}
        return cls(step.source, fields, step.id)

    def typed(self, form: Mapping[str, str]) -> Self:
        """A list that is sent back as it was drawn is no choice, so its default may still move."""
        unticked = dict.fromkeys(_TICKS if "label0" in form else (), "")
        changes = {name: it for name, it in form.items() if it != self.chosen.get(name)}
        return replace(self, fields={**self.fields, **unticked, **changes})

    @property
    def has_typing(self) -> bool:
        texts = (*_WORDS, *(f"{part}{row}" for part in ("label", "reply") for row in _ROWS))
        return any(self[name].strip() for name in texts)

    # What the lists offer, and what is chosen in each

    @property
    def kind(self) -> Kind:
        return next((it for it in Kind if it == self["kind"]), Kind.WATCH)

    @cached_property
    def move_starts(self) -> list[int]:
        assert isinstance(self.source, StepPosition)
        return [at for at, event in enumerate(self.source.game.events) if type(event) is Asked]

    @cached_property
    def viewers(self) -> list[Viewer]:
        """Seeing every card would leave nothing to deduce, and an ask is its player's choice."""
        assert isinstance(self.source, StepPosition)
        game = self.source.game
        if self.kind is Kind.WHICH_ASK:
            turn = game.view(None, self.shown).turn
            return [SPECTATOR if turn is None else turn]
        everything: list[Viewer] = [] if self.kind in ABOUT_A_CELL else [EVERYTHING]
        return [SPECTATOR, *viewers(game.players)[: game.players], *everything]

    @cached_property
    def shown(self) -> int:
        assert isinstance(self.source, StepPosition)
        last = len(self.source.game.events)
        return next((at for at in range(last) if str(at) == self["shown"]), last)

    @cached_property
    def position(self) -> StepPosition:
        assert isinstance(self.source, StepPosition)
        viewer = next((it for it in self.viewers if str(it) == self["seen_by"]), self.viewers[0])
        return replace(self.source, shown=self.shown, seen_by=viewer)

    @property
    def starts(self) -> list[int | None]:
        return [*(at for at in self.move_starts if at < self.shown), None]

    @property
    def start(self) -> int | None:
        return next((it for it in self.starts if str(it) == self["start"]), self.starts[0])

    @cached_property
    def spots(self) -> list[Spot]:
        """Every cell, the ones most worth this kind of question first."""
        return _spots(self.position, self.kind)

    @property
    def spot(self) -> Spot:
        return next((it for it in self.spots if spot_name(it) == self[self.kind]), self.spots[0])

    @cached_property
    def chosen(self) -> dict[str, str]:
        if isinstance(self.source, Shipped):
            return {}
        lists = {"shown": self.shown, "seen_by": self.position.seen_by, "start": self.start}
        cell = {self.kind.value: spot_name(self.spot)} if self.kind in ABOUT_A_CELL else {}
        return {name: str(value) for name, value in lists.items()} | cell

    @property
    def rows(self) -> range:
        """The choices that have been begun, and a spare one."""
        begun = (row for row in _ROWS if self[f"label{row}"] or self[f"reply{row}"])
        return _ROWS[: max(2, max(begun, default=0) + 2)]

    # The step

    @cached_property
    def _unworded(self) -> OwnStep:
        """All that the solver needs, so that typing doesn't set it to work again."""
        if isinstance(self.source, Shipped):
            return OwnStep("0", self.source)
        spot = self.spot if self.kind in ABOUT_A_CELL else None
        kind = Kind.WATCH if self.kind is Kind.CHOICES else self.kind
        return OwnStep("0", self.position, kind, spot=spot, start=self.start)

    @property
    def solution(self) -> Solution:
        return _solution(self._unworded)

    def step(self, new_id: str) -> OwnStep:
        """Raises `Refusal` with the cause."""
        if self.solution.problem:
            raise Refusal.as_is(self.solution.problem)
        rows = [
            Option(self[f"label{row}"], bool(self[f"right{row}"]), self[f"reply{row}"])
            for row in self.rows
        ]
        return replace(
            self._unworded,
            id=self.id or new_id,
            kind=self.kind,
            name=self["name"],
            words=self["words"],
            hint=self["hint"],
            notes=self["notes"],
            choices=tuple(it for it in rows if (it.label + it.reply).strip()),
        )

    # Keeping

    def to_data(self) -> dict[str, Any]:
        source = OwnStep("0", self.source).to_data()
        return {"source": source, "fields": dict(self.fields), "id": self.id}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        return cls(OwnStep.from_data(data["source"]).source, data["fields"], str(data["id"]))


@lru_cache(maxsize=32)
def _spots(position: StepPosition, kind: Kind) -> list[Spot]:
    spots = suggestions(position.view)
    if kind is not Kind.LIKELY:
        return spots
    known = answers(position.view)
    return sorted(spots, key=lambda spot: known[spot] != MAYBE)


@per_language(32)
def _solution(step: OwnStep) -> Solution:
    try:
        text = step_of(step).text
        replaceable = "" if isinstance(text, SolverText) else looked_up(text)
        return Solution(replaceable, OwnLesson(steps=(step,)).question(0))
    except Refusal as refusal:
        return Solution(problem=str(refusal))
