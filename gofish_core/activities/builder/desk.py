"""The desk with My lesson on it. The position on show in another mode can be saved as a step."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from ...engine import Refusal
from ...render.sight import EVERYTHING
from ...render.templating import render
from ..activity import Activity, one_of, overrides_child
from ..desk.demonstration import Demonstration
from ..desk.desk import DEMONSTRATE, SET_UP, Desk, modes_for
from ..desk.position import Position
from ..desk.setup import Setup
from ..library.step_position import StepPosition
from ..own_lesson.own_step import Kind
from .addresses import MY_LESSON
from .builder import Builder
from .step_form import StepForm, spot_name
from .step_page import say


def desk(*positions: Position, more: Mapping[str, Activity] | None = None) -> "LessonDesk":
    """A desk that opens on the first position. `more` adds modes, by their labels."""
    return LessonDesk(modes={**modes_for(positions), MY_LESSON: Builder(), **(more or {})})


@dataclass(frozen=True, kw_only=True, repr=False)
class LessonDesk(Desk):
    came_from: str = ""  # the mode to go back to once the step is saved
    just_saved: bool = False

    @property
    def builder(self) -> Builder:
        builder = self.modes[MY_LESSON]
        assert isinstance(builder, Builder)
        return builder

    def called(self, mode: str) -> str:
        return say("mode") if mode == MY_LESSON else super().called(mode)

    def _building(self, builder: Builder) -> Self:
        return replace(self, modes={**self.modes, MY_LESSON: builder}, mode=MY_LESSON)

    def showing(self, state: Activity) -> Self:
        shown = replace(super().showing(state), just_saved=False)
        if self.came_from and isinstance(state, Builder) and not state.work.form:
            saved = state.own != self.builder.own
            return replace(shown, mode=self.came_from, came_from="", just_saved=saved)
        return shown

    def on_desk_mode(self, name: str) -> Self:
        return replace(super().on_desk_mode(name), came_from="", just_saved=False)

    @overrides_child
    def on_write_step(self, form: dict[str, str]) -> Self:
        """A second press of Save arrives after the first has closed the form."""
        return self.showing(self.builder.on_write_step(form)) if self.mode == MY_LESSON else self

    def on_save_as_step(self, source: str) -> Self:
        shown = self.modes[one_of(source, (DEMONSTRATE, SET_UP), "part of the desk")]
        assert isinstance(shown, Demonstration | Setup)
        form = _from_set_up(shown) if isinstance(shown, Setup) else _from_demonstration(shown)
        came_from = "" if self.mode == MY_LESSON else self.mode
        return replace(self._building(self.builder.writing(form)), came_from=came_from)

    def html(self) -> str:
        steps = len(self.builder.own.steps)
        return render(
            "builder/desk",
            desk=self,
            inside=self.current.html(),
            labels={MY_LESSON: say("mode_with_steps", count=steps)} if steps else {},
            say=say,
            can_save=self.mode in (DEMONSTRATE, SET_UP),
            previewing=self.mode == MY_LESSON and self.builder.is_previewing,
        )

    def private(self) -> Mapping[str, str]:
        return self.builder.private()

    def recall(self, records: Mapping[str, str]) -> Self:
        return replace(self, modes={**self.modes, MY_LESSON: self.builder.recall(records)})


def _from_set_up(setup: Setup) -> StepForm:
    reading = setup.reading
    if reading.problem or reading.game is None:
        raise Refusal.as_is(reading.problem)
    return StepForm(StepPosition(reading.game, reading.names, len(reading.game.events)))


def _from_demonstration(shown: Demonstration) -> StepForm:
    """With the hand that is showing, and any question that is up."""
    game, hands = shown.line.game, shown.revealed.hands
    one_viewer = min(hands) if len(hands) == 1 else shown.viewer
    viewer = EVERYTHING if shown.all_hands_shown else one_viewer
    fields = {"shown": str(shown.line.shown), "seen_by": str(viewer)}
    if shown.which:
        fields["kind"] = Kind.WHICH_ASK.value
    elif shown.asking:  # The desk's questions are about what the whole class knows.
        cell = {Kind.MUST.value: spot_name(shown.asking.spot)}
        fields |= {"kind": Kind.MUST.value, "seen_by": "", **cell}
    return StepForm(StepPosition(game, shown.script.names, len(game.events)), fields)
